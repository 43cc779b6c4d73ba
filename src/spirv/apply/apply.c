/* SPDX-License-Identifier: MIT */

/* Drafts each node's body, and copies the draft out.
 *
 * An OpPhi of the input becomes a variable that each predecessor writes and the
 * phi's own block reads. That holds for any plan, and phis that swap need no care.
 */

#include "spirv/apply/apply.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "spirv/apply/guards.h"

struct phi {
   uint32_t type, id, value;
};

struct phi_operand {
   uint32_t variable, id;
};

struct applier {
   struct lf_spv_draft d;

   LF_VEC(struct phi) phis;
   uint32_t *first_phi; /* by block */

   LF_VEC(struct phi_operand) phi_operands;
   lf_u32_vec phi_parents;
   struct lf_buckets by_parent;

   uint32_t *body_end, *exit_end; /* by node: places in the draft */
};

/* Whether it must stay in the function's first block, from which the plan moves block 0 away. */
static bool
is_displaced(const struct lf_spv_draft *d, const uint32_t *instruction)
{
   if (d->layout.node_of[0] == 0)
      return false;
   return lf_spv_is_variable(instruction) ||
          (lf_spv_is_from_set(d->function->module, instruction, "NonSemantic.Shader.DebugInfo.") &&
           instruction[4] == NonSemanticShaderDebugInfo100DebugFunctionDefinition);
}

static void
collect_phi(struct applier *a, uint32_t block, const uint32_t *phi, uint32_t num_predecessors)
{
   struct lf_spv_draft *d = &a->d;
   const uint32_t type = lf_spv_result(lf_spv_definition(d->function->module, phi[1]));
   const uint32_t variable = lf_spv_ssa_variable(d->ssa, LF_LIFETIME_EDGE, type, phi[2]);
   const uint32_t first = a->phi_parents.count;

   lf_push(d->ctx, &a->phis,
           (struct phi){type, phi[2], lf_spv_ssa_read(d->ssa, variable, d->layout.node_of[block])});

   for (uint32_t word = 3; word + 1 < lf_spv_length(phi); word += 2) {
      const uint32_t *label = lf_spv_definition(d->function->module, phi[word + 1]);
      if (lf_spv_op(label) != SpvOpLabel || label < d->function->start || label > d->function->end)
         lf_malformed(d->ctx, "OpPhi %%%u names a parent that is no block of its function", phi[2]);
      if (d->function->block_of[label[1]] == LF_SPV_DROPPED)
         continue;

      lf_push(d->ctx, &a->phi_parents, d->function->block_of[label[1]]);
      lf_push(d->ctx, &a->phi_operands, (struct phi_operand){variable, phi[word]});
   }

   if (a->phi_parents.count - first < num_predecessors)
      lf_malformed(d->ctx, "OpPhi %%%u lacks a value for a block that branches to it", phi[2]);
}

static void
collect_phis(struct applier *a)
{
   struct lf_spv_draft *d = &a->d;
   const struct lf_graph *graph = &d->function->graph;
   uint32_t *num_predecessors = lf_new(d->ctx, uint32_t, graph->num_blocks);

   for (uint32_t edge = 0; edge < lf_num_edges(graph); edge++)
      num_predecessors[graph->successors[edge]]++;

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      lf_spv_foreach(instruction, d->function->blocks[block].label,
                     d->function->blocks[block].terminator) {
         if (lf_spv_op(instruction) == SpvOpPhi)
            collect_phi(a, block, instruction, num_predecessors[block]);
      }
      a->first_phi[block + 1] = a->phis.count;
   }
   a->by_parent =
      lf_buckets_create(d->ctx, NULL, a->phi_parents.count, a->phi_parents.data, graph->num_blocks);
}

static void
draft_body(struct applier *a, uint32_t block)
{
   struct lf_spv_draft *d = &a->d;
   const struct lf_spv_block *input = &d->function->blocks[block];

   lf_spv_foreach(instruction, input->lead, input->terminator) {
      if (lf_spv_is_variable(instruction) && block != 0)
         lf_malformed(d->ctx, "variable %%%u is not in its function's first block", instruction[2]);
      if (lf_spv_op(instruction) != SpvOpPhi && instruction != input->label &&
          instruction != input->merge && !lf_spv_is_hint(d->function->module, instruction) &&
          !is_displaced(d, instruction))
         lf_spv_draft_copy(d, instruction);
   }

   for (uint32_t i = a->by_parent.first[block]; i < a->by_parent.first[block + 1]; i++) {
      const struct phi_operand *operand = &a->phi_operands.data[a->by_parent.items[i]];
      lf_spv_ssa_write(d->ssa, operand->variable, d->node, lf_spv_draft_use(d, operand->id));
   }
}

/* Each keeps its OpLine. */
static void
draft_displaced(struct lf_spv_draft *d)
{
   const uint32_t *line = NULL;

   lf_spv_foreach(instruction, d->function->blocks[0].label, d->function->blocks[0].terminator) {
      if (lf_spv_op(instruction) == SpvOpLine || lf_spv_op(instruction) == SpvOpNoLine)
         line = instruction;
      if (!is_displaced(d, instruction))
         continue;
      if (line)
         lf_spv_draft_copy(d, line);
      lf_spv_draft_copy(d, instruction);
      line = NULL;
   }
}

