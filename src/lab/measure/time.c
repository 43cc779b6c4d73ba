/* SPDX-License-Identifier: MIT */

/* A group's sides are always timed together, so that a machine's drift does not come between them.
 * Those that have the same driver and the same file share a heat.
 */

#include "lab/measure/time.h"

#include <inttypes.h>

#include "lab/driver/structurizer.h"
#include "lab/measure/forms.h"
#include "lab/measure/heat.h"
#include "lab/measure/pool.h"
#include "lab/measure/progress.h"
#include "lab/measure/results.h"
#include "lab/measure/sides.h"
#include "lab/saved/outcome.h"

#define DEFAULT_ROUNDS 20

struct entrant {
   uint32_t side;
   const struct recipe *recipe;
   bool has_had_turn;

   struct timing timing;
   struct lf_error error; /* its status is LF_OK if there is a timing */
};

struct meet {
   struct lf_context *ctx;
   struct experiment *e;
   struct item *item;
   LF_VEC(struct entrant) entrants;
   struct reference reference;

   /* Of the heat that is being run. */
   struct lf_context *heat_context;
   struct heat heat;
   struct entrant *entrant;
   lf_u32_vec members;
};

static void
enter(struct lf_context *ctx, void *data)
{
   struct meet *meet = data;
   const struct recipe *recipe = meet->entrant->recipe;
   const struct lf_spv_module *module = &meet->heat.runnable.module;
   struct lf_bytes words = lf_spv_module_bytes(module);

   if (recipe->compiler.route != ROUTE_FIRST_IF_NEEDED || module->is_unstructured)
      words = structured_spirv(ctx, &recipe->choice, words, meet->e->seconds);
   words.data = lf_copy(meet->heat_context, words.data, words.size);
   lf_push(meet->heat_context, &meet->heat.modules, lf_spv_parse(meet->heat_context, words));
}

static void
hold_heat(struct lf_context *ctx, void *data)
{
   struct meet *meet = data;
   const struct entrant *first = &meet->entrants.data[meet->members.data[0]];
   const struct experiment *e = meet->e;
   LF_VEC(struct entrant *) entered = {0};

   if (meet->item->tag)
      lf_unsupported(ctx, "an archive's pipelines cannot be run");
   meet->heat_context = ctx;
   meet->heat = (struct heat){
      .recipe = first->recipe,
      .runnable =
         prepare_to_run(ctx, read_form(ctx, meet->item, form_of(meet->item, first->side)).code,
                        NULL, first->recipe->workload),
      .rounds = e->repeats ? e->repeats : DEFAULT_ROUNDS,
      .reference = meet->reference,
      .keeps_outputs = !meet->reference.label && meet->members.count < meet->entrants.count,
   };

   for (uint32_t i = 0; i < meet->members.count; i++) {
      meet->entrant = &meet->entrants.data[meet->members.data[i]];
      if (lf_try(&meet->entrant->error, enter, meet))
         lf_push(ctx, &entered, meet->entrant);
   }
   if (!entered.count)
      return;

   if (!meet->reference.label)
      meet->heat.reference.label = e->sides.data[entered.data[0]->side].label;
   const struct timing *timings = run_heat(ctx, &meet->heat, e->seconds);
   for (uint32_t i = 0; i < entered.count; i++)
      entered.data[i]->timing = timings[i];

   if (meet->heat.keeps_outputs) {
      const struct lf_bytes outputs = meet->heat.reference.outputs;
      meet->reference = meet->heat.reference;
      meet->reference.outputs.data = lf_copy(meet->ctx, outputs.data, outputs.size);
   }
}

