/* SPDX-License-Identifier: MIT */

#include "spirv/emit/idioms.h"

uint32_t
lf_vector(struct lf_emitter *e, enum lf_scalar scalar, const uint32_t *ids, uint32_t count)
{
   if (count == 1)
      return ids[0];
   return lf_value_from(e, SpvOpCompositeConstruct, lf_vector_type(e, scalar, count), ids, count);
}

void
lf_split_words(struct lf_emitter *e, uint32_t id, uint32_t words[2])
{
   const uint32_t pair = lf_value(e, SpvOpBitcast, lf_vector_type(e, LF_I32, 2), id);
   for (uint32_t i = 0; i < 2; i++)
      words[i] = lf_op(e, SpvOpCompositeExtract, LF_I32, pair, i);
}

uint32_t
lf_join_words(struct lf_emitter *e, enum lf_scalar type, uint32_t low, uint32_t high)
{
   assert(lf_scalar_bits(type) == 64);
   return lf_op(e, SpvOpBitcast, type, lf_vector(e, LF_I32, LF_WORDS(low, high)));
}

uint32_t
lf_bool_to_word(struct lf_emitter *e, uint32_t condition)
{
   return lf_op(e, SpvOpSelect, LF_I32, condition, lf_uint(e, 1), lf_uint(e, 0));
}

uint32_t
lf_mask_bits(struct lf_emitter *e, uint32_t word, uint32_t mask)
{
   return lf_op(e, SpvOpBitwiseAnd, LF_I32, word, lf_uint(e, mask));
}

uint32_t
lf_bit_field(struct lf_emitter *e, uint32_t word, uint32_t first, uint32_t count, bool is_signed)
{
   if (count == 32)
      return word;
   return lf_op(e, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, LF_I32, word,
                lf_uint(e, first), lf_uint(e, count));
}

/* NVIDIA's driver 580 miscompiles some shaders that do this with OpBitFieldUExtract. */
uint32_t
lf_has_bit(struct lf_emitter *e, uint32_t word, uint32_t index)
{
   const uint32_t bit = lf_mask_bits(e, lf_op(e, SpvOpShiftRightLogical, LF_I32, word, index), 1);
   return lf_op(e, SpvOpINotEqual, LF_BOOL, bit, lf_uint(e, 0));
}

uint32_t
lf_count_bits(struct lf_emitter *e, const uint32_t *words, uint32_t count)
{
   const uint32_t low = lf_op(e, SpvOpBitCount, LF_I32, words[0]);
   if (count == 1)
      return low;
   return lf_op(e, SpvOpIAdd, LF_I32, low, lf_op(e, SpvOpBitCount, LF_I32, words[1]));
}

uint32_t
lf_lowest_bit(struct lf_emitter *e, const uint32_t *words, uint32_t count)
{
   const uint32_t low = lf_glsl(e, GLSLstd450FindILsb, LF_I32, words[0]);
   if (count == 1)
      return low;

   /* Setting bit 5 adds 32 to a position, and leaves all ones as they are. */
   const uint32_t high = lf_glsl(e, GLSLstd450FindILsb, LF_I32, words[1]);
   return lf_glsl(e, GLSLstd450UMin, LF_I32, low,
                  lf_op(e, SpvOpBitwiseOr, LF_I32, high, lf_uint(e, 32)));
}

uint32_t
lf_as_written(struct lf_emitter *e, uint32_t result)
{
   lf_decorate(e, result, SpvDecorationNoContraction);
   return result;
}

uint32_t
lf_either_is_nan(struct lf_emitter *e, uint32_t a, uint32_t b)
{
   return lf_op(e, SpvOpLogicalOr, LF_BOOL, lf_op(e, SpvOpIsNan, LF_BOOL, a),
                lf_op(e, SpvOpIsNan, LF_BOOL, b));
}

