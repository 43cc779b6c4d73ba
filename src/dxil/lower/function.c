/* SPDX-License-Identifier: MIT */

/* Lowers the blocks, in reverse post-order, with their branches and phis as they
 * are. In that order only a phi can need a value that is still to come.
 *
 * No branch is folded. DXC holds a wave operation in its loop with an edge that
 * a load of dx.break.cond keeps from being taken, and the structurizer must see it.
 */

#include "dxil/lower/function.h"

#include <stdio.h>

#include "base/text.h"
#include "dxil/lower/choice.h"
#include "dxil/lower/counters.h"
#include "dxil/lower/instructions.h"
#include "dxil/lower/operation.h"
#include "dxil/lower/relaxed.h"
#include "dxil/lower/uses.h"
#include "dxil/ops/wave/rounds.h"
#include "leapfrog/plugin.h"

#define MAX_CALL_DEPTH 64

struct pending_phi {
   const struct lf_ir_instruction *instruction;
   uint32_t part;
   uint32_t start, length; /* in the code, without the pairs that are already final */
   struct lf_choice *choice;
};

struct walker {
   struct lf_lowering *l;
   struct lf_findings *findings;
   bool has_waves; /* some function of the module may have a wave operation */
   uint32_t depth; /* of calls */

   const struct lf_ir_body *body;
   uint32_t *labels;      /* by block; 0 if it is unreachable */
   uint32_t *exit_labels; /* of the SPIR-V block that has its terminator */
   uint8_t *loop_hints;   /* by header */
   uint32_t *num_latches; /* by header: how many edges lead back to it */
   uint32_t open_latches; /* such edges to the blocks so far from those to come: 0 outside loops */
   uint32_t *listed_by;   /* by block: the last phi to have it as a parent */
   LF_VEC(struct pending_phi) phis;

   uint32_t after; /* the label that returns lead to, or 0 */
   lf_arrival_vec exits;

   struct lf_waterfalls waterfalls;
   struct lf_rounds *rounds; /* or NULL, unless ambiguous exits are kept in their loops */
   bool is_called_in_loop;   /* so anything in it may decide when that ends */
};

static const struct lf_ir_instruction *
terminator_of(const struct walker *w, const struct lf_ir_block *block)
{
   return &w->body->instructions.data[block->first_instruction + block->num_instructions - 1];
}

/* Those of the branch that are in `mask`, or else the layer's. */
static uint32_t
hints_of(const struct lf_lowering *l, const struct lf_ir_instruction *branch, uint32_t mask)
{
   const uint32_t own = lf_layer_asks(l, LF_LAYER_NO_HINTS) ? 0 : branch->hints & mask;
   return own ? own : l->options->layer.default_hints & mask;
}

/* Labels the reachable blocks, and returns them in post-order. */
static lf_u32_vec
find_blocks(struct walker *w)
{
   struct lf_lowering *l = w->l;
   uint32_t *done = lf_new(l->ctx, uint32_t, w->body->blocks.count);
   lf_u32_vec path = {0}, order = {0};

   w->labels[0] = l->e->label;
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
         w->labels[target] = lf_new_id(l->e);
         lf_push(l->ctx, &path, target);
      } else if (done[target] != LF_NONE) {
         w->num_latches[target]++;
         w->loop_hints[target] |=
            hints_of(l, terminator_of(w, block), LF_BLOCK_UNROLL | LF_BLOCK_DONT_UNROLL);
      }
   }
   return order;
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

/* Whether the phi has one handle that is uniform, and is otherwise not set. The lanes then have no
 * choice to differ in.
 */
static bool
keeps_uniform_handle(struct walker *w, const struct lf_ir_instruction *phi)
{
   uint32_t only = LF_NONE;

   for (const uint32_t *pair = phi->operands; pair < phi->operands + phi->num_operands; pair += 2) {
      if (lf_ir_value(w->l->ir, pair[0])->kind != LF_IR_RESULT)
         continue;
      if (!w->exit_labels[pair[1]] || (only != LF_NONE && pair[0] != only))
         return false;
      only = pair[0];
   }
   if (only == LF_NONE)
      return false;

   const struct lf_handle *handle = &lf_get(w->l, only, LF_LOWERED_HANDLE)->handle;
   return handle->index && !handle->choice && !handle->is_non_uniform && !handle->is_from_loop;
}

/* Writes LLVM's numbers, for finish_phi() to replace. LLVM lists a parent once
 * for each edge, and SPIR-V once.
 */
