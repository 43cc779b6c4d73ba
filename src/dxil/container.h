/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_CONTAINER_H
#define LF_DXIL_CONTAINER_H

#include "dxil/dxil.h"

/* The bitcode in a container, or the bytes themselves if they are bitcode. */
struct lf_bytes lf_dxil_find_bitcode(struct lf_context *ctx, struct lf_bytes bytes);

#endif
