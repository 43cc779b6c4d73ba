/* SPDX-License-Identifier: MIT */

/* The `levels` structurizer: decides where each block goes.
 *
 * It works on the forward graph, where a loop is one node to the outside. Each
 * node is owned by its immediate dominator there. A node with one arc into it
 * goes in that arc's arm. The others, and those to which a loop exits, are their
 * owner's joins, and follow its branch in levels: joins that cannot reach one
 * another share a level, and a level comes before each one that it can reach.
 *
 *        a            a
 *       / \           if a -> b { b; next = (b -> c ? C : D) } else { next = C }
 *      b-->c          if next < D { c }         level 0, which b may skip
 *       \ /           d                         level 1
 *        d
 *
 * The levels still to come, of this node and of its owners, are the level stack.
 * Nodes get addresses in the order of the plan, so the stack is sorted, and one
 * selector is enough for all of it: a branch sets `next` to its target's
 * address and falls out, and a level runs if `next` is below the level's end.
 *
 * The same selector is the multi-loop bypass. A branch out of several loops
 * sets it once and breaks. After each loop that it crosses comes
 * `if (next > latch) break`, where the latch is that of the loop around.
 *
 * A convergent block stays in exactly the loops that hold it, and no block is
 * copied, so the convergence rule holds.
 */

#include "structurize/levels/levels.h"

#include "base/buckets.h"
#include "structurize/levels/cases.h"
#include "structurize/levels/placement.h"

/* A plan that nests deeper than this is made again, with owners no deeper than
 * FLAT_OWNER_DEPTH. That costs selector tests, so it is not the first choice.
 */
#define DEEP_PLAN        512
#define FLAT_OWNER_DEPTH 32

static bool
starts_body(const struct lf_forward *forward, uint32_t node)
{
   return forward->nest.parent[node] == node - 1;
}

/* Builds the dominator tree. A node that would be too deep goes to the start of
 * its loop's body instead, and whatever it can reach follows by itself.
 */
static struct lf_tree
find_owners(struct lf_context *ctx, struct lf_levels *l, const uint32_t *lifted, uint32_t max_depth)
{
   const struct lf_forward *forward = &l->forward;
   struct lf_tree owners = lf_tree_create(ctx, forward->num_nodes);
   uint32_t *owner = lf_new_unset(ctx, forward->num_nodes);

   for (uint32_t node = 1; node < forward->num_nodes; node++) {
      const uint32_t body = forward->nest.parent[node] + 1;
      if (node == body) {
         owner[node] = node - 1;
      } else if (owner[node] != body && owners.depth[owner[node]] >= max_depth) {
         owner[node] = body;
         l->places[node].is_join = true;
      } else if (lifted && lifted[node]) {
         owner[node] = lifted[node];
         l->places[node].is_join = true;
      }
      lf_tree_add(&owners, node, owner[node]);

      lf_foreach_arc(arc, forward, node) {
         if (arc->to_latch)
            continue;

         const bool is_first = owner[arc->target] == LF_NONE;
         l->places[arc->target].is_join = !is_first || arc->origin != node;
         owner[arc->target] =
            is_first ? arc->origin : lf_tree_common(&owners, owner[arc->target], arc->origin);
      }
   }
   return owners;
}

/* Ranks each node among its owner's: 0 for those in arms, then one for each level. */
static uint32_t *
rank_nodes(struct lf_context *ctx, const struct lf_levels *l, const struct lf_tree *owners)
{
   const struct lf_forward *forward = &l->forward;
   uint32_t *rank = lf_new(ctx, uint32_t, forward->num_nodes);

   for (uint32_t node = 1; node < forward->num_nodes; node++) {
      lf_foreach_arc(arc, forward, node) {
         if (arc->to_latch || !l->places[arc->target].is_join)
            continue;

         const uint32_t depth = owners->depth[arc->target];
         const uint32_t sibling = lf_tree_ancestor(owners, arc->origin, depth);
         const uint32_t after = owners->depth[sibling] == depth ? rank[sibling] : 0;
         rank[arc->target] = LF_MAX(rank[arc->target], after + 1);
      }
   }
   rank[0] = LF_NONE;
   return rank;
}

