/* SPDX-License-Identifier: MIT */

/* Applies a plan to a NIR function. Blocks are made in order, and each is a node
 * of the flow.
 *
 * NIR has no `continue` once spirv_to_nir is done, so none is emitted.
 * A loop that has one gets an inner loop that runs once:
 *
 *    loop { loop { ... done = 0; break; ... done = 1; break; ... } if (done) break; }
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
   struct lf_nir_values *values;
   const struct lf_nir_function *function;
   const struct lf_nir_phis *phis;
   const struct lf_plan *plan;
   nir_builder b;

   uint32_t first_selector, done; /* variables */
   bool *has_continue;            /* by loop */
   struct select *selects;        /* by construct */
};

static uint32_t
current_node(const struct rebuilder *r)
{
   return r->values->nodes.count - 1;
}

/* After any change of the control flow. A construct that is added at the end of a
 * block leaves that block as it is.
 */
static void
enter_node(struct rebuilder *r)
{
   struct lf_nir_values *v = r->values;
   nir_block *block = nir_cursor_current_block(r->b.cursor);

   block->index = lf_flow_add_node(v->ctx, &v->flow);
   lf_push(v->ctx, &v->nodes, block);
   r->b.cursor = nir_after_block(block);
}

static nir_if *
push_if(struct rebuilder *r, nir_def *condition)
{
   nir_if *branch = nir_push_if(&r->b, condition);
   enter_node(r);
   return branch;
}

static void
push_else(struct rebuilder *r)
{
   nir_push_else(&r->b, NULL);
   enter_node(r);
}

static void
pop_if(struct rebuilder *r)
{
   nir_block *last = lf_top(&r->values->nodes);
   if (last == nir_if_last_then_block(nir_cf_node_as_if(last->cf_node.parent)))
      push_else(r);
   nir_pop_if(&r->b, NULL);
   enter_node(r);
}

static nir_loop *
push_loop(struct rebuilder *r, const struct lf_op *first)
{
   nir_loop *loop = nir_push_loop(&r->b);
   enter_node(r);
   lf_top(&r->values->flow.nodes).first_block = first->kind == LF_OP_BLOCK ? first->a : LF_NONE;
   return loop;
}

static void
pop_loop(struct rebuilder *r)
{
   nir_loop *loop = nir_cf_node_as_loop(lf_top(&r->values->nodes)->cf_node.parent);
   r->values->flow.nodes.data[nir_loop_first_block(loop)->index].latch = current_node(r);
   nir_pop_loop(&r->b, loop);
   enter_node(r);
}

static void
set_variable(struct rebuilder *r, uint32_t variable, nir_def *value)
{
   nir_def **place = lf_new(r->values->ctx, nir_def *, 1);
   *place = value;
   lf_nir_write(r->values, variable, current_node(r), place);
}

/* It is a copy of zero until the variable is solved. */
static nir_def *
get_variable(struct rebuilder *r, uint32_t variable)
{
   nir_def *copy =
      nir_mov(&r->b, nir_imm_zero(&r->b, 1, r->values->variables.data[variable].bit_size));
   lf_nir_read(r->values, variable, current_node(r),
               (struct lf_nir_read){&nir_def_as_alu(copy)->src[0].src});
   return copy;
}

static void
move_block(struct rebuilder *r, uint32_t block)
{
   const struct lf_buckets *loads = &r->phis->loads_by_block, *writes = &r->phis->writes_by_block;
   nir_block *from = r->function->blocks[block], *to = lf_top(&r->values->nodes);
   nir_instr *jump = nir_block_last_instr(from);

   exec_node_remove(&jump->node);
   nir_foreach_instr(instr, from)
      instr->block = to;
   exec_list_append(&to->instr_list, &from->instr_list);
   exec_list_push_tail(&from->instr_list, &jump->node);
   lf_top(&r->values->flow.nodes).has_block = true;
   r->b.cursor = nir_after_block(to);

   for (uint32_t i = loads->first[block]; i < loads->first[block + 1]; i++) {
      lf_nir_read(r->values, loads->items[i], current_node(r),
                  (struct lf_nir_read){.load = r->phis->loads.data[loads->items[i]]});
   }
   for (uint32_t i = writes->first[block]; i < writes->first[block + 1]; i++) {
      const struct lf_nir_write *write = &r->phis->writes.data[writes->items[i]];
      lf_nir_write(r->values, write->variable, current_node(r), write->value);
   }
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
   nir_if *branch = push_if(r, op->b == 0 ? condition : nir_inot(&r->b, condition));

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
   nir_loop *loop = push_loop(r, &r->plan->ops[at + 1]);

   if (r->has_continue[at])
      push_loop(r, &r->plan->ops[at + 1]);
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
      pop_if(r);

   if (at == lf_plan_divider(r->plan, construct, last)) {
      push_if(r, nir_inot(&r->b, select->matched));
   } else {
      nir_def *matches = nir_ieq_imm(&r->b, select->value, r->plan->ops[at].a);
      select->matched = nir_ior(&r->b, select->matched, matches);
      push_if(r, matches);
   }
}

