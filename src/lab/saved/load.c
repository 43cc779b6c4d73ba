/* SPDX-License-Identifier: MIT */

/* Merges saved runs into an experiment. */

#include <string.h>

#include "lab/driver/worker.h"
#include "lab/io/console.h"
#include "lab/saved/saved.h"

#define WHOLE_RUN "the saved run"

static bool
agree(const struct outcome *a, const struct outcome *b)
{
   if (a->error || b->error)
      return a->error && b->error;

   bool is_same = a->num_rows == b->num_rows;
   for (uint32_t i = 0; i < a->num_rows && is_same; i++)
      is_same = a->rows[i].name == b->rows[i].name && is_same_code(&a->rows[i], &b->rows[i]);
   return is_same;
}

static bool
ran_out(const struct outcome *outcome)
{
   return outcome->error &&
          (tells_of_exhaustion(outcome->error) || tells_of_killing(outcome->error));
}

/* A run that met a limit on time or memory says nothing against one that did not. */
static void
merge_outcome(struct lf_context *ctx, struct experiment *e, struct item *item, uint32_t side,
              struct outcome added)
{
   struct outcome *known = outcome_of(e, item, side);
   const char *name = e->sides.data[side].label;

   if (!known->is_known) {
      *known = added;
   } else if (ran_out(known) != ran_out(&added)) {
      report_error(item_name(ctx, item),
                   lf_format(ctx,
                             "warning: with %s, %s in one saved run, so another's result is used",
                             name, ran_out(known) ? known->error : added.error));
      *known = ran_out(known) ? added : *known;
   } else if (agree(known, &added)) {
      added.dispute = added.dispute ? added.dispute : known->dispute;
      *known = added;
   } else {
      lf_unsupported(ctx,
                     "an earlier saved run has another result for %s with %s: to compare two "
                     "runs, name one with --baseline",
                     item_name(ctx, item), name);
   }
}

static uint64_t
tag_of(const struct place *at, const json_object *json)
{
   const char *kind = text_of(at, json, "kind");
   for (uint64_t tag = 0; tag < NUM_ITEM_TAGS; tag++) {
      if (item_kinds[tag] && !strcmp(item_kinds[tag], kind))
         return tag;
   }
   refuse_field(at, json_member(json, "kind"), "kind", "a shader or a kind of pipeline");
}

static const struct form *
load_form(const struct place *at, struct experiment *e, const json_object *result)
{
   if (!json_member(result, "file"))
      return NULL;

   struct form *form = lf_new(e->ctx, struct form, 1);
   form->path = keep_text(e, text_of(at, result, "file"));
   form->hash = hash_of(at, result, "hash");
   return form;
}

static void
load_result(const struct place *at, const struct loader *l, struct item *item, uint32_t index,
            json_object *result)
{
   const uint32_t side = l->sides.data[index];
   const struct form *form = load_form(at, l->e, result);

   if (l->find_result && !json_member(result, "error") && !json_member(result, "executables"))
      result = l->find_result(at->ctx, l->data, index, item->tag, (form ? form : &item->own)->hash);
   if (result) {
      struct outcome outcome = load_outcome(at, l->e, side, result, &l->required.data[index]);
      outcome.form = form;
      merge_outcome(at->ctx, l->e, item, side, outcome);
   } else if (!l->is_baseline) {
      l->e->has_unfinished_store = true;
      if (!known_outcome(item, side))
         outcome_of(l->e, item, side)->form = form;
   }
}

/* An archive's pipelines all have its path. */
static const char *
keep_path(struct experiment *e, uint64_t tag, const char *path)
{
   return tag ? keep_text(e, path) : lf_copy(e->ctx, path, strlen(path));
}

void
load_item(struct lf_context *scratch, struct loader *l, const json_object *json)
{
   const struct place at = {scratch, lf_format(scratch, "item %zu of " WHOLE_RUN, ++l->num_items)};
   const uint64_t tag = tag_of(&at, json), hash = hash_of(&at, json, "hash");
   struct experiment *e = l->e;

   /* A baseline adds no items. */
   struct item *item = find_item(
      e, tag, hash, l->is_baseline ? NULL : keep_path(e, tag, text_of(&at, json, "file")));
   for (size_t i = 0; i < length_of(&at, json, "copies") && !l->is_baseline; i++)
      item = find_item(e, tag, hash,
                       keep_path(e, tag, as_text(&at, json_item(json, "copies", i), "copies")));
   if (!l->is_baseline)
      item->is_outside_baseline |= optional_flag(&at, json, "outside_baseline");

   if (length_of(&at, json, "results") != l->sides.count)
      lf_malformed(scratch, "%s has %zu results for %u sides", at.name, json_count(json, "results"),
                   l->sides.count);
   for (uint32_t i = 0; item && i < l->sides.count; i++) {
      if (json_item(json, "results", i) && l->sides.data[i] != UINT32_MAX)
         load_result(&at, l, item, i, json_item(json, "results", i));
   }
}

static uint32_t
shard_count_of(const struct place *at, const json_object *header)
{
   return json_member(header, "shard_count") ? number_of(at, header, "shard_count") : 1;
}

/* From 1. */
static uint32_t
shard_at(const struct place *at, const json_object *header, size_t index)
{
   const uint64_t shard = as_number(at, json_item(header, "shards", index), "shards");
   if (!shard || shard > shard_count_of(at, header))
      refuse_field(at, json_item(header, "shards", index), "shards",
                   "between 1 and \"shard_count\"");
   return shard;
}

