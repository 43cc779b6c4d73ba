/* SPDX-License-Identifier: MIT */

/* A float has over twice a half's bits, so calculating in floats and then rounding to nearest gives
 * the half that rounding once would. That fails for a multiply-add, and for a sum that is rounded
 * toward zero. Those are first rounded to odd.
 */

#include <float.h>
#include <string.h>

#include "rdna/lower/alu/alu.h"

#define TURN 6.2831853F

static uint32_t
arithmetic(struct lf_emitter *e, SpvOp op, enum lf_scalar type, uint32_t a, uint32_t b)
{
   return lf_as_written(e, lf_op(e, op, type, a, b));
}

static uint32_t
compare(struct lf_emitter *e, SpvOp op, uint32_t value, float number)
{
   return lf_op(e, op, LF_BOOL, value, lf_float(e, LF_F32, number));
}

/* The sum's last bit says whether anything was lost. The error is Knuth's two-sum. */
static uint32_t
add_to_odd(struct lf_emitter *e, uint32_t a, uint32_t b)
{
   const uint32_t sum = arithmetic(e, SpvOpFAdd, LF_F32, a, b);
   const uint32_t of_b = arithmetic(e, SpvOpFSub, LF_F32, sum, a);
   const uint32_t of_a = arithmetic(e, SpvOpFSub, LF_F32, sum, of_b);
   const uint32_t lost = arithmetic(e, SpvOpFSub, LF_F32, a, of_a);
   const uint32_t error =
      arithmetic(e, SpvOpFAdd, LF_F32, lost, arithmetic(e, SpvOpFSub, LF_F32, b, of_b));
   const uint32_t bits = lf_as_word(e, sum);
   const uint32_t is_too_large = lf_with(
      e, SpvOpShiftRightLogical, lf_op(e, SpvOpBitwiseXor, LF_I32, bits, lf_as_word(e, error)), 31);
   const uint32_t odd =
      lf_with(e, SpvOpBitwiseOr, lf_op(e, SpvOpISub, LF_I32, bits, is_too_large), 1);

   return lf_op(e, SpvOpSelect, LF_F32, compare(e, SpvOpFOrdNotEqual, error, 0),
                lf_as_float(e, odd), sum);
}

/* What is not finite is its own mantissa, and has the exponent 0. */
static uint32_t
split_float(struct lf_emitter *e, enum lf_scalar from, enum lf_scalar to, uint32_t value)
{
   const uint32_t pair = lf_compound_type(e, SpvOpTypeStruct, lf_type(e, from), lf_type(e, LF_I32));
   const uint32_t part =
      lf_op(e, SpvOpCompositeExtract, to,
            lf_value(e, SpvOpExtInst, pair, e->glsl, GLSLstd450FrexpStruct, value), to == LF_I32);
   const uint32_t is_finite =
      lf_op(e, SpvOpFOrdLessThanEqual, LF_BOOL, lf_glsl(e, GLSLstd450FAbs, from, value),
            lf_float(e, from, from == LF_F32 ? FLT_MAX : DBL_MAX));
   return lf_op(e, SpvOpSelect, to, is_finite, part, to == LF_I32 ? lf_uint(e, 0) : value);
}

/* SPIR-V leaves a large power undefined. Three smaller ones reach every result. */
static uint32_t
scale_by_power(struct lf_emitter *e, enum lf_scalar type, uint32_t value, uint32_t power)
{
   const int32_t most = type == LF_F32 ? 126 : 1022;

   for (uint32_t i = 0; i < 3; i++) {
      const uint32_t step =
         lf_glsl(e, GLSLstd450SClamp, LF_I32, power, lf_uint(e, -most), lf_uint(e, most));
      value = arithmetic(e, SpvOpFMul, type, value,
                         lf_glsl(e, GLSLstd450Ldexp, type, lf_float(e, type, 1), step));
      power = lf_op(e, SpvOpISub, LF_I32, power, step);
   }
   return value;
}

