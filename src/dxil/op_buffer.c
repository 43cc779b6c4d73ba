/* SPDX-License-Identifier: MIT */

/* Raw and structured buffers, and atomics on any UAV.
 *
 * Each word is loaded or stored by itself, so that one out of bounds does not
 * take the others with it. Drivers join them again.
 */

#include "dxil/ops.h"

static bool
is_typed(const struct lf_call *call)
{
   return !lf_is_plain_buffer(lf_resource_of(call));
}

bool
lf_is_packed(const struct lf_lowering *l, enum lf_scalar type)
{
   return lf_scalar_bits(type) == 16 && l->program->has_native_16_bit;
}

uint32_t
lf_load_from(struct lf_lowering *l, const struct lf_handle *handle, uint32_t pointer, uint32_t type,
             uint32_t alignment)
{
   const uint32_t words[] = {pointer, SpvMemoryAccessAlignedMask, alignment};
   return lf_spv_value(&l->b, SpvOpLoad, type, words,
                       handle->binding->source == LF_SOURCE_ADDRESS ? 3 : 1);
}

/* A place in a raw or structured buffer, in integers of one size. */
struct cursor {
   const struct lf_handle *handle;
   enum lf_scalar unit;
   uint32_t index;
   uint32_t status; /* of the words that have been loaded, where it is asked for */
};

/* The address is the two arguments from `arg` on. */
static struct cursor
seek(struct lf_lowering *l, const struct lf_call *call, uint32_t arg, enum lf_scalar unit)
{
   const struct lf_dxil_resource *resource = lf_resource_of(call);
   const uint32_t size = lf_scalar_bits(unit) / 8;
   const bool is_structured = resource->shape == LF_SHAPE_STRUCTURED_BUFFER;
   const uint32_t offset = arg + is_structured;
   uint32_t index = lf_arg_is_constant(l, call, offset)
                       ? lf_uint(l, lf_arg_constant(l, call, offset) / size)
                       : lf_op(l, SpvOpShiftRightLogical, LF_I32, call->args[offset],
                               lf_uint(l, __builtin_ctz(size)));

   if (is_structured) {
      if (resource->size % size || !resource->size)
         lf_unsupported(
            l->ctx, "%u-byte accesses to a structured buffer with a stride of %u are not supported",
            size, resource->size);

      /* An index that is out of bounds must not wrap round into them. */
      const uint32_t highest = lf_uint(l, UINT32_MAX / resource->size - 1);
      const uint32_t element = call->handles[0]->binding->source == LF_SOURCE_ADDRESS
                                  ? call->args[arg]
                                  : lf_glsl(l, GLSLstd450UMin, LF_I32, call->args[arg], highest);
      const uint32_t start =
         lf_op(l, SpvOpIMul, LF_I32, element, lf_uint(l, resource->size / size));
      index = lf_op(l, SpvOpIAdd, LF_I32, start, index);
   }
   return (struct cursor){call->handles[0], unit, index};
}

static uint32_t
index_at(struct lf_lowering *l, const struct cursor *cursor, uint32_t step)
{
   return step ? lf_op(l, SpvOpIAdd, LF_I32, cursor->index, lf_uint(l, step)) : cursor->index;
}

static uint32_t
pointer_at(struct lf_lowering *l, const struct cursor *cursor, uint32_t step)
{
   const enum lf_view view = cursor->unit == LF_I16   ? LF_VIEW_16_BIT
                             : cursor->unit == LF_I64 ? LF_VIEW_64_BIT
                                                      : LF_VIEW_PLAIN;
   return lf_buffer_pointer(l, cursor->handle, view, lf_type(l, cursor->unit),
                            index_at(l, cursor, step));
}

/* The status of several words is that of the first one that is missing. */
static uint32_t
load_with_status(struct lf_lowering *l, struct cursor *cursor, uint32_t step)
{
   if (cursor->unit != LF_I32)
      lf_unsupported(l->ctx, "the status of a 16-bit load from a tiled buffer is not supported");

   const bool is_uav = cursor->handle->binding->resource->register_class == LF_REGISTER_U;
   const uint32_t words[] = {lf_load_descriptor(l, cursor->handle, LF_VIEW_RESIDENCY),
                             index_at(l, cursor, step)};
   uint32_t status;
   const uint32_t texel = lf_read_image(l, is_uav ? SpvOpImageRead : SpvOpImageFetch,
                                        lf_vector_type(l, LF_I32, 4), words, 2, &status);

   if (cursor->status)
      status = lf_op(l, SpvOpSelect, LF_I32,
                     lf_op(l, SpvOpImageSparseTexelsResident, LF_BOOL, cursor->status), status,
                     cursor->status);
   cursor->status = status;
   return lf_op(l, SpvOpCompositeExtract, LF_I32, texel, 0);
}

