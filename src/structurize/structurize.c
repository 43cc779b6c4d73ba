/* SPDX-License-Identifier: MIT */

#include "structurize/structurize.h"

#include <string.h>

#include "structurize/levels/levels.h"

const struct lf_structurizer *
lf_builtin_structurizer(const char *name)
{
   static const struct lf_structurizer *const builtins[] = {&lf_levels_structurizer,
                                                            &lf_dispatch_structurizer};

   for (size_t i = 0; i < LF_ARRAY_SIZE(builtins); i++) {
      if (!strcmp(builtins[i]->name, name))
         return builtins[i];
   }
   return NULL;
}

struct lf_plan
lf_plan_graph(struct lf_context *ctx, const struct lf_structurizer *structurizer,
              const struct lf_graph *graph, const struct lf_source *source)
{
   static const struct lf_source no_source;
   struct lf_plan plan;

   if (!lf_make_plan(ctx, structurizer, graph, source ? source : &no_source, &plan)) {
      lf_fail(ctx, LF_ERROR_LIMIT, "the control flow would nest %u deep, and SPIR-V allows %u",
              plan.depth, LF_MAX_DEPTH);
   }
   return plan;
}