static uint32_t
calculate_glsl(struct lf_rdna_lowering *l, uint32_t name, enum lf_scalar type, const uint32_t v[3])
{
   struct lf_emitter *e = l->e;
   const char *types = l->instr->op->types;
   const bool is_half = types[1] != 'f' && types[1] != 'd';
   uint32_t words[] = {e->glsl, name, v[0], v[1], v[2]};

   if (name == GLSLstd450FrexpStruct)
      return split_float(e, lf_rdna_type(types[1]), type, v[0]);
   if (name == GLSLstd450Ldexp)
      return scale_by_power(
         e, type, v[0],
         is_half ? lf_glsl(e, GLSLstd450SClamp, LF_I32, v[1], lf_uint(e, -64), lf_uint(e, 64))
                 : v[1]);
   if (name == GLSLstd450Fma && is_half)
      return add_to_odd(e, arithmetic(e, SpvOpFMul, type, v[0], v[1]), v[2]);

   /* Toward zero, a result that is too large for a float too must not be infinite. */
   if (name == GLSLstd450Exp2 && is_half)
      words[2] = lf_op(e, SpvOpSelect, type, compare(e, SpvOpFOrdLessThan, v[0], FLT_MAX),
                       lf_glsl(e, GLSLstd450FMin, type, v[0], lf_float(e, type, 32)), v[0]);
   if (name == GLSLstd450Sin || name == GLSLstd450Cos)
      words[2] =
         lf_op(e, SpvOpFMul, type,
               arithmetic(e, SpvOpFSub, type, v[0], lf_glsl(e, GLSLstd450RoundEven, type, v[0])),
               lf_float(e, LF_F32, TURN));

   const uint32_t result = lf_value_from(e, SpvOpExtInst, lf_type(e, type), words,
                                         v[2]   ? 5
                                         : v[1] ? 4
                                                : 3);
   if (name != GLSLstd450Fract)
      return name == GLSLstd450Fma ? lf_as_written(e, result) : result;

   const uint32_t most = lf_float(e, type,
                                  1 - (is_half          ? 0x1p-11
                                       : type == LF_F32 ? 0x1p-24
                                                        : 0x1p-53));
   return lf_op(e, SpvOpSelect, type, lf_op(e, SpvOpFOrdGreaterThan, LF_BOOL, result, most), most,
                result);
}

/* Zero times anything is zero. */
static uint32_t
multiply_as_d3d9(struct lf_emitter *e, const uint32_t v[3])
{
   const uint32_t has_zero = lf_op(e, SpvOpLogicalOr, LF_BOOL, compare(e, SpvOpFOrdEqual, v[0], 0),
                                   compare(e, SpvOpFOrdEqual, v[1], 0));
   uint32_t factors[2];

   for (uint32_t i = 0; i < 2; i++)
      factors[i] = lf_op(e, SpvOpSelect, LF_F32, has_zero, lf_float(e, LF_F32, 0), v[i]);
   return lf_as_written(e, v[2] ? lf_glsl(e, GLSLstd450Fma, LF_F32, factors[0], factors[1], v[2])
                                : lf_op(e, SpvOpFMul, LF_F32, factors[0], factors[1]));
}

static uint32_t
negated_if(struct lf_emitter *e, uint32_t condition, uint32_t value)
{
   return lf_op(e, SpvOpSelect, LF_F32, condition, lf_op(e, SpvOpFNegate, LF_F32, value), value);
}

/* Where a direction meets the cube. Of equal axes, z is the major one before y, and y before x. */
static uint32_t
project_on_cube(struct lf_emitter *e, uint32_t which, const uint32_t v[3])
{
   uint32_t sizes[3], on_face[3];

   for (uint32_t i = 0; i < 3; i++)
      sizes[i] = lf_glsl(e, GLSLstd450FAbs, LF_F32, v[i]);

   for (uint32_t axis = 0; axis < 3; axis++) {
      const uint32_t is_negative = compare(e, SpvOpFOrdLessThan, v[axis], 0);
      if (which == 0)
         on_face[axis] = lf_op(e, SpvOpSelect, LF_F32, is_negative,
                               lf_float(e, LF_F32, 2 * axis + 1), lf_float(e, LF_F32, 2 * axis));
      else if (which == 1)
         on_face[axis] = axis == 1 ? v[0]
                                   : negated_if(e, is_negative,
                                                axis ? v[0] : lf_op(e, SpvOpFNegate, LF_F32, v[2]));
      else if (which == 2)
         on_face[axis] =
            axis == 1 ? negated_if(e, is_negative, v[2]) : lf_op(e, SpvOpFNegate, LF_F32, v[1]);
      else
         on_face[axis] = arithmetic(e, SpvOpFAdd, LF_F32, v[axis], v[axis]);
   }

   const uint32_t is_z = lf_op(e, SpvOpLogicalAnd, LF_BOOL,
                               lf_op(e, SpvOpFOrdGreaterThanEqual, LF_BOOL, sizes[2], sizes[0]),
                               lf_op(e, SpvOpFOrdGreaterThanEqual, LF_BOOL, sizes[2], sizes[1]));
   return lf_op(e, SpvOpSelect, LF_F32, is_z, on_face[2],
                lf_op(e, SpvOpSelect, LF_F32,
                      lf_op(e, SpvOpFOrdGreaterThanEqual, LF_BOOL, sizes[1], sizes[0]), on_face[1],
                      on_face[0]));
}

/* Adding a half to the float itself could round it up. */
static uint32_t
floor_to_integer(struct lf_emitter *e, uint32_t value, bool adds_half)
{
   const uint32_t below = lf_glsl(e, GLSLstd450Floor, LF_F32, value);
   const uint32_t whole = lf_float_to_integer(e, below, LF_F32, LF_I32, true);

   if (!adds_half)
      return whole;
   return lf_op(e, SpvOpIAdd, LF_I32, whole,
                lf_bool_to_word(e, compare(e, SpvOpFOrdGreaterThanEqual,
                                           arithmetic(e, SpvOpFSub, LF_F32, value, below), 0.5F)));
}

