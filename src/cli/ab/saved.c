/* SPDX-License-Identifier: MIT */

/* A run as JSON, and back. docs/ab.md has the format. */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/ab/ab.h"
#include "fossil/archive.h"

#define FORMAT  "leapfrog-ab"
#define VERSION 1

static const char *const kinds[] = {
   [0] = "shader",
   [LF_FOSSIL_GRAPHICS] = "graphics pipeline",
   [LF_FOSSIL_COMPUTE] = "compute pipeline",
   [LF_FOSSIL_RAY_TRACING] = "ray tracing pipeline",
};

/* As text, since JSON's readers round large numbers. */
static void
add_hash(struct lf_context *ctx, json_object *parent, const char *key, uint64_t hash)
{
   json_add_string(parent, key, lf_format(ctx, "%016" PRIx64, hash));
}

static void
save_row(struct lf_context *ctx, const struct radv_row *row, json_object *out)
{
   json_add_string(out, "name", row->name);
   json_add_number(out, "subgroup_size", row->subgroup_size);
   for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++) {
      if (k < LF_NUM_AMOUNTS)
         json_add_number(out, lf_statistic_names[k][1], (int64_t)row->statistics.values[k]);
      else
         add_hash(ctx, out, lf_statistic_names[k][1], row->statistics.values[k]);
   }
}

static void
save_outcome(struct lf_context *ctx, const struct outcome *outcome, bool is_run, json_object *out)
{
   if (outcome->error) {
      json_add_string(out, "error", outcome->error);
      return;
   }

   for (uint32_t k = 0; k < NUM_FIGURES; k++) {
      if (is_run == (k == FIGURE_GPU_TIME))
         json_add_number(out, measure_name(MEASURE(k)), (int64_t)outcome->figures[k]);
   }
   if (is_run)
      json_add_number(out, "margin", (int64_t)outcome->gpu_margin);
   if (outcome->dispute)
      json_add_string(out, "dispute", outcome->dispute);

   json_object *rows = json_add_array(out, "executables");
   for (uint32_t i = 0; i < outcome->num_rows; i++)
      save_row(ctx, &outcome->rows[i], json_add_object(rows, NULL));
}

static void
save_item(const struct experiment *e, const struct item *item, json_object *out)
{
   json_add_string(out, "file", item->path);
   json_add_string(out, "kind", kinds[item->tag]);
   add_hash(e->ctx, out, "hash", item->hash);

   json_object *copies = json_add_array(out, "copies"), *results = json_add_array(out, "results");
   for (uint32_t i = 0; i < item->copies.count; i++)
      json_add_string(copies, NULL, item->copies.data[i]);

   for (uint32_t side = 0; side < e->sides.count; side++) {
      if (known_outcome(item, side))
         save_outcome(e->ctx, &item->outcomes.data[side], e->sides.data[side].is_run,
                      json_add_object(results, NULL));
      else
         json_add_null(results, NULL);
   }
}

static void
save_comparison(const struct comparison *c, json_object *out)
{
   json_add_number(out, "before", c->before);
   json_add_number(out, "after", c->after);
   json_add_number(out, "items", c->num_items);
   json_add_number(out, "executables", c->num_rows);
   json_add_number(out, "affected", c->affected.count);

   json_object *totals = json_add_object(out, "totals");
   for (uint32_t k = 0; k < NUM_MEASURES; k++) {
      json_object *total = json_add_object(totals, measure_name(k));
      json_add_number(total, "before", (int64_t)c->totals[k].before);
      json_add_number(total, "after", (int64_t)c->totals[k].after);
      if (is_time(k)) {
         json_add_real(total, "ratio", c->totals[k].ratio);
         json_add_real(total, "low", c->totals[k].low);
         json_add_real(total, "high", c->totals[k].high);
      }
   }
}

json_object *
save_run(const struct experiment *e, const comparison_vec *comparisons)
{
   json_object *document = json_document(e->ctx, FORMAT, VERSION);
   json_add_bool(document, "interrupted", e->was_interrupted);
   json_add_number(document, "shard_count", LF_MAX(e->num_shards, e->num_saved_shards));

   json_object *shards = json_add_array(document, "shards");
   for (uint32_t i = 0; i < e->saved_shards.count; i++)
      json_add_number(shards, NULL, e->saved_shards.data[i]);
   if (!e->saved_shards.count)
      json_add_number(shards, NULL, e->shard + 1);

   json_object *sides = json_add_array(document, "sides");
   for (uint32_t i = 0; i < e->sides.count; i++) {
      json_object *side = json_add_object(sides, NULL);
      json_add_string(side, "structurizer", e->sides.data[i].name);
      json_add_string(side, "gpu", e->sides.data[i].gpu);
      json_add_bool(side, "run", e->sides.data[i].is_run);
      json_add_bool(side, "baseline", e->sides.data[i].is_baseline);
   }

   json_object *list = json_add_array(document, "comparisons");
   for (uint32_t i = 0; i < comparisons->count; i++)
      save_comparison(&comparisons->data[i], json_add_object(list, NULL));

   list = json_add_array(document, "items");
   for (uint32_t i = 0; i < e->items.count; i++)
      save_item(e, &e->items.data[i], json_add_object(list, NULL));
   return document;
}

bool
is_saved_run(struct lf_bytes bytes)
{
   const char *text = (const char *)bytes.data;
   return text[strspn(text, " \t\r\n")] == '{';
}

struct loader {
   struct lf_context *scratch;
   struct experiment *e;
   bool is_baseline;
   lf_u32_vec sides; /* ours for each of the file's, or LF_NONE */
};

