/* SPDX-License-Identifier: MIT */

/* The control flow of a function that is structured. Its basic blocks are called
 * nodes, to tell them from the blocks of the graph. They are in the order of the
 * plan, so only a loop's last node branches backwards.
 */

#ifndef LF_STRUCTURIZE_GRAPH_FLOW_H
#define LF_STRUCTURIZE_GRAPH_FLOW_H

#include "base/buckets.h"

struct lf_flow_node {
   bool has_block;

   /* For a loop's first node: its last, and the block that always runs first in
    * it, if there is one. Otherwise LF_NONE.
    */
   uint32_t latch, first_block;

   /* LF_NONE if the node is unreachable. Node 0 is its own. */
   uint32_t dominator;

   /* The nodes that it dominates are numbered from `number` to `last_number`. */
   uint32_t number, last_number;
};

struct lf_flow {
   LF_VEC(struct lf_flow_node) nodes;
   struct lf_buckets predecessors;
};

uint32_t lf_flow_add_node(struct lf_context *ctx, struct lf_flow *flow);

/* Takes the edges, and finds the predecessors and the dominators. */
void lf_flow_finish(struct lf_context *ctx, struct lf_flow *flow, const uint32_t *sources,
                    const uint32_t *targets, uint32_t num_edges);

static inline uint32_t
lf_flow_num_predecessors(const struct lf_flow *flow, uint32_t node)
{
   return flow->predecessors.first[node + 1] - flow->predecessors.first[node];
}

static inline uint32_t
lf_flow_predecessor(const struct lf_flow *flow, uint32_t node, uint32_t index)
{
   return flow->predecessors.items[flow->predecessors.first[node] + index];
}

static inline bool
lf_flow_dominates(const struct lf_flow *flow, uint32_t above, uint32_t below)
{
   const struct lf_flow_node *nodes = flow->nodes.data;
   return nodes[above].number <= nodes[below].number &&
          nodes[below].number <= nodes[above].last_number;
}

#endif
