/* SPDX-License-Identifier: MIT */

#ifndef LF_BASE_FILE_H
#define LF_BASE_FILE_H

#include "base/context.h"

#define LF_MAX_FILE_SIZE (256u << 20)

struct lf_bytes {
   const uint8_t *data;
   size_t size;
};

/* The data is aligned for any type, and is followed by a zero byte. */
struct lf_bytes lf_read_file(struct lf_context *ctx, const char *path);

static inline uint32_t
lf_read_u32(const uint8_t *bytes)
{
   return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
