/* SPDX-License-Identifier: MIT */

/* Builds control flow, and numbers its blocks as the nodes of a flow. A construct
 * that is added at the end of a block leaves that block as it is.
 */

#include "nir_bridge/apply/bridge.h"

static void
enter_node(struct lf_nir_values *v)
{
   nir_block *block = nir_cursor_current_block(v->b.cursor);

   block->index = lf_flow_add_node(v->ctx, &v->flow);
   lf_push(v->ctx, &v->nodes, block);
   v->b.cursor = nir_after_block(block);
}

void
lf_nir_begin_flow(struct lf_nir_values *v)
{
   v->impl->structured = true;
   v->b = nir_builder_at(nir_before_impl(v->impl));
   enter_node(v);
}

nir_if *
lf_nir_push_if(struct lf_nir_values *v, nir_def *condition)
{
   nir_if *branch = nir_push_if(&v->b, condition);
   enter_node(v);
   return branch;
}

void
lf_nir_push_else(struct lf_nir_values *v)
{
   nir_push_else(&v->b, NULL);
   enter_node(v);
}

void
lf_nir_pop_if(struct lf_nir_values *v)
{
   nir_block *last = lf_top(&v->nodes);
   if (last == nir_if_last_then_block(nir_cf_node_as_if(last->cf_node.parent)))
      lf_nir_push_else(v);
   nir_pop_if(&v->b, NULL);
   enter_node(v);
}

nir_loop *
lf_nir_push_loop(struct lf_nir_values *v, const struct lf_op *first)
{
   nir_loop *loop = nir_push_loop(&v->b);
   enter_node(v);
   lf_top(&v->flow.nodes).first_block = first->kind == LF_OP_BLOCK ? first->a : LF_NONE;
   return loop;
}

void
lf_nir_pop_loop(struct lf_nir_values *v)
{
   nir_loop *loop = nir_cf_node_as_loop(lf_top(&v->nodes)->cf_node.parent);
   v->flow.nodes.data[nir_loop_first_block(loop)->index].latch = lf_nir_node(v);
   nir_pop_loop(&v->b, loop);
   enter_node(v);
}

void
lf_nir_end_flow(struct lf_nir_values *v)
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
