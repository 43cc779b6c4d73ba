/* SPDX-License-Identifier: MIT */

#include "lab/io/result.h"

static void
free_result(void *result)
{
   lf_free(result);
}

const void *
take_result(struct lf_context *ctx, const void *result, const struct lf_error *error)
{
   if (!result)
      lf_fail(ctx, error->status, "%s", error->message);
   lf_defer(ctx, free_result, (void *)result);
   return result;
}