static void
draft_nodes(struct applier *a)
{
   struct lf_spv_draft *d = &a->d;
   const struct lf_spv_node *nodes = d->layout.nodes.data;

   for (uint32_t at = 0; at < d->plan->num_ops; at++) {
      const struct lf_op *op = &d->plan->ops[at];
      const bool is_convergent =
         op->kind == LF_OP_BLOCK && (d->function->graph.flags[op->a] & LF_BLOCK_CONVERGENT);
      d->convergent_before[at + 1] = d->convergent_before[at] + is_convergent;
   }

   for (uint32_t n = 0; n < d->layout.nodes.count; n++) {
      d->labels[n] = nodes[n].block == LF_NONE ? lf_spv_id(&d->rewriter->builder)
                                               : d->function->blocks[nodes[n].block].label[1];
   }

   draft_displaced(d);
   for (d->node = 0; d->node < d->layout.nodes.count; d->node++) {
      if (nodes[d->node].block != LF_NONE)
         draft_body(a, nodes[d->node].block);
      a->body_end[d->node] = d->words.count;
      lf_spv_draft_exit(d);
      a->exit_end[d->node] = d->words.count;
   }
}

static void
emit_words(const struct applier *a, const uint32_t *words, size_t count)
{
   struct lf_spv_builder *b = &a->d.rewriter->builder;
   lf_append(b->ctx, &b->sections[LF_SPV_CODE], words, count);
}

static void
emit_node(const struct applier *a, uint32_t node)
{
   const struct lf_spv_draft *d = &a->d;
   struct lf_spv_builder *b = &d->rewriter->builder;
   const uint32_t block = d->layout.nodes.data[node].block;
   const uint32_t start = node ? a->exit_end[node - 1] : 0;

   assert(d->labels[node] && start <= a->body_end[node] && a->body_end[node] <= a->exit_end[node]);
   lf_spv_add(b, LF_SPV_CODE, SpvOpLabel, &d->labels[node], 1);
   lf_spv_ssa_emit_start(d->ssa, node, d->labels);

   if (block != LF_NONE) {
      for (uint32_t i = a->first_phi[block]; i < a->first_phi[block + 1]; i++) {
         const struct phi *phi = &a->phis.data[i];
         if (phi->value != phi->id)
            lf_spv_add(b, LF_SPV_CODE, SpvOpCopyObject, LF_WORDS(phi->type, phi->id, phi->value));
      }
   }

   emit_words(a, d->words.data + start, a->body_end[node] - start);
   lf_spv_ssa_emit_end(d->ssa, node);
   emit_words(a, d->words.data + a->body_end[node], a->exit_end[node] - a->body_end[node]);
}

void
lf_spv_apply_plan(struct lf_context *ctx, struct lf_spv_rewriter *rewriter,
                  const struct lf_spv_function *function, const struct lf_plan *plan,
                  bool guards_loops)
{
   const uint32_t num_blocks = function->graph.num_blocks;
   const struct lf_spv_layout layout = lf_spv_lay_out(
      ctx, &function->graph, plan, guards_loops ? lf_spv_choose_guards(ctx, function, plan) : NULL);
   struct applier a = {
      .d.ctx = ctx,
      .d.rewriter = rewriter,
      .d.function = function,
      .d.plan = plan,
      .d.layout = layout,
      .d.ssa = lf_spv_ssa_create(ctx, rewriter, &layout),
      .d.labels = lf_new(ctx, uint32_t, layout.nodes.count),
      .d.selectors = lf_new_unset(ctx, plan->num_selectors),
      .d.convergent_before = lf_new(ctx, uint32_t, (size_t)plan->num_ops + 1),
      .d.arm_of = lf_new(ctx, uint32_t, num_blocks),
      .first_phi = lf_new(ctx, uint32_t, (size_t)num_blocks + 1),
      .body_end = lf_new(ctx, uint32_t, layout.nodes.count),
      .exit_end = lf_new(ctx, uint32_t, layout.nodes.count),
   };

   assert(num_blocks && plan->num_ops && plan->depth <= LF_MAX_DEPTH);
   lf_reserve(ctx, &a.d.words, function->end - function->start);
   collect_phis(&a);
   draft_nodes(&a);

   lf_spv_ssa_solve(a.d.ssa);
   for (uint32_t i = 0; i < a.d.operands.count; i++) {
      uint32_t *word = &a.d.words.data[a.d.operands.data[i]];
      *word = lf_spv_ssa_id(a.d.ssa, *word);
   }
   for (uint32_t i = 0; i < a.phis.count; i++)
      a.phis.data[i].value = lf_spv_ssa_id(a.d.ssa, a.phis.data[i].value);

   emit_words(&a, function->start, function->blocks[0].label - function->start);
   for (uint32_t node = 0; node < layout.nodes.count; node++)
      emit_node(&a, node);
   emit_words(&a, function->tail, function->end - function->tail);
}
