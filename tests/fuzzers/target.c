/* SPDX-License-Identifier: MIT */

#include "target.h"

#include <stdio.h>
#include <stdlib.h>

#include "spirv/apply/transform.h"

void
use_module(struct lf_context *ctx, struct lf_bytes spirv, const struct lf_origin *origin)
{
   const struct lf_spv_module module = lf_spv_parse(ctx, spirv);
   const lf_u32_vec words =
      lf_spv_structurize(ctx, &module, lf_builtin_structurizer("levels"), false);

   lf_describe(ctx, &module, origin);
   lf_spv_parse(ctx, lf_spv_bytes(&words));
}

static void
run_target(struct lf_context *ctx, void *bytes)
{
   fuzz(ctx, *(struct lf_bytes *)bytes);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   struct lf_error error;

   /* No input is an excuse for a bad plan. */
   if (!lf_try(&error, run_target, &(struct lf_bytes){data, size}) &&
       error.status == LF_ERROR_BAD_PLAN) {
      fprintf(stderr, "%s\n", error.message);
      abort();
   }
   return 0;
}
