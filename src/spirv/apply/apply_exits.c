/* SPDX-License-Identifier: MIT */

/* Drafts the way out of each node: the tests, merges and branches of the plan. */

#include "spirv/apply/apply.h"

static void
draft(struct lf_spv_draft *d, SpvOp op, const uint32_t *words, size_t count)
{
   lf_spv_write(d->ctx, &d->words, op, words, count);
}

/* For an instruction whose first operand may be a promise. */
static void
draft_branch(struct lf_spv_draft *d, SpvOp op, const uint32_t *words, size_t count)
{
   lf_push(d->ctx, &d->operands, d->words.count + 1);
   draft(d, op, words, count);
}

static uint32_t
draft_value(struct lf_spv_draft *d, SpvOp op, uint32_t type, const uint32_t *words, size_t count)
{
   const uint32_t start = d->words.count, id = lf_spv_id(&d->rewriter->builder);
   lf_push(d->ctx, &d->operands, start + 3);
   draft(d, op, LF_WORDS(type, id));
   lf_spv_extend(d->ctx, &d->words, start, words, count);
   return id;
}

static uint32_t
draft_test(struct lf_spv_draft *d, SpvOp op, uint32_t left, uint32_t right)
{
   return draft_value(d, op, lf_spv_bool_type(&d->rewriter->builder), LF_WORDS(left, right));
}

static const struct lf_spv_node *
current(const struct lf_spv_draft *d)
{
   return &d->layout.nodes.data[d->node];
}

static uint32_t
arm_label(const struct lf_spv_draft *d, uint32_t arm)
{
   return d->labels[d->layout.targets.data[current(d)->first_target + arm]];
}

static uint32_t
selector_variable(struct lf_spv_draft *d, uint32_t selector)
{
   if (d->selectors[selector] == LF_NONE) {
      const uint32_t type = lf_spv_uint_type(&d->rewriter->builder, 32);
      d->selectors[selector] = lf_spv_ssa_variable(d->ssa, LF_LIFETIME_EDGE, type, 0);
   }
   return d->selectors[selector];
}

static uint32_t
read_selector(struct lf_spv_draft *d, uint32_t selector)
{
   const struct lf_op *sets = d->plan->ops + current(d)->first_set;
   for (uint32_t i = current(d)->num_sets; i-- > 0;) {
      if (sets[i].a == selector)
         return lf_spv_uint(&d->rewriter->builder, sets[i].b);
   }
   return lf_spv_ssa_read(d->ssa, selector_variable(d, selector), d->node);
}

static void
draft_selection_merge(struct lf_spv_draft *d, const struct lf_op *op)
{
   const uint32_t flags = lf_op_names_block(op) ? d->function->graph.flags[op->a] : 0;
   const uint32_t control = flags & LF_BLOCK_DONT_FLATTEN ? SpvSelectionControlDontFlattenMask
                            : flags & LF_BLOCK_FLATTEN    ? SpvSelectionControlFlattenMask
                                                          : SpvSelectionControlMaskNone;
   draft(d, SpvOpSelectionMerge, LF_WORDS(d->labels[current(d)->merge], control));
}

static void
draft_if(struct lf_spv_draft *d, const struct lf_op *op, uint32_t condition, bool negated)
{
   draft_selection_merge(d, op);
   draft_branch(d, SpvOpBranchConditional,
                LF_WORDS(condition, arm_label(d, negated), arm_label(d, !negated)));
}

/* An OpSwitch of the input. */
struct cases {
   const uint32_t *first, *end;
   uint32_t literal_words;
   uint32_t type, selector;
};

#define foreach_case(at, cases)                                     \
   for (const uint32_t *(at) = (cases)->first; (at) < (cases)->end; \
        (at) += (cases)->literal_words + 1)

static struct cases
read_cases(struct lf_spv_draft *d, uint32_t block)
{
   const struct lf_spv_function *function = d->function;
   const uint32_t *terminator = function->blocks[block].terminator;

   lf_foreach_edge(edge, &function->graph, block)
      d->arm_of[function->graph.successors[edge]] = edge - function->graph.first_edge[block];

   return (struct cases){
      .first = terminator + 3,
      .end = terminator + lf_spv_length(terminator),
      .literal_words = lf_spv_case_words(function->module, terminator),
      .type = lf_spv_type_of(function->module, terminator[1])[1],
      .selector = lf_spv_draft_use(d, terminator[1]),
   };
}

