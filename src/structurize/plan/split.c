/* SPDX-License-Identifier: MIT */

/* Hides switches from a structurizer that takes only two-way branches.
 *
 *      block              block
 *      / | \      =>       / \
 *     a  b  c             a  test
 *                            / \
 *                           b   c
 *
 * In the plan, each IF on a test then becomes an IF on the block's own choice.
 */

#include "structurize/plan/split.h"

void
lf_add_test_block(struct lf_graph_builder *builder, const struct lf_graph *graph, uint32_t block)
{
   lf_graph_add_block(builder, graph->flags[block] & (LF_BLOCK_FLATTEN | LF_BLOCK_DONT_FLATTEN), 1);
}

static void
add_test(struct lf_graph_builder *builder, const struct lf_graph *graph, struct lf_split_test test,
         uint32_t next_test)
{
   const uint32_t *successors = graph->successors + graph->first_edge[test.block];
   const uint32_t count = lf_num_successors(graph, test.block);

   if (test.successor < count)
      lf_graph_add_edge(builder, successors[test.successor]);
   if (test.successor + 1 < count)
      lf_graph_add_edge(builder, test.successor + 2 == count ? successors[count - 1] : next_test);
}

struct lf_split
lf_split_switches(struct lf_context *ctx, const struct lf_graph *graph)
{
   struct lf_graph_builder builder = {.ctx = ctx};
   struct lf_split_test *tests =
      lf_new(ctx, struct lf_split_test, (size_t)graph->num_blocks + lf_num_edges(graph));
   uint32_t count = graph->num_blocks;

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      tests[block].block = block;
      lf_graph_add_block(&builder, graph->flags[block], graph->sizes[block]);
      add_test(&builder, graph, tests[block], count);
      for (uint32_t k = 1; k + 1 < lf_num_successors(graph, block); k++)
         tests[count++] = (struct lf_split_test){block, k};
   }
   for (uint32_t i = graph->num_blocks; i < count; i++) {
      lf_add_test_block(&builder, graph, tests[i].block);
      add_test(&builder, graph, tests[i], i + 1);
   }
   return (struct lf_split){lf_graph_finish(&builder), tests};
}

/* No op asks whether a switch did not pick a successor, so such an IF swaps its arms. */
static bool
is_swapped(const struct lf_graph *graph, const struct lf_split *split, const struct lf_op *op)
{
   return op->kind == LF_OP_IF && op->b == 1 &&
          lf_num_successors(graph, split->tests[op->a].block) > 2;
}

static struct lf_op
op_of(const struct lf_split_test *test)
{
   if (!test->more)
      return (struct lf_op){LF_OP_IF, test->block, test->successor};
   return (struct lf_op){LF_OP_IF_AMONG, test->block,
                         test->successor | (test->successor + test->more) << 16};
}

struct lf_plan
lf_unsplit_plan(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_split *split,
                const struct lf_plan *plan)
{
   lf_op_vec ops = {0};

   for (uint32_t at = 0; at < plan->num_ops; at++) {
      struct lf_op op = plan->ops[at];
      const uint32_t construct = plan->construct[at];

      if (is_swapped(graph, split, &op)) {
         lf_push(ctx, &ops, op_of(&split->tests[op.a]));
         if (lf_plan_num_dividers(plan, at))
            at = lf_plan_divider(plan, at, 0);
         else
            lf_emit(ctx, &ops, LF_OP_ELSE, 0, 0);
      } else if ((op.kind == LF_OP_ELSE || op.kind == LF_OP_END) &&
                 is_swapped(graph, split, &plan->ops[construct]) &&
                 lf_plan_num_dividers(plan, construct)) {
         /* The second arm has gone first. Its END leads to the first, and the ELSE out. */
         lf_emit(ctx, &ops, op.kind == LF_OP_END ? LF_OP_ELSE : LF_OP_END, 0, 0);
         at = op.kind == LF_OP_END ? construct : plan->end[construct];
      } else if (!lf_op_names_block(&op) || op.a < graph->num_blocks) {
         lf_push(ctx, &ops, op);
      } else if (op.kind == LF_OP_IF) {
         lf_push(ctx, &ops, op_of(&split->tests[op.a]));
      } else if (op.kind == LF_OP_LOOP) {
         lf_emit(ctx, &ops, LF_OP_LOOP, LF_NONE, 0);
      }
   }

   const struct lf_plan joined = lf_plan_create(ctx, graph, &ops);
   return lf_plan_tidy(ctx, graph, &joined);
}
