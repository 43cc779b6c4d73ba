/* SPDX-License-Identifier: MIT */

/* Loads, stores and atomics on variables. What is accessed need not be an element of the
 * variable: it may be two of its words, or a byte or a half of one.
 */

#include "dxil/lower.h"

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
   const struct lf_memory *memory = pointer.memory;
   const uint32_t granule_bits = 8 * memory->granule;
   const uint32_t num_parts = LF_MAX(lf_scalar_bits(memory->element) / granule_bits, 1);
   struct place place = {.element = memory->element};
   uint32_t index = lf_granule_index(l, pointer, bytes);

   if (num_parts > 1 && lf_scalar_bits(type) < lf_scalar_bits(memory->element)) {
      const uint32_t part = lf_op(l, SpvOpBitwiseAnd, LF_I32, index, lf_uint(l, num_parts - 1));
      place.first_bit = lf_op(l, SpvOpIMul, LF_I32, part, lf_uint(l, granule_bits));
   }
   if (num_parts > 1)
      index = lf_op(l, SpvOpShiftRightLogical, LF_I32, index, lf_uint(l, __builtin_ctz(num_parts)));

   if (lf_is_guarded(l, memory)) {
      place.is_inside = lf_op(l, SpvOpULessThan, LF_BOOL, index, lf_uint(l, memory->length));
      index = lf_op(l, SpvOpSelect, LF_I32, place.is_inside, index, lf_uint(l, 0));
   }

   const uint32_t element = lf_type(l, memory->element);
   place.pointer =
      lf_spv_value(&l->b, SpvOpAccessChain, lf_spv_pointer_type(&l->b, memory->storage, element),
                   LF_WORDS(memory->variable, index));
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
load_element(struct lf_lowering *l, struct place place, enum lf_scalar type)
{
   uint32_t id = lf_op(l, SpvOpLoad, place.element, place.pointer);
   if (place.is_inside)
      id = lf_op(l, SpvOpSelect, place.element, place.is_inside, id,
                 lf_constant(l, place.element, 0));
   return lf_bitcast(l, (struct lf_scalar_value){place.element, id}, type);
}

static void
store_element(struct lf_lowering *l, struct place place, enum lf_scalar type, uint32_t id)
{
   id = lf_bitcast(l, (struct lf_scalar_value){type, id}, place.element);

   const uint32_t after = place.is_inside ? lf_begin_if(l, place.is_inside) : 0;
   lf_do(l, SpvOpStore, place.pointer, id);
   if (after)
      lf_end_if(l, after);
}

static uint32_t
atomic(struct lf_lowering *l, SpvOp op, struct place place, uint32_t value)
{
   return lf_op(l, op, place.element, place.pointer, lf_uint(l, SpvScopeWorkgroup),
                lf_uint(l, SpvMemorySemanticsMaskNone), value);
}

static uint32_t
load(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes, enum lf_scalar type)
{
   const struct place place = locate(l, pointer, bytes, type);

   if (takes_two_words(pointer.memory, type)) {
      const uint32_t low = load_element(l, place, LF_I32);
      const uint32_t high = load_element(l, locate(l, pointer, bytes + 4, type), LF_I32);
      return lf_join_words(l, type, low, high);
   }
   if (!place.first_bit)
      return load_element(l, place, type);

   const uint32_t word = load_element(l, place, LF_I32);
   const uint32_t low = lf_op(l, SpvOpShiftRightLogical, LF_I32, word, place.first_bit);
   if (type == LF_BOOL)
      return lf_from_stored(l, lf_op(l, SpvOpBitwiseAnd, LF_I32, low, lf_uint(l, 1)),
                            LF_NUMBERS_UNSIGNED, type);

   const enum lf_scalar integer = lf_integer_of_size(type);
   return lf_bitcast(l, (struct lf_scalar_value){integer, lf_op(l, SpvOpUConvert, integer, low)},
                     type);
}

