/* SPDX-License-Identifier: MIT */

/* Reads saved runs into an experiment. A figure that is missing or is no number is an error:
 * taken as 0, it would pass a threshold.
 */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lab/experiment/saved.h"
#include "lab/io/console.h"

struct loader {
   struct lf_context *scratch;
   struct experiment *e;
   bool is_baseline;
   lf_u32_vec sides;  /* ours for each of the file's, or LF_NONE */
   const char *place; /* what is being read, for messages */
};

static _Noreturn void
refuse(const struct loader *l, json_object *value, const char *key, const char *wanted)
{
   if (!value)
      lf_malformed(l->scratch, "%s lacks a \"%s\"", l->place, key);
   lf_malformed(l->scratch, "in %s, \"%s\" is %.40s, which is not %s", l->place, key,
                json_object_to_json_string(value), wanted);
}

static const char *
as_text(const struct loader *l, json_object *value, const char *key)
{
   if (!json_object_is_type(value, json_type_string))
      refuse(l, value, key, "text");
   return lf_format(l->e->ctx, "%s", json_object_get_string(value));
}

/* Some programs write every number as a real one. */
static uint64_t
as_number(const struct loader *l, json_object *value, const char *key)
{
   const bool is_number =
      json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
   const double real = json_object_get_double(value);

   if (!is_number || real < 0 || real >= 0x1p63 || real != floor(real))
      refuse(l, value, key, "a whole number, 0 or more");
   return json_object_get_int64(value);
}

static const char *
text_of(const struct loader *l, const json_object *object, const char *key)
{
   return as_text(l, json_member(object, key), key);
}

static const char *
optional_text(const struct loader *l, const json_object *object, const char *key)
{
   return json_member(object, key) ? text_of(l, object, key) : NULL;
}

static uint64_t
number_of(const struct loader *l, const json_object *object, const char *key)
{
   return as_number(l, json_member(object, key), key);
}

static bool
flag_of(const struct loader *l, const json_object *object, const char *key)
{
   if (!json_object_is_type(json_member(object, key), json_type_boolean))
      refuse(l, json_member(object, key), key, "true or false");
   return json_object_get_boolean(json_member(object, key));
}

static size_t
length_of(const struct loader *l, const json_object *object, const char *key)
{
   if (!json_object_is_type(json_member(object, key), json_type_array))
      refuse(l, json_member(object, key), key, "an array");
   return json_count(object, key);
}

static uint64_t
hash_of(const struct loader *l, const json_object *object, const char *key)
{
   const char *text = text_of(l, object, key);
   const size_t length = strspn(text, "0123456789abcdefABCDEF");

   if (!length || length > 2 * sizeof(uint64_t) || text[length])
      refuse(l, json_member(object, key), key, "a hexadecimal hash");
   return strtoull(text, NULL, 16);
}

static void
load_row(const struct loader *l, const json_object *json, struct radv_row *row)
{
   strncpy(row->name, text_of(l, json, "name"), sizeof(row->name) - 1);
   row->subgroup_size = number_of(l, json, "subgroup_size");
   for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++) {
      const char *key = lf_statistic_names[k][1];
      row->statistics.values[k] =
         k < LF_NUM_AMOUNTS ? number_of(l, json, key) : hash_of(l, json, key);
   }
}

static struct outcome
load_outcome(const struct loader *l, const json_object *json, bool is_run)
{
   struct outcome outcome = {.is_known = true, .error = optional_text(l, json, "error")};
   if (outcome.error)
      return outcome;

   for (uint32_t k = 0; k < NUM_FIGURES; k++) {
      if (is_run == (k == FIGURE_GPU_TIME))
         outcome.figures[k] = number_of(l, json, measure_name(MEASURE(k)));
   }
   outcome.gpu_margin = is_run ? number_of(l, json, "margin") : 0;
   outcome.dispute = optional_text(l, json, "dispute");
   outcome.num_rows = length_of(l, json, "executables");

   struct radv_row *rows = lf_new(l->e->ctx, struct radv_row, outcome.num_rows);
   for (uint32_t i = 0; i < outcome.num_rows; i++)
      load_row(l, json_item(json, "executables", i), &rows[i]);
   outcome.rows = rows;
   return outcome;
}

static bool
agree(const struct outcome *a, const struct outcome *b)
{
   if (a->error || b->error)
      return a->error && b->error;

   bool is_same = a->num_rows == b->num_rows;
   for (uint32_t i = 0; i < a->num_rows && is_same; i++)
      is_same = !strcmp(a->rows[i].name, b->rows[i].name) && is_same_code(&a->rows[i], &b->rows[i]);
   return is_same;
}

static bool
ran_out(const struct outcome *outcome)
{
   return outcome->error && tells_of_exhaustion(outcome->error);
}

/* A run that met a limit on time or memory says nothing against one that did not. */
static void
merge_outcome(const struct loader *l, struct item *item, uint32_t side, struct outcome added)
{
   struct outcome *known = outcome_of(l->e, item, side);
   const char *name = l->e->sides.data[side].name;

   if (!known->is_known) {
      *known = added;
   } else if (ran_out(known) != ran_out(&added)) {
      report_error(item_name(l->scratch, item),
                   lf_format(l->scratch,
                             "warning: with %s, %s in one saved run, so another's result is used",
                             name, ran_out(known) ? known->error : added.error));
      *known = ran_out(known) ? added : *known;
   } else if (agree(known, &added)) {
      added.dispute = added.dispute ? added.dispute : known->dispute;
      *known = added;
   } else {
      lf_unsupported(l->scratch,
                     "an earlier saved run has another result for %s with %s: to compare two "
                     "runs, name one with --baseline",
                     item_name(l->scratch, item), name);
   }
}

