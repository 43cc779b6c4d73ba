/* SPDX-License-Identifier: MIT */

/* The calculations of the opcode table, with the hardware's results where SPIR-V's
 * are undefined.
 */

#include <float.h>

#include "rdna/lower.h"

#define TURN      6.2831853F
#define BELOW_ONE 0x1.fffffep-1F

static uint32_t
masked(struct lf_rdna_lowering *l, uint32_t value, uint32_t mask)
{
   return lf_int(l, SpvOpBitwiseAnd, value, lf_number(l, mask));
}

static uint32_t
shifted_left(struct lf_rdna_lowering *l, uint32_t value, uint32_t amount)
{
   return lf_int(l, SpvOpShiftLeftLogical, value, masked(l, amount, 31));
}

static uint32_t
as_written(struct lf_rdna_lowering *l, uint32_t result)
{
   lf_spv_decorate(&l->b, result, LF_WORDS(SpvDecorationNoContraction));
   return result;
}

/* A scalar instruction has the offset and the width in one source. */
static uint32_t
bit_field(struct lf_rdna_lowering *l, SpvOp op, const uint32_t v[3])
{
   const uint32_t width =
      v[2] ? masked(l, v[2], 31)
           : lf_extended(l, UMin, l->uint_type, lf_rdna_extract(l, v[1], 16, 7, false),
                         lf_number(l, 32));
   const uint32_t rest =
      lf_int(l, op == SpvOpBitFieldSExtract ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical,
             v[0], masked(l, v[1], 31));
   return lf_int(l, op, rest, lf_number(l, 0), width);
}

/* Each byte of the selector picks a byte of the two sources, the sign of a half, 0 or 255. */
static uint32_t
permute(struct lf_rdna_lowering *l, const uint32_t v[3])
{
   uint32_t result = lf_number(l, 0);

   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t pick = lf_rdna_extract(l, v[2], 8 * i, 8, false);
      const uint32_t is_byte = lf_test(l, SpvOpULessThan, pick, lf_number(l, 8));
      const uint32_t sign =
         lf_int(l, SpvOpIAdd, shifted_left(l, pick, lf_number(l, 4)), lf_number(l, 15));
      const uint32_t first =
         lf_int(l, SpvOpSelect, is_byte, shifted_left(l, pick, lf_number(l, 3)), sign);
      const uint32_t word =
         lf_int(l, SpvOpSelect, lf_test(l, SpvOpINotEqual, masked(l, first, 32), lf_number(l, 0)),
                v[0], v[1]);
      const uint32_t count = lf_int(l, SpvOpSelect, is_byte, lf_number(l, 8), lf_number(l, 1));
      const uint32_t found = lf_int(l, SpvOpBitFieldSExtract, word, masked(l, first, 31), count);
      const uint32_t fixed = lf_int(l, SpvOpSelect, lf_test(l, SpvOpIEqual, pick, lf_number(l, 12)),
                                    lf_number(l, 0), lf_number(l, 255));
      const uint32_t byte =
         lf_int(l, SpvOpSelect, lf_test(l, SpvOpULessThan, pick, lf_number(l, 12)), found, fixed);
      result = lf_int(l, SpvOpBitFieldInsert, result, byte, lf_number(l, 8 * i), lf_number(l, 8));
   }
   return result;
}

/* -1 stays -1. */
static uint32_t
from_the_top(struct lf_rdna_lowering *l, uint32_t position)
{
   const uint32_t is_none = lf_test(l, SpvOpSLessThan, position, lf_number(l, 0));
   return lf_int(l, SpvOpSelect, is_none, position,
                 lf_int(l, SpvOpISub, lf_number(l, 31), position));
}

/* SPIR-V counts and finds the bits of 32 at a time. */
static uint32_t
search_pair(struct lf_rdna_lowering *l, uint32_t calculation)
{
   uint32_t halves[2];
   for (uint32_t i = 0; i < 2; i++) {
      const uint32_t word = lf_rdna_get_word(l, &l->instr->sources[0], i);
      halves[i] = calculation == SpvOpBitCount ? lf_int(l, SpvOpBitCount, word)
                                               : lf_extended(l, FindILsb, l->uint_type, word);
   }
   if (calculation == SpvOpBitCount)
      return lf_int(l, SpvOpIAdd, halves[0], halves[1]);
   return lf_extended(l, UMin, l->uint_type, halves[0],
                      lf_int(l, SpvOpBitwiseOr, halves[1], lf_number(l, 32)));
}

