/* SPDX-License-Identifier: MIT */

#ifndef LF_NIR_BRIDGE_OPENCL_OPTIMIZE_H
#define LF_NIR_BRIDGE_OPENCL_OPTIMIZE_H

#include "nir.h"

/* Takes a kernel or a library as spirv_to_nir leaves it. Returns false for a kernel with recursion.
 */
bool lf_opencl_optimize(nir_shader *shader);

#endif
