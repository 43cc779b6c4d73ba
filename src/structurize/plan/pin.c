/* SPDX-License-Identifier: MIT */

/* Keeps blocks in the loops that structured input declares.
 *
 * In `loop { if (c) { wave(); break; } }` the wave operation is on no cycle, so
 * the graph alone puts it after the loop, where it would see other lanes. DXC
 * holds such a block in with an edge that is never taken, and so do we:
 *
 *      block                block
 *       / \       =>          |
 *                            pin ---> header
 *                             |
 *                            tail
 *                            / \
 *
 * Other blocks are held too. A lock may be released there, and what such a block reads
 * would otherwise need registers from the break on.
 *
 * The edge is folded once the plan is made. Structurizers see an ordinary graph,
 * and need to know nothing of declared loops.
 */

#include "structurize/plan/pin.h"

#include "structurize/graph/loops.h"

/* For each block, the innermost declared loop around it that ever repeats,
 * other than one that it heads.
 */
static uint32_t *
find_declared_loops(struct lf_context *ctx, const struct lf_graph *graph,
                    const struct lf_loops *loops, const uint32_t *loop_merges)
{
   uint32_t *declared = lf_new_unset(ctx, graph->num_blocks);
   bool *known = lf_new(ctx, bool, graph->num_blocks);

   for (uint32_t i = 0; i < graph->num_blocks; i++) {
      const uint32_t block = loops->order[i], merge = loop_merges[block];
      known[block] = true;
      if (merge != LF_NONE && !known[merge]) {
         known[merge] = true;
         declared[merge] = declared[block];
      }

      lf_foreach_edge(edge, graph, block) {
         const uint32_t next = graph->successors[edge];
         if (!known[next])
            declared[next] = loops->is_header[block] ? block : declared[block];
         known[next] = true;
      }
   }
   return declared;
}

struct lf_pinned
lf_pin_blocks(struct lf_context *ctx, const struct lf_graph *graph, const uint32_t *loop_merges,
              bool only_convergent)
{
   const uint32_t count = graph->num_blocks;
   const struct lf_loops loops = lf_find_loops(ctx, graph);
   const uint32_t *declared = find_declared_loops(ctx, graph, &loops, loop_merges);
   bool *holds_convergent = lf_new(ctx, bool, count);
   uint32_t *pin = lf_new_unset(ctx, count);
   struct lf_pinned pinned = {.graph = *graph};

   for (uint32_t i = count; i-- > 0;) {
      const uint32_t block = loops.order[i];
      const bool matters =
         !only_convergent || holds_convergent[block] || (graph->flags[block] & LF_BLOCK_CONVERGENT);
      if (!matters || declared[block] == LF_NONE)
         continue;

      holds_convergent[declared[block]] = true;

      /* A block comes onto the cycle with any successor that does. */
      bool follows_another = false;
      lf_foreach_edge(edge, graph, block)
         follows_another |=
            !only_convergent && declared[graph->successors[edge]] == declared[block];

      if (loops.outer[block] != declared[block] && !follows_another) {
         pin[block] = count + 2 * pinned.blocks.count;
         lf_push(ctx, &pinned.blocks, block);
      }
   }
   if (!pinned.blocks.count)
      return pinned;

   struct lf_graph_builder builder = {.ctx = ctx};
   for (uint32_t block = 0; block < count; block++) {
      lf_graph_add_block(&builder, graph->flags[block], graph->sizes[block]);
      if (pin[block] == LF_NONE)
         lf_graph_copy_edges(&builder, graph, block);
      else
         lf_graph_add_edge(&builder, pin[block]);
   }
   for (uint32_t i = 0; i < pinned.blocks.count; i++) {
      const uint32_t block = pinned.blocks.data[i];
      lf_graph_add_block(&builder, 0, 0);
      lf_graph_add_edge(&builder, pin[block] + 1);
      lf_graph_add_edge(&builder, declared[block]);
      lf_graph_add_block(&builder, graph->flags[block] & ~LF_BLOCK_CONVERGENT, 0);
      lf_graph_copy_edges(&builder, graph, block);
   }
   pinned.graph = lf_graph_finish(&builder);
   return pinned;
}

static bool
tests_pin(const struct lf_graph *graph, const struct lf_op *op)
{
   return op->kind == LF_OP_IF && op->a >= graph->num_blocks &&
          (op->a - graph->num_blocks) % 2 == 0;
}

struct lf_plan
lf_unpin_plan(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_pinned *pinned,
              const struct lf_plan *plan)
{
   lf_op_vec ops = {0};

   for (uint32_t at = 0; at < plan->num_ops; at++) {
      struct lf_op op = plan->ops[at];

      /* Of a test of a pin, only the arm that leads to the tail is kept. */
      if (tests_pin(graph, &op)) {
         if (op.b != 0)
            at = lf_plan_divider(plan, at, 0);
         continue;
      }
      if ((op.kind == LF_OP_ELSE || op.kind == LF_OP_END) &&
          tests_pin(graph, &plan->ops[plan->construct[at]])) {
         at = plan->end[plan->construct[at]];
         continue;
      }

      if (lf_op_names_block(&op) && op.a >= graph->num_blocks) {
         if (op.kind == LF_OP_BLOCK)
            continue;
         op.a = pinned->blocks.data[(op.a - graph->num_blocks) / 2];
      }
      lf_push(ctx, &ops, op);
   }

   const struct lf_plan folded = lf_plan_create(ctx, graph, &ops);
   return lf_plan_tidy(ctx, graph, &folded);
}
