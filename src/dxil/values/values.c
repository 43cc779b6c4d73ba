/* SPDX-License-Identifier: MIT */

#include "dxil/values/values.h"

#include "dxil/values/address.h"
#include "dxil/values/variables.h"

const struct lf_ir_type *
lf_pointee(struct lf_lowering *l, uint32_t pointer_type)
{
   const struct lf_ir_type *type = lf_ir_type(l->ir, pointer_type);
   if (type->kind != LF_IR_POINTER)
      lf_malformed(l->ctx, "a payload is not passed by a pointer");
   return lf_ir_type(l->ir, type->parts[0]);
}

static _Noreturn void
refuse_width(struct lf_lowering *l, const struct lf_ir_type *type)
{
   lf_unsupported(l->ctx, "%u-bit integers are not supported, only those of up to 64 bits",
                  type->count);
}

enum lf_scalar
lf_scalar_of(struct lf_lowering *l, const struct lf_ir_type *type)
{
   if (type->kind == LF_IR_VECTOR && l->component != LF_WHOLE_VALUE)
      type = lf_ir_type(l->ir, type->parts[0]);
   if (type->scalar)
      return type->scalar;
   if (type->kind == LF_IR_INTEGER)
      refuse_width(l, type);
   lf_malformed(l->ctx, "the bitcode has something else where a number must be");
}

uint32_t
lf_arithmetic(struct lf_lowering *l, SpvOp op, enum lf_scalar scalar, uint32_t left, uint32_t right)
{
   const uint32_t id = lf_op(l->e, op, scalar, left, right);
   if (l->instruction->is_precise && lf_is_float(scalar)) {
      lf_as_written(l->e, id);
      l->needs.precise[scalar] = true;
   } else if (lf_is_float(scalar)) {
      lf_facts_of(l, l->instruction->result)->is_inexact = true;
   }
   return id;
}

/* A library holds a resource in the type that its variable is declared with. */
bool
lf_is_handle_type(struct lf_lowering *l, const struct lf_ir_type *type)
{
   if (type->kind != LF_IR_STRUCT || type->has_pointers)
      return type->kind == LF_IR_STRUCT;

   lf_spend(l->ctx, l->program->resources.count);
   for (uint32_t i = 0; i < l->program->resources.count; i++) {
      const struct lf_dxil_resource *resource = &l->program->resources.data[i];
      if (resource->type == type && resource->register_class != LF_REGISTER_B)
         return true;
   }
   return false;
}

static struct lf_scalar_value
lower_number(struct lf_emitter *e, const struct lf_ir_value *source, const struct lf_ir_type *type,
             uint64_t bits)
{
   const uint32_t id = source->kind == LF_IR_UNDEF && !lf_ir_odd_width(type)
                          ? lf_spv_undef(&e->b, lf_type(e, type->scalar))
                          : lf_constant(e, type->scalar, bits);
   return (struct lf_scalar_value){type->scalar, id, lf_ir_odd_width(type)};
}

static void
lower_constant(struct lf_lowering *l, uint32_t value, struct lf_lowered *out)
{
   static const struct lf_choice no_resources;
   const struct lf_ir_value *source = lf_ir_value(l->ir, value);

   if (source->kind == LF_IR_GLOBAL || source->type->kind == LF_IR_POINTER) {
      out->pointer = lf_constant_pointer(l, value);
      out->kind = LF_LOWERED_POINTER;
   } else if (source->type->has_pointers || lf_is_handle_type(l, source->type)) {
      out->handle = (struct lf_handle){.choice = &no_resources};
      out->kind = LF_LOWERED_HANDLE;
   } else if (lf_ir_is_number(source)) {
      out->scalar = lower_number(l->e, source, source->type, source->bits);
      out->kind = LF_LOWERED_SCALAR;
   } else if (source->type->kind == LF_IR_INTEGER && !source->type->scalar) {
      refuse_width(l, source->type);
   } else {
      const uint64_t *bits = lf_constant_leaves(l, value, source->type);
      out->num_members = source->type->num_leaves;
      out->members = lf_new(l->ctx, struct lf_scalar_value, out->num_members);
      for (uint32_t i = 0, offset; i < out->num_members; i++)
         out->members[i] =
            lower_number(l->e, source, lf_ir_leaf(l->ir, source->type, i, &offset), bits[i]);
      out->nested_type = out->num_members != source->type->count ? source->type : NULL;
      out->kind = LF_LOWERED_STRUCT;
   }
}

const struct lf_lowered *
lf_get_any(struct lf_lowering *l, uint32_t value)
{
   struct lf_lowered *lowered = lf_entry(l, value);
   if (lowered->kind != LF_LOWERED_NOT_YET)
      return lowered;
   if (lf_ir_value(l->ir, value)->kind == LF_IR_RESULT)
      lf_malformed(l->ctx, "value %u of the bitcode is used where it is not defined", value);
   lower_constant(l, value, lowered);
   return lowered;
}

