/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_GRAPH_GRAPH_H
#define LF_STRUCTURIZE_GRAPH_GRAPH_H

#include "base/context.h"
#include "structurize/graph/types.h"

/* An edge is an index into graph->successors. */
#define lf_foreach_edge(edge, graph, block)                                                    \
   for (uint32_t edge = (graph)->first_edge[block]; (edge) < (graph)->first_edge[(block) + 1]; \
        (edge)++)

static inline uint32_t
lf_num_successors(const struct lf_graph *graph, uint32_t block)
{
   return graph->first_edge[block + 1] - graph->first_edge[block];
}

static inline uint32_t
lf_num_edges(const struct lf_graph *graph)
{
   return graph->first_edge[graph->num_blocks];
}

/* What the code behind a graph says besides. A graph without code has all zeros. */
struct lf_source {
   /* For structured input, the merge block of each loop header, and LF_NONE for other blocks and
    * for a merge that is unreachable. Otherwise NULL.
    */
   const uint32_t *loop_merges;

   /* By block: how many operands of its phis are no constants, and repeat the one before. */
   const uint32_t *repeats;

   /* By block: it is a switch whose cases, but for the default, have one value each, and count up
    * by one. A range of them then takes one comparison.
    */
   const bool *is_numbered;

   uint32_t num_blocks; /* that those two have */

   bool default_is_first; /* among a switch's successors. Otherwise it is last */
};

/* For assertions: whether it has blocks, and each block's successors are distinct blocks. */
bool lf_graph_is_sound(struct lf_context *ctx, const struct lf_graph *graph);

/* The block that each edge starts from. */
uint32_t *lf_edge_sources(struct lf_context *ctx, const struct lf_graph *graph);

/* Takes blocks in order, each followed by its edges. */
struct lf_graph_builder {
   struct lf_context *ctx;
   lf_u32_vec first_edge, successors, flags, sizes;
};

void lf_graph_add_block(struct lf_graph_builder *builder, uint32_t flags, uint32_t size);
void lf_graph_add_edge(struct lf_graph_builder *builder, uint32_t target);
void lf_graph_copy_edges(struct lf_graph_builder *builder, const struct lf_graph *graph,
                         uint32_t block);
struct lf_graph lf_graph_finish(struct lf_graph_builder *builder);

#endif
