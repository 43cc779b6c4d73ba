/* SPDX-License-Identifier: MIT */

/* Raw and structured buffers, and atomics on any UAV.
 *
 * Each word is loaded or stored by itself, so that one out of bounds does not
 * take the others with it. Drivers join them again.
 */

#include "dxil/ops/resource/buffer.h"

#include "dxil/interface/side_tables.h"
#include "dxil/ops/resource/texture.h"
#include "dxil/values/integers.h"

/* No buffer reaches this byte, and no access from it wraps round. */
#define BEYOND_BUFFERS (UINT32_MAX - (1u << 16))

static bool
is_typed(const struct lf_call *call)
{
   return !lf_is_plain_buffer(lf_resource_of(call));
}

uint32_t
lf_load_from(struct lf_lowering *l, const struct lf_handle *handle, uint32_t pointer, uint32_t type,
             uint32_t alignment)
{
   const uint32_t words[] = {pointer, SpvMemoryAccessAlignedMask, alignment};
   return lf_value_from(l->e, SpvOpLoad, type, words,
                        handle->binding->place.source == LF_SOURCE_ADDRESS ? 3 : 1);
}

/* A place in a raw or structured buffer, in integers of one size. */
struct cursor {
   const struct lf_handle *handle;
   enum lf_scalar unit;
   uint32_t index;
   bool has_status;
   uint32_t status;            /* of the words that have been loaded */
   struct lf_view_range range; /* if each unit must be checked against one */
};

static bool
is_in_texels(const struct cursor *cursor)
{
   return lf_is_texels(&cursor->handle->binding->place);
}

/* In units of that many bytes. */
static struct lf_view_range
load_range(struct lf_lowering *l, const struct lf_handle *handle, uint32_t size)
{
   struct lf_emitter *e = l->e;
   const struct lf_resource_place *place = &handle->binding->place;
   struct lf_view_range range = lf_load_range(l, &place->ranges, handle->index);

   if (!lf_is_texels(place)) {
      const uint32_t shift = lf_uint(e, __builtin_ctz(size));
      range.start = lf_op(e, SpvOpShiftRightLogical, LF_I32, range.start, shift);
      range.length = lf_op(e, SpvOpShiftRightLogical, LF_I32, range.length, shift);
   }
   return range;
}

static bool
has_ranges(const struct lf_handle *handle)
{
   return handle->binding->place.source != LF_SOURCE_ADDRESS &&
          handle->binding->place.ranges.stride;
}

/* The address is the two arguments from `arg` on. */
static struct cursor
seek(struct lf_lowering *l, const struct lf_call *call, uint32_t arg, enum lf_scalar unit)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_resource *resource = lf_resource_of(call);
   const uint32_t size = lf_scalar_bits(unit) / 8;
   const bool is_structured = resource->shape == LF_SHAPE_STRUCTURED_BUFFER;
   const uint32_t offset = arg + is_structured;
   uint32_t index = lf_arg_is_constant(l, call, offset)
                       ? lf_uint(e, lf_arg_constant(l, call, offset) / size)
                       : lf_op(e, SpvOpShiftRightLogical, LF_I32, call->args[offset],
                               lf_uint(e, __builtin_ctz(size)));

   if (is_structured) {
      if (resource->size % size || !resource->size)
         lf_unsupported(
            l->ctx, "%u-byte accesses to a structured buffer with a stride of %u are not supported",
            size, resource->size);

      const uint32_t element = call->handles[0]->binding->place.source == LF_SOURCE_ADDRESS
                                  ? call->args[arg]
                                  : lf_bound_index(l, call->values[arg], resource->size);
      const uint32_t start =
         lf_op(e, SpvOpIMul, LF_I32, element, lf_uint(e, resource->size / size));
      index = lf_op(e, SpvOpIAdd, LF_I32, start, index);
   }

   struct cursor cursor = {call->handles[0], unit, index};
   if (is_in_texels(&cursor) && unit != LF_I32)
      lf_unsupported(l->ctx, "%s is a buffer of 32-bit texels, and has a %u-bit access",
                     lf_dxil_register_name(l->ctx, resource), 8 * size);

   /* An element of a structured buffer is in the view or outside it as a whole. */
   if (has_ranges(cursor.handle) && is_structured)
      cursor.index =
         lf_index_in_range(e, load_range(l, cursor.handle, size), index, BEYOND_BUFFERS / size);
   else if (has_ranges(cursor.handle))
      cursor.range = load_range(l, cursor.handle, size);
   return cursor;
}