static void
hold_heats(struct meet *meet)
{
   struct entrant *entrants = meet->entrants.data;

   for (uint32_t i = 0; i < meet->entrants.count && !is_interrupted; i++) {
      struct lf_error error;

      meet->members.count = 0;
      for (uint32_t k = i; k < meet->entrants.count; k++) {
         if (!entrants[k].has_had_turn && entrants[k].recipe->input == entrants[i].recipe->input &&
             share_driver(entrants[k].recipe, entrants[i].recipe)) {
            entrants[k].has_had_turn = true;
            lf_push(meet->ctx, &meet->members, k);
         }
      }
      if (!meet->members.count || lf_try(&error, hold_heat, meet))
         continue;

      for (uint32_t k = 0; k < meet->members.count; k++) {
         if (entrants[meet->members.data[k]].error.status == LF_OK)
            entrants[meet->members.data[k]].error = error;
      }
   }
}

static struct outcome
outcome_from(struct meet *meet, const struct entrant *entrant)
{
   json_object *json = json_create(meet->ctx);

   json_add_number(json, known_measures[MEASURE_GPU_TIME].name, (int64_t)entrant->timing.mean);
   json_add_number(json, known_measures[MEASURE_GPU_MARGIN].name, (int64_t)entrant->timing.margin);
   json_add_array(json, "executables");
   if (*entrant->timing.dispute)
      json_add_string(json, "dispute", entrant->timing.dispute);
   return load_outcome(&(struct place){meet->ctx, "a timing"}, meet->e, entrant->side, json, NULL);
}

/* A result holds only among the same rivals. */
static const char *
name_rivals(const struct meet *meet)
{
   struct lf_text text = {meet->ctx};

   for (uint32_t i = 0; i < meet->entrants.count; i++) {
      const uint32_t side = meet->entrants.data[i].side;
      const struct form *form = form_of(meet->item, side);
      lf_print(&text, "%s %" PRIx64 " ", meet->e->sides.data[side].key,
               form == &meet->item->own ? 0 : form->hash);
   }
   return lf_format(meet->ctx, "rivals %016" PRIx64, hash_bytes(lf_text_bytes(&text)));
}

static bool
reuse_results(struct meet *meet, const char *rivals)
{
   json_object **kept = lf_new(meet->ctx, json_object *, meet->entrants.count);

   for (uint32_t i = 0; i < meet->entrants.count; i++) {
      kept[i] =
         find_valid_result(meet->ctx, meet->e, meet->item, meet->entrants.data[i].side, rivals);
      if (!kept[i])
         return false;
   }
   for (uint32_t i = 0; i < meet->entrants.count; i++)
      reuse_result(meet->ctx, meet->e, meet->item, meet->entrants.data[i].side, kept[i]);
   return true;
}

/* Returns whether it had to run anything. */
static bool
time_group(struct lf_context *ctx, struct experiment *e, struct item *item, uint32_t phase)
{
   struct meet meet = {ctx, e, item};

   for (uint32_t side = phase; side < e->sides.count; side++) {
      if (phase_of(e, side) == phase && awaits_result(e, item, side))
         lf_push(ctx, &meet.entrants, (struct entrant){side, e->sides.data[side].recipe});
   }

   const char *rivals = name_rivals(&meet);
   if (reuse_results(&meet, rivals))
      return false;

   hold_heats(&meet);
   for (uint32_t i = 0; i < meet.entrants.count; i++) {
      const struct entrant *entrant = &meet.entrants.data[i];
      if (entrant->error.status != LF_OK)
         add_failure(e, item, entrant->side, &entrant->error, rivals);
      else if (entrant->has_had_turn)
         add_result(e, item, entrant->side, outcome_from(&meet, entrant), rivals);
   }
   return true;
}

void
time_items(struct experiment *e)
{
   struct lf_context *scratch = lf_scratch_create(e->ctx);
   struct progress progress = start_progress("Running", e->items.count);

   progress.total_effort = e->items.count;
   for (uint32_t i = 0; i < e->items.count && !is_interrupted; i++) {
      bool has_run = false;

      for (uint32_t side = 0; side < e->sides.count; side++) {
         if (e->sides.data[side].is_run && phase_of(e, side) == side)
            has_run |= time_group(scratch, e, &e->items.data[i], side);
         lf_scratch_free(scratch);
      }
      progress.total_effort -= !has_run;
      advance_progress(&progress, has_run);
      if (has_run)
         show_progress(&progress);
   }
   end_progress();
}
