/* SPDX-License-Identifier: MIT */

/* Addresses. A pointer is an index into a flat array (see variables.c), or into a
 * library's array of resources.
 */

#include "dxil/lower.h"

#define MAX_CONSTANT_DEPTH   16
#define MAX_GUARDED_GRANULES (1u << 24) /* more than any variable has */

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

bool
lf_is_guarded(const struct lf_lowering *l, const struct lf_memory *memory)
{
   return l->options->has_robust_arrays && !memory->binding &&
          (memory->storage == SpvStorageClassFunction || memory->storage == SpvStorageClassPrivate);
}

static void
add_scaled(struct lf_lowering *l, struct lf_pointer *pointer, uint32_t index, uint32_t scale)
{
   const struct lf_ir_value *constant = lf_ir_value(l->ir, index);
   if (lf_ir_is_number(constant)) {
      const uint64_t sign = constant->type->count > 1 ? 1ull << (constant->type->count - 1) : 0;
      pointer->offset += (uint32_t)((constant->bits ^ sign) - sign) * scale;
      return;
   }

   struct lf_scalar_value value = lf_get_scalar(l, index, LF_NOT_SCALAR);
   if (lf_is_float(value.type) || value.type == LF_BOOL)
      lf_malformed(l->ctx, "the bitcode has an index that is not an integer");

   value.id = lf_extend_sign(l, value);

   /* An index that is out of bounds must not wrap round into them. */
   if (lf_is_guarded(l, pointer->memory) && lf_scalar_bits(value.type) >= 32 &&
       (scale > 1 || value.type == LF_I64)) {
      const uint64_t most = MAX_GUARDED_GRANULES / LF_MAX(scale, 1);
      const uint32_t lowest = lf_constant(l, value.type, -most);
      value.id = lf_glsl(l, GLSLstd450SClamp, value.type, value.id, lowest,
                         lf_constant(l, value.type, most));
   }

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

uint32_t
lf_granule_index(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes)
{
   const uint32_t offset = pointer.offset + in_granules(l, pointer.memory, bytes);
   return add_ids(l, pointer.index, offset || !pointer.index ? lf_uint(l, offset) : 0);
}
