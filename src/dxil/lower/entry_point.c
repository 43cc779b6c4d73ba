/* SPDX-License-Identifier: MIT */

#include "dxil/lower/entry_point.h"

#include <string.h>

#include "dxil/interface/builtins.h"
#include "dxil/interface/root_arguments.h"
#include "dxil/interface/stream_output.h"
#include "dxil/interface/views.h"
#include "dxil/lower/device.h"
#include "dxil/ops/resource/hit_object.h"
#include "dxil/ops/resource/query.h"
#include "dxil/ops/wave/vendors.h"
#include "dxil/values/variables.h"
#include "spirv/module/module.h"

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

static const char *
name_of(const struct lf_lowering *l)
{
   return l->options->layer.entry_name ? l->options->layer.entry_name : l->shader->name;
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
   struct lf_emitter *e = l->e;

   lf_mode(e, inputs[l->shader->input_primitive]);
   lf_mode(e, outputs[l->shader->output_primitive]);
   lf_mode(e, SpvExecutionModeInvocations, l->shader->num_instances);
}

static void
declare_tessellation_modes(struct lf_lowering *l)
{
   static const SpvExecutionMode domains[] = {
      [LF_DOMAIN_ISOLINES] = SpvExecutionModeIsolines,
      [LF_DOMAIN_TRIANGLES] = SpvExecutionModeTriangles,
      [LF_DOMAIN_QUADS] = SpvExecutionModeQuads,
   };
   struct lf_emitter *e = l->e;

   /* D3D's tessellator does not tell pow2 from integer. */
   static const SpvExecutionMode spacings[] = {
      [1] = SpvExecutionModeSpacingEqual,
      SpvExecutionModeSpacingEqual,
      SpvExecutionModeSpacingFractionalOdd,
      SpvExecutionModeSpacingFractionalEven,
   };
   const struct lf_dxil_shader *shader = l->shader;

   lf_mode(e, domains[shader->domain]);
   if (shader->stage != LF_DXIL_HULL)
      return;

   lf_mode(e, spacings[shader->partitioning]);
   if (shader->output_primitive == TESSELLATOR_POINTS)
      lf_mode(e, SpvExecutionModePointMode);
   lf_mode(e, shader->output_primitive == TESSELLATOR_ANTICLOCKWISE
                 ? SpvExecutionModeVertexOrderCcw
                 : SpvExecutionModeVertexOrderCw);
}

static void
declare_modes(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_shader *shader = l->shader;

   if (lf_is_in(l, LF_IN_GROUPS))
      lf_mode(e, SpvExecutionModeLocalSize, shader->group_size[0], shader->group_size[1],
              shader->group_size[2]);
   if (shader->num_output_vertices)
      lf_mode(e, SpvExecutionModeOutputVertices, shader->num_output_vertices);

   if (shader->stage == LF_DXIL_GEOMETRY) {
      declare_geometry_modes(l);
   } else if (shader->domain) {
      declare_tessellation_modes(l);
   } else if (shader->stage == LF_DXIL_MESH) {
      lf_mode(e, SpvExecutionModeOutputPrimitivesEXT, shader->num_output_primitives);
      lf_mode(e, lf_mesh_corners(l->shader) == 2 ? SpvExecutionModeOutputLinesEXT
                                                 : SpvExecutionModeOutputTrianglesEXT);
   } else if (shader->stage == LF_DXIL_PIXEL) {
      lf_mode(e, SpvExecutionModeOriginUpperLeft);
      if (shader->has_early_tests)
         lf_mode(e, SpvExecutionModeEarlyFragmentTests);
   }

   if (shader->wave_sizes[0])
      lf_spv_wave_sizes(&e->b, shader->wave_sizes, name_of(l));
}

/* NoContraction alone lets a driver fold x * 0, and compute one position in two ways. */
static void
declare_float_controls(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   bool has_precise = false;
   for (enum lf_scalar type = LF_F16; type <= LF_F64; type++) {
      if (l->needs.precise[type]) {
         has_precise = true;
         lf_require(e, SpvCapabilitySignedZeroInfNanPreserve);
         lf_mode(e, SpvExecutionModeSignedZeroInfNanPreserve, lf_scalar_bits(type));
      }
   }

   const uint32_t position = lf_find_builtin(l, SpvStorageClassOutput, SpvBuiltInPosition);
   if (position && ((has_precise && l->needs.precise_position) ||
                    lf_layer_asks(l, LF_LAYER_INVARIANT_POSITION)))
      lf_decorate(e, position, SpvDecorationInvariant);

   if (l->shader->attributes & LF_IR_KEEPS_DENORMALS) {
      lf_require(e, SpvCapabilityDenormPreserve);
      lf_mode(e, SpvExecutionModeDenormPreserve, 32);
   } else if (l->shader->attributes & LF_IR_FLUSHES_DENORMALS) {
      lf_require(e, SpvCapabilityDenormFlushToZero);
      lf_mode(e, SpvExecutionModeDenormFlushToZero, 32);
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
call_constructors(struct lf_lowering *l, struct lf_findings *findings)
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
         lf_lower_function(l, findings, row->parts[1], NULL, false);
      }
   }
}

