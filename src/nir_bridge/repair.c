/* SPDX-License-Identifier: MIT */

/* Repairs SSA after blocks have moved.
 *
 * Drivers trace an image, a sampler or a buffer back to its variable, and cannot
 * do so through a phi. Whatever such a value is made of is made again at the
 * use. The other values get phis.
 */

#include "nir_bridge/bridge.h"

struct repairer {
   struct lf_context *ctx;
   nir_instr *user;
   LF_VEC(nir_instr *) pending;
};

/* spirv_to_nir packs an image and a sampler in a vec2, and unpacks it by movs. */
static bool
is_packed_deref(nir_instr *instr)
{
   while (instr->type == nir_instr_type_alu) {
      const nir_alu_instr *alu = nir_instr_as_alu(instr);
      if (alu->op != nir_op_mov && alu->op != nir_op_vec2)
         return false;
      instr = nir_def_instr(alu->src[0].src.ssa);
   }
   return instr->type == nir_instr_type_deref;
}

static bool
is_made_again(nir_instr *instr)
{
   if (instr->type == nir_instr_type_intrinsic) {
      const nir_intrinsic_op op = nir_instr_as_intrinsic(instr)->intrinsic;
      return op == nir_intrinsic_vulkan_resource_index ||
             op == nir_intrinsic_vulkan_resource_reindex ||
             op == nir_intrinsic_load_vulkan_descriptor || op == nir_intrinsic_load_param;
   }
   return instr->type == nir_instr_type_load_const || instr->type == nir_instr_type_undef ||
          is_packed_deref(instr);
}

static bool
remake_source(nir_src *source, void *data)
{
   struct repairer *r = data;
   nir_instr *maker = nir_def_instr(source->ssa);
   if (nir_block_dominates(maker->block, r->user->block) || !is_made_again(maker))
      return true;

   nir_shader *shader = nir_cf_node_get_function(&maker->block->cf_node)->function->shader;
   nir_instr *copy = nir_instr_clone(shader, maker);
   nir_instr_insert_before(r->user, copy);
   nir_src_rewrite(source, nir_instr_def(copy));
   lf_push(r->ctx, &r->pending, copy);
   return true;
}

void
lf_nir_repair(struct lf_context *ctx, nir_function_impl *impl)
{
   struct repairer r = {.ctx = ctx};
   nir_metadata_require(impl, nir_metadata_control_flow);

   nir_foreach_block(block, impl) {
      nir_foreach_instr(instr, block) {
         lf_push(ctx, &r.pending, instr);
         while (r.pending.count) {
            r.user = lf_pop(&r.pending);
            nir_foreach_src(r.user, remake_source, &r);
         }
      }
   }

   nir_rematerialize_derefs_in_use_blocks_impl(impl);
   nir_repair_ssa_impl(impl);
   nir_lower_reg_intrinsics_to_ssa_impl(impl);
}
