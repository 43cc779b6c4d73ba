/* SPDX-License-Identifier: MIT */

/* An entry point: its function, what its stage adds around it, and its execution modes. */

#include <string.h>

#include "dxil/ops.h"
#include "spirv/module.h"

enum {
   TESSELLATOR_POINTS = 1,
   TESSELLATOR_ANTICLOCKWISE = 4,
};

static const struct {
   SpvExecutionModel model;
   SpvCapability capability;
} stages[] = {
   [LF_DXIL_PIXEL] = {SpvExecutionModelFragment, SpvCapabilityShader},
   [LF_DXIL_VERTEX] = {SpvExecutionModelVertex, SpvCapabilityShader},
   [LF_DXIL_GEOMETRY] = {SpvExecutionModelGeometry, SpvCapabilityGeometry},
   [LF_DXIL_HULL] = {SpvExecutionModelTessellationControl, SpvCapabilityTessellation},
   [LF_DXIL_DOMAIN] = {SpvExecutionModelTessellationEvaluation, SpvCapabilityTessellation},
   [LF_DXIL_COMPUTE] = {SpvExecutionModelGLCompute, SpvCapabilityShader},
   [LF_DXIL_RAY_GENERATION] = {SpvExecutionModelRayGenerationKHR, SpvCapabilityRayTracingKHR},
   [LF_DXIL_INTERSECTION] = {SpvExecutionModelIntersectionKHR, SpvCapabilityRayTracingKHR},
   [LF_DXIL_ANY_HIT] = {SpvExecutionModelAnyHitKHR, SpvCapabilityRayTracingKHR},
   [LF_DXIL_CLOSEST_HIT] = {SpvExecutionModelClosestHitKHR, SpvCapabilityRayTracingKHR},
   [LF_DXIL_MISS] = {SpvExecutionModelMissKHR, SpvCapabilityRayTracingKHR},
   [LF_DXIL_CALLABLE] = {SpvExecutionModelCallableKHR, SpvCapabilityRayTracingKHR},
   [LF_DXIL_MESH] = {SpvExecutionModelMeshEXT, SpvCapabilityMeshShadingEXT},
   [LF_DXIL_AMPLIFICATION] = {SpvExecutionModelTaskEXT, SpvCapabilityMeshShadingEXT},
};

bool
lf_form_quads(struct lf_lowering *l)
{
   const uint32_t *size = l->shader->group_size;
   const bool is_row = size[0] % 2 || size[1] % 2;

   if (l->has_quads || !lf_is_in(l, LF_IN_GROUPS))
      return true;
   if (is_row && size[0] * size[1] * size[2] % 4)
      return false;

   lf_require(l, is_row ? SpvCapabilityComputeDerivativeGroupLinearKHR
                        : SpvCapabilityComputeDerivativeGroupQuadsKHR);
   lf_mode(l, is_row ? SpvExecutionModeDerivativeGroupLinearKHR
                     : SpvExecutionModeDerivativeGroupQuadsKHR);
   l->has_quads = true;
   return true;
}

static void
declare_geometry_modes(struct lf_lowering *l)
{
   static const SpvExecutionMode inputs[] = {
      [1] = SpvExecutionModeInputPoints,
      SpvExecutionModeInputLines,
      SpvExecutionModeTriangles,
      [6] = SpvExecutionModeInputLinesAdjacency,
      SpvExecutionModeInputTrianglesAdjacency,
   };
   static const SpvExecutionMode outputs[] = {
      SpvExecutionModeOutputPoints,        SpvExecutionModeOutputPoints,
      SpvExecutionModeOutputLineStrip,     SpvExecutionModeOutputLineStrip,
      SpvExecutionModeOutputTriangleStrip, SpvExecutionModeOutputTriangleStrip,
   };

   lf_mode(l, inputs[l->shader->input_primitive]);
   lf_mode(l, outputs[l->shader->output_primitive]);
   lf_mode(l, SpvExecutionModeInvocations, l->shader->num_instances);
}

static void
declare_tessellation_modes(struct lf_lowering *l)
{
   static const SpvExecutionMode domains[] = {
      [LF_DOMAIN_ISOLINES] = SpvExecutionModeIsolines,
      [LF_DOMAIN_TRIANGLES] = SpvExecutionModeTriangles,
      [LF_DOMAIN_QUADS] = SpvExecutionModeQuads,
   };
   /* D3D's tessellator does not tell pow2 from integer. */
   static const SpvExecutionMode spacings[] = {
      [1] = SpvExecutionModeSpacingEqual,
      SpvExecutionModeSpacingEqual,
      SpvExecutionModeSpacingFractionalOdd,
      SpvExecutionModeSpacingFractionalEven,
   };
   const struct lf_dxil_shader *shader = l->shader;

   lf_mode(l, domains[shader->domain]);
   if (shader->stage != LF_DXIL_HULL)
      return;

   lf_mode(l, spacings[shader->partitioning]);
   if (shader->output_primitive == TESSELLATOR_POINTS)
      lf_mode(l, SpvExecutionModePointMode);
   lf_mode(l, shader->output_primitive == TESSELLATOR_ANTICLOCKWISE
                 ? SpvExecutionModeVertexOrderCcw
                 : SpvExecutionModeVertexOrderCw);
}

