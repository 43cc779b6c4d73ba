/* SPDX-License-Identifier: MIT */

/* LLVM's instructions on variables and their addresses. */

#include "dxil/interface/handles.h"
#include "dxil/lower/choice.h"
#include "dxil/lower/instructions.h"
#include "dxil/values/access.h"
#include "dxil/values/address.h"
#include "dxil/values/forgiving.h"
#include "dxil/values/variables.h"

void
lf_lower_alloca(struct lf_lowering *l)
{
   if (lf_ir_number(l->ir, l->instruction->operands[0]) != 1)
      lf_unsupported(l->ctx, "an alloca of several elements is not supported");

   struct lf_memory *memory = lf_declare_alloca(l, l->instruction->type);
   lf_result(l, LF_LOWERED_POINTER)->pointer = (struct lf_pointer){memory};
}

void
lf_lower_gep(struct lf_lowering *l)
{
   const struct lf_ir_instruction *gep = l->instruction;
   struct lf_pointer pointer = lf_get_pointer(l, gep->operands[0]);
   const struct lf_ir_type *type = gep->type;

   for (uint32_t i = 1; i < gep->num_operands; i++) {
      const uint32_t index = gep->operands[i];
      if (!lf_ir_is_number(lf_ir_value(l->ir, index)))
         lf_get_scalar(l, index, LF_NOT_SCALAR);
      type = lf_step_into(l, &pointer, type, index, i == 1);
   }
   lf_result(l, LF_LOWERED_POINTER)->pointer = pointer;
}

void
lf_lower_pointer_cast(struct lf_lowering *l)
{
   const struct lf_pointer pointer = lf_get_pointer(l, l->instruction->operands[0]);
   lf_result(l, LF_LOWERED_POINTER)->pointer = pointer;
}

void
lf_lower_load(struct lf_lowering *l)
{
   const struct lf_pointer pointer = lf_get_pointer(l, l->instruction->operands[0]);
   const struct lf_ir_type *type = l->instruction->type;

   lf_forgive_race(l, pointer.memory);
   if (pointer.memory->resource || lf_is_handle_type(l, type)) {
      const struct lf_handle handle =
         pointer.memory->resource ? lf_make_handle(l, lf_binding_of(l, pointer.memory->resource),
                                                   pointer.index, pointer.offset, true)
                                  : lf_load_handle(l, pointer);
      lf_result(l, LF_LOWERED_HANDLE)->handle = handle;
   } else if (type->scalar || !type->smallest) {
      lf_set_scalar(l, lf_load_scalar(l, pointer, 0, type));
   } else {
      struct lf_scalar_value *members = lf_result_members(l, type->num_leaves);
      lf_result(l, LF_LOWERED_STRUCT)->nested_type = type->num_leaves != type->count ? type : NULL;
      for (uint32_t i = 0, offset; i < type->num_leaves; i++) {
         const struct lf_ir_type *leaf = lf_ir_leaf(l->ir, type, i, &offset);
         members[i] = lf_load_scalar(l, pointer, offset, leaf);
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
   lf_forgive_race(l, pointer.memory);
   if (value->kind == LF_LOWERED_HANDLE) {
      lf_store_handle(l, pointer, &value->handle);
      return;
   }
   if (value->kind != LF_LOWERED_STRUCT) {
      lf_store_scalar(l, pointer, 0, lf_get_scalar(l, stored, LF_NOT_SCALAR));
      return;
   }

   for (uint32_t i = 0; i < value->num_members; i++) {
      const struct lf_scalar_value member = lf_get_part(l, value, value, i);
      if (lf_scalar_bits(member.type) != lf_scalar_bits(value->members[0].type))
         lf_unsupported(l->ctx,
                        "storing a whole struct whose members differ in size is not supported");
      lf_store_scalar(l, pointer, i * ((lf_scalar_bits(member.type) + 7) / 8), member);
   }
}

/* Gives the type of the variable's elements too, which the operands must have. */
static uint32_t
locate_atomic(struct lf_lowering *l, enum lf_scalar *type)
{
   const struct lf_pointer pointer = lf_get_pointer(l, l->instruction->operands[0]);

   lf_forgive_race(l, pointer.memory);
   *type = pointer.memory->element;
   return lf_atomic_pointer(l, pointer,
                            lf_get_scalar(l, l->instruction->operands[1], LF_NOT_SCALAR).type);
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

   enum lf_scalar type;
   const uint32_t pointer = locate_atomic(l, &type);
   const uint32_t value = lf_get_scalar(l, l->instruction->operands[1], type).id;
   lf_set_result(l, type,
                 lf_relaxed_atomic(l->e, ops[variant], type, SpvScopeWorkgroup, pointer, value));
}

void
lf_lower_compare_exchange(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   enum lf_scalar type;
   const uint32_t pointer = locate_atomic(l, &type);
   const uint32_t expected = lf_get_scalar(l, l->instruction->operands[1], type).id;
   const uint32_t value = lf_get_scalar(l, l->instruction->operands[2], type).id;
   const uint32_t relaxed = lf_uint(e, SpvMemorySemanticsMaskNone);

   const uint32_t old = lf_op(e, SpvOpAtomicCompareExchange, type, pointer,
                              lf_uint(e, SpvScopeWorkgroup), relaxed, relaxed, value, expected);
   if (l->instruction->variant) {
      lf_set_result(l, type, old);
      return;
   }
   lf_set_member(l, 0, type, old);
   lf_set_member(l, 1, LF_BOOL, lf_op(e, SpvOpIEqual, LF_BOOL, old, expected));
}
