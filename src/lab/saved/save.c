/* SPDX-License-Identifier: MIT */

/* Writes a run as JSON. Only one item at a time is in json-c's form, which is large. */

#include <string.h>

#include "lab/saved/saved.h"

const char *const item_kinds[NUM_ITEM_TAGS] = {
   [0] = "shader",
   [LF_FOSSIL_GRAPHICS] = "graphics pipeline",
   [LF_FOSSIL_COMPUTE] = "compute pipeline",
   [LF_FOSSIL_RAY_TRACING] = "ray tracing pipeline",
};

bool
is_keyed(const struct experiment *e, const struct item *item, uint32_t index)
{
   const struct side *side = &e->sides.data[index];
   const struct outcome *outcome = known_outcome(item, index);

   if (!side->key || side->is_baseline || form_of(item, index)->error ||
       (outcome && outcome->error && !strcmp(outcome->error, NO_SUCH_FILE)))
      return false;
   if (item->is_live && side->recipe)
      return true;
   return !side->is_mixed && (outcome || e->was_interrupted);
}

static void
save_result(const struct experiment *e, const struct item *item, uint32_t side,
            enum audience audience, json_object *results)
{
   const struct outcome *outcome = known_outcome(item, side);
   const struct form *form = form_of(item, side);
   const bool is_apart = audience == FOR_STORE && is_keyed(e, item, side);
   const bool is_unreadable = item->own.error && !e->sides.data[side].is_baseline;

   if (!outcome && !is_apart && !is_unreadable) {
      json_add_null(results, NULL);
      return;
   }

   json_object *out = json_add_object(results, NULL);
   if (form != &item->own) {
      json_add_string(out, "file", form->path);
      add_hash(out, "hash", form->hash);
   }
   if (!is_apart)
      save_outcome(e, outcome ? outcome : &(struct outcome){item->own.error}, audience, out);
}

json_object *
save_item(struct lf_context *ctx, const struct experiment *e, const struct item *item,
          enum audience audience)
{
   json_object *out = json_create(ctx);

   json_add_string(out, "file", item->own.path);
   json_add_string(out, "kind", item_kinds[item->tag]);
   add_hash(out, "hash", item->own.hash);
   if (audience == FOR_PAGE)
      json_add_string(out, "group", item_group(ctx, item));
   if (item->is_outside_baseline && audience != FOR_STORE)
      json_add_bool(out, "outside_baseline", true);

   json_object *copies = json_add_array(out, "copies"), *results = json_add_array(out, "results");
   for (uint32_t i = 0; i < item->copies.count; i++)
      json_add_string(copies, NULL, item->copies.data[i]);
   for (uint32_t side = 0; side < e->sides.count; side++) {
      if (audience != FOR_STORE || !e->sides.data[side].is_baseline)
         save_result(e, item, side, audience, results);
   }
   return out;
}

static void
save_comparison(const struct experiment *e, const struct comparison *c, json_object *out)
{
   json_add_number(out, "before", c->pairing.sides[0]);
   json_add_number(out, "after", c->pairing.sides[1]);
   json_add_number(out, "items", c->num_items);
   json_add_number(out, "executables", c->num_rows);
   json_add_number(out, "affected", c->num_affected);

   /* Those that the first release had are always there. */
   json_object *totals = json_add_object(out, "totals");
   for (uint32_t k = 0; k < e->measures.count; k++) {
      if (k == MEASURE_GPU_MARGIN || (k > MEASURE_GPU_TIME && !c->totals[k].count))
         continue;

      json_object *total = json_add_object(totals, e->measures.data[k].name);
      json_add_amount(total, "before", c->totals[k].before);
      json_add_amount(total, "after", c->totals[k].after);
      if (e->measures.data[k].is_time) {
         json_add_real(total, "ratio", c->estimates[k].ratio);
         json_add_real(total, "low", c->estimates[k].low);
         json_add_real(total, "high", c->estimates[k].high);
      }
   }
}

