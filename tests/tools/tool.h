/* SPDX-License-Identifier: MIT */

/* What the tests' helper programs share. */

#ifndef LF_TESTS_TOOL_H
#define LF_TESTS_TOOL_H

#include <stdio.h>

#include "base/file.h"

static inline void
save_file(struct lf_context *ctx, const char *path, const void *data, size_t size)
{
   FILE *file = fopen(path, "wb");
   if (!file)
      lf_fail(ctx, LF_ERROR_IO, "cannot open %s", path);

   const bool is_whole = fwrite(data, 1, size, file) == size;
   if (fclose(file) || !is_whole)
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s", path);
}

/* Calls `work` with the arguments after the program's name. */
static inline int
run_tool(void (*work)(struct lf_context *ctx, void *arguments), char **argv)
{
   struct lf_error error;
   if (lf_try(&error, work, argv + 1))
      return 0;
   fprintf(stderr, "%s\n", error.message);
   return 1;
}

#endif
