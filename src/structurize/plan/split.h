/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_PLAN_SPLIT_H
#define LF_STRUCTURIZE_PLAN_SPLIT_H

#include "structurize/plan/plan.h"

/* A block of the split graph asks whether `block` picked its successor number `successor`, or one
 * of the `more` after that.
 */
struct lf_split_test {
   uint32_t block, successor, more;
};

struct lf_split {
   struct lf_graph graph;       /* the original blocks, and then the new ones */
   struct lf_split_test *tests; /* by block */
};

/* Adds a block that asks about `block` of the graph. Its edge for yes must come first. */
void lf_add_test_block(struct lf_graph_builder *builder, const struct lf_graph *graph,
                       uint32_t block);

/* Makes a chain of tests of each block that has more than two successors. */
struct lf_split lf_split_switches(struct lf_context *ctx, const struct lf_graph *graph);

/* Turns a plan for split->graph into one for `graph`. */
struct lf_plan lf_unsplit_plan(struct lf_context *ctx, const struct lf_graph *graph,
                               const struct lf_split *split, const struct lf_plan *plan);

#endif
