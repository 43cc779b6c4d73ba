/* SPDX-License-Identifier: MIT */

/* The verifier. It uses none of the structurizers' analyses, so that a fault in
 * those cannot hide itself.
 */

#ifndef LF_STRUCTURIZE_PLAN_VERIFY_H
#define LF_STRUCTURIZE_PLAN_VERIFY_H

#include "structurize/plan/plan.h"

/* What following every edge through the plan showed. */
struct lf_traces {
   uint32_t *position; /* of each block's op */
   uint32_t *repeats;  /* by edge: the first loop of the plan that it repeats, or LF_NONE */
   bool *is_shared;    /* by loop: an edge repeats it and also another, or it twice */
};

/* Fails unless the plan leads from the start to block 0, and along every edge
 * to that edge's target.
 */
struct lf_traces lf_verify_paths(struct lf_context *ctx, const struct lf_graph *graph,
                                 const struct lf_plan *plan);

/* A test of a selector, as one edge meets it. */
struct lf_selector_test {
   uint32_t position;    /* of the test's op */
   uint32_t block, edge; /* LF_NONE on the way to block 0, and the edge on a way out */
   uint32_t value;
};

typedef LF_VEC(struct lf_selector_test) lf_selector_test_vec;

/* Does the same as lf_verify_paths(), and lists each test that is met on the way. */
lf_selector_test_vec lf_trace_selectors(struct lf_context *ctx, const struct lf_graph *graph,
                                        const struct lf_plan *plan);

/* Fails unless the plan for `graph` keeps the convergence rule. Which loops hold a
 * block is read from `with_pins`: the graph itself, or what lf_pin_blocks() made of it.
 */
void lf_verify_convergence(struct lf_context *ctx, const struct lf_graph *graph,
                           const struct lf_graph *with_pins, const struct lf_plan *plan,
                           const struct lf_traces *traces);

#endif
