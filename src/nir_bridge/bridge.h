/* SPDX-License-Identifier: MIT */

#ifndef LF_NIR_BRIDGE_BRIDGE_H
#define LF_NIR_BRIDGE_BRIDGE_H

#include "nir.h"

#include "nir_bridge/figures.h"
#include "structurize/structurize.h"

struct lf_nir_function {
   nir_function_impl *impl;
   struct lf_graph graph;
   uint32_t *flags;             /* the graph's */
   const uint32_t *loop_merges; /* as for lf_structurize() */
   nir_block **blocks;
};

/* Successor 0 of a conditional block is the one taken when its condition holds. */
struct lf_nir_function lf_nir_read_graph(struct lf_context *ctx, nir_function_impl *impl);

/* Adds the controls and declared loops that the jumps hold. */
void lf_nir_read_hints(struct lf_context *ctx, struct lf_nir_function *function);

/* Moves the function's instructions into the ifs and loops of the plan. */
void lf_nir_rebuild(struct lf_context *ctx, const struct lf_nir_function *function,
                    const struct lf_plan *plan);

/* Makes every definition dominate its uses again. */
void lf_nir_repair(struct lf_context *ctx, nir_function_impl *impl);

/* All of the above. Returns false, with `error` set, if it failed. Of the
 * figures it sets those of the plan.
 */
bool lf_nir_structurize(nir_function_impl *impl, const struct lf_structurizer *structurizer,
                        struct lf_figures *figures, struct lf_error *error);

#endif
