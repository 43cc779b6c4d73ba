/* SPDX-License-Identifier: MIT */

#include "spirv/apply/layout.h"

/* A construct whose END is still to come. Branches to its merge and its latch
 * wait in lists that run through their slots in `targets`.
 */
struct open_construct {
   uint32_t header;
   uint32_t arms_done;
   uint32_t to_merge, to_latch;
   uint32_t loop; /* the innermost open loop, as an index into the stack */
};

struct placer {
   struct lf_context *ctx;
   const struct lf_plan *plan;
   struct lf_spv_layout out;
   LF_VEC(struct open_construct) open;
   const bool *needs_guard;
   bool is_ended; /* the last node has its exit */
};

static uint32_t
start_node(struct placer *p)
{
   lf_push(p->ctx, &p->out.nodes, (struct lf_spv_node){.block = LF_NONE, .exit = LF_NONE});
   p->is_ended = false;
   return lf_flow_add_node(p->ctx, &p->out.flow);
}

/* Returns the first of the node's slots in `targets`. */
static uint32_t
end_node(struct placer *p, uint32_t exit, uint32_t num_targets)
{
   struct lf_spv_node *node = &lf_top(&p->out.nodes);
   node->exit = exit;
   node->first_target = p->out.targets.count;
   node->num_targets = num_targets;
   for (uint32_t i = 0; i < num_targets; i++)
      lf_push(p->ctx, &p->out.targets, p->out.nodes.count);
   p->is_ended = true;
   return node->first_target;
}

static void
wait_in(struct placer *p, uint32_t *list, uint32_t slot)
{
   p->out.targets.data[slot] = *list;
   *list = slot;
}

static void
branch_to(struct placer *p, uint32_t *list)
{
   if (!p->is_ended)
      wait_in(p, list, end_node(p, LF_NONE, 1));
}

static uint32_t
start_node_for(struct placer *p, uint32_t list)
{
   const uint32_t node = start_node(p);
   while (list != LF_NONE) {
      const uint32_t next = p->out.targets.data[list];
      p->out.targets.data[list] = node;
      list = next;
   }
   return node;
}

static void
fall_into_new_node(struct placer *p)
{
   end_node(p, LF_NONE, 1);
   start_node(p);
}

static void
start_arm(struct placer *p)
{
   struct open_construct *open = &lf_top(&p->open);
   branch_to(p, &open->to_merge);
   const uint32_t slot = p->out.nodes.data[open->header].first_target + open->arms_done++;
   p->out.targets.data[slot] = start_node(p);
}

static void
open_construct(struct placer *p, uint32_t at, enum lf_op_kind kind)
{
   uint32_t loop = p->open.count ? lf_top(&p->open).loop : LF_NONE;
   uint32_t arms = lf_op_is_if(kind) ? 2 : lf_plan_num_dividers(p->plan, at);

   if (kind == LF_OP_LOOP) {
      fall_into_new_node(p);
      const struct lf_op *first = &p->plan->ops[at + 1];
      lf_top(&p->out.flow.nodes).first_block = first->kind == LF_OP_BLOCK ? first->a : LF_NONE;
      loop = p->open.count;
      arms = 1;
   }

   if (p->open.count == LF_MAX_DEPTH)
      lf_fail(p->ctx, LF_ERROR_LIMIT, "with guards, a function's constructs nest over %u deep",
              LF_MAX_DEPTH);
   lf_push(p->ctx, &p->open,
           (struct open_construct){p->out.nodes.count - 1, 0, LF_NONE, LF_NONE, loop});
   end_node(p, at, arms);
   if (!lf_op_has_cases(kind))
      start_arm(p);
}

static void
close_construct(struct placer *p)
{
   struct open_construct open = lf_pop(&p->open);
   const struct lf_spv_node header = p->out.nodes.data[open.header];

   if (open.loop == p->open.count) {
      branch_to(p, &open.to_latch);
      const uint32_t latch = start_node_for(p, open.to_latch);
      const uint32_t slot = end_node(p, LF_NONE, 1);
      p->out.targets.data[slot] = open.header;
      p->out.flow.nodes.data[open.header].latch = latch;
   } else {
      branch_to(p, &open.to_merge);
      if (open.arms_done < header.num_targets)
         wait_in(p, &open.to_merge, header.first_target + open.arms_done);
   }

   const uint32_t merge = start_node_for(p, open.to_merge);
   p->out.nodes.data[open.header].merge = merge;
   p->is_ended = open.to_merge == LF_NONE;
}

/* If the loop has no break, nothing follows its guard either. */
static void
close_guard(struct placer *p)
{
   const bool is_ended = p->is_ended;
   close_construct(p);
   p->is_ended = is_ended;
}

static void
place_op(struct placer *p, uint32_t at)
{
   const struct lf_op *op = &p->plan->ops[at];
   struct lf_spv_node *node = &lf_top(&p->out.nodes);

   switch (op->kind) {
   case LF_OP_BLOCK:
      if (node->block != LF_NONE || node->num_sets)
         fall_into_new_node(p);
      lf_top(&p->out.nodes).block = op->a;
      lf_top(&p->out.flow.nodes).has_block = true;
      p->out.node_of[op->a] = p->out.nodes.count - 1;
      break;
   case LF_OP_SET:
      node->first_set = at - node->num_sets++;
      break;
   case LF_OP_LEAVE:
      end_node(p, at, 0);
      break;
   case LF_OP_ELSE:
   case LF_OP_CASE:
      start_arm(p);
      break;
   case LF_OP_BREAK:
      branch_to(p, &p->open.data[lf_top(&p->open).loop].to_merge);
      break;
   case LF_OP_CONTINUE:
      branch_to(p, &p->open.data[lf_top(&p->open).loop].to_latch);
      break;
   case LF_OP_END:
      close_construct(p);
      if (p->open.count && p->out.nodes.data[lf_top(&p->open).header].is_guard)
         close_guard(p);
      break;
   default:
      if (p->needs_guard && p->needs_guard[at]) {
         node->is_guard = true;
         open_construct(p, at, LF_OP_IF);
      }
      open_construct(p, at, op->kind);
      break;
   }
}

static void
finish_flow(struct lf_context *ctx, struct lf_spv_layout *layout)
{
   uint32_t *source = lf_new(ctx, uint32_t, layout->targets.count);
   for (uint32_t n = 0; n < layout->nodes.count; n++) {
      for (uint32_t i = 0; i < layout->nodes.data[n].num_targets; i++)
         source[layout->nodes.data[n].first_target + i] = n;
   }

   lf_flow_finish(ctx, &layout->flow, source, layout->targets.data, layout->targets.count);
}

struct lf_spv_layout
lf_spv_lay_out(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_plan *plan,
               const bool *needs_guard)
{
   struct placer p = {
      .ctx = ctx,
      .plan = plan,
      .needs_guard = needs_guard,
      .out.node_of = lf_new(ctx, uint32_t, graph->num_blocks),
   };

   start_node(&p);
   for (uint32_t at = 0; at < plan->num_ops; at++)
      place_op(&p, at);

   finish_flow(ctx, &p.out);
   return p.out;
}
