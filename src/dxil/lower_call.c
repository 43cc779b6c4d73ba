/* SPDX-License-Identifier: MIT */

/* Inlines a call, or finds a dx.op call's row and checks the call against it. */

#include <string.h>

#include "dxil/ops.h"

static bool
has_prefix(const char *name, const char *prefix)
{
   return !strncmp(name, prefix, strlen(prefix));
}

static const struct lf_dxil_op *
find_op(uint64_t opcode)
{
   static const struct lf_dxil_ops *const tables[] = {
      &lf_math_ops,      &lf_constant_ops, &lf_buffer_ops, &lf_handle_ops,   &lf_io_ops,
      &lf_texture_ops,   &lf_stage_ops,    &lf_pixel_ops,  &lf_wave_ops,     &lf_packed_ops,
      &lf_primitive_ops, &lf_ray_ops,      &lf_query_ops,  &lf_register_ops,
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
      [LF_BOOL] = 'b', [LF_I16] = 's', [LF_I32] = 'i', [LF_I64] = 'l',
      [LF_F16] = 'e',  [LF_F32] = 'f', [LF_F64] = 'd'};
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
      lf_unsupported(l->ctx,
                     "shader model 6.9's vectors are not supported: compile for 6.8 or lower");

   if (letter == 'r') {
      if (type->kind != LF_IR_STRUCT || !type->count ||
          !fits(call, 'N', lf_ir_type(l->ir, type->parts[0])->scalar))
         misfit(l, call);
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
lf_note_call(struct lf_lowering *l, const struct lf_ir_instruction *call)
{
   const char *name = lf_ir_value(l->ir, call->operands[0])->name;
   const uint32_t last = call->operands[call->num_operands - 1];

   if (has_prefix(name, "dx.op.dispatchMesh"))
      l->payload_global = last + 1;
   for (uint32_t i = has_prefix(name, "dx.op.rayQuery_") ? 3 : 1; i < call->num_operands; i++) {
      lf_entry(l, call->operands[i])->escapes = true;
      lf_entry(l, call->operands[i])->members_used = LF_ALL_MEMBERS;
   }
}

static bool
has_vendor(const struct lf_dxil_program *program, enum lf_dxil_vendor vendor)
{
   for (uint32_t i = 0; i < program->resources.count; i++) {
      if (program->resources.data[i].vendor == vendor)
         return true;
   }
   return false;
}

bool
lf_may_have_waves(const struct lf_ir_module *ir, const struct lf_dxil_program *program)
{
   for (uint32_t i = 0; i < ir->values.count; i++) {
      const struct lf_ir_value *value = &ir->values.data[i];
      if (value->kind == LF_IR_FUNCTION && has_prefix(value->name, "dx.op.wave"))
         return true;
   }
   return has_vendor(program, LF_VENDOR_AMD) || has_vendor(program, LF_VENDOR_NVIDIA);
}

/* Handles have not been followed yet, so a vendor's intrinsic is known by its form alone. */
enum lf_call_kind
lf_classify_call(void *data, const struct lf_ir_instruction *call)
{
   const struct lf_lowering *l = data;
   const struct lf_ir_value *callee = lf_ir_value(l->ir, call->operands[0]);
   if (!has_prefix(callee->name, "dx.op.") || call->num_operands < 2)
      return callee->body ? LF_CALL_FUNCTION : LF_CALL_PLAIN;

   const uint64_t opcode = lf_ir_number(l->ir, call->operands[1]);
   const struct lf_dxil_op *op = find_op(opcode);

   if (opcode == LF_OP_BUFFER_UPDATE_COUNTER || opcode == LF_OP_ATOMIC_COMPARE_EXCHANGE)
      lf_spend(l->ctx, l->program->resources.count);
   if (opcode == LF_OP_BUFFER_UPDATE_COUNTER && has_vendor(l->program, LF_VENDOR_NVIDIA))
      return LF_CALL_PICKS_LANES;
   if (opcode == LF_OP_ATOMIC_COMPARE_EXCHANGE && call->num_operands > 3 &&
       has_vendor(l->program, LF_VENDOR_AMD) &&
       lf_ir_is_number(lf_ir_value(l->ir, call->operands[3])))
      return lf_classify_amd_intrinsic(lf_ir_number(l->ir, call->operands[3]));
   return op ? op->kind : LF_CALL_PLAIN;
}

static void
inline_call(struct lf_lowering *l)
{
   const struct lf_ir_instruction *call = l->instruction;
   const struct lf_ir_value *callee = lf_ir_value(l->ir, call->operands[0]);
   if (!callee->body)
      lf_unsupported(l->ctx, "the function %s is not in this file: link it first",
                     lf_dxil_plain_name(l->ctx, callee->name));
   if (call->num_operands - 1 != callee->type->count)
      lf_malformed(l->ctx, "a function takes metadata");

   struct lf_lowered *args = lf_new(l->ctx, struct lf_lowered, call->num_operands);
   for (uint32_t i = 1; i < call->num_operands; i++)
      args[i - 1] = *lf_get_any(l, call->operands[i]);

   const struct lf_lowered result = lf_lower_function(l, call->operands[0], args, false);
   if (call->result != LF_IR_NO_RESULT)
      *lf_result(l, result.kind) = result;
}

static _Noreturn void
refuse_op(struct lf_lowering *l, const char *name, uint64_t opcode)
{
   if (has_prefix(name, "dx.op.writeSamplerFeedback"))
      lf_unsupported(l->ctx, "sampler feedback is not supported");
   lf_unsupported(l->ctx, "%s (DXIL opcode %llu) is not supported%s", name,
                  (unsigned long long)opcode,
                  opcode >= LF_NUM_OPCODES - 1 ? ": compile for shader model 6.8 or lower" : "");
}

static void
lower_op(struct lf_lowering *l, const struct lf_call *call)
{
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(call->handles); i++) {
      if (call->handles[i] && call->handles[i]->choice) {
         lf_lower_for_each_resource(l, call, i, lower_op);
         return;
      }
      if (call->handles[i] && !call->handles[i]->binding)
         lf_malformed(l->ctx, "a handle from a heap is used before it is annotated");
   }

   const enum lf_dxil_vendor vendor =
      call->handles[0] ? lf_resource_of(call)->vendor : LF_VENDOR_NONE;
   if (vendor == LF_VENDOR_AMD) {
      lf_lower_amd_intrinsic(l, call);
   } else if (vendor == LF_VENDOR_NVIDIA) {
      lf_lower_nvidia_intrinsic(l, call);
   } else {
      l->operations[call->opcode] = call->op->name;
      call->op->lower(l, call);
   }
}

void
lf_lower_call(struct lf_lowering *l)
{
   const struct lf_ir_instruction *instruction = l->instruction;
   const char *name = lf_ir_value(l->ir, instruction->operands[0])->name;

   if (!has_prefix(name, "dx.op.") || instruction->num_operands < 2) {
      if (!has_prefix(name, "llvm.dbg.") && !has_prefix(name, "llvm.lifetime."))
         inline_call(l);
      return;
   }

   const uint64_t opcode = lf_ir_number(l->ir, instruction->operands[1]);
   struct lf_call call = {.op = find_op(opcode),
                          .opcode = opcode,
                          .count = instruction->num_operands - 2,
                          .values = instruction->operands + 2};
   if (!call.op)
      refuse_op(l, name, opcode);
   if (call.op->stages && !lf_is_in(l, call.op->stages))
      lf_unsupported(l->ctx, "%s is not supported in a %s shader", call.op->name,
                     lf_dxil_stage_name(l->shader->stage));

   check_result(l, &call);
   take_arguments(l, &call);
   lower_op(l, &call);

   /* A phi takes all of a struct's members. */
   if (instruction->type->kind == LF_IR_STRUCT && call.op->signature[0] != 'h' &&
       lf_entry(l, instruction->result)->escapes)
      lf_complete_result(l);
}

void
lf_check_resource(struct lf_lowering *l, const struct lf_call *call, bool condition)
{
   if (!condition)
      lf_malformed(l->ctx, "%s is called on a kind of resource that it does not take",
                   call->op->name);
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
