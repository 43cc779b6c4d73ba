/* SPDX-License-Identifier: MIT */

#include "spirv/emit/emitter.h"

#include <string.h>

struct lf_emitter *
lf_emitter_create(struct lf_context *ctx, uint32_t minor_version, enum lf_control_flow control_flow)
{
   struct lf_emitter *e = lf_new(ctx, struct lf_emitter, 1);

   e->ctx = ctx;
   e->b = lf_spv_builder_create(ctx, 1);
   e->control_flow = control_flow;
   lf_spv_begin_shader(&e->b, minor_version);
   if (control_flow == LF_UNSTRUCTURED)
      lf_spv_extension(&e->b, LF_SPV_UNSTRUCTURED);
   e->glsl = lf_spv_import(&e->b, "GLSL.std.450");
   return e;
}

void
lf_begin_entry_point(struct lf_emitter *e)
{
   assert(!e->function);
   e->function = lf_spv_begin_main(&e->b, 0);
   lf_start_block(e, lf_new_id(e));
   e->body = lf_position(e);
}

void
lf_hoist(struct lf_emitter *e, uint32_t position)
{
   lf_u32_vec *code = &e->b.sections[LF_SPV_CODE];

   assert(position >= e->body && position <= code->count);
   lf_append(e->ctx, &e->prologue, code->data + position, code->count - position);
   code->count = position;
}

static void
insert_before_body(struct lf_emitter *e, const lf_u32_vec *words)
{
   lf_u32_vec *code = &e->b.sections[LF_SPV_CODE];
   const uint32_t length = code->count - e->body;
   if (!words->count)
      return;

   lf_append(e->ctx, code, words->data, words->count);
   memmove(code->data + e->body + words->count, code->data + e->body, length * sizeof(uint32_t));
   memcpy(code->data + e->body, words->data, words->count * sizeof(uint32_t));
}

void
lf_end_entry_point(struct lf_emitter *e, SpvExecutionModel model, const char *name)
{
   assert(e->function && !e->num_operands);
   insert_before_body(e, &e->prologue);
   insert_before_body(e, &e->locals);
   lf_do_alone(e, SpvOpFunctionEnd);
   lf_spv_entry_point(&e->b, model, e->function, name, e->interface.data, e->interface.count);

   e->function = e->label = 0;
   e->interface.count = e->locals.count = e->prologue.count = 0;
}

uint32_t
lf_type(struct lf_emitter *e, enum lf_scalar scalar)
{
   static const SpvCapability capabilities[] = {
      [LF_I8] = SpvCapabilityInt8,     [LF_I16] = SpvCapabilityInt16,
      [LF_I64] = SpvCapabilityInt64,   [LF_F16] = SpvCapabilityFloat16,
      [LF_F64] = SpvCapabilityFloat64,
   };

   assert(scalar != LF_NOT_SCALAR && scalar < LF_NUM_SCALARS);
   uint32_t *type = &e->scalar_types[scalar];
   if (*type)
      return *type;

   if (capabilities[scalar])
      lf_spv_capability(&e->b, capabilities[scalar]);
   if (scalar == LF_BOOL)
      *type = lf_spv_bool_type(&e->b);
   else if (lf_is_float(scalar))
      *type = lf_spv_float_type(&e->b, lf_scalar_bits(scalar));
   else
      *type = lf_spv_uint_type(&e->b, lf_scalar_bits(scalar));
   return *type;
}

uint32_t
lf_vector_type(struct lf_emitter *e, enum lf_scalar scalar, uint32_t count)
{
   return lf_spv_vector_type(&e->b, lf_type(e, scalar), count);
}

uint32_t
lf_array_type(struct lf_emitter *e, enum lf_scalar scalar, uint32_t length)
{
   return lf_spv_array_type(&e->b, lf_type(e, scalar), length);
}

uint32_t
lf_constant(struct lf_emitter *e, enum lf_scalar scalar, uint64_t bits)
{
   if (scalar == LF_BOOL)
      return lf_bool(e, bits & 1);

   const uint32_t type = lf_type(e, scalar);
   bits &= UINT64_MAX >> (64 - lf_scalar_bits(scalar));

   const uint32_t words[2] = {bits, bits >> 32};
   return lf_spv_global(&e->b, SpvOpConstant, type, words, lf_scalar_bits(scalar) == 64 ? 2 : 1);
}

uint32_t
lf_float(struct lf_emitter *e, enum lf_scalar scalar, double value)
{
   const float single = (float)value;
   uint64_t wide;
   uint32_t narrow;

   assert(lf_is_float(scalar));
   memcpy(&wide, &value, sizeof(wide));
   memcpy(&narrow, &single, sizeof(narrow));
   if (scalar != LF_F16)
      return lf_constant(e, scalar, scalar == LF_F64 ? wide : narrow);

   /* Zero, an infinity or a normal number. */
   const uint32_t exponent = narrow >> 23 & 0xff;
   const uint32_t rebiased = exponent == 0 ? 0 : exponent == 0xff ? 0x1f : exponent - 127 + 15;
   return lf_constant(e, scalar, (narrow >> 16 & 0x8000) | rebiased << 10 | (narrow >> 13 & 0x3ff));
}

