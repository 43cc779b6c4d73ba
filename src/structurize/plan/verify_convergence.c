/* SPDX-License-Identifier: MIT */

/* Proves that a plan keeps the convergence rule.
 *
 * Lanes meet again at the end of every construct, and each block appears once.
 * So lanes run a block together exactly when they are in the same turn of every
 * repeating loop of the plan around it. The rule holds if those loops pair off
 * with the graph's loops around the block: the edges that repeat one are exactly
 * the back edges of the other.
 *
 * The graph's loops are its natural loops, found here from dominators. The
 * cycles that remain without their back edges are irreducible, and the rule does
 * not bind what is in them.
 *
 * Pins put more blocks on a loop's cycles, so the loops are found with them. They
 * change neither the blocks' numbers nor their dominance, and no lane takes their
 * edges. So the edges that are compared are those of the graph without them.
 */

#include "structurize/plan/verify.h"

#include "structurize/graph/dominators.h"

#define MIXED (LF_NONE - 1)

struct checker {
   struct lf_context *ctx;
   const struct lf_graph *graph; /* with its pins */
   const uint32_t *source;       /* of each edge */
   struct lf_buckets inward;     /* each block's incoming edges */

   struct lf_dominators dominators;

   bool *is_back_edge;
   bool *is_header;
   uint32_t *outer; /* the innermost natural loop that holds a block, other than its own */
   bool *is_exempt;

   lf_u32_vec stack;
};

static void
push_predecessors(struct checker *c, uint32_t block, bool by_back_edges)
{
   for (uint32_t k = c->inward.first[block]; k < c->inward.first[block + 1]; k++) {
      const uint32_t edge = c->inward.items[k];
      if (c->is_back_edge[edge] == by_back_edges)
         lf_push(c->ctx, &c->stack, c->source[edge]);
   }
}

static void
find_natural_loops(struct checker *c)
{
   for (uint32_t edge = 0; edge < lf_num_edges(c->graph); edge++)
      c->is_back_edge[edge] =
         lf_tree_contains(&c->dominators.tree, c->graph->successors[edge], c->source[edge]);

   /* Leads from a block towards the outermost loop found so far around it. */
   uint32_t *shortcut = lf_new_unset(c->ctx, c->graph->num_blocks);

   for (uint32_t i = c->graph->num_blocks; i-- > 0;) {
      const uint32_t header = c->dominators.preorder[i];
      push_predecessors(c, header, true);
      c->is_header[header] = c->stack.count;

      while (c->stack.count) {
         for (uint32_t block = lf_pop(&c->stack); block != header && block != LF_NONE;) {
            const uint32_t above = shortcut[block];
            shortcut[block] = header;
            if (above == LF_NONE) {
               c->outer[block] = header;
               push_predecessors(c, block, false);
            }
            block = above;
         }
      }
   }
}

/* Kosaraju's components, of the graph without its back edges. */
static void
exempt_irreducible_cycles(struct checker *c)
{
   bool *seen = lf_new(c->ctx, bool, c->graph->num_blocks);

   for (uint32_t i = c->graph->num_blocks; i-- > 0;) {
      const uint32_t root = c->dominators.postorder[i];
      if (c->outer[root] != LF_NONE)
         c->is_exempt[root] |= c->is_exempt[c->outer[root]];

      lf_push(c->ctx, &c->stack, root);
      while (c->stack.count) {
         const uint32_t block = lf_pop(&c->stack);
         if (seen[block])
            continue;
         seen[block] = true;
         if (block != root)
            c->is_exempt[block] = c->is_exempt[root] = true;
         push_predecessors(c, block, false);
      }
   }
}

/* Keeps the one value that a slot is given, or MIXED if it is given several. */
static void
agree(uint32_t *slot, uint32_t value)
{
   *slot = *slot == LF_NONE || *slot == value ? value : MIXED;
}

static void
compare_loops(struct checker *c, const struct lf_graph *graph, const struct lf_plan *plan,
              const struct lf_traces *traces)
{
   const uint32_t *source = lf_edge_sources(c->ctx, graph);
   uint32_t *header_of = lf_new_unset(c->ctx, plan->num_ops);
   uint32_t *loop_of = lf_new_unset(c->ctx, c->graph->num_blocks);

   for (uint32_t edge = 0; edge < lf_num_edges(graph); edge++) {
      const uint32_t target = graph->successors[edge], loop = traces->repeats[edge];
      const bool is_back_edge = lf_tree_contains(&c->dominators.tree, target, source[edge]);
      if (is_back_edge)
         agree(&loop_of[target], loop == LF_NONE ? MIXED : loop);
      if (loop != LF_NONE)
         agree(&header_of[loop], is_back_edge ? target : MIXED);
   }

   /* The innermost loop around each op that ever repeats. */
   uint32_t *around = lf_new_unset(c->ctx, plan->num_ops);
   for (uint32_t at = 0; at < plan->num_ops; at++) {
      const uint32_t loop = plan->loop[at];
      if (traces->is_shared[at])
         header_of[at] = MIXED;
      if (loop != LF_NONE)
         around[at] = header_of[loop] != LF_NONE ? loop : around[loop];
   }

   bool *is_paired = lf_new(c->ctx, bool, c->graph->num_blocks);
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      if (!(graph->flags[block] & LF_BLOCK_CONVERGENT) || c->is_exempt[block])
         continue;

      uint32_t header = c->is_header[block] ? block : c->outer[block];
      uint32_t loop = around[traces->position[block]];
      for (; header != LF_NONE; header = c->outer[header], loop = around[loop]) {
         if (loop == LF_NONE || loop_of[header] != loop || header_of[loop] != header) {
            lf_bad_plan(
               c->ctx, "block %u is convergent, but does not run in step with the loop at block %u",
               block, header);
         }
         if (is_paired[header])
            break;
         is_paired[header] = true;
      }

      if (header == LF_NONE && loop != LF_NONE) {
         lf_bad_plan(c->ctx, "block %u is convergent, but is inside a loop that does not hold it",
                     block);
      }
   }
}

void
lf_verify_convergence(struct lf_context *ctx, const struct lf_graph *graph,
                      const struct lf_graph *with_pins, const struct lf_plan *plan,
                      const struct lf_traces *traces)
{
   const uint32_t num_blocks = with_pins->num_blocks, num_edges = lf_num_edges(with_pins);

   uint32_t flags = 0;
   for (uint32_t block = 0; block < num_blocks; block++)
      flags |= with_pins->flags[block];
   if (!(flags & LF_BLOCK_CONVERGENT))
      return;

   struct lf_context *scratch = lf_scratch_create(ctx);
   struct checker c = {
      .ctx = scratch,
      .graph = with_pins,
      .source = lf_edge_sources(scratch, with_pins),
      .inward = lf_buckets_create(scratch, NULL, num_edges, with_pins->successors, num_blocks),
      .dominators = lf_find_dominators(scratch, with_pins),
      .is_back_edge = lf_new(scratch, bool, num_edges),
      .is_header = lf_new(scratch, bool, num_blocks),
      .outer = lf_new_unset(scratch, num_blocks),
      .is_exempt = lf_new(scratch, bool, num_blocks),
   };

   find_natural_loops(&c);
   exempt_irreducible_cycles(&c);
   compare_loops(&c, graph, plan, traces);
   lf_scratch_free(scratch);
}
