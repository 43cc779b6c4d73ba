/* SPDX-License-Identifier: MIT */

/* LLVM's casts. A float becomes an integer as it does in D3D. */

#include "dxil/lower/instructions.h"
#include "dxil/values/floats.h"
#include "dxil/values/integers.h"

enum {
   CAST_TRUNCATE,
   CAST_ZERO_EXTEND,
   CAST_SIGN_EXTEND,
   CAST_FLOAT_TO_UNSIGNED,
   CAST_FLOAT_TO_SIGNED,
   CAST_UNSIGNED_TO_FLOAT,
   CAST_SIGNED_TO_FLOAT,
   CAST_FLOAT_TRUNCATE,
   CAST_FLOAT_EXTEND,
   CAST_BITS = 11,
};

static uint32_t
cast_integer(struct lf_emitter *e, uint32_t variant, struct lf_scalar_value value,
             enum lf_scalar to)
{
   const bool is_signed = variant == CAST_SIGN_EXTEND || variant == CAST_SIGNED_TO_FLOAT;

   if (is_signed)
      value.id = lf_extend_sign(e, value);
   if (value.type == to)
      return value.id;
   if (lf_is_float(to) && value.type == LF_BOOL)
      return lf_op(e, SpvOpSelect, to, value.id, lf_float(e, to, is_signed ? -1 : 1),
                   lf_float(e, to, 0));
   if (lf_is_float(to))
      return lf_op(e, is_signed ? SpvOpConvertSToF : SpvOpConvertUToF, to, value.id);
   if (value.type == LF_BOOL)
      return lf_extend_bool(e, value.id, to, is_signed);
   if (to != LF_BOOL)
      return lf_op(e, is_signed ? SpvOpSConvert : SpvOpUConvert, to, value.id);

   const uint32_t low_bit =
      lf_op(e, SpvOpBitwiseAnd, value.type, value.id, lf_constant(e, value.type, 1));
   return lf_op(e, SpvOpINotEqual, LF_BOOL, low_bit, lf_constant(e, value.type, 0));
}

/* In D3D a float that goes to a half and back is rounded. Vulkan lets a driver skip both steps, and
 * NVIDIA's does. OpQuantizeToF16 cannot be skipped, but loses denormals, so those are rounded here.
 */
static uint32_t
round_to_half(struct lf_emitter *e, uint32_t value)
{
   const uint32_t steps = lf_glsl(e, GLSLstd450RoundEven, LF_F32,
                                  lf_op(e, SpvOpFMul, LF_F32, value, lf_float(e, LF_F32, 0x1p24)));
   return lf_op(e, SpvOpSelect, LF_F32,
                lf_op(e, SpvOpFOrdLessThan, LF_BOOL, lf_glsl(e, GLSLstd450FAbs, LF_F32, value),
                      lf_float(e, LF_F32, 0x1p-14)),
                lf_op(e, SpvOpFMul, LF_F32, steps, lf_float(e, LF_F32, 0x1p-24)),
                lf_op(e, SpvOpQuantizeToF16, LF_F32, value));
}

/* The float of which the current instruction's operand is the nearest half, or 0. */
static uint32_t
float_behind(struct lf_lowering *l)
{
   const struct lf_ir_instruction *maker = lf_facts_of(l, l->instruction->operands[0])->maker;
   if (!maker || maker->opcode != LF_IR_CAST || maker->variant != CAST_FLOAT_TRUNCATE)
      return 0;

   const struct lf_scalar_value source = lf_get_scalar(l, maker->operands[0], LF_NOT_SCALAR);
   return source.type == LF_F32 ? source.id : 0;
}

