/* SPDX-License-Identifier: MIT */

#ifndef LF_BASE_BYTES_H
#define LF_BASE_BYTES_H

#include <string.h>

#include "base/context.h"

/* Of an input, be it a file or a caller's memory. */
#define LF_MAX_FILE_SIZE (256u << 20)

struct lf_bytes {
   const uint8_t *data;
   size_t size;
};

static inline struct lf_bytes
lf_string_bytes(const char *text)
{
   return (struct lf_bytes){(const uint8_t *)text, strlen(text)};
}

static inline uint32_t
lf_read_u32(const uint8_t *bytes)
{
   return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
