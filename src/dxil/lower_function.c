/* SPDX-License-Identifier: MIT */

/* Lowers the blocks, in reverse post-order, with their branches and phis as they
 * are. In that order only a phi can need a value that is still to come.
 *
 * No branch is folded. DXC holds a wave operation in its loop with an edge that
 * a load of dx.break.cond keeps from being taken, and the structurizer must see it.
 */

#include "dxil/ops.h"
#include "leapfrog/plugin.h"

#define MAX_CALL_DEPTH 64

struct pending_phi {
   const struct lf_ir_instruction *instruction;
   uint32_t part;
   uint32_t start, length; /* in the code, without the pairs that are already final */
   struct lf_choice *choice;
};

/* Runs the code of each ambiguous exit as if it were in its loop. Every round stamps its lanes,
 * and the exit's code runs once for each stamp:
 *
 *    round: stamp = first(stamp) + 1          gate: if (first(stamp) != stamp) goto gate
 *                                                   the code, up to its last wave operation
 *                                                   if (false) goto gate
 *
 * The last edge is never taken. It keeps the code in the gate's loop, as DXC's does before a break.
 */
struct kept_exits {
   uint32_t *stamps;       /* by header: the variable, or 0 */
   uint32_t *ended_rounds; /* by block that ends a peeled round: the same */
   uint32_t next;          /* among the ambiguous exits, which are in the order of the blocks */
   uint32_t gate;          /* the label of the one that is open, or 0 */
};

struct walker {
   struct lf_lowering *l;
   const struct lf_ir_body *body;
   uint32_t *labels;      /* by block; 0 if it is unreachable */
   uint32_t *exit_labels; /* of the SPIR-V block that has its terminator */
   uint8_t *loop_hints;   /* by header */
   uint32_t *listed_by;   /* by block: the last phi to have it as a parent */
   LF_VEC(struct pending_phi) phis;

   uint32_t after; /* the label that returns lead to, or 0 */
   lf_arrival_vec exits;

   struct lf_waterfalls waterfalls;
   struct kept_exits kept; /* all zeros, unless the options ask for that */
   bool is_called_in_loop; /* so anything in it may decide when that ends */
};

void
lf_start_block(struct lf_lowering *l, uint32_t label)
{
   l->label = label;
   lf_do(l, SpvOpLabel, label);
}

uint32_t
lf_begin_if(struct lf_lowering *l, uint32_t condition)
{
   const uint32_t then = lf_spv_id(&l->b), after = lf_spv_id(&l->b);
   lf_do(l, SpvOpBranchConditional, condition, then, after);
   lf_start_block(l, then);
   return after;
}

void
lf_end_if(struct lf_lowering *l, uint32_t after)
{
   lf_do(l, SpvOpBranch, after);
   lf_start_block(l, after);
}

static const struct lf_ir_instruction *
terminator_of(const struct walker *w, const struct lf_ir_block *block)
{
   return &w->body->instructions.data[block->first_instruction + block->num_instructions - 1];
}

/* Labels the reachable blocks, and returns them in post-order. */
static lf_u32_vec
find_blocks(struct walker *w)
{
   struct lf_lowering *l = w->l;
   uint32_t *done = lf_new(l->ctx, uint32_t, w->body->blocks.count);
   lf_u32_vec path = {0}, order = {0};

   w->labels[0] = l->label;
   lf_push(l->ctx, &path, 0);
   while (path.count) {
      const uint32_t index = lf_top(&path);
      const struct lf_ir_block *block = &w->body->blocks.data[index];
      if (done[index] == block->num_targets) {
         done[index] = LF_NONE;
         lf_push(l->ctx, &order, lf_pop(&path));
         continue;
      }

      const uint32_t target =
         w->body->targets.data[block->first_target + block->num_targets - ++done[index]];
      if (!w->labels[target]) {
         w->labels[target] = lf_spv_id(&l->b);
         lf_push(l->ctx, &path, target);
      } else if (done[target] != LF_NONE) {
         w->loop_hints[target] |=
            terminator_of(w, block)->hints & (LF_BLOCK_UNROLL | LF_BLOCK_DONT_UNROLL);
      }
   }
   return order;
}

