/* SPDX-License-Identifier: MIT */

#include "dxil/lower/operation.h"

#include <string.h>

#include "base/text.h"
#include "dxil/interface/handles.h"
#include "dxil/lower/choice.h"
#include "dxil/ops/wave/vendors.h"

bool
lf_is_operation(const struct lf_ir_module *ir, const struct lf_ir_instruction *call)
{
   return lf_has_prefix(lf_ir_value(ir, call->operands[0])->name, "dx.op.") &&
          call->num_operands >= 2;
}

static const struct lf_dxil_op *
find_op(uint64_t opcode)
{
   static const struct lf_op_table *const tables[] = {
      &lf_math_ops,  &lf_constant_ops, &lf_buffer_ops,    &lf_handle_ops,
      &lf_io_ops,    &lf_texture_ops,  &lf_stage_ops,     &lf_pixel_ops,
      &lf_wave_ops,  &lf_packed_ops,   &lf_primitive_ops, &lf_ray_ops,
      &lf_query_ops, &lf_register_ops, &lf_feedback_ops,  &lf_hit_object_ops,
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

   if (l->component != LF_WHOLE_VALUE)
      type = lf_ir_type(l->ir, type->parts[0]);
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

   assert(strlen(letters) <= LF_MAX_ARGUMENTS);
   if (strlen(letters) != call->count)
      misfit(l, call);

   for (uint32_t i = 0; i < call->count; i++) {
      if (letters[i] == 'c') {
         call->args[i] = lf_ir_number(l->ir, call->values[i]);
      } else if (letters[i] == 'h') {
         assert(i < LF_ARRAY_SIZE(call->handles));
         call->handles[i] = &lf_get(l, call->values[i], LF_LOWERED_HANDLE)->handle;
      } else if (letters[i] != 'v') {
         const struct lf_scalar_value value = lf_get_scalar(l, call->values[i], LF_NOT_SCALAR);
         if (!fits(call, letters[i], value.type))
            misfit(l, call);
         call->args[i] = value.id;
      }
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
      if (value->kind == LF_IR_FUNCTION && lf_has_prefix(value->name, "dx.op.wave"))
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
   if (!lf_is_operation(l->ir, call))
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

/* A switch over the resources that the handle `arg` may be, with the operation in each case. */
static void
lower_for_each_resource(struct lf_lowering *l, const struct lf_call *call, uint32_t arg,
                        void (*lower)(struct lf_lowering *l, const struct lf_call *call))
{
   struct lf_emitter *e = l->e;
   const struct lf_handle *chosen = call->handles[arg];
   const lf_u32_vec numbers = lf_candidates(l, chosen);
   const bool has_result = l->instruction->result != LF_IR_NO_RESULT;
   const struct lf_lowered blank =
      has_result ? *lf_entry(l, l->instruction->result) : (struct lf_lowered){0};

   /* A handle that was never set acts as a null descriptor does. */
   if (!numbers.count) {
      lf_complete_result(l);
      return;
   }

   const uint32_t after = lf_new_id(e);
   uint32_t *labels = lf_new(l->ctx, uint32_t, numbers.count);
   for (uint32_t i = 0; i < numbers.count; i++)
      labels[i] = lf_new_id(e);

   const uint32_t start = lf_position(e);
   lf_do(e, SpvOpSwitch, chosen->which, labels[0]);
   for (uint32_t i = 1; i < numbers.count; i++)
      lf_extend(e, start, numbers.data[i], labels[i]);

   lf_arrival_vec arrivals = {0};
   for (uint32_t i = 0; i < numbers.count; i++) {
      lf_start_block(e, labels[i]);

      const struct lf_handle handle = lf_candidate_handle(l, chosen, numbers.data[i]);
      struct lf_call arm = *call;
      arm.handles[arg] = &handle;
      lower(l, &arm);

      if (has_result) {
         struct lf_lowered *result = lf_entry(l, l->instruction->result);
         lf_complete_result(l);
         lf_push(l->ctx, &arrivals, (struct lf_arrival){*result, e->label});
         *result = blank;
      }
      lf_do(e, SpvOpBranch, after);
   }

   const struct lf_lowered result = lf_join_values(l, after, &arrivals);
   if (has_result)
      *lf_result(l, result.kind) = result;
}

static void
lower_op(struct lf_lowering *l, const struct lf_call *call)
{
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(call->handles); i++) {
      if (call->handles[i] && call->handles[i]->choice) {
         lower_for_each_resource(l, call, i, lower_op);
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
      call->op->lower(l, call);
   }
}

/* Only what computes a number from numbers can take vectors in their place. */
static void
lower_each_component(struct lf_lowering *l, struct lf_call *call)
{
   const uint32_t count = l->instruction->type->count;
   if (strpbrk(call->op->signature, "hrv") || !strpbrk(call->op->signature + 1, "FINA"))
      misfit(l, call);

   lf_result_members(l, count);
   for (l->component = 0; l->component < count; l->component++) {
      check_result(l, call);
      take_arguments(l, call);
      call->op->lower(l, call);
   }
   l->component = LF_WHOLE_VALUE;
}

void
lf_lower_operation(struct lf_lowering *l, const char **used_names)
{
   const struct lf_ir_instruction *instruction = l->instruction;
   const char *name = lf_ir_value(l->ir, instruction->operands[0])->name;
   const uint64_t opcode = lf_ir_number(l->ir, instruction->operands[1]);
   struct lf_call call = {.op = find_op(opcode),
                          .opcode = opcode,
                          .count = instruction->num_operands - 2,
                          .values = instruction->operands + 2};
   if (!call.op)
      lf_unsupported(l->ctx, "%s (DXIL opcode %llu) is not supported", name,
                     (unsigned long long)opcode);
   if (call.op->stages && !lf_is_in(l, call.op->stages))
      lf_unsupported(l->ctx, "%s is not supported in a %s shader", call.op->name,
                     lf_dxil_stage_name(l->shader->stage));

   assert(opcode < LF_NUM_OPCODES);
   if (instruction->type->kind == LF_IR_VECTOR) {
      lower_each_component(l, &call);
   } else {
      check_result(l, &call);
      take_arguments(l, &call);
      lower_op(l, &call);
   }
   if (!call.handles[0] || !call.handles[0]->binding || !lf_resource_of(&call)->vendor)
      used_names[opcode] = call.op->name;

   /* A phi takes all of a struct's members. */
   if (instruction->type->kind == LF_IR_STRUCT && call.op->signature[0] != 'h' &&
       lf_entry(l, instruction->result)->escapes)
      lf_complete_result(l);
}
