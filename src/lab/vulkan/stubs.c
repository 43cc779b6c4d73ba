/* SPDX-License-Identifier: MIT */

/* The shaders without which Vulkan takes no geometry, tessellation, amplification or
 * ray-tracing stage.
 *
 * A driver links them to the real one, and removes what they make useless. So a
 * stub gives each input a value of its own that is not constant, and has its
 * result depend on each output.
 */

#include "lab/vulkan/program.h"
#include "spirv/emit/features.h"

#define STUB_CONTROL_POINTS 4
#define MAX_DISTANCES       8

struct stub {
   struct lf_spv_builder b;
   lf_u32_vec interface;
   uint32_t function, word, real;

   uint32_t vertex; /* the id of the index into arrayed variables */
   uint32_t count;  /* of the scalars so far */
   uint32_t sum;    /* an id that differs between invocations */
};

#define add_mode(s, ...) \
   lf_spv_add(&(s)->b, LF_SPV_MODES, SpvOpExecutionMode, LF_WORDS((s)->function, __VA_ARGS__))
#define value(s, op, type, ...) lf_spv_value(&(s)->b, op, type, LF_WORDS(__VA_ARGS__))

static uint32_t
array_of(struct stub *s, uint32_t type, uint32_t length)
{
   return length ? lf_spv_array_type(&s->b, type, length) : type;
}

static uint32_t
declare(struct stub *s, SpvStorageClass storage, uint32_t type, SpvDecoration decoration,
        uint32_t number)
{
   const uint32_t variable = lf_spv_variable(&s->b, storage, type);
   lf_spv_decorate(&s->b, variable, LF_WORDS(decoration, number));
   lf_push(s->b.ctx, &s->interface, variable);
   return variable;
}

static uint32_t
load_builtin(struct stub *s, SpvBuiltIn builtin, uint32_t type)
{
   return value(s, SpvOpLoad, type,
                declare(s, SpvStorageClassInput, type, SpvDecorationBuiltIn, builtin));
}

/* Adds each of an input's scalars to the sum, or writes each of an output's. */
static void
touch(struct stub *s, SpvStorageClass storage, uint32_t variable, bool is_arrayed, uint32_t scalar,
      uint32_t length)
{
   for (uint32_t i = 0; i < length; i++) {
      const uint32_t type = lf_spv_pointer_type(&s->b, storage, scalar),
                     index = lf_spv_uint(&s->b, i);
      const uint32_t pointer = is_arrayed
                                  ? value(s, SpvOpAccessChain, type, variable, s->vertex, index)
                                  : value(s, SpvOpAccessChain, type, variable, index);
      if (storage == SpvStorageClassInput) {
         const uint32_t bits =
            value(s, SpvOpBitcast, s->word, value(s, SpvOpLoad, scalar, pointer));
         s->sum = value(s, SpvOpBitwiseXor, s->word, s->sum, bits);
      } else {
         const uint32_t bits = value(s, SpvOpIAdd, s->word, s->sum, lf_spv_uint(&s->b, ++s->count));
         lf_spv_add(&s->b, LF_SPV_CODE, SpvOpStore,
                    LF_WORDS(pointer, value(s, SpvOpBitcast, scalar, bits)));
      }
   }
}

static void
touch_builtin(struct stub *s, SpvStorageClass storage, SpvBuiltIn builtin, uint32_t length,
              uint32_t num_vertices)
{
   const uint32_t type = builtin == SpvBuiltInPosition ? lf_spv_vector_type(&s->b, s->real, length)
                                                       : array_of(s, s->real, length);
   const uint32_t variable =
      declare(s, storage, array_of(s, type, num_vertices), SpvDecorationBuiltIn, builtin);
   if (builtin == SpvBuiltInTessLevelOuter || builtin == SpvBuiltInTessLevelInner)
      lf_spv_decorate(&s->b, variable, LF_WORDS(SpvDecorationPatch));
   touch(s, storage, variable, num_vertices, s->real, length);
}

static void
touch_interface(struct stub *s, SpvStorageClass storage, const struct lf_interface *interface,
                uint32_t num_vertices)
{
   for (uint32_t i = 0; i < LF_MAX_LOCATIONS; i++) {
      const enum lf_number_kind kind = interface->kinds[i];
      const uint32_t length = interface->per_patch >> i & 1 ? 0 : num_vertices;
      if (!kind)
         continue;

      const uint32_t scalar =
         kind == LF_NUMBER_FLOAT
            ? s->real
            : lf_spv_global(&s->b, SpvOpTypeInt, 0, LF_WORDS(32, kind == LF_NUMBER_SIGNED));
      const uint32_t variable =
         declare(s, storage, array_of(s, lf_spv_vector_type(&s->b, scalar, 4), length),
                 SpvDecorationLocation, i);
      if (length != num_vertices)
         lf_spv_decorate(&s->b, variable, LF_WORDS(SpvDecorationPatch));
      touch(s, storage, variable, length, scalar, 4);
   }

   touch_builtin(s, storage, SpvBuiltInPosition, 4, num_vertices);
   if (storage == SpvStorageClassOutput) {
      lf_spv_capability(&s->b, SpvCapabilityClipDistance);
      touch_builtin(s, storage, SpvBuiltInClipDistance, MAX_DISTANCES, num_vertices);
   }
}

