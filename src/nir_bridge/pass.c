/* SPDX-License-Identifier: MIT */

/* A structurizer as a pass on one NIR function. */

#include "nir_bridge/pass.h"

#include "nir_bridge/apply/bridge.h"

struct job {
   const struct lf_structurizer *structurizer;
   nir_function_impl *impl;
   struct lf_figures *figures;
   bool has_plan;
};

static uint32_t
count_selectors(struct lf_context *ctx, const struct lf_plan *plan)
{
   bool *is_seen = lf_new(ctx, bool, plan->num_selectors);
   uint32_t count = 0;

   for (uint32_t at = 0; at < plan->num_ops; at++) {
      if (lf_op_tests_selector(plan->ops[at].kind)) {
         count += !is_seen[plan->ops[at].a];
         is_seen[plan->ops[at].a] = true;
      }
   }
   return count;
}

static bool
is_jump(const struct lf_op *op)
{
   return op->kind == LF_OP_BREAK || op->kind == LF_OP_CONTINUE;
}

static uint32_t
count_bypasses(const struct lf_plan *plan)
{
   uint32_t count = 0;
   for (uint32_t loop = 0; loop < plan->num_ops; loop++) {
      if (plan->ops[loop].kind != LF_OP_LOOP)
         continue;
      for (uint32_t at = plan->end[loop] + 1;
           at < plan->num_ops && lf_op_tests_selector(plan->ops[at].kind); at = plan->end[at] + 1) {
         count += is_jump(&plan->ops[lf_plan_divider(plan, at, 0) - 1]) ||
                  is_jump(&plan->ops[plan->end[at] - 1]);
      }
   }
   return count;
}

static void
structurize(struct lf_context *ctx, void *data)
{
   struct job *job = data;
   struct lf_nir_pass pass;
   lf_nir_read_function(ctx, &pass, job->impl);

   const struct lf_plan plan =
      lf_plan_graph(ctx, job->structurizer, &pass.function.graph, &pass.function.source);
   job->has_plan = true;
   lf_nir_apply_plan(&pass, &plan);

   if (job->figures) {
      job->figures->selectors = count_selectors(ctx, &plan);
      job->figures->bypasses = count_bypasses(&plan);
   }
}

enum lf_nir_outcome
lf_nir_structurize(nir_function_impl *impl, const struct lf_structurizer *structurizer,
                   struct lf_figures *figures, struct lf_error *error)
{
   struct job job = {structurizer, impl, figures};
   const bool is_done = lf_try(error, structurize, &job);

   /* Even reading the graph has renumbered the blocks. */
   nir_progress(true, impl, nir_metadata_none);
   return is_done ? LF_NIR_STRUCTURED : job.has_plan ? LF_NIR_RUINED : LF_NIR_UNCHANGED;
}
