/* SPDX-License-Identifier: MIT */

#include "dxil/ops/call.h"
#include "dxil/values/floats.h"
#include "dxil/values/forgiving.h"
#include "dxil/values/integers.h"
#include "dxil/values/products.h"

static void
lower_plain(struct lf_lowering *l, const struct lf_call *call)
{
   const enum lf_scalar type = lf_scalar_of(l, l->instruction->type);
   lf_set_result(
      l, type, lf_value_from(l->e, call->op->detail, lf_type(l->e, type), call->args, call->count));
}

static void
lower_glsl(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t words[] = {e->glsl, call->op->detail, call->args[0], call->args[1],
                             call->args[2]};
   lf_set_result(l, call->type,
                 lf_value_from(e, SpvOpExtInst, lf_type(e, call->type), words, 2 + call->count));
}

static void
lower_exponent(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t same = lf_forgive_logarithm(l, call->opcode, call->values[0]);
   if (same == LF_NONE)
      lower_glsl(l, call);
   else
      lf_set_scalar(l, lf_get_scalar(l, same, call->type));
}

static void
lower_root(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   uint32_t value = call->args[0];

   if (call->type == LF_F32 && lf_forgives_root(l, call->values[0]))
      value = lf_glsl(e, GLSLstd450FMax, LF_F32, value, lf_float(e, LF_F32, 0));
   lf_set_result(l, call->type, lf_glsl(e, GLSLstd450Sqrt, call->type, value));
}

static void
lower_unsigned_minimum(struct lf_lowering *l, const struct lf_call *call)
{
   lower_glsl(l, call);
   if (call->type == LF_I32)
      lf_set_upper_bound(
         l, LF_MIN(lf_upper_bound(l, call->values[0]), lf_upper_bound(l, call->values[1])));
}

static void
lower_minimum_or_maximum(struct lf_lowering *l, const struct lf_call *call)
{
   lower_glsl(l, call);
   if (call->type != LF_F32)
      return;

   const struct lf_range a = lf_range_of(l, call->values[0]), b = lf_range_of(l, call->values[1]);
   if (call->op->detail == GLSLstd450NMax)
      lf_set_range(l, lf_range_maximum(a, b));
   else
      lf_set_range(l, lf_range_negated(lf_range_maximum(lf_range_negated(a), lf_range_negated(b))));
}

static void
lower_round(struct lf_lowering *l, const struct lf_call *call)
{
   lower_glsl(l, call);
   if (call->type != LF_F32)
      return;

   const float down = call->op->detail == GLSLstd450Floor || call->op->detail == GLSLstd450Trunc ? 1
                      : call->op->detail == GLSLstd450RoundEven ? 0.5f
                                                                : 0;
   const struct lf_range change = {true, -down, call->op->detail == GLSLstd450Trunc ? 1 : 1 - down};
   lf_set_range(l, lf_range_sum(lf_range_of(l, call->values[0]), change));
}

static void
lower_saturate(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const enum lf_scalar type = call->type;
   lf_set_result(l, type,
                 lf_glsl(e, GLSLstd450NClamp, type, call->args[0], lf_float(e, type, 0),
                         lf_float(e, type, 1)));
   if (type == LF_F32)
      lf_set_range(l, (struct lf_range){true, 0, 1});
}

static uint32_t
exponent_of(struct lf_emitter *e, const struct lf_call *call, uint32_t *all_ones)
{
   const enum lf_scalar integer = lf_integer_of_size(call->type);
   *all_ones = lf_constant(e, integer,
                           integer == LF_I16   ? 0x7c00
                           : integer == LF_I32 ? 0x7f800000
                                               : 0x7ffull << 52);
   return lf_op(e, SpvOpBitwiseAnd, integer, lf_op(e, SpvOpBitcast, integer, call->args[0]),
                *all_ones);
}

/* `detail` says whether zero and denormals fail the test too. */
static void
lower_is_finite(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   uint32_t all_ones;
   const uint32_t exponent = exponent_of(e, call, &all_ones);
   uint32_t result = lf_op(e, SpvOpINotEqual, LF_BOOL, exponent, all_ones);

   if (call->op->detail) {
      const uint32_t zero = lf_constant(e, lf_integer_of_size(call->type), 0);
      result = lf_op(e, SpvOpLogicalAnd, LF_BOOL, result,
                     lf_op(e, SpvOpINotEqual, LF_BOOL, exponent, zero));
   }
   lf_set_result(l, LF_BOOL, result);
}