static uint64_t
tag_of(const struct loader *l, const json_object *json)
{
   const char *kind = text_of(l, json, "kind");
   for (uint64_t tag = 0; tag < NUM_ITEM_TAGS; tag++) {
      if (item_kinds[tag] && !strcmp(item_kinds[tag], kind))
         return tag;
   }
   refuse(l, json_member(json, "kind"), "kind", "a shader or a kind of pipeline");
}

static void
load_item(const struct loader *l, const json_object *json)
{
   const uint64_t tag = tag_of(l, json), hash = hash_of(l, json, "hash");

   /* A baseline adds no items. */
   struct item *item = find_item(l->e, tag, hash, l->is_baseline ? NULL : text_of(l, json, "file"));
   for (size_t i = 0; i < length_of(l, json, "copies") && !l->is_baseline; i++)
      item = find_item(l->e, tag, hash, as_text(l, json_item(json, "copies", i), "copies"));
   if (!l->is_baseline && json_member(json, "outside_baseline"))
      item->is_outside_baseline |= flag_of(l, json, "outside_baseline");

   if (length_of(l, json, "results") != l->sides.count)
      lf_malformed(l->scratch, "%s has %zu results for %u sides", l->place,
                   json_count(json, "results"), l->sides.count);
   for (uint32_t i = 0; item && i < l->sides.count; i++) {
      const json_object *result = json_item(json, "results", i);
      const uint32_t side = l->sides.data[i];
      if (result && side != LF_NONE)
         merge_outcome(l, item, side, load_outcome(l, result, l->e->sides.data[side].is_run));
   }
}

static uint32_t
shard_count_of(const struct loader *l, const json_object *document)
{
   return json_member(document, "shard_count") ? number_of(l, document, "shard_count") : 1;
}

/* From 1. */
static uint32_t
shard_at(const struct loader *l, const json_object *document, size_t index)
{
   const uint64_t shard = as_number(l, json_item(document, "shards", index), "shards");
   if (!shard || shard > shard_count_of(l, document))
      refuse(l, json_item(document, "shards", index), "shards", "between 1 and \"shard_count\"");
   return shard;
}

static void
load_shards(const struct loader *l, const json_object *document)
{
   struct experiment *e = l->e;
   const uint32_t count = shard_count_of(l, document);
   if (count < 2)
      return;
   if (e->num_saved_shards && e->num_saved_shards != count)
      lf_unsupported(l->scratch, "this is a shard of %u, and an earlier one is of %u", count,
                     e->num_saved_shards);

   e->num_saved_shards = count;
   for (size_t i = 0; i < length_of(l, document, "shards"); i++) {
      const uint32_t shard = shard_at(l, document, i);
      uint32_t at = 0;

      while (at < e->saved_shards.count && e->saved_shards.data[at] != shard)
         at++;
      if (at == e->saved_shards.count)
         lf_push(e->ctx, &e->saved_shards, shard);
   }
}

/* Each item is asked for its shard, because the baseline may be split in another way than this
 * run. A baseline that is not split is one shard, which covers every item.
 */
static void
load_baseline_shards(const struct loader *l, const json_object *document)
{
   const uint32_t count = LF_MAX(shard_count_of(l, document), 1);

   for (size_t i = 0; i < (count > 1 ? length_of(l, document, "shards") : 1); i++) {
      const uint32_t shard = count > 1 ? shard_at(l, document, i) - 1 : 0;
      for (uint32_t k = 0; k < l->e->items.count; k++) {
         struct item *item = &l->e->items.data[k];
         item->is_outside_baseline &= shard_of(item->hash, count) != shard;
      }
   }
}

static void
load_document(struct loader l, const json_object *document)
{
   if (l.is_baseline)
      load_baseline_shards(&l, document);
   else
      load_shards(&l, document);
   l.e->was_interrupted |= flag_of(&l, document, "interrupted") && !l.is_baseline;

   for (size_t i = 0; i < length_of(&l, document, "sides"); i++) {
      const json_object *json = json_item(document, "sides", i);
      const bool was_baseline = flag_of(&l, json, "baseline");
      struct side side = {text_of(&l, json, "structurizer")};

      side.gpu = text_of(&l, json, "gpu");
      side.is_run = flag_of(&l, json, "run");
      side.is_baseline = l.is_baseline || was_baseline;
      lf_push(l.scratch, &l.sides, l.is_baseline && was_baseline ? LF_NONE : find_side(l.e, side));
   }

   for (size_t i = 0, count = length_of(&l, document, "items"); i < count; i++) {
      l.place = lf_format(l.scratch, "item %zu of the saved run", i + 1);
      load_item(&l, json_item(document, "items", i));
   }
}

bool
is_saved_run(struct lf_bytes bytes)
{
   return *json_skip_blanks((const char *)bytes.data) == '{';
}

void
load_runs(struct lf_context *ctx, struct experiment *e, struct lf_bytes bytes, bool is_baseline)
{
   for (uint32_t i = 0; i < e->items.count && is_baseline; i++)
      e->items.data[i].is_outside_baseline = true;

   size_t at = 0;
   do {
      struct lf_context *scratch = lf_scratch_create(ctx);
      load_document((struct loader){scratch, e, is_baseline, .place = "the saved run"},
                    json_parse_document(scratch, bytes, &at, SAVED_RUN_FORMAT, SAVED_RUN_VERSION));
      lf_scratch_free(scratch);
   } while (at < bytes.size);
}
