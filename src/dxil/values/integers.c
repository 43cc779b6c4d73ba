/* SPDX-License-Identifier: MIT */

#include "dxil/values/integers.h"

#include "dxil/values/values.h"

/* Indices that are up to so many bytes from one value share its clamp. */
#define MAX_STEP (1u << 20)

static bool
is_number(const struct lf_lowering *l, uint32_t value)
{
   const struct lf_ir_value *source = lf_ir_value(l->ir, value);
   return lf_ir_is_number(source) && source->kind != LF_IR_UNDEF;
}

static uint32_t
known_zeros(struct lf_lowering *l, uint32_t value)
{
   return is_number(l, value) ? ~(uint32_t)lf_ir_number(l->ir, value)
                              : lf_facts_of(l, value)->zeros;
}

uint32_t
lf_upper_bound(struct lf_lowering *l, uint32_t value)
{
   return ~LF_MAX(known_zeros(l, value), lf_facts_of(l, value)->headroom);
}

void
lf_set_upper_bound(struct lf_lowering *l, uint64_t bound)
{
   if (l->component == LF_WHOLE_VALUE)
      lf_facts_of(l, l->instruction->result)->headroom = UINT32_MAX - LF_MIN(bound, UINT32_MAX);
}

bool
lf_is_disjoint_or(struct lf_lowering *l, const struct lf_ir_instruction *instruction)
{
   return instruction->variant == LF_IR_OR && is_number(l, instruction->operands[1]) &&
          (known_zeros(l, instruction->operands[0]) | known_zeros(l, instruction->operands[1])) ==
             UINT32_MAX;
}

static uint32_t
trailing_zeros(uint32_t zeros)
{
   return zeros & ~(zeros + 1);
}

static uint32_t
zeros_of_result(struct lf_lowering *l, const struct lf_ir_instruction *instruction)
{
   const uint32_t left = known_zeros(l, instruction->operands[0]),
                  right = known_zeros(l, instruction->operands[1]);
   const bool is_constant = is_number(l, instruction->operands[1]);

   switch (instruction->variant) {
   case LF_IR_ADD:
   case LF_IR_SUB:
      return trailing_zeros(left & right);
   case LF_IR_MUL:
      return (trailing_zeros(left) + 1) * (trailing_zeros(right) + 1) - 1;
   case LF_IR_SHL:
      return is_constant ? ~(~left << (~right & 31)) : trailing_zeros(left);
   case LF_IR_LSHR:
      return is_constant ? ~(~left >> (~right & 31)) : 0;
   case LF_IR_AND:
      return left | right;
   case LF_IR_OR:
   case LF_IR_XOR:
      return left & right;
   default:
      return 0;
   }
}

static uint64_t
bound_of_result(struct lf_lowering *l, const struct lf_ir_instruction *instruction)
{
   const uint64_t left = lf_upper_bound(l, instruction->operands[0]),
                  right = lf_upper_bound(l, instruction->operands[1]);
   const bool is_constant = is_number(l, instruction->operands[1]);

   switch (instruction->variant) {
   case LF_IR_ADD:
   case LF_IR_OR:
   case LF_IR_XOR:
      return left + right;
   case LF_IR_MUL:
      return left * right;
   case LF_IR_UDIV:
      return is_constant && right ? left / right : UINT32_MAX;
   case LF_IR_UREM:
      return is_constant && right ? right - 1 : UINT32_MAX;
   case LF_IR_SHL:
      return left << LF_MIN(is_constant ? right & 31 : right, 31);
   case LF_IR_LSHR:
      return is_constant ? left >> (right & 31) : left;
   case LF_IR_AND:
      return LF_MIN(left, right);
   default:
      return UINT32_MAX;
   }
}

void
lf_learn_integer(struct lf_lowering *l)
{
   const struct lf_ir_instruction *instruction = l->instruction;
   struct lf_facts *facts = lf_facts_of(l, instruction->result);

   facts->zeros = zeros_of_result(l, instruction);
   facts->is_sum = instruction->variant == LF_IR_ADD || lf_is_disjoint_or(l, instruction);
   lf_set_upper_bound(l, bound_of_result(l, instruction));
}

static uint32_t
size_of_step(struct lf_lowering *l, uint32_t value)
{
   return is_number(l, value) ? lf_distance(lf_ir_number(l->ir, value)) : lf_upper_bound(l, value);
}

/* In `base + step` the base is clamped, so that neighbouring elements stay neighbours. A base
 * below zero may then belong to an index that is in bounds, and is clamped as a signed number.
 */
uint32_t
lf_bound_index(struct lf_lowering *l, uint32_t value, uint32_t stride)
{
   struct lf_emitter *e = l->e;
   const struct lf_facts *facts = lf_facts_of(l, value);
   const uint32_t most = MAX_STEP / stride;
   const uint32_t highest = LF_MIN(UINT32_MAX / stride - most - 1, INT32_MAX);
   uint32_t step = 0, reach = 0;
   bool may_be_negative = false;

   if (lf_upper_bound(l, value) <= highest)
      return lf_get_scalar(l, value, LF_I32).id;

   for (uint32_t i = 2; facts->is_sum && !step && i-- > 0;) {
      if (size_of_step(l, facts->maker->operands[i]) <= most) {
         step = lf_get_scalar(l, facts->maker->operands[i], LF_I32).id;
         reach = size_of_step(l, facts->maker->operands[i]);
         value = facts->maker->operands[!i];
         may_be_negative = facts->maker->variant == LF_IR_ADD;
      }
   }
   may_be_negative |= lf_facts_of(l, value)->reach != 0;
   reach = LF_MAX(reach, LF_MIN(lf_facts_of(l, value)->reach, most));

   uint32_t id = lf_get_scalar(l, value, LF_I32).id;
   if (may_be_negative && lf_upper_bound(l, value) > INT32_MAX)
      id = lf_glsl(e, GLSLstd450SClamp, LF_I32, id, lf_uint(e, ~reach), lf_uint(e, highest));
   else if (lf_upper_bound(l, value) > highest)
      id = lf_glsl(e, GLSLstd450UMin, LF_I32, id, lf_uint(e, highest));
   return step ? lf_op(e, SpvOpIAdd, LF_I32, id, step) : id;
}
