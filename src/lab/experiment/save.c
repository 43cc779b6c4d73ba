/* SPDX-License-Identifier: MIT */

/* Writes a run as JSON. */

#include <inttypes.h>

#include "lab/experiment/saved.h"

const char *const item_kinds[NUM_ITEM_TAGS] = {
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
   json_add_string(out, "kind", item_kinds[item->tag]);
   add_hash(e->ctx, out, "hash", item->hash);
   if (item->is_outside_baseline)
      json_add_bool(out, "outside_baseline", true);

   json_object *copies = json_add_array(out, "copies"), *results = json_add_array(out, "results");
   for (uint32_t i = 0; i < item->copies.count; i++)
      json_add_string(copies, NULL, item->copies.data[i]);

   for (uint32_t side = 0; side < e->sides.count; side++) {
      if (known_outcome(item, side))
         save_outcome(e->ctx, &item->outcomes.data[side], e->sides.data[side].is_run,
                      json_add_object(results, NULL));
      else if (item->error && !e->sides.data[side].is_baseline)
         json_add_string(json_add_object(results, NULL), "error", item->error);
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
   json_object *document = json_document(e->ctx, SAVED_RUN_FORMAT, SAVED_RUN_VERSION);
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
