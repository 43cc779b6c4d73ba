/* SPDX-License-Identifier: MIT */

/* Writes down the plan that levels.c laid out.
 *
 * A step either is an op or expands into further steps, which go on an explicit
 * stack. Every branch to a join sets the selector. lf_plan_tidy() drops the
 * settings that no test can see.
 */

#include "structurize/levels/placement.h"

/* A run of more levels than this is cut into as many groups, each of which is
 * skipped by one test, so no branch meets more than O(log n) tests on its way.
 */
#define LEVEL_FANOUT 16

enum step_kind {
   STEP_OP,
   STEP_NODE,    /* node `of` and its levels */
   STEP_ARC,     /* arc `first` of node `of` */
   STEP_ENTRIES, /* a choice among some arcs of dispatcher `of` */
   STEP_JOINS,   /* a choice among some joins */
   STEP_LEVELS,  /* a run of levels, and the test that skips it */
};

struct step {
   enum step_kind kind;
   union {
      struct lf_op op;
      struct {
         uint32_t of, first, count;
      };
   };
};

struct emitter {
   struct lf_context *ctx;
   const struct lf_levels *l;
   LF_VEC(struct step) stack;
};

static void
add_step(struct emitter *e, enum step_kind kind, uint32_t of, uint32_t first, uint32_t count)
{
   lf_push(e->ctx, &e->stack,
           (struct step){.kind = kind, .of = of, .first = first, .count = count});
}

static void
add_op(struct emitter *e, enum lf_op_kind kind, uint32_t a, uint32_t b)
{
   lf_push(e->ctx, &e->stack, (struct step){.kind = STEP_OP, .op = {kind, a, b}});
}

static void
add_arc(struct emitter *e, uint32_t node, uint32_t index)
{
   add_step(e, STEP_ARC, node, index, 1);
}

static const struct lf_arc *
get_arc(const struct emitter *e, uint32_t node, uint32_t index)
{
   return &e->l->forward.arcs[e->l->forward.nodes[node].first_arc + index];
}

/* What runs in the arc's own arm, or NULL if the arc leads elsewhere. */
static const struct lf_place *
arm_content(const struct emitter *e, const struct lf_arc *arc)
{
   const struct lf_place *target = &e->l->places[arc->target];
   return arc->to_latch || target->is_join ? NULL : target;
}

static void
expand_arc(struct emitter *e, uint32_t node, uint32_t index)
{
   const struct lf_arc *arc = get_arc(e, node, index);

   if (arc->entry != LF_NONE)
      add_op(e, LF_OP_SET, LF_SELECTOR_ENTRY, arc->entry);

   if (arm_content(e, arc)) {
      add_step(e, STEP_NODE, arc->target, 0, 0);
   } else {
      add_op(e, LF_OP_SET, LF_SELECTOR_NEXT, lf_arc_address(e->l, arc));
      if (arc->origin != node)
         add_op(e, LF_OP_BREAK, 0, 0);
   }
}

/* The size of an arm that no lane falls out of, or LF_NONE for any other arm. */
static uint32_t
closed_arm_size(const struct emitter *e, uint32_t node, uint32_t index)
{
   const struct lf_arc *arc = get_arc(e, node, index);
   const struct lf_place *content = arm_content(e, arc);
   if (!content)
      return arc->origin != node ? 0 : LF_NONE;
   return content->reach < content->end ? content->end - content->address : LF_NONE;
}

static void
expand_two_way(struct emitter *e, uint32_t node, uint32_t block)
{
   const uint32_t sizes[2] = {closed_arm_size(e, node, 0), closed_arm_size(e, node, 1)};
   const uint32_t first = sizes[1] < sizes[0];

   add_op(e, LF_OP_IF, block, first);
   add_arc(e, node, first);
   if (sizes[first] == LF_NONE) {
      add_op(e, LF_OP_ELSE, 0, 0);
      add_arc(e, node, !first);
      add_op(e, LF_OP_END, 0, 0);
   } else {
      add_op(e, LF_OP_END, 0, 0);
      add_arc(e, node, !first);
   }
}

static void
expand_block(struct emitter *e, uint32_t node)
{
   const uint32_t block = e->l->forward.nodes[node].block;
   const uint32_t num_arcs = e->l->forward.nodes[node].num_arcs;

   add_op(e, LF_OP_BLOCK, block, 0);
   if (num_arcs == 0) {
      add_op(e, LF_OP_LEAVE, block, 0);
   } else if (num_arcs == 1) {
      add_arc(e, node, 0);
   } else if (num_arcs == 2) {
      expand_two_way(e, node, block);
   } else {
      add_op(e, LF_OP_SWITCH, block, 0);
      for (uint32_t i = 0; i < num_arcs; i++) {
         add_op(e, LF_OP_CASE, i, 0);
         add_arc(e, node, i);
      }
      add_op(e, LF_OP_END, 0, 0);
   }
}

