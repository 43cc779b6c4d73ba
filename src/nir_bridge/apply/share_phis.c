/* SPDX-License-Identifier: MIT */

/* Lets phis share a register where each is undefined for the other's lanes.
 *
 * Lanes that are heading for different blocks meet on the way, and often carry the
 * same value: phi(a, b) for one block and phi(undef, b) for the other. The first
 * serves both. nir_opt_cse() only joins phis that are the same throughout.
 */

#include "nir_bridge/apply/bridge.h"

/* Of a value's uses, so many are tried. */
#define MAX_TRIES 16

static bool
is_undefined(const nir_phi_src *source)
{
   return nir_src_is_undef(source->src);
}

/* Each of them has its sources in the order of the flow's predecessors. */
#define foreach_pair(a, b, first, second)                              \
   for (struct exec_node *left = exec_list_get_head(&(first)->srcs),   \
                         *right = exec_list_get_head(&(second)->srcs); \
        !exec_node_is_tail_sentinel(left) &&                           \
        ((a) = exec_node_data(nir_phi_src, left, node),                \
        (b) = exec_node_data(nir_phi_src, right, node), true);         \
        left = left->next, right = right->next)

static bool
join(nir_phi_instr *phi, nir_phi_instr *other)
{
   nir_phi_src *a, *b;

   foreach_pair(a, b, phi, other) {
      if (a->src.ssa != b->src.ssa && !is_undefined(a) && !is_undefined(b))
         return false;
   }
   foreach_pair(a, b, phi, other) {
      if (is_undefined(b))
         nir_src_rewrite(&b->src, a->src.ssa);
   }
   nir_def_replace(&phi->def, &other->def);
   return true;
}

static bool
join_by_value(nir_phi_instr *phi, nir_def *value)
{
   unsigned tries = 0;

   list_for_each_entry_rev(nir_src, use, &value->uses, use_link) {
      nir_instr *user = nir_src_is_if(use) ? NULL : nir_src_parent_instr(use);
      if (user && user != &phi->instr && user->block == phi->instr.block &&
          user->type == nir_instr_type_phi && join(phi, nir_instr_as_phi(user)))
         return true;
      if (++tries == MAX_TRIES)
         break;
   }
   return false;
}

static void
share(const struct lf_flow *flow, nir_phi_instr *phi)
{
   nir_def *value = NULL;
   bool has_several = false;

   nir_foreach_phi_src(source, phi) {
      if (is_undefined(source))
         continue;
      has_several |= value && value != source->src.ssa;
      value = source->src.ssa;
   }
   if (!value)
      return;

   const uint32_t home = nir_def_block(value)->index, node = phi->instr.block->index;
   if (!has_several && home != node && lf_flow_dominates(flow, home, node))
      nir_def_replace(&phi->def, value);
   else
      join_by_value(phi, value);
}

void
lf_nir_share_phis(const struct lf_nir_values *values)
{
   for (uint32_t node = 0; node < values->nodes.count; node++) {
      nir_foreach_phi_safe(phi, values->nodes.data[node])
         share(&values->flow, phi);
   }
}
