/* SPDX-License-Identifier: MIT */

/* The steps around Newton's iteration in a division that is rounded as IEEE 754 has it. The first
 * scales the operands so that nothing in between is denormal, the second undoes that in the last
 * multiply-add, and the third gives the special cases their results.
 */

#include "rdna/lower/alu/alu.h"

#define SIGN          0x80000000
#define INFINITY_BITS 0x7f800000
#define NAN_BITS      0x7fc00000

static uint32_t
exponent_of(struct lf_emitter *e, uint32_t value)
{
   return lf_bit_field(e, lf_as_word(e, value), 23, 8, false);
}

static uint32_t
either(struct lf_emitter *e, uint32_t a, uint32_t b)
{
   return lf_op(e, SpvOpLogicalOr, LF_BOOL, a, b);
}

static uint32_t
scaled(struct lf_emitter *e, uint32_t value, uint32_t power)
{
   return lf_glsl(e, GLSLstd450Ldexp, LF_F32, value, power);
}

/* The sources are the one to scale, the denominator and the numerator. Later rules win. */
uint32_t
lf_rdna_scale_for_division(struct lf_emitter *e, const uint32_t v[3], uint32_t *is_scaled)
{
   const uint32_t none = lf_uint(e, 0), up = lf_uint(e, 64), down = lf_uint(e, -64);
   const uint32_t below = exponent_of(e, v[1]), above = exponent_of(e, v[2]);
   const uint32_t distance = lf_op(e, SpvOpISub, LF_I32, above, below);
   const uint32_t is_below =
      lf_op(e, SpvOpIEqual, LF_BOOL, lf_as_word(e, v[0]), lf_as_word(e, v[1]));
   const uint32_t is_above =
      lf_op(e, SpvOpIEqual, LF_BOOL, lf_as_word(e, v[0]), lf_as_word(e, v[2]));
   const uint32_t is_huge = lf_is(e, SpvOpSGreaterThanEqual, distance, 96);
   const uint32_t is_tiny = lf_is(e, SpvOpSLessThanEqual, distance, -96);
   const uint32_t has_no_reciprocal = lf_is(e, SpvOpUGreaterThanEqual, below, 253);

   uint32_t power = lf_choose(e, lf_is(e, SpvOpULessThanEqual, above, 23), up, none);
   power = lf_choose(e, is_tiny, lf_choose(e, is_above, up, none), power);
   power = lf_choose(e, has_no_reciprocal,
                     lf_choose(e, is_tiny, lf_choose(e, is_below, down, none), down), power);
   power = lf_choose(e, lf_is(e, SpvOpIEqual, below, 0), up, power);
   power = lf_choose(e, is_huge, lf_choose(e, is_below, up, none), power);

   *is_scaled = either(e, is_huge, is_tiny);
   return scaled(e, v[0], power);
}

uint32_t
lf_rdna_finish_division(struct lf_emitter *e, const uint32_t v[3], uint32_t is_scaled)
{
   const uint32_t power = lf_choose(e, lf_is(e, SpvOpUGreaterThanEqual, exponent_of(e, v[2]), 127),
                                    lf_uint(e, 64), lf_uint(e, -64));
   const uint32_t sum = lf_as_written(e, lf_glsl(e, GLSLstd450Fma, LF_F32, v[0], v[1], v[2]));

   return scaled(e, sum, lf_choose(e, is_scaled, power, lf_uint(e, 0)));
}

/* The sources are the quotient, the denominator and the numerator. */
uint32_t
lf_rdna_fix_quotient(struct lf_emitter *e, const uint32_t v[3])
{
   uint32_t sizes[3];
   for (uint32_t i = 0; i < 3; i++)
      sizes[i] = lf_mask_bits(e, lf_as_word(e, v[i]), ~SIGN);

   const uint32_t distance =
      lf_op(e, SpvOpISub, LF_I32, exponent_of(e, v[2]), exponent_of(e, v[1]));
   uint32_t is_large = lf_is(e, SpvOpIEqual, sizes[1], 0),
            is_small = lf_is(e, SpvOpIEqual, sizes[2], 0);
   is_large = either(e, is_large, lf_is(e, SpvOpIEqual, sizes[2], INFINITY_BITS));
   is_small = either(e, is_small, lf_is(e, SpvOpIEqual, sizes[1], INFINITY_BITS));

   uint32_t size = lf_glsl(e, GLSLstd450UMin, LF_I32, sizes[0], lf_uint(e, INFINITY_BITS));
   size = lf_choose(e, either(e, is_small, lf_is(e, SpvOpSLessThan, distance, -150)), lf_uint(e, 0),
                    size);
   size = lf_choose(e, is_large, lf_uint(e, INFINITY_BITS), size);

   const uint32_t sign = lf_mask_bits(
      e, lf_op(e, SpvOpBitwiseXor, LF_I32, lf_as_word(e, v[1]), lf_as_word(e, v[2])), SIGN);
   const uint32_t has_nan = lf_either_is_nan(e, v[1], v[2]);
   return lf_as_float(e, lf_choose(e, either(e, has_nan, lf_both(e, is_large, is_small)),
                                   lf_uint(e, NAN_BITS),
                                   lf_op(e, SpvOpBitwiseOr, LF_I32, size, sign)));
}
