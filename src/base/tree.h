/* SPDX-License-Identifier: MIT */

/* A tree that grows by leaves and answers ancestor queries in O(log n), with
 * one jump pointer a node (Myers, "An applicative random-access stack").
 */

#ifndef LF_BASE_TREE_H
#define LF_BASE_TREE_H

#include "base/context.h"

struct lf_tree {
   uint32_t *parent;
   uint32_t *depth;
   uint32_t *jump;
};

/* Makes room for `count` nodes. Node 0 is the root, and its own parent. */
struct lf_tree lf_tree_create(struct lf_context *ctx, uint32_t count);

void lf_tree_add(struct lf_tree *tree, uint32_t node, uint32_t parent);

/* The ancestor at `depth`, or the node itself if it is no deeper. */
uint32_t lf_tree_ancestor(const struct lf_tree *tree, uint32_t node, uint32_t depth);

/* The deepest node that has both below it, or is one of them. */
uint32_t lf_tree_common(const struct lf_tree *tree, uint32_t a, uint32_t b);

static inline bool
lf_tree_contains(const struct lf_tree *tree, uint32_t top, uint32_t node)
{
   return lf_tree_ancestor(tree, node, tree->depth[top]) == top;
}

#endif
