/* SPDX-License-Identifier: MIT */

/* Declares local arrays, static tables, group memory and payloads.
 *
 * Each becomes one flat array. If its scalars are all of one size it is an array
 * of those, and otherwise of words. Group memory is always of integers, since an
 * atomic may see any of it so.
 */

#include "dxil/lower.h"

#define GROUP_ADDRESS_SPACE 3
#define MAX_SCALARS         (UINT16_MAX - 3) /* what one OpConstantComposite holds */

static void
check_numbers(struct lf_lowering *l, const struct lf_ir_type *type)
{
   if (!type->smallest)
      lf_unsupported(l->ctx, "variables that hold resources or pointers are not supported: let DXC "
                             "optimize and inline");
   if (type->num_leaves > MAX_SCALARS || type->size / sizeof(uint64_t) > MAX_SCALARS)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "a variable holds more than %u numbers", MAX_SCALARS);
}

/* `word` is the element that it must have, or LF_NOT_SCALAR. */
static struct lf_memory *
describe_memory(struct lf_lowering *l, const struct lf_ir_type *type, SpvStorageClass storage,
                enum lf_scalar word)
{
   struct lf_memory *memory = lf_new(l->ctx, struct lf_memory, 1);
   check_numbers(l, type);

   memory->storage = storage;
   memory->element = word ? word : type->leaf ? type->leaf : LF_I32;
   memory->granule =
      word || !type->leaf ? LF_MIN(type->smallest, sizeof(uint32_t)) : type->smallest;
   if (memory->granule == 1 &&
       (memory->element != type->leaf || storage == SpvStorageClassWorkgroup))
      lf_unsupported(l->ctx,
                     "1-bit and 8-bit members of structs and of group memory are not supported");
   if (storage == SpvStorageClassWorkgroup)
      memory->element = lf_integer_of_size(memory->element);
   return memory;
}

static uint32_t
element_size(const struct lf_memory *memory)
{
   return (lf_scalar_bits(memory->element) + 7) / 8;
}

static uint32_t
length_of(const struct lf_memory *memory, const struct lf_ir_type *type)
{
   return LF_MAX((type->size + element_size(memory) - 1) / element_size(memory), 1);
}

static uint32_t
array_type(struct lf_lowering *l, const struct lf_memory *memory, const struct lf_ir_type *type)
{
   return lf_spv_array_type(&l->b, lf_type(l, memory->element), length_of(memory, type));
}

void
lf_lower_alloca(struct lf_lowering *l)
{
   if (lf_ir_number(l->ir, l->instruction->operands[0]) != 1)
      lf_unsupported(l->ctx, "an alloca of several elements is not supported");

   const struct lf_ir_type *type = l->instruction->type;
   struct lf_memory *memory = describe_memory(l, type, SpvStorageClassFunction, LF_NOT_SCALAR);
   const uint32_t pointer =
      lf_spv_pointer_type(&l->b, memory->storage, array_type(l, memory, type));

   memory->variable = lf_spv_id(&l->b);
   lf_spv_write(l->ctx, &l->locals, SpvOpVariable,
                LF_WORDS(pointer, memory->variable, memory->storage));
   lf_result(l, LF_LOWERED_POINTER)->pointer = (struct lf_pointer){memory};
}

const uint64_t *
lf_constant_leaves(struct lf_lowering *l, uint32_t constant, const struct lf_ir_type *type)
{
   check_numbers(l, type);
   lf_count_values(l, type->num_leaves);

   uint64_t *leaves = lf_new(l->ctx, uint64_t, type->num_leaves), count = 0;
   lf_u32_vec pending = {0};

   lf_push(l->ctx, &pending, constant);
   while (pending.count && count <= type->num_leaves) {
      const struct lf_ir_value *value = lf_ir_value(l->ir, lf_pop(&pending));
      lf_spend(l->ctx, 4 + 4 * (size_t)value->num_parts);

      if (value->kind == LF_IR_AGGREGATE) {
         /* A part's type comes before its whole's, so this ends. */
         for (uint32_t i = value->num_parts; i-- > 0;) {
            const struct lf_ir_type *part = lf_ir_value(l->ir, value->parts[i])->type;
            if (!part || part >= value->type || !part->num_leaves)
               lf_malformed(l->ctx, "a constant does not fit its type");
            lf_push(l->ctx, &pending, value->parts[i]);
         }
      } else if (value->kind == LF_IR_DATA) {
         for (uint32_t i = 0; i < value->num_parts; i++, count++) {
            if (count < type->num_leaves)
               leaves[count] = value->parts[i];
         }
      } else if (value->kind == LF_IR_NUMBER || value->kind == LF_IR_ZERO ||
                 value->kind == LF_IR_UNDEF) {
         if (count < type->num_leaves)
            leaves[count] = value->bits;
         count += value->type->num_leaves;
      } else {
         lf_unsupported(l->ctx, "constant expressions are not supported, but for addresses");
      }
   }

   if (count != type->num_leaves)
      lf_malformed(l->ctx, "a constant does not fit its type");
   return leaves;
}

