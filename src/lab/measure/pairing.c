/* SPDX-License-Identifier: MIT */

/* A file's name is its path under the folder that was given, without its suffix. If that would give
 * two files of one input the same name, all files of that name keep their suffixes.
 */

#include "lab/measure/pairing.h"

#include <stdlib.h>
#include <string.h>

#include "lab/input/folders.h"
#include "lab/measure/captures.h"

static const char *
last_part(const char *path)
{
   const char *slash = strrchr(path, '/');
   return slash ? slash + 1 : path;
}

static size_t
stem_length(const char *name)
{
   const char *dot = strrchr(last_part(name), '.');
   return dot ? (size_t)(dot - name) : strlen(name);
}

static int
compare_stems(const struct input_file *a, const struct input_file *b)
{
   const size_t lengths[] = {stem_length(a->name), stem_length(b->name)};
   const int order = strncmp(a->name, b->name, LF_MIN(lengths[0], lengths[1]));
   return order ? order : (lengths[0] > lengths[1]) - (lengths[0] < lengths[1]);
}

static int
compare_files(const void *left, const void *right)
{
   const struct input_file *a = left, *b = right;
   const int order = compare_stems(a, b);
   if (order || a->input != b->input)
      return order ? order : a->input < b->input ? -1 : 1;
   return strcmp(a->path, b->path);
}

static void
drop_suffixes(struct lf_context *ctx, input_file_vec *files)
{
   qsort(files->data, files->count, sizeof(*files->data), compare_files);

   for (uint32_t first = 0, end; first < files->count; first = end) {
      bool is_ambiguous = false;
      for (end = first + 1;
           end < files->count && !compare_stems(&files->data[first], &files->data[end]); end++)
         is_ambiguous |= files->data[end].input == files->data[end - 1].input &&
                         strcmp(files->data[end].path, files->data[end - 1].path) != 0;

      for (uint32_t i = first; i < end && !is_ambiguous; i++)
         files->data[i].name = lf_copy(ctx, files->data[i].name, stem_length(files->data[i].name));
   }
}

/* Of the files from `first` on, leaves one for each shader of a dump. */
static void
fold_dumps(struct lf_context *ctx, input_file_vec *files, uint32_t first)
{
   path_vec paths = {0};

   for (uint32_t i = first; i < files->count; i++)
      lf_push(ctx, &paths, files->data[i].path);
   const struct dump_role *roles = find_dump_roles(ctx, &paths);

   files->count = first;
   for (uint32_t i = 0; i < paths.count; i++) {
      files->data[first + i].dump = roles[i];
      if (!roles[i].is_covered)
         files->data[files->count++] = files->data[first + i];
   }
}

/* An input's second folder pairs with the second of another. */
static bool
add_files(struct lf_context *ctx, const path_vec *given, uint32_t input, bool is_named,
          input_file_vec *files)
{
   const uint32_t first = files->count;
   uint32_t num_folders = 0;
   bool is_complete = true;

   for (uint32_t i = 0; i < given->count; i++) {
      const char *top = given->data[i];
      path_vec found = {0};

      is_complete &= find_all_shaders(ctx, &(path_vec){&top, 1}, true, &found);
      for (uint32_t k = 0; k < found.count; k++) {
         struct input_file file = {found.data[k], NULL, input, found.data[k] == top};
         const char *rest = file.is_given ? last_part(top) : file.path + strlen(top);
         if (is_named)
            file.name =
               lf_format(ctx, "%u/%s", file.is_given ? 0 : num_folders, rest + strspn(rest, "/"));
         lf_push(ctx, files, file);
      }
      num_folders += !found.count || found.data[0] != top;
   }
   fold_dumps(ctx, files, first);
   return is_complete;
}

bool
find_input_files(struct lf_context *ctx, const path_vec *inputs, uint32_t num_inputs,
                 input_file_vec *files)
{
   bool is_complete = true;

   for (uint32_t i = 0; i < num_inputs; i++)
      is_complete &= add_files(ctx, &inputs[i], i, num_inputs > 1, files);
   if (num_inputs < 2 || !files->count)
      return is_complete;

   /* One file on each side is a pair, whatever their names. */
   bool are_single = files->count == num_inputs;
   for (uint32_t i = 0; i < files->count; i++)
      are_single &= files->data[i].is_given && files->data[i].input == i;
   for (uint32_t i = 0; i < files->count && are_single; i++)
      files->data[i].name = files->data[0].name;

   pair_captures(ctx, files);
   drop_suffixes(ctx, files);
   return is_complete;
}
