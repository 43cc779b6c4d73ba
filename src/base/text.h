/* SPDX-License-Identifier: MIT */

#ifndef LF_BASE_TEXT_H
#define LF_BASE_TEXT_H

#include <string.h>

#include "base/bytes.h"

/* The first letter settles most cases without a call. */
static inline bool
lf_has_prefix(const char *text, const char *prefix)
{
   return !*prefix || (*text == *prefix && !strncmp(text, prefix, strlen(prefix)));
}

/* A growing string. */
struct lf_text {
   struct lf_context *ctx;
   LF_VEC(char) chars;
};

void lf_print(struct lf_text *text, const char *format, ...) LF_PRINTF(2, 3);

static inline struct lf_bytes
lf_text_bytes(const struct lf_text *text)
{
   return (struct lf_bytes){(const uint8_t *)text->chars.data, text->chars.count};
}

#endif