static void
store_part(struct lf_lowering *l, const struct lf_memory *memory, struct place place,
           struct lf_scalar_value value)
{
   const enum lf_scalar integer = lf_integer_of_size(value.type);
   const uint32_t width = LF_MAX(lf_scalar_bits(value.type), 8);
   const uint32_t part = lf_to_stored(
      l, (struct lf_scalar_value){integer, lf_bitcast(l, value, integer)}, LF_NUMBERS_UNSIGNED);

   /* Another thread may be writing another part. */
   if (is_shared(memory)) {
      const uint32_t mask =
         lf_op(l, SpvOpShiftLeftLogical, LF_I32, lf_uint(l, (1u << width) - 1), place.first_bit);
      const uint32_t bits = lf_op(l, SpvOpShiftLeftLogical, LF_I32, part, place.first_bit);
      const uint32_t others = lf_op(l, SpvOpNot, LF_I32, mask);
      atomic(l, SpvOpAtomicAnd, place, lf_op(l, SpvOpBitwiseOr, LF_I32, others, bits));
      atomic(l, SpvOpAtomicOr, place, bits);
   } else {
      const uint32_t old = load_element(l, place, LF_I32);
      store_element(
         l, place, LF_I32,
         lf_op(l, SpvOpBitFieldInsert, LF_I32, old, part, place.first_bit, lf_uint(l, width)));
   }
}

static void
store(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes,
      struct lf_scalar_value value)
{
   /* An integer of an odd width leaves the bytes above it as they are. */
   const uint32_t stored_bits = (value.odd_width + 7u) / 8 * 8;
   if (value.odd_width && stored_bits < lf_scalar_bits(value.type)) {
      const uint32_t old = load(l, pointer, bytes, value.type);
      const uint32_t kept = lf_op(l, SpvOpBitwiseAnd, value.type, old,
                                  lf_constant(l, value.type, UINT64_MAX << stored_bits));
      value.id = lf_op(l, SpvOpBitwiseOr, value.type, kept, value.id);
   }

   const struct place place = locate(l, pointer, bytes, value.type);
   if (takes_two_words(pointer.memory, value.type)) {
      uint32_t words[2];
      lf_split_words(l, value.id, words);
      store_element(l, place, LF_I32, words[0]);
      store_element(l, locate(l, pointer, bytes + 4, value.type), LF_I32, words[1]);
   } else if (place.first_bit) {
      store_part(l, pointer.memory, place, value);
   } else {
      store_element(l, place, value.type, value.id);
   }
}

static struct lf_scalar_value
load_leaf(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes,
          const struct lf_ir_type *type)
{
   const enum lf_scalar scalar = lf_scalar_of(l, type);
   return lf_narrow(
      l, (struct lf_scalar_value){scalar, load(l, pointer, bytes, scalar), lf_ir_odd_width(type)});
}

void
lf_copy_memory(struct lf_lowering *l, struct lf_pointer to, struct lf_pointer from,
               const struct lf_ir_type *type)
{
   for (uint32_t i = 0, offset; i < type->num_leaves; i++) {
      const struct lf_ir_type *leaf = lf_ir_leaf(l->ir, type, i, &offset);
      store(l, to, offset, load_leaf(l, from, offset, leaf));
   }
}

void
lf_lower_load(struct lf_lowering *l)
{
   const struct lf_pointer pointer = lf_get_pointer(l, l->instruction->operands[0]);
   const struct lf_ir_type *type = l->instruction->type;

   if (pointer.memory->binding || lf_is_handle_type(l, type)) {
      const struct lf_handle handle =
         pointer.memory->binding
            ? lf_make_handle(l, pointer.memory->binding, pointer.index, pointer.offset, true)
            : lf_load_handle(l, pointer);
      lf_result(l, LF_LOWERED_HANDLE)->handle = handle;
   } else if (type->scalar || !type->smallest) {
      lf_set_scalar(l, load_leaf(l, pointer, 0, type));
   } else {
      struct lf_scalar_value *members = lf_result_members(l, type->num_leaves);
      lf_result(l, LF_LOWERED_STRUCT)->is_nested = type->num_leaves != type->count;
      for (uint32_t i = 0, offset; i < type->num_leaves; i++) {
         const struct lf_ir_type *leaf = lf_ir_leaf(l->ir, type, i, &offset);
         members[i] = load_leaf(l, pointer, offset, leaf);
      }
   }
}

