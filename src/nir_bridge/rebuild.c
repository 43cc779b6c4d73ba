/* SPDX-License-Identifier: MIT */

/* Applies a plan to a NIR function. Selectors are registers until
 * lf_nir_repair() turns them into SSA.
 *
 * NIR has no `continue` once spirv_to_nir is done, so none is emitted.
 * A loop that has one gets an inner loop that runs once:
 *
 *    loop { loop { ... break; ... done = true; break; ... break; } if (done) break; }
 */

#include "nir_bridge/bridge.h"

#include "nir_builder.h"
#include "nir_control_flow.h"

/* NIR has no switch. A SELECT becomes a row of ifs, which nests no deeper. */
struct select {
   nir_def *value;
   nir_def *matched; /* by an earlier case */
};

struct rebuilder {
   struct lf_context *ctx;
   const struct lf_nir_function *function;
   const struct lf_plan *plan;
   nir_builder b;

   nir_def **selectors;
   nir_def **done;         /* by loop: its flag, if it has a CONTINUE */
   struct select *selects; /* by construct */
};

static nir_def *
selector(struct rebuilder *r, uint32_t index)
{
   if (!r->selectors[index])
      r->selectors[index] = nir_decl_reg(&r->b, 1, 32, 0);
   return r->selectors[index];
}

static void
move_block(struct rebuilder *r, nir_block *from)
{
   nir_block *to = nir_cursor_current_block(r->b.cursor);
   nir_foreach_instr_safe(instr, from) {
      if (instr->type == nir_instr_type_jump)
         break;
      exec_node_remove(&instr->node);
      exec_list_push_tail(&to->instr_list, &instr->node);
      instr->block = to;
   }
   r->b.cursor = nir_after_block(to);
}

static const nir_jump_instr *
jump_of(const struct rebuilder *r, uint32_t block)
{
   return nir_instr_as_jump(nir_block_last_instr(r->function->blocks[block]));
}

static void
open_branch(struct rebuilder *r, const struct lf_op *op)
{
   nir_def *condition = jump_of(r, op->a)->condition.ssa;
   nir_if *branch = nir_push_if(&r->b, op->b == 0 ? condition : nir_inot(&r->b, condition));

   const uint32_t flags = r->function->graph.flags[op->a];
   if (flags & LF_BLOCK_DONT_FLATTEN)
      branch->control = nir_selection_control_dont_flatten;
   else if (flags & LF_BLOCK_FLATTEN)
      branch->control = nir_selection_control_flatten;
}

static void
open_loop(struct rebuilder *r, uint32_t at)
{
   const uint32_t header = r->plan->ops[at].a;
   const uint32_t flags = header == LF_NONE ? 0 : r->function->graph.flags[header];
   nir_loop *loop = nir_push_loop(&r->b);

   if (r->done[at]) {
      nir_store_reg(&r->b, nir_imm_false(&r->b), r->done[at]);
      nir_push_loop(&r->b);
   }
   if (flags & LF_BLOCK_DONT_UNROLL)
      loop->control = nir_loop_control_dont_unroll;
   else if (flags & LF_BLOCK_UNROLL)
      loop->control = nir_loop_control_unroll;
}

static void
open_case(struct rebuilder *r, uint32_t at)
{
   const uint32_t construct = r->plan->construct[at];
   const uint32_t last = lf_plan_num_dividers(r->plan, construct) - 1;
   struct select *select = &r->selects[construct];

   if (at != construct + 1)
      nir_pop_if(&r->b, NULL);

   if (at == lf_plan_divider(r->plan, construct, last)) {
      nir_push_if(&r->b, nir_inot(&r->b, select->matched));
   } else {
      nir_def *matches = nir_ieq_imm(&r->b, select->value, r->plan->ops[at].a);
      select->matched = nir_ior(&r->b, select->matched, matches);
      nir_push_if(&r->b, matches);
   }
}

