/* SPDX-License-Identifier: MIT */

/* What ray queries and hit objects share with the ray-tracing stages. */

#ifndef LF_DXIL_OPS_RESOURCE_RAY_H
#define LF_DXIL_OPS_RESOURCE_RAY_H

#include "dxil/ops/call.h"

/* The argument after it must be the ray's flags. */
uint32_t lf_acceleration_structure(struct lf_lowering *l, const struct lf_call *call, uint32_t arg);
/* The payload is the last argument. It is copied to a variable of its own, whose id replaces the
 * last word, and back.
 */
void lf_call_with_payload(struct lf_lowering *l, const struct lf_call *call, SpvOp op,
                          uint32_t *words, size_t count);

/* `hit_object` is a pointer, or 0 if the instruction takes none. */
void lf_trace_ray(struct lf_lowering *l, const struct lf_call *call, SpvOp op, uint32_t hit_object);

uint32_t lf_transform_type(struct lf_lowering *l);
/* The argument and the next are a row and a column of D3D's 3x4 matrix. */
uint32_t lf_transform_element(struct lf_lowering *l, const struct lf_call *call, uint32_t matrix,
                              uint32_t arg);

#endif
