/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_PLAN_STRUCTURIZER_H
#define LF_STRUCTURIZE_PLAN_STRUCTURIZER_H

#include "structurize/plan/split.h"

struct lf_structurizer {
   const char *name;
   bool keeps_convergence;

   void (*plan)(struct lf_context *ctx, const void *data, const struct lf_graph *graph,
                const struct lf_source *source, lf_op_vec *ops);
   const void *data;

   /* Takes apart the switches that it should not see whole, or is NULL. */
   struct lf_split (*split)(struct lf_context *ctx, const struct lf_graph *graph,
                            const struct lf_source *source);

   /* Improves the tidied plan, or is NULL. */
   void (*refine)(struct lf_context *ctx, struct lf_plan *plan);
};

/* Makes a plan, tidies it and verifies it. Returns false if it would nest deeper than
 * LF_MAX_DEPTH, and then only its depth means anything.
 */
bool lf_make_plan(struct lf_context *ctx, const struct lf_structurizer *structurizer,
                  const struct lf_graph *graph, const struct lf_source *source,
                  struct lf_plan *plan);

#endif
