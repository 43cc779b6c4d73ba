/* SPDX-License-Identifier: MIT */

#include "dxil/lower/uses.h"

#include "base/text.h"

/* A buffer's address is two arguments after the handle, or after an atomic's operator. */
static void
note_address(struct lf_lowering *l, const struct lf_ir_instruction *call, const char *name)
{
   if (!lf_has_prefix(name, "buffer") && !lf_has_prefix(name, "rawBuffer") &&
       !lf_has_prefix(name, "atomic"))
      return;

   const uint32_t first = 3 + lf_has_prefix(name, "atomicBinOp");
   for (uint32_t i = first; i < first + 2 && i < call->num_operands; i++)
      lf_facts_of(l, call->operands[i])->is_index = true;
}

static void
note_call(struct lf_lowering *l, const struct lf_ir_instruction *call)
{
   const char *callee = lf_ir_value(l->ir, call->operands[0])->name;
   const char *name = lf_has_prefix(callee, "dx.op.") ? callee + strlen("dx.op.") : "";
   const uint32_t last = call->operands[call->num_operands - 1];

   if (lf_has_prefix(name, "dispatchMesh"))
      l->payload_global = last + 1;
   if (call->result != LF_IR_NO_RESULT && lf_has_prefix(name, "loadInput"))
      lf_facts_of(l, call->result)->follows_input = true;
   note_address(l, call, name);
   for (uint32_t i = lf_has_prefix(name, "rayQuery_") ? 3 : 1; i < call->num_operands; i++) {
      lf_entry(l, call->operands[i])->escapes = true;
      lf_entry(l, call->operands[i])->members_used = LF_ALL_MEMBERS;
   }
}

static void
note_user(struct lf_lowering *l, const struct lf_ir_instruction *user)
{
   lf_spend(l->ctx, 2 * (uint64_t)user->num_operands);
   bool follows_input = false;
   for (uint32_t i = 0; i < user->num_operands; i += user->opcode == LF_IR_PHI ? 2 : 1) {
      struct lf_facts *operand = lf_facts_of(l, user->operands[i]);
      operand->num_uses++;
      follows_input |= operand->follows_input;
   }
   if (user->result != LF_IR_NO_RESULT) {
      lf_facts_of(l, user->result)->maker = user;
      lf_facts_of(l, user->result)->follows_input = follows_input;
   }

   if (user->opcode == LF_IR_EXTRACT && user->variant < LF_MAX_MEMBERS) {
      lf_entry(l, user->operands[0])->members_used |= 1u << user->variant;
   } else if (user->opcode == LF_IR_CALL) {
      note_call(l, user);
   } else {
      for (uint32_t i = 0; i < user->num_operands; i += user->opcode == LF_IR_PHI ? 2 : 1) {
         struct lf_lowered *value = lf_entry(l, user->operands[i]);
         value->escapes = true;
         if (user->opcode == LF_IR_STORE || user->opcode == LF_IR_RETURN)
            value->members_used = LF_ALL_MEMBERS;
      }
   }
}

/* What is used of a phi or a select is used of the structs that it chooses from. */
static bool
pass_on_members(struct lf_lowering *l, const struct lf_ir_instruction *user)
{
   const bool is_phi = user->opcode == LF_IR_PHI;
   bool has_changed = false;

   if (is_phi ? user->type->kind != LF_IR_STRUCT : user->opcode != LF_IR_SELECT)
      return false;

   const uint8_t used = lf_entry(l, user->result)->members_used;
   lf_spend(l->ctx, user->num_operands);
   for (uint32_t i = !is_phi; i < user->num_operands; i += 1 + is_phi) {
      struct lf_lowered *value = lf_entry(l, user->operands[i]);
      has_changed |= (used & ~value->members_used) != 0;
      value->members_used |= used;
   }
   return has_changed;
}

static void
note_reach(struct lf_lowering *l, const struct lf_ir_instruction *user)
{
   if (lf_ir_adds_constant(l->ir, user) && lf_facts_of(l, user->result)->is_index) {
      uint32_t *reach = &lf_facts_of(l, user->operands[0])->reach;
      *reach = LF_MAX(*reach, lf_distance(lf_ir_number(l->ir, user->operands[1])));
   }
}

void
lf_note_uses(struct lf_lowering *l)
{
   const struct lf_ir_body *body = l->ir->body;

   for (uint32_t i = 0; i < body->instructions.count; i++)
      note_user(l, &body->instructions.data[i]);
   for (uint32_t i = 0; i < body->instructions.count; i++)
      note_reach(l, &body->instructions.data[i]);

   for (bool has_changed = true; has_changed;) {
      has_changed = false;
      lf_spend(l->ctx, body->instructions.count);
      for (uint32_t i = body->instructions.count; i-- > 0;)
         has_changed |= pass_on_members(l, &body->instructions.data[i]);
   }
}
