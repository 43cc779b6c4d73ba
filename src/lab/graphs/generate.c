/* SPDX-License-Identifier: MIT */

/* Random graphs, and all small ones.
 *
 * Each seed first draws a style, so that graphs differ in more than their detail:
 * some are all short branches, some all loops, switches or returns.
 */

#include "lab/graphs/graphs.h"
#include "structurize/graph/dominators.h"

/* Steele, Lea and Flood's SplitMix64. */
uint64_t
lf_random(uint64_t *state)
{
   uint64_t z = *state += 0x9e3779b97f4a7c15;
   z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
   z = (z ^ z >> 27) * 0x94d049bb133111eb;
   return z ^ z >> 31;
}

static uint32_t
below(uint64_t *state, uint32_t limit)
{
   return (lf_random(state) >> 32) * limit >> 32;
}

static bool
chance(uint64_t *state, uint32_t percent)
{
   return below(state, 100) < percent;
}

/* From 1 to `limit`, with each order of magnitude about as likely. */
static uint32_t
distance(uint64_t *state, uint32_t limit)
{
   const uint32_t shift = below(state, 32 - __builtin_clz(limit));
   return 1 + below(state, limit >> shift);
}

static void
add_forward_edges(struct lf_context *ctx, uint64_t *state, struct lf_edge_list *list)
{
   const uint32_t count = list->flags.count;
   const uint32_t span = distance(state, count) + 1;
   const uint32_t branches = below(state, 100), switches = below(state, 12),
                  strays = below(state, 50);

   /* The first edge into each block makes it reachable. */
   for (uint32_t block = 1; block < count; block++)
      lf_add_edge(ctx, list,
                  block - (chance(state, strays) ? distance(state, LF_MIN(span, block)) : 1),
                  block);

   for (uint32_t block = 0; block + 1 < count; block++) {
      uint32_t more = chance(state, switches) ? 2 + below(state, 6) : chance(state, branches);
      while (more--)
         lf_add_edge(ctx, list, block, block + distance(state, LF_MIN(span, count - 1 - block)));
   }
}

static void
add_back_edges(struct lf_context *ctx, uint64_t *state, struct lf_edge_list *list,
               bool is_reducible)
{
   const struct lf_graph forward = lf_graph_from_edges(ctx, list);
   const struct lf_tree tree = lf_find_dominators(ctx, &forward).tree;
   const uint32_t loops = 3 + below(state, 35), wild = is_reducible ? 0 : 10 + below(state, 90);
   const uint32_t span = distance(state, forward.num_blocks) + 1;

   for (uint32_t block = 0; block < forward.num_blocks; block++) {
      /* A block with no other way on makes a loop that may never end. */
      if (!chance(state, lf_num_successors(&forward, block) ? loops : loops / 4))
         continue;

      if (chance(state, wild)) {
         lf_add_edge(ctx, list, block, block + 1 - distance(state, LF_MIN(span + 2, block + 1)));
      } else {
         const uint32_t depth = tree.depth[block] + 1;
         lf_add_edge(ctx, list, block,
                     lf_tree_ancestor(&tree, block, depth - distance(state, LF_MIN(span, depth))));
      }
   }
}

struct lf_graph
lf_random_graph(struct lf_context *ctx, uint64_t seed, uint32_t max_blocks, enum lf_graph_kind kind)
{
   uint64_t state = lf_random(&seed);
   const uint32_t count = 1 + below(&state, max_blocks);
   const uint32_t convergent = chance(&state, 50) ? 100 : below(&state, 100);
   struct lf_edge_list list = {0}, shuffled = {0};

   for (uint32_t block = 0; block < count; block++)
      lf_push(ctx, &list.flags, chance(&state, convergent) ? LF_BLOCK_CONVERGENT : 0);
   add_forward_edges(ctx, &state, &list);
   add_back_edges(ctx, &state, &list,
                  kind == LF_GRAPH_ANY ? chance(&state, 50) : kind == LF_GRAPH_REDUCIBLE);

   /* Any edge may be a block's first. */
   shuffled.flags = list.flags;
   while (list.from.count) {
      const uint32_t i = below(&state, list.from.count);
      lf_add_edge(ctx, &shuffled, list.from.data[i], list.to.data[i]);
      list.from.data[i] = list.from.data[--list.from.count];
      list.to.data[i] = list.to.data[--list.to.count];
   }
   return lf_graph_from_edges(ctx, &shuffled);
}

/* Blocks are numbered as a breadth-first search meets them, which makes each
 * graph come once. So a successor is a block that has been met, or the next.
 * A choice is two digits, each 0 for no successor or else one more than its number.
 */
#define DIGIT (LF_MAX_ENUMERATED_BLOCKS + 1)

/* Returns how many blocks have been met afterwards, or 0 if the choice is none. */
static uint32_t
apply_choice(uint32_t choice, uint32_t met, uint32_t max_blocks)
{
   const uint32_t first = choice / DIGIT, second = choice % DIGIT;
   if (first ? first == second : second != 0)
      return 0;
   if (first > met + 1 || second > LF_MAX(met, first) + 1)
      return 0;

   met = LF_MAX(met, LF_MAX(first, second));
   return met <= max_blocks ? met : 0;
}

struct lf_graph
lf_next_graph(struct lf_context *ctx, struct lf_enumerator *e)
{
   struct lf_graph_builder builder = {.ctx = ctx};
   uint32_t met[LF_MAX_ENUMERATED_BLOCKS + 1] = {1}, block = 0;

   for (; block < met[block]; block++) {
      const uint32_t choice = e->choices[block];
      lf_graph_add_block(&builder, LF_BLOCK_CONVERGENT, 1);
      if (choice / DIGIT)
         lf_graph_add_edge(&builder, choice / DIGIT - 1);
      if (choice % DIGIT)
         lf_graph_add_edge(&builder, choice % DIGIT - 1);
      met[block + 1] = apply_choice(choice, met[block], e->max_blocks);
   }

   e->is_done = true;
   while (e->is_done && block--) {
      while (e->is_done && ++e->choices[block] < DIGIT * DIGIT)
         e->is_done = !apply_choice(e->choices[block], met[block], e->max_blocks);
      if (e->is_done)
         e->choices[block] = 0;
   }
   return lf_graph_finish(&builder);
}
