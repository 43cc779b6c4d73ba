/* SPDX-License-Identifier: MIT */

#include "lab/translate/pipeline.h"

#include "lab/driver/structurizer.h"
#include "lab/io/console.h"
#include "lab/io/result.h"

static const struct lf_blob *
read_stages(struct lf_context *ctx, const path_vec *paths)
{
   struct lf_blob *blobs = lf_new(ctx, struct lf_blob, paths->count);

   for (uint32_t i = 0; i < paths->count; i++) {
      blame(paths->data[i]);
      blobs[i] = as_blob(read_input(ctx, paths->data[i]));
      if (!blobs[i].size)
         lf_malformed(ctx, "the file is empty");
   }
   blame(NULL);
   return blobs;
}

struct translated_pipeline
translate_pipeline(struct lf_context *ctx, const path_vec *paths, struct lf_pipeline_state state,
                   const struct input_options *options, const struct choice *structurizer)
{
   const struct lf_options given = library_options(ctx, options);
   struct lf_bytes *modules = lf_new(ctx, struct lf_bytes, paths->count);
   struct lf_error error;

   state.size = sizeof(state);
   state.shaders = read_stages(ctx, paths);
   state.num_shaders = paths->count;

   /* The library names the shader by its number, and the user knows it by its file. */
   const struct lf_pipeline *pipeline = lf_translate_pipeline(&state, &given, &error);
   if (!pipeline && error.shader != LF_NONE) {
      blame(paths->data[error.shader]);
      lf_fail(ctx, error.status, "%s",
              error.message + strlen(lf_format(ctx, "shader %u: ", error.shader)));
   }
   pipeline = take_result(ctx, pipeline, &error);

   for (uint32_t i = 0; i < paths->count; i++) {
      blame(paths->data[i]);
      modules[i] = structured_spirv(ctx, structurizer, shader_bytes(pipeline->shaders[i]), 0);
   }
   blame(NULL);
   return (struct translated_pipeline){pipeline, modules};
}
