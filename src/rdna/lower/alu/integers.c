/* SPDX-License-Identifier: MIT */

#include "rdna/lower/alu/alu.h"

/* Of the result's type, or for a comparison of the first source's. */
static enum lf_scalar
type_of(const struct lf_rdna_lowering *l)
{
   const char *types = l->instr->op->types;
   return lf_rdna_type(types[lf_rdna_type(types[0]) == LF_BOOL]);
}

static uint32_t
shift(struct lf_emitter *e, SpvOp op, enum lf_scalar type, uint32_t value, uint32_t amount)
{
   return lf_op(e, op, type, value, lf_mask_bits(e, amount, lf_scalar_bits(type) - 1));
}

static uint32_t
shifted_left(struct lf_emitter *e, uint32_t value, uint32_t amount)
{
   return shift(e, SpvOpShiftLeftLogical, LF_I32, value, amount);
}

/* A scalar instruction has the offset and the width in one source. Vulkan's fields have 32 bits. */
static uint32_t
bit_field(struct lf_emitter *e, SpvOp op, enum lf_scalar type, const uint32_t v[3])
{
   const SpvOp right =
      op == SpvOpBitFieldSExtract ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical;
   const uint32_t width =
      v[2] ? lf_mask_bits(e, v[2], 31)
           : lf_glsl(e, GLSLstd450UMin, LF_I32, lf_bit_field(e, v[1], 16, 7, false),
                     lf_uint(e, lf_scalar_bits(type)));
   const uint32_t rest = shift(e, right, type, v[0], v[1]);

   if (type == LF_I32)
      return lf_op(e, op, LF_I32, rest, lf_uint(e, 0), width);

   const uint32_t above = lf_op(e, SpvOpSNegate, LF_I32, width);
   return lf_op(e, SpvOpSelect, type, lf_is(e, SpvOpIEqual, width, 0), lf_constant(e, type, 0),
                shift(e, right, type, shift(e, SpvOpShiftLeftLogical, type, rest, above), above));
}

/* Each byte of the selector picks a byte of the two sources, the sign of a half, 0 or 255. */
static uint32_t
permute(struct lf_emitter *e, const uint32_t v[3])
{
   uint32_t result = lf_uint(e, 0);

   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t pick = lf_bit_field(e, v[2], 8 * i, 8, false);
      const uint32_t is_byte = lf_op(e, SpvOpULessThan, LF_BOOL, pick, lf_uint(e, 8));
      const uint32_t sign =
         lf_op(e, SpvOpIAdd, LF_I32, shifted_left(e, pick, lf_uint(e, 4)), lf_uint(e, 15));
      const uint32_t first =
         lf_op(e, SpvOpSelect, LF_I32, is_byte, shifted_left(e, pick, lf_uint(e, 3)), sign);
      const uint32_t word = lf_op(
         e, SpvOpSelect, LF_I32,
         lf_op(e, SpvOpINotEqual, LF_BOOL, lf_mask_bits(e, first, 32), lf_uint(e, 0)), v[0], v[1]);
      const uint32_t count = lf_op(e, SpvOpSelect, LF_I32, is_byte, lf_uint(e, 8), lf_uint(e, 1));
      const uint32_t found =
         lf_op(e, SpvOpBitFieldSExtract, LF_I32, word, lf_mask_bits(e, first, 31), count);
      const uint32_t fixed =
         lf_op(e, SpvOpSelect, LF_I32, lf_op(e, SpvOpIEqual, LF_BOOL, pick, lf_uint(e, 12)),
               lf_uint(e, 0), lf_uint(e, 255));
      const uint32_t byte =
         lf_op(e, SpvOpSelect, LF_I32, lf_op(e, SpvOpULessThan, LF_BOOL, pick, lf_uint(e, 12)),
               found, fixed);
      result =
         lf_op(e, SpvOpBitFieldInsert, LF_I32, result, byte, lf_uint(e, 8 * i), lf_uint(e, 8));
   }
   return result;
}

/* -1 stays -1. */
static uint32_t
from_the_top(struct lf_emitter *e, uint32_t position)
{
   const uint32_t is_none = lf_op(e, SpvOpSLessThan, LF_BOOL, position, lf_uint(e, 0));
   return lf_op(e, SpvOpSelect, LF_I32, is_none, position,
                lf_op(e, SpvOpISub, LF_I32, lf_uint(e, 31), position));
}

