/* SPDX-License-Identifier: MIT */

/* Keeps short ways out of a loop inside it.
 *
 * In `loop { if (c) { x; break; } ... }` the block x is on no cycle. After the loop
 * it needs a selector, and each value that it reads needs a register from the
 * break on. In the loop it needs neither, but it runs in each iteration in which
 * some lane leaves by it, and is copied if the loop is unrolled. So it stays only
 * if it is short.
 *
 * A way out is a block whose one edge comes from one of a loop's several exits,
 * with all that the block dominates.
 *
 * Structured input has said for itself what is in a loop, and pins hold that. Only the empty
 * blocks after the pins are kept then.
 */

#include "structurize/levels/exits.h"

/* In instructions. */
#define MAX_SIZE          200
#define MAX_UNROLLED_SIZE 8
#define TOO_LARGE         (MAX_SIZE + 1)

struct facts {
   uint32_t dominator; /* a position in loops->order */
   uint32_t num_edges; /* into it, other than back edges */
   uint32_t size;      /* of all that it dominates */
   bool is_kept;
   bool is_tangled; /* it is in an irreducible loop */

   /* For a header. */
   uint32_t num_exits;
   bool has_inner_loop;
};

static uint32_t
loop_of(const struct lf_loops *loops, uint32_t block)
{
   return loops->is_header[block] ? block : loops->outer[block];
}

/* A return inside a loop would cost a driver another flag. */
static uint32_t
own_size(const struct lf_graph *graph, const struct lf_loops *loops, const struct facts *facts,
         uint32_t block)
{
   const bool must_stay = graph->flags[block] & LF_BLOCK_CONVERGENT || loops->is_header[block] ||
                          facts[block].is_tangled || !lf_num_successors(graph, block);
   return must_stay ? TOO_LARGE : LF_MIN(graph->sizes[block], TOO_LARGE);
}

static struct facts *
gather_facts(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_loops *loops)
{
   struct facts *facts = lf_new(ctx, struct facts, graph->num_blocks);
   const struct lf_tree dominators = lf_forward_dominators(ctx, graph, loops);

   for (uint32_t i = 0; i < graph->num_blocks; i++) {
      const uint32_t block = loops->order[i], outer = loops->outer[block],
                     own = loop_of(loops, block);
      facts[block].dominator = dominators.parent[i];
      if (outer != LF_NONE)
         facts[outer].has_inner_loop |= loops->is_header[block];
      facts[block].is_tangled =
         loops->is_irreducible[block] || (outer != LF_NONE && facts[outer].is_tangled);
      facts[block].size = own_size(graph, loops, facts, block);

      lf_foreach_edge(edge, graph, block) {
         const uint32_t next = graph->successors[edge];
         facts[next].num_edges += loops->position[next] > i;
         if (own != LF_NONE && next != own && loops->outer[next] != own)
            facts[own].num_exits++;
      }
   }

   for (uint32_t i = graph->num_blocks; i-- > 1;) {
      const struct facts *below = &facts[loops->order[i]];
      struct facts *above = &facts[loops->order[below->dominator]];
      above->size = LF_MIN(above->size + below->size, TOO_LARGE);
   }
   return facts;
}

void
lf_keep_exits(struct lf_context *ctx, const struct lf_graph *graph, struct lf_loops *loops,
              bool is_structured)
{
   struct facts *facts = gather_facts(ctx, graph, loops);

   for (uint32_t i = 1; i < graph->num_blocks; i++) {
      const uint32_t block = loops->order[i], dominator = loops->order[facts[block].dominator];
      const uint32_t loop = loop_of(loops, dominator);
      if (loop == LF_NONE || loop == loops->outer[block])
         continue;

      const bool may_unroll =
         !(graph->flags[loop] & LF_BLOCK_DONT_UNROLL) && !facts[loop].has_inner_loop;
      const uint32_t max_size = is_structured ? 0 : may_unroll ? MAX_UNROLLED_SIZE : MAX_SIZE;
      facts[block].is_kept =
         facts[dominator].is_kept || (facts[block].num_edges == 1 && facts[loop].num_exits > 1 &&
                                      facts[block].size <= max_size);
      if (facts[block].is_kept)
         loops->outer[block] = loop;
   }
}
