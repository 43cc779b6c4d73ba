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

/* Closes the file. Returns errno, or 0. */
static int
write_all(int file, struct lf_bytes bytes)
{
   if (file < 0)
      return errno;

   int error = 0;
   for (size_t done = 0; done < bytes.size && !error;) {
      const ssize_t count = write(file, bytes.data + done, bytes.size - done);
      if (count < 0)
         error = errno;
      else
         done += count;
   }
   return close(file) && !error ? errno : error;
}

static int
replace_file(struct lf_context *ctx, const char *path, struct lf_bytes bytes)
{
   /* A link to a file stays a link, and the file keeps its mode. */
   struct stat old;
   char *target = lf_new(ctx, char, PATH_MAX);
   if (realpath(path, target))
      path = target;

   const char *slash = strrchr(path, '/');
   const char *temporary =
      lf_format(ctx, "%.*s.leapfrog-%d", slash ? (int)(slash + 1 - path) : 0, path, getpid());
   int error = write_all(open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), bytes);
   if (!error && !stat(path, &old) && chmod(temporary, old.st_mode & 0777))
      error = errno;
   if (!error && rename(temporary, path))
      error = errno;
   if (error)
      unlink(temporary);
   return error;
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
   struct stat status;
   int error;
   const bool is_stdout = !strcmp(path, "-") || !strcmp(path, "/dev/stdout");

   if (is_stdout && isatty(STDOUT_FILENO) && bytes.size && memchr(bytes.data, 0, bytes.size))
      lf_fail(ctx, LF_ERROR_IO, "the output is binary, and standard output is a terminal");

   if (is_stdout)
      error = write_all(dup(STDOUT_FILENO), bytes);
   else if (!stat(path, &status) && !S_ISREG(status.st_mode))
      error = write_all(open(path, O_WRONLY | O_CLOEXEC), bytes);
   else
      error = replace_file(ctx, path, bytes);

   if (error)
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s: %s", is_stdout ? "to standard output" : path,
              strerror(error));
}
