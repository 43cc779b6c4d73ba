/* SPDX-License-Identifier: MIT */

#include "lab/io/base64.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void
print_base64(struct lf_text *out, struct lf_bytes bytes)
{
   for (size_t at = 0; at < bytes.size; at += 3) {
      const size_t count = LF_MIN(bytes.size - at, 3);
      uint32_t bits = 0;
      for (size_t i = 0; i < count; i++)
         bits |= bytes.data[at + i] << (16 - 8 * i);
      for (size_t i = 0; i < 4; i++)
         lf_push(out->ctx, &out->chars, i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
   }
}

struct lf_bytes
decode_base64(struct lf_context *ctx, const char *text)
{
   const size_t length = strspn(text, digits);
   uint8_t *data = lf_new(ctx, uint8_t, length);
   size_t size = 0;

   for (uint32_t i = 0, bits = 0; i < length; i++) {
      bits = bits << 6 | (strchr(digits, text[i]) - digits);
      if (i % 4)
         data[size++] = bits >> (6 - 2 * (i % 4));
   }
   return (struct lf_bytes){data, size};
}
