/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_GRAPH_LOOPS_H
#define LF_STRUCTURIZE_GRAPH_LOOPS_H

#include "base/tree.h"
#include "structurize/graph/graph.h"

/* The loop forest. A loop goes by its header, which comes first among its
 * blocks in `order`. An irreducible loop is one with several entries, and is
 * never directly inside another: such a pair is taken as one loop.
 */
struct lf_loops {
   uint32_t *order;    /* the blocks in reverse post-order */
   uint32_t *position; /* of each block in `order` */
   uint32_t *outer;    /* the innermost loop that holds a block and is not headed by it */
   bool *is_header;
   bool *is_irreducible;
};

struct lf_loops lf_find_loops(struct lf_context *ctx, const struct lf_graph *graph);

/* The dominators of the graph without the edges that go back in loops->order. The tree's nodes are
 * positions in that order.
 */
struct lf_tree lf_forward_dominators(struct lf_context *ctx, const struct lf_graph *graph,
                                     const struct lf_loops *loops);

#endif
