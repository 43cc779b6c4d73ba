/* SPDX-License-Identifier: MIT */

/* The functions of leapfrog.h that take one shader. */

#include "api/options.h"
#include "spirv/apply/transform.h"

enum lf_code_kind
lf_identify(const void *code, size_t size)
{
   const struct lf_bytes bytes = {code, code ? size : 0};
   return lf_is_dxil(bytes) ? LF_CODE_DXIL : lf_is_spirv(bytes) ? LF_CODE_SPIRV : LF_CODE_UNKNOWN;
}

static lf_u32_vec
translate_dxil(struct lf_context *ctx, struct lf_bytes code, const struct lf_options *options,
               struct lf_dxil_facts *facts)
{
   struct lf_dxil_options dxil = lf_take_dxil_options(ctx, options);

   if (lf_is_spirv(code))
      lf_fail(ctx, LF_ERROR_USAGE, "this is SPIR-V, which lf_structurize() takes");
   if (options->root_path > LF_ROOT_BOUND)
      lf_fail(ctx, LF_ERROR_USAGE,
              "root_path is push constants or bound: lf_translate_pipeline() chooses offsets");
   if (options->root_path && !dxil.root_signature)
      lf_fail(ctx, LF_ERROR_USAGE, "LF_ROOT_BOUND needs a root_signature");

   dxil.lowering.root_path = options->root_path;
   if (options->previous_stage.size)
      dxil.lowering.previous =
         lf_dxil_read_link(lf_scratch_about(ctx, "previous_stage"),
                           lf_take_blob(ctx, "previous_stage", options->previous_stage));
   return lf_dxil_to_spirv(ctx, code, &dxil, facts);
}

static void
translate(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   const struct lf_request *request = arguments;
   const struct lf_options options = lf_take_options(ctx, request->options);
   const struct lf_bytes code = lf_take_blob(ctx, "the code", request->code);
   struct lf_origin origin = {0};
   lf_u32_vec words;

   if (options.rdna2) {
      const struct lf_rdna_options rdna = lf_take_rdna_options(ctx, options.rdna2);
      words = lf_rdna_to_spirv(ctx, code, &rdna, &origin.rdna);
   } else {
      words = translate_dxil(ctx, code, &options, &origin.dxil);
   }
   *(struct lf_shader *)result =
      lf_keep_shader(kept, lf_apply_structurizer(ctx, &options, &words), &origin);
}

const struct lf_shader *
lf_translate(const void *code, size_t size, const struct lf_options *options,
             struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_shader), translate,
                         &(struct lf_request){{code, size}, options}, error);
}

static void
structurize(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   const struct lf_request *request = arguments;
   const struct lf_options options = lf_take_options(ctx, request->options);
   const struct lf_spv_module module = lf_take_module(ctx, request->code);
   const struct lf_structurizer *structurizer = lf_take_structurizer(ctx, &options);
   struct lf_bytes spirv = lf_spv_module_bytes(&module);

   if (structurizer) {
      const lf_u32_vec words =
         lf_spv_structurize(ctx, &module, structurizer, options.flags & LF_OPTION_GUARD_LOOPS);
      spirv = lf_spv_bytes(&words);
   }
   *(struct lf_shader *)result = lf_keep_shader(kept, spirv, NULL);
}

const struct lf_shader *
lf_structurize(const void *spirv, size_t size, const struct lf_options *options,
               struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_shader), structurize,
                         &(struct lf_request){{spirv, size}, options}, error);
}

static void
unstructure(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   const struct lf_spv_module module = lf_take_module(ctx, *(const struct lf_blob *)arguments);
   const lf_u32_vec words = lf_spv_unstructure(ctx, &module);

   *(struct lf_shader *)result = lf_keep_shader(kept, lf_spv_bytes(&words), NULL);
}

const struct lf_shader *
lf_unstructure(const void *spirv, size_t size, struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_shader), unstructure, &(struct lf_blob){spirv, size},
                         error);
}

const char *
lf_needs_subgroups(const struct lf_shader *shader)
{
   return shader && shader->origin && shader->origin->rdna.needs_subgroups
             ? shader->origin->rdna.runs_as_waves
             : NULL;
}

static void
reflect(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   const struct lf_shader *given = arguments;
   if (!given)
      lf_fail(ctx, LF_ERROR_USAGE, "the shader is NULL");

   const struct lf_spv_module module = lf_spv_parse(
      ctx, lf_take_blob(ctx, "the shader", (struct lf_blob){given->words, given->size}));
   *(struct lf_shader_info *)result =
      lf_describe(kept, &module, given->origin ? given->origin : &(struct lf_origin){0});
}

const struct lf_shader_info *
lf_reflect(const struct lf_shader *shader, struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_shader_info), reflect, shader, error);
}
