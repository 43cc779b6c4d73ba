/* SPDX-License-Identifier: MIT */

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void
lf_print(struct lf_text *text, const char *format, ...)
{
   for (size_t needed = 1;;) {
      lf_reserve(text->ctx, &text->chars, needed);
      const size_t room = text->chars.capacity - text->chars.count;

      va_list args;
      va_start(args, format);
      const size_t length =
         (unsigned)vsnprintf(text->chars.data + text->chars.count, room, format, args);
      va_end(args);

      if (length < room) {
         text->chars.count += length;
         return;
      }
      needed = length + 1;
   }
}
