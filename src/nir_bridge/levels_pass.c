/* SPDX-License-Identifier: MIT */

/* Structurizes with a level stack and a multi-loop bypass: see levels.c.
 *
 * A function that it cannot take, such as one that would nest too deep, stays
 * unstructured for nir_lower_goto_ifs().
 */

#include "nir_bridge/bridge.h"

bool nir_lower_goto_ifs_levels(nir_shader *shader);

bool
nir_lower_goto_ifs_levels(nir_shader *shader)
{
   bool progress = false;

   nir_foreach_function_impl(impl, shader) {
      struct lf_error error;
      if (impl->structured) {
         nir_no_progress(impl);
         continue;
      }
      if (lf_nir_structurize(impl, lf_builtin_structurizer("levels"), NULL, &error) ==
          LF_NIR_RUINED)
         abort();
      progress |= impl->structured;
   }
   return progress;
}
