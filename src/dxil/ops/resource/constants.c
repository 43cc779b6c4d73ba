/* SPDX-License-Identifier: MIT */

/* Constant buffers, which are rows of four words, and root constants. */

#include "dxil/interface/root_arguments.h"
#include "dxil/ops/resource/buffer.h"
#include "dxil/values/forgiving.h"

#define ROW_SIZE 16

/* Those beyond the parameter's end are 0. */
static uint32_t
load_root_constants(struct lf_lowering *l, const struct lf_resource_place *place, uint32_t row,
                    const uint32_t *constant_row)
{
   struct lf_emitter *e = l->e;
   uint32_t words[4];

   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t num_rows = (place->num_words + 3 - i) / 4;
      if (constant_row || !num_rows) {
         const bool exists = num_rows && *constant_row < num_rows;
         words[i] = exists
                       ? lf_load_root_word(l, place->is_local,
                                           lf_uint(e, place->first_word + 4 * *constant_row + i))
                       : lf_uint(e, 0);
         continue;
      }

      const uint32_t start =
         lf_op(e, SpvOpIMul, LF_I32,
               lf_glsl(e, GLSLstd450UMin, LF_I32, row, lf_uint(e, num_rows - 1)), lf_uint(e, 4));
      const uint32_t word = lf_load_root_word(
         l, place->is_local, lf_op(e, SpvOpIAdd, LF_I32, start, lf_uint(e, place->first_word + i)));
      words[i] =
         lf_op(e, SpvOpSelect, LF_I32, lf_op(e, SpvOpULessThan, LF_BOOL, row, lf_uint(e, num_rows)),
               word, lf_uint(e, 0));
   }
   return lf_vector(e, LF_I32, words, 4);
}

static uint32_t
member_of_row(struct lf_lowering *l, uint32_t row, enum lf_scalar type, uint32_t member)
{
   struct lf_emitter *e = l->e;

   if (lf_scalar_bits(type) == 64) {
      const uint32_t low = lf_op(e, SpvOpCompositeExtract, LF_I32, row, 2 * member);
      return lf_join_words(e, type, low,
                           lf_op(e, SpvOpCompositeExtract, LF_I32, row, 2 * member + 1));
   }
   if (lf_is_packed(l, type)) {
      const uint32_t word = lf_op(e, SpvOpCompositeExtract, LF_I32, row, member / 2);
      const uint32_t pair = lf_value(e, SpvOpBitcast, lf_vector_type(e, type, 2), word);
      return lf_op(e, SpvOpCompositeExtract, type, pair, member % 2);
   }
   return lf_from_stored(e, lf_op(e, SpvOpCompositeExtract, LF_I32, row, member),
                         LF_NUMBERS_UNSIGNED, type);
}

static struct lf_handle
handle_to_use(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_handle out = *call->handles[0];
   if (out.index && !out.is_non_uniform && lf_forgives_index(l, call->values[0])) {
      out.index = lf_mark_non_uniform(l->e, lf_op(l->e, SpvOpCopyObject, LF_I32, out.index), true);
      out.is_non_uniform = true;
   }
   return out;
}

static uint32_t
load_row(struct lf_lowering *l, const struct lf_call *call, uint32_t row,
         const uint32_t *constant_row)
{
   const struct lf_handle *handle = call->handles[0];
   const uint32_t type = lf_vector_type(l->e, LF_I32, 4);

   lf_check_resource(l, call, handle->binding->resource->shape == LF_SHAPE_CONSTANT_BUFFER);
   if (handle->binding->place.source == LF_SOURCE_CONSTANTS)
      return load_root_constants(l, &handle->binding->place, row, constant_row);

   const struct lf_handle used = handle_to_use(l, call);
   return lf_load_from(l, &used, lf_buffer_pointer(l, &used, LF_VIEW_PLAIN, type, row), type,
                       ROW_SIZE);
}

static uint32_t
member_size(const struct lf_lowering *l, enum lf_scalar type)
{
   return lf_is_packed(l, type) ? 2 : LF_MAX(lf_scalar_bits(type) / 8, 4);
}

static void
lower_load_row(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t row =
      load_row(l, call, call->args[1],
               lf_arg_is_constant(l, call, 1) ? &(uint32_t){lf_arg_constant(l, call, 1)} : NULL);
   for (uint32_t i = 0; i < ROW_SIZE / member_size(l, call->type); i++) {
      if (lf_is_member_used(l, i))
         lf_set_member(l, i, call->type, member_of_row(l, row, call->type, i));
   }
}

/* The word of a buffer that has that byte. */
static uint32_t
load_word(struct lf_lowering *l, const struct lf_call *call, uint32_t address)
{
   struct lf_emitter *e = l->e;
   const struct lf_handle *handle = call->handles[0];
   const uint32_t row = lf_op(e, SpvOpUDiv, LF_I32, address, lf_uint(e, ROW_SIZE));
   const uint32_t column = lf_bit_field(e, address, 2, 2, false);

   if (handle->binding->place.source == LF_SOURCE_CONSTANTS)
      return lf_op(e, SpvOpVectorExtractDynamic, LF_I32, load_row(l, call, row, NULL), column);

   lf_check_resource(l, call, handle->binding->resource->shape == LF_SHAPE_CONSTANT_BUFFER);
   const struct lf_handle used = handle_to_use(l, call);
   return lf_load_from(l, &used, lf_word_pointer(l, &used, row, column), lf_type(e, LF_I32), 4);
}

/* The address is in bytes. */
static void
lower_load_scalar(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t address = call->args[1];
   uint32_t value = load_word(l, call, address);

   if (lf_scalar_bits(call->type) == 64) {
      const uint32_t high = load_word(l, call, lf_op(e, SpvOpIAdd, LF_I32, address, lf_uint(e, 4)));
      value = lf_join_words(e, call->type, value, high);
   } else if (lf_is_packed(l, call->type)) {
      const uint32_t pair = lf_value(e, SpvOpBitcast, lf_vector_type(e, call->type, 2), value);
      value = lf_op(e, SpvOpVectorExtractDynamic, call->type, pair,
                    lf_bit_field(e, address, 1, 1, false));
   } else {
      value = lf_from_stored(e, value, LF_NUMBERS_UNSIGNED, call->type);
   }
   lf_set_result(l, call->type, value);
}

static const struct lf_dxil_op rows[] = {
   [58] = {"CBufferLoad", "Nhic", lower_load_scalar},
   [59] = {"CBufferLoadLegacy", "rhi", lower_load_row},
};

const struct lf_op_table lf_constant_ops = {rows, LF_ARRAY_SIZE(rows)};
