/* SPDX-License-Identifier: MIT */

#include "dxil/values/access.h"

#include "dxil/values/address.h"
#include "dxil/values/values.h"

/* One element of a variable. */
struct place {
   uint32_t pointer;
   enum lf_scalar element;
   uint32_t first_bit; /* the id of where a part starts in it, or 0 if it has no parts */
   uint32_t is_inside; /* the id of whether the element exists, or 0 if that is not checked */
};

static struct place
locate(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes, enum lf_scalar type)
{
   struct lf_emitter *e = l->e;
   const struct lf_memory *memory = pointer.memory;
   const uint32_t granule_bits = 8 * memory->granule;
   const uint32_t num_parts = LF_MAX(lf_scalar_bits(memory->element) / granule_bits, 1);
   struct place place = {.element = memory->element};
   uint32_t index = lf_granule_index(l, pointer, bytes);

   if (num_parts > 1 && lf_scalar_bits(type) < lf_scalar_bits(memory->element)) {
      const uint32_t part = lf_mask_bits(e, index, num_parts - 1);
      place.first_bit = lf_op(e, SpvOpIMul, LF_I32, part, lf_uint(e, granule_bits));
   }
   if (num_parts > 1)
      index = lf_op(e, SpvOpShiftRightLogical, LF_I32, index, lf_uint(e, __builtin_ctz(num_parts)));

   if (lf_is_guarded(l, memory)) {
      place.is_inside = lf_op(e, SpvOpULessThan, LF_BOOL, index, lf_uint(e, memory->length));
      index = lf_op(e, SpvOpSelect, LF_I32, place.is_inside, index, lf_uint(e, 0));
   }

   const uint32_t element = lf_type(e, memory->element);
   place.pointer = lf_access(e, memory->storage, element, memory->variable, index);
   return place;
}

static bool
is_shared(const struct lf_memory *memory)
{
   return memory->storage == SpvStorageClassWorkgroup ||
          memory->storage == SpvStorageClassTaskPayloadWorkgroupEXT;
}

static bool
takes_two_words(const struct lf_memory *memory, enum lf_scalar type)
{
   return lf_scalar_bits(type) == 64 && lf_scalar_bits(memory->element) == 32;
}

static uint32_t
load_element(struct lf_emitter *e, struct place place, enum lf_scalar type)
{
   uint32_t id = lf_op(e, SpvOpLoad, place.element, place.pointer);
   if (place.is_inside)
      id = lf_op(e, SpvOpSelect, place.element, place.is_inside, id,
                 lf_constant(e, place.element, 0));
   return lf_bitcast(e, (struct lf_scalar_value){place.element, id}, type);
}

static void
store_element(struct lf_emitter *e, struct place place, enum lf_scalar type, uint32_t id)
{
   id = lf_bitcast(e, (struct lf_scalar_value){type, id}, place.element);

   const uint32_t after = place.is_inside ? lf_begin_if(e, place.is_inside) : 0;
   lf_do(e, SpvOpStore, place.pointer, id);
   if (after)
      lf_end_if(e, after);
}

static uint32_t
load(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes, enum lf_scalar type)
{
   struct lf_emitter *e = l->e;
   const struct place place = locate(l, pointer, bytes, type);

   if (takes_two_words(pointer.memory, type)) {
      const uint32_t low = load_element(e, place, LF_I32);
      const uint32_t high = load_element(e, locate(l, pointer, bytes + 4, type), LF_I32);
      return lf_join_words(e, type, low, high);
   }
   if (!place.first_bit)
      return load_element(e, place, type);

   const uint32_t word = load_element(e, place, LF_I32);
   const uint32_t low = lf_op(e, SpvOpShiftRightLogical, LF_I32, word, place.first_bit);
   if (type == LF_BOOL)
      return lf_from_stored(e, lf_mask_bits(e, low, 1), LF_NUMBERS_UNSIGNED, type);

   const enum lf_scalar integer = lf_integer_of_size(type);
   return lf_bitcast(e, (struct lf_scalar_value){integer, lf_op(e, SpvOpUConvert, integer, low)},
                     type);
}

