/* SPDX-License-Identifier: MIT */

/* Each device has a file. If some present frames, the others are taken for a launcher's. */

#include "lab/program/times.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.h"
#include "lab/io/files.h"
#include "layer/core/variables.h"

#define USUAL_NUMBER 10
#define MAX_LINE     1024

struct line {
   char text[MAX_LINE];
   const char *rest;              /* after the first word and `numbers` */
   unsigned long long numbers[3]; /* those that follow that word */
};

struct file {
   struct lf_bytes bytes;
   uint32_t num_frames, num_submissions;
};

struct reader {
   struct lf_context *ctx;
   struct run_times *out;
   double total_empty, num_empty, num_batches;

   /* Of the file that is being read. */
   uint32_t first_pipeline, first_unit, num_units;
   double *units; /* below 0 if it has no batch */
   bool is_counted;
};

/* A program that is killed may leave half a line. */
static bool
next_line(struct lf_bytes *rest, struct line *line)
{
   const uint8_t *end = rest->size ? memchr(rest->data, '\n', rest->size) : NULL;
   if (!end)
      return false;

   const size_t length = LF_MIN((size_t)(end - rest->data), sizeof(line->text) - 1);
   memcpy(line->text, rest->data, length);
   line->text[length] = '\0';
   *rest = (struct lf_bytes){end + 1, rest->size - (end + 1 - rest->data)};
   return true;
}

static bool
is(struct line *line, const char *word, unsigned num_numbers)
{
   char *at = line->text + strlen(word);

   if (!lf_has_prefix(line->text, word) || (*at && *at != ' '))
      return false;
   for (unsigned i = 0; i < num_numbers; i++)
      line->numbers[i] = strtoull(at, &at, 10);
   line->rest = at + (*at == ' ');
   return true;
}

/* A line has at least one byte, which bounds the numbers of a file that is damaged. */
static void
count_units(struct file *file)
{
   struct line line;

   for (struct lf_bytes rest = file->bytes; next_line(&rest, &line);) {
      file->num_frames += is(&line, "present", 0);
      if (is(&line, "batch", 1) && line.numbers[0] < file->bytes.size)
         file->num_submissions = LF_MAX(file->num_submissions, line.numbers[0] + 1);
   }
}

static double *
unit_of(const struct reader *r, const struct line *line)
{
   const unsigned long long unit = line->numbers[r->out->has_frames];
   return unit >= r->first_unit && unit < r->num_units ? &r->units[unit] : NULL;
}

static struct pipeline_time *
pipeline_of(const struct reader *r, const struct line *line)
{
   return line->numbers[0] < r->out->pipelines.count - r->first_pipeline
             ? &r->out->pipelines.data[r->first_pipeline + line->numbers[0]]
             : NULL;
}

static void
read_line(struct reader *r, struct line *line)
{
   struct run_times *out = r->out;

   if (is(line, "batch", 3)) {
      double *unit = unit_of(r, line);
      r->is_counted = unit;
      r->num_batches += r->is_counted;
      if (unit)
         *unit = LF_MAX(*unit, 0) + (double)line->numbers[2];
   } else if (is(line, "ran", 3) && r->is_counted && pipeline_of(r, line)) {
      pipeline_of(r, line)->count += (double)line->numbers[1];
      pipeline_of(r, line)->time += (double)line->numbers[2];
   } else if (is(line, "cost", 3) && unit_of(r, line)) {
      out->cpu_cost += (double)line->numbers[2];
   } else if (is(line, "empty", 1)) {
      r->total_empty += (double)line->numbers[0];
      r->num_empty++;
   } else if (is(line, "pipeline", 1)) {
      lf_push(r->ctx, &out->pipelines, (struct pipeline_time){lf_format(r->ctx, "%s", line->rest)});
   } else if (is(line, "name", 1) && pipeline_of(r, line)) {
      pipeline_of(r, line)->name = lf_format(r->ctx, "%s", line->rest);
   } else if (is(line, "device", 0) && (r->num_units || !out->device)) {
      out->device = lf_format(r->ctx, "%s", line->rest);
   }
   out->num_structurized += is(line, "structurized", 0);
   out->num_unchanged += is(line, "unchanged", 0);
   out->num_untimed += is(line, "untimed", 0);
   out->num_unmarked += is(line, "unmarked", 0);
}

