/* SPDX-License-Identifier: MIT */

/* Lowers the blocks, in reverse post-order, with their branches and phis as they
 * are. In that order only a phi can need a value that is still to come.
 *
 * No branch is folded. DXC holds a wave operation in its loop with an edge that
 * a load of dx.break.cond keeps from being taken, and the structurizer must see it.
 */

#include <string.h>

#include "dxil/lower.h"

struct pending_phi {
   const struct lf_ir_instruction *instruction;
   uint32_t start; /* in the code */
};

struct walker {
   struct lf_lowering *l;
   uint32_t *labels;                           /* by block; 0 if it is unreachable */
   uint32_t *exit_labels;                      /* of the SPIR-V block that has its terminator */
   const struct lf_ir_instruction **listed_by; /* by block: the last phi to have it as a parent */
   LF_VEC(struct pending_phi) phis;
};

void
lf_start_block(struct lf_lowering *l, uint32_t label)
{
   l->label = label;
   lf_do(l, SpvOpLabel, label);
}

/* Labels the reachable blocks, and returns them in post-order. */
static lf_u32_vec
find_blocks(struct walker *w)
{
   struct lf_lowering *l = w->l;
   uint32_t *done = lf_new(l->ctx, uint32_t, l->ir->blocks.count);
   lf_u32_vec path = {0}, order = {0};

   w->labels[0] = lf_spv_id(&l->b);
   lf_push(l->ctx, &path, 0);
   while (path.count) {
      const uint32_t index = lf_top(&path);
      const struct lf_ir_block *block = &l->ir->blocks.data[index];
      if (done[index] == block->num_targets) {
         lf_push(l->ctx, &order, lf_pop(&path));
         continue;
      }

      const uint32_t target =
         l->ir->targets.data[block->first_target + block->num_targets - ++done[index]];
      if (!w->labels[target]) {
         w->labels[target] = lf_spv_id(&l->b);
         lf_push(l->ctx, &path, target);
      }
   }
   return order;
}

static void
note_members_used(struct lf_lowering *l)
{
   for (uint32_t i = 0; i < l->ir->instructions.count; i++) {
      const struct lf_ir_instruction *instruction = &l->ir->instructions.data[i];
      if (instruction->opcode != LF_IR_EXTRACT)
         continue;
      if (instruction->operands[0] >= l->ir->values.count || instruction->variant >= LF_MAX_MEMBERS)
         lf_malformed(l->ctx, "the bitcode extracts a member that does not exist");
      l->values[instruction->operands[0]].members_used |= 1u << instruction->variant;
   }
}

/* Writes LLVM's numbers, for finish_phi() to replace. LLVM lists a parent once
 * for each edge, and SPIR-V once.
 */
static void
begin_phi(struct walker *w)
{
   struct lf_lowering *l = w->l;
   const struct lf_ir_instruction *phi = l->instruction;
   const enum lf_scalar type = lf_scalar_of(l, phi->type);
   lf_u32_vec *code = &l->b.sections[LF_SPV_CODE];
   const uint32_t start = code->count;

   lf_set_result(l, type, lf_spv_value(&l->b, SpvOpPhi, lf_type(l, type), NULL, 0));
   lf_push(l->ctx, &w->phis, (struct pending_phi){phi, start});

   for (uint32_t i = 0; i < phi->num_operands; i += 2) {
      const uint32_t parent = phi->operands[i + 1];
      if (parent >= l->ir->blocks.count)
         lf_malformed(l->ctx, "a phi names block %u, which does not exist", parent);
      if (w->labels[parent] && w->listed_by[parent] != phi)
         lf_spv_extend(l->ctx, code, start, &phi->operands[i], 2);
      w->listed_by[parent] = phi;
   }
}

static void
finish_phi(struct walker *w, const struct pending_phi *phi)
{
   uint32_t *words = w->l->b.sections[LF_SPV_CODE].data + phi->start;
   for (uint32_t i = 3; i < lf_spv_length(words); i += 2) {
      words[i] = lf_get_scalar(w->l, words[i], phi->instruction->type->scalar).id;
      words[i + 1] = w->exit_labels[words[i + 1]];
   }
}

static void
lower_switch(struct walker *w, const uint32_t *targets)
{
   struct lf_lowering *l = w->l;
   const struct lf_ir_instruction *instruction = l->instruction;
   struct lf_scalar_value selector =
      lf_get_scalar(l, instruction->operands[0], lf_scalar_of(l, instruction->type));

   if (lf_is_float(selector.type))
      lf_malformed(l->ctx, "the bitcode has a switch on a float");
   if (selector.type == LF_BOOL)
      selector.id = lf_to_stored(l, selector, LF_NUMBERS_UNSIGNED);

   lf_u32_vec *code = &l->b.sections[LF_SPV_CODE];
   const uint32_t start = code->count;
   lf_do(l, SpvOpSwitch, selector.id, w->labels[targets[0]]);
   for (uint32_t i = 1; i < instruction->num_operands; i++) {
      const uint64_t literal = lf_ir_number(l->ir, instruction->operands[i]);
      const uint32_t words[2] = {literal, literal >> 32};
      lf_spv_extend(l->ctx, code, start, words, selector.type == LF_I64 ? 2 : 1);
      lf_spv_extend(l->ctx, code, start, &w->labels[targets[i]], 1);
   }
}

