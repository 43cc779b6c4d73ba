/* SPDX-License-Identifier: MIT */

/* The graph without its cycles. Each loop gets a node of its own, which is all
 * that the outside sees of it, and a latch, at which all its back edges end.
 * An irreducible loop also gets a dispatcher, which is its only entry.
 *
 *        0                   0
 *       / \                  |
 *      1<->2       =>      loop [ dispatcher ]
 *          |                 |  [   /    \   ]
 *          3                 |  [  1 ---> 2 ---> latch ]
 *                            3
 *
 * Nodes are in topological order. Node 0 stands for the function, as a loop
 * that runs once. The node after a loop's is the start of its body.
 */

#ifndef LF_STRUCTURIZE_LEVELS_FORWARD_H
#define LF_STRUCTURIZE_LEVELS_FORWARD_H

#include "base/tree.h"
#include "structurize/graph/graph.h"

enum lf_node_kind {
   LF_NODE_LOOP,
   LF_NODE_DISPATCHER,
   LF_NODE_BLOCK,
};

struct lf_node {
   enum lf_node_kind kind;
   uint32_t block; /* the header, for a loop or dispatcher */
   uint32_t first_arc, num_arcs;
};

/* A block's arcs are its edges, in their order. A dispatcher's are its entries. */
struct lf_arc {
   uint32_t target;
   bool to_latch; /* of the loop `target` */

   /* Which arc the target loop's dispatcher is to take, or LF_NONE. */
   uint32_t entry;

   /* The source as the target sees it: the outermost loop that the arc leaves,
    * or else the node that it starts from.
    */
   uint32_t origin;
};

struct lf_forward {
   uint32_t num_nodes;
   struct lf_node *nodes;
   struct lf_arc *arcs;
   struct lf_tree nest; /* a node's parent is the loop that it is in */
};

#define lf_foreach_arc(arc, forward, node)                                               \
   for (const struct lf_arc *(arc) = (forward)->arcs + (forward)->nodes[node].first_arc, \
                            *end_ = (arc) + (forward)->nodes[node].num_arcs;             \
        (arc) < end_; (arc)++)

struct lf_forward lf_forward_create(struct lf_context *ctx, const struct lf_graph *graph,
                                    bool is_structured);

#endif
