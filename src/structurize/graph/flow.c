/* SPDX-License-Identifier: MIT */

#include "structurize/graph/flow.h"

#include "base/tree.h"
#include "structurize/graph/types.h"

uint32_t
lf_flow_add_node(struct lf_context *ctx, struct lf_flow *flow)
{
   lf_push(ctx, &flow->nodes,
           (struct lf_flow_node){.latch = LF_NONE, .first_block = LF_NONE, .dominator = LF_NONE});
   return flow->nodes.count - 1;
}

static void
find_dominators(struct lf_context *ctx, struct lf_flow *flow)
{
   const uint32_t count = flow->nodes.count;
   struct lf_flow_node *nodes = flow->nodes.data;
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct lf_tree tree = lf_tree_create(scratch, count);
   uint32_t *below = lf_new(scratch, uint32_t, count);

   nodes[0].dominator = 0;
   for (uint32_t n = 1; n < count; n++) {
      for (uint32_t i = 0; i < lf_flow_num_predecessors(flow, n); i++) {
         const uint32_t from = lf_flow_predecessor(flow, n, i), so_far = nodes[n].dominator;
         if (from < n && nodes[from].dominator != LF_NONE)
            nodes[n].dominator = so_far == LF_NONE ? from : lf_tree_common(&tree, so_far, from);
      }
      if (nodes[n].dominator != LF_NONE)
         lf_tree_add(&tree, n, nodes[n].dominator);
   }

   for (uint32_t n = count; n-- > 1;)
      below[tree.parent[n]] += below[n] + 1;

   /* `last_number` grows as each node's children take their numbers. */
   for (uint32_t n = 1; n < count; n++) {
      struct lf_flow_node *parent = &nodes[tree.parent[n]];
      nodes[n].number = nodes[n].last_number = parent->last_number + 1;
      parent->last_number += below[n] + 1;
   }
   lf_scratch_free(scratch);
}

void
lf_flow_finish(struct lf_context *ctx, struct lf_flow *flow, const uint32_t *sources,
               const uint32_t *targets, uint32_t num_edges)
{
   flow->predecessors = lf_buckets_create(ctx, NULL, num_edges, targets, flow->nodes.count);
   for (uint32_t i = 0; i < num_edges; i++)
      flow->predecessors.items[i] = sources[flow->predecessors.items[i]];
   find_dominators(ctx, flow);
}