uint32_t
lf_unpack_half(struct lf_emitter *e, uint32_t word)
{
   const uint32_t pair = lf_value(e, SpvOpExtInst, lf_vector_type(e, LF_F32, 2), e->glsl,
                                  GLSLstd450UnpackHalf2x16, word);
   return lf_op(e, SpvOpCompositeExtract, LF_F32, pair, 0);
}

uint32_t
lf_float_to_integer(struct lf_emitter *e, uint32_t value, enum lf_scalar from, enum lf_scalar to,
                    bool is_signed)
{
   assert(lf_is_float(from) && !lf_is_float(to) && to != LF_BOOL);
   if (from == LF_F16) {
      from = LF_F32;
      value = lf_op(e, SpvOpFConvert, from, value);
   }

   const uint64_t largest = UINT64_MAX >> (64 - lf_scalar_bits(to) + is_signed);
   const uint64_t half_of_limit = (largest >> 1) + 1;
   const double limit = 2.0 * (double)half_of_limit;

   /* NIR makes one conversion of exactly this form. With a constant as the first arm of the last
    * select, it would first take the form apart to simplify a user.
    */
   if (is_signed)
      value = lf_op(e, SpvOpSelect, from, lf_op(e, SpvOpIsNan, LF_BOOL, value),
                    lf_float(e, from, 0), value);
   value = lf_glsl(e, GLSLstd450NMax, from, value, lf_float(e, from, is_signed ? -limit : 0));
   return lf_op(e, SpvOpSelect, to,
                lf_op(e, SpvOpFOrdLessThan, LF_BOOL, value, lf_float(e, from, limit)),
                lf_op(e, is_signed ? SpvOpConvertFToS : SpvOpConvertFToU, to, value),
                lf_constant(e, to, largest));
}

uint32_t
lf_relaxed_atomic(struct lf_emitter *e, SpvOp op, enum lf_scalar type, SpvScope scope,
                  uint32_t pointer, uint32_t value)
{
   return lf_op(e, op, type, pointer, lf_uint(e, scope), lf_uint(e, SpvMemorySemanticsMaskNone),
                value);
}

static void
require_group(struct lf_emitter *e, SpvCapability capability)
{
   lf_require(e, SpvCapabilityGroupNonUniform);
   lf_require(e, capability);
}

uint32_t
lf_group_op(struct lf_emitter *e, SpvCapability capability, SpvOp op, enum lf_scalar type,
            const uint32_t *operands, size_t count)
{
   const uint32_t position = lf_position(e);
   const uint32_t result = lf_op(e, op, type, lf_uint(e, SpvScopeSubgroup));

   require_group(e, capability);
   lf_spv_extend(e->ctx, &e->b.sections[LF_SPV_CODE], position, operands, count);
   return result;
}

uint32_t
lf_ballot_op(struct lf_emitter *e, SpvOp op, enum lf_scalar type, const uint32_t *operands,
             size_t count)
{
   return lf_group_op(e, SpvCapabilityGroupNonUniformBallot, op, type, operands, count);
}

uint32_t
lf_ballot(struct lf_emitter *e, uint32_t condition)
{
   require_group(e, SpvCapabilityGroupNonUniformBallot);
   return lf_value(e, SpvOpGroupNonUniformBallot, lf_vector_type(e, LF_I32, 4),
                   lf_uint(e, SpvScopeSubgroup), condition);
}

uint32_t
lf_read_lane(struct lf_emitter *e, enum lf_scalar type, uint32_t value, uint32_t lane)
{
   return lf_group_op(e, SpvCapabilityGroupNonUniformShuffle, SpvOpGroupNonUniformShuffle, type,
                      LF_WORDS(value, lane));
}

uint32_t
lf_read_first_lane(struct lf_emitter *e, enum lf_scalar type, uint32_t value)
{
   return lf_ballot_op(e, SpvOpGroupNonUniformBroadcastFirst, type, &value, 1);
}
