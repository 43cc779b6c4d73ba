/* SPDX-License-Identifier: MIT */

#include "nir_bridge/apply/bridge.h"

void
lf_nir_read_function(struct lf_context *ctx, struct lf_nir_pass *pass, nir_function_impl *impl)
{
   pass->function = lf_nir_read_graph(ctx, impl);
   lf_nir_read_hints(ctx, &pass->function);

   pass->values = (struct lf_nir_values){ctx, impl, .phis = {ctx, &pass->values.flow}};
   pass->phis = lf_nir_read_phis(&pass->values, &pass->function);
   pass->function.source.repeats = pass->phis.repeats;
}

void
lf_nir_apply_plan(struct lf_nir_pass *pass, const struct lf_plan *plan)
{
   /* spirv_to_nir's way on from an OpKill may pass results by, too. */
   if (lf_nir_rebuild(&pass->values, &pass->function, &pass->phis, plan) ||
       pass->function.has_demote)
      lf_nir_repair(&pass->values);
   lf_nir_solve(&pass->values);
   lf_nir_share_phis(&pass->values);
}
