/* SPDX-License-Identifier: MIT */

/* Follows a lane on the ways that it takes both alone and in its wave.
 *
 * A compiler leaves scalars that differ for a lane that skipped their code, and reads them only
 * under a mask that such a lane is not in. Joining all ways would lose that connection. So a node
 * has several *cases*, and ways are joined only if the same registers differ on them. LLVM's masks
 * may make that connection long before anything differs. A second, *thorough* try therefore also
 * keeps ways apart that give a mask's bit different constants.
 */

#include <string.h>

#include "rdna/analyze/lanes/lanes.h"

/* At a node, for each half of the wave, and for an active and for an inactive lane. */
#define MAX_CASES          12
#define MAX_THOROUGH_CASES 48

/* The work is bounded, so that the time grows with the program's length. */
#define WORK_FOR_ANY  (1 << 24)
#define WORK_FOR_STEP 150000
#define MAX_WORK      (1ull << 31)

struct lf_case {
   struct lf_case *next;
   struct lf_lane *lane;
   bool is_pending;
};

struct follower {
   struct lf_prover *prover;
   uint32_t first_pending;
   bool *is_mask; /* by cell */

   struct lf_lane *now, *on_edge, *in_case;
};

static struct lf_lane *
copy(const struct follower *f, struct lf_lane *to, const struct lf_lane *from)
{
   f->prover->work += f->prover->num_cells / 8;
   return memcpy(to, from, f->prover->lane_size);
}

static bool
is_lost(uint32_t value)
{
   return lf_differs(value) && value % LF_NUM_CAUSES != LF_IS_MASK;
}

/* The masks that have an inactive lane's bit say where it will be turned on again. */
static uint32_t
count_contrasts(const struct follower *f, const struct lf_node *node, const struct lf_lane *a,
                const struct lf_lane *b)
{
   const bool is_inactive = !lf_exec_bit(f->prover, a);
   uint32_t count = 0;

   f->prover->work += f->prover->first_slot / 2;
   for (uint32_t i = 0; i < f->prover->first_slot; i++) {
      const uint32_t x = a->cells[i], y = b->cells[i];
      if (x != y && node->is_live[i])
         count += (is_lost(x) != is_lost(y)) + 4 * (is_inactive && f->is_mask[i] && !x != !y) +
                  (f->prover->is_thorough && f->is_mask[i] && (x | y) == 1);
   }
   return count;
}

static void
set_pending(struct follower *f, const struct lf_node *node, struct lf_case *c)
{
   c->is_pending = true;
   f->first_pending = LF_MIN(f->first_pending, (uint32_t)(node - f->prover->nodes.data));
}

static bool
keep_common(uint8_t *flags, const uint8_t *others, uint32_t count)
{
   uint8_t lost = 0;
   for (uint32_t i = 0; i < count; i++) {
      lost |= flags[i] & ~others[i];
      flags[i] &= others[i];
   }
   return lost;
}

static void
share_evenness(struct follower *f, struct lf_node *node, const uint8_t *is_even)
{
   struct lf_prover *prover = f->prover;

   if (!node->is_even)
      node->is_even = lf_copy(prover->ctx, is_even, prover->num_cells);
   if (!keep_common(node->is_even, is_even, prover->num_cells))
      return;
   for (struct lf_case *c = node->cases; c; c = c->next)
      set_pending(f, node, c);
}

/* The lane is certainly active, or certainly not. */
static void
add_case(struct follower *f, struct lf_node *node, struct lf_lane *lane)
{
   struct lf_prover *prover = f->prover;
   uint8_t *is_even = lf_evenness(prover, lane);
   struct lf_case *nearest = NULL;
   uint32_t count = 0, least = UINT32_MAX;

   for (uint32_t i = 0; i < 2 * prover->num_scalars; i++) {
      lane->cells[i] = node->is_live[i] ? lane->cells[i] : 0;
      is_even[i] &= node->is_live[i];
   }
   if (lf_exec_bit(prover, lane))
      share_evenness(f, node, is_even);

   for (struct lf_case *c = node->cases; c && least; c = c->next) {
      if (c->lane->half != lane->half || lf_exec_bit(prover, c->lane) != lf_exec_bit(prover, lane))
         continue;
      const uint32_t contrasts = count_contrasts(f, node, lane, c->lane);
      nearest = contrasts < least ? c : nearest;
      least = LF_MIN(least, contrasts);
      count++;
   }

   if (nearest && (!least || count == (prover->is_thorough ? MAX_THOROUGH_CASES : MAX_CASES))) {
      if (lf_join_together(prover, nearest->lane, lane) +
          keep_common(lf_evenness(prover, nearest->lane), is_even, prover->num_cells))
         set_pending(f, node, nearest);
      return;
   }

   const struct lf_case added = {node->cases, lf_copy(prover->ctx, lane, prover->lane_size)};
   node->cases = lf_copy(prover->ctx, &added, sizeof(added));
   prover->work += 32 * (uint64_t)prover->num_cells;
   lf_join_together(prover, added.lane, lane);
   set_pending(f, node, node->cases);
}

static void
arrive(struct follower *f, struct lf_node *node, struct lf_lane *lane)
{
   if (node && lf_differs(lf_exec_bit(f->prover, lane)))
      node = lf_take_detour(f->prover, node, NULL, lane);
   if (!node)
      return;

   const uint32_t is_active = lf_exec_bit(f->prover, lane);
   if (lf_is_symbol(is_active)) {
      lf_assume(f->prover, copy(f, f->in_case, lane), is_active, false);
      add_case(f, node, f->in_case);
      lf_assume(f->prover, lane, is_active, true);
   }
   add_case(f, node, lane);
}

