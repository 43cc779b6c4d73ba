/* SPDX-License-Identifier: MIT */

/* Lengauer and Tarjan, "A fast algorithm for finding dominators in a flowgraph",
 * in its simple form.
 */

#include "structurize/graph/dominators.h"

#include "base/buckets.h"

struct finder {
   struct lf_context *ctx;
   const struct lf_graph *graph;
   const uint32_t *source;   /* of each edge */
   struct lf_buckets inward; /* each block's incoming edges */

   uint32_t *preorder, *postorder;
   uint32_t *number; /* in preorder */
   uint32_t *search_parent;
   lf_u32_vec stack;
};

static void
number_blocks(struct finder *d)
{
   const struct lf_graph *graph = d->graph;
   uint32_t *done = lf_new(d->ctx, uint32_t, graph->num_blocks);
   uint32_t entered = 1, left = 0;

   d->number[0] = 0;
   for (uint32_t block = 0; block != LF_NONE;) {
      if (done[block] == lf_num_successors(graph, block)) {
         d->postorder[left++] = block;
         block = d->search_parent[block];
         continue;
      }

      const uint32_t next = graph->successors[graph->first_edge[block] + done[block]++];
      if (d->number[next] == LF_NONE) {
         d->number[next] = entered;
         d->preorder[entered++] = next;
         d->search_parent[next] = block;
         block = next;
      }
   }
}

struct forest {
   uint32_t *link, *best, *semi;
};

/* The block with the earliest semidominator on the way up to the root. */
static uint32_t
evaluate(struct finder *d, struct forest *f, uint32_t block)
{
   for (uint32_t b = block; f->link[b] != LF_NONE && f->link[f->link[b]] != LF_NONE; b = f->link[b])
      lf_push(d->ctx, &d->stack, b);

   while (d->stack.count) {
      const uint32_t b = lf_pop(&d->stack), above = f->link[b];
      if (f->semi[f->best[above]] < f->semi[f->best[b]])
         f->best[b] = f->best[above];
      f->link[b] = f->link[above];
   }
   return f->best[block];
}

static struct lf_tree
build_tree(struct finder *d)
{
   const uint32_t count = d->graph->num_blocks;
   struct forest f = {lf_new_unset(d->ctx, count), lf_new(d->ctx, uint32_t, count),
                      lf_new(d->ctx, uint32_t, count)};
   uint32_t *waiting = lf_new_unset(d->ctx, count), *next_waiting = lf_new(d->ctx, uint32_t, count);
   uint32_t *dominator = lf_new(d->ctx, uint32_t, count);

   for (uint32_t block = 0; block < count; block++) {
      f.best[block] = block;
      f.semi[block] = d->number[block];
   }

   for (uint32_t i = count; i-- > 1;) {
      const uint32_t block = d->preorder[i], parent = d->search_parent[block];
      for (uint32_t k = d->inward.first[block]; k < d->inward.first[block + 1]; k++) {
         const uint32_t best = evaluate(d, &f, d->source[d->inward.items[k]]);
         f.semi[block] = LF_MIN(f.semi[block], f.semi[best]);
      }

      const uint32_t semi = d->preorder[f.semi[block]];
      next_waiting[block] = waiting[semi];
      waiting[semi] = block;
      f.link[block] = parent;

      for (uint32_t b = waiting[parent]; b != LF_NONE; b = next_waiting[b]) {
         const uint32_t best = evaluate(d, &f, b);
         dominator[b] = f.semi[best] < f.semi[b] ? best : parent;
      }
      waiting[parent] = LF_NONE;
   }

   struct lf_tree tree = lf_tree_create(d->ctx, count);
   for (uint32_t i = 1; i < count; i++) {
      const uint32_t block = d->preorder[i];
      if (dominator[block] != d->preorder[f.semi[block]])
         dominator[block] = dominator[dominator[block]];
      lf_tree_add(&tree, block, dominator[block]);
   }
   return tree;
}

struct lf_dominators
lf_find_dominators(struct lf_context *ctx, const struct lf_graph *graph)
{
   const uint32_t count = graph->num_blocks;
   struct finder d = {
      .ctx = ctx,
      .graph = graph,
      .source = lf_edge_sources(ctx, graph),
      .inward = lf_buckets_create(ctx, NULL, lf_num_edges(graph), graph->successors, count),
      .preorder = lf_new(ctx, uint32_t, count),
      .postorder = lf_new(ctx, uint32_t, count),
      .number = lf_new_unset(ctx, count),
      .search_parent = lf_new_unset(ctx, count),
   };

   number_blocks(&d);
   return (struct lf_dominators){build_tree(&d), d.preorder, d.postorder};
}
