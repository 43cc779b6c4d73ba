/* SPDX-License-Identifier: MIT */

/* Finds which scalars hold lane masks, and which lanes those may have.
 *
 * A wave can have fewer invocations than lanes. A program may still turn the missing lanes on, as
 * compilers do to reduce a value over the wave.
 */

#include <string.h>

#include "rdna/analyze/program.h"

enum {
   IS_MASK = 1 << 0, /* it comes from EXEC or from a vector instruction */
   HAS_MISSING = 1 << 1,
   HAS_INACTIVE = 1 << 2,
   HAS_ANY = HAS_MISSING | HAS_INACTIVE,
};

struct finder {
   struct lf_rdna_program *p;
   uint32_t mask_size;
   uint64_t missing; /* the lanes that some wave may lack */
   uint8_t *now;

   /* Registers are also only moved in missing lanes, to save them. */
   const struct lf_rdna_instr *reads_any_lane;
   bool moves_in_missing;
};

static uint8_t
flags_of(const struct finder *f, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (lf_is_scalar(operand))
      return word < operand->size ? f->now[operand->reg + word] : 0;

   const uint32_t bits = operand->value >> 32 * word;
   const uint32_t missing = operand->size == f->mask_size ? f->missing >> 32 * word : UINT32_MAX;
   return (bits ? HAS_INACTIVE : 0) | (bits & missing ? HAS_MISSING : 0);
}

static uint8_t
all_flags(const struct finder *f, const struct lf_rdna_operand *operand)
{
   uint8_t flags = 0;
   for (uint32_t i = 0; i < operand->size; i++)
      flags |= flags_of(f, operand, i);
   return flags;
}

static void
set(struct finder *f, uint32_t scalar, uint8_t flags)
{
   f->now[scalar] = flags;
   f->p->holds_masks[scalar] |= flags & IS_MASK;
}

static void
set_all(struct finder *f, const struct lf_rdna_operand *operand, uint8_t flags)
{
   for (uint32_t i = 0; i < operand->size && lf_is_scalar(operand); i++)
      set(f, operand->reg + i, flags);
}

static void
note_test(const struct finder *f, struct lf_rdna_step *step, const struct lf_rdna_operand *operand)
{
   const uint8_t flags = all_flags(f, operand);
   step->tests_own_bit = operand->size == f->mask_size && flags & IS_MASK;
   step->tests_only_active = !(flags & HAS_INACTIVE);
}

static uint8_t
combine(const struct finder *f, const struct lf_rdna_instr *instr, uint32_t word)
{
   const struct lf_rdna_op *op = instr->op;
   const bool swaps = op->flags & LF_SWAPS;
   const uint8_t a = flags_of(f, &instr->sources[swaps], word),
                 b = flags_of(f, &instr->sources[!swaps], word) |
                     (op->flags & LF_INVERTS_SECOND ? HAS_ANY : 0);
   const uint8_t lanes = op->calculation == SpvOpBitwiseAnd ? a & b : a | b;

   /* Half of a mask may be moved to the other half. */
   const bool is_whole = instr->result.size == f->mask_size;
   return ((a | b) & IS_MASK) | (op->flags & LF_INVERTS || !is_whole ? HAS_ANY : lanes);
}

static void
visit_logic(struct finder *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const struct lf_rdna_operand result = lf_rdna_logic_result(instr);

   for (uint32_t i = 0; i < result.size; i++) {
      const uint8_t flags = combine(f, instr, i);
      if (instr->op->kind == LF_S_SAVE_EXEC && lf_is_scalar(&instr->result))
         set(f, instr->result.reg + i,
             instr->op->flags & LF_SAVES_NEW ? flags : f->now[LF_EXEC + i]);
      set(f, result.reg + i, flags);
   }
   if (lf_writes_scc(instr->op))
      note_test(f, step, &result);
}

static bool
compares_with_zero(const struct lf_rdna_instr *instr)
{
   return instr->op->kind == LF_S_COMPARE && instr->sources[1].reg == LF_CONSTANT &&
          !instr->sources[1].value &&
          (instr->op->calculation == SpvOpIEqual || instr->op->calculation == SpvOpINotEqual);
}