static void
take_edges(struct follower *f, const struct lf_node *node, uint32_t outcome, uint32_t assumed)
{
   for (uint32_t i = 0; i < node->successors.count; i++) {
      if (!lf_may_take(node, i, outcome))
         continue;
      copy(f, f->on_edge, f->now);
      if (assumed)
         lf_assume(f->prover, f->on_edge, assumed, true);
      arrive(f, &f->prover->nodes.data[node->successors.data[i]], f->on_edge);
   }
}

static void
run_case(struct follower *f, struct lf_node *node, const struct lf_case *c)
{
   struct lf_prover *prover = f->prover;

   copy(f, f->now, c->lane);
   if (lf_exec_bit(prover, f->now))
      memcpy(lf_evenness(prover, f->now), node->is_even, prover->num_cells);

   struct lf_outcome outcome = lf_run_node(prover, node, f->now, LF_TOGETHER);
   if (!lf_differs(outcome.in_wave)) {
      take_edges(f, node, outcome.in_wave, 0);
      return;
   }

   /* If the lane has its bit in a mask, the wave knows as well as it does that the mask is not 0.
    */
   if (lf_is_symbol(outcome.alone)) {
      take_edges(f, node, 1, outcome.alone);
      lf_assume(prover, f->now, outcome.alone, false);
      outcome.alone = 0;
   }
   arrive(f, lf_take_detour(prover, node, &outcome, f->now), f->now);
}

/* What a register holds at the start is either given, or any value will do. */
static void
start_lane(struct follower *f, uint32_t half)
{
   struct lf_prover *prover = f->prover;

   memset(f->now, 0, prover->lane_size);
   f->now->half = half;
   for (uint32_t i = 0; i < prover->num_cells; i++)
      f->now->cells[i] = LF_SYMBOL + 2 * i;
   for (uint32_t i = 0; i < prover->mask_size; i++) {
      const uint32_t cell = prover->cell_of_scalar[LF_EXEC + i];
      f->now->cells[cell] = lf_difference(0, LF_IS_MASK);
      f->now->cells[prover->num_scalars + cell] = i == half ? 1 : lf_difference(0, LF_IS_MASK);
   }
   add_case(f, prover->nodes.data, f->now);
}

static void
follow_program(struct lf_prover *prover)
{
   struct follower f = {
      prover,
      .is_mask = lf_new(prover->ctx, bool, prover->num_cells),
      .now = lf_alloc(prover->ctx, 1, prover->lane_size),
      .on_edge = lf_alloc(prover->ctx, 1, prover->lane_size),
      .in_case = lf_alloc(prover->ctx, 1, prover->lane_size),
   };

   for (uint32_t i = 0; i < prover->p->num_scalars; i++) {
      if (prover->cell_of_scalar[i] != LF_NONE)
         f.is_mask[prover->num_scalars + prover->cell_of_scalar[i]] = prover->p->holds_masks[i];
   }
   for (uint32_t half = 0; half < prover->mask_size; half++)
      start_lane(&f, half);

   while (f.first_pending < prover->nodes.count && !lf_has_failed(prover)) {
      struct lf_node *node = &prover->nodes.data[f.first_pending++];
      for (struct lf_case *c = node->cases; c; c = c->next) {
         if (c->is_pending) {
            c->is_pending = false;
            run_case(&f, node, c);
         }
      }
   }
}

static const char *
prove(struct lf_prover *prover)
{
   static const char *const causes[] = {
      [LF_IS_MASK] = "gives a mask whose other lanes are used",
      [LF_TAKES_MASK] = "takes a number that depends on other lanes",
      [LF_VOTES] = "is a vote of the lanes",
      [LF_READS_LANE] = "reads another lane",
      [LF_IS_SKIPPED] = "is taken or not by other lanes, and a lane may depend on which",
   };
   const bool fits = lf_make_nodes(prover);

   prover->max_work =
      LF_MIN(WORK_FOR_ANY + (uint64_t)WORK_FOR_STEP * prover->instrs.count, MAX_WORK);
   if (fits)
      follow_program(prover);
   if (prover->objection)
      return lf_rdna_remark(prover->p->ctx,
                            prover->instrs.data[(prover->objection - LF_DIFFERS) / LF_NUM_CAUSES],
                            causes[prover->objection % LF_NUM_CAUSES]);
   if (!fits || lf_has_failed(prover))
      return "the program is too large to look into";

   for (uint32_t i = 0; i < prover->nodes.count; i++) {
      const struct lf_node *node = &prover->nodes.data[i];
      for (uint32_t k = 0; k < node->num_steps; k++)
         node->steps[k].is_active = !node->may_be_inactive;
   }
   return NULL;
}

const char *
lf_rdna_separate_lanes(struct lf_rdna_program *p)
{
   /* Lanes of a draw that need no others have the results that they would have in a full wave. */
   if (p->uses_missing_lanes && p->stage == LF_RDNA_COMPUTE)
      return lf_rdna_remark(p->ctx, p->uses_missing_lanes, "may use lanes that were not launched");
   lf_foreach_block(block, p) {
      if (block->is_checked)
         return lf_rdna_remark(p->ctx, lf_top(&block->steps).instr, "may stop some lanes for good");
   }

   const char *objection = NULL;
   for (uint32_t is_thorough = 0; is_thorough < 2; is_thorough++) {
      struct lf_prover prover = {lf_scratch_create(p->ctx), p, p->options->wave_size / 32,
                                 is_thorough};
      const char *found = prove(&prover);

      lf_scratch_free(prover.ctx);
      objection = found && objection ? objection : found;
      if (!found || !prover.objection)
         break;
   }
   return objection;
}
