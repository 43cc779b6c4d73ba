/* SPDX-License-Identifier: MIT */

#include "structurize/graph/graph.h"

bool
lf_graph_is_sound(struct lf_context *ctx, const struct lf_graph *graph)
{
   uint32_t *listed_by = lf_new_unset(ctx, graph->num_blocks);

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      lf_foreach_edge(edge, graph, block) {
         const uint32_t target = graph->successors[edge];
         if (target >= graph->num_blocks || listed_by[target] == block)
            return false;
         listed_by[target] = block;
      }
   }
   return graph->num_blocks > 0;
}

uint32_t *
lf_edge_sources(struct lf_context *ctx, const struct lf_graph *graph)
{
   uint32_t *sources = lf_new(ctx, uint32_t, lf_num_edges(graph));
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      lf_foreach_edge(edge, graph, block)
         sources[edge] = block;
   }
   return sources;
}

void
lf_graph_add_block(struct lf_graph_builder *builder, uint32_t flags, uint32_t size)
{
   lf_push(builder->ctx, &builder->first_edge, builder->successors.count);
   lf_push(builder->ctx, &builder->flags, flags);
   lf_push(builder->ctx, &builder->sizes, size);
}

void
lf_graph_add_edge(struct lf_graph_builder *builder, uint32_t target)
{
   assert(builder->flags.count);
   lf_push(builder->ctx, &builder->successors, target);
}

void
lf_graph_copy_edges(struct lf_graph_builder *builder, const struct lf_graph *graph, uint32_t block)
{
   lf_foreach_edge(edge, graph, block)
      lf_graph_add_edge(builder, graph->successors[edge]);
}

struct lf_graph
lf_graph_finish(struct lf_graph_builder *builder)
{
   lf_push(builder->ctx, &builder->first_edge, builder->successors.count);
   lf_reserve(builder->ctx, &builder->successors, 1);
   return (struct lf_graph){
      .num_blocks = builder->flags.count,
      .first_edge = builder->first_edge.data,
      .successors = builder->successors.data,
      .flags = builder->flags.data,
      .sizes = builder->sizes.data,
   };
}
