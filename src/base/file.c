/* SPDX-License-Identifier: MIT */

#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void
close_file(void *data)
{
   FILE **file = data;
   if (*file)
      fclose(*file);
}

struct lf_bytes
lf_read_file(struct lf_context *ctx, const char *path)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   FILE **file = lf_alloc(scratch, 1, sizeof(FILE *));
   lf_defer(scratch, close_file, file);

   *file = fopen(path, "rbe");
   if (!*file)
      lf_fail(ctx, LF_ERROR_IO, "cannot open the file: %s", strerror(errno));

   LF_VEC(uint8_t) bytes = {0};
   do {
      lf_reserve(ctx, &bytes, 16384);
      bytes.count += fread(bytes.data + bytes.count, 1, bytes.capacity - bytes.count - 1, *file);
      if (ferror(*file))
         lf_fail(ctx, LF_ERROR_IO, "cannot read the file: %s", strerror(errno));
      if (bytes.count > LF_MAX_FILE_SIZE)
         lf_fail(ctx, LF_ERROR_LIMIT, "the file is larger than %u MiB", LF_MAX_FILE_SIZE >> 20);
   } while (!feof(*file));

   lf_scratch_free(scratch);
   bytes.data[bytes.count] = 0;
   return (struct lf_bytes){bytes.data, bytes.count};
}
