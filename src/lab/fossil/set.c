/* SPDX-License-Identifier: MIT */

#include "lab/fossil/set.h"

#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdef"

static size_t
shared_folder_length(const char *a, const char *b)
{
   size_t length = 0;
   for (size_t i = 0; a[i] && a[i] == b[i]; i++)
      length = a[i] == '/' ? i + 1 : length;
   return length;
}

static int
compare_files(const void *left, const void *right)
{
   const struct lf_archive_file *a = left, *b = right;
   if (a->nearness != b->nearness)
      return a->nearness > b->nearness ? -1 : 1;

   /* A file in the shared folder itself goes before those in other branches of it. */
   const bool is_a_deeper = strchr(a->path + a->nearness, '/'),
              is_b_deeper = strchr(b->path + b->nearness, '/');
   return is_a_deeper != is_b_deeper ? is_a_deeper - is_b_deeper : strcmp(a->path, b->path);
}

struct lf_archive_set
lf_archive_set_create(struct lf_context *ctx, const char *first, struct lf_bytes paths)
{
   struct lf_archive_set set = {ctx};

   lf_push(ctx, &set.files, (struct lf_archive_file){lf_format(ctx, "%s", first)});
   for (size_t at = 0; at < paths.size; at += strlen((const char *)paths.data + at) + 1) {
      const char *path = (const char *)paths.data + at;
      if (strcmp(path, first) != 0)
         lf_push(ctx, &set.files,
                 (struct lf_archive_file){path, shared_folder_length(path, first)});
   }
   qsort(set.files.data + 1, set.files.count - 1, sizeof(*set.files.data), compare_files);
   return set;
}

static const struct lf_archive *
open_file(struct lf_archive_set *set, uint32_t index)
{
   struct lf_archive_file *file = &set->files.data[index];
   if (!file->is_open)
      file->archive = lf_archive_open(set->ctx, file->path);
   file->is_open = true;
   return &file->archive;
}

const struct lf_fossil_entry *
lf_archive_set_find(struct lf_archive_set *set, uint64_t tag, uint64_t hash)
{
   const struct lf_fossil_entry *entry = NULL;
   for (uint32_t i = 0; i < set->files.count && !entry; i++)
      entry = lf_archive_find(open_file(set, i), tag, hash);
   return entry;
}

/* Fossilize's layer puts the application's hash in the name of a file or of its folder, as in
 * "steamapp_pipeline_cache.0123456789abcdef.1.foz". Returns 0 if the path has none.
 */
static uint64_t
hash_in_path(const char *path)
{
   uint64_t hash = 0;
   for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.')) {
      if (strspn(dot + 1, HEX_DIGITS) == LF_FOSSIL_HASH_DIGITS)
         hash = strtoull(dot + 1, NULL, 16);
   }
   return hash;
}

const struct lf_fossil_entry *
lf_archive_set_application(struct lf_archive_set *set)
{
   const uint64_t named = hash_in_path(set->files.data[0].path);
   const struct lf_archive *own = open_file(set, 0);
   const struct lf_fossil_entry *entry = lf_archive_find(own, LF_FOSSIL_APPLICATION, named);

   if (!entry && named && !lf_archive_count_applications(own))
      entry = lf_archive_set_find(set, LF_FOSSIL_APPLICATION, named);

   /* A file in another branch of the folders may be another game's. */
   for (uint32_t i = 0; i < set->files.count && !entry; i++) {
      const struct lf_archive_file *file = &set->files.data[i];
      if ((!i || !strchr(file->path + file->nearness, '/')) &&
          lf_archive_count_applications(open_file(set, i)))
         entry = file->archive.entries.data;
   }
   return entry;
}
