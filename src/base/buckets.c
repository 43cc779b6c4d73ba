/* SPDX-License-Identifier: MIT */

#include "base/buckets.h"

struct lf_buckets
lf_buckets_create(struct lf_context *ctx, const uint32_t *order, uint32_t count,
                  const uint32_t *keys, uint32_t num_keys)
{
   uint32_t *first = lf_new(ctx, uint32_t, (size_t)num_keys + 1);
   for (uint32_t i = 0; i < count; i++) {
      const uint32_t key = keys[order ? order[i] : i];
      if (key < num_keys)
         first[key]++;
   }
   for (uint32_t key = 0; key < num_keys; key++)
      first[key + 1] += first[key];

   /* Each entry of `first` moves from the end of its bucket to the start. */
   uint32_t *items = lf_new(ctx, uint32_t, first[num_keys]);
   for (uint32_t i = count; i-- > 0;) {
      const uint32_t item = order ? order[i] : i;
      if (keys[item] < num_keys)
         items[--first[keys[item]]] = item;
   }
   return (struct lf_buckets){first, items};
}
