/* SPDX-License-Identifier: MIT */

/* Proves that a plan takes the paths of its graph.
 *
 * No selector keeps a value across a block, so what a lane does after a block
 * depends only on the edge that it took. Running the plan once for each edge,
 * up to the next block, therefore covers every execution.
 */

#include "structurize/plan/verify.h"

struct selector {
   uint32_t value;
   uint32_t set_in; /* the number of the trace that set it */
};

struct tracer {
   struct lf_context *ctx;
   const struct lf_graph *graph;
   const struct lf_plan *plan;
   struct lf_traces traces;
   struct selector *selectors;
   lf_selector_test_vec *tests; /* or NULL */

   uint32_t number;
   uint32_t block; /* that ran last, or LF_NONE at the start */
   uint32_t edge;  /* that it picked, or LF_NONE if there is none */
};

static _Noreturn void
reject(const struct tracer *t, const char *complaint)
{
   if (t->block == LF_NONE)
      lf_bad_plan(t->ctx, "the way to block 0 %s", complaint);
   if (t->edge == LF_NONE)
      lf_bad_plan(t->ctx, "the way out by block %u %s", t->block, complaint);
   lf_bad_plan(t->ctx, "the edge from block %u to block %u %s", t->block,
               t->graph->successors[t->edge], complaint);
}

static uint32_t
tested_value(const struct tracer *t, const struct lf_op *op)
{
   if (!lf_op_tests_selector(op->kind)) {
      if (op->a != t->block)
         reject(t, lf_format(t->ctx, "meets a test of block %u's branch", op->a));
      return t->edge - t->graph->first_edge[t->block];
   }

   if (t->selectors[op->a].set_in != t->number)
      reject(t, lf_format(t->ctx, "meets a test of selector %u without having set it", op->a));

   const uint32_t value = t->selectors[op->a].value;
   if (t->tests)
      lf_push(t->ctx, t->tests,
              (struct lf_selector_test){op - t->plan->ops, t->block, t->edge, value});
   return value;
}

static uint32_t
find_case(const struct lf_plan *plan, uint32_t construct, uint32_t value)
{
   const uint32_t last = lf_plan_num_dividers(plan, construct) - 1;
   uint32_t low = 0, high = last;
   while (low < high) {
      const uint32_t middle = low + (high - low) / 2;
      if (plan->ops[lf_plan_divider(plan, construct, middle)].a < value)
         low = middle + 1;
      else
         high = middle;
   }

   const uint32_t found = lf_plan_divider(plan, construct, low);
   return plan->ops[found].a == value ? found : lf_plan_divider(plan, construct, last);
}

static uint32_t
repeat(struct tracer *t, uint32_t loop)
{
   if (t->edge == LF_NONE)
      t->traces.is_shared[loop] = true;
   else if (t->traces.repeats[t->edge] == LF_NONE)
      t->traces.repeats[t->edge] = loop;
   else
      t->traces.is_shared[loop] = t->traces.is_shared[t->traces.repeats[t->edge]] = true;
   return loop;
}

/* Runs one op. The next to run is the one after the position returned. */
static uint32_t
step(struct tracer *t, uint32_t at)
{
   const struct lf_plan *plan = t->plan;
   const struct lf_op *op = &plan->ops[at];

   switch (op->kind) {
   case LF_OP_SET:
      t->selectors[op->a] = (struct selector){op->b, t->number};
      return at;
   case LF_OP_IF:
   case LF_OP_IF_AMONG:
      return lf_is_picked(lf_op_picks(op), tested_value(t, op)) ? at : lf_plan_divider(plan, at, 0);
   case LF_OP_IF_EQUAL:
      return tested_value(t, op) == op->b ? at : lf_plan_divider(plan, at, 0);
   case LF_OP_IF_BELOW:
      return tested_value(t, op) < op->b ? at : lf_plan_divider(plan, at, 0);
   case LF_OP_SWITCH:
   case LF_OP_SELECT:
      return find_case(plan, at, tested_value(t, op));
   case LF_OP_ELSE:
   case LF_OP_CASE:
      return plan->end[plan->construct[at]];
   case LF_OP_BREAK:
      return plan->end[plan->loop[at]];
   case LF_OP_CONTINUE:
      return repeat(t, plan->loop[at]);
   case LF_OP_END:
      return plan->construct[at] == plan->loop[at] ? repeat(t, plan->loop[at]) : at;
   default:
      return at;
   }
}

static void
trace(struct tracer *t, uint32_t block, uint32_t edge, struct lf_op wanted)
{
   const struct lf_plan *plan = t->plan;
   uint32_t at = block == LF_NONE ? 0 : t->traces.position[block] + 1;

   t->number++;
   t->block = block;
   t->edge = edge;

   for (uint64_t steps = 0; steps <= 4 * (uint64_t)plan->num_ops; steps++) {
      if (at == plan->num_ops)
         reject(t, "runs off the end of the plan");

      const struct lf_op *op = &plan->ops[at];
      if (op->kind == wanted.kind && op->a == wanted.a) {
         lf_spend(t->ctx, steps);
         return;
      }
      if (op->kind == LF_OP_BLOCK)
         reject(t, lf_format(t->ctx, "leads to block %u instead", op->a));
      if (op->kind == LF_OP_LEAVE)
         reject(t, "leaves the function instead");
      at = step(t, at) + 1;
   }
   reject(t, "goes round a loop without running a block");
}

static void
locate_blocks(struct tracer *t)
{
   for (uint32_t at = 0; at < t->plan->num_ops; at++) {
      const struct lf_op *op = &t->plan->ops[at];
      if (op->kind != LF_OP_BLOCK)
         continue;
      if (t->traces.position[op->a] != LF_NONE)
         lf_bad_plan(t->ctx, "block %u appears twice", op->a);
      t->traces.position[op->a] = at;
   }
}

static struct lf_traces
trace_all(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_plan *plan,
          lf_selector_test_vec *tests)
{
   struct tracer t = {
      .ctx = ctx,
      .graph = graph,
      .plan = plan,
      .traces.position = lf_new_unset(ctx, graph->num_blocks),
      .traces.repeats = lf_new_unset(ctx, lf_num_edges(graph)),
      .traces.is_shared = lf_new(ctx, bool, plan->num_ops),
      .selectors = lf_new(ctx, struct selector, plan->num_selectors),
      .tests = tests,
   };

   locate_blocks(&t);
   trace(&t, LF_NONE, LF_NONE, (struct lf_op){LF_OP_BLOCK, 0, 0});

   /* Every block is reachable, so one that is missing fails some edge's trace. */
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      if (t.traces.position[block] == LF_NONE)
         continue;
      if (!lf_num_successors(graph, block))
         trace(&t, block, LF_NONE, (struct lf_op){LF_OP_LEAVE, block, 0});
      lf_foreach_edge(edge, graph, block)
         trace(&t, block, edge, (struct lf_op){LF_OP_BLOCK, graph->successors[edge], 0});
   }
   return t.traces;
}

struct lf_traces
lf_verify_paths(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_plan *plan)
{
   return trace_all(ctx, graph, plan, NULL);
}

lf_selector_test_vec
lf_trace_selectors(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_plan *plan)
{
   lf_selector_test_vec tests = {0};
   trace_all(ctx, graph, plan, &tests);
   return tests;
}
