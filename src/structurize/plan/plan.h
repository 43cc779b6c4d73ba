/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_PLAN_PLAN_H
#define LF_STRUCTURIZE_PLAN_PLAN_H

#include "base/buckets.h"
#include "structurize/graph/graph.h"

/* SPIR-V's limits. */
#define LF_MAX_DEPTH 1023
#define LF_MAX_CASES 16383

struct lf_op {
   enum lf_op_kind kind;
   uint32_t a, b;
};

typedef LF_VEC(struct lf_op) lf_op_vec;

/* A list of ops that nests properly, and its index. Constructs go by the
 * position of the op that opens them.
 */
struct lf_plan {
   const struct lf_op *ops;
   uint32_t num_ops;
   uint32_t num_selectors;
   uint32_t depth;

   uint32_t *construct; /* around each op, or that it divides or ends; else LF_NONE */
   uint32_t *loop;      /* the innermost loop among those; else LF_NONE */
   uint32_t *end;       /* of each construct */

   struct lf_buckets dividers; /* each construct's ELSE or CASEs */
};

static inline void
lf_emit(struct lf_context *ctx, lf_op_vec *ops, enum lf_op_kind kind, uint32_t a, uint32_t b)
{
   lf_push(ctx, ops, (struct lf_op){kind, a, b});
}

static inline bool
lf_op_tests_branch(enum lf_op_kind kind)
{
   return kind == LF_OP_IF || kind == LF_OP_IF_AMONG;
}

/* The numbers of the successors for which an IF or an IF_AMONG holds. */
struct lf_picks {
   uint32_t first, last;
};

static inline struct lf_picks
lf_op_picks(const struct lf_op *op)
{
   return op->kind == LF_OP_IF ? (struct lf_picks){op->b, op->b}
                               : (struct lf_picks){op->b & UINT16_MAX, op->b >> 16};
}

static inline bool
lf_is_picked(struct lf_picks picks, uint32_t successor)
{
   return picks.first <= successor && successor <= picks.last;
}

static inline bool
lf_op_is_if(enum lf_op_kind kind)
{
   return lf_op_tests_branch(kind) || kind == LF_OP_IF_EQUAL || kind == LF_OP_IF_BELOW;
}

static inline bool
lf_op_has_cases(enum lf_op_kind kind)
{
   return kind == LF_OP_SWITCH || kind == LF_OP_SELECT;
}

static inline bool
lf_op_opens(enum lf_op_kind kind)
{
   return lf_op_is_if(kind) || lf_op_has_cases(kind) || kind == LF_OP_LOOP;
}

static inline bool
lf_op_tests_selector(enum lf_op_kind kind)
{
   return kind == LF_OP_IF_EQUAL || kind == LF_OP_IF_BELOW || kind == LF_OP_SELECT;
}

static inline bool
lf_op_names_block(const struct lf_op *op)
{
   return op->kind == LF_OP_BLOCK || op->kind == LF_OP_LEAVE || lf_op_tests_branch(op->kind) ||
          op->kind == LF_OP_SWITCH || (op->kind == LF_OP_LOOP && op->a != LF_NONE);
}

static inline uint32_t
lf_plan_num_dividers(const struct lf_plan *plan, uint32_t construct)
{
   return plan->dividers.first[construct + 1] - plan->dividers.first[construct];
}

/* The position of a construct's ELSE or CASE number `index`, or of its END. */
static inline uint32_t
lf_plan_divider(const struct lf_plan *plan, uint32_t construct, uint32_t index)
{
   return index < lf_plan_num_dividers(plan, construct)
             ? plan->dividers.items[plan->dividers.first[construct] + index]
             : plan->end[construct];
}

/* Fails unless the ops nest properly and their operands fit the graph. */
struct lf_plan lf_plan_create(struct lf_context *ctx, const struct lf_graph *graph,
                              const lf_op_vec *ops);

/* The same plan without the ops that cannot run or have no effect. */
struct lf_plan lf_plan_tidy(struct lf_context *ctx, const struct lf_graph *graph,
                            const struct lf_plan *plan);

#endif