static uint32_t
search_pair(struct lf_emitter *e, uint32_t calculation, uint32_t value)
{
   uint32_t words[2], found[2];

   lf_split_words(e, value, words);
   if (calculation == SpvOpBitCount)
      return lf_count_bits(e, words, 2);
   if (calculation == LF_CALC_GLSL + GLSLstd450FindILsb)
      return lf_lowest_bit(e, words, 2);

   for (uint32_t i = 0; i < 2; i++) {
      const uint32_t word =
         calculation == LF_CALC_LEADING_ZEROS
            ? words[i]
            : lf_op(e, SpvOpBitwiseXor, LF_I32, words[i], lf_bit_field(e, words[1], 31, 1, true));
      found[i] = from_the_top(e, lf_glsl(e, GLSLstd450FindUMsb, LF_I32, word));
   }
   return lf_glsl(e, GLSLstd450UMin, LF_I32, found[1], lf_with(e, SpvOpBitwiseOr, found[0], 32));
}

static uint32_t
reverse_pair(struct lf_emitter *e, uint32_t value)
{
   uint32_t words[2];

   lf_split_words(e, value, words);
   for (uint32_t i = 0; i < 2; i++)
      words[i] = lf_op(e, SpvOpBitReverse, LF_I32, words[i]);
   return lf_join_words(e, LF_I64, words[1], words[0]);
}

static uint32_t
whole_quads(struct lf_emitter *e, uint32_t word)
{
   for (uint32_t distance = 1; distance <= 2; distance++)
      word =
         lf_op(e, SpvOpBitwiseOr, LF_I32, word, lf_with(e, SpvOpShiftRightLogical, word, distance));
   return lf_with(e, SpvOpIMul, lf_mask_bits(e, word, 0x11111111), 0xf);
}

static uint32_t
double_each_bit(struct lf_emitter *e, uint32_t half)
{
   static const uint32_t masks[] = {0x00ff00ff, 0x0f0f0f0f, 0x33333333, 0x55555555};

   for (uint32_t i = 0; i < LF_ARRAY_SIZE(masks); i++)
      half = lf_mask_bits(
         e, lf_op(e, SpvOpBitwiseOr, LF_I32, half, lf_with(e, SpvOpShiftLeftLogical, half, 8 >> i)),
         masks[i]);
   return lf_with(e, SpvOpIMul, half, 3);
}

static uint32_t
spread_bits(struct lf_emitter *e, uint32_t calculation, enum lf_scalar type, uint32_t value)
{
   uint32_t words[2];

   if (type == LF_I32)
      return whole_quads(e, value);
   if (calculation == LF_CALC_WHOLE_QUADS)
      lf_split_words(e, value, words);
   for (uint32_t i = 0; i < 2; i++)
      words[i] = calculation == LF_CALC_WHOLE_QUADS
                    ? whole_quads(e, words[i])
                    : double_each_bit(e, lf_bit_field(e, value, 16 * i, 16, false));
   return lf_join_words(e, LF_I64, words[0], words[1]);
}

static uint32_t
sum_distances(struct lf_emitter *e, const uint32_t v[2], uint32_t bits)
{
   uint32_t sum = lf_uint(e, 0);

   for (uint32_t first = 0; first < 32; first += bits) {
      const uint32_t a = lf_bit_field(e, v[0], first, bits, false),
                     b = lf_bit_field(e, v[1], first, bits, false);
      sum = lf_op(e, SpvOpIAdd, LF_I32, sum,
                  lf_op(e, SpvOpISub, LF_I32, lf_glsl(e, GLSLstd450UMax, LF_I32, a, b),
                        lf_glsl(e, GLSLstd450UMin, LF_I32, a, b)));
   }
   return sum;
}

static uint32_t
pack(struct lf_emitter *e, const struct lf_rdna_op *op, const uint32_t v[2])
{
   uint32_t halves[2];

   for (uint32_t i = 0; i < 2; i++)
      halves[i] = op->calculation == LF_CALC_PACK
                     ? lf_with(e, SpvOpShiftRightLogical, v[i], 16 * (op->argument >> i & 1))
                     : lf_clamp_to_short(e, v[i], op->flags & LF_IS_SIGNED);
   return lf_op(e, SpvOpBitFieldInsert, LF_I32, halves[0], halves[1], lf_uint(e, 16),
                lf_uint(e, 16));
}

