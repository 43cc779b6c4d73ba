/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"

void
set_colour(FILE *stream, enum colour colour)
{
   const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");

   if (!(refusal && *refusal) && terminal && strcmp(terminal, "dumb") != 0 &&
       isatty(fileno(stream)))
      fprintf(stream, "\033[%dm", colour);
}

void
report_error(const char *subject, const char *message)
{
   set_colour(stderr, BOLD);
   fprintf(stderr, "%s:", subject);
   set_colour(stderr, PLAIN);
   fprintf(stderr, " %s\n", message);
}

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
   /* A link stays a link. */
   char *target = lf_new(ctx, char, PATH_MAX);
   if (realpath(path, target))
      path = target;

   const char *slash = strrchr(path, '/');
   const char *temporary =
      lf_format(ctx, "%.*s.leapfrog-%d", slash ? (int)(slash + 1 - path) : 0, path, getpid());
   int error = write_all(open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), bytes);
   if (!error && rename(temporary, path))
      error = errno;
   if (error)
      unlink(temporary);
   return error;
}

void
make_folder(struct lf_context *ctx, const char *path)
{
   if (mkdir(path, 0777) && errno != EEXIST)
      lf_fail(ctx, LF_ERROR_IO, "cannot make %s: %s", path, strerror(errno));
}

void
write_output(struct lf_context *ctx, const char *path, struct lf_bytes bytes)
{
   struct stat status;
   int error;

   if (!strcmp(path, "-"))
      error = write_all(dup(STDOUT_FILENO), bytes);
   else if (!stat(path, &status) && !S_ISREG(status.st_mode))
      error = write_all(open(path, O_WRONLY | O_CLOEXEC), bytes);
   else
      error = replace_file(ctx, path, bytes);

   if (error)
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s: %s", path, strerror(error));
}
