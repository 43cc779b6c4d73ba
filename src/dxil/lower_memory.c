/* SPDX-License-Identifier: MIT */

/* Local arrays, static tables and group memory.
 *
 * Each variable becomes one flat array of scalars, and a pointer an index into
 * it. Group memory is always of integers, since an atomic may see any of it so.
 */

#include "dxil/lower.h"

#define GROUP_ADDRESS_SPACE 3
#define MAX_SCALARS         (UINT16_MAX - 3) /* what one OpConstantComposite holds */
#define MAX_CONSTANT_DEPTH  16

static struct lf_memory *
describe_memory(struct lf_lowering *l, const struct lf_ir_type *type, SpvStorageClass storage,
                uint32_t *array_type)
{
   if (type->leaf == LF_NOT_SCALAR ||
       (type->leaf == LF_BOOL && storage == SpvStorageClassWorkgroup))
      lf_unsupported(l->ctx, "variables that mix numbers of different sizes are not supported");
   if (type->num_leaves > MAX_SCALARS)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "a variable holds %u numbers, and the limit is %u",
              type->num_leaves, MAX_SCALARS);

   struct lf_memory *memory = lf_new(l->ctx, struct lf_memory, 1);
   memory->storage = storage;
   memory->element =
      storage == SpvStorageClassWorkgroup ? lf_integer_of_size(type->leaf) : type->leaf;
   *array_type = lf_spv_global(&l->b, SpvOpTypeArray, 0,
                               LF_WORDS(lf_type(l, memory->element), lf_uint(l, type->num_leaves)));
   return memory;
}

static struct lf_lowered
pointer_to(const struct lf_memory *memory)
{
   return (struct lf_lowered){.kind = LF_LOWERED_POINTER, .pointer.memory = memory};
}

void
lf_lower_alloca(struct lf_lowering *l)
{
   if (lf_ir_number(l->ir, l->instruction->operands[0]) != 1)
      lf_unsupported(l->ctx, "an alloca of several elements is not supported");

   uint32_t type;
   struct lf_memory *memory =
      describe_memory(l, l->instruction->type, SpvStorageClassFunction, &type);
   memory->variable = lf_spv_id(&l->b);
   lf_spv_write(l->ctx, &l->locals, SpvOpVariable,
                LF_WORDS(lf_spv_pointer_type(&l->b, memory->storage, type), memory->variable,
                         memory->storage));
   *lf_result(l, LF_LOWERED_POINTER) = pointer_to(memory);
}

static uint32_t
lower_initializer(struct lf_lowering *l, const struct lf_ir_value *global, enum lf_scalar element,
                  uint32_t type)
{
   const uint32_t count = global->type->num_leaves;
   lf_u32_vec scalars = {0}, pending = {0};

   lf_push(l->ctx, &pending, global->bits - 1);
   while (pending.count && scalars.count <= count) {
      const struct lf_ir_value *value = lf_ir_value(l->ir, lf_pop(&pending));

      if (value->kind == LF_IR_AGGREGATE) {
         /* A part's type comes before its whole's, so this ends. */
         for (uint32_t i = value->num_parts; i-- > 0;) {
            const struct lf_ir_type *part = lf_ir_value(l->ir, value->parts[i])->type;
            if (!part || part >= value->type || !part->num_leaves)
               lf_malformed(l->ctx, "an initializer does not fit its variable");
            lf_push(l->ctx, &pending, value->parts[i]);
         }
      } else if (value->kind == LF_IR_DATA) {
         for (uint32_t i = 0; i < value->num_parts; i++)
            lf_push(l->ctx, &scalars, lf_constant(l, element, value->parts[i]));
      } else if (value->kind == LF_IR_NUMBER || value->kind == LF_IR_ZERO ||
                 value->kind == LF_IR_UNDEF) {
         for (uint32_t i = 0; i < value->type->num_leaves && scalars.count <= count; i++)
            lf_push(l->ctx, &scalars, lf_constant(l, element, value->bits));
      } else {
         lf_unsupported(l->ctx, "constant expressions are not supported, but for addresses");
      }
   }

   if (scalars.count != count)
      lf_malformed(l->ctx, "an initializer does not fit its variable");
   return lf_spv_global(&l->b, SpvOpConstantComposite, type, scalars.data, count);
}

