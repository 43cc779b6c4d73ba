/* SPDX-License-Identifier: MIT */

#include "base/table.h"

#include <string.h>

#define FIRST_SLOTS     256
#define COLLISION_STEPS 4

enum {
   ENTRY_VALUE,
   ENTRY_LENGTH,
   ENTRY_KEY,
};

/* The slot that has the key, or else the free one where it belongs. */
static uint32_t *
find_slot(struct lf_context *ctx, const struct lf_table *table, const uint32_t *key,
          uint32_t length)
{
   uint32_t hash = 0;
   for (uint32_t i = 0; i < length; i++)
      hash = (hash ^ key[i] ^ hash >> 15) * 0x9e3779b1;

   for (hash ^= hash >> 16;; hash++) {
      uint32_t *slot = &table->slots[hash & (table->num_slots - 1)];
      if (*slot == UINT32_MAX)
         return slot;

      const uint32_t *entry = table->entries.data + *slot;
      if (entry[ENTRY_LENGTH] == length && !memcmp(entry + ENTRY_KEY, key, length * sizeof(*key)))
         return slot;
      lf_spend(ctx, COLLISION_STEPS);
   }
}

static void
grow(struct lf_context *ctx, struct lf_table *table)
{
   table->num_slots = LF_MAX(4 * table->num_slots, FIRST_SLOTS);
   table->slots = lf_new_unset(ctx, table->num_slots);

   for (uint32_t at = 0; at < table->entries.count;) {
      const uint32_t *entry = table->entries.data + at;
      *find_slot(ctx, table, entry + ENTRY_KEY, entry[ENTRY_LENGTH]) = at;
      at += ENTRY_KEY + entry[ENTRY_LENGTH];
   }
}

uint32_t *
lf_table_at(struct lf_context *ctx, struct lf_table *table, const uint32_t *key, uint32_t length)
{
   if (2 * table->num_entries >= table->num_slots)
      grow(ctx, table);

   uint32_t *slot = find_slot(ctx, table, key, length);
   if (*slot == UINT32_MAX) {
      *slot = table->entries.count;
      table->num_entries++;
      lf_push(ctx, &table->entries, UINT32_MAX);
      lf_push(ctx, &table->entries, length);
      lf_append(ctx, &table->entries, key, length);
   }
   return &table->entries.data[*slot + ENTRY_VALUE];
}