void
lf_lower_store(struct lf_lowering *l)
{
   /* DXC marks the end of an array's life by storing undef in all of it. */
   const uint32_t stored = l->instruction->operands[1];
   if (lf_ir_value(l->ir, stored)->kind == LF_IR_UNDEF)
      return;

   const struct lf_pointer pointer = lf_get_pointer(l, l->instruction->operands[0]);
   const struct lf_lowered *value = lf_get_any(l, stored);
   if (value->kind == LF_LOWERED_HANDLE) {
      lf_store_handle(l, pointer, &value->handle);
      return;
   }
   if (value->kind != LF_LOWERED_STRUCT) {
      store(l, pointer, 0, lf_get_scalar(l, stored, LF_NOT_SCALAR));
      return;
   }

   for (uint32_t i = 0; i < value->num_members; i++) {
      const struct lf_scalar_value member = lf_get_part(l, value, value, i);
      if (lf_scalar_bits(member.type) != lf_scalar_bits(value->members[0].type))
         lf_unsupported(l->ctx,
                        "storing a whole struct whose members differ in size is not supported");
      store(l, pointer, i * ((lf_scalar_bits(member.type) + 7) / 8), member);
   }
}

static struct place
locate_atomic(struct lf_lowering *l)
{
   const struct lf_pointer pointer = lf_get_pointer(l, l->instruction->operands[0]);
   if (!is_shared(pointer.memory))
      lf_malformed(l->ctx, "the bitcode has an atomic on something other than group memory");
   if (takes_two_words(pointer.memory,
                       lf_get_scalar(l, l->instruction->operands[1], LF_NOT_SCALAR).type))
      lf_unsupported(
         l->ctx,
         "64-bit atomics on a payload, or on a struct with smaller members, are not supported");
   if (pointer.memory->element == LF_I64)
      lf_require(l, SpvCapabilityInt64Atomics);
   return locate(l, pointer, 0, pointer.memory->element);
}

void
lf_lower_atomic(struct lf_lowering *l)
{
   static const SpvOp ops[] = {
      SpvOpAtomicExchange, SpvOpAtomicIAdd, SpvOpAtomicISub, SpvOpAtomicAnd,
      SpvOpNop /* nand */, SpvOpAtomicOr,   SpvOpAtomicXor,  SpvOpAtomicSMax,
      SpvOpAtomicSMin,     SpvOpAtomicUMax, SpvOpAtomicUMin,
   };
   const uint32_t variant = l->instruction->variant;
   if (variant >= LF_ARRAY_SIZE(ops) || ops[variant] == SpvOpNop)
      lf_malformed(l->ctx, "the bitcode has atomic operation %u, which DXIL does not allow",
                   variant);

   const struct place place = locate_atomic(l);
   const uint32_t value = lf_get_scalar(l, l->instruction->operands[1], place.element).id;
   lf_set_result(l, place.element, atomic(l, ops[variant], place, value));
}

void
lf_lower_compare_exchange(struct lf_lowering *l)
{
   const struct place place = locate_atomic(l);
   const uint32_t expected = lf_get_scalar(l, l->instruction->operands[1], place.element).id;
   const uint32_t value = lf_get_scalar(l, l->instruction->operands[2], place.element).id;
   const uint32_t relaxed = lf_uint(l, SpvMemorySemanticsMaskNone);

   const uint32_t old = lf_op(l, SpvOpAtomicCompareExchange, place.element, place.pointer,
                              lf_uint(l, SpvScopeWorkgroup), relaxed, relaxed, value, expected);
   if (l->instruction->variant) {
      lf_set_result(l, place.element, old);
      return;
   }
   lf_set_member(l, 0, place.element, old);
   lf_set_member(l, 1, LF_BOOL, lf_op(l, SpvOpIEqual, LF_BOOL, old, expected));
}
