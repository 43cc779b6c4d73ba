/* SPDX-License-Identifier: MIT */

/* A root signature, with which a shader is then translated. Its size picks the path. */

#include "base/file.h"
#include "target.h"

void
fuzz(struct lf_context *ctx, struct lf_bytes bytes)
{
   const struct lf_root_signature *signature = lf_read_root_signature(ctx, bytes);
   const bool is_local = signature->is_local;
   const struct lf_dxil_options options = {
      .root_signature = is_local ? NULL : signature,
      .local_root_signature = is_local ? signature : NULL,
      .lowering.root_path = bytes.size % 2 ? LF_ROOT_BOUND : LF_ROOT_PUSH_CONSTANTS,
   };
   const char *shader = is_local ? HLSL_FOLDER "/rays.dxil" : HLSL_FOLDER "/root.dxil";
   struct lf_origin origin = {0};

   lf_root_signature_layout(signature);
   const lf_u32_vec words =
      lf_dxil_to_spirv(ctx, lf_read_file(ctx, shader), &options, &origin.dxil);
   use_module(ctx, lf_spv_bytes(&words), &origin);
}
