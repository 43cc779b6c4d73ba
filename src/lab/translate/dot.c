/* SPDX-License-Identifier: MIT */

#include "lab/translate/dot.h"

#include "base/text.h"
#include "spirv/module/function.h"

struct drawing {
   struct lf_text text;
   struct lf_spv_function function;
   uint32_t id; /* of the function, which makes its nodes' names unique */
};

static void
draw_block(struct drawing *d, uint32_t block)
{
   const bool is_convergent = d->function.graph.flags[block] & LF_BLOCK_CONVERGENT;
   lf_print(&d->text, "f%u_%u [label=\"%u: %%%u\"%s];\n", d->id, block, block,
            d->function.blocks[block].label[1],
            is_convergent ? ", style=filled, fillcolor=lightblue" : "");
}

/* Graphviz leaves out an empty box, so an ELSE says what it is the other side of. */
static void
open_box(struct drawing *d, const struct lf_plan *plan, uint32_t at)
{
   const struct lf_graph *graph = &d->function.graph;
   const bool is_else = plan->ops[at].kind == LF_OP_ELSE;
   const struct lf_op *op = &plan->ops[is_else ? plan->construct[at] : at];
   const char *word = is_else ? "unless" : "if";

   lf_print(&d->text, "subgraph cluster_f%u_%u {\ncolor=%s; label=\"", d->id, at,
            op->kind == LF_OP_LOOP ? "red" : "gray");
   if (op->kind == LF_OP_LOOP)
      lf_print(&d->text, "loop");
   else if (op->kind == LF_OP_CASE)
      lf_print(&d->text, "case %u", op->a);
   else if (op->kind == LF_OP_IF_AMONG)
      lf_print(&d->text, "%s %u goes to one of its successors %u to %u", word, op->a,
               lf_op_picks(op).first, lf_op_picks(op).last);
   else if (op->kind == LF_OP_IF)
      lf_print(&d->text, "%s %u goes to %u", word, op->a,
               graph->successors[graph->first_edge[op->a] + op->b]);
   else
      lf_print(&d->text, "%s s%u %s %u", word, op->a, op->kind == LF_OP_IF_EQUAL ? "==" : "<",
               op->b);
   lf_print(&d->text, "\";\n");
}

static void
draw_plan(struct drawing *d, const struct lf_plan *plan)
{
   for (uint32_t at = 0; at < plan->num_ops; at++) {
      const enum lf_op_kind kind = plan->ops[at].kind;
      const bool divides = kind == LF_OP_ELSE || kind == LF_OP_CASE;

      if (kind == LF_OP_BLOCK)
         draw_block(d, plan->ops[at].a);
      if (kind == LF_OP_END || (divides && !lf_op_has_cases(plan->ops[at - 1].kind)))
         lf_print(&d->text, "}\n");
      if (divides || kind == LF_OP_LOOP || lf_op_is_if(kind))
         open_box(d, plan, at);
   }
}

static void
draw_function(struct lf_context *ctx, struct drawing *d, const struct lf_structurizer *structurizer)
{
   const struct lf_graph *graph = &d->function.graph;

   if (structurizer) {
      const struct lf_plan plan = lf_plan_graph(ctx, structurizer, graph, &d->function.source);
      draw_plan(d, &plan);
   }

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      if (!structurizer)
         draw_block(d, block);
      lf_foreach_edge(edge, graph, block)
         lf_print(&d->text, "f%u_%u -> f%u_%u;\n", d->id, block, d->id, graph->successors[edge]);
   }
}

struct lf_bytes
draw_module(struct lf_context *parent, const struct lf_spv_module *module,
            const struct lf_structurizer *structurizer)
{
   struct lf_context *ctx = lf_bounded_create(parent, "drawing the graph");
   const lf_spv_function_vec functions = lf_spv_read_functions(ctx, module);
   struct drawing d = {.text.ctx = ctx};

   lf_print(&d.text, "digraph shader {\nnode [shape=box];\nlabeljust=l;\n");
   for (uint32_t i = 0; i < functions.count; i++) {
      d.function = functions.data[i];
      d.id = d.function.start[2];
      draw_function(ctx, &d, structurizer);
   }
   lf_print(&d.text, "}\n");
   return lf_text_bytes(&d.text);
}