static void
begin_phi(struct walker *w)
{
   struct lf_lowering *l = w->l;
   struct lf_emitter *e = l->e;
   const struct lf_ir_instruction *phi = l->instruction;
   const struct lf_lowered *model = model_of_phi(w, phi);
   lf_u32_vec *code = &e->b.sections[LF_SPV_CODE];
   struct lf_choice *choice = NULL;

   for (uint32_t i = 0; i < phi->num_operands && model->kind == LF_LOWERED_HANDLE; i += 2) {
      if (w->exit_labels[phi->operands[i + 1]])
         choice = lf_offer(l, choice, lf_get_any(l, phi->operands[i]));
   }

   struct lf_lowered result = lf_value_like(l, model, choice);
   const bool is_uniform = choice && !result.handle.choice && keeps_uniform_handle(w, phi);
   lf_spend(l->ctx, (uint64_t)lf_num_parts(&result) * phi->num_operands);
   for (uint32_t part = 0; part < lf_num_parts(&result); part++) {
      const uint32_t start = code->count,
                     type = lf_type(e, lf_get_part(l, model, model, part).type);
      const uint32_t id = lf_value_from(e, SpvOpPhi, type, NULL, 0);
      if (is_uniform)
         result.handle.index = id;
      else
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
   uint32_t *words = l->e->b.sections[LF_SPV_CODE].data + phi->start;

   assert(lf_spv_op(words) == SpvOpPhi);
   l->instruction = phi->instruction;
   for (uint32_t i = 3; i < phi->length; i += 2) {
      if (phi->choice)
         lf_offer(l, phi->choice, lf_get_any(l, words[i]));
      words[i] = is_undef(l, words[i])
                    ? lf_spv_undef(&l->e->b, words[1])
                    : lf_get_part(l, lf_get_any(l, words[i]), result, phi->part).id;
      words[i + 1] = w->exit_labels[words[i + 1]];
   }
}

static void
add_hint(struct lf_emitter *e, enum lf_spv_hint hint)
{
   lf_spv_extension(&e->b, LF_SPV_NON_SEMANTIC);
   lf_value(e, SpvOpExtInst, lf_spv_global(&e->b, SpvOpTypeVoid, 0, NULL, 0),
            lf_spv_import(&e->b, LF_SPV_HINTS), hint);
}

static void
lower_switch(struct walker *w, const uint32_t *targets)
{
   struct lf_lowering *l = w->l;
   struct lf_emitter *e = l->e;
   const struct lf_ir_instruction *instruction = l->instruction;
   struct lf_scalar_value selector =
      lf_get_scalar(l, instruction->operands[0], lf_scalar_of(l, instruction->type));

   if (lf_is_float(selector.type))
      lf_malformed(l->ctx, "the bitcode has a switch on a float");
   if (selector.type == LF_BOOL)
      selector.id = lf_to_stored(e, selector, LF_NUMBERS_UNSIGNED);

   lf_u32_vec *code = &e->b.sections[LF_SPV_CODE];
   const uint32_t start = code->count;
   lf_do(e, SpvOpSwitch, selector.id, w->labels[targets[0]]);
   for (uint32_t i = 1; i < instruction->num_operands; i++) {
      const uint64_t literal = lf_ir_number(l->ir, instruction->operands[i]);
      const uint32_t words[2] = {literal, literal >> 32};
      lf_spv_extend(l->ctx, code, start, words, selector.type == LF_I64 ? 2 : 1);
      lf_extend(e, start, w->labels[targets[i]]);
   }
}

static void
lower_return(struct walker *w)
{
   struct lf_lowering *l = w->l;
   struct lf_emitter *e = l->e;

   if (!w->after) {
      lf_do_alone(e, SpvOpReturn);
      return;
   }

   if (l->instruction->num_operands)
      lf_push(l->ctx, &w->exits,
              (struct lf_arrival){*lf_get_any(l, l->instruction->operands[0]), e->label});
   lf_do(e, SpvOpBranch, w->after);
}

static void
lower_terminator(struct walker *w, const struct lf_ir_block *block)
{
   struct lf_lowering *l = w->l;
   struct lf_emitter *e = l->e;
   const enum lf_ir_opcode opcode = l->instruction->opcode;

   if (opcode == LF_IR_RETURN) {
      lower_return(w);
      return;
   }
   if (opcode == LF_IR_UNREACHABLE) {
      lf_do_alone(e, SpvOpUnreachable);
      return;
   }

   const uint32_t hints = hints_of(l, l->instruction, LF_BLOCK_FLATTEN | LF_BLOCK_DONT_FLATTEN);
   if (block->num_targets > 1 && hints)
      add_hint(e, hints & LF_BLOCK_FLATTEN ? LF_SPV_HINT_FLATTEN : LF_SPV_HINT_DONT_FLATTEN);

   const uint32_t *targets = w->body->targets.data + block->first_target;
   if (opcode == LF_IR_SWITCH) {
      lower_switch(w, targets);
   } else if (block->num_targets == 1 || targets[0] == targets[1]) {
      lf_do(e, SpvOpBranch, w->labels[targets[0]]);
   } else {
      const uint32_t condition = lf_get_scalar(l, l->instruction->operands[0], LF_BOOL).id;
      lf_do(e, SpvOpBranchConditional, condition, w->labels[targets[0]], w->labels[targets[1]]);
   }
}

static bool
steers_loop(const struct walker *w, const struct lf_ir_instruction *instruction)
{
   return w->is_called_in_loop ||
          (w->waterfalls.steers && instruction->result != LF_IR_NO_RESULT &&
           w->waterfalls.steers[instruction->result - w->l->ir->values.count]);
}

// NOLINTBEGIN(misc-no-recursion): MAX_CALL_DEPTH bounds it.
static struct lf_lowered walk_function(struct walker *w, uint32_t function,
                                       const struct lf_lowered *args);

static void
inline_call(const struct walker *caller, uint32_t block)
{
   struct lf_lowering *l = caller->l;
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

   struct walker w = {
      .l = l,
      .findings = caller->findings,
      .has_waves = caller->has_waves,
      .depth = caller->depth + 1,
      .is_called_in_loop =
         caller->is_called_in_loop || (caller->has_waves && caller->waterfalls.is_in_loop[block]),
      .after = lf_new_id(l->e),
   };
   const struct lf_lowered result = walk_function(&w, call->operands[0], args);
   if (call->result != LF_IR_NO_RESULT)
      *lf_result(l, result.kind) = result;
}

static void
lower_call(const struct walker *w, uint32_t block)
{
   struct lf_lowering *l = w->l;
   const char *name = lf_ir_value(l->ir, l->instruction->operands[0])->name;

   if (lf_is_operation(l->ir, l->instruction))
      lf_lower_operation(l, w->findings->operations);
   else if (!lf_has_prefix(name, "llvm.dbg.") && !lf_has_prefix(name, "llvm.lifetime."))
      inline_call(w, block);
}

static void
note_result(const struct walker *w)
{
   if (!w->open_latches || w->l->instruction->result == LF_IR_NO_RESULT)
      return;

   struct lf_lowered *result = lf_entry(w->l, w->l->instruction->result);
   if (result->kind == LF_LOWERED_HANDLE)
      result->handle.is_from_loop = true;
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
   struct lf_emitter *e = l->e;
   const struct lf_ir_block *block = &w->body->blocks.data[index];
   const struct lf_ir_instruction *last = terminator_of(w, block);

   w->open_latches += w->num_latches[index];
   l->instruction = &w->body->instructions.data[block->first_instruction];
   if (index) {
      lf_start_block(e, w->labels[index]);
      for (; l->instruction->opcode == LF_IR_PHI; l->instruction++) {
         begin_phi(w);
         if (w->num_latches[index] && l->instruction->type->has_pointers &&
             lf_entry(l, l->instruction->result)->kind == LF_LOWERED_STRUCT)
            lf_unsupported(
               l->ctx,
               "a hit object that changes from one round of a loop to the next is not supported");
         note_result(w);
      }
   }
   if (w->loop_hints[index])
      add_hint(e, w->loop_hints[index] & LF_BLOCK_UNROLL ? LF_SPV_HINT_UNROLL
                                                         : LF_SPV_HINT_DONT_UNROLL);
   if (w->rounds)
      lf_rounds_begin_block(w->rounds, index);

   for (; l->instruction < last; l->instruction++) {
      if (l->instruction->opcode == LF_IR_PHI)
         lf_malformed(l->ctx, "block %u of the bitcode has a phi out of place", index);
      l->block_start = &w->body->instructions.data[block->first_instruction];
      l->steers_loop = steers_loop(w, l->instruction);
      const uint32_t first_id = e->b.bound;
      if (l->instruction->opcode == LF_IR_CALL)
         lower_call(w, index);
      else
         lowerers[l->instruction->opcode](l);
      assert(l->component == LF_WHOLE_VALUE);
      if (l->ir->widens_halves)
         lf_relax_result(l, first_id);
      note_result(w);

      if (w->rounds)
         lf_rounds_end_instruction(w->rounds, l->instruction);
   }
   if (w->rounds)
      lf_rounds_end_block(w->rounds, index);
   lower_terminator(w, block);
   w->exit_labels[index] = e->label;
   for (uint32_t i = 0; i < block->num_targets; i++)
      w->open_latches -= w->exit_labels[w->body->targets.data[block->first_target + i]] != 0;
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

      lf_spend(l->ctx, w->findings->ambiguous_loops.count);
      for (uint32_t k = 0; k < w->findings->ambiguous_loops.count; k++)
         is_known |= w->findings->ambiguous_loops.data[k].function == loop.function &&
                     w->findings->ambiguous_loops.data[k].header == loop.header;
      if (!is_known)
         lf_push(l->ctx, &w->findings->ambiguous_loops, loop);
   }
   if (l->options->keeps_waterfall_exits)
      w->rounds = lf_rounds_create(l, &w->waterfalls);
}

