/* SPDX-License-Identifier: MIT */

/* A SPIR-V module. Its generator's number picks what is done with it. */

#include "spirv/apply/transform.h"
#include "target.h"

void
fuzz(struct lf_context *ctx, struct lf_bytes bytes)
{
   const struct lf_spv_module module = lf_spv_parse(ctx, bytes);
   const struct lf_origin origin = {0};

   if (module.words[2] % 8 == 5)
      lf_spv_unstructure(ctx, &module);
   else if (module.words[2] % 8 == 6)
      lf_spv_structurize(ctx, &module, lf_builtin_structurizer("dispatch"), true);
   else if (module.words[2] % 8 == 7)
      lf_describe(ctx, &module, &origin);
   else
      use_module(ctx, bytes, &origin);
}
