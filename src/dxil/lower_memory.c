/* SPDX-License-Identifier: MIT */

/* Addresses, loads, stores and atomics. A pointer is an index into a flat array
 * (see variables.c), or into a library's array of resources.
 */

#include "dxil/lower.h"

#define MAX_CONSTANT_DEPTH 16

static uint32_t
add_ids(struct lf_lowering *l, uint32_t first, uint32_t second)
{
   return first && second ? lf_op(l, SpvOpIAdd, LF_I32, first, second) : first | second;
}

static uint32_t
in_granules(struct lf_lowering *l, const struct lf_memory *memory, uint32_t bytes)
{
   if (memory->binding)
      lf_unsupported(
         l->ctx,
         "a resource is read like a variable, as it is in a library of model 6.x: link it first");
   if (bytes % memory->granule)
      lf_unsupported(l->ctx, "reading a variable by smaller numbers than its own is not supported");
   return bytes / memory->granule;
}

static uint32_t
stride_of(struct lf_lowering *l, const struct lf_memory *memory, const struct lf_ir_type *type)
{
   if (!memory->binding)
      return in_granules(l, memory, type->size);

   uint32_t count = 1;
   for (; type->kind == LF_IR_ARRAY; type = lf_ir_type(l->ir, type->parts[0]))
      count *= type->count;
   return count;
}

static void
add_scaled(struct lf_lowering *l, struct lf_pointer *pointer, uint32_t index, uint32_t scale)
{
   if (lf_ir_is_number(lf_ir_value(l->ir, index))) {
      pointer->offset += (uint32_t)lf_ir_number(l->ir, index) * scale;
      return;
   }

   const struct lf_scalar_value value = lf_get_scalar(l, index, LF_NOT_SCALAR);
   if (lf_is_float(value.type) || value.type == LF_BOOL)
      lf_malformed(l->ctx, "the bitcode has an index that is not an integer");

   uint32_t id = value.type == LF_I32 ? value.id : lf_op(l, SpvOpSConvert, LF_I32, value.id);
   if (scale != 1)
      id = lf_op(l, SpvOpIMul, LF_I32, id, lf_uint(l, scale));
   pointer->index = add_ids(l, pointer->index, id);
}

/* Takes one index of a GEP, and returns the type that it leads to. */
static const struct lf_ir_type *
step_into(struct lf_lowering *l, struct lf_pointer *pointer, const struct lf_ir_type *type,
          uint32_t index, bool is_first)
{
   if (!is_first && type->kind != LF_IR_ARRAY && type->kind != LF_IR_VECTOR) {
      const uint64_t member = lf_ir_number(l->ir, index);
      if (type->kind != LF_IR_STRUCT || member >= type->count)
         lf_malformed(l->ctx, "the bitcode takes the address of a member that does not exist");
      pointer->offset += in_granules(l, pointer->memory, type->offsets[member]);
      return lf_ir_type(l->ir, type->parts[member]);
   }

   if (!is_first)
      type = lf_ir_type(l->ir, type->parts[0]);
   add_scaled(l, pointer, index, stride_of(l, pointer->memory, type));
   return type;
}

struct lf_pointer
lf_constant_pointer(struct lf_lowering *l, uint32_t value)
{
   const struct lf_ir_value *chain[MAX_CONSTANT_DEPTH], *source = lf_ir_value(l->ir, value);
   uint32_t depth = 0;

   while (source->kind != LF_IR_GLOBAL) {
      if ((source->kind != LF_IR_CONSTANT_GEP && source->kind != LF_IR_CONSTANT_CAST) ||
          depth == MAX_CONSTANT_DEPTH || !source->num_parts)
         lf_malformed(l->ctx, "a constant address of the bitcode leads to no variable");
      chain[depth++] = source;
      value = source->parts[0];
      source = lf_ir_value(l->ir, value);
   }

   struct lf_lowered *global = lf_entry(l, value);
   if (global->kind == LF_LOWERED_NOT_YET) {
      global->pointer.memory = lf_declare_global(l, value);
      global->kind = LF_LOWERED_POINTER;
   }

   struct lf_pointer pointer = global->pointer;
   while (depth) {
      source = chain[--depth];
      if (source->kind != LF_IR_CONSTANT_GEP)
         continue;
      const struct lf_ir_type *type = lf_ir_type(l->ir, source->bits);
      for (uint32_t i = 1; i < source->num_parts; i++) {
         lf_ir_number(l->ir, source->parts[i]);
         type = step_into(l, &pointer, type, source->parts[i], i == 1);
      }
   }
   return pointer;
}