static void
save_measures(const struct experiment *e, json_object *list)
{
   for (uint32_t k = 0; k < e->measures.count; k++) {
      const struct measure *measure = &e->measures.data[k];
      const uint8_t *parts = measure->ratio_of;
      bool is_seen = false;

      for (uint32_t i = 0; i < e->sides.count; i++)
         is_seen |= e->sides.data[i].counts[kept_measure(e->measures.data, k)] != 0;
      if (!is_seen || k == MEASURE_GPU_MARGIN)
         continue;

      json_object *out = json_add_object(list, NULL);
      json_add_string(out, "name", measure->name);
      json_add_string(out, "of", measure->is_of_item ? "item" : "executable");
      json_add_bool(out, "time", measure->is_time);
      json_add_bool(out, "more_is_better", measure->is_more_better);
      json_add_bool(out, "hidden", measure->is_hidden);

      json_object *ratio = parts[1] ? json_add_array(out, "ratio_of") : NULL;
      for (uint32_t i = 0; i < 2 && ratio; i++)
         json_add_string(ratio, NULL, e->measures.data[parts[i]].name);
   }
}

json_object *
save_header(struct lf_context *ctx, const struct experiment *e, enum audience audience)
{
   json_object *header = json_document(ctx, SAVED_RUN_FORMAT, SAVED_RUN_VERSION);

   /* A store shows that by the results which it lacks. */
   json_add_bool(header, "interrupted", e->was_interrupted && audience != FOR_STORE);
   json_add_number(header, "shard_count", LF_MAX(e->num_shards, e->num_saved_shards));

   json_object *shards = json_add_array(header, "shards");
   for (uint32_t i = 0; i < e->saved_shards.count; i++)
      json_add_number(shards, NULL, e->saved_shards.data[i]);
   if (!e->saved_shards.count)
      json_add_number(shards, NULL, e->shard + 1);

   json_object *sides = json_add_array(header, "sides");
   for (uint32_t i = 0; i < e->sides.count; i++) {
      if (audience != FOR_STORE || !e->sides.data[i].is_baseline)
         save_side(e, &e->sides.data[i], audience, json_add_object(sides, NULL));
   }
   if (audience == FOR_PAGE)
      save_measures(e, json_add_array(header, "measures"));
   return header;
}

/* Leaves out the line end after the last line. */
static const char *
indent(struct lf_context *ctx, struct lf_bytes text)
{
   static const char margin[] = "\n    ";
   char *out = lf_new(ctx, char, (text.size + 1) * sizeof(margin)), *at = stpcpy(out, margin);

   for (size_t i = 0; i + 1 < text.size; i++) {
      if (text.data[i] == '\n')
         at = stpcpy(at, margin);
      else
         *at++ = (char)text.data[i];
   }
   return out;
}

void
save_run(const struct experiment *e, const comparison_vec *comparisons, enum audience audience,
         void (*put)(void *data, const char *text), void *data)
{
   struct lf_context *scratch = lf_scratch_create(e->ctx);
   const bool is_laid_out = audience == FOR_FILE;
   json_object *header = save_header(scratch, e, audience);

   json_object *list = json_add_array(header, "comparisons");
   for (uint32_t i = 0; i < comparisons->count; i++)
      save_comparison(e, &comparisons->data[i], json_add_object(list, NULL));

   /* The items go before the header's closing brace. */
   const struct lf_bytes text = json_text(scratch, header, is_laid_out);
   put(data, lf_format(scratch, "%.*s,%s\"items\": [",
                       (int)(text.size - strlen(is_laid_out ? "\n}\n" : "}\n")), text.data,
                       is_laid_out ? "\n  " : ""));

   for (uint32_t i = 0; i < e->items.count; i++) {
      lf_scratch_free(scratch);
      const struct lf_bytes item =
         json_text(scratch, save_item(scratch, e, &e->items.data[i], audience), is_laid_out);
      put(data, i ? "," : "");
      put(data, is_laid_out ? indent(scratch, item) : (const char *)item.data);
   }
   put(data, is_laid_out ? "\n  ]\n}\n" : "]}\n");
   lf_scratch_free(scratch);
}
