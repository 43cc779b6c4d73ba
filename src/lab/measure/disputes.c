/* SPDX-License-Identifier: MIT */

/* A result has only a checksum of its outputs. Where two differ, both sides are simulated again to
 * see how.
 */

#include "lab/measure/disputes.h"

#include "lab/measure/forms.h"
#include "lab/measure/lineup.h"
#include "lab/measure/pool.h"
#include "lab/measure/progress.h"
#include "lab/store/store.h"
#include "lab/workload/runnable.h"

/* To meet the bound is a hang if another side ends within a bound this many times lower. */
#define FAR_FROM_BOUND 10

struct hearing {
   struct experiment *e;
   struct worker **workers; /* by side */

   struct item *item;
   uint32_t first, side;
   const char *dispute;
};

static const struct compiler *
compiler_of(const struct experiment *e, uint32_t side)
{
   return &e->sides.data[side].recipe->compiler;
}

/* NULL unless this run has asked the side to simulate the item. */
static const struct outcome *
simulated_outcome(const struct experiment *e, const struct item *item, uint32_t side)
{
   const struct outcome *outcome = good_outcome(item, side);
   return outcome && outcome->is_fresh && compiler_of(e, side)->simulation ? outcome : NULL;
}

static struct simulation
prepare(struct lf_context *ctx, const struct hearing *h, uint32_t side)
{
   const struct simulation_settings *settings = compiler_of(h->e, side)->simulation;
   const struct runnable runnable = prepare_to_run(
      ctx, read_form(ctx, h->item, form_of(h->item, side)).code, NULL, &settings->workload);
   return (struct simulation){lf_spv_module_bytes(&runnable.module), runnable.workload,
                              settings->options};
}

static const struct lf_bytes *
rerun(struct lf_context *ctx, const struct hearing *h, uint32_t side,
      const struct simulation *simulation)
{
   return ask_simulator(ctx, h->workers[side], compiler_of(h->e, side), simulation).resources;
}

static bool
have_same_sizes(const struct lf_workload *a, const struct lf_workload *b)
{
   bool is_same = a->resources.count == b->resources.count;
   for (uint32_t i = 0; i < a->resources.count && is_same; i++)
      is_same = a->resources.data[i].content.size == b->resources.data[i].content.size;
   return is_same;
}

static const char *
compare_outputs(struct lf_context *ctx, const struct hearing *h)
{
   const char *label = h->e->sides.data[h->first].label;
   const struct simulation first = prepare(ctx, h, h->first), own = prepare(ctx, h, h->side);

   if (!have_same_sizes(&first.workload, &own.workload))
      return lf_format(ctx, "its resources have other sizes than those of %s", label);

   const struct lf_bytes *expected = rerun(ctx, h, h->first, &first);
   const struct lf_bytes *found = rerun(ctx, h, h->side, &own);
   for (uint32_t i = 0; i < own.workload.resources.count; i++) {
      const struct lf_resource *resource = &own.workload.resources.data[i];
      size_t at = 0;
      while (at < found[i].size && found[i].data[at] == expected[i].data[at])
         at++;
      if (at < found[i].size)
         return lf_format(ctx, "%s %s differs at byte %zu from that of %s",
                          resource->kind == LF_RESOURCE_TEXTURE ? "texture" : "buffer",
                          resource->name, at, label);
   }
   return NULL;
}

static void
rerun_with_few_steps(struct lf_context *ctx, void *data)
{
   const struct hearing *h = data;
   struct simulation simulation = prepare(ctx, h, h->first);

   simulation.options.max_steps = LF_MAX(bound_on_steps(&simulation.options) / FAR_FROM_BOUND, 1);
   rerun(ctx, h, h->first, &simulation);
}

/* The bound is for each group, whereas a result has only the sum of all. */
static bool
is_far_from_bound(struct lf_context *ctx, struct hearing *h)
{
   struct lf_error error;

   if (lf_try(&error, rerun_with_few_steps, h))
      return true;
   if (!lf_sim_tells_of_bound(error.message))
      lf_fail(ctx, error.status, "%s", error.message);
   return false;
}

static void
hear(struct lf_context *ctx, void *data)
{
   struct hearing *h = data;
   const struct outcome *own = good_outcome(h->item, h->side);
   const char *stop = own->not_simulated;

   if (own->output && own->output != good_outcome(h->item, h->first)->output)
      h->dispute = compare_outputs(ctx, h);
   else if (stop && (lf_sim_tells_of_address(stop) ||
                     (lf_sim_tells_of_bound(stop) && is_far_from_bound(ctx, h))))
      h->dispute =
         lf_format(ctx, "%s, whereas %s runs to the end", stop, h->e->sides.data[h->first].label);
   h->dispute = keep_text(h->e, h->dispute);
}

/* The first side of that one's group that has run to the end, or failing that the side itself. */
static uint32_t
find_first(const struct experiment *e, const struct item *item, uint32_t side)
{
   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct outcome *outcome = simulated_outcome(e, item, i);
      if (outcome && outcome->output && phase_of(e, i) == phase_of(e, side))
         return i;
   }
   return side;
}

static void
settle(struct hearing *h)
{
   struct experiment *e = h->e;
   struct lf_error error;

   h->first = find_first(e, h->item, h->side);
   h->dispute = NULL;
   if (h->first != h->side && !lf_try(&error, hear, h))
      h->dispute = keep_text(e, lf_format(e->ctx, "its outputs differ from those of %s, and %s",
                                          e->sides.data[h->first].label, error.message));

   struct outcome *outcome = outcome_of(e, h->item, h->side);
   if (outcome->dispute == h->dispute || is_interrupted)
      return;
   outcome->dispute = h->dispute;
   if (e->store)
      keep_result(e, h->item, h->side);
}

void
find_disputes(struct experiment *e)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx);
   struct hearing h = {e, lf_new(ctx, struct worker *, e->sides.count)};

   for (uint32_t side = 0; side < e->sides.count; side++) {
      h.workers[side] = worker_create(ctx, "the driver", e->seconds);
      h.workers[side]->mebibytes = e->mebibytes;
   }
   for (uint32_t i = 0; i < e->items.count && !is_interrupted; i++) {
      h.item = &e->items.data[i];
      for (h.side = 0; h.side < e->sides.count; h.side++) {
         if (simulated_outcome(e, h.item, h.side))
            settle(&h);
      }
   }
   lf_scratch_free(ctx);
}
