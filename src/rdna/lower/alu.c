/* SPDX-License-Identifier: MIT */

/* The instructions that only compute. */

#include <string.h>

#include "rdna/lower/lower.h"

static void
set_scc(struct lf_rdna_lowering *l, uint32_t condition)
{
   lf_rdna_set_scalar(l, LF_SCC, lf_bool_to_word(l->e, condition), 0);
}

static uint32_t
get_scc(struct lf_rdna_lowering *l)
{
   return lf_rdna_is_nonzero(l, &(struct lf_rdna_operand){LF_SCC, 1}, false);
}

/* On a word, or on a lane's bit of it. */
static uint32_t
apply_logic(struct lf_rdna_lowering *l, bool is_bit, uint32_t word)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   const enum lf_scalar type = is_bit ? LF_BOOL : LF_I32;
   const SpvOp invert = is_bit ? SpvOpLogicalNot : SpvOpNot;
   const SpvOp combine = !is_bit                              ? op->calculation
                         : op->calculation == SpvOpBitwiseAnd ? SpvOpLogicalAnd
                         : op->calculation == SpvOpBitwiseOr  ? SpvOpLogicalOr
                                                              : SpvOpLogicalNotEqual;
   uint32_t v[2];

   for (uint32_t i = 0; i < 2; i++)
      v[op->flags & LF_SWAPS ? !i : i] =
         (is_bit ? lf_rdna_get_bit : lf_rdna_get_word)(l, &l->instr->sources[i], word);

   if (op->kind == LF_S_SELECT)
      return lf_op(e, SpvOpSelect, type, get_scc(l), v[0], v[1]);
   if (op->flags & LF_INVERTS_SECOND)
      v[1] = lf_op(e, invert, type, v[1]);
   if (op->calculation != SpvOpCopyObject)
      v[0] = lf_op(e, combine, type, v[0], v[1]);
   return op->flags & LF_INVERTS ? lf_op(e, invert, type, v[0]) : v[0];
}

static void
lower_logic(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = l->instr;
   const bool saves = instr->op->kind == LF_S_SAVE_EXEC;
   const struct lf_rdna_operand result = lf_rdna_logic_result(instr);

   for (uint32_t i = 0; i < result.size; i++) {
      const uint32_t value = apply_logic(l, false, i);
      const uint32_t bit =
         !l->in_subgroup && l->program->holds_masks[result.reg + i] ? apply_logic(l, true, i) : 0;

      if (saves && lf_is_scalar(&instr->result)) {
         uint32_t old_value, old_bit;
         lf_rdna_get_scalar(l, LF_EXEC + i, &old_value, &old_bit);
         lf_rdna_set_scalar(l, instr->result.reg + i, old_value, old_bit);
      }
      lf_rdna_set_scalar(l, result.reg + i, value, bit);
   }
   if (lf_writes_scc(instr->op))
      set_scc(l, lf_rdna_is_nonzero(l, &result, step->tests_own_bit));
}

static void
read_sources(struct lf_rdna_lowering *l, uint32_t values[3])
{
   for (uint32_t i = 0; i < 3; i++) {
      const uint32_t place = i < 2 && l->instr->op->flags & LF_SWAPS ? !i : i;
      values[place] = l->instr->sources[i].size ? lf_rdna_read(l, &l->instr->sources[i]) : 0;
   }
}

/* Takes the sum or difference of the first two values, and `carry` if it is not 0.
 * Returns the carry out.
 */
static uint32_t
add_carry(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t carry, uint32_t *result)
{
   struct lf_emitter *e = l->e;
   const SpvOp op = l->instr->op->calculation;
   const uint32_t first = *result;
   const uint32_t out = op == SpvOpISub ? lf_op(e, SpvOpULessThan, LF_BOOL, v[0], v[1])
                                        : lf_op(e, SpvOpULessThan, LF_BOOL, first, v[1]);

   if (op == (SpvOp)LF_CALC_SHIFT_ADD)
      return lf_op(e, SpvOpLogicalOr, LF_BOOL, out,
                   lf_op(e, SpvOpUGreaterThan, LF_BOOL, v[0],
                         lf_uint(e, UINT32_MAX >> l->instr->op->argument)));
   if (!carry)
      return out;

   *result = lf_op(e, op, LF_I32, first, lf_bool_to_word(e, carry));
   return lf_op(
      e, SpvOpLogicalOr, LF_BOOL, out,
      lf_op(e, op == SpvOpISub ? SpvOpUGreaterThan : SpvOpULessThan, LF_BOOL, *result, first));
}