static void
lower_terminator(struct walker *w, const struct lf_ir_block *block)
{
   struct lf_lowering *l = w->l;
   const enum lf_ir_opcode opcode = l->instruction->opcode;

   if (opcode == LF_IR_RETURN || opcode == LF_IR_UNREACHABLE) {
      lf_spv_add(&l->b, LF_SPV_CODE, opcode == LF_IR_RETURN ? SpvOpReturn : SpvOpUnreachable, NULL,
                 0);
      return;
   }

   const uint32_t *targets = l->ir->targets.data + block->first_target;
   if (opcode == LF_IR_SWITCH) {
      lower_switch(w, targets);
   } else if (block->num_targets == 1 || targets[0] == targets[1]) {
      lf_do(l, SpvOpBranch, w->labels[targets[0]]);
   } else {
      const uint32_t condition = lf_get_scalar(l, l->instruction->operands[0], LF_BOOL).id;
      lf_do(l, SpvOpBranchConditional, condition, w->labels[targets[0]], w->labels[targets[1]]);
   }
}

static void
lower_block(struct walker *w, uint32_t index)
{
   static void (*const lowerers[])(struct lf_lowering *) = {
      [LF_IR_BINARY] = lf_lower_binary,   [LF_IR_COMPARE] = lf_lower_compare,
      [LF_IR_CAST] = lf_lower_cast,       [LF_IR_SELECT] = lf_lower_select,
      [LF_IR_EXTRACT] = lf_lower_extract, [LF_IR_CALL] = lf_lower_call,
      [LF_IR_ALLOCA] = lf_lower_alloca,   [LF_IR_GEP] = lf_lower_gep,
      [LF_IR_LOAD] = lf_lower_load,       [LF_IR_STORE] = lf_lower_store,
      [LF_IR_ATOMIC] = lf_lower_atomic,   [LF_IR_COMPARE_EXCHANGE] = lf_lower_compare_exchange,
   };
   struct lf_lowering *l = w->l;
   const struct lf_ir_block *block = &l->ir->blocks.data[index];

   lf_start_block(l, w->labels[index]);
   for (uint32_t i = 0; i < block->num_instructions; i++) {
      l->instruction = &l->ir->instructions.data[block->first_instruction + i];
      if (l->instruction->opcode == LF_IR_PHI) {
         if (index == 0 || (i && l->instruction[-1].opcode != LF_IR_PHI))
            lf_malformed(l->ctx, "block %u of the bitcode has a phi out of place", index);
         begin_phi(w);
      } else if (l->instruction->opcode >= LF_IR_BRANCH) {
         lower_terminator(w, block);
      } else {
         lowerers[l->instruction->opcode](l);
      }
   }
   w->exit_labels[index] = l->label;
}

static void
insert_locals(struct lf_lowering *l, uint32_t at)
{
   lf_u32_vec *code = &l->b.sections[LF_SPV_CODE];
   const uint32_t moved = code->count - at;
   if (!l->locals.count)
      return;

   lf_append(l->ctx, code, l->locals.data, l->locals.count);
   memmove(code->data + at + l->locals.count, code->data + at, moved * sizeof(uint32_t));
   memcpy(code->data + at, l->locals.data, l->locals.count * sizeof(uint32_t));
}

void
lf_lower_function(struct lf_lowering *l)
{
   const uint32_t num_blocks = l->ir->blocks.count;
   struct walker w = {
      .l = l,
      .labels = lf_new(l->ctx, uint32_t, num_blocks),
      .exit_labels = lf_new(l->ctx, uint32_t, num_blocks),
      .listed_by = lf_new(l->ctx, const struct lf_ir_instruction *, num_blocks),
   };

   const uint32_t void_type = lf_spv_global(&l->b, SpvOpTypeVoid, 0, NULL, 0);
   const uint32_t function_type = lf_spv_global(&l->b, SpvOpTypeFunction, 0, &void_type, 1);
   lf_do(l, SpvOpFunction, void_type, l->entry_point, SpvFunctionControlMaskNone, function_type);
   const uint32_t after_first_label = l->b.sections[LF_SPV_CODE].count + 2;

   note_members_used(l);
   for (lf_u32_vec order = find_blocks(&w); order.count;)
      lower_block(&w, lf_pop(&order));
   for (uint32_t i = 0; i < w.phis.count; i++)
      finish_phi(&w, &w.phis.data[i]);

   insert_locals(l, after_first_label);
   lf_spv_add(&l->b, LF_SPV_CODE, SpvOpFunctionEnd, NULL, 0);
}
