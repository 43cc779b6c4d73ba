/* SPDX-License-Identifier: MIT */

#ifndef LF_LAB_TRANSLATE_DOT_H
#define LF_LAB_TRANSLATE_DOT_H

#include "spirv/module/module.h"
#include "structurize/structurize.h"

/* Each function's graph in Graphviz's language. Unless `structurizer` is NULL, the
 * constructs of its plan are boxes around the blocks.
 */
struct lf_bytes draw_module(struct lf_context *ctx, const struct lf_spv_module *module,
                            const struct lf_structurizer *structurizer);

#endif
