/* SPDX-License-Identifier: MIT */

/* Declares a stage's inputs and outputs.
 *
 * An element's Location and Component are its row and column in the signature.
 * D3D requires those to match between stages, so stages that are translated one
 * by one link with each other.
 */

#include "dxil/lower.h"

enum {
   VERTEX_IN = 1 << 0,
   VERTEX_OUT = 1 << 1,
   PIXEL_IN = 1 << 2,
   PIXEL_OUT = 1 << 3,
};

static const struct system_value {
   enum lf_dxil_semantic semantic;
   uint32_t places;
   SpvBuiltIn builtin;
   enum lf_scalar type;
   uint32_t length;          /* of a vector, or 0 for an array of scalars */
   SpvCapability capability; /* Matrix is none */
   const char *extension;
} system_values[] = {
   {LF_SV_VERTEX_ID, VERTEX_IN, SpvBuiltInVertexIndex, LF_I32, 1},
   {LF_SV_INSTANCE_ID, VERTEX_IN, SpvBuiltInInstanceIndex, LF_I32, 1},
   {LF_SV_POSITION, VERTEX_OUT, SpvBuiltInPosition, LF_F32, 4},
   {LF_SV_POSITION, PIXEL_IN, SpvBuiltInFragCoord, LF_F32, 4},
   {LF_SV_RENDER_TARGET_ARRAY_INDEX, VERTEX_OUT, SpvBuiltInLayer, LF_I32, 1,
    SpvCapabilityShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer"},
   {LF_SV_RENDER_TARGET_ARRAY_INDEX, PIXEL_IN, SpvBuiltInLayer, LF_I32, 1, SpvCapabilityGeometry},
   {LF_SV_VIEWPORT_ARRAY_INDEX, VERTEX_OUT, SpvBuiltInViewportIndex, LF_I32, 1,
    SpvCapabilityShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer"},
   {LF_SV_VIEWPORT_ARRAY_INDEX, PIXEL_IN, SpvBuiltInViewportIndex, LF_I32, 1,
    SpvCapabilityMultiViewport},
   {LF_SV_CLIP_DISTANCE, VERTEX_OUT | PIXEL_IN, SpvBuiltInClipDistance, LF_F32, 0,
    SpvCapabilityClipDistance},
   {LF_SV_CULL_DISTANCE, VERTEX_OUT | PIXEL_IN, SpvBuiltInCullDistance, LF_F32, 0,
    SpvCapabilityCullDistance},
   {LF_SV_PRIMITIVE_ID, PIXEL_IN, SpvBuiltInPrimitiveId, LF_I32, 1, SpvCapabilityGeometry},
   {LF_SV_SAMPLE_INDEX, PIXEL_IN, SpvBuiltInSampleId, LF_I32, 1, SpvCapabilitySampleRateShading},
   {LF_SV_IS_FRONT_FACE, PIXEL_IN, SpvBuiltInFrontFacing, LF_BOOL, 1},
   {LF_SV_COVERAGE, PIXEL_OUT, SpvBuiltInSampleMask, LF_I32, 0},
   {LF_SV_DEPTH, PIXEL_OUT, SpvBuiltInFragDepth, LF_F32, 1},
   {LF_SV_DEPTH_LESS_EQUAL, PIXEL_OUT, SpvBuiltInFragDepth, LF_F32, 1},
   {LF_SV_DEPTH_GREATER_EQUAL, PIXEL_OUT, SpvBuiltInFragDepth, LF_F32, 1},
   {LF_SV_STENCIL_REF, PIXEL_OUT, SpvBuiltInFragStencilRefEXT, LF_I32, 1,
    SpvCapabilityStencilExportEXT, "SPV_EXT_shader_stencil_export"},
};

void
lf_execution_mode(struct lf_lowering *l, SpvExecutionMode mode)
{
   lf_spv_add(&l->b, LF_SPV_MODES, SpvOpExecutionMode, LF_WORDS(l->entry_point, mode));
}

static uint32_t
declare_variable(struct lf_lowering *l, SpvStorageClass storage, uint32_t type)
{
   lf_push(l->ctx, &l->interface, lf_spv_variable(&l->b, storage, type));
   return lf_top(&l->interface);
}

static uint32_t
declare_builtin(struct lf_lowering *l, SpvStorageClass storage, SpvBuiltIn builtin, uint32_t type)
{
   for (uint32_t i = 0; i < l->builtins.count; i++) {
      if (l->builtins.data[i].builtin == builtin && l->builtins.data[i].storage == storage)
         return l->builtins.data[i].variable;
   }

   const uint32_t variable = declare_variable(l, storage, type);
   lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationBuiltIn, builtin));
   if (l->shader->stage == LF_DXIL_PIXEL && storage == SpvStorageClassInput &&
       type == lf_type(l, LF_I32))
      lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationFlat));
   lf_push(l->ctx, &l->builtins, (struct lf_builtin){builtin, storage, variable});
   return variable;
}

