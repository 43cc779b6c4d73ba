/* SPDX-License-Identifier: MIT */

/* Finds a dx.op call's row, and checks the call against it. */

#include <string.h>

#include "dxil/ops.h"

#define SPARSE_STATUS_MEMBER 4

static bool
has_prefix(const char *name, const char *prefix)
{
   return !strncmp(name, prefix, strlen(prefix));
}

static const struct lf_dxil_op *
find_op(uint64_t opcode)
{
   static const struct lf_dxil_ops *const tables[] = {
      &lf_math_ops, &lf_stage_ops, &lf_handle_ops, &lf_buffer_ops, &lf_texture_ops, &lf_wave_ops,
   };
   for (size_t i = 0; i < LF_ARRAY_SIZE(tables); i++) {
      if (opcode < tables[i]->count && tables[i]->rows[opcode].name)
         return &tables[i]->rows[opcode];
   }
   return NULL;
}

static _Noreturn void
misfit(const struct lf_lowering *l, const struct lf_call *call)
{
   lf_malformed(l->ctx, "a call of %s does not have that operation's signature", call->op->name);
}

static bool
fits(struct lf_call *call, char letter, enum lf_scalar type)
{
   static const char fixed_letters[] = {
      [LF_BOOL] = 'b', [LF_I32] = 'i', [LF_F16] = 'e', [LF_F32] = 'f', [LF_F64] = 'd'};
   if (letter >= 'a')
      return fixed_letters[type] == letter;

   if (!call->type)
      call->type = type;
   if (type != call->type || type == LF_NOT_SCALAR || type == LF_I8)
      return false;
   if (type == LF_BOOL)
      return letter == 'A';
   return letter == 'A' || letter == 'N' || lf_is_float(type) == (letter == 'F');
}

static void
check_result(struct lf_lowering *l, struct lf_call *call)
{
   const struct lf_ir_type *type = l->instruction->type;
   const char letter = call->op->signature[0];

   if (type->kind == LF_IR_VECTOR)
      lf_scalar_of(l, type);

   if (letter == 'r') {
      if (type->kind != LF_IR_STRUCT || !type->count ||
          !fits(call, 'N', lf_ir_type(l->ir, type->parts[0])->scalar))
         misfit(l, call);
      if (type->count == SPARSE_STATUS_MEMBER + 1 && lf_is_member_used(l, SPARSE_STATUS_MEMBER))
         lf_unsupported(l->ctx,
                        "the status of a tiled resource (CheckAccessFullyMapped) is not supported");
   } else if (letter == 'h' ? type->kind != LF_IR_STRUCT
                            : letter != 'v' && !fits(call, letter, type->scalar)) {
      misfit(l, call);
   }
}

static void
take_arguments(struct lf_lowering *l, struct lf_call *call)
{
   const char *letters = call->op->signature + 1;
   if (strlen(letters) != call->count)
      misfit(l, call);

   for (uint32_t i = 0; i < call->count; i++) {
      if (letters[i] == 'c') {
         call->args[i] = lf_ir_number(l->ir, call->values[i]);
      } else if (letters[i] == 'h') {
         call->handles[i] = &lf_get(l, call->values[i], LF_LOWERED_HANDLE)->handle;
      } else if (letters[i] != 'v') {
         const struct lf_scalar_value value = lf_get_scalar(l, call->values[i], LF_NOT_SCALAR);
         if (!fits(call, letters[i], value.type))
            misfit(l, call);
         call->args[i] = value.id;
      }
   }
}

void
lf_lower_call(struct lf_lowering *l)
{
   static const char *const stage_names[] = {"pixel", "vertex", "compute"};
   const struct lf_ir_instruction *instruction = l->instruction;
   const char *name = lf_ir_value(l->ir, instruction->operands[0])->name;

   if (has_prefix(name, "llvm.dbg.") || has_prefix(name, "llvm.lifetime."))
      return;
   if (!has_prefix(name, "dx.op.") || instruction->num_operands < 2) {
      name += strspn(name, "\1?");
      lf_unsupported(l->ctx, "calling a function that is not inlined (%.*s) is not supported",
                     (int)strcspn(name, "@"), name);
   }

   const uint64_t opcode = lf_ir_number(l->ir, instruction->operands[1]);
   struct lf_call call = {.op = find_op(opcode),
                          .count = instruction->num_operands - 2,
                          .values = instruction->operands + 2};
   if (!call.op)
      lf_unsupported(l->ctx, "%s (DXIL opcode %llu) is not supported", name,
                     (unsigned long long)opcode);
   if (call.op->stages >> l->shader->stage & 1)
      lf_unsupported(l->ctx, "%s is not supported in a %s shader", call.op->name,
                     stage_names[l->shader->stage]);

   check_result(l, &call);
   take_arguments(l, &call);
   call.op->lower(l, &call);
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
