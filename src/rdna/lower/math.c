/* SPDX-License-Identifier: MIT */

/* The calculations of the opcode table, with the hardware's results where SPIR-V's
 * are undefined.
 */

#include <float.h>

#include "rdna/lower/lower.h"

#define TURN      6.2831853F
#define BELOW_ONE 0x1.fffffep-1F

static uint32_t
shifted_left(struct lf_emitter *e, uint32_t value, uint32_t amount)
{
   return lf_op(e, SpvOpShiftLeftLogical, LF_I32, value, lf_mask_bits(e, amount, 31));
}

/* A scalar instruction has the offset and the width in one source. */
static uint32_t
bit_field(struct lf_emitter *e, SpvOp op, const uint32_t v[3])
{
   const uint32_t width = v[2] ? lf_mask_bits(e, v[2], 31)
                               : lf_glsl(e, GLSLstd450UMin, LF_I32,
                                         lf_bit_field(e, v[1], 16, 7, false), lf_uint(e, 32));
   const uint32_t rest =
      lf_op(e, op == SpvOpBitFieldSExtract ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical,
            LF_I32, v[0], lf_mask_bits(e, v[1], 31));
   return lf_op(e, op, LF_I32, rest, lf_uint(e, 0), width);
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
search_pair(struct lf_rdna_lowering *l, uint32_t calculation)
{
   uint32_t words[2];
   for (uint32_t i = 0; i < 2; i++)
      words[i] = lf_rdna_get_word(l, &l->instr->sources[0], i);
   return calculation == SpvOpBitCount ? lf_count_bits(l->e, words, 2)
                                       : lf_lowest_bit(l->e, words, 2);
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
calculate_own(struct lf_rdna_lowering *l, uint32_t calculation, enum lf_scalar type,
              const uint32_t v[3])
{
   struct lf_emitter *e = l->e;
   const uint32_t one = lf_uint(e, 1);

   switch (calculation) {
   case LF_CALC_ALIGN_BIT: {
      const uint32_t amount = lf_op(e, SpvOpNot, LF_I32, v[2]);
      const uint32_t high = shifted_left(e, shifted_left(e, v[0], one), amount);
      return lf_op(e, SpvOpBitwiseOr, LF_I32, high,
                   lf_op(e, SpvOpShiftRightLogical, LF_I32, v[1], lf_mask_bits(e, v[2], 31)));
   }
   case LF_CALC_BIT_CLEAR:
   case LF_CALC_BIT_SET:
      return lf_op(e, SpvOpBitFieldInsert, LF_I32, v[1], lf_uint(e, calculation == LF_CALC_BIT_SET),
                   lf_mask_bits(e, v[0], 31), one);
   case LF_CALC_BIT_TEST:
      return lf_op(e, SpvOpIEqual, LF_BOOL,
                   lf_op(e, SpvOpBitFieldUExtract, LF_I32, v[0], lf_mask_bits(e, v[1], 31), one),
                   one);
   case LF_CALC_FIELD_MASK:
      return shifted_left(e, lf_op(e, SpvOpISub, LF_I32, shifted_left(e, one, v[0]), one), v[1]);
   case LF_CALC_INSERT:
      return lf_op(
         e, SpvOpBitwiseXor, LF_I32,
         lf_op(e, SpvOpBitwiseAnd, LF_I32, v[0], lf_op(e, SpvOpBitwiseXor, LF_I32, v[1], v[2])),
         v[2]);
   case LF_CALC_LEADING_ZEROS:
      return from_the_top(e, lf_glsl(e, GLSLstd450FindUMsb, type, v[0]));
   case LF_CALC_LEADING_SIGNS:
      return from_the_top(e, lf_glsl(e, GLSLstd450FindSMsb, type, v[0]));
   case LF_CALC_MEDIAN:
      return median(l, type, v);
   case LF_CALC_MUL_LEGACY: {
      const uint32_t zero = lf_float(e, LF_F32, 0),
                     is_first_zero = lf_op(e, SpvOpFOrdEqual, LF_BOOL, v[0], zero);
      const uint32_t has_zero = lf_op(e, SpvOpLogicalOr, LF_BOOL, is_first_zero,
                                      lf_op(e, SpvOpFOrdEqual, LF_BOOL, v[1], zero));
      return lf_op(e, SpvOpSelect, type, has_zero, zero,
                   lf_as_written(e, lf_op(e, SpvOpFMul, type, v[0], v[1])));
   }
   case LF_CALC_PACK:
      return lf_op(e, SpvOpBitwiseOr, LF_I32, v[0], shifted_left(e, v[1], lf_uint(e, 16)));
   case LF_CALC_PERMUTE:
      return permute(e, v);
   case LF_CALC_RECIPROCAL:
      return lf_op(e, SpvOpFDiv, type, lf_float(e, LF_F32, 1), v[0]);
   default:
      return lf_op(e, SpvOpIAdd, LF_I32, shifted_left(e, v[0], lf_uint(e, l->instr->op->argument)),
                   v[1]);
   }
}

/* What is not finite is its own mantissa, and has the exponent 0. */
static uint32_t
split_float(struct lf_emitter *e, enum lf_scalar type, uint32_t value)
{
   const uint32_t pair =
      lf_compound_type(e, SpvOpTypeStruct, lf_type(e, LF_F32), lf_type(e, LF_I32));
   const uint32_t part =
      lf_op(e, SpvOpCompositeExtract, type,
            lf_value(e, SpvOpExtInst, pair, e->glsl, GLSLstd450FrexpStruct, value), type == LF_I32);
   const uint32_t is_finite =
      lf_op(e, SpvOpFOrdLessThanEqual, LF_BOOL, lf_glsl(e, GLSLstd450FAbs, LF_F32, value),
            lf_float(e, LF_F32, FLT_MAX));
   return lf_op(e, SpvOpSelect, type, is_finite, part, type == LF_I32 ? lf_uint(e, 0) : value);
}

static uint32_t
calculate_glsl(struct lf_emitter *e, uint32_t name, enum lf_scalar type, const uint32_t v[3])
{
   uint32_t words[] = {e->glsl, name, v[0], v[1], v[2]};
   if (name == GLSLstd450FrexpStruct)
      return split_float(e, type, v[0]);
   if (name == GLSLstd450Sin || name == GLSLstd450Cos)
      words[2] = lf_op(e, SpvOpFMul, type, lf_glsl(e, GLSLstd450Fract, type, v[0]),
                       lf_float(e, LF_F32, TURN));

   const uint32_t result = lf_value_from(e, SpvOpExtInst, lf_type(e, type), words,
                                         name == GLSLstd450Fma ? 5
                                         : v[1]                ? 4
                                                               : 3);
   if (name != GLSLstd450Fract)
      return name == GLSLstd450Fma ? lf_as_written(e, result) : result;

   const uint32_t most = lf_float(e, LF_F32, BELOW_ONE);
   return lf_op(e, SpvOpSelect, type, lf_op(e, SpvOpFOrdGreaterThan, LF_BOOL, result, most), most,
                result);
}

uint32_t
lf_rdna_calculate(struct lf_rdna_lowering *l, uint32_t calculation, const uint32_t v[3])
{
   struct lf_emitter *e = l->e;
   const char letter = l->instr->op->types[0];
   const enum lf_scalar type = letter == '-' || letter == 'm' ? LF_BOOL : lf_rdna_type(letter);

   l->has_floats |= l->instr->sources[0].type == 'f';
   if (letter == 'i' && l->instr->sources[0].size == 2)
      return search_pair(l, calculation);
   if (calculation >= LF_CALC_ALIGN_BIT)
      return calculate_own(l, calculation, type, v);
   if (calculation >= LF_CALC_GLSL)
      return calculate_glsl(e, calculation - LF_CALC_GLSL, type, v);

   switch (calculation) {
   case SpvOpCopyObject:
      return v[0];
   case SpvOpShiftLeftLogical:
   case SpvOpShiftRightLogical:
   case SpvOpShiftRightArithmetic:
      return lf_op(e, calculation, type, v[0],
                   lf_mask_bits(e, v[1],
                                letter == 'l'   ? 63
                                : letter == 'h' ? 15
                                                : 31));
   case SpvOpUMulExtended:
   case SpvOpSMulExtended: {
      const uint32_t half = lf_type(e, type);
      const uint32_t pair = lf_compound_type(e, SpvOpTypeStruct, half, half);
      return lf_op(e, SpvOpCompositeExtract, LF_I32, lf_value(e, calculation, pair, v[0], v[1]), 1);
   }
   case SpvOpBitFieldUExtract:
   case SpvOpBitFieldSExtract:
      return bit_field(e, calculation, v);
   case SpvOpConvertFToS:
   case SpvOpConvertFToU:
      return lf_float_to_integer(e, v[0], LF_F32, LF_I32, calculation == SpvOpConvertFToS);
   case SpvOpOrdered:
      return lf_op(e, SpvOpLogicalNot, LF_BOOL, lf_either_is_nan(e, v[0], v[1]));
   case SpvOpFAdd:
   case SpvOpFSub:
   case SpvOpFMul:
      return lf_as_written(e, lf_op(e, calculation, type, v[0], v[1]));
   default:
      return lf_value_from(e, calculation, lf_type(e, type), v, v[1] ? 2 : 1);
   }
}