static uint32_t
load_unit(struct lf_lowering *l, struct cursor *cursor, uint32_t step)
{
   if (lf_is_member_used(l, LF_STATUS_MEMBER))
      return load_with_status(l, cursor, step);
   return lf_load_from(l, cursor->handle, pointer_at(l, cursor, step), lf_type(l, cursor->unit),
                       lf_scalar_bits(cursor->unit) / 8);
}

static void
store_unit(struct lf_lowering *l, const struct cursor *cursor, uint32_t step, uint32_t value)
{
   const uint32_t words[] = {pointer_at(l, cursor, step), value, SpvMemoryAccessAlignedMask,
                             lf_scalar_bits(cursor->unit) / 8};
   lf_spv_add(&l->b, LF_SPV_CODE, SpvOpStore, words,
              cursor->handle->binding->source == LF_SOURCE_ADDRESS ? 4 : 2);
}

static uint32_t
load_member(struct lf_lowering *l, struct cursor *cursor, enum lf_scalar type, uint32_t member)
{
   if (lf_scalar_bits(type) == 64) {
      const uint32_t low = load_unit(l, cursor, 2 * member);
      return lf_join_words(l, type, low, load_unit(l, cursor, 2 * member + 1));
   }

   const struct lf_scalar_value value = {cursor->unit, load_unit(l, cursor, member)};
   return cursor->unit == LF_I16 ? lf_bitcast(l, value, type)
                                 : lf_from_stored(l, value.id, LF_NUMBERS_UNSIGNED, type);
}

static void
store_member(struct lf_lowering *l, const struct cursor *cursor, struct lf_scalar_value value,
             uint32_t member)
{
   if (lf_scalar_bits(value.type) == 64) {
      uint32_t words[2];
      lf_split_words(l, value.id, words);
      for (uint32_t i = 0; i < 2; i++)
         store_unit(l, cursor, 2 * member + i, words[i]);
      return;
   }

   /* D3D leaves the upper half of a minimum-precision integer to the driver. */
   const uint32_t stored = cursor->unit == LF_I16 ? lf_bitcast(l, value, LF_I16)
                                                  : lf_to_stored(l, value, LF_NUMBERS_UNSIGNED);
   store_unit(l, cursor, member, stored);
}

static void
lower_load(struct lf_lowering *l, const struct lf_call *call)
{
   if (is_typed(call)) {
      lf_check_resource(l, call, lf_resource_of(call)->shape == LF_SHAPE_TYPED_BUFFER);
      lf_load_texel(l, call, &call->args[1], 0);
      return;
   }

   struct cursor cursor = seek(l, call, 1, lf_is_packed(l, call->type) ? LF_I16 : LF_I32);
   const bool has_status = lf_is_member_used(l, LF_STATUS_MEMBER);
   const uint32_t mask = !has_status ? 0 : call->count > 3 ? call->args[3] | 1 : 1;

   for (uint32_t i = 0; i < 4; i++) {
      if (lf_is_member_used(l, i) || mask >> i & 1)
         lf_set_member(l, i, call->type, load_member(l, &cursor, call->type, i));
   }
   if (has_status)
      lf_set_member(l, LF_STATUS_MEMBER, LF_I32, cursor.status);
}

static void
lower_store(struct lf_lowering *l, const struct lf_call *call)
{
   lf_check_resource(l, call, lf_resource_of(call)->register_class == LF_REGISTER_U);
   if (is_typed(call)) {
      lf_check_resource(l, call, lf_resource_of(call)->shape == LF_SHAPE_TYPED_BUFFER);
      lf_store_texel(l, call, &call->args[1], &call->args[3]);
      return;
   }

   const struct cursor cursor = seek(l, call, 1, lf_is_packed(l, call->type) ? LF_I16 : LF_I32);
   for (uint32_t i = 0; i < 4; i++) {
      if (call->args[7] >> i & 1)
         store_member(l, &cursor, (struct lf_scalar_value){call->type, call->args[3 + i]}, i);
   }
}

