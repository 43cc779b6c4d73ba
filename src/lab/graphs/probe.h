/* SPDX-License-Identifier: MIT */

/* A probe is a compute shader with a given graph, whose output shows any wrong
 * path, value or convergence. Each lane reads one word from binding 0, and writes
 * LF_PROBE_WORDS to binding 1. A block does this:
 *
 *    hash, count, ballots, x, y = those of the block before, with x and y swapped
 *    hash = (hash ^ hash >> 15 ^ block) * LF_PROBE_FACTOR + x + the dominator's hash
 *    count += 1
 *    ballots = ballots * 31 + the ballot's two low words      if it is convergent
 *    go to successor (hash >> 16) % n, or once count >= LF_PROBE_FUEL, towards an exit
 *
 * No lane goes to a block from which there is no exit.
 */

#ifndef LF_LAB_GRAPHS_PROBE_H
#define LF_LAB_GRAPHS_PROBE_H

#include "structurize/graph/dominators.h"
#include "structurize/graph/loops.h"

#define LF_PROBE_GROUP_SIZE 64
#define LF_PROBE_GROUPS     2
#define LF_PROBE_LANES      128 /* in all groups */
#define LF_PROBE_WORDS      3   /* hash, count, ballots */
#define LF_PROBE_FACTOR     0x2c1b3c6du
#define LF_PROBE_FUEL       150

struct lf_probe {
   const struct lf_graph *graph;
   struct lf_tree dominators;
   struct lf_loops loops;

   uint32_t *distance; /* by block: to the nearest exit, or LF_NONE */
   uint32_t *way_out;  /* by block: the number of a successor that is nearer */
   bool *has_ballot;   /* by block: it is convergent, and in no irreducible cycle */
};

struct lf_probe lf_probe_create(struct lf_context *ctx, const struct lf_graph *graph);

static inline bool
lf_probe_ends(const struct lf_probe *probe)
{
   return probe->distance[0] != LF_NONE;
}

/* As unstructured SPIR-V, with one more block in front that sets up. */
lf_u32_vec lf_probe_shader(struct lf_context *ctx, const struct lf_probe *probe);

/* What the shader must write for LF_PROBE_LANES inputs, if it ends. */
uint32_t *lf_probe_expect(struct lf_context *ctx, const struct lf_probe *probe,
                          const uint32_t *inputs, uint32_t subgroup_size);

#endif
