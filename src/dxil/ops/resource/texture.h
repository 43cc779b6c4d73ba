/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_OPS_RESOURCE_TEXTURE_H
#define LF_DXIL_OPS_RESOURCE_TEXTURE_H

#include "dxil/ops/call.h"

/* These serve typed buffers too. The arguments hold the coordinates. */
void lf_load_texel(struct lf_lowering *l, const struct lf_call *call, const uint32_t *coordinates,
                   uint32_t level_or_sample);
void lf_store_texel(struct lf_lowering *l, const struct lf_call *call, const uint32_t *coordinates,
                    const uint32_t *values);
uint32_t lf_texel_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                          uint32_t type, const uint32_t *coordinates);
void lf_lower_image_size(struct lf_lowering *l, const struct lf_call *call);

/* Gives a texel of type `type`. If the call's status is used, that is in `status`. */
uint32_t lf_read_image(struct lf_lowering *l, SpvOp op, uint32_t type, const uint32_t *words,
                       uint32_t count, uint32_t *status);

#endif
