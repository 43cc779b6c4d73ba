/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_BITCODE_CONTAINER_H
#define LF_DXIL_BITCODE_CONTAINER_H

#include "base/bytes.h"

/* Whether the bytes start as a container or as bare bitcode does. */
bool lf_is_dxil(struct lf_bytes bytes);

/* The bitcode in a container, or the bytes themselves if they are bitcode. */
struct lf_bytes lf_dxil_find_bitcode(struct lf_context *ctx, struct lf_bytes bytes);

/* The first part with that name. Its data is NULL if there is none. */
struct lf_bytes lf_dxil_find_part(struct lf_context *ctx, struct lf_bytes bytes, const char *name);

/* Fails, calling `whole` by its name, unless the range is in it. */
struct lf_bytes lf_slice(struct lf_context *ctx, struct lf_bytes whole, const char *name,
                         uint64_t offset, uint64_t size);

#endif