uint32_t
lf_specialization_constant(struct lf_emitter *e, uint32_t id, uint32_t otherwise)
{
   const uint32_t constant = lf_new_id(e);
   lf_spv_add(&e->b, LF_SPV_GLOBALS, SpvOpSpecConstant,
              LF_WORDS(lf_type(e, LF_I32), constant, otherwise));
   lf_decorate(e, constant, SpvDecorationSpecId, id);
   return constant;
}

/* Before SPIR-V 1.4, an entry point lists only its inputs and outputs. */
static uint32_t
declare(struct lf_emitter *e, SpvStorageClass storage, uint32_t type, uint32_t initializer)
{
   const uint32_t variable = lf_spv_initialized_variable(&e->b, storage, type, initializer);

   assert(e->function);
   if (e->b.minor_version >= 4 || storage == SpvStorageClassInput ||
       storage == SpvStorageClassOutput)
      lf_push(e->ctx, &e->interface, variable);
   return variable;
}

uint32_t
lf_declare(struct lf_emitter *e, SpvStorageClass storage, uint32_t type)
{
   return declare(e, storage, type, 0);
}

uint32_t
lf_declare_private(struct lf_emitter *e, uint32_t type, uint32_t initializer)
{
   return declare(e, SpvStorageClassPrivate, type, initializer);
}

void
lf_declare_late_array(struct lf_emitter *e, uint32_t id, uint32_t element, uint32_t length)
{
   const uint32_t array = lf_spv_array_type(&e->b, element, LF_MAX(length, 1));
   lf_spv_add(&e->b, LF_SPV_GLOBALS, SpvOpVariable,
              LF_WORDS(lf_spv_pointer_type(&e->b, SpvStorageClassPrivate, array), id,
                       SpvStorageClassPrivate));
   lf_push(e->ctx, &e->interface, id);
}

uint32_t
lf_declare_local(struct lf_emitter *e, uint32_t type)
{
   const uint32_t pointer = lf_spv_pointer_type(&e->b, SpvStorageClassFunction, type);
   const uint32_t variable = lf_new_id(e);

   lf_spv_write(e->ctx, &e->locals, SpvOpVariable,
                LF_WORDS(pointer, variable, SpvStorageClassFunction));
   return variable;
}

void
lf_start_block(struct lf_emitter *e, uint32_t label)
{
   e->label = label;
   lf_do(e, SpvOpLabel, label);
}

void
lf_continue_at(struct lf_emitter *e, uint32_t label)
{
   lf_do(e, SpvOpBranch, label);
   lf_start_block(e, label);
}

uint32_t
lf_begin_if(struct lf_emitter *e, uint32_t condition)
{
   const uint32_t then = lf_new_id(e), after = lf_new_id(e);

   if (e->control_flow == LF_STRUCTURED)
      lf_do(e, SpvOpSelectionMerge, after, SpvSelectionControlMaskNone);
   lf_do(e, SpvOpBranchConditional, condition, then, after);
   lf_start_block(e, then);
   return after;
}

void
lf_end_if(struct lf_emitter *e, uint32_t after)
{
   lf_continue_at(e, after);
}

/* The result lasts until the next operand is pushed. */
static const uint32_t *
pop_operands(struct lf_emitter *e, uint32_t count)
{
   assert(count <= e->num_operands);
   e->num_operands -= count;
   return e->operands + e->num_operands;
}

uint32_t
lf_finish_op(struct lf_emitter *e, SpvOp op, enum lf_scalar scalar, uint32_t count)
{
   const uint32_t type = lf_type(e, scalar);
   return lf_value_from(e, op, type, pop_operands(e, count), count);
}

uint32_t
lf_finish_value(struct lf_emitter *e, SpvOp op, uint32_t count)
{
   const uint32_t *words = pop_operands(e, count);
   return lf_value_from(e, op, words[0], words + 1, count - 1);
}

void
lf_finish_code(struct lf_emitter *e, SpvOp op, uint32_t count)
{
   lf_do_from(e, op, pop_operands(e, count), count);
}

uint32_t
lf_finish_access(struct lf_emitter *e, SpvStorageClass storage, uint32_t count)
{
   const uint32_t *words = pop_operands(e, count);
   const uint32_t pointer = lf_spv_pointer_type(&e->b, storage, words[0]);
   return lf_value_from(e, SpvOpAccessChain, pointer, words + 1, count - 1);
}

void
lf_finish_extension(struct lf_emitter *e, uint32_t position, uint32_t count)
{
   lf_spv_extend(e->ctx, &e->b.sections[LF_SPV_CODE], position, pop_operands(e, count), count);
}

uint32_t
lf_finish_type(struct lf_emitter *e, SpvOp op, uint32_t count)
{
   return lf_spv_global(&e->b, op, 0, pop_operands(e, count), count);
}