static uint32_t
index_at(struct lf_emitter *e, const struct cursor *cursor, uint32_t step)
{
   const uint32_t index =
      step ? lf_op(e, SpvOpIAdd, LF_I32, cursor->index, lf_uint(e, step)) : cursor->index;
   return cursor->range.start
             ? lf_index_in_range(e, cursor->range, index,
                                 BEYOND_BUFFERS / (lf_scalar_bits(cursor->unit) / 8))
             : index;
}

static uint32_t
pointer_at(struct lf_lowering *l, const struct cursor *cursor, uint32_t step)
{
   const enum lf_view view = cursor->unit == LF_I16   ? LF_VIEW_16_BIT
                             : cursor->unit == LF_I64 ? LF_VIEW_64_BIT
                                                      : LF_VIEW_PLAIN;
   const uint32_t index = index_at(l->e, cursor, step);
   if (is_in_texels(cursor))
      return lf_pointer_to_texel(l, cursor->handle, LF_VIEW_WORD_TEXELS, lf_type(l->e, LF_I32),
                                 index);
   return lf_buffer_pointer(l, cursor->handle, view, lf_type(l->e, cursor->unit), index);
}

/* The status of several words is that of the first one that is missing. */
static uint32_t
load_as_texel(struct lf_lowering *l, struct cursor *cursor, uint32_t step)
{
   struct lf_emitter *e = l->e;

   if (cursor->unit != LF_I32)
      lf_unsupported(l->ctx, "the status of a 16-bit load from a tiled buffer is not supported");

   const bool is_uav = cursor->handle->binding->resource->register_class == LF_REGISTER_U;
   const uint32_t image = lf_load_descriptor(l, cursor->handle, LF_VIEW_WORD_TEXELS);
   const uint32_t words[] = {image, index_at(e, cursor, step)};
   uint32_t status = 0;
   const uint32_t texel =
      lf_read_image(l, is_uav ? SpvOpImageRead : SpvOpImageFetch, lf_vector_type(e, LF_I32, 4),
                    words, 2, cursor->has_status ? &status : NULL);

   if (cursor->status)
      status = lf_op(e, SpvOpSelect, LF_I32,
                     lf_op(e, SpvOpImageSparseTexelsResident, LF_BOOL, cursor->status), status,
                     cursor->status);
   cursor->status = status;
   return lf_op(e, SpvOpCompositeExtract, LF_I32, texel, 0);
}

static uint32_t
load_unit(struct lf_lowering *l, struct cursor *cursor, uint32_t step)
{
   if (cursor->has_status || is_in_texels(cursor))
      return load_as_texel(l, cursor, step);

   const uint32_t pointer = pointer_at(l, cursor, step);
   return lf_load_from(l, cursor->handle, pointer, lf_type(l->e, cursor->unit),
                       lf_scalar_bits(cursor->unit) / 8);
}

static void
store_unit(struct lf_lowering *l, const struct cursor *cursor, uint32_t step, uint32_t value)
{
   if (is_in_texels(cursor)) {
      lf_do(l->e, SpvOpImageWrite, lf_load_descriptor(l, cursor->handle, LF_VIEW_WORD_TEXELS),
            index_at(l->e, cursor, step),
            lf_vector(l->e, LF_I32, LF_WORDS(value, value, value, value)));
      return;
   }

   const uint32_t words[] = {pointer_at(l, cursor, step), value, SpvMemoryAccessAlignedMask,
                             lf_scalar_bits(cursor->unit) / 8};
   lf_do_from(l->e, SpvOpStore, words,
              cursor->handle->binding->place.source == LF_SOURCE_ADDRESS ? 4 : 2);
}

static uint32_t
load_member(struct lf_lowering *l, struct cursor *cursor, enum lf_scalar type, uint32_t member)
{
   struct lf_emitter *e = l->e;

   if (lf_scalar_bits(type) == 64) {
      const uint32_t low = load_unit(l, cursor, 2 * member);
      return lf_join_words(e, type, low, load_unit(l, cursor, 2 * member + 1));
   }

   const struct lf_scalar_value value = {cursor->unit, load_unit(l, cursor, member)};
   return cursor->unit == LF_I16 ? lf_bitcast(e, value, type)
                                 : lf_from_stored(e, value.id, LF_NUMBERS_UNSIGNED, type);
}