static void
assign_addresses(struct lf_context *ctx, struct lf_levels *l, const struct lf_tree *owners,
                 const struct lf_buckets *children)
{
   const struct lf_forward *forward = &l->forward;
   uint32_t *size = lf_new(ctx, uint32_t, forward->num_nodes);

   for (uint32_t node = forward->num_nodes; node-- > 1;) {
      size[node]++;
      size[owners->parent[node]] += size[node] + starts_body(forward, node);
   }

   for (uint32_t node = 0; node < forward->num_nodes; node++) {
      uint32_t address = l->places[node].address + 1;
      for (uint32_t i = children->first[node]; i < children->first[node + 1]; i++) {
         const uint32_t child = children->items[i];
         l->places[child].address = address;
         l->places[child].end = address + size[child];
         address += size[child] + starts_body(forward, child);
      }
   }
}

/* Notes how far each node's own arcs reach, and which loops need a bypass. */
static void
follow_arcs(struct lf_context *ctx, struct lf_levels *l)
{
   const struct lf_forward *forward = &l->forward;
   const struct lf_tree *nest = &forward->nest;
   uint32_t *outermost = lf_new_unset(ctx, forward->num_nodes);

   for (uint32_t node = forward->num_nodes; node-- > 1;) {
      lf_foreach_arc(arc, forward, node) {
         struct lf_place *origin = &l->places[arc->origin];
         origin->reach = LF_MAX(origin->reach, lf_arc_address(l, arc));
         outermost[node] = LF_MIN(outermost[node], nest->depth[arc->origin]);
      }

      const uint32_t loop = nest->parent[node];
      l->places[node].has_bypass = outermost[node] < nest->depth[node];
      outermost[loop] = LF_MIN(outermost[loop], outermost[node]);
   }
}

/* Cuts each node's joins into levels, and takes in the reach of all it owns. */
static void
form_levels(struct lf_levels *l, const struct lf_buckets *children, const uint32_t *rank)
{
   uint32_t num_levels = 0;

   for (uint32_t node = l->forward.num_nodes; node-- > 1;) {
      struct lf_place *place = &l->places[node];
      place->first_level = num_levels;

      for (uint32_t i = children->first[node]; i < children->first[node + 1]; i++) {
         const uint32_t child = children->items[i];
         if (rank[child] > place->num_levels) {
            l->levels[num_levels++] = (struct lf_level){.first_join = i, .reach = place->reach};
            place->num_levels++;
         }
         if (rank[child])
            l->levels[num_levels - 1].num_joins++;
         if (!starts_body(&l->forward, child))
            place->reach = LF_MAX(place->reach, l->places[child].reach);
      }
   }
}

static struct lf_levels
lay_out(struct lf_context *ctx, const struct lf_forward *forward, const uint32_t *lifted,
        uint32_t max_owner_depth)
{
   const uint32_t count = forward->num_nodes;
   struct lf_levels l = {
      .forward = *forward,
      .places = lf_new(ctx, struct lf_place, count),
      .levels = lf_new(ctx, struct lf_level, count),
   };

   const struct lf_tree owners = find_owners(ctx, &l, lifted, max_owner_depth);
   const uint32_t *rank = rank_nodes(ctx, &l, &owners);
   const struct lf_buckets by_rank = lf_buckets_create(ctx, NULL, count, rank, count);
   const struct lf_buckets children =
      lf_buckets_create(ctx, by_rank.items, count - 1, owners.parent, count);
   l.joins = children.items;

   assign_addresses(ctx, &l, &owners, &children);
   follow_arcs(ctx, &l);
   form_levels(&l, &children, rank);
   return l;
}

static uint32_t
plan_levels(struct lf_context *ctx, const struct lf_forward *forward, uint32_t max_owner_depth,
            lf_op_vec *ops)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct lf_levels l = lay_out(scratch, forward, NULL, max_owner_depth);
   const uint32_t *lifted = max_owner_depth == UINT32_MAX ? lf_find_lifts(scratch, &l) : NULL;
   if (lifted)
      l = lay_out(scratch, forward, lifted, max_owner_depth);

   ops->count = 0;
   const uint32_t depth = lf_levels_emit(ctx, &l, ops);
   lf_scratch_free(scratch);
   return depth;
}

static void
plan_graph(struct lf_context *ctx, const void *data, const struct lf_graph *graph,
           const struct lf_source *source, lf_op_vec *ops)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   const struct lf_forward forward = lf_forward_create(scratch, graph, source->loop_merges != NULL);

   if (plan_levels(ctx, &forward, UINT32_MAX, ops) > DEEP_PLAN)
      plan_levels(ctx, &forward, FLAT_OWNER_DEPTH, ops);
   lf_scratch_free(scratch);
}

const struct lf_structurizer lf_levels_structurizer = {
   .name = "levels",
   .keeps_convergence = true,
   .plan = plan_graph,
   .split = lf_split_cases,
   .refine = lf_levels_narrow,
};