/* The value that it returns, unless the returns end the shader. */
static struct lf_lowered
walk_function(struct walker *w, uint32_t function, const struct lf_lowered *args)
{
   struct lf_lowering *l = w->l;
   struct lf_ir_body *caller = l->ir->body;
   struct lf_lowered *caller_values = l->values;
   struct lf_facts *caller_facts = l->facts;
   const struct lf_ir_instruction *call = l->instruction;

   if (w->depth >= MAX_CALL_DEPTH)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "functions call themselves, or nest more than %u deep",
              MAX_CALL_DEPTH);
   l->instruction = NULL;
   lf_ir_enter_body(l->ir, function);

   const struct lf_ir_body *body = w->body = l->ir->body;
   lf_count_values(l, body->num_values + body->instructions.count);
   w->labels = lf_new(l->ctx, uint32_t, body->blocks.count);
   w->exit_labels = lf_new(l->ctx, uint32_t, body->blocks.count);
   w->loop_hints = lf_new(l->ctx, uint8_t, body->blocks.count);
   w->num_latches = lf_new(l->ctx, uint32_t, body->blocks.count);
   w->listed_by = lf_new(l->ctx, uint32_t, body->blocks.count);

   l->values = lf_new(l->ctx, struct lf_lowered, body->num_values);
   l->facts = lf_new(l->ctx, struct lf_facts, (size_t)body->num_values + 1);
   for (uint32_t i = 0; i < lf_ir_value(l->ir, function)->type->count; i++)
      l->values[i] = args[i];
   lf_note_uses(l);
   lf_bound_counters(l);

   lf_u32_vec order = find_blocks(w);
   if (w->has_waves)
      find_waterfalls(w, function, &order);
   while (order.count)
      lower_block(w, lf_pop(&order));
   for (uint32_t i = 0; i < w->phis.count; i++)
      finish_phi(w, &w->phis.data[i]);

   l->ir->body = caller;
   l->values = caller_values;
   l->facts = caller_facts;
   l->instruction = call;
   return w->after ? lf_join_values(l, w->after, &w->exits) : (struct lf_lowered){0};
}
// NOLINTEND(misc-no-recursion)

void
lf_lower_function(struct lf_lowering *l, struct lf_findings *findings, uint32_t function,
                  const struct lf_lowered *args, bool end_shader)
{
   struct walker w = {
      .l = l,
      .findings = findings,
      .after = end_shader ? 0 : lf_new_id(l->e),
   };

   assert(!l->ir->body && !l->instruction);
   lf_spend(l->ctx, l->ir->values.count);
   w.has_waves = lf_may_have_waves(l->ir, l->program);
   walk_function(&w, function, args);
}

void
lf_locate_instruction(const void *data, char *out, size_t size)
{
   const struct lf_lowering *l = data;
   const struct lf_ir_body *body = l->ir->body;
   if (!body)
      return;

   const char *name = l->ir->values.data[body->function].name;
   if (!l->instruction) {
      snprintf(out, size, "%.*s", LF_IR_PLAIN_NAME(name));
      return;
   }

   const uint32_t position = l->instruction - body->instructions.data;
   uint32_t block = body->blocks.count - 1;
   while (body->blocks.data[block].first_instruction > position)
      block--;
   snprintf(out, size, "%.*s, block %u, instruction %u", LF_IR_PLAIN_NAME(name), block,
            position - body->blocks.data[block].first_instruction);
}
