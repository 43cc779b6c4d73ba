/* SPDX-License-Identifier: MIT */

/* Shrinks a failing graph by delta debugging (Zeller and Hildebrandt): one kind of
 * change is tried on ever shorter runs of edges or blocks, and kept wherever the
 * failure stays.
 */

#include "lab/graphs/graphs.h"

enum change {
   DROP_EDGES,
   CONTRACT_EDGES,
   CLEAR_FLAGS,
   NUM_CHANGES,
};

static uint32_t
find_root(const uint32_t *merged_into, uint32_t block)
{
   while (merged_into[block] != LF_NONE)
      block = merged_into[block];
   return block;
}

/* Changes the edges, or for CLEAR_FLAGS the blocks, from `first` up to `end`. */
static struct lf_graph
apply_change(struct lf_context *ctx, const struct lf_graph *graph, enum change change,
             uint32_t first, uint32_t end)
{
   const uint32_t *source = lf_edge_sources(ctx, graph);
   uint32_t *merged_into = lf_new_unset(ctx, graph->num_blocks);
   struct lf_edge_list list = {0};

   for (uint32_t block = 0; block < graph->num_blocks; block++)
      lf_push(ctx, &list.flags,
              change == CLEAR_FLAGS && block >= first && block < end ? 0 : graph->flags[block]);

   for (uint32_t edge = first; edge < end && change == CONTRACT_EDGES; edge++) {
      const uint32_t a = find_root(merged_into, source[edge]),
                     b = find_root(merged_into, graph->successors[edge]);
      if (a != b) {
         merged_into[LF_MAX(a, b)] = LF_MIN(a, b);
         list.flags.data[LF_MIN(a, b)] |= list.flags.data[LF_MAX(a, b)];
      }
   }

   for (uint32_t edge = 0; edge < lf_num_edges(graph); edge++) {
      if (change == CLEAR_FLAGS || edge < first || edge >= end)
         lf_add_edge(ctx, &list, find_root(merged_into, source[edge]),
                     find_root(merged_into, graph->successors[edge]));
   }
   return lf_graph_from_edges(ctx, &list);
}

static uint64_t
weight(const struct lf_graph *graph)
{
   uint64_t sum = lf_num_edges(graph);
   for (uint32_t block = 0; block < graph->num_blocks; block++)
      sum += graph->flags[block] != 0;
   return sum;
}

static uint32_t
num_items(const struct lf_graph *graph, enum change change)
{
   return change == CLEAR_FLAGS ? graph->num_blocks : lf_num_edges(graph);
}

struct lf_graph
lf_shrink_graph(struct lf_context *ctx, struct lf_graph graph,
                bool (*fails)(const struct lf_graph *graph, void *data), void *data)
{
   for (uint32_t run = lf_num_edges(&graph) / 2 + 1; run;) {
      const uint64_t before = weight(&graph);

      for (enum change change = 0; change < NUM_CHANGES; change++) {
         for (uint32_t first = 0; first < num_items(&graph, change);) {
            struct lf_context *scratch = lf_scratch_create(ctx);
            const struct lf_graph smaller = apply_change(
               scratch, &graph, change, first, LF_MIN(first + run, num_items(&graph, change)));

            if (weight(&smaller) < weight(&graph) && fails(&smaller, data)) {
               graph = smaller;
            } else {
               lf_scratch_free(scratch);
               first += run;
            }
         }
      }

      if (run > 1 || weight(&graph) == before)
         run /= 2;
   }
   return graph;
}
