/* SPDX-License-Identifier: MIT */

/* Stands in for libFuzzer in other builds: runs the target on each file. */

#include <string.h>

#include "../tools/tool.h"
#include "target.h"

static void
replay(struct lf_context *ctx, void *arguments)
{
   for (char **path = arguments; *path; path++) {
      const struct lf_bytes bytes = lf_read_file(ctx, *path);

      /* With nothing after it, a read past its end shows. */
      LLVMFuzzerTestOneInput(memcpy(lf_alloc(ctx, bytes.size, 1), bytes.data, bytes.size),
                             bytes.size);
   }
}

int
main(int argc, char **argv)
{
   return run_tool(replay, argv);
}
