/* SPDX-License-Identifier: MIT */

#include "lab/input/folders.h"

#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/table.h"
#include "lab/fossil/archive.h"
#include "lab/input/shader.h"
#include "lab/io/console.h"

/* What cannot be read counts, as does what is only named as a shader, so that the report says
 * what is wrong with it.
 */
static bool
may_be_shader(const FTSENT *entry, bool takes_archives)
{
   const char *path = entry->fts_path;
   struct file_start buffer;

   if (has_suffix(path, ".dxil") || has_suffix(path, ".spv") ||
       (takes_archives && has_suffix(path, ".foz")))
      return true;

   /* A link that leads nowhere hides nothing. */
   if (entry->fts_info != FTS_F && access(path, F_OK))
      return errno != ENOENT && errno != ENOTDIR && errno != ELOOP;

   const struct lf_bytes start = peek_at_file(path, &buffer);
   return !start.data || is_shader(start) || (takes_archives && lf_is_archive(start));
}

/* Links may lead to one folder in many ways. */
static bool
is_first_visit(struct lf_context *ctx, struct lf_table *visited, const struct stat *folder)
{
   const uint64_t device = folder->st_dev, node = folder->st_ino;
   const uint32_t key[] = {device, device >> 32, node, node >> 32};
   uint32_t *mark = lf_table_at(ctx, visited, key, LF_ARRAY_SIZE(key));
   const bool is_first = *mark == UINT32_MAX;

   *mark = 0;
   return is_first;
}

static int
compare_names(const FTSENT **a, const FTSENT **b)
{
   return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void
close_walk(void *walk)
{
   if (*(FTS **)walk)
      fts_close(*(FTS **)walk);
}

/* NULL at the end. Where memory runs out, fts may go on unsorted, and only errno tells. */
static FTSENT *
next_entry(struct lf_context *ctx, FTS *walk)
{
   FTSENT *entry = walk ? fts_read(walk) : NULL;

   if (errno == ENOMEM)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   if (!entry && errno)
      lf_fail(ctx, LF_ERROR_IO, "cannot read a folder: %s", strerror(errno));
   return entry;
}

static void
walk_folder(struct lf_context *ctx, const char *path, bool takes_archives, path_vec *paths)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct lf_table visited = {0};
   FTS **walk = lf_new(scratch, FTS *, 1);

   lf_defer(scratch, close_walk, walk);
   errno = 0;
   *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_names);

   for (FTSENT *entry; (entry = next_entry(ctx, *walk)); errno = 0) {
      const int kind = entry->fts_info;
      const bool is_unreadable = kind == FTS_DNR || kind == FTS_ERR;
      const bool is_file = kind == FTS_F || kind == FTS_SLNONE || kind == FTS_NS;

      if (kind == FTS_D && !is_first_visit(scratch, &visited, entry->fts_statp))
         fts_set(*walk, entry, FTS_SKIP);
      if (is_unreadable || (is_file && may_be_shader(entry, takes_archives)))
         lf_push(ctx, paths, entry->fts_level ? lf_format(ctx, "%s", entry->fts_path) : path);
   }
   lf_scratch_free(scratch);
}

static void
find_shaders(struct lf_context *ctx, const char *path, bool takes_archives, path_vec *paths)
{
   struct stat status;

   if (strcmp(path, "-") != 0 && !stat(path, &status) && S_ISDIR(status.st_mode))
      walk_folder(ctx, path, takes_archives, paths);
   else
      lf_push(ctx, paths, path);
}

bool
find_all_shaders(struct lf_context *ctx, const path_vec *given, bool takes_archives,
                 path_vec *found)
{
   bool is_complete = true;

   for (uint32_t i = 0; i < given->count; i++) {
      const uint32_t before = found->count;
      find_shaders(ctx, given->data[i], takes_archives, found);
      if (found->count == before) {
         report_error(
            given->data[i],
            lf_format(ctx, "the folder has no DXIL or SPIR-V in it%s",
                      takes_archives ? ", and no archive. Saved runs must be named as files" : ""));
         is_complete = false;
      }
   }
   return is_complete;
}
