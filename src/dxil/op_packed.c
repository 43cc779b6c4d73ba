/* SPDX-License-Identifier: MIT */

/* Operations on bytes and halves that are packed in a word. */

#include "dxil/ops.h"

enum {
   PACK_TRUNCATE,
   PACK_CLAMP_UNSIGNED,
   PACK_CLAMP_SIGNED,
};

static uint32_t
byte_of(struct lf_lowering *l, uint32_t word, uint32_t index, bool is_signed)
{
   return lf_op(l, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, LF_I32, word,
                lf_uint(l, 8 * index), lf_uint(l, 8));
}

static void
lower_unpack(struct lf_lowering *l, const struct lf_call *call)
{
   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t byte = byte_of(l, call->args[1], i, lf_arg_choice(l, call, 0, 2));
      lf_set_member(l, i, call->type, lf_from_stored(l, byte, LF_NUMBERS_UNSIGNED, call->type));
   }
}

/* Both kinds of clamp take signed numbers. */
static void
lower_pack(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t mode = lf_arg_choice(l, call, 0, PACK_CLAMP_SIGNED + 1);
   const uint32_t least = mode == PACK_CLAMP_SIGNED ? INT8_MIN : 0;
   uint32_t word = 0;

   for (uint32_t i = 0; i < 4; i++) {
      uint32_t value = call->type == LF_I32 ? call->args[1 + i]
                                            : lf_op(l, SpvOpSConvert, LF_I32, call->args[1 + i]);
      if (mode != PACK_TRUNCATE)
         value = lf_glsl(l, GLSLstd450SClamp, LF_I32, value, lf_uint(l, least),
                         lf_uint(l, least + UINT8_MAX));
      word =
         i ? lf_op(l, SpvOpBitFieldInsert, LF_I32, word, value, lf_uint(l, 8 * i), lf_uint(l, 8))
           : value;
   }
   lf_set_result(l, LF_I32, word);
}

static void
lower_dot_of_bytes(struct lf_lowering *l, const struct lf_call *call)
{
   lf_require(l, SpvCapabilityDotProduct);
   lf_require(l, SpvCapabilityDotProductInput4x8BitPacked);
   const uint32_t dot = lf_op(l, call->op->detail, LF_I32, call->args[1], call->args[2],
                              SpvPackedVectorFormatPackedVectorFormat4x8Bit);
   lf_set_result(l, LF_I32, lf_op(l, SpvOpIAdd, LF_I32, dot, call->args[0]));
}

static void
lower_dot_of_halves(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t sum = call->args[0];
   for (uint32_t i = 1; i <= 2; i++) {
      const uint32_t a = lf_op(l, SpvOpFConvert, LF_F32, call->args[i]);
      const uint32_t b = lf_op(l, SpvOpFConvert, LF_F32, call->args[2 + i]);
      sum = lf_arithmetic(l, SpvOpFAdd, LF_F32, lf_arithmetic(l, SpvOpFMul, LF_F32, a, b), sum);
   }
   lf_set_result(l, LF_F32, sum);
}

/* The sum of the bytes' differences, but for those whose reference is 0. */
static void
lower_masked_difference(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t sum = call->args[2];
   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t reference = byte_of(l, call->args[0], i, false),
                     source = byte_of(l, call->args[1], i, false);
      const uint32_t is_masked = lf_op(l, SpvOpIEqual, LF_BOOL, reference, lf_uint(l, 0));
      const uint32_t distance =
         lf_glsl(l, GLSLstd450SAbs, LF_I32, lf_op(l, SpvOpISub, LF_I32, reference, source));
      sum = lf_op(l, SpvOpIAdd, LF_I32, sum,
                  lf_op(l, SpvOpSelect, LF_I32, is_masked, lf_uint(l, 0), distance));
   }
   lf_set_result(l, LF_I32, sum);
}

static uint32_t
unpack_half(struct lf_lowering *l, uint32_t word)
{
   const uint32_t pair = lf_spv_value(&l->b, SpvOpExtInst, lf_vector_type(l, LF_F32, 2),
                                      LF_WORDS(l->glsl, GLSLstd450UnpackHalf2x16, word));
   return lf_op(l, SpvOpCompositeExtract, LF_F32, pair, 0);
}

static void
lower_unpack_half(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_F32, unpack_half(l, call->args[0]));
}

/* D3D rounds towards zero, and Vulkan either way. So step back if the half came out larger. */
static void
lower_pack_half(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t pair =
      lf_vector(l, lf_type(l, LF_F32), LF_WORDS(call->args[0], lf_float(l, LF_F32, 0)));
   const uint32_t half = lf_glsl(l, GLSLstd450PackHalf2x16, LF_I32, pair);
   const uint32_t rounded = lf_glsl(l, GLSLstd450FAbs, LF_F32, unpack_half(l, half));
   const uint32_t grew = lf_op(l, SpvOpFOrdGreaterThan, LF_BOOL, rounded,
                               lf_glsl(l, GLSLstd450FAbs, LF_F32, call->args[0]));
   lf_set_result(l, LF_I32,
                 lf_op(l, SpvOpISub, LF_I32, half,
                       lf_op(l, SpvOpSelect, LF_I32, grew, lf_uint(l, 1), lf_uint(l, 0))));
}

static const struct lf_dxil_op rows[] = {
   [50] = {"Msad", "iiii", lower_masked_difference},
   [130] = {"LegacyF32ToF16", "if", lower_pack_half},
   [131] = {"LegacyF16ToF32", "fi", lower_unpack_half},
   [162] = {"Dot2AddHalf", "ffeeee", lower_dot_of_halves},
   [163] = {"Dot4AddI8Packed", "iiii", lower_dot_of_bytes, SpvOpSDot},
   [164] = {"Dot4AddU8Packed", "iiii", lower_dot_of_bytes, SpvOpUDot},
   [219] = {"Unpack4x8", "rci", lower_unpack},
   [220] = {"Pack4x8", "icIIII", lower_pack},
};

const struct lf_dxil_ops lf_packed_ops = {rows, LF_ARRAY_SIZE(rows)};
