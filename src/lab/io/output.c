/* SPDX-License-Identifier: MIT */

#include <ctype.h>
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
   for (; *subject; subject++)
      fputc(iscntrl((unsigned char)*subject) ? '?' : *subject, stderr);
   fputc(':', stderr);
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

int
finish_printing(int status)
{
   /* The errno of an earlier failure is long gone, so one more write asks for it again. */
   if (ferror(stdout))
      putchar('\n');

   const int error = fflush(stdout) ? errno : ferror(stdout) ? EIO : 0;
   if (!error)
      return status;
   fprintf(stderr, "leapfrog: cannot write to standard output: %s\n", strerror(error));
   return STATUS_FAILED;
}

void
protect_input(const struct arguments *args, const char *input, const char *output)
{
   struct stat a, b;
   if (output && !stat(input, &a) && !stat(output, &b) && S_ISREG(a.st_mode) &&
       a.st_dev == b.st_dev && a.st_ino == b.st_ino)
      usage_error(args, "the output would replace the input, %s", input);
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
