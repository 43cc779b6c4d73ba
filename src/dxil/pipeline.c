/* SPDX-License-Identifier: MIT */

/* Decides whether a pipeline's root arguments can come through the base instance.
 *
 * Some reasons against it show only in the code. So the shaders are translated for
 * the offset path, and those few that turn out not to fit are translated again.
 */

#include <string.h>

#include "dxil/dxil.h"

#define DEFAULT_LOCATIONS 32

struct linker {
   struct lf_context *ctx, *scratch;
   const struct lf_pipeline_state *state;
   struct lf_dxil_options options;
   uint32_t *culprit;

   struct lf_bytes embedded;                  /* the root signature */
   uint32_t present;                          /* the stages */
   uint32_t index[LF_DXIL_NODE];              /* by stage: in the state */
   struct lf_dxil_link shaders[LF_DXIL_NODE]; /* by stage */
   struct lf_dxil_pipeline out;
};

static struct lf_bytes
code_at(const struct linker *k, uint32_t index)
{
   *k->culprit = index;
   return (struct lf_bytes){k->state->shaders[index].data, k->state->shaders[index].size};
}

static void
note_embedded(struct linker *k, struct lf_bytes signature)
{
   if (!k->embedded.data)
      k->embedded = signature;
   else if (signature.data && (signature.size != k->embedded.size ||
                               memcmp(signature.data, k->embedded.data, signature.size) != 0))
      lf_fail(k->ctx, LF_ERROR_USAGE,
              "it embeds another root signature than an earlier shader: give the one to use");
}

static void
add_shader(struct linker *k, uint32_t index)
{
   const struct lf_bytes code = code_at(k, index);
   const struct lf_dxil_program program = lf_dxil_peek(k->scratch, code);
   if (program.is_library)
      lf_unsupported(k->ctx, "a library is no stage of a pipeline: translate it on its own");

   const enum lf_dxil_stage stage = program.shaders.data[0].stage;
   if (k->present >> stage & 1)
      lf_fail(k->ctx, LF_ERROR_USAGE, "the pipeline already has a %s shader",
              lf_dxil_stage_name(stage));

   k->present |= 1u << stage;
   k->index[stage] = index;
   k->shaders[stage].shader = program.shaders.data[0];
   k->out.stages[index].stage = lf_dxil_stage_name(stage);
   if (!k->options.root_signature)
      note_embedded(k, lf_dxil_find_part(k->ctx, code, "RTS0"));
}

static void
check_pipeline(const struct linker *k)
{
   const uint32_t tessellation = LF_IN(HULL) | LF_IN(DOMAIN);
   const uint32_t first = k->present & ~(LF_IN(PIXEL) | LF_IN(GEOMETRY));
   const bool has_vertices = first == LF_IN(VERTEX) || first == (LF_IN(VERTEX) | tessellation);
   const bool has_meshes = (k->present & ~(LF_IN(PIXEL) | LF_IN(AMPLIFICATION))) == LF_IN(MESH);

   if (!has_vertices && !has_meshes && k->present != LF_IN(COMPUTE))
      lf_fail(k->ctx, LF_ERROR_USAGE,
              "these stages make no pipeline: it starts with a vertex or a mesh shader, or is one "
              "compute shader, and has a hull shader only with a domain shader");
   if (!k->options.root_signature)
      lf_fail(k->ctx, LF_ERROR_USAGE, "no root signature is given, and no shader embeds one");
   if (k->options.root_signature->is_local || k->options.local_root_signature)
      lf_fail(k->ctx, LF_ERROR_USAGE, "a local root signature is only for ray tracing");
   if (k->state->num_locations > LF_MAX_VARYINGS ||
       (k->state->flags & LF_PIPELINE_FIXED_LOCATION && k->state->location >= LF_MAX_VARYINGS))
      lf_fail(k->ctx, LF_ERROR_USAGE, "there are at most %u locations", LF_MAX_VARYINGS);
}

static const struct lf_dxil_facts *
translate(struct linker *k, enum lf_dxil_stage stage)
{
   struct lf_dxil_stage_result *result = &k->out.stages[k->index[stage]];
   const bool follows_mesh = stage == LF_DXIL_PIXEL && k->present & LF_IN(MESH);

   k->options.lowering.previous = follows_mesh ? &k->shaders[LF_DXIL_MESH] : NULL;
   result->facts = (struct lf_dxil_facts){0};
   result->words =
      lf_dxil_to_spirv(k->ctx, code_at(k, k->index[stage]), &k->options, &result->facts);
   return &result->facts;
}

/* A system value's row counts too: it has no location, but it takes the device's components. */
static bool
has_row(const struct lf_dxil_signature *signature, uint32_t row)
{
   for (uint32_t i = 0; i < signature->count; i++) {
      const struct lf_dxil_element *element = &signature->elements[i];
      if (row >= element->first_row && row - element->first_row < element->rows)
         return true;
   }
   return false;
}

