/* SPDX-License-Identifier: MIT */

#ifndef LF_BASE_FILE_H
#define LF_BASE_FILE_H

#include "base/bytes.h"

/* The data is aligned for any type, and is followed by a zero byte. */
struct lf_bytes lf_read_file(struct lf_context *ctx, const char *path);

#endif