static void
store_member(struct lf_lowering *l, const struct cursor *cursor, struct lf_scalar_value value,
             uint32_t member)
{
   struct lf_emitter *e = l->e;

   if (lf_scalar_bits(value.type) == 64) {
      uint32_t words[2];
      lf_split_words(e, value.id, words);
      for (uint32_t i = 0; i < 2; i++)
         store_unit(l, cursor, 2 * member + i, words[i]);
      return;
   }

   /* D3D leaves the upper half of a minimum-precision integer to the driver. */
   const uint32_t stored = cursor->unit == LF_I16 ? lf_bitcast(e, value, LF_I16)
                                                  : lf_to_stored(e, value, LF_NUMBERS_UNSIGNED);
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
   const bool has_status = cursor.has_status = lf_is_member_used(l, LF_STATUS_MEMBER);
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

static const struct lf_ir_type *
check_vector(struct lf_lowering *l, const struct lf_call *call, const struct lf_ir_type *type)
{
   lf_check_resource(l, call, !is_typed(call));
   if (type->kind != LF_IR_VECTOR || !type->leaf || lf_scalar_bits(type->leaf) < 16)
      lf_malformed(l->ctx, "%s takes no vector of numbers", call->op->name);
   return type;
}

/* It gives a struct of the vector and the status. */
static void
lower_load_vector(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_ir_type *result = l->instruction->type;
   const bool is_pair = result->kind == LF_IR_STRUCT && result->count == 2;
   const struct lf_ir_type *type =
      check_vector(l, call, is_pair ? lf_ir_type(l->ir, result->parts[0]) : result);
   struct cursor cursor = seek(l, call, 1, lf_is_packed(l, type->leaf) ? LF_I16 : LF_I32);
   struct lf_scalar_value *members = lf_result_members(l, type->count + 1);

   lf_result(l, LF_LOWERED_STRUCT)->nested_type = result;
   cursor.has_status = lf_is_member_used(l, 1);
   for (uint32_t i = 0; i < type->count; i++)
      members[i] = (struct lf_scalar_value){type->leaf, load_member(l, &cursor, type->leaf, i)};
   members[type->count] =
      (struct lf_scalar_value){LF_I32, cursor.status ? cursor.status : lf_uint(l->e, 0)};
}

static void
lower_store_vector(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_ir_type *type = check_vector(l, call, lf_arg_type(l, 3));
   lf_check_resource(l, call, lf_resource_of(call)->register_class == LF_REGISTER_U);
   const struct cursor cursor = seek(l, call, 1, lf_is_packed(l, type->leaf) ? LF_I16 : LF_I32);

   for (uint32_t i = 0; i < type->count; i++)
      store_member(l, &cursor, lf_get_component(l, call->values[3], i, type->leaf), i);
}

/* The place is the three arguments from `arg` on. The operands follow them. */
static void
emit_atomic(struct lf_lowering *l, const struct lf_call *call, SpvOp op, uint32_t arg)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_resource *resource = lf_resource_of(call);
   const bool is_signed =
      is_typed(call) && resource->numbers == LF_NUMBERS_SIGNED && call->type == LF_I32;
   const uint32_t type = is_signed ? lf_numbers_type(e, LF_NUMBERS_SIGNED) : lf_type(e, call->type);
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
      lf_require(e, SpvCapabilityInt64Atomics);

   const uint32_t num_operands = call->count - arg - 3;
   words[1] = lf_uint(e, SpvScopeDevice);
   for (uint32_t i = 0; i < num_operands; i++) {
      const uint32_t operand = call->args[call->count - 1 - i];
      words[2 + i] = lf_uint(e, SpvMemorySemanticsMaskNone);
      words[2 + num_operands + i] = is_signed ? lf_value(e, SpvOpBitcast, type, operand) : operand;
   }

   const uint32_t old = lf_value_from(e, op, type, words, 2 + 2 * num_operands);
   lf_set_result(l, call->type, is_signed ? lf_op(e, SpvOpBitcast, LF_I32, old) : old);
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

static uint32_t
counter_pointer(struct lf_lowering *l, const struct lf_handle *handle)
{
   const uint32_t first = lf_uint(l->e, 0), word = lf_type(l->e, LF_I32);
   return lf_is_texels(lf_place_of(l, handle->binding, LF_VIEW_COUNTER))
             ? lf_pointer_to_texel(l, handle, LF_VIEW_COUNTER, word, first)
             : lf_buffer_pointer(l, handle, LF_VIEW_COUNTER, word, first);
}

/* Counting up gives the value before, and counting down the value after. */
static uint32_t
count(struct lf_emitter *e, uint32_t pointer, bool is_down)
{
   const uint32_t step = lf_uint(e, is_down ? UINT32_MAX : 1);
   const uint32_t old =
      lf_relaxed_atomic(e, SpvOpAtomicIAdd, LF_I32, SpvScopeDevice, pointer, step);
   return is_down ? lf_op(e, SpvOpIAdd, LF_I32, old, step) : old;
}

/* A view without a counter has the address 0. */
static uint32_t
count_at_address(struct lf_emitter *e, uint32_t address, bool is_down)
{
   const uint32_t before = e->label, zero = lf_uint(e, 0);
   const uint32_t bits =
      lf_op(e, SpvOpBitwiseOr, LF_I32, lf_op(e, SpvOpCompositeExtract, LF_I32, address, 0),
            lf_op(e, SpvOpCompositeExtract, LF_I32, address, 1));
   const uint32_t after = lf_begin_if(e, lf_op(e, SpvOpINotEqual, LF_BOOL, bits, zero));
   const uint32_t type =
      lf_spv_pointer_type(&e->b, SpvStorageClassPhysicalStorageBuffer, lf_type(e, LF_I32));

   lf_spv_use_addresses(&e->b);
   const uint32_t value = count(e, lf_value(e, SpvOpBitcast, type, address), is_down);
   const uint32_t inside = e->label;
   lf_end_if(e, after);
   return lf_op(e, SpvOpPhi, LF_I32, zero, before, value, inside);
}

static void
lower_counter(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_handle *handle = call->handles[0];
   lf_check_resource(l, call,
                     lf_resource_of(call)->register_class == LF_REGISTER_U && !is_typed(call));

   const bool is_down = (int8_t)call->args[1] < 0;
   const struct lf_resource_place *place = lf_place_of(l, handle->binding, LF_VIEW_COUNTER);
   if (place->addresses.stride && place->source != LF_SOURCE_ADDRESS) {
      const uint32_t index = lf_descriptor_index(l, handle, LF_VIEW_COUNTER);
      lf_set_result(l, LF_I32,
                    count_at_address(l->e, lf_load_entry(l, &place->addresses, index), is_down));
   } else {
      lf_set_result(l, LF_I32, count(l->e, counter_pointer(l, handle), is_down));
   }
}

/* In units of that many bytes. Texels are always words. */
static uint32_t
length_of(struct lf_lowering *l, const struct lf_handle *handle, uint32_t size)
{
   struct lf_emitter *e = l->e;
   if (has_ranges(handle))
      return load_range(l, handle, size).length;
   if (!lf_is_texels(&handle->binding->place))
      return lf_op(e, SpvOpArrayLength, LF_I32,
                   lf_descriptor_pointer(l, handle, size == 4 ? LF_VIEW_PLAIN : LF_VIEW_16_BIT), 0);

   lf_require(e, SpvCapabilityImageQuery);
   return lf_op(e, SpvOpImageQuerySize, LF_I32, lf_load_descriptor(l, handle, LF_VIEW_WORD_TEXELS));
}

static void
lower_dimensions(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;

   if (is_typed(call)) {
      lf_lower_image_size(l, call);
      return;
   }

   const uint32_t stride =
      lf_resource_of(call)->shape == LF_SHAPE_STRUCTURED_BUFFER ? lf_resource_of(call)->size : 1;
   const uint32_t unit =
      stride == 1 || stride % 4 == 0 || lf_is_texels(&call->handles[0]->binding->place) ? 4 : 2;
   const uint32_t bytes =
      lf_op(e, SpvOpIMul, LF_I32, length_of(l, call->handles[0], unit), lf_uint(e, unit));
   lf_set_member(l, 0, LF_I32,
                 stride > 1 ? lf_op(e, SpvOpUDiv, LF_I32, bytes, lf_uint(e, stride)) : bytes);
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
   [303] = {"RawBufferVectorLoad", "vhiic", lower_load_vector},
   [304] = {"RawBufferVectorStore", "vhiivc", lower_store_vector},
};

const struct lf_op_table lf_buffer_ops = {rows, LF_ARRAY_SIZE(rows)};