static uint32_t
free_location(const struct linker *k)
{
   const struct lf_pipeline_state *state = k->state;
   const bool is_fixed = state->flags & LF_PIPELINE_FIXED_LOCATION;
   const uint32_t limit = state->num_locations ? state->num_locations : DEFAULT_LOCATIONS;

   if (state->flags & LF_PIPELINE_NO_VARYING)
      return LF_NONE;
   for (uint32_t i = is_fixed ? state->location : 0; i < (is_fixed ? state->location + 1 : limit);
        i++) {
      if (!has_row(&k->shaders[LF_DXIL_VERTEX].shader.outputs, i) &&
          !has_row(&k->shaders[LF_DXIL_PIXEL].shader.inputs, i))
         return i;
   }
   return LF_NONE;
}

static enum lf_fallback
check_state(const struct linker *k)
{
   if (!(k->present & LF_IN(VERTEX)))
      return LF_FALLBACK_NO_VERTEX_SHADER;
   if (k->present & LF_IN(HULL))
      return LF_FALLBACK_TESSELLATION;
   if (k->present & LF_IN(GEOMETRY))
      return LF_FALLBACK_GEOMETRY;
   if (k->state->flags & LF_PIPELINE_INSTANCE_DATA)
      return LF_FALLBACK_INSTANCE_DATA;
   if (k->state->flags & LF_PIPELINE_EMULATED_RASTERIZER)
      return LF_FALLBACK_EMULATED_RASTERIZER;
   return LF_FALLBACK_NONE;
}

static enum lf_fallback
try_offsets(struct linker *k)
{
   static const struct lf_dxil_facts nothing;

   k->options.lowering.root_path = LF_ROOT_OFFSET;
   k->options.lowering.offset_location = free_location(k);
   k->options.lowering.has_one_draw_per_wave = k->state->flags & LF_PIPELINE_ONE_DRAW_PER_WAVE;

   const struct lf_dxil_facts *pixel =
      k->present & LF_IN(PIXEL) ? translate(k, LF_DXIL_PIXEL) : &nothing;
   if (!pixel->reads_root_arguments)
      k->options.lowering.offset_location = LF_NONE;

   if (translate(k, LF_DXIL_VERTEX)->reads_start_instance)
      return LF_FALLBACK_START_INSTANCE;
   if (pixel->reads_root_arguments && pixel->takes_derivatives &&
       !(k->state->flags & LF_PIPELINE_ALLOW_DERIVATIVES))
      return LF_FALLBACK_DERIVATIVES;
   if (pixel->reads_root_arguments && k->options.lowering.offset_location == LF_NONE)
      return LF_FALLBACK_NO_LOCATION;
   return LF_FALLBACK_NONE;
}

struct lf_dxil_pipeline
lf_dxil_translate_pipeline(struct lf_context *ctx, const struct lf_pipeline_state *state,
                           const struct lf_dxil_options *options, uint32_t *culprit)
{
   static const char *const reasons[] = {
      [LF_FALLBACK_NONE] = "",
      [LF_FALLBACK_NO_VERTEX_SHADER] = "it has no vertex shader, and so no base instance",
      [LF_FALLBACK_TESSELLATION] = "it has tessellation shaders",
      [LF_FALLBACK_GEOMETRY] = "it has a geometry shader",
      [LF_FALLBACK_INSTANCE_DATA] = "it has per-instance vertex data",
      [LF_FALLBACK_EMULATED_RASTERIZER] = "its rasterizer mode is emulated with extra draws",
      [LF_FALLBACK_START_INSTANCE] = "its vertex shader reads SV_StartInstanceLocation",
      [LF_FALLBACK_DERIVATIVES] = "its pixel shader reads root arguments and takes derivatives",
      [LF_FALLBACK_NO_LOCATION] =
         "its pixel shader reads root arguments, and no varying location is free",
   };
   struct linker k = {ctx, lf_bounded_create(ctx, "reading the DXIL"), state, *options, culprit};

   k.out.stages = lf_new(ctx, struct lf_dxil_stage_result, state->num_shaders);
   for (uint32_t i = 0; i < state->num_shaders; i++) {
      if (state->shaders[i].size)
         add_shader(&k, i);
   }

   *culprit = LF_NONE;
   if (k.embedded.data)
      k.options.root_signature = lf_read_root_signature(ctx, k.embedded);
   check_pipeline(&k);

   k.out.fallback = check_state(&k);
   if (!k.out.fallback)
      k.out.fallback = try_offsets(&k);

   if (k.out.fallback) {
      k.options.lowering.root_path = LF_ROOT_BOUND;
      k.options.lowering.offset_location = LF_NONE;
      for (enum lf_dxil_stage stage = 0; stage < LF_DXIL_NODE; stage++) {
         if (k.present >> stage & 1)
            translate(&k, stage);
      }
   }

   k.out.layout = lf_root_signature_layout(k.options.root_signature);
   k.out.path = k.options.lowering.root_path;
   k.out.location = k.options.lowering.offset_location;
   k.out.reason = reasons[k.out.fallback];
   *culprit = LF_NONE;
   lf_scratch_free(k.scratch);
   return k.out;
}
