/* SPDX-License-Identifier: MIT */

#include "base/tree.h"

struct lf_tree
lf_tree_create(struct lf_context *ctx, uint32_t count)
{
   return (struct lf_tree){
      .parent = lf_new(ctx, uint32_t, count),
      .depth = lf_new(ctx, uint32_t, count),
      .jump = lf_new(ctx, uint32_t, count),
   };
}

void
lf_tree_add(struct lf_tree *tree, uint32_t node, uint32_t parent)
{
   const uint32_t *depth = tree->depth;
   const uint32_t once = tree->jump[parent];
   const uint32_t twice = tree->jump[once];

   tree->parent[node] = parent;
   tree->depth[node] = depth[parent] + 1;
   tree->jump[node] = depth[parent] - depth[once] == depth[once] - depth[twice] ? twice : parent;
}

uint32_t
lf_tree_ancestor(const struct lf_tree *tree, uint32_t node, uint32_t depth)
{
   while (tree->depth[node] > depth)
      node = tree->depth[tree->jump[node]] >= depth ? tree->jump[node] : tree->parent[node];
   return node;
}

uint32_t
lf_tree_common(const struct lf_tree *tree, uint32_t a, uint32_t b)
{
   a = lf_tree_ancestor(tree, a, tree->depth[b]);
   b = lf_tree_ancestor(tree, b, tree->depth[a]);
   while (a != b) {
      const uint32_t *step = tree->jump[a] != tree->jump[b] ? tree->jump : tree->parent;
      a = step[a];
      b = step[b];
   }
   return a;
}
