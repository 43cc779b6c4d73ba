/* SPDX-License-Identifier: MIT */

#include "dxil/ops/call.h"

#include "dxil/interface/builtins.h"

void
lf_check_resource(struct lf_lowering *l, const struct lf_call *call, bool condition)
{
   if (!condition)
      lf_malformed(l->ctx, "%s is called on a kind of resource that it does not take",
                   call->op->name);
}

const struct lf_ir_type *
lf_arg_type(struct lf_lowering *l, uint32_t arg)
{
   const struct lf_ir_type *type = lf_ir_value(l->ir, l->instruction->operands[0])->type;
   return lf_ir_type(l->ir, type->parts[2 + arg]);
}

const struct lf_ir_type *
lf_arg_pointee(struct lf_lowering *l, uint32_t arg)
{
   /* The result and the opcode come first. */
   const struct lf_ir_type *type = lf_ir_value(l->ir, l->instruction->operands[0])->type;
   return lf_pointee(l, type->parts[2 + arg]);
}

bool
lf_arg_is_constant(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg)
{
   return lf_ir_is_number(lf_ir_value(l->ir, call->values[arg]));
}

uint32_t
lf_arg_constant(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg)
{
   return lf_ir_number(l->ir, call->values[arg]);
}

uint32_t
lf_arg_choice(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg, uint32_t limit)
{
   if (call->args[arg] >= limit)
      lf_malformed(l->ctx, "argument %u of a call of %s is %u, which is out of range", arg + 1,
                   call->op->name, call->args[arg]);
   return call->args[arg];
}

struct lf_cell
lf_cell_of(struct lf_lowering *l, const struct lf_call *call, const struct lf_dxil_element *element,
           uint32_t vertex)
{
   const bool is_constant = lf_arg_is_constant(l, call, 1);
   return (struct lf_cell){element, vertex, is_constant ? 0 : call->args[1],
                           is_constant ? lf_arg_constant(l, call, 1) : 0,
                           lf_arg_choice(l, call, 2, element->columns)};
}

void
lf_lower_builtin(struct lf_lowering *l, const struct lf_call *call)
{
   const enum lf_scalar type = l->instruction->type->scalar;
   lf_set_result(l, type, lf_load_builtin(l, call->op->detail, lf_type(l->e, type)));
}

void
lf_lower_builtin_component(struct lf_lowering *l, const struct lf_call *call)
{
   const enum lf_scalar type = l->instruction->type->scalar;
   const uint32_t vector = lf_load_builtin(l, call->op->detail, lf_vector_type(l->e, type, 3));
   lf_set_result(l, type,
                 lf_op(l->e, SpvOpCompositeExtract, type, vector, lf_arg_choice(l, call, 0, 3)));
}

void
lf_need_derivatives(struct lf_lowering *l, const struct lf_call *call)
{
   if (!lf_form_quads(l))
      lf_malformed(l->ctx, "%s needs quads, and numthreads does not make whole ones",
                   call->op->name);
}

void
lf_end_shader(struct lf_lowering *l, SpvOp op, const uint32_t *words, size_t count)
{
   struct lf_emitter *e = l->e;

   lf_do_from(e, op, words, count);
   lf_start_block(e, lf_new_id(e));
}

bool
lf_is_packed(const struct lf_lowering *l, enum lf_scalar type)
{
   return lf_scalar_bits(type) == 16 && l->program->has_native_16_bit;
}