static struct lf_lowered
declare_global(struct lf_lowering *l, const struct lf_ir_value *global)
{
   if (global->address_space != 0 && global->address_space != GROUP_ADDRESS_SPACE)
      lf_unsupported(l->ctx, "variables in address space %u are not supported",
                     global->address_space);

   const SpvStorageClass storage =
      global->address_space ? SpvStorageClassWorkgroup : SpvStorageClassPrivate;
   if (storage == SpvStorageClassWorkgroup && l->shader->stage != LF_DXIL_COMPUTE)
      lf_malformed(l->ctx, "only a compute shader can have group memory");

   uint32_t type;
   struct lf_memory *memory = describe_memory(l, global->type, storage, &type);
   const bool is_initialized = storage == SpvStorageClassPrivate && global->bits;
   const uint32_t initializer =
      is_initialized ? lower_initializer(l, global, memory->element, type) : 0;

   memory->variable = lf_spv_id(&l->b);
   const uint32_t words[] = {lf_spv_pointer_type(&l->b, storage, type), memory->variable, storage,
                             initializer};
   lf_spv_add(&l->b, LF_SPV_GLOBALS, SpvOpVariable, words, 3 + is_initialized);
   return pointer_to(memory);
}

static void
add_scaled(struct lf_lowering *l, struct lf_lowered *pointer, uint32_t index, uint32_t scale)
{
   if (lf_ir_is_number(lf_ir_value(l->ir, index))) {
      pointer->pointer.offset += (uint32_t)lf_ir_number(l->ir, index) * scale;
      return;
   }

   const struct lf_scalar_value value = lf_get_scalar(l, index, LF_NOT_SCALAR);
   if (lf_is_float(value.type) || value.type == LF_BOOL)
      lf_malformed(l->ctx, "the bitcode has an index that is not an integer");

   uint32_t id = value.type == LF_I32 ? value.id : lf_op(l, SpvOpSConvert, LF_I32, value.id);
   if (scale != 1)
      id = lf_op(l, SpvOpIMul, LF_I32, id, lf_uint(l, scale));
   pointer->pointer.index =
      pointer->pointer.index ? lf_op(l, SpvOpIAdd, LF_I32, pointer->pointer.index, id) : id;
}

/* Takes one index of a GEP, and returns the type that it leads to. */
static const struct lf_ir_type *
step_into(struct lf_lowering *l, struct lf_lowered *pointer, const struct lf_ir_type *type,
          uint32_t index, bool is_first)
{
   if (is_first) {
      if (lf_scalar_bits(type->leaf) != lf_scalar_bits(pointer->pointer.memory->element))
         lf_unsupported(
            l->ctx, "indexing a variable by numbers of another size than its own is not supported");
   } else if (type->kind == LF_IR_ARRAY || type->kind == LF_IR_VECTOR) {
      type = lf_ir_type(l->ir, type->parts[0]);
   } else {
      const uint64_t member = lf_ir_number(l->ir, index);
      if (type->kind != LF_IR_STRUCT || member >= type->count)
         lf_malformed(l->ctx, "the bitcode takes the address of a member that does not exist");
      for (uint32_t i = 0; i < member; i++)
         pointer->pointer.offset += lf_ir_type(l->ir, type->parts[i])->num_leaves;
      return lf_ir_type(l->ir, type->parts[member]);
   }

   add_scaled(l, pointer, index, type->num_leaves);
   return type;
}

static struct lf_lowered
get_pointer(struct lf_lowering *l, uint32_t value)
{
   const struct lf_ir_value *chain[MAX_CONSTANT_DEPTH], *source = lf_ir_value(l->ir, value);
   uint32_t depth = 0;

   while (source->kind == LF_IR_CONSTANT_GEP || source->kind == LF_IR_CONSTANT_CAST) {
      if (depth == MAX_CONSTANT_DEPTH || !source->num_parts)
         lf_malformed(l->ctx, "a constant address of the bitcode leads to no variable");
      chain[depth++] = source;
      value = source->parts[0];
      source = lf_ir_value(l->ir, value);
   }

   if (source->kind == LF_IR_GLOBAL && l->values[value].kind == LF_LOWERED_NOT_YET)
      l->values[value] = declare_global(l, source);
   struct lf_lowered pointer = *lf_get(l, value, LF_LOWERED_POINTER);

   while (depth) {
      source = chain[--depth];
      if (source->kind != LF_IR_CONSTANT_GEP)
         continue;
      const struct lf_ir_type *type = lf_ir_type(l->ir, source->bits);
      for (uint32_t i = 1; i < source->num_parts; i++)
         type = step_into(l, &pointer, type, source->parts[i], i == 1);
   }
   return pointer;
}

