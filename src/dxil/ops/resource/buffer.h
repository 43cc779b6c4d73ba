/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_OPS_RESOURCE_BUFFER_H
#define LF_DXIL_OPS_RESOURCE_BUFFER_H

#include "dxil/ops/call.h"

/* A load from a buffer. The alignment is stated only if the buffer is reached by its address. */
uint32_t lf_load_from(struct lf_lowering *l, const struct lf_handle *handle, uint32_t pointer,
                      uint32_t type, uint32_t alignment);

#endif