struct lf_pointer
lf_get_pointer(struct lf_lowering *l, uint32_t value)
{
   struct lf_pointer pointer = lf_get(l, value, LF_LOWERED_POINTER)->pointer;
   pointer.index = add_ids(l, pointer.index, pointer.offset_id);
   pointer.offset_id = 0;
   return pointer;
}

void
lf_lower_gep(struct lf_lowering *l)
{
   const struct lf_ir_instruction *gep = l->instruction;
   struct lf_pointer pointer = lf_get_pointer(l, gep->operands[0]);
   const struct lf_ir_type *type = gep->type;

   for (uint32_t i = 1; i < gep->num_operands; i++)
      type = step_into(l, &pointer, type, gep->operands[i], i == 1);
   lf_result(l, LF_LOWERED_POINTER)->pointer = pointer;
}

void
lf_lower_pointer_cast(struct lf_lowering *l)
{
   const struct lf_pointer pointer = lf_get_pointer(l, l->instruction->operands[0]);
   lf_result(l, LF_LOWERED_POINTER)->pointer = pointer;
}

/* One element of a variable. */
struct place {
   uint32_t pointer;
   enum lf_scalar element;
   uint32_t first_bit; /* the id of where a half starts in it, or 0 */
};

static struct place
locate(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes)
{
   const struct lf_memory *memory = pointer.memory;
   const uint32_t offset = pointer.offset + in_granules(l, memory, bytes);
   const bool has_halves = 8 * memory->granule < lf_scalar_bits(memory->element);
   struct place place = {.element = memory->element};
   uint32_t index;

   if (!pointer.index) {
      index = lf_uint(l, offset >> has_halves);
      place.first_bit = has_halves ? lf_uint(l, offset % 2 * 16) : 0;
   } else {
      index = add_ids(l, pointer.index, offset ? lf_uint(l, offset) : 0);
      if (has_halves) {
         place.first_bit =
            lf_op(l, SpvOpIMul, LF_I32, lf_op(l, SpvOpBitwiseAnd, LF_I32, index, lf_uint(l, 1)),
                  lf_uint(l, 16));
         index = lf_op(l, SpvOpShiftRightLogical, LF_I32, index, lf_uint(l, 1));
      }
   }

   const uint32_t type = lf_spv_pointer_type(&l->b, memory->storage, lf_type(l, memory->element));
   place.pointer = lf_spv_value(&l->b, SpvOpAccessChain, type, LF_WORDS(memory->variable, index));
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
   return lf_bitcast(
      l, (struct lf_scalar_value){place.element, lf_op(l, SpvOpLoad, place.element, place.pointer)},
      type);
}

static void
store_element(struct lf_lowering *l, struct place place, enum lf_scalar type, uint32_t id)
{
   lf_do(l, SpvOpStore, place.pointer,
         lf_bitcast(l, (struct lf_scalar_value){type, id}, place.element));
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
   const struct place place = locate(l, pointer, bytes);

   if (takes_two_words(pointer.memory, type)) {
      const uint32_t low = load_element(l, place, LF_I32);
      return lf_join_words(l, type, low, load_element(l, locate(l, pointer, bytes + 4), LF_I32));
   }
   if (!place.first_bit || lf_scalar_bits(type) != 16)
      return load_element(l, place, type);

   const uint32_t low =
      lf_op(l, SpvOpShiftRightLogical, LF_I32, load_element(l, place, LF_I32), place.first_bit);
   return lf_bitcast(l, (struct lf_scalar_value){LF_I16, lf_op(l, SpvOpUConvert, LF_I16, low)},
                     type);
}

