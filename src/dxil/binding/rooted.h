/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_BINDING_ROOTED_H
#define LF_DXIL_BINDING_ROOTED_H

#include "dxil/binding/root_signature.h"

/* Places resources where the root signatures have them. Either may be NULL. `rest` gives the
 * heaps, the static samplers, and without a global root signature whatever the local one lacks.
 */
const struct lf_binder *lf_root_binder(struct lf_context *ctx,
                                       const struct lf_root_signature *global,
                                       const struct lf_root_signature *local,
                                       const struct lf_binder *rest);

/* The sets in which that binder leaves bindings of their own to registers. */
lf_u32_vec lf_sets_of_registers(struct lf_context *ctx, const struct lf_root_signature *global,
                                const struct lf_root_signature *local,
                                const lf_dxil_resource_vec *resources);

#endif