uint32_t
lf_builtin_input(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t type)
{
   return declare_builtin(l, SpvStorageClassInput, builtin, type);
}

uint32_t
lf_load_builtin(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t type)
{
   return lf_spv_value(&l->b, SpvOpLoad, type, LF_WORDS(lf_builtin_input(l, builtin, type)));
}

static bool
is_per_sample(const struct lf_dxil_element *element)
{
   return element->interpolation == LF_INTERPOLATE_SAMPLE ||
          element->interpolation == LF_INTERPOLATE_NO_PERSPECTIVE_SAMPLE;
}

static void
decorate_interpolation(struct lf_lowering *l, uint32_t variable,
                       const struct lf_dxil_element *element)
{
   const enum lf_dxil_interpolation mode = element->interpolation;

   if (mode == LF_INTERPOLATE_CONSTANT || element->numbers != LF_NUMBERS_FLOAT)
      lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationFlat));
   if (mode == LF_INTERPOLATE_NO_PERSPECTIVE || mode == LF_INTERPOLATE_NO_PERSPECTIVE_CENTROID ||
       mode == LF_INTERPOLATE_NO_PERSPECTIVE_SAMPLE)
      lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationNoPerspective));
   if (mode == LF_INTERPOLATE_CENTROID || mode == LF_INTERPOLATE_NO_PERSPECTIVE_CENTROID)
      lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationCentroid));
   if (is_per_sample(element)) {
      lf_spv_capability(&l->b, SpvCapabilitySampleRateShading);
      lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationSample));
   }
}

static struct lf_stage_variable
declare_located(struct lf_lowering *l, const struct lf_dxil_element *element,
                SpvStorageClass storage)
{
   struct lf_stage_variable out = {.numbers = element->numbers, .length = element->columns};
   const bool is_target = element->semantic == LF_SV_TARGET;
   const uint32_t location = is_target ? element->semantic_index : element->first_row;

   if (location >= 32 || element->first_column > 4 - element->columns)
      lf_malformed(l->ctx, "%s has no valid place in its signature", element->name);

   uint32_t type =
      lf_spv_vector_type(&l->b, lf_numbers_type(l, element->numbers), element->columns);
   if (element->rows > 1)
      type = lf_spv_global(&l->b, SpvOpTypeArray, 0, LF_WORDS(type, lf_uint(l, element->rows)));

   out.variable = declare_variable(l, storage, type);
   lf_spv_name(&l->b, out.variable,
               lf_format(l->ctx, "%s%u", element->name, element->semantic_index));
   lf_spv_decorate(&l->b, out.variable, LF_WORDS(SpvDecorationLocation, location));
   if (element->first_column)
      lf_spv_decorate(&l->b, out.variable, LF_WORDS(SpvDecorationComponent, element->first_column));
   if (l->shader->stage == LF_DXIL_PIXEL && storage == SpvStorageClassInput)
      decorate_interpolation(l, out.variable, element);
   return out;
}

