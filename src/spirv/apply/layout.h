/* SPDX-License-Identifier: MIT */

/* A plan as the basic blocks that SPIR-V wants for it. */

#ifndef LF_SPIRV_APPLY_LAYOUT_H
#define LF_SPIRV_APPLY_LAYOUT_H

#include "structurize/graph/flow.h"
#include "structurize/plan/plan.h"

struct lf_spv_node {
   /* The input block that the node starts with, or LF_NONE. */
   uint32_t block;

   /* The ops that follow it, which are all SETs. */
   uint32_t first_set, num_sets;

   /* The op that ends the node: a LEAVE, or one that opens a construct. With
    * LF_NONE the node branches to its one target, or has none and is never run.
    */
   uint32_t exit;
   uint32_t first_target, num_targets; /* one for each arm, in the plan's order */

   uint32_t merge;

   /* It opens an if that is always taken, around the LOOP that is its `exit`. */
   bool is_guard;
};

struct lf_spv_layout {
   LF_VEC(struct lf_spv_node) nodes;
   lf_u32_vec targets;
   uint32_t *node_of; /* by block */

   struct lf_flow flow;
};

/* `needs_guard` is by op, or NULL. */
struct lf_spv_layout lf_spv_lay_out(struct lf_context *ctx, const struct lf_graph *graph,
                                    const struct lf_plan *plan, const bool *needs_guard);

#endif
