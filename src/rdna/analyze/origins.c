/* SPDX-License-Identifier: MIT */

/* Finds the scalars through which a descriptor passes that is chosen or indexed at run time. */

#include "rdna/analyze/program.h"

static bool
need(struct lf_rdna_program *p, uint32_t scalar, bool condition)
{
   const bool is_new = condition && !p->needs_origin[scalar];
   if (is_new)
      p->needs_origin[scalar] = true;
   return is_new;
}

static bool
need_for(struct lf_rdna_program *p, const struct lf_rdna_choice *choice,
         const struct lf_rdna_operand *descriptor)
{
   return need(p, descriptor->reg, choice->is_loaded && choice->is_dynamic);
}

static bool
pass_back(struct lf_rdna_program *p, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const struct lf_rdna_operand *sources = instr->sources;

   if (step->use)
      return need_for(p, &step->use->resource, &sources[LF_FROM_RESOURCE]) +
             need_for(p, &step->use->sampler, &sources[LF_FROM_SAMPLER]);
   if (step->spill != LF_NONE && instr->op->kind == LF_V_WRITE_LANE)
      return need(p, sources->reg, lf_is_scalar(sources) && p->needs_origin[step->spill]);
   if (!lf_is_scalar(&instr->result))
      return false;
   if (step->spill != LF_NONE)
      return need(p, step->spill, p->needs_origin[instr->result.reg]);

   bool has_changed = false;
   for (uint32_t word = 0; word < instr->result.size; word++) {
      for (uint32_t i = 0; i < 2; i++)
         has_changed |=
            need(p, sources[i].reg + word,
                 step->passes_on[word] >> i & 1 && p->needs_origin[instr->result.reg + word]);
   }
   return has_changed;
}

void
lf_rdna_find_origins(struct lf_rdna_program *p)
{
   p->needs_origin = lf_new(p->ctx, bool, p->num_scalars);

   for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (uint32_t i = p->blocks.count; i--;) {
         const struct lf_rdna_block *block = &p->blocks.data[i];
         lf_spend(p->ctx, 2 * (uint64_t)block->steps.count);
         for (uint32_t k = block->steps.count; k--;)
            has_changed |= pass_back(p, &block->steps.data[k]);
      }
   }
}
