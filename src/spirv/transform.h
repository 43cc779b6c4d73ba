/* SPDX-License-Identifier: MIT */

/* Whole modules, from one form of control flow to the other. */

#ifndef LF_SPIRV_TRANSFORM_H
#define LF_SPIRV_TRANSFORM_H

#include "spirv/module.h"
#include "structurize/structurize.h"

/* Takes structured and unstructured modules alike. */
lf_u32_vec lf_spv_structurize(struct lf_context *ctx, const struct lf_spv_module *module,
                              const struct lf_structurizer *structurizer);

/* Drops the merge instructions and declares the extension. Fails where that
 * would change which lanes run a convergent block together.
 */
lf_u32_vec lf_spv_unstructure(struct lf_context *ctx, const struct lf_spv_module *module);

#endif
