/* SPDX-License-Identifier: MIT */

/* A DXBC container, as a pipeline of its own with the root signature that it embeds. */

#include "target.h"

void
fuzz(struct lf_context *ctx, struct lf_bytes bytes)
{
   const struct lf_blob blob = {bytes.data, bytes.size};
   const struct lf_pipeline_state state = {sizeof(state), &blob, 1};
   const struct lf_options options = {sizeof(options), .previous_stage = blob};
   const struct lf_shader *shader = lf_translate(blob.data, blob.size, NULL, NULL);

   lf_free(lf_reflect(shader, NULL));
   lf_free(shader);
   lf_free(lf_lay_out_root(blob.data, blob.size, NULL));
   lf_free(lf_translate_pipeline(&state, NULL, NULL));
   lf_free(lf_translate(NULL, 0, &options, NULL));
}