/* Either stage may have these modes, and one must. */
static void
complete_tessellation(struct stub *s, const struct lf_entry_point *partner)
{
   static const SpvExecutionMode choices[][3] = {
      {SpvExecutionModeTriangles, SpvExecutionModeQuads, SpvExecutionModeIsolines},
      {SpvExecutionModeSpacingEqual, SpvExecutionModeSpacingFractionalEven,
       SpvExecutionModeSpacingFractionalOdd},
      {SpvExecutionModeVertexOrderCw, SpvExecutionModeVertexOrderCcw, SpvExecutionModePointMode},
   };

   lf_spv_capability(&s->b, SpvCapabilityTessellation);
   for (size_t i = 0; i < LF_ARRAY_SIZE(choices); i++) {
      SpvExecutionMode mode = choices[i][0];
      for (size_t k = 1; k < LF_ARRAY_SIZE(choices[i]); k++)
         mode = lf_has_mode(partner, choices[i][k]) ? choices[i][k] : mode;
      add_mode(s, mode);
   }
}

static void
write_hull(struct stub *s, const struct lf_entry_point *partner)
{
   const uint32_t points =
      partner->num_output_vertices ? partner->num_output_vertices : STUB_CONTROL_POINTS;

   complete_tessellation(s, partner);
   add_mode(s, SpvExecutionModeOutputVertices, points);
   s->vertex = load_builtin(s, SpvBuiltInInvocationId, s->word);
   s->sum = value(s, SpvOpBitwiseXor, s->word, s->vertex,
                  load_builtin(s, SpvBuiltInPrimitiveId, s->word));
   touch_interface(s, SpvStorageClassOutput, &partner->inputs, points);
   touch_builtin(s, SpvStorageClassOutput, SpvBuiltInTessLevelOuter, 4, 0);
   touch_builtin(s, SpvStorageClassOutput, SpvBuiltInTessLevelInner, 2, 0);
}

static void
write_domain(struct stub *s, const struct lf_entry_point *partner)
{
   complete_tessellation(s, partner);
   s->sum = s->vertex = load_builtin(s, SpvBuiltInPrimitiveId, s->word);
   touch_interface(s, SpvStorageClassInput, &partner->outputs,
                   LF_MAX(partner->num_output_vertices, 1));
   touch_builtin(s, SpvStorageClassOutput, SpvBuiltInPosition, 4, 0);
}

static void
write_mesh(struct stub *s)
{
   lf_spv_require(&s->b, SpvCapabilityMeshShadingEXT);
   add_mode(s, SpvExecutionModeLocalSize, 1, 1, 1);
   add_mode(s, SpvExecutionModeOutputVertices, 3);
   add_mode(s, SpvExecutionModeOutputPrimitivesEXT, 1);
   add_mode(s, SpvExecutionModeOutputTrianglesEXT);
}

/* Traces a ray of which nothing is known. */
static void
write_ray_generation(struct stub *s)
{
   const uint32_t launch =
      load_builtin(s, SpvBuiltInLaunchIdKHR, lf_spv_vector_type(&s->b, s->word, 3));
   const uint32_t n = value(s, SpvOpCompositeExtract, s->word, launch, 0),
                  t = value(s, SpvOpBitcast, s->real, n);
   const uint32_t point = value(s, SpvOpBitcast, lf_spv_vector_type(&s->b, s->real, 3), launch);
   const uint32_t address =
      value(s, SpvOpVectorShuffle, lf_spv_vector_type(&s->b, s->word, 2), launch, launch, 1, 2);
   const uint32_t scene =
      value(s, SpvOpConvertUToAccelerationStructureKHR,
            lf_spv_global(&s->b, SpvOpTypeAccelerationStructureKHR, 0, NULL, 0), address);
   const uint32_t payload =
      declare(s, SpvStorageClassRayPayloadKHR, s->word, SpvDecorationLocation, 0);
   lf_spv_add(&s->b, LF_SPV_CODE, SpvOpTraceRayKHR,
              LF_WORDS(scene, n, n, n, n, n, point, t, point, t, payload));
}

struct lf_spv_module
lf_stub_create(struct lf_context *ctx, SpvExecutionModel model,
               const struct lf_entry_point *partner)
{
   struct stub s = {.b = lf_spv_builder_create(ctx, 1)};
   lf_spv_begin_shader(&s.b, 5);
   s.word = lf_spv_uint_type(&s.b, 32);
   s.real = lf_spv_float_type(&s.b, 32);

   s.function = lf_spv_begin_main(&s.b, 0);
   lf_spv_add(&s.b, LF_SPV_CODE, SpvOpLabel, LF_WORDS(lf_spv_id(&s.b)));

   if (model == SpvExecutionModelVertex) {
      s.sum = load_builtin(&s, SpvBuiltInVertexIndex, s.word);
      touch_interface(&s, SpvStorageClassOutput, &partner->inputs, 0);
   } else if (model == SpvExecutionModelTessellationControl) {
      write_hull(&s, partner);
   } else if (model == SpvExecutionModelTessellationEvaluation) {
      write_domain(&s, partner);
   } else if (model == SpvExecutionModelMeshEXT) {
      write_mesh(&s);
   } else {
      lf_spv_require(&s.b, SpvCapabilityRayTracingKHR);
      if (model == SpvExecutionModelRayGenerationKHR)
         write_ray_generation(&s);
   }

   lf_spv_add(&s.b, LF_SPV_CODE, SpvOpReturn, NULL, 0);
   lf_spv_add(&s.b, LF_SPV_CODE, SpvOpFunctionEnd, NULL, 0);
   lf_spv_entry_point(&s.b, model, s.function, "main", s.interface.data, s.interface.count);

   const lf_u32_vec words = lf_spv_finish(ctx, &s.b);
   return lf_spv_parse(ctx, lf_spv_bytes(&words));
}