static void
visit_scalar(struct finder *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const bool has_whole_quads =
      f->p->stage == LF_RDNA_PIXEL || (f->p->stage == LF_RDNA_COMPUTE && f->p->local_size % 4 == 0);
   const bool keeps_lanes = instr->op->calculation == LF_CALC_WHOLE_QUADS && has_whole_quads;

   if (compares_with_zero(instr) || (instr->op->kind == LF_S_BRANCH && instr->sources[0].size))
      note_test(f, step, &instr->sources[0]);
   set_all(f, &instr->result,
           keeps_lanes ? all_flags(f, &instr->sources[0]) | HAS_INACTIVE : HAS_ANY);
}

/* The halves of a mask are taken to come back from spills as they went there. */
static void
visit_lane(struct finder *f, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;

   if (instr->op->kind == LF_V_WRITE_LANE) {
      f->moves_in_missing = true;
      if (step->spill != LF_NONE)
         set(f, step->spill, flags_of(f, &instr->sources[0], 0) | HAS_INACTIVE);
   } else {
      set_all(f, &instr->result, step->spill == LF_NONE ? HAS_ANY : f->now[step->spill]);
      if (step->spill == LF_NONE && (instr->sources[1].size || step->has_missing_lanes))
         f->reads_any_lane = instr;
   }
}

static void
visit_vector(struct finder *f, const struct lf_rdna_step *step, uint8_t of_exec)
{
   const struct lf_rdna_instr *instr = step->instr;
   const bool stays_in_quad = instr->dpp.form == LF_DPP_16 && instr->dpp.control < 0x100;

   if (instr->dpp.reads_inactive && !stays_in_quad)
      f->reads_any_lane = instr;
   if (step->has_missing_lanes &&
       (lf_is_vector_copy(instr) || instr->op->kind == LF_V_SWAP || lf_uses_scratch(step)))
      f->moves_in_missing = true;
   else if (step->has_missing_lanes)
      f->p->uses_missing_lanes = instr;

   set_all(f, instr->op->kind == LF_V_COMPARE ? &instr->result : &instr->carry, of_exec | IS_MASK);
}

static void
visit(void *data, uint8_t *flags, struct lf_rdna_block *block)
{
   struct finder *f = data;
   const struct lf_rdna_operand exec = {LF_EXEC, f->mask_size};

   f->now = flags;
   lf_foreach_step(step, block) {
      const enum lf_rdna_kind kind = step->instr->op->kind;
      const uint8_t of_exec = all_flags(f, &exec);

      step->has_missing_lanes = f->missing && of_exec & HAS_MISSING;
      if (kind >= LF_S_LOGIC && kind <= LF_S_SELECT)
         visit_logic(f, step);
      else if (kind < LF_V_READ_LANE)
         visit_scalar(f, step);
      else if (kind < LF_V_ALU)
         visit_lane(f, step);
      else
         visit_vector(f, step, of_exec);

      if (!lf_writes_exec(step->instr))
         continue;
      for (uint32_t i = 0; i < f->p->num_scalars; i++)
         flags[i] = i - LF_EXEC < f->mask_size ? (flags[i] & HAS_MISSING) | IS_MASK
                                               : flags[i] | HAS_INACTIVE;
   }
}

void
lf_rdna_find_masks(struct lf_rdna_program *p)
{
   const uint32_t rest = p->local_size % p->options->wave_size;
   struct finder f = {
      p,
      p->options->wave_size / 32,
      p->stage != LF_RDNA_COMPUTE ? UINT64_MAX
      : rest                      ? UINT64_MAX << rest
                                  : 0,
      memset(lf_new(p->ctx, uint8_t, p->num_scalars), HAS_ANY, p->num_scalars),
   };

   p->holds_masks = lf_new(p->ctx, bool, p->num_scalars);
   set_all(&f, &(struct lf_rdna_operand){LF_EXEC, f.mask_size}, IS_MASK);
   lf_rdna_flow(p, f.now, p->num_scalars, visit, &f);

   if (f.missing && f.moves_in_missing && !p->uses_missing_lanes)
      p->uses_missing_lanes = f.reads_any_lane;
}
