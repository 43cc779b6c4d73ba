/* SPDX-License-Identifier: MIT */

/* Applies a plan to a NIR function.
 *
 * NIR has no `continue` once spirv_to_nir is done, so none is emitted.
 * A loop that has one gets an inner loop that runs once:
 *
 *    loop { loop { ... done = 0; break; ... done = 1; break; ... } if (done) break; }
 */

#include "nir_bridge/apply/bridge.h"

#include "nir_control_flow.h"

/* NIR has no switch. One becomes a row of ifs, which nests no deeper, and whose short
 * cases the driver can flatten. A few long cases are better as a chain of elses, unless each
 * level of that would need many phis.
 */
#define MAX_CHAIN       16
#define SHORT_CASE_SIZE 12
#define MANY_PHIS       12 /* in components */

struct row {
   bool is_chain, has_begun;
   nir_def *value;   /* of a selector */
   nir_def *matched; /* by an earlier case */
};

/* Of all blocks before some op. */
struct totals {
   uint64_t size;
   uint64_t written; /* components, for phis */
};

/* A selector that is only tested for being below a few small bounds is a boolean for each. */
#define MAX_BOOLEANS 5

struct selector {
   uint32_t variable; /* the first */
   uint32_t bound;    /* the highest, or more than MAX_BOOLEANS for a number */
};

struct rebuilder {
   struct lf_nir_values *values;
   const struct lf_nir_function *function;
   const struct lf_nir_phis *phis;
   const struct lf_plan *plan;

   uint32_t done; /* a variable */
   struct selector *selectors;
   nir_def **conditions;  /* by edge, but for a block's last */
   struct totals *before; /* by op */
   bool *has_continue;    /* by loop */
   struct row *rows;      /* by construct */
};

static void
set_variable(struct rebuilder *r, uint32_t variable, nir_def *value)
{
   nir_def **place = lf_new(r->values->ctx, nir_def *, 1);
   *place = value;
   lf_nir_write(r->values, variable, lf_nir_node(r->values), place);
}

/* It is a copy of zero until the variable is solved. */
static nir_def *
get_variable(struct rebuilder *r, uint32_t variable)
{
   nir_def *copy = nir_mov(
      &r->values->b, nir_imm_zero(&r->values->b, 1, r->values->variables.data[variable].bit_size));
   lf_nir_read(r->values, variable, lf_nir_node(r->values),
               (struct lf_nir_read){&nir_def_as_alu(copy)->src[0].src});
   return copy;
}

/* Returns the jump, which stays behind. */
static const nir_jump_instr *
move_instructions(struct rebuilder *r, nir_block *from)
{
   nir_block *to = lf_top(&r->values->nodes);
   nir_instr *jump = nir_block_last_instr(from);

   exec_node_remove(&jump->node);
   nir_foreach_instr(instr, from)
      instr->block = to;
   exec_list_append(&to->instr_list, &from->instr_list);
   exec_list_push_tail(&from->instr_list, &jump->node);
   r->values->b.cursor = nir_after_block(to);
   return nir_instr_as_jump(jump);
}

static void
move_block(struct rebuilder *r, uint32_t block)
{
   const struct lf_buckets *loads = &r->phis->loads_by_block, *writes = &r->phis->writes_by_block;
   nir_def **condition = r->conditions + r->function->graph.first_edge[block];
   const nir_jump_instr *jump = move_instructions(r, r->function->blocks[block]);

   while (jump->type == nir_jump_goto_if) {
      *condition++ = jump->condition.ssa;
      if (jump->else_target->index != LF_NONE)
         break;
      jump = move_instructions(r, jump->else_target);
   }
   lf_top(&r->values->flow.nodes).has_block = true;

   for (uint32_t i = loads->first[block]; i < loads->first[block + 1]; i++) {
      lf_nir_read(r->values, loads->items[i], lf_nir_node(r->values),
                  (struct lf_nir_read){.load = r->phis->loads.data[loads->items[i]]});
   }
   for (uint32_t i = writes->first[block]; i < writes->first[block + 1]; i++) {
      const struct lf_nir_write *write = &r->phis->writes.data[writes->items[i]];
      lf_nir_write(r->values, write->variable, lf_nir_node(r->values), write->value);
   }
}

/* The last successor has no condition of its own. */
static nir_def *
picks_one_of(struct rebuilder *r, uint32_t block, struct lf_picks picks)
{
   nir_def **conditions = r->conditions + r->function->graph.first_edge[block];
   const bool has_last = picks.last + 1 == lf_num_successors(&r->function->graph, block);
   if (has_last)
      picks = (struct lf_picks){0, picks.first - 1};

   nir_def *any = conditions[picks.first];
   if (picks.first < picks.last && r->function->source.is_numbered[block]) {
      const nir_alu_instr *test = lf_nir_case_test(any);
      nir_def *offset =
         nir_iadd_imm(&r->values->b, test->src[0].src.ssa, -nir_src_as_uint(test->src[1].src));
      any = nir_ule_imm(&r->values->b, offset, picks.last - picks.first);
   } else {
      for (uint32_t i = picks.first + 1; i <= picks.last; i++)
         any = nir_ior(&r->values->b, any, conditions[i]);
   }
   return has_last ? nir_inot(&r->values->b, any) : any;
}

