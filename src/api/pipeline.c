/* SPDX-License-Identifier: MIT */

/* The functions of leapfrog.h for root blocks. */

#include <stdio.h>

#include "api/options.h"

#define KNOWN_FLAGS (LF_PIPELINE_ONE_DRAW_PER_WAVE * 2 - 1)

static void
lay_out_root(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   const struct lf_bytes bytes =
      lf_take_blob(ctx, "the root signature", *(const struct lf_blob *)arguments);

   *(struct lf_root_layout *)result = lf_root_signature_layout(lf_read_root_signature(kept, bytes));
}

const struct lf_root_layout *
lf_lay_out_root(const void *root_signature, size_t size, struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_root_layout), lay_out_root,
                         &(struct lf_blob){root_signature, size}, error);
}

struct request {
   const struct lf_pipeline_state *state;
   const struct lf_options *options;
   uint32_t *culprit;
};

static struct lf_pipeline_state
take_state(struct lf_context *ctx, const struct lf_pipeline_state *given)
{
   struct lf_pipeline_state state = {0};
   if (given)
      lf_take_struct(ctx, "lf_pipeline_state", &state, sizeof(state),
                     LF_END_OF(struct lf_pipeline_state, location), given);

   if (!state.shaders || !state.num_shaders)
      lf_fail(ctx, LF_ERROR_USAGE, "the pipeline has no shaders");
   if (state.flags & ~KNOWN_FLAGS)
      lf_unsupported(ctx, "the pipeline has a flag that is newer than Leapfrog " LF_VERSION);
   if (state.location && !(state.flags & LF_PIPELINE_FIXED_LOCATION))
      lf_fail(ctx, LF_ERROR_USAGE, "location needs LF_PIPELINE_FIXED_LOCATION");
   for (uint32_t i = 0; i < state.num_shaders; i++)
      lf_take_blob(ctx, "a shader", state.shaders[i]);
   return state;
}

static void
translate_pipeline(struct lf_context *ctx, struct lf_context *kept, void *result,
                   const void *arguments)
{
   const struct request *request = arguments;
   const struct lf_pipeline_state state = take_state(ctx, request->state);
   const struct lf_options options = lf_take_options(ctx, request->options);
   const struct lf_dxil_options dxil = lf_take_dxil_options(ctx, &options);
   if (options.rdna2)
      lf_fail(ctx, LF_ERROR_USAGE, "a pipeline's shaders are DXIL, not RDNA2");

   const struct lf_dxil_pipeline pipeline =
      lf_dxil_translate_pipeline(ctx, &state, &dxil, request->culprit);
   const struct lf_shader **shaders = lf_new(kept, const struct lf_shader *, state.num_shaders);
   const char **names = lf_new(kept, const char *, state.num_shaders);

   for (uint32_t i = 0; i < state.num_shaders; i++) {
      const struct lf_dxil_stage_result *stage = &pipeline.stages[i];
      if (!stage->stage)
         continue;

      struct lf_shader *shader = lf_make_part(kept, sizeof(*shader));
      *request->culprit = i;
      *shader = lf_keep_shader(kept, lf_apply_structurizer(ctx, &options, &stage->words),
                               &(struct lf_origin){stage->facts});
      shaders[i] = shader;
      names[i] = stage->stage;
   }

   struct lf_root_layout *layout = lf_make_part(kept, sizeof(*layout));
   *layout = pipeline.layout;
   layout->offsets = lf_copy(kept, layout->offsets, layout->num_parameters * sizeof(uint32_t));

   *(struct lf_pipeline *)result =
      (struct lf_pipeline){shaders,           state.num_shaders, pipeline.path, pipeline.fallback,
                           pipeline.location, pipeline.reason,   layout,        names};
}

const struct lf_pipeline *
lf_translate_pipeline(const struct lf_pipeline_state *state, const struct lf_options *options,
                      struct lf_error *error)
{
   uint32_t culprit = LF_NONE;
   const struct lf_pipeline *pipeline = lf_make_result(
      sizeof(*pipeline), translate_pipeline, &(struct request){state, options, &culprit}, error);

   if (!pipeline && error && culprit != LF_NONE) {
      const struct lf_error cause = *error;
      error->shader = culprit;
      snprintf(error->message, sizeof(error->message), "shader %u: %.480s", culprit, cause.message);
   }
   return pipeline;
}