/* Vulkan's bit operations take only 32 bits. Returns how many words there are. */
static uint32_t
split_words(struct lf_emitter *e, const struct lf_call *call, bool is_signed, uint32_t words[2])
{
   if (call->type != LF_I64) {
      words[0] = call->type == LF_I32
                    ? call->args[0]
                    : lf_op(e, is_signed ? SpvOpSConvert : SpvOpUConvert, LF_I32, call->args[0]);
      return 1;
   }

   lf_split_words(e, call->args[0], words);
   return 2;
}

static void
lower_reverse_bits(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   uint32_t words[2];
   const uint32_t count = split_words(e, call, false, words);
   uint32_t result = lf_op(e, SpvOpBitReverse, LF_I32, words[count - 1]);

   if (count == 2)
      result = lf_join_words(e, LF_I64, result, lf_op(e, SpvOpBitReverse, LF_I32, words[0]));
   else if (call->type == LF_I16)
      result = lf_op(e, SpvOpUConvert, LF_I16,
                     lf_op(e, SpvOpShiftRightLogical, LF_I32, result, lf_uint(e, 16)));
   lf_set_result(l, call->type, result);
}

static void
lower_count_bits(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t words[2];
   const uint32_t count = split_words(l->e, call, false, words);
   lf_set_result(l, LF_I32, lf_count_bits(l->e, words, count));
}

/* "None" is all ones, which setting bit 5 leaves alone. */
static uint32_t
in_high_word(struct lf_emitter *e, uint32_t position)
{
   return lf_op(e, SpvOpBitwiseOr, LF_I32, position, lf_uint(e, 32));
}

static void
lower_first_bit_low(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t words[2];
   const uint32_t count = split_words(l->e, call, false, words);
   lf_set_result(l, LF_I32, lf_lowest_bit(l->e, words, count));
}

/* DXIL counts from the top. `detail` says whether the search is for the first
 * bit that differs from the sign.
 */
static void
lower_first_bit_high(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   uint32_t words[2];
   const uint32_t count = split_words(e, call, call->op->detail, words);
   const uint32_t sign = call->op->detail ? lf_op(e, SpvOpShiftRightArithmetic, LF_I32,
                                                  words[count - 1], lf_uint(e, 31))
                                          : 0;

   for (uint32_t i = 0; i < count; i++)
      words[i] = lf_glsl(e, GLSLstd450FindUMsb, LF_I32,
                         sign ? lf_op(e, SpvOpBitwiseXor, LF_I32, words[i], sign) : words[i]);
   const uint32_t position =
      count == 2 ? lf_glsl(e, GLSLstd450SMax, LF_I32, words[0], in_high_word(e, words[1]))
                 : words[0];

   const uint32_t none = lf_uint(e, UINT32_MAX);
   const uint32_t from_top =
      lf_op(e, SpvOpISub, LF_I32, lf_uint(e, lf_scalar_bits(call->type) - 1), position);
   lf_set_result(l, LF_I32,
                 lf_op(e, SpvOpSelect, LF_I32, lf_op(e, SpvOpIEqual, LF_BOOL, position, none), none,
                       from_top));
}

/* D3D takes five bits of the width and offset, and cuts the field off at bit 32. */
static void
lower_bit_field(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t offset = lf_mask_bits(e, call->args[1], 31);
   const uint32_t room = lf_op(e, SpvOpISub, LF_I32, lf_uint(e, 32), offset);
   const uint32_t width =
      lf_glsl(e, GLSLstd450UMin, LF_I32, lf_mask_bits(e, call->args[0], 31), room);

   lf_set_result(
      l, LF_I32,
      call->op->detail == SpvOpBitFieldInsert
         ? lf_op(e, SpvOpBitFieldInsert, LF_I32, call->args[3], call->args[2], offset, width)
         : lf_op(e, call->op->detail, LF_I32, call->args[2], offset, width));
}

static void
lower_multiply_add(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, call->type,
                 lf_multiply_add(l, call->type, call->args[0], call->args[1], call->args[2]));
   if (call->type != LF_F32)
      return;

   const struct lf_range product =
      lf_range_product(lf_range_of(l, call->values[0]), lf_range_of(l, call->values[1]));
   lf_set_range(l, lf_range_sum(product, lf_range_of(l, call->values[2])));
}

