/* SPDX-License-Identifier: MIT */

#ifndef LF_BASE_BUCKETS_H
#define LF_BASE_BUCKETS_H

#include "base/context.h"

/* Items grouped by key: those of key k are items[first[k]] up to, but without,
 * items[first[k + 1]].
 */
struct lf_buckets {
   uint32_t *first;
   uint32_t *items;
};

/* A stable counting sort of `order`, or of 0 to count - 1 if that is NULL, by
 * keys[item]. Items whose key is not below `num_keys` are left out.
 */
struct lf_buckets lf_buckets_create(struct lf_context *ctx, const uint32_t *order, uint32_t count,
                                    const uint32_t *keys, uint32_t num_keys);

#endif