/* The place is the three arguments from `arg` on. The operands follow them. */
static void
emit_atomic(struct lf_lowering *l, const struct lf_call *call, SpvOp op, uint32_t arg)
{
   const struct lf_dxil_resource *resource = lf_resource_of(call);
   const bool is_signed =
      is_typed(call) && resource->numbers == LF_NUMBERS_SIGNED && call->type == LF_I32;
   const uint32_t type = is_signed ? lf_numbers_type(l, LF_NUMBERS_SIGNED) : lf_type(l, call->type);
   uint32_t words[6];

   lf_check_resource(l, call, resource->register_class == LF_REGISTER_U && call->type != LF_I16);
   if (is_typed(call)) {
      words[0] = lf_texel_pointer(l, call->handles[0],
                                  call->type == LF_I64 ? LF_VIEW_64_BIT : LF_VIEW_TEXEL_ATOMICS,
                                  type, &call->args[arg]);
   } else {
      const struct cursor cursor = seek(l, call, arg, call->type);
      words[0] = pointer_at(l, &cursor, 0);
   }
   if (call->type == LF_I64)
      lf_require(l, SpvCapabilityInt64Atomics);

   const uint32_t num_operands = call->count - arg - 3;
   words[1] = lf_uint(l, SpvScopeDevice);
   for (uint32_t i = 0; i < num_operands; i++) {
      const uint32_t operand = call->args[call->count - 1 - i];
      words[2 + i] = lf_uint(l, SpvMemorySemanticsMaskNone);
      words[2 + num_operands + i] =
         is_signed ? lf_spv_value(&l->b, SpvOpBitcast, type, &operand, 1) : operand;
   }

   const uint32_t old = lf_spv_value(&l->b, op, type, words, 2 + 2 * num_operands);
   lf_set_result(l, call->type, is_signed ? lf_op(l, SpvOpBitcast, LF_I32, old) : old);
}

static void
lower_atomic(struct lf_lowering *l, const struct lf_call *call)
{
   static const SpvOp ops[] = {
      SpvOpAtomicIAdd, SpvOpAtomicAnd,  SpvOpAtomicOr,   SpvOpAtomicXor,      SpvOpAtomicSMin,
      SpvOpAtomicSMax, SpvOpAtomicUMin, SpvOpAtomicUMax, SpvOpAtomicExchange,
   };
   emit_atomic(l, call, ops[lf_arg_choice(l, call, 1, LF_ARRAY_SIZE(ops))], 2);
}

static void
lower_compare_exchange(struct lf_lowering *l, const struct lf_call *call)
{
   emit_atomic(l, call, SpvOpAtomicCompareExchange, 1);
}

/* Counting up gives the value before, and counting down the value after. */
static void
lower_counter(struct lf_lowering *l, const struct lf_call *call)
{
   lf_check_resource(l, call,
                     lf_resource_of(call)->register_class == LF_REGISTER_U && !is_typed(call));

   const bool is_down = (int8_t)call->args[1] < 0;
   const uint32_t step = lf_uint(l, is_down ? UINT32_MAX : 1);
   const uint32_t pointer =
      lf_buffer_pointer(l, call->handles[0], LF_VIEW_COUNTER, lf_type(l, LF_I32), lf_uint(l, 0));
   const uint32_t old = lf_op(l, SpvOpAtomicIAdd, LF_I32, pointer, lf_uint(l, SpvScopeDevice),
                              lf_uint(l, SpvMemorySemanticsMaskNone), step);
   lf_set_result(l, LF_I32, is_down ? lf_op(l, SpvOpIAdd, LF_I32, old, step) : old);
}

static void
lower_dimensions(struct lf_lowering *l, const struct lf_call *call)
{
   if (is_typed(call)) {
      lf_lower_image_size(l, call);
      return;
   }

   const uint32_t stride =
      lf_resource_of(call)->shape == LF_SHAPE_STRUCTURED_BUFFER ? lf_resource_of(call)->size : 1;
   const uint32_t unit = stride == 1 || stride % 4 == 0 ? 4 : 2;
   const uint32_t block =
      lf_descriptor_pointer(l, call->handles[0], unit == 4 ? LF_VIEW_PLAIN : LF_VIEW_16_BIT);
   const uint32_t bytes =
      lf_op(l, SpvOpIMul, LF_I32, lf_op(l, SpvOpArrayLength, LF_I32, block, 0), lf_uint(l, unit));
   lf_set_member(l, 0, LF_I32,
                 stride > 1 ? lf_op(l, SpvOpUDiv, LF_I32, bytes, lf_uint(l, stride)) : bytes);
}

static const struct lf_dxil_op rows[] = {
   [68] = {"BufferLoad", "rhii", lower_load},
   [69] = {"BufferStore", "vhiiNNNNc", lower_store},
   [70] = {"BufferUpdateCounter", "ihc", lower_counter},
   [72] = {"GetDimensions", "rhi", lower_dimensions},
   [78] = {"AtomicBinOp", "IhciiiI", lower_atomic},
   [79] = {"AtomicCompareExchange", "IhiiiII", lower_compare_exchange},
   [139] = {"RawBufferLoad", "rhiicc", lower_load},
   [140] = {"RawBufferStore", "vhiiNNNNcc", lower_store},
};

const struct lf_dxil_ops lf_buffer_ops = {rows, LF_ARRAY_SIZE(rows)};
