/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_SHADER_SUBOBJECTS_H
#define LF_DXIL_SHADER_SUBOBJECTS_H

#include "base/bytes.h"
#include "base/context.h"
#include "leapfrog/layer.h"

typedef LF_VEC(struct lf_subobject) lf_subobject_vec;

/* Of a container. The names point into it. */
lf_subobject_vec lf_dxil_read_subobjects(struct lf_context *ctx, struct lf_bytes container);

#endif