static void
read_file(struct reader *r, const struct file *file, uint32_t skip)
{
   struct lf_context *scratch = lf_scratch_create(r->ctx);
   struct line line;

   r->first_pipeline = r->out->pipelines.count;
   r->num_units = r->out->has_frames ? file->num_frames : file->num_submissions;
   r->first_unit =
      skip == USUAL_SKIP ? LF_MIN(USUAL_NUMBER, r->num_units / 2) : LF_MIN(skip, r->num_units);
   r->units = lf_new(scratch, double, r->num_units);
   for (uint32_t i = 0; i < r->num_units; i++)
      r->units[i] = -1;

   for (struct lf_bytes rest = file->bytes; next_line(&rest, &line);)
      read_line(r, &line);

   r->out->num_skipped += r->first_unit;
   for (uint32_t i = r->first_unit; i < r->num_units; i++) {
      if (r->units[i] >= 0)
         lf_push(r->ctx, &r->out->units, r->units[i]);
   }
   lf_scratch_free(scratch);
}

static int
compare_pipelines(const void *a, const void *b)
{
   return strcmp(((const struct pipeline_time *)a)->shaders,
                 ((const struct pipeline_time *)b)->shaders);
}

const struct pipeline_time *
find_pipeline_time(const struct run_times *times, const char *shaders)
{
   return times->pipelines.count
             ? bsearch(&(struct pipeline_time){shaders}, times->pipelines.data,
                       times->pipelines.count, sizeof(struct pipeline_time), compare_pipelines)
             : NULL;
}

/* Several devices may have had the same one. */
static void
average_pipelines(struct run_times *out)
{
   struct pipeline_time *all = out->pipelines.data;
   uint32_t count = 0;

   if (all)
      qsort(all, out->pipelines.count, sizeof(*all), compare_pipelines);
   for (uint32_t i = 0; all && i < out->pipelines.count; i++) {
      const struct pipeline_time own = all[i];
      if (!own.count)
         continue;

      if (!count || strcmp(all[count - 1].shaders, own.shaders) != 0)
         all[count++] = (struct pipeline_time){own.shaders};
      all[count - 1].name = own.name ? own.name : all[count - 1].name;
      all[count - 1].time += own.time / out->units.count;
      all[count - 1].count += own.count / out->units.count;
   }
   out->pipelines.count = count;
}

static void
close_folder(void *folder)
{
   closedir(folder);
}

static path_vec
list_files(struct lf_context *ctx, const char *path)
{
   path_vec files = {0};
   DIR *folder = opendir(path);

   if (!folder)
      lf_fail(ctx, LF_ERROR_IO, "cannot read the times in %s: %s", path, strerror(errno));
   lf_defer(ctx, close_folder, folder);
   for (const struct dirent *entry; (entry = readdir(folder));) {
      if (has_suffix(entry->d_name, ".times"))
         lf_push(ctx, &files, lf_format(ctx, "%s/%s", path, entry->d_name));
   }
   return files;
}

bool
is_being_timed(struct lf_context *ctx, const char *folder)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   const path_vec names = list_files(scratch, folder);
   bool is_locked = false;

   for (uint32_t i = 0; i < names.count; i++) {
      const int file = open(names.data[i], O_RDONLY | O_CLOEXEC);
      if (file >= 0) {
         is_locked |= flock(file, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK;
         close(file);
      }
   }
   lf_scratch_free(scratch);
   return is_locked;
}

struct run_times
take_times(struct lf_context *ctx, const char *path, uint32_t skip)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct run_times out = {0};
   struct reader r = {ctx, &out};
   LF_VEC(struct file) files = {0};

   const path_vec names = list_files(scratch, path);
   for (uint32_t i = 0; i < names.count; i++) {
      struct file file = {map_file(scratch, names.data[i])};

      unlink(names.data[i]);
      if (file.bytes.size > strlen(LAYER_TIMES_FORMAT) &&
          memcmp(file.bytes.data, LAYER_TIMES_FORMAT "\n", sizeof(LAYER_TIMES_FORMAT)) != 0)
         lf_unsupported(ctx, "the program has loaded another version of the layer");
      count_units(&file);
      out.has_frames |= file.num_frames;
      lf_push(scratch, &files, file);
   }

   for (uint32_t i = 0; i < files.count; i++)
      read_file(&r, &files.data[i], skip);
   lf_scratch_free(scratch);

   for (uint32_t i = 0; i < out.units.count; i++)
      out.mean += out.units.data[i] / out.units.count;
   out.cpu_cost /= LF_MAX(out.units.count, 1);
   out.gpu_cost =
      r.total_empty / LF_MAX(r.num_empty, 1) * r.num_batches / LF_MAX(out.units.count, 1);
   average_pipelines(&out);
   return out;
}
