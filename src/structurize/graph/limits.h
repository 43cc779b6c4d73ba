/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_GRAPH_LIMITS_H
#define LF_STRUCTURIZE_GRAPH_LIMITS_H

#include "base/context.h"

/* Of a function that is read from a file. */
#define LF_MAX_BLOCKS 250000

static inline void
lf_check_num_blocks(struct lf_context *ctx, size_t count)
{
   if (count > LF_MAX_BLOCKS)
      lf_fail(ctx, LF_ERROR_LIMIT, "a function has more than %u blocks", LF_MAX_BLOCKS);
}

#endif