static uint32_t
median(struct lf_rdna_lowering *l, uint32_t type, const uint32_t v[3])
{
   const uint32_t min = l->instr->op->then - LF_CALC_GLSL;
   const uint32_t max = min == GLSLstd450NMin   ? GLSLstd450NMax
                        : min == GLSLstd450UMin ? GLSLstd450UMax
                                                : GLSLstd450SMax;
   const uint32_t low = lf_value(l, SpvOpExtInst, type, l->glsl, min, v[0], v[1]);
   const uint32_t high = lf_value(l, SpvOpExtInst, type, l->glsl, max, v[0], v[1]);
   const uint32_t middle = lf_value(l, SpvOpExtInst, type, l->glsl, max, low,
                                    lf_value(l, SpvOpExtInst, type, l->glsl, min, high, v[2]));
   if (type != l->float_type)
      return middle;

   uint32_t has_nan = lf_test(l, SpvOpIsNan, v[0]);
   for (uint32_t i = 1; i < 3; i++)
      has_nan = lf_test(l, SpvOpLogicalOr, has_nan, lf_test(l, SpvOpIsNan, v[i]));
   return lf_value(l, SpvOpSelect, type, has_nan, lf_extended(l, NMin, type, low, v[2]), middle);
}

/* It saturates, and NaN gives 0. */
static uint32_t
to_integer(struct lf_rdna_lowering *l, SpvOp op, uint32_t value)
{
   const bool is_signed = op == SpvOpConvertFToS;
   const uint32_t raised =
      lf_extended(l, NMax, l->float_type, value, lf_rdna_float(l, is_signed ? -0x1p31F : 0));
   const uint32_t is_over =
      lf_test(l, SpvOpFOrdGreaterThanEqual, value, lf_rdna_float(l, is_signed ? 0x1p31F : 0x1p32F));
   const uint32_t result =
      lf_int(l, SpvOpSelect, is_over, lf_number(l, is_signed ? INT32_MAX : UINT32_MAX),
             lf_int(l, op, raised));
   return lf_int(l, SpvOpSelect, lf_test(l, SpvOpIsNan, value), lf_number(l, 0), result);
}

static uint32_t
calculate_own(struct lf_rdna_lowering *l, uint32_t calculation, uint32_t type, const uint32_t v[3])
{
   const uint32_t one = lf_number(l, 1);

   switch (calculation) {
   case LF_CALC_ALIGN_BIT: {
      const uint32_t high = shifted_left(l, shifted_left(l, v[0], one), lf_int(l, SpvOpNot, v[2]));
      return lf_int(l, SpvOpBitwiseOr, high,
                    lf_int(l, SpvOpShiftRightLogical, v[1], masked(l, v[2], 31)));
   }
   case LF_CALC_BIT_CLEAR:
   case LF_CALC_BIT_SET:
      return lf_int(l, SpvOpBitFieldInsert, v[1], lf_number(l, calculation == LF_CALC_BIT_SET),
                    masked(l, v[0], 31), one);
   case LF_CALC_BIT_TEST:
      return lf_test(l, SpvOpIEqual,
                     lf_int(l, SpvOpBitFieldUExtract, v[0], masked(l, v[1], 31), one), one);
   case LF_CALC_FIELD_MASK:
      return shifted_left(l, lf_int(l, SpvOpISub, shifted_left(l, one, v[0]), one), v[1]);
   case LF_CALC_INSERT:
      return lf_int(l, SpvOpBitwiseXor,
                    lf_int(l, SpvOpBitwiseAnd, v[0], lf_int(l, SpvOpBitwiseXor, v[1], v[2])), v[2]);
   case LF_CALC_LEADING_ZEROS:
      return from_the_top(l, lf_extended(l, FindUMsb, type, v[0]));
   case LF_CALC_LEADING_SIGNS:
      return from_the_top(l, lf_extended(l, FindSMsb, type, v[0]));
   case LF_CALC_MEDIAN:
      return median(l, type, v);
   case LF_CALC_MUL_LEGACY: {
      const uint32_t zero = lf_rdna_float(l, 0),
                     is_first_zero = lf_test(l, SpvOpFOrdEqual, v[0], zero);
      const uint32_t has_zero =
         lf_test(l, SpvOpLogicalOr, is_first_zero, lf_test(l, SpvOpFOrdEqual, v[1], zero));
      return lf_value(l, SpvOpSelect, type, has_zero, zero,
                      as_written(l, lf_value(l, SpvOpFMul, type, v[0], v[1])));
   }
   case LF_CALC_PACK:
      return lf_int(l, SpvOpBitwiseOr, v[0], shifted_left(l, v[1], lf_number(l, 16)));
   case LF_CALC_PERMUTE:
      return permute(l, v);
   case LF_CALC_RECIPROCAL:
      return lf_value(l, SpvOpFDiv, type, lf_rdna_float(l, 1), v[0]);
   default:
      return lf_int(l, SpvOpIAdd, shifted_left(l, v[0], lf_number(l, l->instr->op->argument)),
                    v[1]);
   }
}

