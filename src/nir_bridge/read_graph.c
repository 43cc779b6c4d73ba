/* SPDX-License-Identifier: MIT */

/* Reads the graph off an unstructured NIR function, as spirv_to_nir makes it:
 * every block reachable, no phis, and each switch a chain of tests.
 */

#include "nir_bridge/bridge.h"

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

static void
add_block(struct lf_graph_builder *builder, struct lf_nir_function *function, nir_block *block)
{
   uint32_t flags = 0, size = 0;
   nir_foreach_instr(instr, block) {
      note_instruction(builder->ctx, function, instr);
      flags |= is_convergent(instr) ? LF_BLOCK_CONVERGENT : 0;
      size += instr->type != nir_instr_type_load_const && instr->type != nir_instr_type_deref;
   }
   lf_graph_add_block(builder, flags, size);

   const nir_jump_instr *jump = nir_instr_as_jump(nir_block_last_instr(block));
   if (jump->type != nir_jump_halt && jump->target != function->impl->end_block)
      lf_graph_add_edge(builder, jump->target->index);
   if (jump->type == nir_jump_goto_if)
      lf_graph_add_edge(builder, jump->else_target->index);
}

struct lf_nir_function
lf_nir_read_graph(struct lf_context *ctx, nir_function_impl *impl)
{
   uint32_t count = 0;
   nir_foreach_block_unstructured(block, impl)
      block->index = count++;

   struct lf_nir_function function = {.impl = impl, .blocks = lf_new(ctx, nir_block *, count)};
   struct lf_graph_builder builder = {.ctx = ctx};
   nir_foreach_block_unstructured(block, impl) {
      function.blocks[block->index] = block;
      add_block(&builder, &function, block);
   }

   function.graph = lf_graph_finish(&builder);
   function.flags = builder.flags.data;
   return function;
}
