/* SPDX-License-Identifier: MIT */

/* Finds the loop forest of any graph in almost linear time.
 *
 * Headers are taken innermost first. Walking backwards from a header's back
 * edges finds its loop, which is then collapsed into the header (Tarjan,
 * "Testing flow graph reducibility").
 *
 * An edge into the side of a loop would lead that walk astray. So each edge is
 * held back until the search reaches the common ancestor of its ends in the
 * depth-first tree, and every loop that has formed around its target by then
 * is irreducible (Ramalingam, "Identifying loops in almost linear time").
 */

#include "structurize/graph/loops.h"

#include <assert.h>

#include "base/buckets.h"

struct finder {
   struct lf_context *ctx;
   const struct lf_graph *graph;
   struct lf_loops loops;

   uint32_t *preorder; /* the blocks, in the order of discovery */
   uint32_t *source;   /* of each edge */
   uint32_t *ancestor; /* of each edge's ends; its target for a back edge */

   /* Union-find: towards the outermost loop so far, and towards the innermost
    * one that is not yet known to be irreducible.
    */
   uint32_t *collapsed;
   uint32_t *unmarked;

   /* The released edges into each collapsed block, as linked lists. */
   uint32_t *first_in;
   uint32_t *next_in;

   lf_u32_vec work;
};

/* The deepest block on the path that was discovered no later than `number`. */
static uint32_t
deepest_up_to(const uint32_t *path, uint32_t length, const uint32_t *numbers, uint32_t number)
{
   uint32_t low = 0;
   while (length - low > 1) {
      const uint32_t middle = low + (length - low) / 2;
      if (numbers[path[middle]] <= number)
         low = middle;
      else
         length = middle;
   }
   return path[low];
}

static void
search_depth_first(struct finder *f)
{
   const struct lf_graph *graph = f->graph;
   uint32_t *numbers = lf_new_unset(f->ctx, graph->num_blocks);
   uint32_t *edges_done = lf_new(f->ctx, uint32_t, graph->num_blocks);
   uint32_t *path = lf_new(f->ctx, uint32_t, graph->num_blocks);
   uint32_t length = 1, discovered = 1, unfinished = graph->num_blocks;

   numbers[0] = 0;
   while (length) {
      const uint32_t block = path[length - 1];
      if (edges_done[block] == lf_num_successors(graph, block)) {
         f->loops.position[block] = --unfinished;
         f->loops.order[unfinished] = block;
         length--;
         continue;
      }

      /* Last successor first, so that the first one comes first in the order. */
      const uint32_t edge = graph->first_edge[block + 1] - ++edges_done[block];
      const uint32_t target = graph->successors[edge];
      f->ancestor[edge] = deepest_up_to(path, length, numbers, numbers[target]);
      if (numbers[target] == LF_NONE) {
         numbers[target] = discovered;
         f->preorder[discovered++] = target;
         path[length++] = target;
      }
   }
   assert(unfinished == 0 && "every block is reachable");
}

static uint32_t
find(uint32_t *links, uint32_t block)
{
   uint32_t root = block;
   while (links[root] != LF_NONE)
      root = links[root];
   while (block != root) {
      const uint32_t next = links[block];
      links[block] = root;
      block = next;
   }
   return root;
}

static void
release_edge(struct finder *f, uint32_t edge)
{
   const uint32_t target = f->graph->successors[edge];
   const uint32_t top = find(f->collapsed, target);

   for (uint32_t block = find(f->unmarked, target); block != top;
        block = find(f->unmarked, block)) {
      f->unmarked[block] = f->loops.outer[block];
      f->loops.is_irreducible[f->loops.outer[block]] = true;
   }

   f->next_in[edge] = f->first_in[top];
   f->first_in[top] = edge;
}

static void
collapse_loop(struct finder *f, uint32_t header, uint32_t back_edge)
{
   f->loops.is_header[header] = true;
   lf_push(f->ctx, &f->work, f->source[back_edge]);

   while (f->work.count) {
      const uint32_t block = find(f->collapsed, lf_pop(&f->work));
      if (block == header)
         continue;

      f->collapsed[block] = f->loops.outer[block] = header;
      for (uint32_t edge = f->first_in[block]; edge != LF_NONE; edge = f->next_in[edge])
         lf_push(f->ctx, &f->work, f->source[edge]);
   }
}

/* Keeps the forest shallow, and lets any edge enter at most one loop by the side. */
static void
merge_irreducible_nests(struct lf_loops *loops, uint32_t num_blocks)
{
   for (uint32_t i = 0; i < num_blocks; i++) {
      const uint32_t block = loops->order[i];
      uint32_t outer = loops->outer[block];
      if (outer == LF_NONE)
         continue;

      if (!loops->is_header[outer])
         outer = loops->outer[block] = loops->outer[outer];
      if (loops->is_irreducible[block] && loops->is_irreducible[outer])
         loops->is_header[block] = loops->is_irreducible[block] = false;
   }
}

struct lf_loops
lf_find_loops(struct lf_context *ctx, const struct lf_graph *graph)
{
   const uint32_t num_blocks = graph->num_blocks, num_edges = lf_num_edges(graph);
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct finder f = {
      .ctx = scratch,
      .graph = graph,
      .loops.order = lf_new(ctx, uint32_t, num_blocks),
      .loops.position = lf_new(ctx, uint32_t, num_blocks),
      .loops.outer = lf_new_unset(ctx, num_blocks),
      .loops.is_header = lf_new(ctx, bool, num_blocks),
      .loops.is_irreducible = lf_new(ctx, bool, num_blocks),
      .preorder = lf_new(scratch, uint32_t, num_blocks),
      .source = lf_edge_sources(scratch, graph),
      .ancestor = lf_new(scratch, uint32_t, num_edges),
      .collapsed = lf_new_unset(scratch, num_blocks),
      .unmarked = lf_new_unset(scratch, num_blocks),
      .first_in = lf_new_unset(scratch, num_blocks),
      .next_in = lf_new(scratch, uint32_t, num_edges),
   };

   search_depth_first(&f);
   const struct lf_buckets held =
      lf_buckets_create(scratch, NULL, num_edges, f.ancestor, num_blocks);

   for (uint32_t i = num_blocks; i-- > 0;) {
      const uint32_t block = f.preorder[i];
      for (uint32_t k = held.first[block]; k < held.first[block + 1]; k++) {
         if (graph->successors[held.items[k]] != block)
            release_edge(&f, held.items[k]);
      }
      for (uint32_t k = held.first[block]; k < held.first[block + 1]; k++) {
         if (graph->successors[held.items[k]] == block)
            collapse_loop(&f, block, held.items[k]);
      }
   }

   merge_irreducible_nests(&f.loops, num_blocks);
   lf_scratch_free(scratch);
   return f.loops;
}

struct lf_tree
lf_forward_dominators(struct lf_context *ctx, const struct lf_graph *graph,
                      const struct lf_loops *loops)
{
   struct lf_tree tree = lf_tree_create(ctx, graph->num_blocks);
   uint32_t *above = lf_new_unset(ctx, graph->num_blocks);

   for (uint32_t i = 0; i < graph->num_blocks; i++) {
      if (i)
         lf_tree_add(&tree, i, above[i]);

      lf_foreach_edge(edge, graph, loops->order[i]) {
         const uint32_t next = loops->position[graph->successors[edge]];
         if (next > i)
            above[next] = above[next] == LF_NONE ? i : lf_tree_common(&tree, above[next], i);
      }
   }
   return tree;
}