/* What is not finite is its own mantissa, and has the exponent 0. */
static uint32_t
split_float(struct lf_rdna_lowering *l, uint32_t type, uint32_t value)
{
   const uint32_t pair =
      lf_spv_global(&l->b, SpvOpTypeStruct, 0, LF_WORDS(l->float_type, l->uint_type));
   const uint32_t part = lf_value(l, SpvOpCompositeExtract, type,
                                  lf_extended(l, FrexpStruct, pair, value), type == l->uint_type);
   const uint32_t is_finite =
      lf_test(l, SpvOpFOrdLessThanEqual, lf_extended(l, FAbs, l->float_type, value),
              lf_rdna_float(l, FLT_MAX));
   return lf_value(l, SpvOpSelect, type, is_finite, part,
                   type == l->uint_type ? lf_number(l, 0) : value);
}

static uint32_t
calculate_glsl(struct lf_rdna_lowering *l, uint32_t name, uint32_t type, const uint32_t v[3])
{
   uint32_t words[] = {l->glsl, name, v[0], v[1], v[2]};
   if (name == GLSLstd450FrexpStruct)
      return split_float(l, type, v[0]);
   if (name == GLSLstd450Sin || name == GLSLstd450Cos)
      words[2] =
         lf_value(l, SpvOpFMul, type, lf_extended(l, Fract, type, v[0]), lf_rdna_float(l, TURN));

   const uint32_t result = lf_spv_value(&l->b, SpvOpExtInst, type, words,
                                        name == GLSLstd450Fma ? 5
                                        : v[1]                ? 4
                                                              : 3);
   if (name != GLSLstd450Fract)
      return name == GLSLstd450Fma ? as_written(l, result) : result;

   const uint32_t most = lf_rdna_float(l, BELOW_ONE);
   return lf_value(l, SpvOpSelect, type, lf_test(l, SpvOpFOrdGreaterThan, result, most), most,
                   result);
}

uint32_t
lf_rdna_calculate(struct lf_rdna_lowering *l, uint32_t calculation, const uint32_t v[3])
{
   const char letter = l->instr->op->types[0];
   const uint32_t type = letter == '-' || letter == 'm' ? l->bool_type : lf_rdna_type(l, letter);

   l->has_floats |= l->instr->sources[0].type == 'f';
   if (letter == 'i' && l->instr->sources[0].size == 2)
      return search_pair(l, calculation);
   if (calculation >= LF_CALC_ALIGN_BIT)
      return calculate_own(l, calculation, type, v);
   if (calculation >= LF_CALC_GLSL)
      return calculate_glsl(l, calculation - LF_CALC_GLSL, type, v);

   switch (calculation) {
   case SpvOpCopyObject:
      return v[0];
   case SpvOpShiftLeftLogical:
   case SpvOpShiftRightLogical:
   case SpvOpShiftRightArithmetic:
      return lf_value(l, calculation, type, v[0],
                      masked(l, v[1],
                             letter == 'l'   ? 63
                             : letter == 'h' ? 15
                                             : 31));
   case SpvOpUMulExtended:
   case SpvOpSMulExtended:
      return lf_int(l, SpvOpCompositeExtract,
                    lf_value(l, calculation,
                             lf_spv_global(&l->b, SpvOpTypeStruct, 0, LF_WORDS(type, type)), v[0],
                             v[1]),
                    1);
   case SpvOpBitFieldUExtract:
   case SpvOpBitFieldSExtract:
      return bit_field(l, calculation, v);
   case SpvOpConvertFToS:
   case SpvOpConvertFToU:
      return to_integer(l, calculation, v[0]);
   case SpvOpOrdered: {
      const uint32_t is_first_nan = lf_test(l, SpvOpIsNan, v[0]);
      return lf_test(l, SpvOpLogicalNot,
                     lf_test(l, SpvOpLogicalOr, is_first_nan, lf_test(l, SpvOpIsNan, v[1])));
   }
   case SpvOpFAdd:
   case SpvOpFSub:
   case SpvOpFMul:
      return as_written(l, lf_value(l, calculation, type, v[0], v[1]));
   default:
      return lf_spv_value(&l->b, calculation, type, v, v[1] ? 2 : 1);
   }
}
