/* SPDX-License-Identifier: MIT */

/* Reads the graph off an unstructured NIR function, as spirv_to_nir makes it:
 * every block reachable, no phis, and each switch a chain of tests.
 */

#include "nir_bridge/bridge.h"

#include "spirv.h"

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

static uint32_t
hint_flags(const struct spirv_merge *merge)
{
   if (merge->is_loop) {
      return (merge->control & SpvLoopControlUnrollMask ? LF_BLOCK_UNROLL : 0) |
             (merge->control & SpvLoopControlDontUnrollMask ? LF_BLOCK_DONT_UNROLL : 0);
   }
   return (merge->control & SpvSelectionControlFlattenMask ? LF_BLOCK_FLATTEN : 0) |
          (merge->control & SpvSelectionControlDontFlattenMask ? LF_BLOCK_DONT_FLATTEN : 0);
}

static void
add_block(struct lf_graph_builder *builder, nir_function_impl *impl, nir_block *block,
          uint32_t flags)
{
   uint32_t size = 0;
   nir_foreach_instr(instr, block) {
      flags |= is_convergent(instr) ? LF_BLOCK_CONVERGENT : 0;
      size += instr->type != nir_instr_type_load_const && instr->type != nir_instr_type_deref;
   }
   lf_graph_add_block(builder, flags, size);

   const nir_jump_instr *jump = nir_instr_as_jump(nir_block_last_instr(block));
   if (jump->type != nir_jump_halt && jump->target != impl->end_block)
      lf_graph_add_edge(builder, jump->target->index);
   if (jump->type == nir_jump_goto_if)
      lf_graph_add_edge(builder, jump->else_target->index);
}

struct lf_nir_function
lf_nir_read_graph(struct lf_context *ctx, const struct spirv_structurizer_input *input)
{
   nir_function_impl *impl = input->impl;
   uint32_t count = 0;

   foreach_list_typed(nir_cf_node, node, node, &impl->body) {
      if (node->type != nir_cf_node_block)
         lf_unsupported(ctx, "an instruction of the function expands into control flow");
      nir_cf_node_as_block(node)->index = count++;
   }

   uint32_t *hints = lf_new(ctx, uint32_t, count), *loop_merges = lf_new_unset(ctx, count);
   for (unsigned i = 0; i < input->num_merges; i++) {
      const struct spirv_merge *merge = &input->merges[i];
      hints[merge->header->index] = hint_flags(merge);
      if (merge->is_loop && merge->merge)
         loop_merges[merge->header->index] = merge->merge->index;
   }

   struct lf_nir_function function = {.impl = impl, .blocks = lf_new(ctx, nir_block *, count)};
   struct lf_graph_builder builder = {.ctx = ctx};
   nir_foreach_block_unstructured(block, impl) {
      function.blocks[block->index] = block;
      add_block(&builder, impl, block, hints[block->index]);
   }

   function.graph = lf_graph_finish(&builder);
   function.loop_merges = input->merges_complete ? loop_merges : NULL;
   return function;
}
