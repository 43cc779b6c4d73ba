/* SPDX-License-Identifier: MIT */

/* A hash table from keys of any number of words to one word. Nothing is ever taken out. */

#ifndef LF_BASE_TABLE_H
#define LF_BASE_TABLE_H

#include "base/context.h"

/* All zeros is the empty one. */
struct lf_table {
   lf_u32_vec entries; /* each is its value, the length of its key, and the key */
   uint32_t *slots;    /* offsets into `entries`, or UINT32_MAX */
   uint32_t num_slots, num_entries;
};

/* Returns where the key's value is kept, until the next call. A new key is copied, and has the
 * value UINT32_MAX. One table must always use the same context.
 */
uint32_t *lf_table_at(struct lf_context *ctx, struct lf_table *table, const uint32_t *key,
                      uint32_t length);

#endif
