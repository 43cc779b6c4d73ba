/* SPDX-License-Identifier: MIT */

/* Each number is its measure's index, and then its value in groups of seven bits. The value is the
 * number itself if that is whole, and otherwise the bits of the double.
 */

#include "lab/experiment/values.h"

#include <string.h>

#define IS_WHOLE 0x80
#define END      0x7f

static_assert(MAX_MEASURES <= END, "an index must fit beside IS_WHOLE");

void
clear_values(struct values *values)
{
   /* All ones is a NaN. */
   memset(values, 0xff, sizeof(*values));
}

static void
put(uint8_t *out, size_t *size, uint8_t byte)
{
   if (out)
      out[*size] = byte;
   ++*size;
}

size_t
pack_values(const struct values *values, uint8_t *out)
{
   size_t size = 0;

   for (uint32_t k = 0; k < MAX_MEASURES; k++) {
      const double value = values->of[k];
      const bool is_whole = value >= 0 && value < 0x1p63 && value == floor(value);
      uint64_t bits = is_whole ? (uint64_t)value : 0;
      if (isnan(value))
         continue;

      if (!is_whole)
         memcpy(&bits, &value, sizeof(bits));
      put(out, &size, k | (is_whole ? IS_WHOLE : 0));
      for (; bits > 0x7f; bits >>= 7)
         put(out, &size, bits | 0x80);
      put(out, &size, bits);
   }
   put(out, &size, END);
   return size;
}

void
unpack_values(const uint8_t *packed, struct values *values)
{
   clear_values(values);
   while (packed && *packed != END) {
      const uint8_t head = *packed++;
      uint64_t bits = 0;
      for (uint32_t shift = 0, more = true; more; shift += 7, packed++) {
         bits |= (uint64_t)(*packed & 0x7f) << shift;
         more = *packed & 0x80;
      }

      if (head & IS_WHOLE)
         values->of[head & ~IS_WHOLE] = (double)bits;
      else
         memcpy(&values->of[head], &bits, sizeof(bits));
   }

   for (uint32_t k = 0; k < num_known_measures; k++) {
      const uint8_t *parts = known_measures[k].ratio_of;
      if (parts[1])
         values->of[k] = ratio_in_percent(values->of[parts[0]], values->of[parts[1]]);
   }
}
