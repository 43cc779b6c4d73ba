/* SPDX-License-Identifier: MIT */

/* Finds the input's phis, which spirv_to_nir has made local variables of.
 *
 * Any variable will do that is loaded once, and is stored to in each predecessor of
 * that block.
 */

#include "nir_bridge/apply/bridge.h"

struct finder {
   struct lf_nir_values *values;
   const struct lf_nir_function *function;
   struct lf_nir_phis phis;
   lf_u32_vec load_blocks, write_blocks;

   const uint32_t *sources;  /* by edge */
   struct lf_buckets inward; /* each block's edges */

   /* The variable at hand. */
   nir_intrinsic_instr *load;
   LF_VEC(nir_intrinsic_instr *) stores;
   nir_intrinsic_instr **store_in; /* by block */
};

/* Derefs come in the order of the code, and each has one use. So the load is
 * known to come before its block's store.
 */
static bool
take_access(struct finder *f, nir_deref_instr *deref)
{
   if (!list_is_singular(&deref->def.uses))
      return list_is_empty(&deref->def.uses);

   nir_src *use = list_first_entry(&deref->def.uses, nir_src, use_link);
   if (nir_src_is_if(use) || nir_instr_next(&deref->instr) != nir_src_parent_instr(use) ||
       nir_src_parent_instr(use)->type != nir_instr_type_intrinsic)
      return false;

   nir_intrinsic_instr *access = nir_instr_as_intrinsic(nir_src_parent_instr(use));
   const uint32_t block = access->instr.block->index;
   if (access->intrinsic == nir_intrinsic_load_deref && !f->load && !f->store_in[block]) {
      f->load = access;
      return !nir_intrinsic_access(access);
   }
   if (access->intrinsic != nir_intrinsic_store_deref || use != &access->src[0])
      return false;

   lf_push(f->values->ctx, &f->stores, access);
   f->store_in[block] = access;
   return !nir_intrinsic_access(access) &&
          nir_intrinsic_write_mask(access) == nir_component_mask(access->num_components);
}

static bool
is_stored_on_every_way(const struct finder *f, uint32_t block)
{
   for (uint32_t i = f->inward.first[block]; i < f->inward.first[block + 1]; i++) {
      if (!f->store_in[f->sources[f->inward.items[i]]])
         return false;
   }
   return block != 0;
}

static void
add_phi(struct finder *f)
{
   struct lf_nir_values *v = f->values;
   const uint32_t block = f->load->instr.block->index;
   const uint32_t variable = lf_nir_variable(v, LF_LIFETIME_EDGE, block,
                                             f->load->def.num_components, f->load->def.bit_size);

   lf_push(v->ctx, &f->phis.loads, &f->load->def);
   lf_push(v->ctx, &f->load_blocks, block);

   const nir_def *before = NULL;
   for (uint32_t i = f->inward.first[block]; i < f->inward.first[block + 1]; i++) {
      const uint32_t from = f->sources[f->inward.items[i]];
      const nir_src value = f->store_in[from]->src[1];

      f->phis.repeats[block] +=
         value.ssa == before && !nir_src_is_const(value) && !nir_src_is_undef(value);
      before = value.ssa;
      lf_push(v->ctx, &f->phis.writes,
              (struct lf_nir_write){variable, &f->store_in[from]->src[1].ssa});
      lf_push(v->ctx, &f->write_blocks, from);
   }

   lf_push(v->ctx, &v->dead, &f->load->instr);
   for (uint32_t i = 0; i < f->stores.count; i++)
      lf_push(v->ctx, &v->dead, &f->stores.data[i]->instr);
}

static void
find_phis(struct finder *f)
{
   struct lf_context *ctx = f->values->ctx;
   const struct lf_nir_function *function = f->function;
   const uint32_t count = nir_function_impl_index_vars(function->impl);
   uint32_t *variable_of = lf_new(ctx, uint32_t, function->locals.count);

   for (uint32_t i = 0; i < function->locals.count; i++)
      variable_of[i] = function->locals.data[i]->var->index;
   const struct lf_buckets derefs =
      lf_buckets_create(ctx, NULL, function->locals.count, variable_of, count);

   for (uint32_t variable = 0; variable < count; variable++) {
      bool is_plain = true;
      for (uint32_t i = derefs.first[variable]; i < derefs.first[variable + 1] && is_plain; i++)
         is_plain = take_access(f, function->locals.data[derefs.items[i]]);
      if (is_plain && f->load && is_stored_on_every_way(f, f->load->instr.block->index))
         add_phi(f);

      f->load = NULL;
      while (f->stores.count)
         f->store_in[lf_pop(&f->stores)->instr.block->index] = NULL;
   }
}

struct lf_nir_phis
lf_nir_read_phis(struct lf_nir_values *values, const struct lf_nir_function *function)
{
   struct lf_context *ctx = values->ctx;
   const struct lf_graph *graph = &function->graph;
   struct finder f = {
      .values = values,
      .function = function,
      .phis.repeats = lf_new(ctx, uint32_t, graph->num_blocks),
      .sources = lf_edge_sources(ctx, graph),
      .inward =
         lf_buckets_create(ctx, NULL, lf_num_edges(graph), graph->successors, graph->num_blocks),
      .store_in = lf_new(ctx, nir_intrinsic_instr *, graph->num_blocks),
   };

   find_phis(&f);
   f.phis.loads_by_block =
      lf_buckets_create(ctx, NULL, f.load_blocks.count, f.load_blocks.data, graph->num_blocks);
   f.phis.writes_by_block =
      lf_buckets_create(ctx, NULL, f.write_blocks.count, f.write_blocks.data, graph->num_blocks);
   return f.phis;
}
