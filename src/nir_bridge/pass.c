/* SPDX-License-Identifier: MIT */

/* A structurizer as a pass on one NIR function. */

#include "nir_bridge/bridge.h"

struct job {
   const struct lf_structurizer *structurizer;
   nir_function_impl *impl;
};

static void
structurize(struct lf_context *ctx, void *data)
{
   const struct job *job = data;
   struct lf_nir_function function = lf_nir_read_graph(ctx, job->impl);
   lf_nir_read_hints(ctx, &function);

   const struct lf_plan plan = lf_structurize(ctx, job->structurizer, &function.graph, function.loop_merges);
   lf_nir_rebuild(ctx, &function, &plan);
   lf_nir_repair(ctx, job->impl);
}

bool
lf_nir_structurize(nir_function_impl *impl, const struct lf_structurizer *structurizer, struct lf_error *error)
{
   return lf_try(error, structurize, &(struct job){structurizer, impl});
}
