/* SPDX-License-Identifier: MIT */

#include "dxil/values/scalars.h"

uint32_t
lf_numbers_type(struct lf_emitter *e, enum lf_dxil_numbers numbers)
{
   if (numbers == LF_NUMBERS_SIGNED)
      return lf_compound_type(e, SpvOpTypeInt, 32, 1);
   return lf_type(e, numbers == LF_NUMBERS_FLOAT ? LF_F32 : LF_I32);
}

uint32_t
lf_bitcast(struct lf_emitter *e, struct lf_scalar_value value, enum lf_scalar to)
{
   if (lf_scalar_bits(value.type) != lf_scalar_bits(to))
      lf_unsupported(e->ctx, "reading %u-bit data as %u-bit data is not supported",
                     lf_scalar_bits(value.type), lf_scalar_bits(to));
   return value.type == to ? value.id : lf_op(e, SpvOpBitcast, to, value.id);
}

uint32_t
lf_extend_sign(struct lf_emitter *e, struct lf_scalar_value value)
{
   if (!value.odd_width)
      return value.id;

   const uint32_t spare = lf_uint(e, lf_scalar_bits(value.type) - value.odd_width);
   const uint32_t raised = lf_op(e, SpvOpShiftLeftLogical, value.type, value.id, spare);
   return lf_op(e, SpvOpShiftRightArithmetic, value.type, raised, spare);
}

struct lf_scalar_value
lf_narrow(struct lf_emitter *e, struct lf_scalar_value value)
{
   if (value.odd_width)
      value.id = lf_op(e, SpvOpBitwiseAnd, value.type, value.id,
                       lf_constant(e, value.type, (1ull << value.odd_width) - 1));
   return value;
}

uint32_t
lf_from_stored(struct lf_emitter *e, uint32_t id, enum lf_dxil_numbers numbers, enum lf_scalar to)
{
   const enum lf_scalar word = lf_is_float(to) ? LF_F32 : LF_I32;
   if (lf_scalar_bits(to) == 64)
      lf_unsupported(e->ctx, "64-bit texels and stage variables are not supported");

   if (lf_numbers_type(e, numbers) != lf_type(e, word))
      id = lf_op(e, SpvOpBitcast, word, id);
   if (to == LF_BOOL)
      return lf_op(e, SpvOpINotEqual, LF_BOOL, id, lf_uint(e, 0));
   return to == word ? id : lf_op(e, lf_is_float(to) ? SpvOpFConvert : SpvOpUConvert, to, id);
}

uint32_t
lf_to_stored(struct lf_emitter *e, struct lf_scalar_value value, enum lf_dxil_numbers numbers)
{
   const enum lf_scalar word = lf_is_float(value.type) ? LF_F32 : LF_I32;
   uint32_t id = value.id;
   if (lf_scalar_bits(value.type) == 64)
      lf_unsupported(e->ctx, "64-bit texels and stage variables are not supported");

   if (value.type == LF_BOOL)
      id = lf_bool_to_word(e, id);
   else if (value.type == LF_F16)
      id = lf_op(e, SpvOpFConvert, word, id);
   else if (value.type != word)
      id = lf_op(e, numbers == LF_NUMBERS_SIGNED ? SpvOpSConvert : SpvOpUConvert, word, id);

   const uint32_t stored = lf_numbers_type(e, numbers);
   return stored == lf_type(e, word) ? id : lf_value(e, SpvOpBitcast, stored, id);
}

uint32_t
lf_extend_bool(struct lf_emitter *e, uint32_t id, enum lf_scalar to, bool is_signed)
{
   return lf_op(e, SpvOpSelect, to, id, lf_constant(e, to, is_signed ? UINT64_MAX : 1),
                lf_constant(e, to, 0));
}
