/* SPDX-License-Identifier: MIT */

#ifndef LF_LAB_IO_BASE64_H
#define LF_LAB_IO_BASE64_H

#include "base/text.h"

void print_base64(struct lf_text *out, struct lf_bytes bytes);

/* Stops at the first character that is no digit, such as the padding. */
struct lf_bytes decode_base64(struct lf_context *ctx, const char *text);

#endif
