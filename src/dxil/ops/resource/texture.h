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

/* The address is the id of all the coordinates, and counts from the descriptor's start. */
uint32_t lf_pointer_to_texel(struct lf_lowering *l, const struct lf_handle *handle,
                             enum lf_view view, uint32_t type, uint32_t address);

/* That argument is the texture, and the next the sampler. */
uint32_t lf_combine_with_sampler(struct lf_lowering *l, const struct lf_call *call, uint32_t arg);

/* Gives a texel of type `type`, and its tile's status unless `status` is NULL. */
uint32_t lf_read_image(struct lf_lowering *l, SpvOp op, uint32_t type, const uint32_t *words,
                       uint32_t count, uint32_t *status);

#endif