static void
store_part(struct lf_emitter *e, const struct lf_memory *memory, struct place place,
           struct lf_scalar_value value)
{
   const enum lf_scalar integer = lf_integer_of_size(value.type);
   const uint32_t width = LF_MAX(lf_scalar_bits(value.type), 8);
   const uint32_t part = lf_to_stored(
      e, (struct lf_scalar_value){integer, lf_bitcast(e, value, integer)}, LF_NUMBERS_UNSIGNED);

   /* Another thread may be writing another part. */
   if (is_shared(memory)) {
      const uint32_t mask =
         lf_op(e, SpvOpShiftLeftLogical, LF_I32, lf_uint(e, (1u << width) - 1), place.first_bit);
      const uint32_t bits = lf_op(e, SpvOpShiftLeftLogical, LF_I32, part, place.first_bit);
      const uint32_t others = lf_op(e, SpvOpNot, LF_I32, mask);
      lf_relaxed_atomic(e, SpvOpAtomicAnd, LF_I32, SpvScopeWorkgroup, place.pointer,
                        lf_op(e, SpvOpBitwiseOr, LF_I32, others, bits));
      lf_relaxed_atomic(e, SpvOpAtomicOr, LF_I32, SpvScopeWorkgroup, place.pointer, bits);
   } else {
      const uint32_t old = load_element(e, place, LF_I32);
      store_element(
         e, place, LF_I32,
         lf_op(e, SpvOpBitFieldInsert, LF_I32, old, part, place.first_bit, lf_uint(e, width)));
   }
}

void
lf_store_scalar(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes,
                struct lf_scalar_value value)
{
   struct lf_emitter *e = l->e;

   /* An integer of an odd width leaves the bytes above it as they are. */
   const uint32_t stored_bits = (value.odd_width + 7u) / 8 * 8;
   if (value.odd_width && stored_bits < lf_scalar_bits(value.type)) {
      const uint32_t old = load(l, pointer, bytes, value.type);
      const uint32_t kept = lf_op(e, SpvOpBitwiseAnd, value.type, old,
                                  lf_constant(e, value.type, UINT64_MAX << stored_bits));
      value.id = lf_op(e, SpvOpBitwiseOr, value.type, kept, value.id);
   }

   const struct place place = locate(l, pointer, bytes, value.type);
   if (takes_two_words(pointer.memory, value.type)) {
      uint32_t words[2];
      lf_split_words(e, value.id, words);
      store_element(e, place, LF_I32, words[0]);
      store_element(e, locate(l, pointer, bytes + 4, value.type), LF_I32, words[1]);
   } else if (place.first_bit) {
      store_part(e, pointer.memory, place, value);
   } else {
      store_element(e, place, value.type, value.id);
   }
}

struct lf_scalar_value
lf_load_scalar(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes,
               const struct lf_ir_type *type)
{
   const enum lf_scalar scalar = lf_scalar_of(l, type);
   return lf_narrow(l->e, (struct lf_scalar_value){scalar, load(l, pointer, bytes, scalar),
                                                   lf_ir_odd_width(type)});
}

void
lf_copy_memory(struct lf_lowering *l, struct lf_pointer to, struct lf_pointer from,
               const struct lf_ir_type *type)
{
   for (uint32_t i = 0, offset; i < type->num_leaves; i++) {
      const struct lf_ir_type *leaf = lf_ir_leaf(l->ir, type, i, &offset);
      lf_store_scalar(l, to, offset, lf_load_scalar(l, from, offset, leaf));
   }
}

uint32_t
lf_atomic_pointer(struct lf_lowering *l, struct lf_pointer pointer, enum lf_scalar type)
{
   if (!is_shared(pointer.memory))
      lf_malformed(l->ctx, "the bitcode has an atomic on something other than group memory");
   if (takes_two_words(pointer.memory, type))
      lf_unsupported(
         l->ctx,
         "64-bit atomics on a payload, or on a struct with smaller members, are not supported");
   if (pointer.memory->element == LF_I64)
      lf_require(l->e, SpvCapabilityInt64Atomics);
   return locate(l, pointer, 0, pointer.memory->element).pointer;
}
