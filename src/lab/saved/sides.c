/* SPDX-License-Identifier: MIT */

#include "lab/saved/sides.h"

#include <string.h>

#include "lab/io/console.h"

static const char *const fact_names[NUM_FACTS] = {
   "name", "version", "info", "device", "build", "manifest", "tree", "origin",
};

static void
save_texts(const path_vec *texts, json_object *parent, const char *key)
{
   json_object *list = json_add_array(parent, key);
   for (uint32_t i = 0; i < texts->count; i++)
      json_add_string(list, NULL, texts->data[i]);
}

static void
save_driver(const struct side *side, json_object *out)
{
   for (uint32_t k = 0; k < NUM_FACTS; k++) {
      if (side->facts[k])
         json_add_string(out, fact_names[k], side->facts[k]);
   }
   json_add_bool(out, "assertions", side->has_assertions);
}

/* A store's side is written before its results, so it cannot say which statistics they have. */
void
save_side(const struct experiment *e, const struct side *side, enum audience audience,
          json_object *out)
{
   json_add_string(out, "structurizer", side->structurizer);
   json_add_string(out, "gpu", side->gpu);
   json_add_bool(out, "run", side->is_run);
   json_add_bool(out, "baseline", side->is_baseline);
   if (!side->facts[FACT_NAME] && audience != FOR_PAGE)
      return;

   json_add_string(out, "label", side->label);
   json_add_string(out, "group", side->group);
   if (side->facts[FACT_NAME])
      save_driver(side, json_add_object(out, "driver"));
   json_add_bool(out, "structurized_first", side->is_structurized_first);
   save_texts(&side->environment, out, "environment");
   if (side->inputs.count)
      save_texts(&side->inputs, out, "inputs");
   if (side->key)
      json_add_string(out, "key", side->key);
   if (side->is_mixed)
      json_add_bool(out, "mixed", true);

   json_object *statistics = json_add_array(out, "statistics");
   for (uint32_t k = 0; k < e->measures.count && audience == FOR_FILE; k++) {
      if (!e->measures.data[k].is_of_item && side->num_rows && side->counts[k] == side->num_rows)
         json_add_string(statistics, NULL, e->measures.data[k].name);
   }
}

static path_vec
load_texts(const struct place *at, struct experiment *e, const json_object *json, const char *key)
{
   path_vec texts = {0};
   for (size_t i = 0; json_member(json, key) && i < length_of(at, json, key); i++)
      lf_push(e->ctx, &texts, keep_text(e, as_text(at, json_item(json, key, i), key)));
   return texts;
}

void
load_driver(const struct place *at, struct experiment *e, const json_object *json,
            struct side *side)
{
   for (uint32_t k = 0; k < NUM_FACTS; k++)
      side->facts[k] =
         keep_text(e, (k == FACT_NAME ? text_of : optional_text)(at, json, fact_names[k]));
   side->has_assertions = flag_of(at, json, "assertions");
}

struct side
load_side(const struct place *at, struct experiment *e, const json_object *json, path_vec *required)
{
   struct side side = {.structurizer = keep_text(e, text_of(at, json, "structurizer"))};
   const char *label = optional_text(at, json, "label"), *group = optional_text(at, json, "group");

   side.gpu = keep_text(e, text_of(at, json, "gpu"));
   side.is_run = flag_of(at, json, "run");
   side.is_baseline = flag_of(at, json, "baseline");
   side.label = label ? keep_text(e, label) : side.structurizer;
   side.group = group ? keep_text(e, group) : side.gpu;
   side.is_structurized_first = optional_flag(at, json, "structurized_first");
   side.environment = load_texts(at, e, json, "environment");
   side.inputs = load_texts(at, e, json, "inputs");
   side.key = keep_text(e, optional_text(at, json, "key"));
   side.is_mixed = optional_flag(at, json, "mixed");

   *required = load_texts(at, e, json, "statistics");
   if (json_member(json, "driver")) {
      load_driver(at, e, json_member(json, "driver"), &side);
      return side;
   }

   /* The first release had only our RADV. */
   for (uint32_t k = 0; k < NUM_RADV_STATISTICS; k++)
      lf_push(e->ctx, required, known_measures[k].name);
   for (uint32_t k = 0; k < NUM_HASHES; k++)
      lf_push(e->ctx, required, hash_measures[k].name);
   return side;
}

/* A side that is to be measured replaces the saved results of the items that it measures. */
static bool
keeps_results(const struct experiment *e, uint32_t side, const struct side *added)
{
   for (uint32_t i = 0; i < e->items.count && added->recipe; i++) {
      if (!e->items.data[i].is_live && known_outcome(&e->items.data[i], side))
         return true;
   }
   return !added->recipe;
}

static void
forget_live_results(struct experiment *e, uint32_t side)
{
   for (uint32_t i = 0; i < e->items.count; i++) {
      if (e->items.data[i].is_live && known_outcome(&e->items.data[i], side))
         *outcome_of(e, &e->items.data[i], side) = (struct outcome){0};
   }
}

uint32_t
merge_side(struct lf_context *ctx, struct experiment *e, const struct side *side)
{
   const uint32_t index = find_side(e, side);
   if (index == UINT32_MAX) {
      lf_push(e->ctx, &e->sides, *side);
      return e->sides.count - 1;
   }

   struct side *known = &e->sides.data[index], merged = *known;
   const bool keeps = keeps_results(e, index, side);
   const char *difference = find_difference(known, side);
   if (difference && !keeps)
      forget_live_results(e, index);
   else if (difference)
      lf_unsupported(ctx,
                     "an earlier saved run has %s with another %s: to compare two runs, name one "
                     "with --baseline",
                     side_title(ctx, side), difference);

   const bool has_two_keys = keeps && known->key != side->key;
   if (has_two_keys && known->key && side->key && !known->is_mixed)
      report_error("leapfrog",
                   lf_format(ctx,
                             "warning: the results of %s come from different builds of the driver "
                             "or of Leapfrog, or from different options",
                             side_title(ctx, side)));

   if (side->recipe || !known->facts[FACT_NAME]) {
      merged = *side;
      merged.num_rows = known->num_rows;
      memcpy(merged.counts, known->counts, sizeof(merged.counts));
   }
   merged.is_mixed = side->is_mixed || has_two_keys || (keeps && known->is_mixed);
   merged.had_other_key = known->key != side->key || known->is_mixed;
   *known = merged;
   return index;
}

void
mark_leftovers(struct experiment *e)
{
   for (uint32_t k = 0; k < e->sides.count; k++) {
      struct side *side = &e->sides.data[k];

      for (uint32_t i = 0; i < e->items.count && side->recipe && side->had_other_key; i++) {
         const struct outcome *outcome = known_outcome(&e->items.data[i], k);
         side->is_mixed |= outcome && !outcome->is_fresh;
      }
   }
}