static uint32_t
median(struct lf_rdna_lowering *l, enum lf_scalar type, const uint32_t v[3])
{
   struct lf_emitter *e = l->e;
   const uint32_t min = l->instr->op->then - LF_CALC_GLSL;
   const uint32_t max = min == GLSLstd450NMin   ? GLSLstd450NMax
                        : min == GLSLstd450UMin ? GLSLstd450UMax
                                                : GLSLstd450SMax;
   const uint32_t low = lf_glsl(e, min, type, v[0], v[1]);
   const uint32_t high = lf_glsl(e, max, type, v[0], v[1]);
   const uint32_t middle = lf_glsl(e, max, type, low, lf_glsl(e, min, type, high, v[2]));
   if (type != LF_F32)
      return middle;

   uint32_t has_nan = lf_op(e, SpvOpIsNan, LF_BOOL, v[0]);
   for (uint32_t i = 1; i < 3; i++)
      has_nan = lf_op(e, SpvOpLogicalOr, LF_BOOL, has_nan, lf_op(e, SpvOpIsNan, LF_BOOL, v[i]));
   return lf_op(e, SpvOpSelect, type, has_nan, lf_glsl(e, GLSLstd450NMin, type, low, v[2]), middle);
}

static uint32_t
calculate_own(struct lf_rdna_lowering *l, uint32_t calculation, const uint32_t v[3])
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   const enum lf_scalar type = type_of(l);
   const uint32_t one = lf_constant(e, type, 1);

   switch (calculation) {
   case LF_CALC_ALIGN_BIT: {
      const uint32_t amount = lf_with(e, SpvOpShiftLeftLogical, v[2], op->argument);
      const uint32_t rest = lf_op(e, SpvOpNot, LF_I32, amount);
      return lf_op(e, SpvOpBitwiseOr, LF_I32, shifted_left(e, shifted_left(e, v[0], one), rest),
                   shift(e, SpvOpShiftRightLogical, LF_I32, v[1], amount));
   }
   case LF_CALC_BIT_CLEAR:
      return lf_op(e, SpvOpBitwiseAnd, type, v[1],
                   lf_op(e, SpvOpNot, type, shift(e, SpvOpShiftLeftLogical, type, one, v[0])));
   case LF_CALC_BIT_SET:
      return lf_op(e, SpvOpBitwiseOr, type, v[1], shift(e, SpvOpShiftLeftLogical, type, one, v[0]));
   case LF_CALC_BIT_TEST:
      return lf_op(
         e, SpvOpIEqual, LF_BOOL,
         lf_op(e, SpvOpBitwiseAnd, type, shift(e, SpvOpShiftRightLogical, type, v[0], v[1]), one),
         one);
   case LF_CALC_DISTANCE:
      return lf_glsl(e, GLSLstd450SAbs, LF_I32, lf_op(e, SpvOpISub, LF_I32, v[0], v[1]));
   case LF_CALC_DISTANCES:
      return sum_distances(e, v, op->argument);
   case LF_CALC_FIELD_MASK:
      return shift(e, SpvOpShiftLeftLogical, type,
                   lf_op(e, SpvOpISub, type, shift(e, SpvOpShiftLeftLogical, type, one, v[0]), one),
                   v[1]);
   case LF_CALC_INSERT:
      return lf_op(
         e, SpvOpBitwiseXor, LF_I32,
         lf_op(e, SpvOpBitwiseAnd, LF_I32, v[0], lf_op(e, SpvOpBitwiseXor, LF_I32, v[1], v[2])),
         v[2]);
   case LF_CALC_LEADING_ZEROS:
      return from_the_top(e, lf_glsl(e, GLSLstd450FindUMsb, type, v[0]));
   case LF_CALC_LEADING_SIGNS:
      return from_the_top(e, lf_glsl(e, GLSLstd450FindSMsb, type, v[0]));
   case LF_CALC_PACK:
   case LF_CALC_PACK_CLAMPED:
      return pack(e, op, v);
   case LF_CALC_PERMUTE:
      return permute(e, v);
   case LF_CALC_SHIFT_ADD:
      return lf_op(e, SpvOpIAdd, LF_I32, lf_with(e, SpvOpShiftLeftLogical, v[0], op->argument),
                   v[1]);
   default:
      assert(calculation == LF_CALC_REPLICATE || calculation == LF_CALC_WHOLE_QUADS);
      return spread_bits(e, calculation, type, v[0]);
   }
}

