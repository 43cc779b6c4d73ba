/* SPDX-License-Identifier: MIT */

/* Checks the shape of a plan and indexes it. The ops may come from anywhere, so
 * nothing about them is taken on trust.
 */

#include "structurize/plan/plan.h"

#define MAX_SELECTORS (1u << 24)

struct indexer {
   struct lf_context *ctx;
   const struct lf_graph *graph;
   struct lf_plan plan;

   uint32_t at;
   uint32_t construct, depth;
   uint32_t *divides;      /* for an ELSE or CASE, its construct */
   uint32_t *last_divider; /* of each construct */
};

static void
require(const struct indexer *x, bool condition, const char *complaint)
{
   if (!condition)
      lf_bad_plan(x->ctx, "op %u of the plan %s", x->at, complaint);
}

static bool
are_some(struct lf_picks picks, uint32_t count)
{
   return picks.first < picks.last && picks.last < count && picks.last - picks.first + 1 < count;
}

static void
check_operands(struct indexer *x, const struct lf_op *op)
{
   if (op->kind == LF_OP_SET || lf_op_tests_selector(op->kind)) {
      require(x, op->a < MAX_SELECTORS, "has too high a selector number");
      x->plan.num_selectors = LF_MAX(x->plan.num_selectors, op->a + 1);
      return;
   }

   if (!lf_op_names_block(op))
      return;

   require(x, op->a < x->graph->num_blocks, "names a block that does not exist");
   const uint32_t successors = lf_num_successors(x->graph, op->a);
   if (op->kind == LF_OP_LEAVE)
      require(x, successors == 0, "leaves by a block that has successors");
   else if (op->kind == LF_OP_IF)
      require(x, successors >= 2 && op->b < successors, "tests a branch that does not exist");
   else if (op->kind == LF_OP_IF_AMONG)
      require(x, are_some(lf_op_picks(op), successors), "does not test some of a block's branches");
   else if (op->kind == LF_OP_SWITCH)
      require(x, successors >= 3, "is a SWITCH on a block with fewer than three successors");
}

static void
add_divider(struct indexer *x, const struct lf_op *op)
{
   require(x, x->construct != LF_NONE, "is an ELSE or CASE outside any construct");
   const enum lf_op_kind opener = x->plan.ops[x->construct].kind;
   const uint32_t last = x->last_divider[x->construct];

   if (op->kind == LF_OP_ELSE) {
      require(x, lf_op_is_if(opener) && last == LF_NONE, "is an ELSE without an IF");
   } else {
      require(x, lf_op_has_cases(opener), "is a CASE without a SWITCH or SELECT");
      require(x, last == LF_NONE || x->plan.ops[last].a < op->a, "is a CASE out of order");
   }
   x->divides[x->at] = x->construct;
   x->last_divider[x->construct] = x->at;
}

static void
add_op(struct indexer *x, const struct lf_op *op)
{
   struct lf_plan *plan = &x->plan;
   const uint32_t construct = plan->construct[x->at] = x->construct;
   if (construct != LF_NONE)
      plan->loop[x->at] =
         plan->ops[construct].kind == LF_OP_LOOP ? construct : plan->loop[construct];

   require(x, (uint32_t)op->kind <= LF_OP_IF_AMONG, "is of no known kind");
   if (x->at && lf_op_has_cases(op[-1].kind))
      require(x, op->kind == LF_OP_CASE, "should be the first CASE");
   check_operands(x, op);

   if (lf_op_opens(op->kind)) {
      x->construct = x->at;
      x->depth++;
      plan->depth = LF_MAX(plan->depth, x->depth);
   } else if (op->kind == LF_OP_ELSE || op->kind == LF_OP_CASE) {
      add_divider(x, op);
   } else if (op->kind == LF_OP_END) {
      require(x, construct != LF_NONE, "is an END with nothing to end");
      plan->end[construct] = x->at;
      x->construct = plan->construct[construct];
      x->depth--;
   } else if (op->kind == LF_OP_BREAK || op->kind == LF_OP_CONTINUE) {
      require(x, plan->loop[x->at] != LF_NONE, "is a BREAK or CONTINUE outside any loop");
   }
}

static void
check_cases(const struct indexer *x, const struct lf_op *op)
{
   const uint32_t count = lf_plan_num_dividers(&x->plan, x->at);
   if (op->kind == LF_OP_SELECT) {
      require(x, count <= LF_MAX_CASES, "has more cases than SPIR-V allows");
   } else if (op->kind == LF_OP_SWITCH) {
      require(x,
              count == lf_num_successors(x->graph, op->a) &&
                 x->plan.ops[x->last_divider[x->at]].a == count - 1,
              "does not have one CASE for each successor");
   }
}

struct lf_plan
lf_plan_create(struct lf_context *ctx, const struct lf_graph *graph, const lf_op_vec *ops)
{
   const uint32_t count = ops->count;
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct indexer x = {
      .ctx = ctx,
      .graph = graph,
      .plan.ops = ops->data,
      .plan.num_ops = count,
      .plan.construct = lf_new(ctx, uint32_t, count),
      .plan.loop = lf_new_unset(ctx, count),
      .plan.end = lf_new(ctx, uint32_t, count),
      .construct = LF_NONE,
      .divides = lf_new_unset(scratch, count),
      .last_divider = lf_new_unset(scratch, count),
   };

   for (x.at = 0; x.at < count; x.at++)
      add_op(&x, &ops->data[x.at]);
   x.at = x.construct;
   require(&x, x.construct == LF_NONE, "has no END");

   x.plan.dividers = lf_buckets_create(ctx, NULL, count, x.divides, count);
   for (x.at = 0; x.at < count; x.at++)
      check_cases(&x, &ops->data[x.at]);

   lf_scratch_free(scratch);
   return x.plan;
}
