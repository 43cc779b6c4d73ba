/* SPDX-License-Identifier: MIT */

/* The `dispatch` structurizer: one loop around a switch on the next block.
 *
 * It is the floor in comparisons. Lanes meet wherever they happen to be at the
 * same block in the same turn, so it keeps no convergence.
 */

#include "structurize/structurize.h"

/* SPIR-V allows 16,383 cases in a switch. */
#define BLOCKS_PER_SELECT 8192

static void
emit_block(struct lf_context *ctx, const struct lf_graph *graph, uint32_t block, lf_op_vec *ops)
{
   const uint32_t *successors = graph->successors + graph->first_edge[block];
   const uint32_t count = lf_num_successors(graph, block);

   lf_emit(ctx, ops, LF_OP_BLOCK, block, 0);
   if (count == 0)
      lf_emit(ctx, ops, LF_OP_LEAVE, block, 0);
   if (count >= 2)
      lf_emit(ctx, ops, count == 2 ? LF_OP_IF : LF_OP_SWITCH, block, 0);

   for (uint32_t i = 0; i < count; i++) {
      if (count > 2)
         lf_emit(ctx, ops, LF_OP_CASE, i, 0);
      else if (i == 1)
         lf_emit(ctx, ops, LF_OP_ELSE, 0, 0);
      lf_emit(ctx, ops, LF_OP_SET, 0, successors[i]);
   }

   if (count >= 2)
      lf_emit(ctx, ops, LF_OP_END, 0, 0);
}

static void
plan_dispatch(struct lf_context *ctx, const void *data, const struct lf_graph *graph,
              const struct lf_source *source, lf_op_vec *ops)
{
   uint32_t open = 1;

   lf_emit(ctx, ops, LF_OP_SET, 0, 0);
   lf_emit(ctx, ops, LF_OP_LOOP, LF_NONE, 0);

   for (uint32_t first = 0; first < graph->num_blocks; first += BLOCKS_PER_SELECT) {
      const uint32_t end = LF_MIN(first + BLOCKS_PER_SELECT, graph->num_blocks);
      if (end < graph->num_blocks) {
         lf_emit(ctx, ops, LF_OP_IF_BELOW, 0, end);
         open++;
      }

      lf_emit(ctx, ops, LF_OP_SELECT, 0, 0);
      for (uint32_t block = first; block < end; block++) {
         lf_emit(ctx, ops, LF_OP_CASE, block, 0);
         emit_block(ctx, graph, block, ops);
      }
      lf_emit(ctx, ops, LF_OP_END, 0, 0);

      if (end < graph->num_blocks)
         lf_emit(ctx, ops, LF_OP_ELSE, 0, 0);
   }

   while (open--)
      lf_emit(ctx, ops, LF_OP_END, 0, 0);
}

const struct lf_structurizer lf_dispatch_structurizer = {.name = "dispatch", .plan = plan_dispatch};
