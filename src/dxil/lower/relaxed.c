/* SPDX-License-Identifier: MIT */

#include "dxil/lower/relaxed.h"

static bool
is_widened(struct lf_lowering *l, uint32_t value)
{
   const struct lf_ir_instruction *maker = lf_facts_of(l, value)->maker;
   const struct lf_ir_type *type =
      maker && maker->opcode == LF_IR_PHI ? maker->type : lf_ir_value(l->ir, value)->type;
   return type ? type->is_widened : lf_facts_of(l, value)->is_widened;
}

/* Not every instruction's record names its type. */
static bool
gives_widened(struct lf_lowering *l, const struct lf_ir_instruction *instruction)
{
   if (instruction->opcode == LF_IR_BINARY || instruction->opcode == LF_IR_SELECT) {
      const uint32_t *last = &instruction->operands[instruction->num_operands - 1];
      return is_widened(l, last[0]) || is_widened(l, last[-1]);
   }
   if (instruction->opcode == LF_IR_EXTRACT) {
      const struct lf_ir_instruction *maker = lf_facts_of(l, instruction->operands[0])->maker;
      const struct lf_ir_type *type = maker ? maker->type : NULL;
      return type && type->kind == LF_IR_STRUCT && instruction->variant < type->count &&
             lf_ir_type(l->ir, type->parts[instruction->variant])->is_widened;
   }
   return instruction->type && instruction->type->is_widened;
}

void
lf_relax_result(struct lf_lowering *l, uint32_t first_id)
{
   const struct lf_ir_instruction *instruction = l->instruction;
   if (!lf_layer_asks(l, LF_LAYER_RELAXED_MINIMUM) || instruction->result == LF_IR_NO_RESULT ||
       !gives_widened(l, instruction))
      return;

   const struct lf_lowered *result = lf_entry(l, instruction->result);
   lf_facts_of(l, instruction->result)->is_widened = true;
   if (result->kind == LF_LOWERED_SCALAR && result->scalar.id >= first_id &&
       (instruction->opcode == LF_IR_BINARY || instruction->opcode == LF_IR_CALL))
      lf_decorate(l->e, result->scalar.id, SpvDecorationRelaxedPrecision);
}
