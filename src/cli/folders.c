/* SPDX-License-Identifier: MIT */

/* Finds the shaders that a command's paths stand for. */

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/input.h"
#include "fossil/archive.h"

struct place {
   const char *path;
   const struct place *parent; /* NULL for one that the user named */
   struct stat status;
};

typedef LF_VEC(struct place *) place_vec;

/* A file counts that cannot be opened, or is only named as a shader, so that the report
 * says what is wrong with it.
 */
static bool
may_be_shader(const char *path, bool takes_archives)
{
   const char *suffix = strrchr(path, '.') ? strrchr(path, '.') : "";
   if (!strcmp(suffix, ".dxil") || !strcmp(suffix, ".spv") ||
       (takes_archives && !strcmp(suffix, ".foz")))
      return true;

   FILE *file = fopen(path, "rbe");
   if (!file)
      return true;

   uint8_t start[4096];
   const size_t size = fread(start, 1, sizeof(start), file);
   fclose(file);
   return is_shader((struct lf_bytes){start, size}) ||
          (takes_archives && lf_is_archive((struct lf_bytes){start, size}));
}

/* Links may lead in a circle. */
static bool
is_its_own_ancestor(const struct place *folder)
{
   for (const struct place *other = folder->parent; other; other = other->parent) {
      if (other->status.st_dev == folder->status.st_dev &&
          other->status.st_ino == folder->status.st_ino)
         return true;
   }
   return false;
}

static int
compare_backwards(const void *left, const void *right)
{
   return strcmp((*(struct place *const *)right)->path, (*(struct place *const *)left)->path);
}

static void
close_folder(void *stream)
{
   if (*(DIR **)stream)
      closedir(*(DIR **)stream);
}

/* Its first entry goes on top. Returns false if it cannot be read. */
static bool
push_entries(struct lf_context *ctx, const struct place *folder, place_vec *pending)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   const char *slash = folder->path[strlen(folder->path) - 1] == '/' ? "" : "/";
   const uint32_t first = pending->count;
   DIR **stream = lf_new(scratch, DIR *, 1);

   lf_defer(scratch, close_folder, stream);
   *stream = opendir(folder->path);
   for (const struct dirent *entry; *stream && (errno = 0, entry = readdir(*stream));) {
      if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
         lf_push(ctx, pending, lf_new(ctx, struct place, 1));
         lf_top(pending)->path = lf_format(ctx, "%s%s%s", folder->path, slash, entry->d_name);
         lf_top(pending)->parent = folder;
      }
   }

   const bool is_read = *stream && !errno;
   lf_scratch_free(scratch);
   qsort(pending->data + first, pending->count - first, sizeof(*pending->data), compare_backwards);
   return is_read;
}

static void
find_shaders(struct lf_context *ctx, const char *path, bool takes_archives, path_vec *paths)
{
   struct place root = {path};
   place_vec pending = {0};

   lf_push(ctx, &pending, &root);
   while (pending.count) {
      struct place *place = lf_pop(&pending);
      const bool exists = strcmp(place->path, "-") != 0 && !stat(place->path, &place->status);
      bool counts = !place->parent;

      if (exists && S_ISDIR(place->status.st_mode))
         counts = !is_its_own_ancestor(place) && !push_entries(ctx, place, &pending);
      else if (exists && S_ISREG(place->status.st_mode))
         counts = counts || may_be_shader(place->path, takes_archives);

      if (counts)
         lf_push(ctx, paths, place->path);
   }
}

bool
find_all_shaders(struct lf_context *ctx, const struct arguments *args, bool takes_archives,
                 path_vec *paths)
{
   bool is_complete = true;
   if (optind == args->count)
      usage_error(args, "name the shaders, or folders of them");

   for (int i = optind; i < args->count; i++) {
      const uint32_t before = paths->count;
      find_shaders(ctx, args->values[i], takes_archives, paths);
      if (paths->count == before) {
         report_error(args->values[i], "the folder has no DXIL or SPIR-V in it");
         is_complete = false;
      }
   }
   return is_complete;
}
