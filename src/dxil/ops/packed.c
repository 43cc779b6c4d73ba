/* SPDX-License-Identifier: MIT */

/* Operations on bytes and halves that are packed in a word. */

#include "dxil/ops/call.h"
#include "dxil/values/products.h"

enum {
   PACK_TRUNCATE,
   PACK_CLAMP_UNSIGNED,
   PACK_CLAMP_SIGNED,
};

static void
lower_unpack(struct lf_lowering *l, const struct lf_call *call)
{
   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t byte =
         lf_bit_field(l->e, call->args[1], 8 * i, 8, lf_arg_choice(l, call, 0, 2));
      lf_set_member(l, i, call->type, lf_from_stored(l->e, byte, LF_NUMBERS_UNSIGNED, call->type));
   }
}

/* Both kinds of clamp take signed numbers. */
static void
lower_pack(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t mode = lf_arg_choice(l, call, 0, PACK_CLAMP_SIGNED + 1);
   const uint32_t least = mode == PACK_CLAMP_SIGNED ? INT8_MIN : 0;
   uint32_t word = 0;

   for (uint32_t i = 0; i < 4; i++) {
      uint32_t value = call->type == LF_I32 ? call->args[1 + i]
                                            : lf_op(e, SpvOpSConvert, LF_I32, call->args[1 + i]);
      if (mode != PACK_TRUNCATE)
         value = lf_glsl(e, GLSLstd450SClamp, LF_I32, value, lf_uint(e, least),
                         lf_uint(e, least + UINT8_MAX));
      word =
         i ? lf_op(e, SpvOpBitFieldInsert, LF_I32, word, value, lf_uint(e, 8 * i), lf_uint(e, 8))
           : value;
   }
   lf_set_result(l, LF_I32, word);
}

static uint32_t
add_byte_products(struct lf_emitter *e, const struct lf_call *call)
{
   uint32_t sum = call->args[0];
   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t product =
         lf_op(e, SpvOpIMul, LF_I32,
               lf_bit_field(e, call->args[1], 8 * i, 8, call->op->detail == SpvOpSDot),
               lf_bit_field(e, call->args[2], 8 * i, 8, call->op->detail == SpvOpSDot));
      sum = lf_op(e, SpvOpIAdd, LF_I32, sum, product);
   }
   return sum;
}

static void
lower_dot_of_bytes(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   if (lf_device_lacks(l, LF_DEVICE_INTEGER_DOT_PRODUCT)) {
      lf_set_result(l, LF_I32, add_byte_products(e, call));
      return;
   }

   lf_require(e, SpvCapabilityDotProduct);
   lf_require(e, SpvCapabilityDotProductInput4x8BitPacked);
   const uint32_t dot = lf_op(e, call->op->detail, LF_I32, call->args[1], call->args[2],
                              SpvPackedVectorFormatPackedVectorFormat4x8Bit);
   lf_set_result(l, LF_I32, lf_op(e, SpvOpIAdd, LF_I32, dot, call->args[0]));
}

/* The products are added up before the first argument is. */
static void
lower_dot_of_halves(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t factors[4], sum = 0;

   for (uint32_t i = 0; i < 4; i++)
      factors[i] = lf_to_stored(l->e, (struct lf_scalar_value){call->type, call->args[1 + i]},
                                LF_NUMBERS_FLOAT);
   for (uint32_t i = 0; i < 2; i++)
      sum = lf_multiply_add(l, LF_F32, factors[i], factors[2 + i], sum);
   lf_set_result(l, LF_F32, lf_arithmetic(l, SpvOpFAdd, LF_F32, sum, call->args[0]));
}

/* The sum of the bytes' differences, but for those whose reference is 0. */
static void
lower_masked_difference(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   uint32_t sum = 0;
   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t reference = lf_bit_field(e, call->args[0], 8 * i, 8, false),
                     source = lf_bit_field(e, call->args[1], 8 * i, 8, false);
      const uint32_t is_masked = lf_op(e, SpvOpIEqual, LF_BOOL, reference, lf_uint(e, 0));
      const uint32_t distance =
         lf_glsl(e, GLSLstd450SAbs, LF_I32, lf_op(e, SpvOpISub, LF_I32, reference, source));
      const uint32_t term = lf_op(e, SpvOpSelect, LF_I32, is_masked, lf_uint(e, 0), distance);
      sum = i ? lf_op(e, SpvOpIAdd, LF_I32, sum, term) : term;
   }
   lf_set_result(l, LF_I32, lf_op(e, SpvOpIAdd, LF_I32, sum, call->args[2]));
}

static void
lower_unpack_half(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_F32, lf_unpack_half(l->e, call->args[0]));
}

/* Returns 0 unless the float has been widened from a half. */
static uint32_t
half_behind(struct lf_lowering *l, uint32_t value)
{
   const struct lf_ir_instruction *maker = lf_facts_of(l, value)->maker;
   if (!maker || maker->opcode != LF_IR_CAST)
      return 0;

   const struct lf_scalar_value source = lf_get_scalar(l, maker->operands[0], LF_NOT_SCALAR);
   return source.type == LF_F16 ? source.id : 0;
}

/* D3D rounds towards zero, and Vulkan either way. So step back if the half came out larger. */
static void
lower_pack_half(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t exact = half_behind(l, call->values[0]);
   if (exact) {
      const uint32_t halves = lf_vector(e, LF_F16, LF_WORDS(exact, lf_float(e, LF_F16, 0)));
      lf_set_result(l, LF_I32, lf_op(e, SpvOpBitcast, LF_I32, halves));
      lf_facts_of(l, l->instruction->result)->low_half = exact;
      return;
   }

   const uint32_t pair = lf_vector(e, LF_F32, LF_WORDS(call->args[0], lf_float(e, LF_F32, 0)));
   const uint32_t half = lf_glsl(e, GLSLstd450PackHalf2x16, LF_I32, pair);
   const uint32_t rounded = lf_glsl(e, GLSLstd450FAbs, LF_F32, lf_unpack_half(e, half));
   const uint32_t grew = lf_op(e, SpvOpFOrdGreaterThan, LF_BOOL, rounded,
                               lf_glsl(e, GLSLstd450FAbs, LF_F32, call->args[0]));
   lf_set_result(l, LF_I32, lf_op(e, SpvOpISub, LF_I32, half, lf_bool_to_word(e, grew)));
}

static const struct lf_dxil_op rows[] = {
   [50] = {"Msad", "iiii", lower_masked_difference},
   [130] = {"LegacyF32ToF16", "if", lower_pack_half},
   [131] = {"LegacyF16ToF32", "fi", lower_unpack_half},
   [162] = {"Dot2AddHalf", "ffFFFF", lower_dot_of_halves},
   [163] = {"Dot4AddI8Packed", "iiii", lower_dot_of_bytes, SpvOpSDot},
   [164] = {"Dot4AddU8Packed", "iiii", lower_dot_of_bytes, SpvOpUDot},
   [219] = {"Unpack4x8", "rci", lower_unpack},
   [220] = {"Pack4x8", "icIIII", lower_pack},
};

const struct lf_op_table lf_packed_ops = {rows, LF_ARRAY_SIZE(rows)};