static void
load_shards(const struct place *at, struct experiment *e, const json_object *header)
{
   const uint32_t count = shard_count_of(at, header);
   if (count < 2)
      return;
   if (e->num_saved_shards && e->num_saved_shards != count)
      lf_unsupported(at->ctx, "this is a shard of %u, and an earlier one is of %u", count,
                     e->num_saved_shards);

   e->num_saved_shards = count;
   for (size_t i = 0; i < length_of(at, header, "shards"); i++) {
      const uint32_t shard = shard_at(at, header, i);
      uint32_t k = 0;

      while (k < e->saved_shards.count && e->saved_shards.data[k] != shard)
         k++;
      if (k == e->saved_shards.count)
         lf_push(e->ctx, &e->saved_shards, shard);
   }
}

/* Each item is asked for its shard, because the baseline may be split in another way than this
 * run. A baseline that is not split is one shard, which covers every item.
 */
static void
load_baseline_shards(const struct place *at, struct experiment *e, const json_object *header)
{
   const uint32_t count = LF_MAX(shard_count_of(at, header), 1);

   for (size_t i = 0; i < (count > 1 ? length_of(at, header, "shards") : 1); i++) {
      const uint32_t shard = count > 1 ? shard_at(at, header, i) - 1 : 0;
      for (uint32_t k = 0; k < e->items.count; k++) {
         struct item *item = &e->items.data[k];
         item->is_outside_baseline &= shard_of(item->own.hash, count) != shard;
      }
   }
}

void
finish_loading(const struct loader *l, const json_object *header)
{
   const struct place at = {l->ctx, WHOLE_RUN};

   (l->is_baseline ? load_baseline_shards : load_shards)(&at, l->e, header);
   l->e->was_interrupted |= flag_of(&at, header, "interrupted") && !l->is_baseline;
}

static bool
has_our_format(const json_object *header)
{
   const char *format = json_string(header, "format");
   return format && !strcmp(format, SAVED_RUN_FORMAT);
}

void
load_sides(struct loader *l, const json_object *header)
{
   const struct place at = {l->ctx, WHOLE_RUN};
   const long long version = json_number(header, "version");

   if (!has_our_format(header))
      lf_malformed(l->ctx, "the JSON's format is not \"" SAVED_RUN_FORMAT "\"");
   if (version < 1 || version > SAVED_RUN_VERSION)
      lf_unsupported(l->ctx,
                     "the file is of version %lld, and this Leapfrog reads up to version %d",
                     version, SAVED_RUN_VERSION);

   for (size_t i = 0; i < length_of(&at, header, "sides"); i++) {
      path_vec required;
      struct side side = load_side(&at, l->e, json_item(header, "sides", i), &required);
      const bool is_dropped = l->is_baseline && side.is_baseline;

      side.is_baseline |= l->is_baseline;
      lf_push(l->ctx, &l->sides, is_dropped ? UINT32_MAX : merge_side(l->ctx, l->e, &side));
      lf_push(l->ctx, &l->required, required);
   }
}

/* The reader is just inside the array. `l` is NULL to pass over it. */
static void
read_items(struct lf_context *ctx, struct loader *l, struct json_reader *reader)
{
   struct lf_context *scratch = lf_scratch_create(ctx);

   for (bool is_first = true; json_next_element(reader, is_first); is_first = false) {
      const json_object *item = json_read_value(scratch, reader);
      if (l)
         load_item(scratch, l, item);
      lf_scratch_free(scratch);
   }
}

/* A program that sorts the members puts the items before the sides. They are then read twice. */
static void
load_document(struct loader *l, struct json_reader *reader, bool *has_begun)
{
   json_object *header = json_create(l->ctx);
   struct json_position items = {0};
   bool has_loaded = false;

   for (const char *key = NULL; (key = json_next_key(l->ctx, reader, !key));) {
      if (strcmp(key, "items") != 0 || !json_enter_array(reader)) {
         json_add_shared(header, key, json_read_value(l->ctx, reader));
         *has_begun |= has_our_format(header);
         continue;
      }

      if (items.offset)
         lf_malformed(l->ctx, WHOLE_RUN " has \"items\" twice");
      items = json_tell(reader);
      has_loaded =
         has_our_format(header) && json_member(header, "version") && json_member(header, "sides");
      if (has_loaded)
         load_sides(l, header);
      read_items(l->ctx, has_loaded ? l : NULL, reader);
   }

   if (!has_loaded) {
      const struct json_position end = json_tell(reader);
      load_sides(l, header);
      if (!items.offset)
         refuse_field(&(struct place){l->ctx, WHOLE_RUN}, json_member(header, "items"), "items",
                      "an array");
      json_seek(reader, items);
      read_items(l->ctx, l, reader);
      json_seek(reader, end);
   }
   finish_loading(l, header);
}

bool
is_saved_run(struct lf_bytes start)
{
   return start.data && *json_skip_blanks((const char *)start.data) == '{';
}

void
load_runs(struct lf_context *ctx, struct experiment *e, struct json_reader *reader,
          bool is_baseline, bool *has_begun)
{
   struct lf_context *scratch = lf_scratch_create(ctx);

   while (json_enter_document(reader)) {
      load_document(&(struct loader){scratch, e, is_baseline}, reader, has_begun);
      lf_scratch_free(scratch);
   }
}
