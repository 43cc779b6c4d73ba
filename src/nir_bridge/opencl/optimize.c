/* SPDX-License-Identifier: MIT */

/* Counts straight after a structurizer would say little: Mesa's pass leaves its selectors and the
 * input's phis as variables, and ours makes SSA of them. So every side gets the same passes, those
 * that Rusticl runs before it lowers anything for a device.
 */

#include "nir_bridge/opencl/optimize.h"

static bool
calls_marked_function(nir_function_impl *impl)
{
   nir_foreach_block(block, impl) {
      nir_foreach_instr(instr, block) {
         if (instr->type == nir_instr_type_call && nir_instr_as_call(instr)->callee->pass_flags)
            return true;
      }
   }
   return false;
}

/* Inlining would not end. This unmarks the functions from the leaves up, so any that are left lead
 * to a circle of calls.
 */
static bool
has_recursion(nir_shader *shader)
{
   nir_foreach_function(function, shader) function->pass_flags = function->impl != NULL;

   bool is_any_left, progress;
   do {
      is_any_left = progress = false;
      nir_foreach_function(function, shader)
      {
         if (function->pass_flags && !calls_marked_function(function->impl)) {
            function->pass_flags = false;
            progress = true;
         }
         is_any_left |= function->pass_flags;
      }
   } while (progress && is_any_left);
   return is_any_left;
}

/* A call of a function that the module only declares, such as one of libclc, stays a call. */
static void
inline_into_kernel(nir_shader *shader)
{
   NIR_PASS(_, shader, nir_inline_functions);
   nir_foreach_function_safe(function, shader)
   {
      if (function->impl && !function->is_entrypoint)
         exec_node_remove(&function->node);
   }
}

static bool
optimize_variables(nir_shader *shader)
{
   bool progress = false;

   NIR_PASS(progress, shader, nir_opt_copy_prop);
   NIR_PASS(progress, shader, nir_opt_copy_prop_vars);
   NIR_PASS(progress, shader, nir_opt_dead_write_vars);
   NIR_PASS(progress, shader, nir_opt_deref);
   NIR_PASS(progress, shader, nir_opt_dce);
   NIR_PASS(progress, shader, nir_opt_undef);
   NIR_PASS(progress, shader, nir_opt_constant_folding);
   NIR_PASS(progress, shader, nir_opt_cse);
   NIR_PASS(_, shader, nir_split_var_copies);
   NIR_PASS(progress, shader, nir_lower_var_copies);
   NIR_PASS(progress, shader, nir_lower_vars_to_ssa);
   return progress;
}

static bool
optimize_ssa(nir_shader *shader)
{
   const nir_opt_peephole_select_options selects = {
      .limit = 8,
      .indirect_load_ok = true,
      .expensive_alu_ok = true,
   };
   bool progress = false;

   NIR_PASS(progress, shader, nir_opt_phi_precision);
   NIR_PASS(progress, shader, nir_opt_algebraic);
   NIR_PASS(progress, shader, nir_opt_algebraic_integer_promotion);
   NIR_PASS(progress, shader, nir_opt_if, nir_opt_if_optimize_phi_true_false);
   NIR_PASS(progress, shader, nir_opt_dead_cf);
   NIR_PASS(progress, shader, nir_opt_remove_phis);
   NIR_PASS(progress, shader, nir_opt_peephole_select, &selects);
   NIR_PASS(progress, shader, nir_lower_vec3_to_vec4, nir_var_mem_generic | nir_var_uniform);
   return progress;
}

bool
lf_opencl_optimize(nir_shader *shader)
{
   bool is_kernel = false;
   nir_foreach_function(function, shader) is_kernel |= function->is_entrypoint;
   if (is_kernel && has_recursion(shader))
      return false;

   NIR_PASS(_, shader, nir_lower_variable_initializers, nir_var_function_temp);
   NIR_PASS(_, shader, nir_lower_returns);
   if (is_kernel)
      inline_into_kernel(shader);

   bool progress;
   do {
      progress = optimize_variables(shader);
      progress |= optimize_ssa(shader);
   } while (progress);
   NIR_PASS(_, shader, nir_remove_dead_variables, nir_var_function_temp, NULL);

   nir_foreach_function_impl(impl, shader) {
      nir_index_ssa_defs(impl);
      nir_index_blocks(impl);
   }
   return true;
}
