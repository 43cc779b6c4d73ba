/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_PLAN_PIN_H
#define LF_STRUCTURIZE_PLAN_PIN_H

#include "structurize/plan/plan.h"

struct lf_pinned {
   struct lf_graph graph; /* the original blocks, and then two for each pin */
   lf_u32_vec blocks;     /* the pinned ones */
};

/* Adds the edges that keep blocks, or only convergent ones, in the loops declared
 * around them. `loop_merges` is as in struct lf_source. If none is needed, the graph comes
 * back as it is.
 */
struct lf_pinned lf_pin_blocks(struct lf_context *ctx, const struct lf_graph *graph,
                               const uint32_t *loop_merges, bool only_convergent);

/* Turns a plan for pinned->graph into one for `graph`. */
struct lf_plan lf_unpin_plan(struct lf_context *ctx, const struct lf_graph *graph,
                             const struct lf_pinned *pinned, const struct lf_plan *plan);

#endif
