/* SPDX-License-Identifier: MIT */

/* The lists of items and sides, and what goes into them. */

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/ab/ab.h"
#include "fossil/archive.h"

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

static uint64_t
mix(uint64_t hash)
{
   hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
   return hash ^ hash >> 29;
}

/* Saved runs know a shader by this, so it must never change. */
static uint64_t
hash_bytes(const void *data, size_t size)
{
   uint64_t hash = mix(size + 1);
   for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
      uint64_t word = 0;
      memcpy(&word, (const uint8_t *)data + at, LF_MIN(size - at, sizeof(word)));
      hash = mix(mix(hash ^ word));
   }
   return hash;
}

static uint32_t *
slot_of(const struct experiment *e, uint64_t tag, uint64_t hash)
{
   for (uint64_t at = mix(hash);; at++) {
      uint32_t *slot = &e->slots[at & (e->num_slots - 1)];
      if (*slot == LF_NONE ||
          (e->items.data[*slot].hash == hash && e->items.data[*slot].tag == tag))
         return slot;
   }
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
   if (2 * e->items.count >= e->num_slots) {
      e->num_slots = LF_MAX(4 * e->num_slots, 256);
      e->slots = lf_new_unset(e->ctx, e->num_slots);
      for (uint32_t i = 0; i < e->items.count; i++)
         *slot_of(e, e->items.data[i].tag, e->items.data[i].hash) = i;
   }

   uint32_t *slot = slot_of(e, tag, hash);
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

/* NULL if it is another shard's, or has been added. */
static struct item *
add_live(struct experiment *e, uint64_t tag, uint64_t hash, const char *path, size_t size)
{
   if (mix(hash) % e->num_shards != e->shard)
      return NULL;

   struct item *item = find_item(e, tag, hash, path);
   if (item->is_live)
      return NULL;
   /* A saved run may know it by another name, which is then the copy's. */
   for (uint32_t i = 0; i < item->copies.count; i++) {
      if (!strcmp(item->copies.data[i], path))
         item->copies.data[i] = item->path;
   }
   item->path = path;
   item->is_live = true;
   item->size = size;
   return item;
}

struct input {
   struct experiment *experiment;
   const char *path;
};

static void
add_archive(struct lf_context *ctx, const struct input *input)
{
   const struct lf_archive archive = lf_archive_open(ctx, input->path);
   bool has_any = false;

   for (uint32_t i = 0; i < archive.entries.count; i++) {
      const struct lf_fossil_entry *entry = &archive.entries.data[i];
      if (lf_fossil_is_pipeline(entry->tag)) {
         add_live(input->experiment, entry->tag, entry->hash, input->path, 0);
         has_any = true;
      }
   }
   if (!has_any)
      lf_malformed(ctx, "the archive %s",
                   archive.is_cut_short ? "ends before its first pipeline" : "has no pipelines");
   if (archive.is_cut_short)
      report_error(input->path,
                   "warning: the archive ends in the middle of an entry, which is left out");
}

static bool
starts_as_archive(const char *path)
{
   uint8_t start[16];
   FILE *file = fopen(path, "rbe");
   if (!file)
      return false;

   const size_t size = fread(start, 1, sizeof(start), file);
   fclose(file);
   return lf_is_archive((struct lf_bytes){start, size});
}

static void
read_file(struct lf_context *ctx, void *data)
{
   const struct input *input = data;
   struct experiment *e = input->experiment;
   struct stat status;
   const bool is_regular =
      strcmp(input->path, "-") != 0 && !stat(input->path, &status) && S_ISREG(status.st_mode);

   if (is_regular && starts_as_archive(input->path)) {
      add_archive(ctx, input);
      return;
   }

   const struct lf_bytes bytes = read_input(ctx, input->path);
   if (is_saved_run(bytes)) {
      load_run(ctx, e, bytes, false);
      return;
   }

   struct item *item = add_live(e, 0, hash_bytes(bytes.data, bytes.size), input->path, bytes.size);
   if (item && !is_regular)
      item->bytes = (struct lf_bytes){lf_copy(e->ctx, bytes.data, bytes.size), bytes.size};
}

void
add_input(struct experiment *e, const char *path)
{
   struct lf_error error;
   if (lf_try(&error, read_file, &(struct input){e, path}))
      return;

   struct item *item = add_live(e, 0, hash_bytes(path, strlen(path)), path, 0);
   if (item)
      item->error = lf_format(e->ctx, "%s", error.message);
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
