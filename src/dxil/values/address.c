/* SPDX-License-Identifier: MIT */

#include "dxil/values/address.h"

#include "dxil/values/scalars.h"
#include "dxil/values/variables.h"

#define MAX_CONSTANT_DEPTH   16
#define MAX_GUARDED_GRANULES (1u << 24) /* more than any variable has */

static uint32_t
add_ids(struct lf_emitter *e, uint32_t first, uint32_t second)
{
   return first && second ? lf_op(e, SpvOpIAdd, LF_I32, first, second) : first | second;
}

static uint32_t
in_granules(struct lf_lowering *l, const struct lf_memory *memory, uint32_t bytes)
{
   if (memory->resource)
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
   if (!memory->resource)
      return in_granules(l, memory, type->size);

   uint32_t count = 1;
   for (; type->kind == LF_IR_ARRAY; type = lf_ir_type(l->ir, type->parts[0]))
      count *= type->count;
   return count;
}

bool
lf_is_guarded(const struct lf_lowering *l, const struct lf_memory *memory)
{
   return l->options->has_robust_arrays && !memory->resource &&
          (memory->storage == SpvStorageClassFunction || memory->storage == SpvStorageClassPrivate);
}

static void
add_scaled(struct lf_lowering *l, struct lf_pointer *pointer, uint32_t index, uint32_t scale)
{
   struct lf_emitter *e = l->e;
   const struct lf_ir_value *constant = lf_ir_value(l->ir, index);
   if (lf_ir_is_number(constant)) {
      const uint64_t sign = constant->type->count > 1 ? 1ull << (constant->type->count - 1) : 0;
      pointer->offset += (uint32_t)((constant->bits ^ sign) - sign) * scale;
      return;
   }

   assert(lf_entry(l, index)->kind == LF_LOWERED_SCALAR);
   struct lf_scalar_value value = lf_entry(l, index)->scalar;
   if (lf_is_float(value.type) || value.type == LF_BOOL)
      lf_malformed(l->ctx, "the bitcode has an index that is not an integer");

   value.id = lf_extend_sign(e, value);

   /* An index that is out of bounds must not wrap round into them. */
   if (lf_is_guarded(l, pointer->memory) && lf_scalar_bits(value.type) >= 32 &&
       (scale > 1 || value.type == LF_I64)) {
      const uint64_t most = MAX_GUARDED_GRANULES / LF_MAX(scale, 1);
      const uint32_t lowest = lf_constant(e, value.type, -most);
      value.id = lf_glsl(e, GLSLstd450SClamp, value.type, value.id, lowest,
                         lf_constant(e, value.type, most));
   }

   uint32_t id = value.type == LF_I32 ? value.id : lf_op(e, SpvOpSConvert, LF_I32, value.id);
   if (scale != 1)
      id = lf_op(e, SpvOpIMul, LF_I32, id, lf_uint(e, scale));
   pointer->index = add_ids(e, pointer->index, id);
}

const struct lf_ir_type *
lf_step_into(struct lf_lowering *l, struct lf_pointer *pointer, const struct lf_ir_type *type,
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
         type = lf_step_into(l, &pointer, type, source->parts[i], i == 1);
      }
   }
   return pointer;
}

struct lf_pointer
lf_settle_pointer(struct lf_emitter *e, struct lf_pointer pointer)
{
   pointer.index = add_ids(e, pointer.index, pointer.offset_id);
   pointer.offset_id = 0;
   return pointer;
}

uint32_t
lf_granule_index(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes)
{
   const uint32_t offset = pointer.offset + in_granules(l, pointer.memory, bytes);
   return add_ids(l->e, pointer.index, offset || !pointer.index ? lf_uint(l->e, offset) : 0);
}
