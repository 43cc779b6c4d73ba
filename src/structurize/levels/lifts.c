/* SPDX-License-Identifier: MIT */

/* Finds the ifs whose conditions take several branches, as `if (a && b) X; else Y;` does.
 *
 * X has one arc into it, so it would go in that arc's arm, and Y would need a test that X's lanes
 * skip it by. If X is lifted into Y's level, that same test chooses between the two. The last
 * branch then only sets the selector, which a driver does without an if:
 *
 *    if (a) { if (b) { X; next = on } else next = Y }        next = a && b ? X : Y
 *    else next = Y                                      =>   if (next == X) X else Y
 *    if (next == Y) Y
 */

#include "structurize/levels/placement.h"

/* Of one condition. */
#define MAX_NODES 32

struct condition {
   uint32_t nodes[MAX_NODES], count;
   uint32_t join, other;
};

static bool
add_target(struct condition *c, const struct lf_levels *l, uint32_t from, const struct lf_arc *arc)
{
   const uint32_t target = arc->target;

   if (arc->to_latch || arc->origin != from)
      return false;
   for (uint32_t i = 0; i < c->count; i++) {
      if (c->nodes[i] == target)
         return true;
   }
   if (target == c->join || target == c->other)
      return true;
   if (c->count == MAX_NODES || l->forward.nodes[target].kind != LF_NODE_BLOCK ||
       l->places[target].address > l->places[c->join].address)
      return false;

   c->nodes[c->count++] = target;
   return true;
}

/* Whether every way from the owner leads to one of the two. */
static bool
is_condition(const struct lf_levels *l, uint32_t owner, uint32_t join, uint32_t other)
{
   struct condition c = {{owner}, 1, join, other};

   for (uint32_t i = 0; i < c.count; i++) {
      lf_foreach_arc(arc, &l->forward, c.nodes[i]) {
         if (!add_target(&c, l, c.nodes[i], arc))
            return false;
      }
   }
   return true;
}

/* The node that the join's last branch leads to instead, if that skips the join. Else 0. */
static uint32_t
find_other(const struct lf_levels *l, uint32_t join, uint32_t last_origin)
{
   if (l->forward.nodes[last_origin].num_arcs != 2)
      return 0;

   lf_foreach_arc(arc, &l->forward, last_origin) {
      const struct lf_place *place = &l->places[arc->target];
      if (!arc->to_latch && !place->is_join && place->reach >= l->places[join].end)
         return arc->target;
   }
   return 0;
}

uint32_t *
lf_find_lifts(struct lf_context *ctx, const struct lf_levels *l)
{
   const struct lf_forward *forward = &l->forward;
   uint32_t *last_origin = lf_new(ctx, uint32_t, forward->num_nodes), *lifted = NULL;

   for (uint32_t node = 1; node < forward->num_nodes; node++) {
      lf_foreach_arc(arc, forward, node) {
         if (!arc->to_latch)
            last_origin[arc->target] = arc->origin;
      }
   }

   for (uint32_t owner = 1; owner < forward->num_nodes; owner++) {
      const struct lf_place *place = &l->places[owner];
      if (forward->nodes[owner].kind != LF_NODE_BLOCK)
         continue;

      for (uint32_t i = 0; i < LF_MIN(place->num_levels, MAX_NODES); i++) {
         const struct lf_level *level = &l->levels[place->first_level + i];
         const uint32_t join = l->joins[level->first_join];
         const uint32_t other = level->num_joins == 1 ? find_other(l, join, last_origin[join]) : 0;

         if (other && last_origin[join] != owner && is_condition(l, owner, join, other)) {
            lifted = lifted ? lifted : lf_new(ctx, uint32_t, forward->num_nodes);
            lifted[other] = owner;
         }
      }
   }
   return lifted;
}
