/* SPDX-License-Identifier: MIT */

#ifndef LF_API_REFLECT_H
#define LF_API_REFLECT_H

#include "dxil/dxil.h"
#include "rdna/rdna.h"
#include "spirv/module/module.h"

/* What a module does not keep of the code that it was made from. Each front end fills in its own.
 */
struct lf_origin {
   struct lf_dxil_facts dxil;
   struct lf_rdna_facts rdna;
};

/* The result points into neither argument. */
struct lf_shader_info lf_describe(struct lf_context *ctx, const struct lf_spv_module *module,
                                  const struct lf_origin *origin);

#endif