static uint32_t
overflows(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t result)
{
   struct lf_emitter *e = l->e;
   const uint32_t is_negative = lf_op(e, SpvOpSLessThan, LF_BOOL, v[1], lf_uint(e, 0));
   const SpvOp compare =
      l->instr->op->calculation == SpvOpISub ? SpvOpSGreaterThan : SpvOpSLessThan;
   return lf_op(e, SpvOpLogicalNotEqual, LF_BOOL, is_negative,
                lf_op(e, compare, LF_BOOL, result, v[0]));
}

static void
lower_scalar(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   uint32_t v[3] = {0};

   read_sources(l, v);
   uint32_t result = lf_rdna_calculate(l, op->calculation, v);

   if (op->kind == LF_S_COMPARE)
      set_scc(l, op->flags & LF_INVERTS ? lf_op(e, SpvOpLogicalNot, LF_BOOL, result) : result);
   else if (op->then)
      set_scc(l, lf_op(e, op->then, LF_BOOL, v[0], v[1]));
   else if (op->flags & LF_SETS_CARRY)
      set_scc(l, add_carry(l, v, op->flags & LF_TAKES_CARRY ? get_scc(l) : 0, &result));
   else if (op->flags & LF_SETS_OVERFLOW)
      set_scc(l, overflows(l, v, result));
   else if (op->flags & LF_SETS_NONZERO)
      set_scc(l, lf_op(e, SpvOpINotEqual, LF_BOOL, result,
                       lf_constant(e, lf_rdna_type(op->types[0]), 0)));

   if (l->instr->result.size)
      lf_rdna_write(l, &l->instr->result, result);
}

static uint32_t
saturate(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t result)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;

   if (op->types[0] == 'f')
      return lf_glsl(e, GLSLstd450NMin, LF_F32,
                     lf_glsl(e, GLSLstd450NMax, LF_F32, result, lf_float(e, LF_F32, 0)),
                     lf_float(e, LF_F32, 1));
   if (!(op->flags & LF_IS_SIGNED))
      return lf_op(e, SpvOpSelect, LF_I32, add_carry(l, v, 0, &result),
                   lf_uint(e, op->calculation == SpvOpIAdd ? UINT32_MAX : 0), result);

   const uint32_t limit =
      lf_op(e, SpvOpBitwiseXor, LF_I32, lf_bit_field(e, v[0], 31, 1, true), lf_uint(e, INT32_MAX));
   return lf_op(e, SpvOpSelect, LF_I32, overflows(l, v, result), limit, result);
}

static void
lower_vector(struct lf_rdna_lowering *l)
{
   static const float scales[] = {1, 2, 4, 0.5F};
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;
   const struct lf_rdna_op *op = instr->op;
   const bool has_second = op->then && op->calculation != LF_CALC_MEDIAN;
   uint32_t v[3] = {0}, last = 0;

   read_sources(l, v);
   if (has_second) {
      last = v[strlen(op->types) - 2];
      v[strlen(op->types) - 2] = 0;
   }

   uint32_t result = lf_rdna_calculate(l, op->calculation, v);
   if (has_second)
      result = lf_rdna_calculate(l, op->then, (uint32_t[]){result, last, 0});
   if (op->flags & LF_INVERTS)
      result = op->kind == LF_V_COMPARE ? lf_op(e, SpvOpLogicalNot, LF_BOOL, result)
                                        : lf_op(e, SpvOpNot, LF_I32, result);
   if (instr->scale)
      result = lf_op(e, SpvOpFMul, LF_F32, result, lf_float(e, LF_F32, scales[instr->scale]));
   lf_rdna_write(l, &instr->result, instr->clamps ? saturate(l, v, result) : result);
}

/* The carry out of a wide multiply-add is bit 64 of the exact result. */
static void
lower_carry(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;
   uint32_t v[3] = {0}, result, carry;

   read_sources(l, v);
   if (instr->result.size == 1) {
      result = lf_rdna_calculate(l, instr->op->calculation, v);
      carry = add_carry(l, v, v[2], &result);
   } else {
      const bool is_signed = instr->op->calculation == SpvOpSMulExtended;
      const enum lf_scalar type = LF_I64;
      const uint32_t zero = lf_constant(e, type, 0);

      for (uint32_t i = 0; i < 2; i++)
         v[i] = lf_op(e, is_signed ? SpvOpSConvert : SpvOpUConvert, type, v[i]);
      const uint32_t product = lf_op(e, SpvOpIMul, type, v[0], v[1]);
      result = lf_op(e, SpvOpIAdd, type, product, v[2]);
      carry = lf_op(e, SpvOpULessThan, LF_BOOL, result, product);
      if (is_signed)
         carry = lf_op(e, SpvOpLogicalNotEqual, LF_BOOL, carry,
                       lf_op(e, SpvOpSLessThan, LF_BOOL,
                             lf_op(e, SpvOpBitwiseXor, type, product, v[2]), zero));
   }
   lf_rdna_write(l, &instr->result, result);
   lf_rdna_write(l, &instr->carry, carry);
}