static void
declare_modes(struct lf_lowering *l)
{
   const struct lf_dxil_shader *shader = l->shader;

   if (lf_is_in(l, LF_IN_GROUPS))
      lf_mode(l, SpvExecutionModeLocalSize, shader->group_size[0], shader->group_size[1],
              shader->group_size[2]);
   if (shader->num_output_vertices)
      lf_mode(l, SpvExecutionModeOutputVertices, shader->num_output_vertices);

   if (shader->stage == LF_DXIL_GEOMETRY) {
      declare_geometry_modes(l);
   } else if (shader->domain) {
      declare_tessellation_modes(l);
   } else if (shader->stage == LF_DXIL_MESH) {
      lf_mode(l, SpvExecutionModeOutputPrimitivesEXT, shader->num_output_primitives);
      lf_mode(l, lf_mesh_corners(l) == 2 ? SpvExecutionModeOutputLinesEXT
                                         : SpvExecutionModeOutputTrianglesEXT);
   } else if (shader->stage == LF_DXIL_PIXEL) {
      lf_mode(l, SpvExecutionModeOriginUpperLeft);
      if (shader->has_early_tests)
         lf_mode(l, SpvExecutionModeEarlyFragmentTests);
   }

   if (shader->wave_sizes[0])
      lf_spv_wave_sizes(&l->b, shader->wave_sizes, shader->name);
}

/* NoContraction alone lets a driver fold x * 0, and compute one position in two ways. */
static void
declare_float_controls(struct lf_lowering *l)
{
   bool has_precise = false;
   for (enum lf_scalar type = LF_F16; type <= LF_F64; type++) {
      if (l->has_precise[type]) {
         has_precise = true;
         lf_require(l, SpvCapabilitySignedZeroInfNanPreserve);
         lf_mode(l, SpvExecutionModeSignedZeroInfNanPreserve, lf_scalar_bits(type));
      }
   }

   for (uint32_t i = 0; i < l->builtins.count && has_precise; i++) {
      const struct lf_builtin *builtin = &l->builtins.data[i];
      if (builtin->builtin == SpvBuiltInPosition && builtin->storage == SpvStorageClassOutput)
         lf_decorate(l, builtin->variable, SpvDecorationInvariant);
   }

   if (l->attributes & LF_IR_KEEPS_DENORMALS) {
      lf_require(l, SpvCapabilityDenormPreserve);
      lf_mode(l, SpvExecutionModeDenormPreserve, 32);
   } else if (l->attributes & LF_IR_FLUSHES_DENORMALS) {
      lf_require(l, SpvCapabilityDenormFlushToZero);
      lf_mode(l, SpvExecutionModeDenormFlushToZero, 32);
   }
}

/* Only ray tracing has parameters: the payload, and then the hit's attributes. */
static void
declare_parameters(struct lf_lowering *l, uint32_t function, struct lf_lowered args[2])
{
   const struct lf_ir_type *type = lf_ir_value(l->ir, function)->type;
   const uint32_t count = lf_is_in(l, LF_IN(ANY_HIT) | LF_IN(CLOSEST_HIT))
                             ? 2
                             : lf_is_in(l, LF_IN(MISS) | LF_IN(CALLABLE));
   if (!type || type->kind != LF_IR_FUNCTION_TYPE || type->count != count)
      lf_malformed(l->ctx, "an entry point does not have the parameters of its stage");

   for (uint32_t i = 0; i < count; i++) {
      const SpvStorageClass storage = i ? SpvStorageClassHitAttributeKHR
                                      : l->shader->stage == LF_DXIL_CALLABLE
                                         ? SpvStorageClassIncomingCallableDataKHR
                                         : SpvStorageClassIncomingRayPayloadKHR;
      args[i].kind = LF_LOWERED_POINTER;
      args[i].pointer.memory = lf_declare_payload(l, storage, lf_pointee(l, type->parts[1 + i]));
   }
}

/* A library lists the functions that set its static variables, each in a struct after its
 * priority.
 */