static uint32_t
cast(struct lf_lowering *l, uint32_t variant, struct lf_scalar_value value, enum lf_scalar to)
{
   struct lf_emitter *e = l->e;

   if (variant == CAST_BITS)
      return lf_bitcast(e, value, to);
   if (l->ir->widens_halves && value.type == LF_F32 && to == LF_F32)
      return value.id;
   if (variant > CAST_FLOAT_EXTEND || (value.type == to && lf_is_float(to)))
      lf_bad_operator(l);

   if (!lf_is_float(value.type))
      return cast_integer(e, variant, value, to);
   if (value.type == LF_F16 && to == LF_F32 && l->program->has_native_16_bit && float_behind(l))
      return round_to_half(e, float_behind(l));
   if (lf_is_float(to))
      return lf_op(e, SpvOpFConvert, to, value.id);

   const bool is_signed = variant == CAST_FLOAT_TO_SIGNED;
   if (to != LF_BOOL && value.type == LF_F32 &&
       lf_range_fits(lf_range_of(l, l->instruction->operands[0]), lf_scalar_bits(to), is_signed))
      return lf_op(e, is_signed ? SpvOpConvertFToS : SpvOpConvertFToU, to, value.id);
   if (to != LF_BOOL)
      return lf_float_to_integer(e, value.id, value.type, to, is_signed);

   const struct lf_scalar_value word = {LF_I32,
                                        lf_float_to_integer(e, value.id, value.type, LF_I32, true)};
   return cast_integer(e, CAST_TRUNCATE, word, to);
}

/* The word that the current instruction converts back from a float which holds it exactly, or
 * LF_NONE.
 */
static uint32_t
word_behind(struct lf_lowering *l, enum lf_scalar from)
{
   const struct lf_ir_instruction *back = l->instruction;
   const struct lf_ir_instruction *maker = lf_facts_of(l, back->operands[0])->maker;

   if ((back->variant != CAST_FLOAT_TO_UNSIGNED && back->variant != CAST_FLOAT_TO_SIGNED) ||
       back->type->scalar != LF_I32 || lf_ir_odd_width(back->type) || from != LF_F32 || !maker ||
       maker->opcode != LF_IR_CAST ||
       (maker->variant != CAST_UNSIGNED_TO_FLOAT && maker->variant != CAST_SIGNED_TO_FLOAT))
      return LF_NONE;

   const struct lf_scalar_value word = lf_get_scalar(l, maker->operands[0], LF_NOT_SCALAR);
   return word.type == LF_I32 && !word.odd_width &&
                lf_upper_bound(l, maker->operands[0]) <= 1u << 24
             ? maker->operands[0]
             : LF_NONE;
}

static void
learn_from_integer(struct lf_lowering *l, struct lf_scalar_value from, enum lf_scalar to)
{
   const uint32_t variant = l->instruction->variant, bits = lf_scalar_bits(from.type);
   if (bits > 32)
      return;

   const uint32_t all_ones = UINT32_MAX >> (32 - (from.odd_width ? from.odd_width : bits));
   const uint32_t bound =
      all_ones == UINT32_MAX ? lf_upper_bound(l, l->instruction->operands[0]) : all_ones;
   const bool may_be_negative = variant == CAST_SIGNED_TO_FLOAT && bound > all_ones / 2;

   if (variant == CAST_ZERO_EXTEND && to == LF_I32)
      lf_set_upper_bound(l, bound);
   else if (to == LF_F32 && (variant == CAST_UNSIGNED_TO_FLOAT || variant == CAST_SIGNED_TO_FLOAT))
      lf_set_range(l,
                   (struct lf_range){true, may_be_negative ? -(float)all_ones : 0, (float)bound});
}

static void
lower_cast(struct lf_lowering *l)
{
   const struct lf_ir_type *type = l->instruction->type;
   const enum lf_scalar to = lf_scalar_of(l, type);
   const struct lf_scalar_value from = lf_operand(l, 0, LF_NOT_SCALAR);
   const uint32_t word = word_behind(l, from.type);
   if (word != LF_NONE) {
      lf_set_scalar(l, lf_get_scalar(l, word, LF_I32));
      lf_set_upper_bound(l, lf_upper_bound(l, word));
      return;
   }

   const uint32_t id = cast(l, l->instruction->variant, from, to);
   if (type->kind == LF_IR_VECTOR)
      type = lf_ir_type(l->ir, type->parts[0]);
   lf_set_scalar(l, lf_narrow(l->e, (struct lf_scalar_value){to, id, lf_ir_odd_width(type)}));
   if (l->component == LF_WHOLE_VALUE && !lf_is_float(from.type))
      learn_from_integer(l, from, to);
}

void
lf_lower_cast(struct lf_lowering *l)
{
   if (l->instruction->type->kind == LF_IR_POINTER)
      lf_lower_pointer_cast(l);
   else
      lf_lower_components(l, 0, lower_cast);
}