static uint32_t
picked_lane(struct lf_rdna_lowering *l)
{
   return lf_mask_bits(l->e, lf_rdna_get_word(l, &l->instr->sources[1], 0),
                       l->program->options->wave_size - 1);
}

/* With none active, the first lane counts. */
static uint32_t
first_active_lane(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_operand exec = {LF_EXEC, l->program->options->wave_size / 32};
   uint32_t words[2];

   for (uint32_t i = 0; i < exec.size; i++)
      words[i] = lf_rdna_get_word(l, &exec, i);
   return lf_glsl(e, GLSLstd450SMax, LF_I32, lf_lowest_bit(e, words, exec.size), lf_uint(e, 0));
}

static void
read_lane(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = l->instr;
   uint32_t value, bit = 0;

   if (step->spill != LF_NONE) {
      lf_rdna_get_scalar(l, step->spill, &value, &bit);
   } else {
      value = lf_rdna_read_bits(l, &instr->sources[0]);
      if (l->in_subgroup) {
         const struct lf_rdna_options *options = l->program->options;
         const uint32_t rest = options->local_size % options->wave_size;
         if (rest && instr->sources[1].size &&
             (instr->sources[1].reg != LF_CONSTANT ||
              instr->sources[1].value % options->wave_size >= rest))
            lf_rdna_refuse(l->ctx, instr, "may read a lane that the group's last wave has not");

         value = lf_read_lane(l->e, LF_I32, value,
                              instr->sources[1].size ? picked_lane(l) : first_active_lane(l));
      }
   }
   if (lf_is_scalar(&instr->result))
      lf_rdna_set_scalar(l, instr->result.reg, value, bit);
}

static void
write_lane(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   const struct lf_rdna_operand *source = &l->instr->sources[0];
   const uint32_t value = lf_rdna_get_word(l, source, 0);

   if (step->spill != LF_NONE)
      lf_rdna_set_scalar(l, step->spill, value, l->in_subgroup ? 0 : lf_rdna_get_bit(l, source, 0));
   lf_rdna_set_vgpr(l, l->instr->result.reg, value,
                    lf_op(l->e, SpvOpIEqual, LF_BOOL, l->lane, picked_lane(l)));
}

static uint32_t
count_lanes(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t below =
      lf_op(e, SpvOpISub, LF_I32, l->lane, lf_uint(e, 32 * l->instr->op->argument));
   const uint32_t count =
      lf_glsl(e, GLSLstd450SClamp, LF_I32, below, lf_uint(e, 0), lf_uint(e, 32));
   const uint32_t bits = lf_op(e, SpvOpBitFieldUExtract, LF_I32,
                               lf_rdna_read(l, &l->instr->sources[0]), lf_uint(e, 0), count);
   const uint32_t found = lf_op(e, SpvOpBitCount, LF_I32, bits);
   return lf_op(e, SpvOpIAdd, LF_I32, found, lf_rdna_read(l, &l->instr->sources[1]));
}

static uint32_t
select_by_mask(struct lf_rdna_lowering *l)
{
   const uint32_t condition = lf_rdna_read(l, &l->instr->sources[2]);
   const uint32_t without = lf_rdna_read_bits(l, &l->instr->sources[0]);
   return lf_op(l->e, SpvOpSelect, LF_I32, condition, lf_rdna_read_bits(l, &l->instr->sources[1]),
                without);
}

void
lf_rdna_lower_alu(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   switch (l->instr->op->kind) {
   case LF_S_LOGIC:
   case LF_S_SAVE_EXEC:
   case LF_S_SELECT:
      lower_logic(l, step);
      break;
   case LF_S_ALU:
   case LF_S_COMPARE:
      lower_scalar(l);
      break;
   case LF_V_READ_LANE:
      read_lane(l, step);
      break;
   case LF_V_WRITE_LANE:
      write_lane(l, step);
      break;
   case LF_V_CARRY:
      lower_carry(l);
      break;
   case LF_V_SELECT:
      lf_rdna_write(l, &l->instr->result, select_by_mask(l));
      break;
   case LF_V_COUNT_LANES:
      lf_rdna_write(l, &l->instr->result, count_lanes(l));
      break;
   default:
      lower_vector(l);
      break;
   }
}
