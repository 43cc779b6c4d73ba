/* SPDX-License-Identifier: MIT */

/* A plan as the basic blocks that SPIR-V wants for it. They are called nodes
 * here, to tell them from the blocks of the input. Nodes are in the order of the
 * plan, so only a loop's last node branches backwards.
 */

#ifndef LF_SPIRV_LAYOUT_H
#define LF_SPIRV_LAYOUT_H

#include "structurize/plan.h"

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

   /* For a loop's header: its continue target, and the block that always runs
    * first in it, if there is one. Otherwise LF_NONE.
    */
   uint32_t latch, first_block;

   /* LF_NONE if the node is unreachable. Node 0 is its own. */
   uint32_t dominator;

   /* The nodes that it dominates are numbered from `number` to `last_number`. */
   uint32_t number, last_number;
};

struct lf_spv_layout {
   LF_VEC(struct lf_spv_node) nodes;
   lf_u32_vec targets;
   uint32_t *node_of; /* by block */

   struct lf_buckets predecessors;
};

struct lf_spv_layout lf_spv_lay_out(struct lf_context *ctx, const struct lf_graph *graph,
                                    const struct lf_plan *plan);

static inline bool
lf_spv_dominates(const struct lf_spv_layout *layout, uint32_t above, uint32_t below)
{
   const struct lf_spv_node *nodes = layout->nodes.data;
   return nodes[above].number <= nodes[below].number &&
          nodes[below].number <= nodes[above].last_number;
}

#endif
