/* SPDX-License-Identifier: MIT */

/* The way from a graph to a plan that can be trusted, whoever makes the plan. */

#include "structurize/structurize.h"

#include <string.h>

#include "structurize/levels/cases.h"
#include "structurize/levels/levels.h"
#include "structurize/plan/pin.h"
#include "structurize/plan/verify.h"

static const struct lf_structurizer builtins[] = {
   {.name = "levels",
    .keeps_convergence = true,
    .plan = lf_plan_levels,
    .split = lf_split_cases,
    .refine = lf_levels_narrow},
   {.name = "dispatch", .plan = lf_plan_dispatch},
};

const struct lf_structurizer *
lf_builtin_structurizer(const char *name)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(builtins); i++) {
      if (!strcmp(builtins[i].name, name))
         return &builtins[i];
   }
   return NULL;
}

static struct lf_plan
make_plan(struct lf_context *ctx, const struct lf_structurizer *structurizer,
          const struct lf_graph *graph, const struct lf_source *source)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   lf_op_vec ops = {0};
   if (structurizer->plugin)
      lf_run_plugin(scratch, structurizer->plugin, graph, &ops);
   else
      structurizer->plan(scratch, graph, source, &ops);

   const struct lf_plan rough = lf_plan_create(scratch, graph, &ops);
   const struct lf_plan plan = lf_plan_tidy(ctx, graph, &rough);
   lf_scratch_free(scratch);

   if (plan.depth > LF_MAX_DEPTH) {
      lf_fail(ctx, LF_ERROR_LIMIT, "the control flow would nest %u deep, and SPIR-V allows %u",
              plan.depth, LF_MAX_DEPTH);
   }
   return plan;
}

/* `with_pins` is as for lf_verify_convergence(), or NULL to check only the paths. */
static void
verify(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_graph *with_pins,
       const struct lf_plan *plan)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   const struct lf_traces traces = lf_verify_paths(scratch, graph, plan);
   if (with_pins)
      lf_verify_convergence(scratch, graph, with_pins, plan, &traces);
   lf_scratch_free(scratch);
}

static struct lf_plan
make_split_plan(struct lf_context *ctx, const struct lf_structurizer *structurizer,
                const struct lf_graph *graph, const struct lf_source *source)
{
   const struct lf_split split = structurizer->needs_two_way_branches
                                    ? lf_split_switches(ctx, graph)
                                 : structurizer->split ? structurizer->split(ctx, graph, source)
                                                       : (struct lf_split){*graph};
   const struct lf_plan plan = make_plan(ctx, structurizer, &split.graph, source);
   if (split.graph.num_blocks == graph->num_blocks)
      return plan;

   verify(ctx, &split.graph, NULL, &plan);
   return lf_unsplit_plan(ctx, graph, &split, &plan);
}

/* A plan's paths are checked before blocks are taken out of it, so that a message
 * speaks of the graph that the structurizer saw. The final plan gets every check.
 */
struct lf_plan
lf_plan_graph(struct lf_context *ctx, const struct lf_structurizer *structurizer,
              const struct lf_graph *graph, const struct lf_source *source)
{
   static const struct lf_source no_source;
   if (!source)
      source = &no_source;

   assert(!structurizer->plan != !structurizer->plugin);
   assert(lf_graph_is_sound(ctx, graph));

   struct lf_pinned pinned = {.graph = *graph};
   if (source->loop_merges && structurizer->keeps_convergence)
      pinned = lf_pin_blocks(ctx, graph, source->loop_merges, false);

   struct lf_plan plan = make_split_plan(ctx, structurizer, &pinned.graph, source);
   if (pinned.blocks.count) {
      verify(ctx, &pinned.graph, NULL, &plan);
      plan = lf_unpin_plan(ctx, graph, &pinned, &plan);
   }
   if (structurizer->refine)
      structurizer->refine(ctx, &plan);

   verify(ctx, graph, structurizer->keeps_convergence ? &pinned.graph : NULL, &plan);
   return plan;
}
