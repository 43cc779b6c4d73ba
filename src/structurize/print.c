/* SPDX-License-Identifier: MIT */

#include "structurize/print.h"

#include "structurize/plan/verify.h"

const char *const lf_block_flag_names[LF_NUM_BLOCK_FLAGS] = {"convergent", "unroll", "dont-unroll",
                                                             "flatten", "dont-flatten"};

void
lf_print_block(struct lf_text *out, const struct lf_graph *graph, uint32_t block, int width)
{
   lf_print(out, "%*u", width, block);
   for (uint32_t i = 0; i < LF_NUM_BLOCK_FLAGS; i++) {
      if (graph->flags[block] >> i & 1)
         lf_print(out, " %s", lf_block_flag_names[i]);
   }
   lf_foreach_edge(edge, graph, block)
      lf_print(out, edge == graph->first_edge[block] ? " -> %u" : " %u", graph->successors[edge]);
}

void
lf_print_blocks(struct lf_text *out, const struct lf_graph *graph, const uint32_t *labels,
                const uint32_t *loop_merges)
{
   lf_print(out, "graph:\n");
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      lf_print_block(out, graph, block, 5);
      if (labels)
         lf_print(out, "  # %%%u", labels[block]);
      if (loop_merges && loop_merges[block] != LF_NONE)
         lf_print(out, ", heads a declared loop that merges at %u", loop_merges[block]);
      lf_print(out, "\n");
   }
}

static void
print_op(struct lf_text *out, const struct lf_graph *graph, const struct lf_plan *plan, uint32_t at)
{
   /* Each takes the op's two operands. */
   static const char *const formats[] = {
      [LF_OP_BLOCK] = "block %u",
      [LF_OP_LEAVE] = "leave",
      [LF_OP_SET] = "s%u = %u",
      [LF_OP_IF] = "if %u goes to %u",
      [LF_OP_IF_EQUAL] = "if s%u == %u",
      [LF_OP_IF_BELOW] = "if s%u < %u",
      [LF_OP_ELSE] = "else",
      [LF_OP_SWITCH] = "switch on where %u goes",
      [LF_OP_SELECT] = "switch on s%u",
      [LF_OP_CASE] = "case %u",
      [LF_OP_LOOP] = "loop",
      [LF_OP_BREAK] = "break",
      [LF_OP_CONTINUE] = "continue",
      [LF_OP_END] = "end",
      [LF_OP_IF_AMONG] = "if %u goes to one of",
   };
   struct lf_op op = plan->ops[at];

   if (op.kind == LF_OP_IF)
      op.b = graph->successors[graph->first_edge[op.a] + op.b];
   if (op.kind == LF_OP_CASE && plan->ops[plan->construct[at]].kind == LF_OP_SWITCH)
      op.a = graph->successors[graph->first_edge[plan->ops[plan->construct[at]].a] + op.a];
   lf_print(out, formats[op.kind], op.a, op.b);

   if (op.kind == LF_OP_IF_AMONG) {
      for (uint32_t i = lf_op_picks(&op).first; i <= lf_op_picks(&op).last; i++)
         lf_print(out, " %u", graph->successors[graph->first_edge[op.a] + i]);
   }
}

static void
print_ops(struct lf_text *out, const struct lf_graph *graph, const struct lf_plan *plan)
{
   bool *is_tested = lf_new(out->ctx, bool, plan->num_selectors);

   for (uint32_t at = 0; at < plan->num_ops; at++) {
      if (lf_op_tests_selector(plan->ops[at].kind))
         is_tested[plan->ops[at].a] = true;
   }

   lf_print(out, "\nplan:\n");
   for (uint32_t at = 0, depth = 0; at < plan->num_ops; at++) {
      const enum lf_op_kind kind = plan->ops[at].kind;
      const bool is_border = kind == LF_OP_ELSE || kind == LF_OP_CASE || kind == LF_OP_END;

      lf_print(out, "%5u  %*s", at, (int)(3 * (depth - is_border)), "");
      print_op(out, graph, plan, at);
      lf_print(out, kind == LF_OP_SET && !is_tested[plan->ops[at].a] ? "  # never tested\n" : "\n");
      depth += lf_op_opens(kind) - (kind == LF_OP_END);
   }
}

/* What comes before a test says why edges with different targets are there together. */
static void
print_reason(struct lf_text *out, const struct lf_plan *plan, uint32_t test)
{
   uint32_t at = test;
   while (at && plan->ops[at - 1].kind == LF_OP_SET)
      at--;

   const enum lf_op_kind before = at ? plan->ops[at - 1].kind : LF_OP_BLOCK;
   const uint32_t construct = before == LF_OP_END ? plan->construct[at - 1] : plan->construct[at];

   if (before == LF_OP_END && plan->ops[construct].kind == LF_OP_LOOP)
      lf_print(out, "leave the loop of lines %u to %u", construct, at - 1);
   else if (before == LF_OP_END)
      lf_print(out, "come out of the branch of lines %u to %u", construct, at - 1);
   else if (before == LF_OP_LOOP)
      lf_print(out, "enter or repeat the loop of line %u", construct);
   else if (before != LF_OP_BLOCK)
      lf_print(out, "take one arm of the branch of line %u", construct);
   else
      lf_print(out, "come here");
}

static void
print_visit(struct lf_text *out, const struct lf_graph *graph, const struct lf_selector_test *test,
            uint32_t selector)
{
   if (test->block == LF_NONE)
      lf_print(out, "          the start");
   else if (test->edge == LF_NONE)
      lf_print(out, "          the way out by %u", test->block);
   else
      lf_print(out, "          %u -> %u", test->block, graph->successors[test->edge]);
   lf_print(out, ", with s%u = %u\n", selector, test->value);
}

static void
print_selectors(struct lf_text *out, const struct lf_graph *graph, const struct lf_plan *plan)
{
   struct lf_context *scratch = lf_scratch_create(out->ctx);
   const lf_selector_test_vec tests = lf_trace_selectors(scratch, graph, plan);
   uint32_t *positions = lf_new(scratch, uint32_t, tests.count);

   for (uint32_t i = 0; i < tests.count; i++)
      positions[i] = tests.data[i].position;
   const struct lf_buckets visits =
      lf_buckets_create(scratch, NULL, tests.count, positions, plan->num_ops);

   lf_print(out, tests.count ? "\nselectors:\n" : "\nselectors: none\n");
   for (uint32_t at = 0; at < plan->num_ops; at++) {
      if (!lf_op_tests_selector(plan->ops[at].kind))
         continue;

      bool values_differ = false;
      for (uint32_t i = visits.first[at] + 1; i < visits.first[at + 1]; i++)
         values_differ |=
            tests.data[visits.items[i]].value != tests.data[visits.items[i - 1]].value;

      lf_print(out, "%5u  s%u %s the edges that ", at, plan->ops[at].a,
               values_differ ? "tells apart" : "is the same on all");
      print_reason(out, plan, at);
      lf_print(out, ":\n");
      for (uint32_t i = visits.first[at]; i < visits.first[at + 1]; i++)
         print_visit(out, graph, &tests.data[visits.items[i]], plan->ops[at].a);
   }
   lf_scratch_free(scratch);
}

void
lf_print_plan(struct lf_text *out, const struct lf_graph *graph, const struct lf_plan *plan)
{
   print_ops(out, graph, plan);
   print_selectors(out, graph, plan);
}