const struct lf_lowered *
lf_get(struct lf_lowering *l, uint32_t value, enum lf_lowered_kind kind)
{
   const struct lf_lowered *lowered = lf_get_any(l, value);
   if (lowered->kind != kind)
      lf_malformed(l->ctx, "value %u of the bitcode is used as something that it is not", value);
   return lowered;
}

struct lf_scalar_value
lf_get_scalar(struct lf_lowering *l, uint32_t value, enum lf_scalar type)
{
   const struct lf_lowered *lowered = lf_get_any(l, value);
   const struct lf_scalar_value *scalar = NULL;

   if (lowered->kind == LF_LOWERED_SCALAR)
      scalar = &lowered->scalar;
   else if (lowered->kind == LF_LOWERED_STRUCT && l->component < lowered->num_members)
      scalar = &lowered->members[l->component];

   if (!scalar || !scalar->id || (type != LF_NOT_SCALAR && scalar->type != type))
      lf_malformed(l->ctx, "value %u of the bitcode does not have the type that its use needs",
                   value);
   return *scalar;
}

struct lf_scalar_value
lf_get_component(struct lf_lowering *l, uint32_t vector, uint32_t component, enum lf_scalar type)
{
   assert(l->component == LF_WHOLE_VALUE);
   l->component = component;
   const struct lf_scalar_value scalar = lf_get_scalar(l, vector, type);
   l->component = LF_WHOLE_VALUE;
   return scalar;
}

struct lf_pointer
lf_get_pointer(struct lf_lowering *l, uint32_t value)
{
   return lf_settle_pointer(l->e, lf_get(l, value, LF_LOWERED_POINTER)->pointer);
}

struct lf_lowered *
lf_result(struct lf_lowering *l, enum lf_lowered_kind kind)
{
   if (l->instruction->result == LF_IR_NO_RESULT)
      lf_malformed(l->ctx, "an instruction of the bitcode that gives a value has the type void");

   struct lf_lowered *result = lf_entry(l, l->instruction->result);
   result->kind = kind;
   return result;
}

struct lf_scalar_value *
lf_result_members(struct lf_lowering *l, uint32_t count)
{
   struct lf_lowered *result = lf_result(l, LF_LOWERED_STRUCT);
   if (!result->members) {
      lf_count_values(l, count);
      result->members = lf_new(l->ctx, struct lf_scalar_value, count);
      result->num_members = count;
   }
   return result->members;
}

void
lf_set_scalar(struct lf_lowering *l, struct lf_scalar_value value)
{
   if (l->component == LF_WHOLE_VALUE)
      lf_result(l, LF_LOWERED_SCALAR)->scalar = value;
   else
      lf_result_members(l, LF_MAX_MEMBERS)[l->component] = value;
}

void
lf_set_result(struct lf_lowering *l, enum lf_scalar type, uint32_t id)
{
   lf_set_scalar(l, (struct lf_scalar_value){type, id});
}

void
lf_set_member(struct lf_lowering *l, uint32_t member, enum lf_scalar type, uint32_t id)
{
   assert(member < LF_MAX_MEMBERS);
   lf_result_members(l, LF_MAX_MEMBERS)[member] = (struct lf_scalar_value){type, id};
}

void
lf_complete_result(struct lf_lowering *l)
{
   const struct lf_ir_type *type = l->instruction->type;
   if (l->instruction->result == LF_IR_NO_RESULT || type->has_pointers)
      return;

   /* An operation sets all of a nested result, or none of it. */
   if (type->kind == LF_IR_STRUCT && type->smallest && type->num_leaves != type->count) {
      struct lf_scalar_value *leaves = lf_result_members(l, type->num_leaves);
      lf_result(l, LF_LOWERED_STRUCT)->nested_type = type;
      for (uint32_t i = 0, offset; i < type->num_leaves && !leaves[i].id; i++) {
         leaves[i].type = lf_ir_leaf(l->ir, type, i, &offset)->scalar;
         leaves[i].id = lf_constant(l->e, leaves[i].type, 0);
      }
      return;
   }

   if (type->kind != LF_IR_STRUCT) {
      const enum lf_scalar scalar = lf_scalar_of(l, type);
      if (lf_entry(l, l->instruction->result)->kind == LF_LOWERED_NOT_YET)
         lf_set_result(l, scalar, lf_constant(l->e, scalar, 0));
      return;
   }

   struct lf_scalar_value *members = lf_result_members(l, LF_MAX_MEMBERS);
   const uint32_t count = LF_MIN(type->count, LF_MAX_MEMBERS);
   lf_result(l, LF_LOWERED_STRUCT)->num_members = count;
   for (uint32_t i = 0; i < count; i++) {
      const enum lf_scalar scalar = lf_scalar_of(l, lf_ir_type(l->ir, type->parts[i]));
      if (!members[i].id)
         members[i] = (struct lf_scalar_value){scalar, lf_constant(l->e, scalar, 0)};
   }
}

bool
lf_is_member_used(struct lf_lowering *l, uint32_t member)
{
   return lf_entry(l, l->instruction->result)->members_used >> member & 1;
}