static void
open_branch(struct rebuilder *r, uint32_t block, struct lf_picks picks)
{
   nir_if *branch = lf_nir_push_if(r->values, picks_one_of(r, block, picks));

   const uint32_t flags = r->function->graph.flags[block];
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
   nir_loop *loop = lf_nir_push_loop(r->values, &r->plan->ops[at + 1]);

   if (r->has_continue[at])
      lf_nir_push_loop(r->values, &r->plan->ops[at + 1]);
   if (flags & LF_BLOCK_DONT_UNROLL)
      loop->control = nir_loop_control_dont_unroll;
   else if (flags & LF_BLOCK_UNROLL)
      loop->control = nir_loop_control_unroll;
}

static uint32_t
last_case(const struct lf_plan *plan, uint32_t construct)
{
   return lf_plan_divider(plan, construct, lf_plan_num_dividers(plan, construct) - 1);
}

static void
open_case(struct rebuilder *r, uint32_t at)
{
   struct lf_nir_values *v = r->values;
   const uint32_t construct = r->plan->construct[at];
   const struct lf_op *opener = &r->plan->ops[construct];
   const bool is_last = at == last_case(r->plan, construct);
   struct row *row = &r->rows[construct];

   if (row->has_begun && row->is_chain)
      lf_nir_push_else(v);
   else if (row->has_begun)
      lf_nir_pop_if(v);
   row->has_begun = true;

   if (opener->kind == LF_OP_SWITCH) {
      if (!is_last || !row->is_chain)
         open_branch(r, opener->a, (struct lf_picks){r->plan->ops[at].a, r->plan->ops[at].a});
   } else if (is_last) {
      lf_nir_push_if(v, nir_inot(&v->b, row->matched));
   } else {
      nir_def *matches = nir_ieq_imm(&v->b, row->value, r->plan->ops[at].a);
      row->matched = nir_ior(&v->b, row->matched, matches);
      lf_nir_push_if(v, matches);
   }
}

static bool
is_better_as_chain(const struct rebuilder *r, uint32_t at)
{
   const uint64_t cases = lf_plan_num_dividers(r->plan, at);
   const struct totals *start = &r->before[at], *end = &r->before[r->plan->end[at]];

   return cases <= MAX_CHAIN && end->size - start->size > SHORT_CASE_SIZE * cases &&
          end->written - start->written < MANY_PHIS * cases;
}

/* A row starts with the default, whose test is the longest. If that case is short, the driver then
 * runs it for all lanes and needs no test.
 */
static uint32_t
next_op(const struct rebuilder *r, uint32_t at)
{
   const struct lf_plan *plan = r->plan;
   const uint32_t construct = ++at < plan->num_ops ? plan->construct[at] : LF_NONE;

   if (construct == LF_NONE || plan->ops[construct].kind != LF_OP_SWITCH ||
       r->rows[construct].is_chain)
      return at;
   if (at == construct + 1)
      return last_case(plan, construct);
   if (at == plan->end[construct])
      return construct + 1;
   return at == last_case(plan, construct) ? plan->end[construct] : at;
}

static void
end_iteration(struct rebuilder *r, uint32_t loop, bool is_done)
{
   if (r->has_continue[loop])
      set_variable(r, r->done, nir_imm_bool(&r->values->b, is_done));
   nir_jump(&r->values->b, nir_jump_break);
}

static void
close_loop(struct rebuilder *r, uint32_t loop)
{
   if (r->has_continue[loop]) {
      if (!nir_block_ends_in_jump(lf_top(&r->values->nodes)))
         end_iteration(r, loop, false);
      lf_nir_pop_loop(r->values);
      lf_nir_push_if(r->values, get_variable(r, r->done));
      nir_jump(&r->values->b, nir_jump_break);
      lf_nir_pop_if(r->values);
   }
   lf_nir_pop_loop(r->values);
}

static void
close_construct(struct rebuilder *r, uint32_t construct)
{
   if (r->plan->ops[construct].kind == LF_OP_LOOP) {
      close_loop(r, construct);
      return;
   }
   for (uint32_t n = r->rows[construct].is_chain ? lf_plan_num_dividers(r->plan, construct) - 1 : 1;
        n > 0; n--)
      lf_nir_pop_if(r->values);
}

static void
set_selector(struct rebuilder *r, const struct selector *selector, uint32_t value)
{
   if (selector->bound > MAX_BOOLEANS) {
      set_variable(r, selector->variable, nir_imm_int(&r->values->b, (int)value));
      return;
   }
   for (uint32_t i = 0; i < selector->bound; i++)
      set_variable(r, selector->variable + i, nir_imm_bool(&r->values->b, value <= i));
}

static nir_def *
is_below(struct rebuilder *r, const struct selector *selector, uint32_t bound)
{
   if (selector->bound <= MAX_BOOLEANS)
      return get_variable(r, selector->variable + bound - 1);
   return nir_ult_imm(&r->values->b, get_variable(r, selector->variable), bound);
}

