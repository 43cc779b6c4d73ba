/* SPDX-License-Identifier: MIT */

/* Proves that each lane gets the same results on its own as in its wave.
 *
 * A lane on its own has only its own bit of a mask. It takes a branch on EXEC by that bit, where
 * its wave goes by all of them. The proof follows one lane through both runs at once, and gives
 * each register a value that says whether the two runs agree on it:
 *
 *    steps.c     takes those values through an instruction
 *    states.c    joins them where ways meet
 *    nodes.c     cuts the program at each change of EXEC
 *    detours.c   follows the ways that a wave may take for the sake of its other lanes
 *    lanes.c     follows the ways that both runs take together
 *
 * It fails if the lane may store, export or lose its way by a value on which the runs may differ.
 */

#ifndef LF_RDNA_ANALYZE_LANES_LANES_H
#define LF_RDNA_ANALYZE_LANES_LANES_H

#include "rdna/analyze/program.h"

/* A value is a constant, a symbol, or a difference. Two registers with the same symbol are equal.
 * The lowest bit of a mask's bit inverts it. A difference has the step and the cause that made it.
 */
#define LF_SYMBOL  (1u << 30)
#define LF_DIFFERS (1u << 31)

enum lf_cause {
   LF_IS_MASK, /* the number of a mask, or a bit that is not the lane's own */
   LF_TAKES_MASK,
   LF_VOTES,
   LF_READS_LANE,
   LF_IS_SKIPPED,
   LF_NUM_CAUSES = 8,
};

static inline uint32_t
lf_difference(uint32_t step, enum lf_cause cause)
{
   return LF_DIFFERS | (step * LF_NUM_CAUSES + cause);
}

static inline bool
lf_differs(uint32_t value)
{
   return value >= LF_DIFFERS;
}

static inline bool
lf_is_symbol(uint32_t value)
{
   return value >= LF_SYMBOL && !lf_differs(value);
}

/* What is known of a lane at one place. Only the registers that the program names have cells:
 *
 *    | scalars' numbers | the lane's bit of each | VGPRs | words of scratch memory | the rest of it
 * |
 *
 * SCC's bit is its value in the run alone, and is at most its value in the wave.
 *
 * A byte for each cell follows them, and says whether it is *even*: the wave's last write of it had
 * the lane active, and gave all active lanes the same. If that holds for every lane that can be
 * active at a place, they all have the same value.
 */
struct lf_lane {
   uint32_t half; /* of a wave of 64, which says in which word of a mask its bit is */
   uint32_t cells[];
};

/* Steps that are run with one EXEC, and end with a change of it or with their block. */
struct lf_node {
   struct lf_rdna_step *steps;
   uint32_t num_steps, first_step; /* the second is its number in the program */
   lf_u32_vec successors;

   bool is_harmless; /* it only has scalar code, and moves of VGPRs */
   bool needs_all;   /* it has an effect on an inactive lane too */
   bool may_be_inactive;
   uint8_t *is_live; /* by cell */

   struct lf_case *cases;
   uint8_t *is_even; /* for all the cases in which the lane is active */
   struct lf_visit *visit;
};

/* Which way a node's last step goes: 1 if what it tests is not zero. */
struct lf_outcome {
   uint32_t in_wave, alone;
};

struct lf_prover {
   struct lf_context *ctx;
   struct lf_rdna_program *p;
   uint32_t mask_size;
   bool is_thorough;

   uint32_t *cell_of_scalar, cell_of_vgpr[LF_NUM_VGPRS];
   uint32_t num_scalars, first_slot, num_cells;
   size_t lane_size;

   LF_VEC(struct lf_node) nodes;
   LF_VEC(const struct lf_rdna_instr *) instrs; /* by step */

   struct lf_pair *pairs; /* for states.c */
   uint32_t num_pairs, num_joins;

   LF_VEC(struct lf_visit *) visits; /* these two are for detours.c */
   lf_u32_vec pending;

   uint64_t work, max_work; /* in cells */
   uint32_t objection;      /* a difference, or 0 */
};

static inline uint8_t *
lf_evenness(const struct lf_prover *prover, struct lf_lane *lane)
{
   return (uint8_t *)(lane->cells + prover->num_cells);
}

static inline uint32_t
lf_exec_bit(const struct lf_prover *prover, const struct lf_lane *lane)
{
   return lane->cells[prover->num_scalars + prover->cell_of_scalar[LF_EXEC + lane->half]];
}

static inline void
lf_object(struct lf_prover *prover, uint32_t value)
{
   if (lf_differs(value) && !prover->objection)
      prover->objection = value;
}

static inline bool
lf_has_failed(const struct lf_prover *prover)
{
   return prover->objection || prover->work > prover->max_work;
}

/* Whether the lane may take that edge, if the node's outcome has that value. */
static inline bool
lf_may_take(const struct lf_node *node, uint32_t edge, uint32_t outcome)
{
   const struct lf_rdna_op *op = node->steps[node->num_steps - 1].instr->op;
   return outcome > 1 || node->successors.count == 1 || op->kind != LF_S_BRANCH ||
          outcome == (edge == !!(op->flags & LF_INVERTS));
}

/* nodes.c: returns false if the program is too large. */
bool lf_make_nodes(struct lf_prover *prover);

/* steps.c */

enum lf_company {
   LF_TOGETHER,
   LF_MAYBE_ALONE, /* on a detour, at a place where the run alone may be */
   LF_ONLY_IN_WAVE,
};

struct lf_outcome lf_run_node(struct lf_prover *prover, struct lf_node *node, struct lf_lane *lane,
                              enum lf_company company);

/* states.c. The joins return whether `into` has changed. */

/* For ways that both runs take together. The result's symbols are numbered by cell. */
bool lf_join_together(struct lf_prover *prover, struct lf_lane *into, const struct lf_lane *other);
/* For ways of which each run may take another. What is not the same becomes that difference. */
bool lf_join_apart(struct lf_prover *prover, struct lf_lane *into, struct lf_lane *other,
                   uint32_t difference);

/* Puts a constant in the place of a mask's bit that is a symbol. */
void lf_assume(const struct lf_prover *prover, struct lf_lane *lane, uint32_t bit, bool value);

/* detours.c: follows the node's edges, or if `outcome` is NULL the node itself, until all ways have
 * met. Returns the node where they do, with `lane` as it is there, or NULL if they have all ended.
 */
struct lf_node *lf_take_detour(struct lf_prover *prover, struct lf_node *node,
                               const struct lf_outcome *outcome, struct lf_lane *lane);

#endif
