/* SPDX-License-Identifier: MIT */

#include "lab/io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

struct lf_bytes
read_input(struct lf_context *ctx, const char *path)
{
   return lf_read_file(ctx, strcmp(path, "-") ? path : "/dev/stdin");
}

static void
unmap(void *data)
{
   const struct lf_bytes *bytes = data;
   if (bytes->size)
      munmap((void *)bytes->data, bytes->size);
}

struct lf_bytes
map_file(struct lf_context *ctx, const char *path)
{
   struct lf_bytes *bytes = lf_new(ctx, struct lf_bytes, 1);
   struct stat status;

   lf_defer(ctx, unmap, bytes);
   const int file = open(path, O_RDONLY | O_CLOEXEC);
   const void *data = file < 0 || fstat(file, &status) ? MAP_FAILED
                      : status.st_size ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                                       : "";
   const int error = errno;
   if (file >= 0)
      close(file);
   if (data == MAP_FAILED)
      lf_fail(ctx, error == ENOMEM ? LF_ERROR_MEMORY : LF_ERROR_IO, "cannot map %s: %s", path,
              strerror(error));
   return *bytes = (struct lf_bytes){data, status.st_size};
}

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
