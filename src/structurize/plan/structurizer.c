/* SPDX-License-Identifier: MIT */

/* The way from a graph to a plan that can be trusted, whoever makes the plan. */

#include "structurize/plan/structurizer.h"

#include "structurize/plan/pin.h"
#include "structurize/plan/verify.h"

static struct lf_plan
make_plan(struct lf_context *ctx, const struct lf_structurizer *structurizer,
          const struct lf_graph *graph, const struct lf_source *source)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   lf_op_vec ops = {0};
   structurizer->plan(scratch, structurizer->data, graph, source, &ops);

   const struct lf_plan rough = lf_plan_create(scratch, graph, &ops);
   const struct lf_plan plan = lf_plan_tidy(ctx, graph, &rough);
   lf_scratch_free(scratch);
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
   const struct lf_split split =
      structurizer->split ? structurizer->split(ctx, graph, source) : (struct lf_split){*graph};
   const struct lf_plan plan = make_plan(ctx, structurizer, &split.graph, source);
   if (split.graph.num_blocks == graph->num_blocks || plan.depth > LF_MAX_DEPTH)
      return plan;

   verify(ctx, &split.graph, NULL, &plan);
   return lf_unsplit_plan(ctx, graph, &split, &plan);
}

/* A plan's paths are checked before blocks are taken out of it, so that a message
 * speaks of the graph that the structurizer saw. The final plan gets every check.
 */
bool
lf_make_plan(struct lf_context *ctx, const struct lf_structurizer *structurizer,
             const struct lf_graph *graph, const struct lf_source *source, struct lf_plan *plan)
{
   assert(lf_graph_is_sound(ctx, graph));

   struct lf_pinned pinned = {.graph = *graph};
   if (source->loop_merges && structurizer->keeps_convergence)
      pinned = lf_pin_blocks(ctx, graph, source->loop_merges, false);

   *plan = make_split_plan(ctx, structurizer, &pinned.graph, source);
   if (plan->depth > LF_MAX_DEPTH)
      return false;

   if (pinned.blocks.count) {
      verify(ctx, &pinned.graph, NULL, plan);
      *plan = lf_unpin_plan(ctx, graph, &pinned, plan);
   }
   if (structurizer->refine)
      structurizer->refine(ctx, plan);

   verify(ctx, graph, structurizer->keeps_convergence ? &pinned.graph : NULL, plan);
   return true;
}