static void
lower_fused(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t result =
      lf_glsl(l->e, GLSLstd450Fma, call->type, call->args[0], call->args[1], call->args[2]);
   lf_set_result(l, call->type, lf_as_written(l->e, result));
}

static void
lower_dot(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t length = call->count / 2;
   lf_set_result(l, call->type, lf_dot(l, call->type, call->values, call->values + length, length));
}

/* Combines the components of a vector, or with two vectors their products. */
static void
lower_reduce(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_ir_type *type = lf_arg_type(l, 0);
   SpvOp op = call->op->detail;
   uint32_t total = 0;

   if (type->kind != LF_IR_VECTOR || !type->count || (call->count == 1 && lf_is_float(call->type)))
      lf_malformed(l->ctx, "%s does not have the vector that it needs", call->op->name);
   if (call->type == LF_BOOL)
      op = op == SpvOpBitwiseAnd ? SpvOpLogicalAnd : SpvOpLogicalOr;

   for (uint32_t i = 0; i < type->count; i++) {
      const uint32_t a = lf_get_component(l, call->values[0], i, call->type).id;
      if (call->count == 2)
         total = lf_multiply_add(l, call->type, a,
                                 lf_get_component(l, call->values[1], i, call->type).id, total);
      else
         total = i ? lf_op(l->e, op, call->type, total, a) : a;
   }
   lf_set_result(l, call->type, total);
}

static void
lower_make_double(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_F64, lf_join_words(l->e, LF_F64, call->args[0], call->args[1]));
}

static void
lower_split_double(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t words[2];
   lf_split_words(l->e, call->args[0], words);
   for (uint32_t i = 0; i < 2; i++)
      lf_set_member(l, i, LF_I32, words[i]);
}

/* SPIR-V gives the low word and then the high one, or a carry. */
static void
lower_extended(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t word = lf_type(e, LF_I32),
                  type = lf_compound_type(e, SpvOpTypeStruct, word, word);
   const uint32_t pair = lf_value_from(e, call->op->detail, type, call->args, 2);
   const uint32_t low = lf_op(e, SpvOpCompositeExtract, LF_I32, pair, 0);
   const uint32_t high = lf_op(e, SpvOpCompositeExtract, LF_I32, pair, 1);

   if (call->op->detail == SpvOpIAddCarry || call->op->detail == SpvOpISubBorrow) {
      lf_set_member(l, 0, LF_I32, low);
      lf_set_member(l, 1, LF_BOOL, lf_op(e, SpvOpINotEqual, LF_BOOL, high, lf_uint(e, 0)));
   } else {
      lf_set_member(l, 0, LF_I32, high);
      lf_set_member(l, 1, LF_I32, low);
   }
}

static void
lower_divide(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t by_zero = lf_op(e, SpvOpIEqual, LF_BOOL, call->args[1], lf_uint(e, 0));
   for (uint32_t i = 0; i < 2; i++) {
      const uint32_t result =
         lf_op(e, i ? SpvOpUMod : SpvOpUDiv, LF_I32, call->args[0], call->args[1]);
      lf_set_member(l, i, LF_I32,
                    lf_op(e, SpvOpSelect, LF_I32, by_zero, lf_uint(e, UINT32_MAX), result));
   }
}

static void
lower_double_to_integer(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_I32,
                 lf_float_to_integer(l->e, call->args[0], LF_F64, LF_I32, call->op->detail));
}

