/* SPDX-License-Identifier: MIT */

/* Finds the shaders that a command's paths stand for. */

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lab/fossil/archive.h"
#include "lab/input/shader.h"

struct place {
   const char *path;
   struct stat status;
};

typedef LF_VEC(struct place *) place_vec;

struct lf_bytes
peek_at_file(const char *path, struct file_start *start)
{
   struct stat status;
   const bool is_regular =
      strcmp(path, "-") != 0 && !stat(path, &status) && S_ISREG(status.st_mode);
   const int file = is_regular ? open(path, O_RDONLY | O_CLOEXEC) : -1;
   const ssize_t size = file < 0 ? -1 : read(file, start->bytes, sizeof(start->bytes) - 1);

   if (file >= 0)
      close(file);
   start->bytes[LF_MAX(size, 0)] = 0;
   return size < 0 ? (struct lf_bytes){0} : (struct lf_bytes){start->bytes, size};
}

bool
has_suffix(const char *path, const char *suffix)
{
   const char *dot = strrchr(path, '.');
   return dot && !strcasecmp(dot, suffix);
}

/* What cannot be read counts, as does what is only named as a shader, so that the report says
 * what is wrong with it. `error` is stat()'s errno, or 0.
 */
static bool
may_be_shader(const struct place *place, int error, bool takes_archives)
{
   if (!error && !S_ISREG(place->status.st_mode))
      return false;
   if (has_suffix(place->path, ".dxil") || has_suffix(place->path, ".spv") ||
       (takes_archives && has_suffix(place->path, ".foz")))
      return true;

   /* A link that leads nowhere hides nothing. */
   if (error)
      return error != ENOENT && error != ENOTDIR && error != ELOOP;

   struct file_start buffer;
   const struct lf_bytes start = peek_at_file(place->path, &buffer);
   return !start.data || is_shader(start) || (takes_archives && lf_is_archive(start));
}

static int
compare_identities(const void *left, const void *right)
{
   const struct stat *a = left, *b = right;
   return a->st_dev != b->st_dev ? (a->st_dev > b->st_dev) - (a->st_dev < b->st_dev)
                                 : (a->st_ino > b->st_ino) - (a->st_ino < b->st_ino);
}

static void
leave_alone(void *key)
{
}

static void
forget_folders(void *tree)
{
   tdestroy(*(void **)tree, leave_alone);
}

/* Links may lead to one folder in many ways, and in circles. */
static bool
is_first_visit(struct lf_context *ctx, void **visited, const struct place *folder)
{
   const struct stat **found = tsearch(&folder->status, visited, compare_identities);
   if (!found)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   return *found == &folder->status;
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
      }
   }

   if (errno == ENOMEM)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");

   const bool is_read = *stream && !errno;
   lf_scratch_free(scratch);
   qsort(pending->data + first, pending->count - first, sizeof(*pending->data), compare_backwards);
   return is_read;
}

static void
find_shaders(struct lf_context *ctx, const char *path, bool takes_archives, path_vec *paths)
{
   struct place *root = lf_new(ctx, struct place, 1);
   void **visited = lf_new(ctx, void *, 1);
   place_vec pending = {0};

   lf_defer(ctx, forget_folders, visited);
   root->path = path;
   lf_push(ctx, &pending, root);
   while (pending.count) {
      struct place *place = lf_pop(&pending);
      const int error = !strcmp(place->path, "-")           ? ENOENT
                        : stat(place->path, &place->status) ? errno
                                                            : 0;
      bool counts;

      if (!error && S_ISDIR(place->status.st_mode))
         counts = is_first_visit(ctx, visited, place) && !push_entries(ctx, place, &pending);
      else
         counts = place == root || may_be_shader(place, error, takes_archives);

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