static void
call_constructors(struct lf_lowering *l)
{
   lf_spend(l->ctx, l->ir->values.count);
   for (uint32_t i = 0; i < l->ir->values.count; i++) {
      const struct lf_ir_value *global = &l->ir->values.data[i];
      if (global->kind != LF_IR_GLOBAL || !global->bits ||
          strcmp(global->name, "llvm.global_ctors") != 0)
         continue;

      const struct lf_ir_value *list = lf_ir_value(l->ir, global->bits - 1);
      for (uint32_t k = 0; k < list->num_parts; k++) {
         const struct lf_ir_value *row = lf_ir_value(l->ir, list->parts[k]);
         const struct lf_ir_value *function =
            row->num_parts >= 2 ? lf_ir_value(l->ir, row->parts[1]) : NULL;
         if (!function || !function->body || function->type->count)
            lf_malformed(l->ctx, "the library's list of constructors has something else in it");
         lf_lower_function(l, row->parts[1], NULL, false);
      }
   }
}

static void
lower_part(struct lf_lowering *l, uint32_t function, bool ends_shader)
{
   struct lf_lowered args[2] = {0};
   l->ir->body = NULL;
   if (!l->program->calls_constructors)
      call_constructors(l);
   declare_parameters(l, function, args);
   lf_lower_function(l, function, args, ends_shader);
}

/* Each invocation makes a control point. Then the first makes the patch's constants. */
static void
lower_hull(struct lf_lowering *l)
{
   if (l->shader->function == LF_NONE)
      lf_pass_control_point(l);
   else
      lower_part(l, l->shader->function, false);
   lf_do(l, SpvOpControlBarrier, lf_uint(l, SpvScopeWorkgroup), lf_uint(l, SpvScopeInvocation),
         lf_uint(l, SpvMemorySemanticsMaskNone));

   const uint32_t invocation = lf_load_builtin(l, SpvBuiltInInvocationId, lf_type(l, LF_I32));
   const uint32_t after = lf_begin_if(l, lf_op(l, SpvOpIEqual, LF_BOOL, invocation, lf_uint(l, 0)));
   /* The two do not share their static variables. */
   l->globals = lf_new(l->ctx, struct lf_lowered, l->ir->values.count);
   lower_part(l, l->shader->patch_function, false);
   lf_end_if(l, after);
   lf_do_alone(l, SpvOpReturn);
}

static void
insert_code(struct lf_lowering *l, uint32_t at, const uint32_t *words, size_t count)
{
   lf_u32_vec *code = &l->b.sections[LF_SPV_CODE];
   const uint32_t moved = code->count - at;
   if (!count)
      return;

   lf_append(l->ctx, code, words, count);
   memmove(code->data + at + count, code->data + at, moved * sizeof(uint32_t));
   memcpy(code->data + at, words, count * sizeof(uint32_t));
}

/* Vulkan allows one critical section, so it is the whole shader. */
static void
order_whole_shader(struct lf_lowering *l, uint32_t start)
{
   lf_u32_vec *code = &l->b.sections[LF_SPV_CODE], body = {0};
   lf_append(l->ctx, &body, code->data + start, code->count - start);
   code->count = start;

   lf_require(l, SpvCapabilityFragmentShaderPixelInterlockEXT);
   lf_mode(l, SpvExecutionModePixelInterlockOrderedEXT);
   lf_do_alone(l, SpvOpBeginInvocationInterlockEXT);
   lf_spv_foreach(instruction, body.data, body.data + body.count) {
      if (lf_spv_op(instruction) == SpvOpReturn)
         lf_do_alone(l, SpvOpEndInvocationInterlockEXT);
      lf_append(l->ctx, code, instruction, lf_spv_length(instruction));
   }
}

void
lf_lower_entry_point(struct lf_lowering *l)
{
   const struct lf_dxil_shader *shader = l->shader;

   lf_require(l, stages[shader->stage].capability);
   l->attributes =
      lf_ir_value(l->ir, shader->function == LF_NONE ? shader->patch_function : shader->function)
         ->attributes;
   lf_spv_begin_main(&l->b, l->entry_point);
   lf_start_block(l, lf_spv_id(&l->b));
   const uint32_t start = l->b.sections[LF_SPV_CODE].count;

   lf_pass_root_offset(l);
   if (shader->stage == LF_DXIL_HULL)
      lower_hull(l);
   else
      lower_part(l, shader->function, true);

   if (l->has_ordered_views && shader->stage == LF_DXIL_PIXEL)
      order_whole_shader(l, start);
   lf_append(l->ctx, &l->locals, l->prologue.data, l->prologue.count);
   insert_code(l, start, l->locals.data, l->locals.count);
   lf_do_alone(l, SpvOpFunctionEnd);

   lf_check_nvidia_is_idle(l);
   lf_finish_queries(l);
   declare_modes(l);
   declare_float_controls(l);
   lf_spv_entry_point(&l->b, stages[shader->stage].model, l->entry_point, shader->name,
                      l->interface.data, l->interface.count);
}
