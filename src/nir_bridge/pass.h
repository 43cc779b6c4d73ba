/* SPDX-License-Identifier: MIT */

#ifndef LF_NIR_BRIDGE_PASS_H
#define LF_NIR_BRIDGE_PASS_H

#include "nir.h"

#include "nir_bridge/figures.h"
#include "structurize/structurize.h"

enum lf_nir_outcome {
   LF_NIR_STRUCTURED,
   LF_NIR_UNCHANGED, /* there is no plan, so another structurizer may try */
   LF_NIR_RUINED,    /* memory ran out while the plan was applied */
};

/* `error` is set if it failed. Of the figures, which may be NULL, it sets those of the plan. */
enum lf_nir_outcome lf_nir_structurize(nir_function_impl *impl,
                                       const struct lf_structurizer *structurizer,
                                       struct lf_figures *figures, struct lf_error *error);

#endif