static uint32_t
case_arm(const struct lf_spv_draft *d, const struct cases *cases, const uint32_t *at)
{
   return d->arm_of[d->function->block_of[at[cases->literal_words]]];
}

static uint32_t
case_matches(struct lf_spv_draft *d, const struct cases *cases, const uint32_t *at)
{
   const uint32_t literal =
      lf_spv_global(&d->rewriter->builder, SpvOpConstant, cases->type, at, cases->literal_words);
   return draft_test(d, SpvOpIEqual, cases->selector, literal);
}

/* Whether a switch whose cases count up picks one of those, which are not the default. */
static uint32_t
draft_range_test(struct lf_spv_draft *d, const uint32_t *terminator, struct lf_picks picks)
{
   struct lf_spv_builder *b = &d->rewriter->builder;
   const uint32_t type = lf_spv_type_of(d->function->module, terminator[1])[1];
   const uint32_t first = terminator[1 + 2 * picks.first], more = picks.last - picks.first;
   uint32_t value = lf_spv_draft_use(d, terminator[1]);

   if (!more)
      return draft_test(d, SpvOpIEqual, value, lf_spv_global(b, SpvOpConstant, type, &first, 1));
   if (first)
      value = draft_value(d, SpvOpISub, type,
                          LF_WORDS(value, lf_spv_global(b, SpvOpConstant, type, &first, 1)));
   return draft_test(d, SpvOpULessThanEqual, value,
                     lf_spv_global(b, SpvOpConstant, type, &more, 1));
}

static void
draft_branch_test(struct lf_spv_draft *d, const struct lf_op *op)
{
   const uint32_t *terminator = d->function->blocks[op->a].terminator;
   if (lf_spv_op(terminator) == SpvOpBranchConditional) {
      draft_if(d, op, lf_spv_draft_use(d, terminator[1]), op->b == 1);
      return;
   }

   const struct lf_picks picks = lf_op_picks(op);
   const bool has_default = picks.first == 0;
   if (d->function->source.is_numbered[op->a] && !has_default) {
      draft_if(d, op, draft_range_test(d, terminator, picks), false);
      return;
   }

   /* The default is taken when no case of another arm matches. */
   const struct cases cases = read_cases(d, op->a);
   uint32_t any = 0;
   foreach_case(at, &cases) {
      if (lf_is_picked(picks, case_arm(d, &cases, at)) != has_default) {
         const uint32_t matches = case_matches(d, &cases, at);
         any = any ? draft_test(d, SpvOpLogicalOr, any, matches) : matches;
      }
   }
   draft_if(d, op, any, has_default);
}

/* Lanes that enter a case by different values need not run it together. */
static bool
splits_convergent_arm(struct lf_spv_draft *d, uint32_t construct, const struct cases *cases)
{
   const uint32_t num_arms = lf_plan_num_dividers(d->plan, construct);
   bool *is_entered = lf_new(d->ctx, bool, num_arms);
   bool *is_split = lf_new(d->ctx, bool, num_arms);

   is_split[0] = true;
   foreach_case(at, cases) {
      const uint32_t arm = case_arm(d, cases, at);
      is_split[arm] |= is_entered[arm];
      is_entered[arm] = true;
   }

   for (uint32_t arm = 0; arm < num_arms; arm++) {
      if (is_split[arm] && d->convergent_before[lf_plan_divider(d->plan, construct, arm)] !=
                              d->convergent_before[lf_plan_divider(d->plan, construct, arm + 1)])
         return true;
   }
   return false;
}

/* A switch with the plan's own case values, of which the last is the default. */
static void
draft_select(struct lf_spv_draft *d, uint32_t construct, uint32_t value)
{
   const uint32_t last = current(d)->num_targets - 1;
   draft_selection_merge(d, &d->plan->ops[construct]);

   const uint32_t start = d->words.count;
   draft_branch(d, SpvOpSwitch, LF_WORDS(value, arm_label(d, last)));
   for (uint32_t arm = 0; arm < last; arm++) {
      const uint32_t literal = d->plan->ops[lf_plan_divider(d->plan, construct, arm)].a;
      lf_spv_extend(d->ctx, &d->words, start, LF_WORDS(literal, arm_label(d, arm)));
   }
}

