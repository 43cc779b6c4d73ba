/* SPDX-License-Identifier: MIT */

/* Whole modules, from one form of control flow to the other. */

#ifndef LF_SPIRV_APPLY_TRANSFORM_H
#define LF_SPIRV_APPLY_TRANSFORM_H

#include "base/text.h"
#include "spirv/module/module.h"
#include "structurize/structurize.h"

/* Takes structured and unstructured modules alike. `guards_loops` is LF_OPTION_GUARD_LOOPS. */
lf_u32_vec lf_spv_structurize(struct lf_context *ctx, const struct lf_spv_module *module,
                              const struct lf_structurizer *structurizer, bool guards_loops);

/* Each function's graph, and unless the structurizer is NULL the plan that it makes. */
void lf_spv_print_plans(struct lf_text *out, const struct lf_spv_module *module,
                        const struct lf_structurizer *structurizer);

/* Drops the merge instructions and declares the extension. Fails where that
 * would change which lanes run a convergent block together.
 */
lf_u32_vec lf_spv_unstructure(struct lf_context *ctx, const struct lf_spv_module *module);

#endif