static const char *
optional_text(const struct loader *l, const json_object *object, const char *key)
{
   const char *text = json_string(object, key);
   return text ? lf_format(l->e->ctx, "%s", text) : NULL;
}

static const char *
text_of(const struct loader *l, const json_object *object, const char *key)
{
   if (!json_string(object, key))
      lf_malformed(l->scratch, "the saved run lacks a \"%s\"", key);
   return optional_text(l, object, key);
}

static uint64_t
hash_of(const struct loader *l, const json_object *object, const char *key)
{
   return strtoull(text_of(l, object, key), NULL, 16);
}

static struct outcome
load_outcome(const struct loader *l, const json_object *json)
{
   struct radv_row *rows = lf_new(l->e->ctx, struct radv_row, json_count(json, "executables"));
   struct outcome outcome = {
      .is_known = true,
      .error = optional_text(l, json, "error"),
      .dispute = optional_text(l, json, "dispute"),
      .gpu_margin = json_number(json, "margin"),
      .rows = rows,
      .num_rows = json_count(json, "executables"),
   };

   for (uint32_t k = 0; k < NUM_FIGURES; k++)
      outcome.figures[k] = json_number(json, measure_name(MEASURE(k)));

   for (uint32_t i = 0; i < outcome.num_rows; i++) {
      const json_object *row = json_item(json, "executables", i);
      strncpy(rows[i].name, text_of(l, row, "name"), sizeof(rows[i].name) - 1);
      rows[i].subgroup_size = json_number(row, "subgroup_size");
      for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++) {
         const char *key = lf_statistic_names[k][1];
         rows[i].statistics.values[k] =
            k < LF_NUM_AMOUNTS ? (uint64_t)json_number(row, key) : hash_of(l, row, key);
      }
   }
   return outcome;
}

static bool
has_same_code(const struct outcome *a, const struct outcome *b)
{
   bool is_same = a->num_rows == b->num_rows;
   for (uint32_t i = 0; i < a->num_rows && is_same; i++)
      is_same = is_same_code(&a->rows[i], &b->rows[i]);
   return is_same;
}

static void
load_item(const struct loader *l, const json_object *json)
{
   const char *kind = text_of(l, json, "kind");
   const uint64_t hash = hash_of(l, json, "hash");
   uint64_t tag = 0;

   while (!kinds[tag] || strcmp(kinds[tag], kind) != 0) {
      if (++tag == LF_ARRAY_SIZE(kinds))
         lf_malformed(l->scratch, "the saved run has an item of the kind \"%s\"", kind);
   }

   /* A baseline adds no items. */
   struct item *item = find_item(l->e, tag, hash, l->is_baseline ? NULL : text_of(l, json, "file"));
   for (size_t i = 0; i < json_count(json, "copies") && !l->is_baseline; i++) {
      const char *copy = json_object_get_string(json_item(json, "copies", i));
      item = find_item(l->e, tag, hash, copy ? lf_format(l->e->ctx, "%s", copy) : NULL);
   }

   for (uint32_t i = 0; item && i < LF_MIN(json_count(json, "results"), l->sides.count); i++) {
      if (!json_item(json, "results", i) || l->sides.data[i] == LF_NONE)
         continue;

      const struct outcome outcome = load_outcome(l, json_item(json, "results", i));
      const struct outcome *known = good_outcome(item, l->sides.data[i]);
      if (known && !outcome.error && !has_same_code(known, &outcome))
         lf_unsupported(l->scratch,
                        "an earlier saved run has other figures for %s with %s: to compare two "
                        "runs, name one with --baseline",
                        item->path, l->e->sides.data[l->sides.data[i]].name);
      *outcome_of(l->e, item, l->sides.data[i]) = outcome;
   }
}

static void
load_shards(const struct loader *l, const json_object *document)
{
   struct experiment *e = l->e;
   const uint32_t count = json_number(document, "shard_count");
   if (count < 2)
      return;
   if (e->num_saved_shards && e->num_saved_shards != count)
      lf_unsupported(l->scratch, "this is a shard of %u, and an earlier one is of %u", count,
                     e->num_saved_shards);

   e->num_saved_shards = count;
   for (size_t i = 0; i < json_count(document, "shards"); i++) {
      const uint32_t shard = json_object_get_int(json_item(document, "shards", i));
      uint32_t at = 0;
      while (at < e->saved_shards.count && e->saved_shards.data[at] != shard)
         at++;
      if (at == e->saved_shards.count)
         lf_push(e->ctx, &e->saved_shards, shard);
   }
}

void
load_run(struct lf_context *scratch, struct experiment *e, struct lf_bytes bytes, bool is_baseline)
{
   const json_object *document = json_parse_document(scratch, bytes, FORMAT, VERSION);
   struct loader l = {scratch, e, is_baseline};

   if (!is_baseline)
      load_shards(&l, document);
   for (size_t i = 0; i < json_count(document, "sides"); i++) {
      const json_object *json = json_item(document, "sides", i);
      const bool was_baseline = json_number(json, "baseline");
      const struct side side = {text_of(&l, json, "structurizer"), text_of(&l, json, "gpu"), NULL,
                                json_number(json, "run"), is_baseline || was_baseline};
      lf_push(scratch, &l.sides, is_baseline && was_baseline ? LF_NONE : find_side(e, side));
   }
   for (size_t i = 0; i < json_count(document, "items"); i++)
      load_item(&l, json_item(document, "items", i));
   e->was_interrupted |= !is_baseline && json_number(document, "interrupted");
}
