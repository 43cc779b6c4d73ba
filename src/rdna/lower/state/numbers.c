/* SPDX-License-Identifier: MIT */

#include "rdna/lower/state/state.h"

#define HALF_SIGN         0x8000
#define HALF_INFINITY     0x7c00
#define HALF_NAN          0x7e00
#define HALF_LEAST_NORMAL 0x400

/* As the bits of floats. */
#define INFINITY_BITS     0x7f800000
#define LEAST_NORMAL_BITS 0x38800000
#define BIAS_BITS         0x38000000 /* between the two exponents */
#define LOST_BITS         13

uint32_t
lf_widen_half(struct lf_emitter *e, uint32_t word, enum lf_half_rules rules)
{
   const uint32_t size = lf_mask_bits(e, word, HALF_SIGN - 1);
   uint32_t small = lf_with(e, SpvOpShiftLeftLogical, lf_mask_bits(e, word, HALF_SIGN), 16);

   if (!(rules & LF_HALF_FLUSHES))
      small =
         lf_op(e, SpvOpBitwiseOr, LF_I32, small,
               lf_as_word(e, lf_op(e, SpvOpFMul, LF_F32, lf_op(e, SpvOpConvertUToF, LF_F32, size),
                                   lf_float(e, LF_F32, 0x1p-24))));
   return lf_op(e, SpvOpSelect, LF_F32, lf_is(e, SpvOpULessThan, size, HALF_LEAST_NORMAL),
                lf_as_float(e, small), lf_unpack_half(e, word));
}

uint32_t
lf_narrow_to_half(struct lf_emitter *e, uint32_t value, enum lf_half_rules rules)
{
   const bool truncates = rules & LF_HALF_TO_ZERO;
   const uint32_t bits = lf_as_word(e, value), size = lf_mask_bits(e, bits, INT32_MAX);
   uint32_t normal =
      lf_with(e, SpvOpISub, size, BIAS_BITS - (truncates ? 0 : (1 << (LOST_BITS - 1)) - 1));
   uint32_t small = lf_op(e, SpvOpFMul, LF_F32, lf_as_float(e, size), lf_float(e, LF_F32, 0x1p24));

   if (!truncates) {
      normal = lf_op(e, SpvOpIAdd, LF_I32, normal, lf_bit_field(e, size, LOST_BITS, 1, false));
      small = lf_glsl(e, GLSLstd450RoundEven, LF_F32, small);
   }
   normal =
      lf_glsl(e, GLSLstd450UMin, LF_I32, lf_with(e, SpvOpShiftRightLogical, normal, LOST_BITS),
              lf_uint(e, HALF_INFINITY - truncates));
   small = lf_op(e, SpvOpConvertFToU, LF_I32, small);
   if (rules & LF_HALF_FLUSHES)
      small = lf_mask_bits(e, small, HALF_LEAST_NORMAL);

   uint32_t half = lf_choose(e, lf_is(e, SpvOpULessThan, size, LEAST_NORMAL_BITS), small, normal);
   if (truncates)
      half =
         lf_choose(e, lf_is(e, SpvOpIEqual, size, INFINITY_BITS), lf_uint(e, HALF_INFINITY), half);
   half = lf_op(e, SpvOpBitwiseOr, LF_I32, half,
                lf_mask_bits(e, lf_with(e, SpvOpShiftRightLogical, bits, 16), HALF_SIGN));
   return lf_choose(e, lf_is(e, SpvOpUGreaterThan, size, INFINITY_BITS), lf_uint(e, HALF_NAN),
                    half);
}

uint32_t
lf_normalized_integer(struct lf_emitter *e, uint32_t value, uint32_t least, uint32_t scale)
{
   value = lf_op(e, SpvOpSelect, LF_F32, lf_op(e, SpvOpIsNan, LF_BOOL, value),
                 lf_float(e, LF_F32, 0), value);
   value = lf_glsl(e, GLSLstd450FClamp, LF_F32, value, least, lf_float(e, LF_F32, 1));
   return lf_op(e, SpvOpConvertFToS, LF_I32,
                lf_glsl(e, GLSLstd450RoundEven, LF_F32, lf_op(e, SpvOpFMul, LF_F32, value, scale)));
}

uint32_t
lf_clamp_to_short(struct lf_emitter *e, uint32_t word, bool is_signed)
{
   return lf_glsl(e, is_signed ? GLSLstd450SClamp : GLSLstd450UClamp, LF_I32, word,
                  lf_uint(e, is_signed ? INT16_MIN : 0),
                  lf_uint(e, is_signed ? INT16_MAX : UINT16_MAX));
}
