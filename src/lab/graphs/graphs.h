/* SPDX-License-Identifier: MIT */

/* Graphs for testing structurizers: written as text, made at random, and shrunk. */

#ifndef LF_LAB_GRAPHS_GRAPHS_H
#define LF_LAB_GRAPHS_GRAPHS_H

#include "base/bytes.h"
#include "structurize/graph/graph.h"

/* edges.c: a graph whose edges may repeat and whose blocks need not be reachable. */
struct lf_edge_list {
   lf_u32_vec flags; /* by block */
   lf_u32_vec from, to;
};

void lf_add_edge(struct lf_context *ctx, struct lf_edge_list *list, uint32_t from, uint32_t to);

/* Keeps the order of the blocks that block 0 reaches, and of each one's edges. */
struct lf_graph lf_graph_from_edges(struct lf_context *ctx, const struct lf_edge_list *list);

/* text.c: the format is in docs/formats.md. */
bool lf_is_graph_text(struct lf_bytes bytes);
struct lf_graph lf_parse_graph(struct lf_context *ctx, struct lf_bytes bytes);
struct lf_bytes lf_print_graph(struct lf_context *ctx, const struct lf_graph *graph);

/* generate.c */
enum lf_graph_kind {
   LF_GRAPH_ANY,
   LF_GRAPH_REDUCIBLE,
   LF_GRAPH_IRREDUCIBLE, /* as a rule: its back edges go anywhere */
};

uint64_t lf_random(uint64_t *state);
struct lf_graph lf_random_graph(struct lf_context *ctx, uint64_t seed, uint32_t max_blocks,
                                enum lf_graph_kind kind);

#define LF_MAX_ENUMERATED_BLOCKS 7

/* Goes through every graph of up to `max_blocks` convergent blocks with up to two
 * successors each, but for those that differ only in their numbering. All zeros
 * with `max_blocks` set is the start.
 */
struct lf_enumerator {
   uint32_t max_blocks;
   uint32_t choices[LF_MAX_ENUMERATED_BLOCKS];
   bool is_done;
};

struct lf_graph lf_next_graph(struct lf_context *ctx, struct lf_enumerator *enumerator);

/* shrink.c: a graph that still fails, and from which no edge can be dropped or contracted. */
struct lf_graph lf_shrink_graph(struct lf_context *ctx, struct lf_graph graph,
                                bool (*fails)(const struct lf_graph *graph, void *data),
                                void *data);

#endif