static const struct lf_dxil_op rows[] = {
   [6] = {"FAbs", "FF", lower_glsl, GLSLstd450FAbs},
   [7] = {"Saturate", "FF", lower_saturate},
   [8] = {"IsNaN", "bF", lower_plain, SpvOpIsNan},
   [9] = {"IsInf", "bF", lower_plain, SpvOpIsInf},
   [10] = {"IsFinite", "bF", lower_is_finite, false},
   [11] = {"IsNormal", "bF", lower_is_finite, true},
   [12] = {"Cos", "FF", lower_glsl, GLSLstd450Cos},
   [13] = {"Sin", "FF", lower_glsl, GLSLstd450Sin},
   [14] = {"Tan", "FF", lower_glsl, GLSLstd450Tan},
   [15] = {"Acos", "FF", lower_glsl, GLSLstd450Acos},
   [16] = {"Asin", "FF", lower_glsl, GLSLstd450Asin},
   [17] = {"Atan", "FF", lower_glsl, GLSLstd450Atan},
   [18] = {"Hcos", "FF", lower_glsl, GLSLstd450Cosh},
   [19] = {"Hsin", "FF", lower_glsl, GLSLstd450Sinh},
   [20] = {"Htan", "FF", lower_glsl, GLSLstd450Tanh},
   [21] = {"Exp", "FF", lower_exponent, GLSLstd450Exp2},
   [22] = {"Frc", "FF", lower_glsl, GLSLstd450Fract},
   [23] = {"Log", "FF", lower_exponent, GLSLstd450Log2},
   [24] = {"Sqrt", "FF", lower_root},
   [25] = {"Rsqrt", "FF", lower_glsl, GLSLstd450InverseSqrt},
   [26] = {"Round_ne", "FF", lower_round, GLSLstd450RoundEven},
   [27] = {"Round_ni", "FF", lower_round, GLSLstd450Floor},
   [28] = {"Round_pi", "FF", lower_round, GLSLstd450Ceil},
   [29] = {"Round_z", "FF", lower_round, GLSLstd450Trunc},
   [30] = {"Bfrev", "II", lower_reverse_bits},
   [31] = {"Countbits", "iI", lower_count_bits},
   [32] = {"FirstbitLo", "iI", lower_first_bit_low},
   [33] = {"FirstbitHi", "iI", lower_first_bit_high, false},
   [34] = {"FirstbitSHi", "iI", lower_first_bit_high, true},
   [35] = {"FMax", "FFF", lower_minimum_or_maximum, GLSLstd450NMax},
   [36] = {"FMin", "FFF", lower_minimum_or_maximum, GLSLstd450NMin},
   [37] = {"IMax", "III", lower_glsl, GLSLstd450SMax},
   [38] = {"IMin", "III", lower_glsl, GLSLstd450SMin},
   [39] = {"UMax", "III", lower_glsl, GLSLstd450UMax},
   [40] = {"UMin", "III", lower_unsigned_minimum, GLSLstd450UMin},
   [41] = {"IMul", "rii", lower_extended, SpvOpSMulExtended},
   [42] = {"UMul", "rii", lower_extended, SpvOpUMulExtended},
   [43] = {"UDiv", "rii", lower_divide},
   [44] = {"UAddc", "rii", lower_extended, SpvOpIAddCarry},
   [45] = {"USubb", "rii", lower_extended, SpvOpISubBorrow},
   [46] = {"FMad", "FFFF", lower_multiply_add},
   [47] = {"Fma", "FFFF", lower_fused},
   [48] = {"IMad", "IIII", lower_multiply_add},
   [49] = {"UMad", "IIII", lower_multiply_add},
   [51] = {"Ibfe", "iiii", lower_bit_field, SpvOpBitFieldSExtract},
   [52] = {"Ubfe", "iiii", lower_bit_field, SpvOpBitFieldUExtract},
   [53] = {"Bfi", "iiiii", lower_bit_field, SpvOpBitFieldInsert},
   [54] = {"Dot2", "FFFFF", lower_dot},
   [55] = {"Dot3", "FFFFFFF", lower_dot},
   [56] = {"Dot4", "FFFFFFFFF", lower_dot},
   [101] = {"MakeDouble", "dii", lower_make_double},
   [102] = {"SplitDouble", "rd", lower_split_double},
   [124] = {"BitcastI16toF16", "es", lower_plain, SpvOpBitcast},
   [125] = {"BitcastF16toI16", "se", lower_plain, SpvOpBitcast},
   [126] = {"BitcastI32toF32", "fi", lower_plain, SpvOpBitcast},
   [127] = {"BitcastF32toI32", "if", lower_plain, SpvOpBitcast},
   [128] = {"BitcastI64toF64", "dl", lower_plain, SpvOpBitcast},
   [129] = {"BitcastF64toI64", "ld", lower_plain, SpvOpBitcast},
   [132] = {"LegacyDoubleToFloat", "fd", lower_plain, SpvOpFConvert},
   [133] = {"LegacyDoubleToSInt32", "id", lower_double_to_integer, true},
   [134] = {"LegacyDoubleToUInt32", "id", lower_double_to_integer, false},
   [309] = {"VectorReduceAnd", "Av", lower_reduce, SpvOpBitwiseAnd},
   [310] = {"VectorReduceOr", "Av", lower_reduce, SpvOpBitwiseOr},
   [311] = {"FDot", "Fvv", lower_reduce},
};

const struct lf_op_table lf_math_ops = {rows, LF_ARRAY_SIZE(rows)};
