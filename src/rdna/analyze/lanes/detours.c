/* SPDX-License-Identifier: MIT */

/* A wave takes a way for the sake of any of its lanes, and so runs code that a lane alone skips:
 *
 *       s_and_saveexec_b32 s0, vcc_lo      ; this turns the lane off
 *       s_cbranch_execz skip               ; alone it jumps, and in its wave it may not
 *       s_mov_b32 s9, -1
 *       s_or_b32 s1, s1, exec_lo
 *    skip:                                 ; s9 may now differ, but the lane's bit of s1 does not
 *
 * A detour is all the ways from such a branch up to the first node that they all come to. Only the
 * ways count that the lane's own bits allow, so a loop that it has not left cannot end.
 */

#include <string.h>

#include "rdna/analyze/lanes/lanes.h"

struct lf_visit {
   struct lf_node *node;
   struct lf_lane *lane;
   bool is_pending;
   bool may_be_alone, was_run_alone;
};

struct detour {
   struct lf_prover *prover;
   uint32_t difference; /* for what is not the same on all ways */
   uint32_t num_visits; /* the prover's first ones */
   bool has_ended;      /* on some way */
};

static struct lf_visit *
add_visit(struct detour *d, struct lf_node *node, const struct lf_lane *lane)
{
   struct lf_prover *prover = d->prover;

   if (d->num_visits == prover->visits.count) {
      lf_push(prover->ctx, &prover->visits, lf_new(prover->ctx, struct lf_visit, 1));
      lf_top(&prover->visits)->lane = lf_alloc(prover->ctx, 1, prover->lane_size);
   }

   struct lf_visit *visit = prover->visits.data[d->num_visits++];
   *visit = (struct lf_visit){node, memcpy(visit->lane, lane, prover->lane_size)};
   return node->visit = visit;
}

static void
reach(struct detour *d, struct lf_node *node, struct lf_lane *lane, bool may_be_alone)
{
   struct lf_visit *visit = node->visit;
   bool has_changed = !visit || (may_be_alone && !visit->may_be_alone);

   if (visit)
      has_changed |= lf_join_apart(d->prover, visit->lane, lane, d->difference);
   else
      visit = add_visit(d, node, lane);

   visit->may_be_alone |= may_be_alone;
   if (has_changed && !visit->is_pending) {
      visit->is_pending = true;
      lf_push(d->prover->ctx, &d->prover->pending, node - d->prover->nodes.data);
   }
}

static void
leave(struct detour *d, const struct lf_node *node, struct lf_lane *lane, struct lf_outcome outcome,
      bool may_be_alone)
{
   d->has_ended |= !node->successors.count;

   for (uint32_t i = 0; i < node->successors.count; i++) {
      struct lf_node *next = &d->prover->nodes.data[node->successors.data[i]];
      const bool stays_alone = may_be_alone && lf_may_take(node, i, outcome.alone);
      if (!lf_may_take(node, i, outcome.in_wave))
         continue;

      /* The run alone might never leave such a loop. */
      if (stays_alone && next <= node && next->visit && next->visit->was_run_alone)
         lf_object(d->prover, d->difference);
      reach(d, next, lane, stays_alone);
   }
}

/* A way on which the lane is active waits for the others. If several are left, the first goes on
 * that has nothing to do but turn lanes on and off.
 */
static uint32_t
rank(const struct lf_prover *prover, const struct lf_node *node)
{
   if (node->needs_all)
      return 2;
   return !lf_exec_bit(prover, node->visit->lane) ? 0 : node->is_harmless ? 1 : 2;
}

static struct lf_node *
take_next(struct lf_prover *prover)
{
   lf_u32_vec *pending = &prover->pending;
   uint64_t least = UINT64_MAX;
   uint32_t best = 0;

   prover->work += 4 * (uint64_t)pending->count;
   for (uint32_t i = 0; i < pending->count; i++) {
      const uint64_t key =
         (uint64_t)rank(prover, &prover->nodes.data[pending->data[i]]) << 32 | pending->data[i];
      best = key < least ? i : best;
      least = LF_MIN(least, key);
   }

   struct lf_node *node = &prover->nodes.data[pending->data[best]];
   pending->data[best] = lf_top(pending);
   pending->count--;
   node->visit->is_pending = false;
   return node;
}

static struct lf_node *
follow(struct detour *d, struct lf_lane *lane)
{
   struct lf_prover *prover = d->prover;

   while (prover->pending.count && !lf_has_failed(prover)) {
      struct lf_node *node = take_next(prover);
      struct lf_visit *visit = node->visit;
      const uint32_t is_active = lf_exec_bit(prover, memcpy(lane, visit->lane, prover->lane_size));

      if (!prover->pending.count && !d->has_ended && !lf_differs(is_active))
         return node;
      if (rank(prover, node) == 2) {
         lf_object(prover, is_active);
         lf_object(prover, d->difference);
      }

      visit->was_run_alone |= visit->may_be_alone;
      const struct lf_outcome outcome =
         lf_run_node(prover, node, lane, visit->may_be_alone ? LF_MAYBE_ALONE : LF_ONLY_IN_WAVE);
      leave(d, node, lane, outcome, visit->may_be_alone);
   }
   return NULL;
}

struct lf_node *
lf_take_detour(struct lf_prover *prover, struct lf_node *node, const struct lf_outcome *outcome,
               struct lf_lane *lane)
{
   struct detour d = {prover, outcome ? outcome->in_wave : lf_exec_bit(prover, lane)};
   const bool is_inactive = !lf_exec_bit(prover, lane);

   assert(lf_differs(d.difference));
   if (is_inactive && d.difference % LF_NUM_CAUSES == LF_VOTES)
      d.difference = lf_difference(node->first_step + node->num_steps - 1, LF_IS_SKIPPED);

   prover->pending.count = 0;
   if (outcome)
      leave(&d, node, lane, *outcome, true);
   else
      reach(&d, node, lane, true);

   struct lf_node *end = follow(&d, lane);
   for (uint32_t i = 0; i < d.num_visits; i++)
      prover->visits.data[i]->node->visit = NULL;
   return end;
}