static uint32_t
pack_normalized(struct lf_emitter *e, const uint32_t v[2], bool is_signed)
{
   const uint32_t least = lf_float(e, LF_F32, is_signed ? -1 : 0);
   const uint32_t scale = lf_float(e, LF_F32, is_signed ? INT16_MAX : UINT16_MAX);

   return lf_op(e, SpvOpBitFieldInsert, LF_I32, lf_normalized_integer(e, v[0], least, scale),
                lf_normalized_integer(e, v[1], least, scale), lf_uint(e, 16), lf_uint(e, 16));
}

static uint32_t
to_integer(struct lf_rdna_lowering *l, uint32_t value, bool is_signed)
{
   struct lf_emitter *e = l->e;
   const char *types = l->instr->op->types;
   const uint32_t word = lf_float_to_integer(e, value, lf_rdna_type(types[1]), LF_I32, is_signed);

   return types[0] == 'h' ? lf_clamp_to_short(e, word, is_signed) : word;
}

/* The classes count from the two NaNs, through the negative numbers, to positive infinity. */
uint32_t
lf_rdna_is_of_class(struct lf_emitter *e, char type, uint32_t bits, uint32_t classes)
{
   const uint32_t width = type == 'e' ? 16 : 32, mantissa = type == 'e'   ? 10
                                                            : type == 'f' ? 23
                                                                          : 20;
   const uint32_t most = (1u << (width - 1)) - 1, infinity = most >> mantissa << mantissa;
   const uint32_t size = lf_mask_bits(e, bits, most), steps[] = {1, 1u << mantissa, infinity};
   uint32_t rank = lf_uint(e, 0);

   for (size_t i = 0; i < LF_ARRAY_SIZE(steps); i++)
      rank =
         lf_choose(e, lf_is(e, SpvOpUGreaterThanEqual, size, steps[i]), lf_uint(e, i + 1), rank);

   const uint32_t of_number =
      lf_choose(e, lf_is(e, SpvOpIEqual, lf_mask_bits(e, bits, most + 1), 0),
                lf_with(e, SpvOpIAdd, rank, 6), lf_op(e, SpvOpISub, LF_I32, lf_uint(e, 5), rank));
   const uint32_t class = lf_choose(e, lf_is(e, SpvOpUGreaterThan, size, infinity),
                                    lf_bit_field(e, bits, mantissa - 1, 1, false), of_number);
   return lf_has_bit(e, classes, class);
}

uint32_t
lf_rdna_calculate_floats(struct lf_rdna_lowering *l, uint32_t calculation, const uint32_t v[3])
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   const enum lf_scalar type = lf_rdna_type(op->types[0]);

   if (calculation >= LF_CALC_GLSL && calculation < LF_CALC_ALIGN_BIT)
      return calculate_glsl(l, calculation - LF_CALC_GLSL, type, v);

   switch (calculation) {
   case SpvOpFAdd:
   case SpvOpFSub:
      if (strchr("eP", op->types[0]) && lf_rdna_half_rules(l, true) & LF_HALF_TO_ZERO)
         return add_to_odd(e, v[0],
                           calculation == SpvOpFAdd ? v[1] : lf_op(e, SpvOpFNegate, type, v[1]));
      return arithmetic(e, calculation, type, v[0], v[1]);
   case SpvOpFMul:
      return arithmetic(e, calculation, type, v[0], v[1]);
   case SpvOpConvertFToS:
   case SpvOpConvertFToU:
      return to_integer(l, v[0], calculation == SpvOpConvertFToS);
   case SpvOpOrdered:
      return lf_op(e, SpvOpLogicalNot, LF_BOOL, lf_either_is_nan(e, v[0], v[1]));
   case LF_CALC_CUBE:
      return project_on_cube(e, op->argument, v);
   case LF_CALC_DIVISION_FIXUP:
      return lf_rdna_fix_quotient(e, v);
   case LF_CALC_DIVISION_FMA:
      return lf_rdna_finish_division(e, v, lf_rdna_get_mask(l, &l->instr->sources[3]));
   case LF_CALC_FLOOR_TO_INTEGER:
      return floor_to_integer(e, v[0], op->argument);
   case LF_CALC_INSERT_BYTE:
      return lf_op(e, SpvOpBitFieldInsert, LF_I32, v[2],
                   lf_glsl(e, GLSLstd450UMin, LF_I32,
                           to_integer(l, lf_glsl(e, GLSLstd450RoundEven, LF_F32, v[0]), false),
                           lf_uint(e, UINT8_MAX)),
                   lf_with(e, SpvOpIMul, lf_mask_bits(e, v[1], 3), 8), lf_uint(e, 8));
   case LF_CALC_MUL_LEGACY:
      return multiply_as_d3d9(e, v);
   case LF_CALC_PACK_NORMALIZED:
      return pack_normalized(e, v, op->flags & LF_IS_SIGNED);
   case LF_CALC_RECIPROCAL:
      return lf_op(e, SpvOpFDiv, type, lf_float(e, type, 1), v[0]);
   default:
      return lf_value_from(e, calculation, lf_type(e, type), v, v[1] ? 2 : 1);
   }
}
