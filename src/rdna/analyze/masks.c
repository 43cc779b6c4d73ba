/* SPDX-License-Identifier: MIT */

/* Finds the scalars that ever hold a mask, for each of which a lane keeps its bit. */

#include "rdna/analyze/lanes.h"

static bool
mark(bool *flags, uint32_t count, bool condition)
{
   bool has_changed = false;
   for (uint32_t i = 0; i < count && condition; i++) {
      has_changed |= !flags[i];
      flags[i] = true;
   }
   return has_changed;
}

static bool
may_hold_mask(const struct lf_rdna_program *p, const struct lf_rdna_operand *operand)
{
   return lf_is_scalar(operand) &&
          (p->holds_masks[operand->reg] || p->holds_masks[operand->reg + operand->size - 1]);
}

static bool
pass_masks_on(struct lf_rdna_program *p, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const enum lf_rdna_kind kind = instr->op->kind;
   const bool takes_mask =
      may_hold_mask(p, &instr->sources[0]) || may_hold_mask(p, &instr->sources[1]);
   const bool is_logic = kind >= LF_S_LOGIC && kind <= LF_S_SELECT;
   const struct lf_rdna_operand *result = kind == LF_V_CARRY ? &instr->carry : &instr->result;

   if (kind == LF_V_WRITE_LANE)
      return step->spill != LF_NONE && mark(p->holds_masks + step->spill, 1, takes_mask);
   return lf_is_scalar(result) && mark(p->holds_masks + result->reg, result->size,
                                       result->type == 'm' || (is_logic && takes_mask) ||
                                          (step->spill != LF_NONE && p->holds_masks[step->spill]));
}

void
lf_find_masks(struct lf_rdna_program *p)
{
   p->holds_masks = lf_new(p->ctx, bool, p->num_scalars);
   mark(p->holds_masks + LF_DISCARDED, 2, true);

   for (bool has_changed = mark(p->holds_masks + LF_EXEC, 2, true); has_changed;) {
      has_changed = false;
      for (uint32_t i = 0; i < p->blocks.count; i++) {
         lf_spend(p->ctx, 4 * (uint64_t)p->blocks.data[i].steps.count);
         for (uint32_t k = 0; k < p->blocks.data[i].steps.count; k++)
            has_changed |= pass_masks_on(p, &p->blocks.data[i].steps.data[k]);
      }
   }
}