static void
store_half(struct lf_lowering *l, const struct lf_memory *memory, struct place place,
           struct lf_scalar_value value)
{
   const uint32_t half = lf_op(l, SpvOpUConvert, LF_I32, lf_bitcast(l, value, LF_I16));

   /* Another thread may be writing the other half. */
   if (is_shared(memory)) {
      const uint32_t mask =
         lf_op(l, SpvOpShiftLeftLogical, LF_I32, lf_uint(l, UINT16_MAX), place.first_bit);
      const uint32_t bits = lf_op(l, SpvOpShiftLeftLogical, LF_I32, half, place.first_bit);
      const uint32_t others = lf_op(l, SpvOpNot, LF_I32, mask);
      atomic(l, SpvOpAtomicAnd, place, lf_op(l, SpvOpBitwiseOr, LF_I32, others, bits));
      atomic(l, SpvOpAtomicOr, place, bits);
   } else {
      const uint32_t old = load_element(l, place, LF_I32);
      store_element(
         l, place, LF_I32,
         lf_op(l, SpvOpBitFieldInsert, LF_I32, old, half, place.first_bit, lf_uint(l, 16)));
   }
}

static void
store(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes,
      struct lf_scalar_value value)
{
   const struct place place = locate(l, pointer, bytes);

   if (takes_two_words(pointer.memory, value.type)) {
      uint32_t words[2];
      lf_split_words(l, value.id, words);
      store_element(l, place, LF_I32, words[0]);
      store_element(l, locate(l, pointer, bytes + 4), LF_I32, words[1]);
   } else if (place.first_bit && lf_scalar_bits(value.type) == 16) {
      store_half(l, pointer.memory, place, value);
   } else {
      store_element(l, place, value.type, value.id);
   }
}

void
lf_copy_memory(struct lf_lowering *l, struct lf_pointer to, struct lf_pointer from,
               const struct lf_ir_type *type)
{
   for (uint32_t i = 0, offset; i < type->num_leaves; i++) {
      const enum lf_scalar leaf = lf_ir_leaf(l->ir, type, i, &offset);
      store(l, to, offset, (struct lf_scalar_value){leaf, load(l, from, offset, leaf)});
   }
}

void
lf_lower_load(struct lf_lowering *l)
{
   const struct lf_pointer pointer = lf_get_pointer(l, l->instruction->operands[0]);
   const struct lf_ir_type *type = l->instruction->type;

   if (pointer.memory->binding) {
      const struct lf_handle handle =
         lf_make_handle(l, pointer.memory->binding, pointer.index, pointer.offset, true);
      lf_result(l, LF_LOWERED_HANDLE)->handle = handle;
   } else if (type->scalar || !type->smallest) {
      lf_set_result(l, type->scalar, load(l, pointer, 0, lf_scalar_of(l, type)));
   } else {
      struct lf_scalar_value *members = lf_result_members(l, type->num_leaves);
      lf_result(l, LF_LOWERED_STRUCT)->is_nested = type->num_leaves != type->count;
      for (uint32_t i = 0, offset; i < type->num_leaves; i++) {
         members[i].type = lf_ir_leaf(l->ir, type, i, &offset);
         members[i].id = load(l, pointer, offset, members[i].type);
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
   return locate(l, pointer, 0);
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
   lf_set_member(l, 0, place.element, old);
   lf_set_member(l, 1, LF_BOOL, lf_op(l, SpvOpIEqual, LF_BOOL, old, expected));
}
