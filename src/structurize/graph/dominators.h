/* SPDX-License-Identifier: MIT */

/* For what checks a structurizer. No structurizer may use it. */

#ifndef LF_STRUCTURIZE_GRAPH_DOMINATORS_H
#define LF_STRUCTURIZE_GRAPH_DOMINATORS_H

#include "base/tree.h"
#include "structurize/graph/graph.h"

struct lf_dominators {
   struct lf_tree tree;
   const uint32_t *preorder, *postorder; /* the blocks, as one depth-first search meets them */
};

struct lf_dominators lf_find_dominators(struct lf_context *ctx, const struct lf_graph *graph);

#endif