static void
end_iteration(struct rebuilder *r, uint32_t loop, bool is_done)
{
   if (r->has_continue[loop])
      set_variable(r, r->done, nir_imm_bool(&r->b, is_done));
   nir_jump(&r->b, nir_jump_break);
}

static void
close_loop(struct rebuilder *r, uint32_t loop)
{
   if (r->has_continue[loop]) {
      if (!nir_block_ends_in_jump(lf_top(&r->values->nodes)))
         end_iteration(r, loop, false);
      pop_loop(r);
      push_if(r, get_variable(r, r->done));
      nir_jump(&r->b, nir_jump_break);
      pop_if(r);
   }
   pop_loop(r);
}

static void
apply_op(struct rebuilder *r, uint32_t at)
{
   const struct lf_op *op = &r->plan->ops[at];
   nir_builder *b = &r->b;
   nir_def *value =
      lf_op_tests_selector(op->kind) ? get_variable(r, r->first_selector + op->a) : NULL;

   switch (op->kind) {
   case LF_OP_BLOCK:
      move_block(r, op->a);
      break;
   case LF_OP_LEAVE:
      if (jump_of(r, op->a)->type == nir_jump_halt)
         nir_jump(b, nir_jump_halt);
      else if (at + 1 < r->plan->num_ops)
         nir_jump(b, nir_jump_return);
      break;
   case LF_OP_SET:
      set_variable(r, r->first_selector + op->a, nir_imm_int(b, (int)op->b));
      break;
   case LF_OP_IF:
      open_branch(r, op);
      break;
   case LF_OP_IF_EQUAL:
      push_if(r, nir_ieq_imm(b, value, op->b));
      break;
   case LF_OP_IF_BELOW:
      push_if(r, nir_ult_imm(b, value, op->b));
      break;
   case LF_OP_ELSE:
      push_else(r);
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
   case LF_OP_CONTINUE:
      end_iteration(r, r->plan->loop[at], op->kind == LF_OP_BREAK);
      break;
   case LF_OP_END:
      if (r->plan->construct[at] == r->plan->loop[at])
         close_loop(r, r->plan->loop[at]);
      else
         pop_if(r);
      break;
   case LF_OP_SWITCH:
      lf_fail(r->values->ctx, LF_ERROR_BAD_PLAN, "no block of NIR has three successors");
   }
}

static void
finish_flow(struct lf_nir_values *v)
{
   lf_u32_vec sources = {0}, targets = {0};

   for (uint32_t node = 0; node < v->nodes.count; node++) {
      for (unsigned i = 0; i < 2; i++) {
         const nir_block *next = v->nodes.data[node]->successors[i];
         if (next && next != v->impl->end_block) {
            lf_push(v->ctx, &sources, node);
            lf_push(v->ctx, &targets, next->index);
         }
      }
   }
   lf_flow_finish(v->ctx, &v->flow, sources.data, targets.data, sources.count);
}

bool
lf_nir_rebuild(struct lf_nir_values *values, const struct lf_nir_function *function,
               const struct lf_nir_phis *phis, const struct lf_plan *plan)
{
   nir_function_impl *impl = function->impl;
   struct rebuilder r = {
      .values = values,
      .function = function,
      .phis = phis,
      .plan = plan,
      .done = lf_nir_variable(values, LF_LIFETIME_EDGE, LF_NONE, 1, 1),
      .selects = lf_new(values->ctx, struct select, plan->num_ops),
      .has_continue = lf_new(values->ctx, bool, plan->num_ops),
   };

   r.first_selector = values->variables.count;
   for (uint32_t i = 0; i < plan->num_selectors; i++)
      lf_nir_variable(values, LF_LIFETIME_EDGE, LF_NONE, 1, 32);
   for (uint32_t at = 0; at < plan->num_ops; at++) {
      if (plan->ops[at].kind == LF_OP_CONTINUE)
         r.has_continue[plan->loop[at]] = true;
   }

   /* The old blocks keep their jumps, and with them the conditions, to the end. */
   nir_cf_list old_body;
   nir_cf_extract(&old_body, nir_before_impl(impl), nir_after_impl(impl));
   impl->structured = true;

   r.b = nir_builder_at(nir_before_impl(impl));
   enter_node(&r);
   for (uint32_t at = 0; at < plan->num_ops; at++)
      apply_op(&r, at);

   nir_cf_delete(&old_body);
   finish_flow(values);
   return plan->num_selectors || values->variables.data[r.done].value;
}
