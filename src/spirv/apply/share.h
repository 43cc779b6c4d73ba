/* SPDX-License-Identifier: MIT */

/* Lets phis share a register where each is undefined for the other's lanes, as
 * nir_bridge/apply/share_phis.c does in the driver.
 */

#ifndef LF_SPIRV_APPLY_SHARE_H
#define LF_SPIRV_APPLY_SHARE_H

#include "base/context.h"

struct lf_spv_new_phi {
   uint32_t id, node;
   uint32_t type, decorations; /* only phis that agree in both are joined */
   uint32_t undefined;         /* the id that stands for no value, or 0 */
   uint32_t *operands, count;

   uint32_t same_as; /* the id of the phi that serves in its place, or 0 */
};

/* The phis must come in the order of their nodes, and all ids be below `bound`. This fills in
 * undefined operands, and sets `same_as`.
 */
void lf_spv_share_phis(struct lf_context *ctx, struct lf_spv_new_phi *phis, uint32_t count,
                       uint32_t bound);

#endif
