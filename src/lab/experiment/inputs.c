/* SPDX-License-Identifier: MIT */

#include "lab/experiment/inputs.h"

#include <string.h>

#include "lab/experiment/saved.h"
#include "lab/input/folders.h"
#include "lab/io/console.h"

#define NUM_NAMED 5

struct reader {
   struct experiment *e;
   path_vec passed_over; /* archives without pipelines */

   const char *path;
   bool is_merging; /* the file is a saved run, of which a part may be in the experiment */
};

/* Saved runs know a shader by this, so it must never change. */
static uint64_t
hash_bytes(const void *data, size_t size)
{
   uint64_t hash = mix_hash(size + 1);
   for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
      uint64_t word = 0;
      memcpy(&word, (const uint8_t *)data + at, LF_MIN(size - at, sizeof(word)));
      hash = mix_hash(mix_hash(hash ^ word));
   }
   return hash;
}

/* NULL if it is another shard's, or has been added. */
static struct item *
add_live(struct experiment *e, uint64_t tag, uint64_t hash, const char *path, size_t size)
{
   if (shard_of(hash, e->num_shards) != e->shard)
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

static void
add_archive(struct lf_context *ctx, struct reader *r)
{
   const struct lf_archive archive = lf_archive_open(ctx, r->path);
   const uint32_t num_applications = lf_archive_count_applications(&archive);
   bool has_pipelines = false;

   for (uint32_t i = 0; i < archive.entries.count; i++) {
      const struct lf_fossil_entry *entry = &archive.entries.data[i];
      if (lf_fossil_is_pipeline(entry->tag)) {
         add_live(r->e, entry->tag, entry->hash, r->path, 0);
         has_pipelines = true;
      }
   }

   if (archive.entries.count)
      lf_print(&r->e->archives, "%s%c", r->path, '\0');
   if (!has_pipelines)
      lf_push(r->e->ctx, &r->passed_over, r->path);
   if (archive.is_blank)
      report_error(r->path, "warning: the archive has zeros for a header, as when a file is "
                            "allocated and never written");
   if (archive.num_damaged)
      report_error(
         r->path,
         lf_format(ctx,
                   "warning: %zu bytes are no whole entry and are left out, the first at byte %zu",
                   archive.num_damaged, archive.first_damaged));
   if (has_pipelines && num_applications > 1)
      report_error(r->path, lf_format(ctx,
                                      "warning: the archive records %u applications, and all its "
                                      "pipelines get the names and features of one",
                                      num_applications));
}

static void
read_file(struct lf_context *ctx, void *data)
{
   struct reader *r = data;
   struct file_start buffer;
   const struct lf_bytes start = peek_at_file(r->path, &buffer);

   if (lf_is_archive(start) || (has_suffix(r->path, ".foz") && lf_is_blank_archive(start))) {
      add_archive(ctx, r);
      return;
   }

   /* Fossilize and Mesa create a file before they have anything for it. */
   if (start.data && !start.size && has_suffix(r->path, ".foz")) {
      lf_push(r->e->ctx, &r->passed_over, r->path);
      return;
   }

   const struct lf_bytes bytes = read_input(ctx, r->path);
   if (is_saved_run(bytes)) {
      r->is_merging = strstr((const char *)bytes.data, SAVED_RUN_FORMAT);
      load_runs(ctx, r->e, bytes, false);
      return;
   }

   struct item *item = add_live(r->e, 0, hash_bytes(bytes.data, bytes.size), r->path, bytes.size);
   if (item && !start.data)
      item->bytes = (struct lf_bytes){lf_copy(r->e->ctx, bytes.data, bytes.size), bytes.size};
}

/* A file that cannot be read is an item of every shard, so that none passes without it. */
static bool
add_input(struct reader *r)
{
   struct lf_error error;
   if (lf_try(&error, read_file, r))
      return true;

   if (r->is_merging || error.status == LF_ERROR_MEMORY) {
      blame(r->path);
      lf_fail(r->e->ctx, error.status, "%s", error.message);
   }

   struct item *item = find_item(r->e, 0, hash_bytes(r->path, strlen(r->path)), r->path);
   item->is_live = true;
   item->error = lf_format(r->e->ctx, "%s", error.message);
   return false;
}

static void
report_passed_over(struct lf_context *ctx, const path_vec *paths)
{
   struct lf_text line = {ctx};

   for (uint32_t i = 0; i < LF_MIN(paths->count, NUM_NAMED); i++)
      lf_print(&line, "%s%s", i ? ", " : "", paths->data[i]);
   if (paths->count > NUM_NAMED)
      lf_print(&line, " and %u more", paths->count - NUM_NAMED);
   report_error(lf_format(ctx, "%.*s", (int)line.chars.count, line.chars.data),
                paths->count == 1 ? "passed over, as the archive has no pipelines"
                                  : "passed over, as these archives have no pipelines");
}

/* And not found in a folder. */
static bool
is_given(const path_vec *given, const char *path)
{
   for (uint32_t i = 0; i < given->count; i++) {
      if (given->data[i] == path)
         return true;
   }
   return false;
}

void
add_inputs(struct experiment *e, const path_vec *given)
{
   struct reader r = {e};
   path_vec paths = {0};

   e->archives.ctx = e->ctx;
   e->lacks_input = !find_all_shaders(e->ctx, given, true, &paths);
   for (uint32_t i = 0; i < paths.count; i++) {
      r.path = paths.data[i];
      r.is_merging = false;
      e->lacks_input |= !add_input(&r) && is_given(given, r.path);
   }

   if (r.passed_over.count)
      report_passed_over(e->ctx, &r.passed_over);
   e->lacks_input |= r.passed_over.count == paths.count;
}
