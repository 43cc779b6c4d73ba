/* SPDX-License-Identifier: MIT */

#include "dxil/values/variables.h"

enum {
   PRIVATE_ADDRESS_SPACE = 0,
   GROUP_ADDRESS_SPACE = 3,
   IMMEDIATE_ADDRESS_SPACE = 5, /* shader model 5's immediate constant buffer */
};

#define MAX_SCALARS (UINT16_MAX - 3) /* what one OpConstantComposite holds */

static void
check_size(struct lf_lowering *l, const struct lf_ir_type *type)
{
   if (type->num_leaves > MAX_SCALARS || type->size / sizeof(uint64_t) > MAX_SCALARS)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "a variable holds more than %u numbers", MAX_SCALARS);
}

static void
check_numbers(struct lf_lowering *l, const struct lf_ir_type *type)
{
   if (!type->smallest)
      lf_unsupported(l->ctx, "a constant, a payload or group memory holds something other than "
                             "numbers of up to 64 bits");
   check_size(l, type);
}

static uint32_t
element_size(const struct lf_memory *memory)
{
   return (lf_scalar_bits(memory->element) + 7) / 8;
}

/* `word` is the element that it must have, or LF_NOT_SCALAR. */
static struct lf_memory *
describe_memory(struct lf_lowering *l, const struct lf_ir_type *type, SpvStorageClass storage,
                enum lf_scalar word)
{
   const bool is_own = storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
   struct lf_memory *memory = lf_new(l->ctx, struct lf_memory, 1);
   uint32_t smallest = type->smallest;

   if (is_own && type->has_pointers) {
      check_size(l, type);
      smallest = sizeof(uint32_t);
   } else {
      check_numbers(l, type);
   }

   if (!word && (!type->leaf || type->has_pointers || type->leaf == LF_I8 ||
                 (type->leaf == LF_BOOL && !is_own)))
      word = LF_I32;

   memory->storage = storage;
   memory->element = word ? word : type->leaf;
   memory->granule = word ? LF_MIN(smallest, sizeof(uint32_t)) : smallest;
   if (storage == SpvStorageClassWorkgroup)
      memory->element = lf_integer_of_size(memory->element);
   memory->length = LF_MAX((type->size + element_size(memory) - 1) / element_size(memory), 1);
   return memory;
}

static uint32_t
array_type(struct lf_emitter *e, const struct lf_memory *memory)
{
   return lf_array_type(e, memory->element, memory->length);
}

struct lf_memory *
lf_declare_alloca(struct lf_lowering *l, const struct lf_ir_type *type)
{
   struct lf_memory *memory = describe_memory(l, type, SpvStorageClassFunction, LF_NOT_SCALAR);
   memory->variable = lf_declare_local(l->e, array_type(l->e, memory));
   return memory;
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
      lf_spend(l->ctx, 4 + 4 * (uint64_t)value->num_parts);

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
   struct lf_emitter *e = l->e;
   const uint64_t *leaves = lf_constant_leaves(l, global->bits - 1, global->type);
   const uint32_t length = memory->length, size = element_size(memory);
   uint64_t *elements = lf_new(l->ctx, uint64_t, length);
   uint32_t *ids = lf_new(l->ctx, uint32_t, length);

   for (uint32_t i = 0, offset; i < global->type->num_leaves; i++) {
      const enum lf_scalar leaf = lf_ir_leaf(l->ir, global->type, i, &offset)->scalar;
      elements[offset / size] |= leaves[i] << 8 * (offset % size);
      if (lf_scalar_bits(leaf) > 8 * size)
         elements[offset / size + 1] = leaves[i] >> 32;
   }
   for (uint32_t i = 0; i < length; i++)
      ids[i] = lf_constant(e, memory->element, elements[i]);
   return lf_spv_global(&e->b, SpvOpConstantComposite, array_type(e, memory), ids, length);
}

struct lf_memory *
lf_declare_payload(struct lf_lowering *l, SpvStorageClass storage, const struct lf_ir_type *type)
{
   /* The rest are a hit's attributes, which for a triangle are two floats. */
   const bool is_payload = storage == SpvStorageClassTaskPayloadWorkgroupEXT ||
                           storage == SpvStorageClassRayPayloadKHR ||
                           storage == SpvStorageClassIncomingRayPayloadKHR ||
                           storage == SpvStorageClassCallableDataKHR ||
                           storage == SpvStorageClassIncomingCallableDataKHR;
   struct lf_memory *memory = describe_memory(l, type, storage, is_payload ? LF_I32 : LF_F32);
   memory->variable = lf_declare(l->e, storage, array_type(l->e, memory));
   return memory;
}

static struct lf_memory *
find_resource(struct lf_lowering *l, uint32_t value)
{
   lf_spend(l->ctx, l->program->resources.count);
   for (uint32_t i = 0; i < l->program->resources.count; i++) {
      if (l->program->resources.data[i].symbol == value + 1) {
         struct lf_memory *memory = lf_new(l->ctx, struct lf_memory, 1);
         memory->resource = &l->program->resources.data[i];
         return memory;
      }
   }
   return NULL;
}

struct lf_memory *
lf_declare_global(struct lf_lowering *l, uint32_t value)
{
   struct lf_emitter *e = l->e;
   const struct lf_ir_value *global = lf_ir_value(l->ir, value);
   const bool is_shared = global->address_space == GROUP_ADDRESS_SPACE;
   struct lf_memory *memory = find_resource(l, value);

   if (memory)
      return memory;
   if (!is_shared && global->address_space != PRIVATE_ADDRESS_SPACE &&
       global->address_space != IMMEDIATE_ADDRESS_SPACE)
      lf_unsupported(l->ctx, "variables in address space %u are not supported",
                     global->address_space);
   if (is_shared && !lf_is_in(l, LF_IN_GROUPS))
      lf_malformed(l->ctx, "a %s shader cannot have group memory",
                   lf_dxil_stage_name(l->shader->stage));
   if (is_shared && l->payload_global == value + 1)
      return l->task_payload =
                lf_declare_payload(l, SpvStorageClassTaskPayloadWorkgroupEXT, global->type);

   memory =
      describe_memory(l, global->type,
                      is_shared ? SpvStorageClassWorkgroup : SpvStorageClassPrivate, LF_NOT_SCALAR);
   const uint32_t type = array_type(e, memory);
   if (is_shared) {
      memory->variable = lf_declare(e, memory->storage, type);
      return memory;
   }

   /* Handles start as null ones, and have no numbers to set. */
   const bool is_set = global->bits && (global->type->num_leaves || !global->type->has_pointers);
   memory->variable =
      lf_declare_private(e, type, is_set ? lower_initializer(l, global, memory) : 0);
   return memory;
}