static uint32_t
calculate_integers(struct lf_rdna_lowering *l, uint32_t calculation, const uint32_t v[3])
{
   struct lf_emitter *e = l->e;
   const char letter = l->instr->op->types[0];
   const enum lf_scalar type = lf_rdna_type(letter);

   if (letter == 'i' && l->instr->sources[0].size == 2)
      return search_pair(e, calculation, v[0]);
   if (calculation >= LF_CALC_ALIGN_BIT)
      return calculate_own(l, calculation, v);
   if (calculation >= LF_CALC_GLSL)
      return lf_value_from(e, SpvOpExtInst, lf_type(e, type),
                           (uint32_t[]){e->glsl, calculation - LF_CALC_GLSL, v[0], v[1]},
                           v[1] ? 4 : 3);

   switch (calculation) {
   case SpvOpShiftLeftLogical:
   case SpvOpShiftRightLogical:
   case SpvOpShiftRightArithmetic:
      return shift(e, calculation, type, v[0],
                   letter == 'h' || letter == 'p' ? lf_mask_bits(e, v[1], 15) : v[1]);
   case SpvOpUMulExtended:
   case SpvOpSMulExtended: {
      const uint32_t half = lf_type(e, type);
      const uint32_t pair = lf_compound_type(e, SpvOpTypeStruct, half, half);
      return lf_op(e, SpvOpCompositeExtract, LF_I32, lf_value(e, calculation, pair, v[0], v[1]), 1);
   }
   case SpvOpBitFieldUExtract:
   case SpvOpBitFieldSExtract:
      return bit_field(e, calculation, type, v);
   case SpvOpBitReverse:
      return type == LF_I64 ? reverse_pair(e, v[0]) : lf_op(e, calculation, type, v[0]);
   default:
      return lf_value_from(e, calculation, lf_type(e, type), v, v[1] ? 2 : 1);
   }
}

/* These show that most addresses are aligned. */
static uint32_t
count_low_zeros(struct lf_rdna_lowering *l, uint32_t calculation, const uint32_t v[2])
{
   uint32_t amount;

   if (calculation == SpvOpShiftLeftLogical)
      return lf_rdna_low_zeros(l, v[0]) + (lf_rdna_is_constant(l, v[1], &amount) ? amount % 16 : 0);
   if (calculation != SpvOpIMul && calculation != SpvOpBitwiseAnd && calculation != SpvOpIAdd &&
       calculation != SpvOpISub && calculation != SpvOpBitwiseOr && calculation != SpvOpBitwiseXor)
      return 0;

   const uint32_t a = lf_rdna_low_zeros(l, v[0]), b = lf_rdna_low_zeros(l, v[1]);
   return calculation == SpvOpIMul         ? a + b
          : calculation == SpvOpBitwiseAnd ? LF_MAX(a, b)
                                           : LF_MIN(a, b);
}

uint32_t
lf_rdna_calculate(struct lf_rdna_lowering *l, uint32_t calculation, const uint32_t v[3])
{
   const char *types = l->instr->op->types;

   if (calculation == SpvOpCopyObject)
      return v[0];
   if (calculation == LF_CALC_MEDIAN)
      return median(l, type_of(l), v);
   if (lf_is_float(lf_rdna_type(types[0])) || lf_is_float(lf_rdna_type(types[1])))
      return lf_rdna_calculate_floats(l, calculation, v);

   const uint32_t result = calculate_integers(l, calculation, v);
   lf_rdna_note_low_zeros(l, result, count_low_zeros(l, calculation, v));
   return result;
}

uint32_t
lf_rdna_add_carry(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t carry, uint32_t *result)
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

uint32_t
lf_rdna_overflows(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t result)
{
   struct lf_emitter *e = l->e;
   const uint32_t is_negative = lf_op(e, SpvOpSLessThan, LF_BOOL, v[1], lf_uint(e, 0));
   const SpvOp compare =
      l->instr->op->calculation == SpvOpISub ? SpvOpSGreaterThan : SpvOpSLessThan;
   return lf_op(e, SpvOpLogicalNotEqual, LF_BOOL, is_negative,
                lf_op(e, compare, LF_BOOL, result, v[0]));
}