static void
apply_op(struct rebuilder *r, uint32_t at)
{
   const struct lf_op *op = &r->plan->ops[at];
   struct lf_nir_values *v = r->values;
   nir_builder *b = &v->b;

   switch (op->kind) {
   case LF_OP_BLOCK:
      move_block(r, op->a);
      break;
   case LF_OP_LEAVE:
      /* A jump that is no goto, such as a halt, stays what it is. */
      if (!lf_nir_jump(r->function->blocks[op->a])->target)
         nir_jump(b, lf_nir_jump(r->function->blocks[op->a])->type);
      else if (at + 1 < r->plan->num_ops)
         nir_jump(b, nir_jump_return);
      break;
   case LF_OP_SET:
      set_selector(r, &r->selectors[op->a], op->b);
      break;
   case LF_OP_IF:
   case LF_OP_IF_AMONG:
      open_branch(r, op->a, lf_op_picks(op));
      break;
   case LF_OP_IF_EQUAL:
      lf_nir_push_if(v, nir_ieq_imm(b, get_variable(r, r->selectors[op->a].variable), op->b));
      break;
   case LF_OP_IF_BELOW:
      lf_nir_push_if(v, is_below(r, &r->selectors[op->a], op->b));
      break;
   case LF_OP_ELSE:
      lf_nir_push_else(v);
      break;
   case LF_OP_SWITCH:
      r->rows[at].is_chain = is_better_as_chain(r, at);
      break;
   case LF_OP_SELECT:
      r->rows[at] = (struct row){.value = get_variable(r, r->selectors[op->a].variable)};
      r->rows[at].matched = nir_imm_false(b);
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
      close_construct(r, r->plan->construct[at]);
      break;
   }
}

static void
add_block(const struct rebuilder *r, struct totals *totals, uint32_t block)
{
   const struct lf_buckets *writes = &r->phis->writes_by_block;

   totals->size += r->function->graph.sizes[block];
   for (uint32_t i = writes->first[block]; i < writes->first[block + 1]; i++)
      totals->written += (*r->phis->writes.data[writes->items[i]].value)->num_components;
}

/* Returns whether the flow will have ways that the graph has not. */
static bool
survey_plan(struct rebuilder *r)
{
   const struct lf_plan *plan = r->plan;
   bool has_other_ways = false;

   for (uint32_t at = 0; at < plan->num_ops; at++) {
      const struct lf_op *op = &plan->ops[at];
      if (lf_op_tests_selector(op->kind))
         r->selectors[op->a].bound = LF_MAX(
            r->selectors[op->a].bound, op->kind == LF_OP_IF_BELOW && op->b ? op->b : UINT32_MAX);
      if (op->kind == LF_OP_CONTINUE)
         r->has_continue[plan->loop[at]] = true;
      has_other_ways |=
         lf_op_tests_selector(op->kind) || op->kind == LF_OP_CONTINUE || op->kind == LF_OP_SWITCH;
      r->before[at + 1] = r->before[at];
      if (op->kind == LF_OP_BLOCK)
         add_block(r, &r->before[at + 1], op->a);
   }

   r->done = lf_nir_variable(r->values, LF_LIFETIME_EDGE, LF_NONE, 1, 1);
   for (uint32_t i = 0; i < plan->num_selectors; i++) {
      const bool is_number = r->selectors[i].bound > MAX_BOOLEANS;
      r->selectors[i].variable = r->values->variables.count;
      for (uint32_t k = is_number ? 1 : r->selectors[i].bound; k > 0; k--)
         lf_nir_variable(r->values, LF_LIFETIME_EDGE, LF_NONE, 1, is_number ? 32 : 1);
   }
   return has_other_ways;
}

bool
lf_nir_rebuild(struct lf_nir_values *values, const struct lf_nir_function *function,
               const struct lf_nir_phis *phis, const struct lf_plan *plan)
{
   struct rebuilder r = {
      .values = values,
      .function = function,
      .phis = phis,
      .plan = plan,
      .conditions = lf_new(values->ctx, nir_def *, lf_num_edges(&function->graph)),
      .before = lf_new(values->ctx, struct totals, (size_t)plan->num_ops + 1),
      .selectors = lf_new(values->ctx, struct selector, plan->num_selectors),
      .has_continue = lf_new(values->ctx, bool, plan->num_ops),
      .rows = lf_new(values->ctx, struct row, plan->num_ops),
   };
   const bool has_other_ways = survey_plan(&r);

   /* The old blocks keep their jumps, and with them the conditions, to the end. */
   nir_cf_list old_body;
   nir_cf_extract(&old_body, nir_before_impl(function->impl), nir_after_impl(function->impl));

   lf_nir_begin_flow(values);
   for (uint32_t at = 0; at < plan->num_ops; at = next_op(&r, at))
      apply_op(&r, at);

   nir_cf_delete(&old_body);
   lf_nir_end_flow(values);
   return has_other_ways;
}
