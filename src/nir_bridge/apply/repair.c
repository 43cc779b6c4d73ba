/* SPDX-License-Identifier: MIT */

/* Repairs SSA after blocks have moved.
 *
 * Drivers trace an image, a sampler or a buffer back to its variable, and cannot
 * do so through a phi. Whatever such a value is made of is made again at the
 * use. The other values get phis.
 */

#include "nir_bridge/apply/bridge.h"

struct repairer {
   struct lf_nir_values *values;
   uint32_t *variable_of; /* by result */

   nir_cursor before_user;
   uint32_t node;
   LF_VEC(nir_instr *) copies;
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

static uint32_t
variable_for(struct repairer *r, nir_def *result)
{
   uint32_t *variable = &r->variable_of[result->index];
   if (*variable == LF_NONE) {
      nir_def **value = lf_new(r->values->ctx, nir_def *, 1);
      *value = result;
      *variable = lf_nir_variable(r->values, LF_LIFETIME_RESULT, LF_NONE, result->num_components,
                                  result->bit_size);
      lf_nir_write(r->values, *variable, nir_def_block(result)->index, value);
   }
   return *variable;
}

static bool
repair_source(nir_src *source, void *data)
{
   struct repairer *r = data;
   nir_instr *maker = nir_def_instr(source->ssa);

   if (lf_flow_dominates(&r->values->flow, maker->block->index, r->node))
      return true;
   if (!is_made_again(maker)) {
      lf_nir_read(r->values, variable_for(r, source->ssa), r->node, (struct lf_nir_read){source});
      return true;
   }

   nir_instr *copy = nir_instr_clone(r->values->impl->function->shader, maker);
   nir_instr_insert(r->before_user, copy);
   nir_src_rewrite(source, nir_instr_def(copy));
   lf_push(r->values->ctx, &r->copies, copy);
   return true;
}

static void
repair_instruction(struct repairer *r, nir_instr *instr)
{
   r->before_user = nir_before_instr(instr);
   nir_foreach_src(instr, repair_source, r);
}

void
lf_nir_repair(struct lf_nir_values *values)
{
   struct repairer r = {values, lf_new_unset(values->ctx, values->impl->ssa_alloc)};

   for (; r.node < values->nodes.count; r.node++) {
      nir_block *block = values->nodes.data[r.node];
      nir_if *branch = nir_block_get_following_if(block);

      nir_foreach_instr(instr, block)
         repair_instruction(&r, instr);
      r.before_user = nir_after_block(block);
      if (branch)
         repair_source(&branch->condition, &r);
      while (r.copies.count)
         repair_instruction(&r, lf_pop(&r.copies));
   }
}
