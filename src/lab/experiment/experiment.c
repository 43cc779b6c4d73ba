/* SPDX-License-Identifier: MIT */

/* The lists of items, sides and measures. */

#include "lab/experiment/experiment.h"

#include <inttypes.h>
#include <sched.h>
#include <string.h>

#include "lab/compiler/kernels.h"
#include "lab/vulkan/device.h"
#include "leapfrog/plugin.h"

/* What follows a game's number in the paths of Steam's archives. */
#define STEAM_FOLDER "/fozpipelinesv"

struct experiment
create_experiment(struct lf_context *ctx)
{
   struct experiment e = {ctx, .archives = {ctx}, .num_shards = 1, .seconds = 120,
                          .mebibytes = 4096};
   cpu_set_t cores;

   e.scratch = lf_scratch_create(ctx);
   e.num_workers = sched_getaffinity(0, sizeof(cores), &cores) ? 1 : CPU_COUNT(&cores);
   for (uint32_t k = 0; k < num_known_measures; k++)
      lf_push(ctx, &e.measures, known_measures[k]);
   return e;
}

uint32_t
find_side(const struct experiment *e, const struct side *side)
{
   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct side *known = &e->sides.data[i];
      if (!strcmp(known->label, side->label) && !strcmp(known->gpu, side->gpu) &&
          known->is_run == side->is_run && known->is_baseline == side->is_baseline)
         return i;
   }
   return LF_NONE;
}

uint32_t
add_measure(struct experiment *e, const char *name, bool is_of_item, uint32_t hint)
{
   for (uint32_t i = 0; i < e->measures.count; i++) {
      const uint32_t k = (hint + i) % e->measures.count;
      if (e->measures.data[k].is_of_item == is_of_item && !strcmp(e->measures.data[k].name, name))
         return k;
   }

   if (e->measures.count == MAX_MEASURES)
      lf_fail(e->ctx, LF_ERROR_LIMIT, "the sides have more than %u kinds of statistics",
              MAX_MEASURES);
   lf_push(e->ctx, &e->measures, (struct measure){keep_text(e, name), .is_of_item = is_of_item});
   return e->measures.count - 1;
}

uint32_t
find_measure(const struct experiment *e, const char *name)
{
   for (uint32_t k = 0; k < e->measures.count; k++) {
      const struct measure *measure = &e->measures.data[k];
      if (!measure->is_hidden &&
          (!strcasecmp(measure->name, name) || !strcasecmp(reported_name(measure), name)))
         return k;
   }
   return LF_NONE;
}

const char *
keep_text(struct experiment *e, const char *text)
{
   if (!text)
      return NULL;

   const uint64_t hash = hash_bytes(lf_string_bytes(text));
   uint32_t *slot = lf_table_at(e->ctx, &e->text_index, (uint32_t[]){hash, hash >> 32}, 2);
   if (*slot == LF_NONE || strcmp(e->texts.data[*slot], text) != 0) {
      *slot = e->texts.count;
      lf_push(e->ctx, &e->texts, lf_copy(e->ctx, text, strlen(text)));
   }
   return e->texts.data[*slot];
}

struct outcome *
outcome_of(struct experiment *e, struct item *item, uint32_t side)
{
   if (item->num_outcomes <= side) {
      struct outcome *all = lf_new(e->ctx, struct outcome, e->sides.count);
      for (uint32_t i = 0; i < item->num_outcomes; i++)
         all[i] = item->outcomes[i];
      item->outcomes = all;
      item->num_outcomes = e->sides.count;
   }
   return &item->outcomes[side];
}

const struct outcome *
known_outcome(const struct item *item, uint32_t side)
{
   return side < item->num_outcomes && item->outcomes[side].is_known ? &item->outcomes[side] : NULL;
}

const struct outcome *
good_outcome(const struct item *item, uint32_t side)
{
   const struct outcome *outcome = known_outcome(item, side);
   return outcome && !outcome->error ? outcome : NULL;
}

const struct form *
form_of(const struct item *item, uint32_t side)
{
   return side < item->num_outcomes && item->outcomes[side].form ? item->outcomes[side].form
                                                                 : &item->own;
}

uint32_t
count_unknown(const struct experiment *e, uint32_t side, bool counts_live)
{
   uint32_t count = 0;
   for (uint32_t i = 0; i < e->items.count; i++) {
      const struct item *item = &e->items.data[i];
      count += !item->own.error && (counts_live || !item->is_live) && !known_outcome(item, side);
   }
   return count;
}

/* It goes by the message, which is all that a saved run has of an error. */
const char *
reason_to_leave_out(const char *error)
{
   static const char *const reasons[][2] = {
      {"`source` needs structured SPIR-V", "`source` takes only structured SPIR-V"},
      {"this is shader model 4 or 5 ", "shader model 4 or 5 is not DXIL"},
      {NO_SUCH_FILE},
      {NO_OPENCL_COMPILER},
      {LF_DEVICE_LACKS},
   };

   for (size_t i = 0; i < LF_ARRAY_SIZE(reasons) && error; i++) {
      if (lf_has_prefix(error, reasons[i][0]))
         return reasons[i][1] ? reasons[i][1] : error;
   }
   return NULL;
}

uint64_t
mix_hash(uint64_t hash)
{
   hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
   return hash ^ hash >> 29;
}

/* Saved runs know a shader by this, so it must never change. */
uint64_t
hash_bytes(struct lf_bytes bytes)
{
   uint64_t hash = mix_hash(bytes.size + 1);
   for (size_t at = 0; at < bytes.size; at += sizeof(uint64_t)) {
      uint64_t word = 0;
      memcpy(&word, bytes.data + at, LF_MIN(bytes.size - at, sizeof(word)));
      hash = mix_hash(mix_hash(hash ^ word));
   }
   return hash;
}

uint32_t
shard_of(uint64_t hash, uint32_t num_shards)
{
   return mix_hash(hash) % num_shards;
}

static void
note_copy(struct experiment *e, struct item *item, const char *path)
{
   bool is_known = !strcmp(item->own.path, path);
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
      lf_push(e->ctx, &e->items, (struct item){{path, hash}, .tag = tag});
   } else if (path) {
      note_copy(e, &e->items.data[*slot], path);
   }
   return &e->items.data[*slot];
}

const char *
item_name(struct lf_context *ctx, const struct item *item)
{
   return item->tag ? lf_format(ctx, "%s:%016" PRIx64, item->own.path, item->own.hash)
                    : item->own.path;
}

const char *
item_group(struct lf_context *ctx, const struct item *item)
{
   const char *path = item->own.path, *end = strrchr(path, '/');

   if (item->tag && strstr(path, STEAM_FOLDER))
      end = strstr(path, STEAM_FOLDER);
   else if (item->tag)
      end = has_suffix(path, ".foz") ? strrchr(path, '.') : path + strlen(path);
   return end ? lf_format(ctx, "%.*s", (int)LF_MAX(end - path, 1), path) : ".";
}
