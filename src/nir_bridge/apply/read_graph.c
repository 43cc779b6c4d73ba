/* SPDX-License-Identifier: MIT */

/* Reads the graph off an unstructured NIR function, as spirv_to_nir makes it:
 * every block reachable, no phis, and each switch a chain of tests. Such a chain
 * becomes one block again, whose successors are the cases and then the default.
 */

#include "nir_bridge/apply/bridge.h"

static bool
is_convergent(nir_instr *instr)
{
   switch (instr->type) {
   case nir_instr_type_intrinsic: {
      const nir_intrinsic_instr *intrinsic = nir_instr_as_intrinsic(instr);
      return intrinsic->intrinsic == nir_intrinsic_barrier ||
             nir_intrinsic_has_semantic(intrinsic, NIR_INTRINSIC_SUBGROUP) ||
             nir_intrinsic_has_semantic(intrinsic, NIR_INTRINSIC_QUADGROUP);
   }
   case nir_instr_type_tex:
      return nir_tex_instr_has_implicit_derivative(nir_instr_as_tex(instr));
   case nir_instr_type_call:
   case nir_instr_type_cmat_call:
      return true;
   default:
      return false;
   }
}

static void
note_instruction(struct lf_context *ctx, struct lf_nir_function *function, nir_instr *instr)
{
   if (instr->type == nir_instr_type_deref) {
      nir_deref_instr *deref = nir_instr_as_deref(instr);
      if (deref->deref_type == nir_deref_type_var && deref->modes == nir_var_function_temp)
         lf_push(ctx, &function->locals, deref);
   } else if (instr->type == nir_instr_type_intrinsic) {
      function->has_demote |= nir_instr_as_intrinsic(instr)->intrinsic == nir_intrinsic_demote;
   }
}

static bool
only_computes(nir_block *block)
{
   nir_foreach_instr(instr, block) {
      if (instr->type != nir_instr_type_alu && instr->type != nir_instr_type_load_const &&
          instr->type != nir_instr_type_jump)
         return false;
   }
   return true;
}

/* A switch's chain ends in an empty block. Every block of the input has a nop. */
static bool
is_switch(nir_block *block)
{
   while (lf_nir_jump(block)->type == nir_jump_goto_if) {
      nir_block *next = lf_nir_jump(block)->else_target;
      if (nir_block_num_preds(next) != 1 || !only_computes(next))
         return false;
      if (exec_list_is_singular(&next->instr_list))
         return lf_nir_jump(next)->type == nir_jump_goto;
      block = next;
   }
   return false;
}

nir_alu_instr *
lf_nir_case_test(nir_def *condition)
{
   nir_alu_instr *either = nir_def_as_alu_or_null(condition);
   if (!either || either->op != nir_op_ior || !nir_src_is_const(either->src[0].src) ||
       nir_src_as_bool(either->src[0].src))
      return NULL;

   nir_alu_instr *test = nir_def_as_alu_or_null(either->src[1].src.ssa);
   return test && test->op == nir_op_ieq && test->src[0].src.ssa->bit_size == 32 &&
                nir_src_is_const(test->src[1].src)
             ? test
             : NULL;
}

static bool
is_numbered(nir_block *block)
{
   const nir_alu_instr *before = NULL;

   for (const nir_jump_instr *jump = lf_nir_jump(block); jump->type == nir_jump_goto_if;
        jump = lf_nir_jump(jump->else_target)) {
      const nir_alu_instr *test = lf_nir_case_test(jump->condition.ssa);
      if (!test || jump->else_target->index != LF_NONE)
         return false;
      if (before && (test->src[0].src.ssa != before->src[0].src.ssa ||
                     (uint32_t)nir_src_as_uint(test->src[1].src) !=
                        (uint32_t)nir_src_as_uint(before->src[1].src) + 1))
         return false;
      before = test;
   }
   return before != NULL;
}

static bool
is_nop(const nir_instr *instr)
{
   return instr->type == nir_instr_type_intrinsic &&
          nir_instr_as_intrinsic(instr)->intrinsic == nir_intrinsic_nop;
}

/* Roughly how many of the GPU's instructions it becomes. */
static uint32_t
size_of(const nir_instr *instr)
{
   if (instr->type == nir_instr_type_alu) {
      const nir_alu_instr *alu = nir_instr_as_alu(instr);
      return nir_op_is_vec_or_mov(alu->op) ? 0 : alu->def.num_components;
   }
   return instr->type != nir_instr_type_load_const && instr->type != nir_instr_type_deref &&
          !is_nop(instr);
}

/* A block of the input has one nop, and with debug information one more for each instruction. */
static void
add_block(struct lf_graph_builder *builder, struct lf_nir_function *function, nir_block *block)
{
   uint32_t flags = 0, size = 0;
   bool has_nop = false;

   nir_foreach_instr(instr, block) {
      note_instruction(builder->ctx, function, instr);
      flags |= is_convergent(instr) ? LF_BLOCK_CONVERGENT : 0;
      size += size_of(instr);
      has_nop |= is_nop(instr);
   }
   lf_graph_add_block(builder, flags, size + has_nop);

   for (const nir_jump_instr *jump = lf_nir_jump(block);; jump = lf_nir_jump(jump->else_target)) {
      if (jump->target && jump->target != function->impl->end_block)
         lf_graph_add_edge(builder, jump->target->index);
      if (jump->type != nir_jump_goto_if)
         return;
      if (jump->else_target->index != LF_NONE) {
         lf_graph_add_edge(builder, jump->else_target->index);
         return;
      }
   }
}

struct lf_nir_function
lf_nir_read_graph(struct lf_context *ctx, nir_function_impl *impl)
{
   LF_VEC(nir_block *) blocks = {0};

   nir_foreach_block_unstructured(block, impl)
      block->index = 0;
   nir_foreach_block_unstructured(block, impl) {
      if (block->index == LF_NONE)
         continue;
      block->index = blocks.count;
      lf_push(ctx, &blocks, block);

      if (!is_switch(block))
         continue;
      for (nir_block *test = block; lf_nir_jump(test)->type == nir_jump_goto_if;) {
         test = lf_nir_jump(test)->else_target;
         test->index = LF_NONE;
      }
   }

   struct lf_nir_function function = {.impl = impl, .blocks = blocks.data};
   struct lf_graph_builder builder = {.ctx = ctx};
   bool *numbered = lf_new(ctx, bool, blocks.count);
   for (uint32_t i = 0; i < blocks.count; i++) {
      add_block(&builder, &function, blocks.data[i]);
      numbered[i] = is_numbered(blocks.data[i]);
   }

   function.graph = lf_graph_finish(&builder);
   function.source = (struct lf_source){.is_numbered = numbered, .num_blocks = blocks.count};
   function.flags = builder.flags.data;
   return function;
}
