/* SPDX-License-Identifier: MIT */

/* Bare bitcode. Its last byte, which is padding in the seeds, picks the options. */

#include "target.h"

void
fuzz(struct lf_context *ctx, struct lf_bytes bytes)
{
   const uint8_t choice = bytes.size ? bytes.data[bytes.size - 1] : 0;
   const struct lf_dxil_options options = {
      .registers = {choice & 1, {0, 16, 32, 48, 64}, choice & 2}};
   struct lf_origin origin = {0};

   /* The printer also takes modules that the lowering refuses, and the reverse. */
   lf_free(lf_dump_dxil(bytes.data, bytes.size, NULL));

   const lf_u32_vec words = lf_dxil_to_spirv(ctx, bytes, &options, &origin.dxil);
   use_module(ctx, lf_spv_bytes(&words), &origin);
}
