/* SPDX-License-Identifier: MIT */

/* The lists of items and sides. */

#include "lab/experiment/experiment.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"

uint32_t
find_side(struct experiment *e, struct side side)
{
   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct side *known = &e->sides.data[i];
      if (!strcmp(known->name, side.name) && !strcmp(known->gpu, side.gpu) &&
          known->is_run == side.is_run && known->is_baseline == side.is_baseline)
         return i;
   }
   lf_push(e->ctx, &e->sides, side);
   return e->sides.count - 1;
}

struct outcome *
outcome_of(struct experiment *e, struct item *item, uint32_t side)
{
   while (item->outcomes.count <= side)
      lf_push(e->ctx, &item->outcomes, (struct outcome){0});
   return &item->outcomes.data[side];
}

const struct outcome *
known_outcome(const struct item *item, uint32_t side)
{
   const struct outcome *outcome = side < item->outcomes.count ? &item->outcomes.data[side] : NULL;
   return outcome && outcome->is_known ? outcome : NULL;
}

const struct outcome *
good_outcome(const struct item *item, uint32_t side)
{
   const struct outcome *outcome = known_outcome(item, side);
   return outcome && !outcome->error ? outcome : NULL;
}

uint64_t
mix_hash(uint64_t hash)
{
   hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
   return hash ^ hash >> 29;
}

uint32_t
shard_of(uint64_t hash, uint32_t num_shards)
{
   return mix_hash(hash) % num_shards;
}

static void
note_copy(struct experiment *e, struct item *item, const char *path)
{
   bool is_known = !strcmp(item->path, path);
   for (uint32_t i = 0; i < item->copies.count; i++)
      is_known |= !strcmp(item->copies.data[i], path);
   if (!is_known)
      lf_push(e->ctx, &item->copies, path);
}

struct item *
find_item(struct experiment *e, uint64_t tag, uint64_t hash, const char *path)
{
   const uint32_t key[] = {tag, hash, hash >> 32};
   uint32_t *slot = lf_table_at(e->ctx, &e->index, key, LF_ARRAY_SIZE(key));

   if (*slot == LF_NONE && !path)
      return NULL;
   if (*slot == LF_NONE) {
      *slot = e->items.count;
      lf_push(e->ctx, &e->items, (struct item){path, tag, hash});
   } else if (path) {
      note_copy(e, &e->items.data[*slot], path);
   }
   return &e->items.data[*slot];
}

struct lf_bytes
item_bytes(struct lf_context *ctx, const struct item *item)
{
   if (item->error)
      lf_fail(ctx, LF_ERROR_IO, "%s", item->error);
   if (item->tag)
      return lf_string_bytes(item->path);
   return item->bytes.data ? item->bytes : lf_read_file(ctx, item->path);
}

const char *
item_name(struct lf_context *ctx, const struct item *item)
{
   return item->tag ? lf_format(ctx, "%s:%016" PRIx64, item->path, item->hash) : item->path;
}

const char *
side_name(struct lf_context *ctx, const struct side *side)
{
   return side->is_baseline ? lf_format(ctx, "saved %s", side->name) : side->name;
}