/* Notes what an instruction must know of its result's uses. */
static void
note_uses(struct lf_lowering *l, const struct lf_ir_instruction *user)
{
   lf_spend(l->ctx, 2 * (size_t)user->num_operands);
   if (user->opcode == LF_IR_EXTRACT && user->variant < LF_MAX_MEMBERS) {
      lf_entry(l, user->operands[0])->members_used |= 1u << user->variant;
   } else if (user->opcode == LF_IR_CALL) {
      lf_note_call(l, user);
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
note_all_uses(struct lf_lowering *l, const struct lf_ir_body *body)
{
   for (uint32_t i = 0; i < body->instructions.count; i++)
      note_uses(l, &body->instructions.data[i]);

   for (bool has_changed = true; has_changed;) {
      has_changed = false;
      lf_spend(l->ctx, body->instructions.count);
      for (uint32_t i = body->instructions.count; i-- > 0;)
         has_changed |= pass_on_members(l, &body->instructions.data[i]);
   }
}

static bool
is_undef(const struct lf_lowering *l, uint32_t value)
{
   return lf_ir_value(l->ir, value)->kind == LF_IR_UNDEF;
}

/* The phi has the form of any of its values. One comes from a block that is done. */
static const struct lf_lowered *
model_of_phi(struct walker *w, const struct lf_ir_instruction *phi)
{
   const uint32_t *found = NULL;
   for (const uint32_t *pair = phi->operands; pair < phi->operands + phi->num_operands; pair += 2) {
      if (pair[1] >= w->body->blocks.count)
         lf_malformed(w->l->ctx, "a phi names block %u, which does not exist", pair[1]);
      if (w->exit_labels[pair[1]] && (!found || is_undef(w->l, *found)))
         found = pair;
   }
   if (!found)
      lf_malformed(w->l->ctx, "a phi lacks a value for a block that branches to it");
   return lf_get_any(w->l, *found);
}

/* Writes LLVM's numbers, for finish_phi() to replace. LLVM lists a parent once
 * for each edge, and SPIR-V once.
 */
static void
begin_phi(struct walker *w)
{
   struct lf_lowering *l = w->l;
   const struct lf_ir_instruction *phi = l->instruction;
   const struct lf_lowered *model = model_of_phi(w, phi);
   lf_u32_vec *code = &l->b.sections[LF_SPV_CODE];
   struct lf_choice *choice = NULL;

   for (uint32_t i = 0; i < phi->num_operands && model->kind == LF_LOWERED_HANDLE; i += 2) {
      if (w->exit_labels[phi->operands[i + 1]])
         choice = lf_offer(l, choice, lf_get_any(l, phi->operands[i]));
   }

   struct lf_lowered result = lf_value_like(l, model, choice);
   lf_spend(l->ctx, (size_t)lf_num_parts(&result) * phi->num_operands);
   for (uint32_t part = 0; part < lf_num_parts(&result); part++) {
      const uint32_t start = code->count,
                     type = lf_type(l, lf_get_part(l, model, model, part).type);
      const uint32_t id = lf_spv_value(&l->b, SpvOpPhi, type, NULL, 0);
      lf_set_part(l, &result, part, id);

      for (uint32_t i = 0; i < phi->num_operands; i += 2) {
         const uint32_t parent = phi->operands[i + 1];
         if (w->labels[parent] && w->listed_by[parent] != id)
            lf_spv_extend(l->ctx, code, start, &phi->operands[i], 2);
         w->listed_by[parent] = id;
      }
      lf_push(l->ctx, &w->phis,
              (struct pending_phi){phi, part, start, code->count - start, choice});
   }
   *lf_result(l, result.kind) = result;
}

static void
finish_phi(struct walker *w, const struct pending_phi *phi)
{
   struct lf_lowering *l = w->l;
   const struct lf_lowered *result = lf_entry(l, phi->instruction->result);
   uint32_t *words = l->b.sections[LF_SPV_CODE].data + phi->start;

   for (uint32_t i = 3; i < phi->length; i += 2) {
      if (phi->choice)
         lf_offer(l, phi->choice, lf_get_any(l, words[i]));
      words[i] = is_undef(l, words[i])
                    ? lf_spv_undef(&l->b, words[1])
                    : lf_get_part(l, lf_get_any(l, words[i]), result, phi->part).id;
      words[i + 1] = w->exit_labels[words[i + 1]];
   }
}

static void
add_hint(struct lf_lowering *l, enum lf_spv_hint hint)
{
   lf_spv_extension(&l->b, LF_SPV_NON_SEMANTIC);
   lf_spv_value(&l->b, SpvOpExtInst, lf_spv_global(&l->b, SpvOpTypeVoid, 0, NULL, 0),
                LF_WORDS(lf_spv_import(&l->b, LF_SPV_HINTS), hint));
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
lower_return(struct walker *w)
{
   struct lf_lowering *l = w->l;
   if (!w->after) {
      lf_do_alone(l, SpvOpReturn);
      return;
   }

   if (l->instruction->num_operands)
      lf_push(l->ctx, &w->exits,
              (struct lf_arrival){*lf_get_any(l, l->instruction->operands[0]), l->label});
   lf_do(l, SpvOpBranch, w->after);
}

static void
lower_terminator(struct walker *w, const struct lf_ir_block *block)
{
   struct lf_lowering *l = w->l;
   const enum lf_ir_opcode opcode = l->instruction->opcode;

   if (opcode == LF_IR_RETURN) {
      lower_return(w);
      return;
   }
   if (opcode == LF_IR_UNREACHABLE) {
      lf_do_alone(l, SpvOpUnreachable);
      return;
   }

   if (block->num_targets > 1 &&
       (l->instruction->hints & (LF_BLOCK_FLATTEN | LF_BLOCK_DONT_FLATTEN)))
      add_hint(l, l->instruction->hints & LF_BLOCK_FLATTEN ? LF_SPV_HINT_FLATTEN
                                                           : LF_SPV_HINT_DONT_FLATTEN);

   const uint32_t *targets = w->body->targets.data + block->first_target;
   if (opcode == LF_IR_SWITCH) {
      lower_switch(w, targets);
   } else if (block->num_targets == 1 || targets[0] == targets[1]) {
      lf_do(l, SpvOpBranch, w->labels[targets[0]]);
   } else {
      const uint32_t condition = lf_get_scalar(l, l->instruction->operands[0], LF_BOOL).id;
      lf_do(l, SpvOpBranchConditional, condition, w->labels[targets[0]], w->labels[targets[1]]);
   }
}

static uint32_t
first_stamp(struct lf_lowering *l, uint32_t stamp)
{
   return lf_ballot_op(l, SpvOpGroupNonUniformBroadcastFirst, lf_type(l, LF_I32), &stamp, 1);
}

static void
stamp_round(struct lf_lowering *l, uint32_t variable)
{
   if (!variable)
      return;

   const uint32_t first = first_stamp(l, lf_op(l, SpvOpLoad, LF_I32, variable));
   lf_do(l, SpvOpStore, variable, lf_op(l, SpvOpIAdd, LF_I32, first, lf_uint(l, 1)));
}

static void
open_gate(struct walker *w, uint32_t block)
{
   struct lf_lowering *l = w->l;
   if (w->kept.next == w->waterfalls.exits.count ||
       w->waterfalls.exits.data[w->kept.next].block != block)
      return;

   const uint32_t variable = w->kept.stamps[w->waterfalls.exits.data[w->kept.next].header];
   const uint32_t stamp = lf_op(l, SpvOpLoad, LF_I32, variable), code = lf_spv_id(&l->b);

   w->kept.gate = lf_spv_id(&l->b);
   lf_end_if(l, w->kept.gate);
   lf_do(l, SpvOpBranchConditional, lf_op(l, SpvOpIEqual, LF_BOOL, first_stamp(l, stamp), stamp),
         code, w->kept.gate);
   lf_start_block(l, code);
}

static void
close_gate(struct walker *w)
{
   struct lf_lowering *l = w->l;
   const uint32_t rest = lf_spv_id(&l->b);

   lf_do(l, SpvOpBranchConditional, lf_constant(l, LF_BOOL, true), rest, w->kept.gate);
   lf_start_block(l, rest);
   w->kept.gate = 0;
   w->kept.next++;
}

static bool
steers_loop(const struct walker *w, const struct lf_ir_instruction *instruction)
{
   return w->is_called_in_loop ||
          (w->waterfalls.steers && instruction->result != LF_IR_NO_RESULT &&
           w->waterfalls.steers[instruction->result - w->l->ir->values.count]);
}

static void
lower_block(struct walker *w, uint32_t index)
{
   static void (*const lowerers[])(struct lf_lowering *) = {
      [LF_IR_BINARY] = lf_lower_binary,
      [LF_IR_COMPARE] = lf_lower_compare,
      [LF_IR_CAST] = lf_lower_cast,
      [LF_IR_SELECT] = lf_lower_select,
      [LF_IR_EXTRACT] = lf_lower_extract,
      [LF_IR_CALL] = lf_lower_call,
      [LF_IR_ALLOCA] = lf_lower_alloca,
      [LF_IR_GEP] = lf_lower_gep,
      [LF_IR_LOAD] = lf_lower_load,
      [LF_IR_STORE] = lf_lower_store,
      [LF_IR_ATOMIC] = lf_lower_atomic,
      [LF_IR_COMPARE_EXCHANGE] = lf_lower_compare_exchange,
      [LF_IR_EXTRACT_ELEMENT] = lf_lower_extract_element,
      [LF_IR_INSERT_ELEMENT] = lf_lower_insert_element,
      [LF_IR_SHUFFLE] = lf_lower_shuffle,
   };
   struct lf_lowering *l = w->l;
   const struct lf_ir_block *block = &w->body->blocks.data[index];
   const struct lf_ir_instruction *last = terminator_of(w, block);

   l->instruction = &w->body->instructions.data[block->first_instruction];
   if (index) {
      lf_start_block(l, w->labels[index]);
      for (; l->instruction->opcode == LF_IR_PHI; l->instruction++)
         begin_phi(w);
   }
   if (w->loop_hints[index])
      add_hint(l, w->loop_hints[index] & LF_BLOCK_UNROLL ? LF_SPV_HINT_UNROLL
                                                         : LF_SPV_HINT_DONT_UNROLL);
   if (w->kept.stamps) {
      stamp_round(l, w->kept.stamps[index]);
      open_gate(w, index);
   }

   for (; l->instruction < last; l->instruction++) {
      if (l->instruction->opcode == LF_IR_PHI)
         lf_malformed(l->ctx, "block %u of the bitcode has a phi out of place", index);
      l->is_in_loop = w->is_called_in_loop || (l->has_waves && w->waterfalls.is_in_loop[index]);
      l->steers_loop = steers_loop(w, l->instruction);
      lowerers[l->instruction->opcode](l);

      if (w->kept.gate && w->waterfalls.exits.data[w->kept.next].last_wave == l->instruction)
         close_gate(w);
   }
   if (w->kept.stamps)
      stamp_round(l, w->kept.ended_rounds[index]);
   lower_terminator(w, block);
   w->exit_labels[index] = l->label;
}

static void
declare_stamps(struct walker *w)
{
   struct lf_lowering *l = w->l;

   w->kept.stamps = lf_new(l->ctx, uint32_t, w->body->blocks.count);
   w->kept.ended_rounds = lf_new(l->ctx, uint32_t, w->body->blocks.count);
   for (uint32_t i = 0; i < w->waterfalls.exits.count; i++) {
      const struct lf_ambiguous_exit *exit = &w->waterfalls.exits.data[i];
      const uint32_t zero = lf_uint(l, 0);

      if (!w->kept.stamps[exit->header])
         w->kept.stamps[exit->header] = lf_declare_private(l, lf_type(l, LF_I32), zero);
      if (exit->peeled != LF_NONE)
         w->kept.ended_rounds[exit->peeled] = w->kept.stamps[exit->header];
   }
}

/* Notes each ambiguous loop once, however often its function is inlined. */
static void
find_waterfalls(struct walker *w, uint32_t function, const lf_u32_vec *post_order)
{
   struct lf_lowering *l = w->l;
   w->waterfalls = lf_find_waterfalls(l->ir, post_order, lf_classify_call, l);

   for (uint32_t i = 0; i < w->waterfalls.exits.count; i++) {
      const struct lf_dxil_loop loop = {lf_ir_value(l->ir, function)->name,
                                        w->waterfalls.exits.data[i].header};
      bool is_known = false;

      lf_spend(l->ctx, l->ambiguous_loops.count);
      for (uint32_t k = 0; k < l->ambiguous_loops.count; k++)
         is_known |= l->ambiguous_loops.data[k].function == loop.function &&
                     l->ambiguous_loops.data[k].header == loop.header;
      if (!is_known)
         lf_push(l->ctx, &l->ambiguous_loops, loop);
   }
   if (l->options->keeps_waterfall_exits)
      declare_stamps(w);
}

struct lf_lowered
lf_lower_function(struct lf_lowering *l, uint32_t function, const struct lf_lowered *args,
                  bool end_shader)
{
   struct lf_ir_body *caller = l->ir->body;
   struct lf_lowered *caller_values = l->values;
   const struct lf_ir_instruction *call = l->instruction;

   if (++l->call_depth > MAX_CALL_DEPTH)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "functions call themselves, or nest more than %u deep",
              MAX_CALL_DEPTH);
   lf_ir_enter_body(l->ir, function);

   const struct lf_ir_body *body = l->ir->body;
   lf_count_values(l, body->values.count + body->instructions.count);
   struct walker w = {
      .l = l,
      .body = body,
      .labels = lf_new(l->ctx, uint32_t, body->blocks.count),
      .exit_labels = lf_new(l->ctx, uint32_t, body->blocks.count),
      .loop_hints = lf_new(l->ctx, uint8_t, body->blocks.count),
      .listed_by = lf_new(l->ctx, uint32_t, body->blocks.count),
      .after = end_shader ? 0 : lf_spv_id(&l->b),
      .is_called_in_loop = l->call_depth > 1 && l->is_in_loop,
   };

   l->values = lf_new(l->ctx, struct lf_lowered, body->values.count);
   for (uint32_t i = 0; i < lf_ir_value(l->ir, function)->type->count; i++)
      l->values[i] = args[i];
   note_all_uses(l, body);

   lf_u32_vec order = find_blocks(&w);
   if (l->has_waves)
      find_waterfalls(&w, function, &order);
   while (order.count)
      lower_block(&w, lf_pop(&order));
   for (uint32_t i = 0; i < w.phis.count; i++)
      finish_phi(&w, &w.phis.data[i]);

   l->call_depth--;
   l->ir->body = caller;
   l->values = caller_values;
   l->instruction = call;
   return end_shader ? (struct lf_lowered){0} : lf_join_values(l, w.after, &w.exits);
}
