/* SPDX-License-Identifier: MIT */

#include "lab/io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The temporary file of the output that is being written, or NULL. There is one at a time. */
static const char *unfinished;

static void
remove_unfinished(void)
{
   if (unfinished)
      unlink(unfinished);
   unfinished = NULL;
}

static void
abandon(void *data)
{
   struct output_file *out = data;
   if (out->stream) {
      fclose(out->stream);
      remove_unfinished();
   }
}

static bool
is_stdout(const char *path)
{
   return !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

static _Noreturn void
fail_to_write(struct lf_context *ctx, const char *path, int error)
{
   lf_fail(ctx, LF_ERROR_IO, "cannot write %s: %s", is_stdout(path) ? "to standard output" : path,
           error == ENOMEM ? "out of memory" : strerror(error));
}

/* A link to a file stays a link. */
static int
open_temporary(struct lf_context *ctx, struct output_file *out)
{
   static bool is_registered;
   char *real = lf_new(ctx, char, PATH_MAX);

   is_registered = is_registered || !atexit(remove_unfinished);
   out->target = realpath(out->path, real) ? real : out->path;

   const char *slash = strrchr(out->target, '/');
   const char *temporary = lf_format(
      ctx, "%.*s.leapfrog-%d", slash ? (int)(slash + 1 - out->target) : 0, out->target, getpid());
   const int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
   unfinished = file < 0 ? NULL : temporary;
   return file;
}

struct output_file *
open_output(struct lf_context *ctx, const char *path)
{
   struct output_file *out = lf_new(ctx, struct output_file, 1);
   struct stat status;

   assert(!unfinished);
   *out = (struct output_file){ctx, path};
   lf_defer(ctx, abandon, out);

   const int file = is_stdout(path) ? dup(STDOUT_FILENO)
                    : !stat(path, &status) && !S_ISREG(status.st_mode)
                       ? open(path, O_WRONLY | O_CLOEXEC)
                       : open_temporary(ctx, out);
   out->stream = file < 0 ? NULL : fdopen(file, "w");
   if (!out->stream) {
      const int error = errno;
      if (file >= 0)
         close(file);
      remove_unfinished();
      fail_to_write(ctx, path, error);
   }
   return out;
}

void
put_output(struct output_file *out, struct lf_bytes bytes)
{
   if (bytes.size && fwrite(bytes.data, 1, bytes.size, out->stream) < bytes.size)
      fail_to_write(out->ctx, out->path, errno);
}

/* A file that is replaced keeps its mode. */
void
finish_output(struct output_file *out)
{
   struct stat old;
   int error = fclose(out->stream) ? errno : 0;

   out->stream = NULL;
   if (unfinished && !error && !stat(out->target, &old) && chmod(unfinished, old.st_mode & 0777))
      error = errno;
   if (unfinished && !error && rename(unfinished, out->target))
      error = errno;
   if (error) {
      remove_unfinished();
      fail_to_write(out->ctx, out->path, error);
   }
   unfinished = NULL;
}

void
make_folder(struct lf_context *ctx, const char *path)
{
   if (!strcmp(path, "-"))
      lf_fail(ctx, LF_ERROR_IO, "a folder cannot be standard output");
   if (mkdir(path, 0777) && errno != EEXIST)
      lf_fail(ctx, LF_ERROR_IO, "cannot make %s: %s", path, strerror(errno));
}

void
write_output(struct lf_context *ctx, const char *path, struct lf_bytes bytes)
{
   if (is_stdout(path) && isatty(STDOUT_FILENO) && bytes.size && memchr(bytes.data, 0, bytes.size))
      lf_fail(ctx, LF_ERROR_IO, "the output is binary, and standard output is a terminal");

   struct output_file *out = open_output(ctx, path);
   put_output(out, bytes);
   finish_output(out);
}