static void
expand_loop(struct emitter *e, uint32_t node)
{
   add_op(e, LF_OP_LOOP, e->l->forward.nodes[node].block, 0);
   add_step(e, STEP_NODE, node + 1, 0, 0);
   add_op(e, LF_OP_END, 0, 0);

   if (e->l->places[node].has_bypass) {
      const uint32_t outer_latch = e->l->places[e->l->forward.nest.parent[node] + 1].end;
      add_op(e, LF_OP_IF_BELOW, LF_SELECTOR_NEXT, outer_latch + 1);
      add_op(e, LF_OP_ELSE, 0, 0);
      add_op(e, LF_OP_BREAK, 0, 0);
      add_op(e, LF_OP_END, 0, 0);
   }
}

static void
add_levels(struct emitter *e, uint32_t first, uint32_t count)
{
   const uint32_t group = (count + LEVEL_FANOUT - 1) / LEVEL_FANOUT;
   for (uint32_t i = 0; i < count; i += group)
      add_step(e, STEP_LEVELS, 0, first + i, LF_MIN(group, count - i));
}

static void
expand_levels(struct emitter *e, uint32_t first, uint32_t count)
{
   const struct lf_level *last = &e->l->levels[first + count - 1];
   const uint32_t end = e->l->places[e->l->joins[last->first_join + last->num_joins - 1]].end;
   const bool is_skipped = e->l->levels[first].reach >= end;

   if (is_skipped)
      add_op(e, LF_OP_IF_BELOW, LF_SELECTOR_NEXT, end);
   if (count == 1)
      add_step(e, STEP_JOINS, 0, last->first_join, last->num_joins);
   else
      add_levels(e, first, count);
   if (is_skipped)
      add_op(e, LF_OP_END, 0, 0);
}

static void
expand_node(struct emitter *e, uint32_t node)
{
   switch (e->l->forward.nodes[node].kind) {
   case LF_NODE_LOOP:
      expand_loop(e, node);
      break;
   case LF_NODE_DISPATCHER:
      add_step(e, STEP_ENTRIES, node, 0, e->l->forward.nodes[node].num_arcs);
      break;
   case LF_NODE_BLOCK:
      expand_block(e, node);
      break;
   }
   add_levels(e, e->l->places[node].first_level, e->l->places[node].num_levels);
}

/* Picks one of several joins or entries by halving. */
static void
expand_choice(struct emitter *e, const struct step *step)
{
   const uint32_t half = step->count / 2, middle = step->first + half;

   if (step->count == 1) {
      if (step->kind == STEP_JOINS)
         add_step(e, STEP_NODE, e->l->joins[step->first], 0, 0);
      else
         add_arc(e, step->of, step->first);
      return;
   }

   if (step->kind == STEP_JOINS)
      add_op(e, LF_OP_IF_BELOW, LF_SELECTOR_NEXT, e->l->places[e->l->joins[middle]].address);
   else
      add_op(e, LF_OP_IF_BELOW, LF_SELECTOR_ENTRY, middle);
   add_step(e, step->kind, step->of, step->first, half);
   add_op(e, LF_OP_ELSE, 0, 0);
   add_step(e, step->kind, step->of, middle, step->count - half);
   add_op(e, LF_OP_END, 0, 0);
}

/* Steps are added in the order of the plan, and then turned over. */
static void
expand(struct emitter *e, const struct step *step)
{
   const uint32_t bottom = e->stack.count;

   if (step->kind == STEP_NODE)
      expand_node(e, step->of);
   else if (step->kind == STEP_ARC)
      expand_arc(e, step->of, step->first);
   else if (step->kind == STEP_LEVELS)
      expand_levels(e, step->first, step->count);
   else
      expand_choice(e, step);

   for (uint32_t low = bottom, high = e->stack.count; low + 1 < high; low++, high--) {
      const struct step swapped = e->stack.data[low];
      e->stack.data[low] = e->stack.data[high - 1];
      e->stack.data[high - 1] = swapped;
   }
}

uint32_t
lf_levels_emit(struct lf_context *ctx, const struct lf_levels *levels, lf_op_vec *ops)
{
   struct emitter e = {.ctx = lf_scratch_create(ctx), .l = levels};
   uint32_t depth = 0, max_depth = 0;

   add_step(&e, STEP_NODE, 1, 0, 0);
   while (e.stack.count) {
      const struct step step = lf_pop(&e.stack);
      if (step.kind != STEP_OP) {
         expand(&e, &step);
         continue;
      }

      lf_push(ctx, ops, step.op);
      depth += lf_op_opens(step.op.kind) - (step.op.kind == LF_OP_END);
      max_depth = LF_MAX(max_depth, depth);
   }

   assert(depth == 0);
   lf_scratch_free(e.ctx);
   return max_depth;
}