static void
draft_switch(struct lf_spv_draft *d, uint32_t construct)
{
   struct lf_spv_builder *b = &d->rewriter->builder;
   const struct cases cases = read_cases(d, d->plan->ops[construct].a);

   if (splits_convergent_arm(d, construct, &cases)) {
      uint32_t arm = lf_spv_uint(b, 0);
      foreach_case(at, &cases) {
         const uint32_t matches = case_matches(d, &cases, at);
         const uint32_t number = lf_spv_uint(b, case_arm(d, &cases, at));
         arm = draft_value(d, SpvOpSelect, lf_spv_uint_type(b, 32), LF_WORDS(matches, number, arm));
      }
      draft_select(d, construct, arm);
      return;
   }

   draft_selection_merge(d, &d->plan->ops[construct]);
   const uint32_t start = d->words.count;
   draft_branch(d, SpvOpSwitch, LF_WORDS(cases.selector, arm_label(d, 0)));
   foreach_case(at, &cases) {
      lf_spv_extend(d->ctx, &d->words, start, at, cases.literal_words);
      lf_spv_extend(d->ctx, &d->words, start, LF_WORDS(arm_label(d, case_arm(d, &cases, at))));
   }
}

/* See guards.h. */
static void
draft_guard(struct lf_spv_draft *d)
{
   struct lf_spv_builder *b = &d->rewriter->builder;
   const uint32_t type = lf_spv_uint_type(b, 32), any = lf_spv_undef(b, type);
   const uint32_t odd = draft_value(d, SpvOpBitwiseOr, type, LF_WORDS(any, lf_spv_uint(b, 1)));
   const struct lf_op without_hints = {LF_OP_IF_EQUAL};

   draft_if(d, &without_hints, draft_test(d, SpvOpINotEqual, odd, lf_spv_uint(b, 0)), false);
}

static void
draft_loop(struct lf_spv_draft *d, const struct lf_op *op)
{
   const uint32_t flags = lf_op_names_block(op) ? d->function->graph.flags[op->a] : 0;
   const uint32_t control = flags & LF_BLOCK_DONT_UNROLL ? SpvLoopControlDontUnrollMask
                            : flags & LF_BLOCK_UNROLL    ? SpvLoopControlUnrollMask
                                                         : SpvLoopControlMaskNone;
   draft(d, SpvOpLoopMerge,
         LF_WORDS(d->labels[current(d)->merge], d->labels[d->layout.flow.nodes.data[d->node].latch],
                  control));
   draft(d, SpvOpBranch, LF_WORDS(arm_label(d, 0)));
}

void
lf_spv_draft_exit(struct lf_spv_draft *d)
{
   struct lf_spv_builder *b = &d->rewriter->builder;
   const struct lf_spv_node *node = current(d);

   for (uint32_t i = 0; i < node->num_sets; i++) {
      const struct lf_op *set = &d->plan->ops[node->first_set + i];
      lf_spv_ssa_write(d->ssa, selector_variable(d, set->a), d->node, lf_spv_uint(b, set->b));
   }

   if (node->exit == LF_NONE) {
      if (node->num_targets)
         draft(d, SpvOpBranch, LF_WORDS(arm_label(d, 0)));
      else
         draft(d, SpvOpUnreachable, NULL, 0);
      return;
   }

   const struct lf_op *op = &d->plan->ops[node->exit];
   if (op->kind == LF_OP_LEAVE) {
      lf_spv_draft_copy(d, d->function->blocks[op->a].terminator);
   } else if (node->is_guard) {
      draft_guard(d);
   } else if (op->kind == LF_OP_LOOP) {
      draft_loop(d, op);
   } else if (lf_op_tests_branch(op->kind)) {
      draft_branch_test(d, op);
   } else if (op->kind == LF_OP_SWITCH) {
      draft_switch(d, node->exit);
   } else if (op->kind == LF_OP_SELECT) {
      draft_select(d, node->exit, read_selector(d, op->a));
   } else {
      const SpvOp compare = op->kind == LF_OP_IF_EQUAL ? SpvOpIEqual : SpvOpULessThan;
      const uint32_t value = read_selector(d, op->a);
      draft_if(d, op, draft_test(d, compare, value, lf_spv_uint(b, op->b)), false);
   }
}