static void
declare_effects(struct lf_lowering *l, const struct lf_dxil_element *element,
                const struct system_value *row)
{
   if (row->capability)
      lf_spv_capability(&l->b, row->capability);
   if (row->extension)
      lf_spv_extension(&l->b, row->extension);

   if (row->builtin == SpvBuiltInFragDepth)
      lf_execution_mode(l, SpvExecutionModeDepthReplacing);
   if (row->semantic == LF_SV_DEPTH_LESS_EQUAL)
      lf_execution_mode(l, SpvExecutionModeDepthLess);
   if (row->semantic == LF_SV_DEPTH_GREATER_EQUAL)
      lf_execution_mode(l, SpvExecutionModeDepthGreater);
   if (row->semantic == LF_SV_STENCIL_REF)
      lf_execution_mode(l, SpvExecutionModeStencilRefReplacingEXT);

   /* Having SampleId is what makes a shader run for each sample. */
   if (row->builtin == SpvBuiltInFragCoord && is_per_sample(element)) {
      lf_spv_capability(&l->b, SpvCapabilitySampleRateShading);
      lf_builtin_input(l, SpvBuiltInSampleId, lf_type(l, LF_I32));
   }
}

static struct lf_stage_variable
declare_system_value(struct lf_lowering *l, const struct lf_dxil_signature *signature,
                     uint32_t index, SpvStorageClass storage)
{
   const struct lf_dxil_element *element = &signature->elements[index];
   const uint32_t place = (l->shader->stage == LF_DXIL_PIXEL ? PIXEL_IN : VERTEX_IN)
                          << (storage == SpvStorageClassOutput);
   const struct system_value *row = system_values;

   while (row->semantic != element->semantic || !(row->places & place)) {
      if (++row == system_values + LF_ARRAY_SIZE(system_values))
         lf_unsupported(l->ctx, "%s is not supported", element->name);
   }
   if (row->length && (element->rows != 1 || element->columns > row->length))
      lf_malformed(l->ctx, "%s does not have that system value's shape", element->name);

   struct lf_stage_variable out = {
      .numbers = row->type == LF_F32 ? LF_NUMBERS_FLOAT : LF_NUMBERS_UNSIGNED,
      .length = row->length,
   };
   uint32_t type = lf_vector_type(l, row->type, LF_MAX(row->length, 1));

   /* All elements with the semantic share the array. */
   if (!row->length) {
      uint32_t total = 0;
      for (uint32_t i = 0; i < signature->count; i++) {
         if (i == index)
            out.first_scalar = total;
         if (signature->elements[i].semantic == element->semantic)
            total += signature->elements[i].rows * signature->elements[i].columns;
      }
      type = lf_spv_global(&l->b, SpvOpTypeArray, 0, LF_WORDS(type, lf_uint(l, total)));
   }

   declare_effects(l, element, row);
   out.variable = declare_builtin(l, storage, row->builtin, type);
   return out;
}

static struct lf_stage_variable *
declare_signature(struct lf_lowering *l, const struct lf_dxil_signature *signature,
                  SpvStorageClass storage)
{
   struct lf_stage_variable *variables = lf_new(l->ctx, struct lf_stage_variable, signature->count);
   if (signature->count && l->shader->stage == LF_DXIL_COMPUTE)
      lf_malformed(l->ctx, "a compute shader cannot have a signature");

   for (uint32_t i = 0; i < signature->count; i++) {
      const struct lf_dxil_element *element = &signature->elements[i];
      variables[i] = element->semantic == LF_SV_NONE || element->semantic == LF_SV_TARGET
                        ? declare_located(l, element, storage)
                        : declare_system_value(l, signature, i, storage);
   }
   return variables;
}

void
lf_declare_signatures(struct lf_lowering *l)
{
   l->inputs = declare_signature(l, &l->shader->inputs, SpvStorageClassInput);
   l->outputs = declare_signature(l, &l->shader->outputs, SpvStorageClassOutput);
}