static uint32_t
lower_initializer(struct lf_lowering *l, const struct lf_ir_value *global,
                  const struct lf_memory *memory)
{
   const uint64_t *leaves = lf_constant_leaves(l, global->bits - 1, global->type);
   const uint32_t length = length_of(memory, global->type), size = element_size(memory);
   uint64_t *elements = lf_new(l->ctx, uint64_t, length);
   uint32_t *ids = lf_new(l->ctx, uint32_t, length);

   for (uint32_t i = 0, offset; i < global->type->num_leaves; i++) {
      const enum lf_scalar leaf = lf_ir_leaf(l->ir, global->type, i, &offset);
      elements[offset / size] |= leaves[i] << 8 * (offset % size);
      if (lf_scalar_bits(leaf) > 8 * size)
         elements[offset / size + 1] = leaves[i] >> 32;
   }
   for (uint32_t i = 0; i < length; i++)
      ids[i] = lf_constant(l, memory->element, elements[i]);
   return lf_spv_global(&l->b, SpvOpConstantComposite, array_type(l, memory, global->type), ids,
                        length);
}

const struct lf_memory *
lf_declare_payload(struct lf_lowering *l, SpvStorageClass storage, const struct lf_ir_type *type)
{
   /* A triangle's attributes are two floats. */
   struct lf_memory *memory = describe_memory(
      l, type, storage, storage == SpvStorageClassHitAttributeKHR ? LF_F32 : LF_I32);
   memory->variable = lf_declare(l, storage, array_type(l, memory, type));
   return memory;
}

static const struct lf_memory *
find_resource(struct lf_lowering *l, uint32_t value)
{
   lf_spend(l->ctx, l->program->resources.count);
   for (uint32_t i = 0; i < l->program->resources.count; i++) {
      if (l->program->resources.data[i].symbol == value + 1) {
         struct lf_memory *memory = lf_new(l->ctx, struct lf_memory, 1);
         memory->binding = l->bindings.data[i];
         return memory;
      }
   }
   return NULL;
}

const struct lf_memory *
lf_declare_global(struct lf_lowering *l, uint32_t value)
{
   const struct lf_ir_value *global = lf_ir_value(l->ir, value);
   const struct lf_memory *resource = find_resource(l, value);

   if (resource)
      return resource;
   if (global->address_space != 0 && global->address_space != GROUP_ADDRESS_SPACE)
      lf_unsupported(l->ctx, "variables in address space %u are not supported",
                     global->address_space);
   if (global->address_space && !lf_is_in(l, LF_IN_GROUPS))
      lf_malformed(l->ctx, "a %s shader cannot have group memory",
                   lf_dxil_stage_name(l->shader->stage));
   if (global->address_space && l->payload_global == value + 1)
      return l->task_payload =
                lf_declare_payload(l, SpvStorageClassTaskPayloadWorkgroupEXT, global->type);

   const SpvStorageClass storage =
      global->address_space ? SpvStorageClassWorkgroup : SpvStorageClassPrivate;
   struct lf_memory *memory = describe_memory(l, global->type, storage, LF_NOT_SCALAR);
   const uint32_t type = array_type(l, memory, global->type);
   memory->variable =
      global->address_space
         ? lf_declare(l, storage, type)
         : lf_declare_private(l, type, global->bits ? lower_initializer(l, global, memory) : 0);
   return memory;
}
