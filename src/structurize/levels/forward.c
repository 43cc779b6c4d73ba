/* SPDX-License-Identifier: MIT */

#include "structurize/levels/forward.h"

#include "structurize/levels/exits.h"

struct builder {
   const struct lf_graph *graph;
   struct lf_loops loops;
   struct lf_forward out;

   uint32_t *loop_node;  /* by header */
   uint32_t *block_node; /* by block */
   uint32_t *entry;      /* by node: its number at its loop's dispatcher */
};

static uint32_t
add_node(struct builder *b, enum lf_node_kind kind, uint32_t block, uint32_t loop)
{
   const uint32_t node = b->out.num_nodes++;
   b->out.nodes[node] = (struct lf_node){.kind = kind, .block = block};
   lf_tree_add(&b->out.nest, node, loop);
   return node;
}

static void
add_nodes(struct builder *b, uint32_t block)
{
   const uint32_t outer = b->loops.outer[block];
   uint32_t loop = outer == LF_NONE ? 0 : b->loop_node[outer];

   if (b->loops.is_header[block])
      loop = b->loop_node[block] = add_node(b, LF_NODE_LOOP, block, loop);
   if (b->loops.is_irreducible[block])
      add_node(b, LF_NODE_DISPATCHER, block, loop);

   const uint32_t node = b->block_node[block] = add_node(b, LF_NODE_BLOCK, block, loop);
   b->out.nodes[node].first_arc = b->graph->first_edge[block];
   b->out.nodes[node].num_arcs = lf_num_successors(b->graph, block);
}

static struct lf_arc
make_arc(struct builder *b, uint32_t from, uint32_t to)
{
   const struct lf_tree *nest = &b->out.nest;
   const uint32_t source = b->block_node[from];
   const bool heads_natural_loop = b->loops.is_header[to] && !b->loops.is_irreducible[to];

   struct lf_arc arc = {
      .target = heads_natural_loop ? b->loop_node[to] : b->block_node[to],
      .to_latch = b->loops.position[to] <= b->loops.position[from],
      .entry = LF_NONE,
   };

   const uint32_t loop = nest->parent[arc.target];
   if (arc.to_latch ? !heads_natural_loop : !lf_tree_contains(nest, loop, source)) {
      if (b->entry[arc.target] == LF_NONE)
         b->entry[arc.target] = b->out.nodes[loop + 1].num_arcs++;
      arc.entry = b->entry[arc.target];
      arc.target = loop;
   }

   arc.origin = lf_tree_ancestor(nest, source, nest->depth[arc.target] + arc.to_latch);
   return arc;
}

static void
add_dispatcher_arcs(struct builder *b)
{
   uint32_t num_arcs = lf_num_edges(b->graph);
   for (uint32_t node = 1; node < b->out.num_nodes; node++) {
      if (b->out.nodes[node].kind == LF_NODE_DISPATCHER) {
         b->out.nodes[node].first_arc = num_arcs;
         num_arcs += b->out.nodes[node].num_arcs;
      } else if (b->entry[node] != LF_NONE) {
         const uint32_t dispatcher = b->out.nest.parent[node] + 1;
         b->out.arcs[b->out.nodes[dispatcher].first_arc + b->entry[node]] =
            (struct lf_arc){.target = node, .entry = LF_NONE, .origin = dispatcher};
      }
   }
}

struct lf_forward
lf_forward_create(struct lf_context *ctx, const struct lf_graph *graph, bool is_structured)
{
   const uint32_t num_blocks = graph->num_blocks;
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct lf_loops loops = lf_find_loops(scratch, graph);
   lf_keep_exits(scratch, graph, &loops, is_structured);

   uint32_t num_nodes = 1;
   for (uint32_t block = 0; block < num_blocks; block++)
      num_nodes += 1 + loops.is_header[block] + loops.is_irreducible[block];

   struct builder b = {
      .graph = graph,
      .loops = loops,
      .out.num_nodes = 1,
      .out.nodes = lf_new(ctx, struct lf_node, num_nodes),
      .out.arcs = lf_new(ctx, struct lf_arc, (size_t)lf_num_edges(graph) + num_blocks),
      .out.nest = lf_tree_create(ctx, num_nodes),
      .loop_node = lf_new(scratch, uint32_t, num_blocks),
      .block_node = lf_new(scratch, uint32_t, num_blocks),
      .entry = lf_new_unset(scratch, num_nodes),
   };

   for (uint32_t i = 0; i < num_blocks; i++)
      add_nodes(&b, loops.order[i]);
   for (uint32_t block = 0; block < num_blocks; block++) {
      lf_foreach_edge(edge, graph, block)
         b.out.arcs[edge] = make_arc(&b, block, graph->successors[edge]);
   }
   add_dispatcher_arcs(&b);

   lf_scratch_free(scratch);
   return b.out;
}