static void
lower_part(struct lf_lowering *l, struct lf_findings *findings, uint32_t function, bool ends_shader)
{
   struct lf_lowered args[2] = {0};
   if (!l->program->calls_constructors)
      call_constructors(l, findings);
   declare_parameters(l, function, args);
   lf_lower_function(l, findings, function, args, ends_shader);
}

/* Each invocation makes a control point. Then the first makes the patch's constants. */
static void
lower_hull(struct lf_lowering *l, struct lf_findings *findings)
{
   struct lf_emitter *e = l->e;

   if (l->shader->function == LF_NONE)
      lf_pass_control_point(l);
   else
      lower_part(l, findings, l->shader->function, false);
   lf_do(e, SpvOpControlBarrier, lf_uint(e, SpvScopeWorkgroup), lf_uint(e, SpvScopeInvocation),
         lf_uint(e, SpvMemorySemanticsMaskNone));

   const uint32_t invocation = lf_load_builtin(l, SpvBuiltInInvocationId, lf_type(e, LF_I32));
   const uint32_t after = lf_begin_if(e, lf_op(e, SpvOpIEqual, LF_BOOL, invocation, lf_uint(e, 0)));
   /* The two do not share their static variables. */
   l->globals = lf_new(l->ctx, struct lf_lowered, l->ir->values.count);
   lower_part(l, findings, l->shader->patch_function, false);
   lf_end_if(e, after);
   lf_do_alone(e, SpvOpReturn);
}

/* Vulkan allows one critical section, so it is the whole shader. */
static void
order_whole_shader(struct lf_emitter *e, uint32_t start)
{
   lf_u32_vec *code = &e->b.sections[LF_SPV_CODE], body = {0};
   lf_append(e->ctx, &body, code->data + start, code->count - start);
   code->count = start;

   lf_require(e, SpvCapabilityFragmentShaderPixelInterlockEXT);
   lf_mode(e, SpvExecutionModePixelInterlockOrderedEXT);
   lf_do_alone(e, SpvOpBeginInvocationInterlockEXT);
   lf_spv_foreach(instruction, body.data, body.data + body.count) {
      if (lf_spv_op(instruction) == SpvOpReturn)
         lf_do_alone(e, SpvOpEndInvocationInterlockEXT);
      lf_append(e->ctx, code, instruction, lf_spv_length(instruction));
   }
}

void
lf_lower_entry_point(struct lf_lowering *l, const struct lf_binder *binder,
                     struct lf_findings *findings)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_shader *shader = l->shader;

   assert(shader->stage < LF_ARRAY_SIZE(stages) && shader->stage != LF_DXIL_LIBRARY);
   l->globals = lf_new(l->ctx, struct lf_lowered, l->ir->values.count);
   l->ops = lf_new(l->ctx, struct lf_ops, 1);
   lf_require(e, stages[shader->stage].capability);

   lf_begin_entry_point(e);
   lf_declare_signatures(l);
   lf_begin_descriptors(l, binder);
   lf_begin_root_arguments(l, binder);
   lf_declare_stream_output(l);
   if (lf_is_in(l, LF_IN(VERTEX) | LF_IN(DOMAIN)))
      lf_write_view(l, 0);

   if (shader->stage == LF_DXIL_HULL)
      lower_hull(l, findings);
   else
      lower_part(l, findings, shader->function, true);
   if (l->needs.ordered_views && shader->stage == LF_DXIL_PIXEL)
      order_whole_shader(e, e->body);

   lf_check_nvidia_is_idle(l);
   lf_finish_queries(l);
   lf_finish_hit_objects(l);
   lf_finish_descriptors(l);
   declare_modes(l);
   declare_float_controls(l);
   lf_fit_to_device(l);
   lf_end_entry_point(e, stages[shader->stage].model, name_of(l));
}