static void
close_construct(struct rebuilder *r, uint32_t construct)
{
   const enum lf_op_kind opener = r->plan->ops[construct].kind;

   if (r->done[construct]) {
      if (!nir_block_ends_in_jump(nir_cursor_current_block(r->b.cursor)))
         nir_jump(&r->b, nir_jump_break);
      nir_pop_loop(&r->b, NULL);
      nir_break_if(&r->b, nir_load_reg(&r->b, r->done[construct]));
   }

   if (opener == LF_OP_LOOP)
      nir_pop_loop(&r->b, NULL);
   else
      nir_pop_if(&r->b, NULL);
}

static void
apply_op(struct rebuilder *r, uint32_t at)
{
   const struct lf_op *op = &r->plan->ops[at];
   nir_builder *b = &r->b;
   nir_def *value = lf_op_tests_selector(op->kind) ? nir_load_reg(b, selector(r, op->a)) : NULL;

   switch (op->kind) {
   case LF_OP_BLOCK:
      move_block(r, r->function->blocks[op->a]);
      break;
   case LF_OP_LEAVE:
      if (jump_of(r, op->a)->type == nir_jump_halt)
         nir_jump(b, nir_jump_halt);
      else if (at + 1 < r->plan->num_ops)
         nir_jump(b, nir_jump_return);
      break;
   case LF_OP_SET:
      nir_store_reg(b, nir_imm_int(b, (int)op->b), selector(r, op->a));
      break;
   case LF_OP_IF:
      open_branch(r, op);
      break;
   case LF_OP_IF_EQUAL:
      nir_push_if(b, nir_ieq_imm(b, value, op->b));
      break;
   case LF_OP_IF_BELOW:
      nir_push_if(b, nir_ult_imm(b, value, op->b));
      break;
   case LF_OP_ELSE:
      nir_push_else(b, NULL);
      break;
   case LF_OP_SELECT:
      r->selects[at] = (struct select){value, nir_imm_false(b)};
      break;
   case LF_OP_CASE:
      open_case(r, at);
      break;
   case LF_OP_LOOP:
      open_loop(r, at);
      break;
   case LF_OP_BREAK:
      if (r->done[r->plan->loop[at]])
         nir_store_reg(b, nir_imm_true(b), r->done[r->plan->loop[at]]);
      nir_jump(b, nir_jump_break);
      break;
   case LF_OP_CONTINUE:
      nir_jump(b, nir_jump_break);
      break;
   case LF_OP_END:
      close_construct(r, r->plan->construct[at]);
      break;
   case LF_OP_SWITCH:
      lf_fail(r->ctx, LF_ERROR_BAD_PLAN, "no block of NIR has three successors");
   }
}

void
lf_nir_rebuild(struct lf_context *ctx, const struct lf_nir_function *function,
               const struct lf_plan *plan)
{
   nir_function_impl *impl = function->impl;
   struct rebuilder r = {
      .ctx = ctx,
      .function = function,
      .plan = plan,
      .selectors = lf_new(ctx, nir_def *, plan->num_selectors),
      .selects = lf_new(ctx, struct select, plan->num_ops),
      .done = lf_new(ctx, nir_def *, plan->num_ops),
   };

   /* The old blocks keep their jumps, and with them the conditions, to the end. */
   nir_cf_list old_body;
   nir_cf_extract(&old_body, nir_before_impl(impl), nir_after_impl(impl));
   impl->structured = true;

   r.b = nir_builder_at(nir_before_impl(impl));
   for (uint32_t at = 0; at < plan->num_ops; at++) {
      if (plan->ops[at].kind == LF_OP_CONTINUE && !r.done[plan->loop[at]])
         r.done[plan->loop[at]] = nir_decl_reg(&r.b, 1, 1, 0);
   }
   r.b.cursor = nir_after_impl(impl);
   for (uint32_t at = 0; at < plan->num_ops; at++)
      apply_op(&r, at);

   nir_cf_delete(&old_body);
   nir_progress(true, impl, nir_metadata_none);
}