void
lf_lower_gep(struct lf_lowering *l)
{
   const struct lf_ir_instruction *gep = l->instruction;
   struct lf_lowered pointer = get_pointer(l, gep->operands[0]);
   const struct lf_ir_type *type = gep->type;

   for (uint32_t i = 1; i < gep->num_operands; i++)
      type = step_into(l, &pointer, type, gep->operands[i], i == 1);
   *lf_result(l, LF_LOWERED_POINTER) = pointer;
}

void
lf_lower_pointer_cast(struct lf_lowering *l)
{
   const struct lf_lowered pointer = get_pointer(l, l->instruction->operands[0]);
   *lf_result(l, LF_LOWERED_POINTER) = pointer;
}

/* The scalar that the instruction's first operand points to. */
static struct lf_scalar_value
access(struct lf_lowering *l, bool is_atomic)
{
   const struct lf_lowered lowered = get_pointer(l, l->instruction->operands[0]);
   const struct lf_memory *memory = lowered.pointer.memory;
   uint32_t index = lowered.pointer.index;

   if (is_atomic && memory->storage != SpvStorageClassWorkgroup)
      lf_malformed(l->ctx, "the bitcode has an atomic on something other than group memory");
   if (is_atomic && memory->element == LF_I64)
      lf_spv_capability(&l->b, SpvCapabilityInt64Atomics);

   if (!index)
      index = lf_uint(l, lowered.pointer.offset);
   else if (lowered.pointer.offset)
      index = lf_op(l, SpvOpIAdd, LF_I32, index, lf_uint(l, lowered.pointer.offset));

   const uint32_t type = lf_spv_pointer_type(&l->b, memory->storage, lf_type(l, memory->element));
   return (struct lf_scalar_value){
      memory->element,
      lf_spv_value(&l->b, SpvOpAccessChain, type, LF_WORDS(memory->variable, index))};
}

void
lf_lower_load(struct lf_lowering *l)
{
   const enum lf_scalar type = lf_scalar_of(l, l->instruction->type);
   struct lf_scalar_value value = access(l, false);
   value.id = lf_op(l, SpvOpLoad, value.type, value.id);
   lf_set_result(l, type, lf_bitcast(l, value, type));
}

void
lf_lower_store(struct lf_lowering *l)
{
   /* DXC marks the end of an array's life by storing undef in all of it. */
   const uint32_t stored = l->instruction->operands[1];
   if (lf_ir_value(l->ir, stored)->kind == LF_IR_UNDEF)
      return;

   const struct lf_scalar_value place = access(l, false);
   lf_do(l, SpvOpStore, place.id,
         lf_bitcast(l, lf_get_scalar(l, stored, LF_NOT_SCALAR), place.type));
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

   const struct lf_scalar_value place = access(l, true);
   const uint32_t value = lf_get_scalar(l, l->instruction->operands[1], place.type).id;
   lf_set_result(l, place.type,
                 lf_op(l, ops[variant], place.type, place.id, lf_uint(l, SpvScopeWorkgroup),
                       lf_uint(l, SpvMemorySemanticsMaskNone), value));
}

void
lf_lower_compare_exchange(struct lf_lowering *l)
{
   const struct lf_scalar_value place = access(l, true);
   const uint32_t expected = lf_get_scalar(l, l->instruction->operands[1], place.type).id;
   const uint32_t value = lf_get_scalar(l, l->instruction->operands[2], place.type).id;
   const uint32_t relaxed = lf_uint(l, SpvMemorySemanticsMaskNone);

   const uint32_t old = lf_op(l, SpvOpAtomicCompareExchange, place.type, place.id,
                              lf_uint(l, SpvScopeWorkgroup), relaxed, relaxed, value, expected);
   lf_set_member(l, 0, place.type, old);
   if (lf_is_member_used(l, 1))
      lf_set_member(l, 1, LF_BOOL, lf_op(l, SpvOpIEqual, LF_BOOL, old, expected));
}
