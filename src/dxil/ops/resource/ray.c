/* SPDX-License-Identifier: MIT */

/* The ray-tracing stages. D3D's ray flags and hit kinds have Vulkan's numbers. */

#include "dxil/ops/resource/ray.h"

#include "dxil/interface/builtins.h"
#include "dxil/values/access.h"
#include "dxil/values/variables.h"

uint32_t
lf_acceleration_structure(struct lf_lowering *l, const struct lf_call *call, uint32_t arg)
{
   lf_check_resource(
      l, call, call->handles[arg]->binding->resource->shape == LF_SHAPE_ACCELERATION_STRUCTURE);

   /* Any flags may ask to skip triangles or boxes, or to force a micromap's states. */
   if (call->opcode == LF_OP_TRACE_RAY_INLINE || !lf_device_lacks(l, LF_DEVICE_PRIMITIVE_CULLING))
      lf_require(l->e, SpvCapabilityRayTraversalPrimitiveCullingKHR);
   if (lf_arg_is_constant(l, call, arg + 1)
          ? lf_arg_constant(l, call, arg + 1) & SpvRayFlagsForceOpacityMicromap2StateEXTMask
          : lf_device_has(l, LF_DEVICE_OPACITY_MICROMAPS))
      lf_require(l->e, SpvCapabilityRayTracingOpacityMicromapEXT);
   return lf_load_descriptor(l, call->handles[arg], LF_VIEW_PLAIN);
}

uint32_t
lf_transform_type(struct lf_lowering *l)
{
   return lf_compound_type(l->e, SpvOpTypeMatrix, lf_vector_type(l->e, LF_F32, 3), 4);
}

uint32_t
lf_transform_element(struct lf_lowering *l, const struct lf_call *call, uint32_t matrix,
                     uint32_t arg)
{
   struct lf_emitter *e = l->e;
   const uint32_t column = lf_value(e, SpvOpCompositeExtract, lf_vector_type(e, LF_F32, 3), matrix,
                                    lf_arg_choice(l, call, arg + 1, 4));
   return lf_op(e, SpvOpVectorExtractDynamic, LF_F32, column, call->args[arg]);
}

static void
lower_transform(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t matrix = lf_load_builtin(l, call->op->detail, lf_transform_type(l));
   lf_set_result(l, LF_F32, lf_transform_element(l, call, matrix, 0));
}

static void
lower_end(struct lf_lowering *l, const struct lf_call *call)
{
   lf_end_shader(l, call->op->detail, NULL, 0);
}

void
lf_call_with_payload(struct lf_lowering *l, const struct lf_call *call, SpvOp op, uint32_t *words,
                     size_t count)
{
   const SpvStorageClass storage =
      op == SpvOpExecuteCallableKHR ? SpvStorageClassCallableDataKHR : SpvStorageClassRayPayloadKHR;
   const struct lf_ir_type *type = lf_arg_pointee(l, call->count - 1);
   const struct lf_pointer own = lf_get_pointer(l, call->values[call->count - 1]);
   const struct lf_pointer sent = {lf_declare_payload(l, storage, type)};

   words[count - 1] = sent.memory->variable;
   lf_copy_memory(l, sent, own, type);
   lf_do_from(l->e, op, words, count);
   lf_copy_memory(l, own, sent, type);
}

void
lf_trace_ray(struct lf_lowering *l, const struct lf_call *call, SpvOp op, uint32_t hit_object)
{
   const uint32_t *args = call->args, structure = lf_acceleration_structure(l, call, 0);
   const uint32_t origin = lf_vector(l->e, LF_F32, &args[6], 3);
   const uint32_t direction = lf_vector(l->e, LF_F32, &args[10], 3);
   uint32_t words[] = {hit_object, structure, args[1], args[2],   args[3],  args[4],
                       args[5],    origin,    args[9], direction, args[13], 0};
   lf_call_with_payload(l, call, op, words + !hit_object, LF_ARRAY_SIZE(words) - !hit_object);
}

static void
lower_trace(struct lf_lowering *l, const struct lf_call *call)
{
   lf_trace_ray(l, call, SpvOpTraceRayKHR, 0);
}

static void
lower_call_shader(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t words[] = {call->args[0], 0};
   lf_call_with_payload(l, call, SpvOpExecuteCallableKHR, words, LF_ARRAY_SIZE(words));
}

/* A shader has one variable for attributes, and may report several types of them. */
static void
lower_report_hit(struct lf_lowering *l, const struct lf_call *call)
{
   static const struct lf_ir_type largest = {.num_leaves = 16, .size = 32, .smallest = 2};
   const struct lf_ir_type *type = lf_arg_pointee(l, 2);

   if (!l->ops->hit_attributes)
      l->ops->hit_attributes = lf_declare_payload(l, SpvStorageClassHitAttributeKHR, &largest);
   if (!type->smallest || type->size > largest.size)
      lf_malformed(l->ctx, "a hit's attributes are not up to %u bytes of numbers", largest.size);

   lf_copy_memory(l, (struct lf_pointer){l->ops->hit_attributes},
                  lf_get_pointer(l, call->values[2]), type);
   lf_set_result(l, LF_BOOL,
                 lf_op(l->e, SpvOpReportIntersectionKHR, LF_BOOL, call->args[0], call->args[1]));
}

static const struct lf_dxil_op rows[] = {
   [141] = {"InstanceID", "i", lf_lower_builtin, SpvBuiltInInstanceCustomIndexKHR, LF_IN_HITS},
   [142] = {"InstanceIndex", "i", lf_lower_builtin, SpvBuiltInInstanceId, LF_IN_HITS},
   [143] = {"HitKind", "i", lf_lower_builtin, SpvBuiltInHitKindKHR,
            LF_IN(ANY_HIT) | LF_IN(CLOSEST_HIT)},
   [144] = {"RayFlags", "i", lf_lower_builtin, SpvBuiltInIncomingRayFlagsKHR, LF_IN_RAYS},
   [145] = {"DispatchRaysIndex", "ic", lf_lower_builtin_component, SpvBuiltInLaunchIdKHR,
            LF_IN_RAY_TRACING},
   [146] = {"DispatchRaysDimensions", "ic", lf_lower_builtin_component, SpvBuiltInLaunchSizeKHR,
            LF_IN_RAY_TRACING},
   [147] = {"WorldRayOrigin", "fc", lf_lower_builtin_component, SpvBuiltInWorldRayOriginKHR,
            LF_IN_RAYS},
   [148] = {"WorldRayDirection", "fc", lf_lower_builtin_component, SpvBuiltInWorldRayDirectionKHR,
            LF_IN_RAYS},
   [149] = {"ObjectRayOrigin", "fc", lf_lower_builtin_component, SpvBuiltInObjectRayOriginKHR,
            LF_IN_HITS},
   [150] = {"ObjectRayDirection", "fc", lf_lower_builtin_component, SpvBuiltInObjectRayDirectionKHR,
            LF_IN_HITS},
   [151] = {"ObjectToWorld", "fic", lower_transform, SpvBuiltInObjectToWorldKHR, LF_IN_HITS},
   [152] = {"WorldToObject", "fic", lower_transform, SpvBuiltInWorldToObjectKHR, LF_IN_HITS},
   [153] = {"RayTMin", "f", lf_lower_builtin, SpvBuiltInRayTminKHR, LF_IN_RAYS},
   [154] = {"RayTCurrent", "f", lf_lower_builtin, SpvBuiltInRayTmaxKHR, LF_IN_RAYS},
   [155] = {"IgnoreHit", "v", lower_end, SpvOpIgnoreIntersectionKHR, LF_IN(ANY_HIT)},
   [156] = {"AcceptHitAndEndSearch", "v", lower_end, SpvOpTerminateRayKHR, LF_IN(ANY_HIT)},
   [157] = {"TraceRay", "vhiiiiiffffffffv", lower_trace, 0, LF_IN_TRACERS},
   [158] = {"ReportHit", "bfiv", lower_report_hit, 0, LF_IN(INTERSECTION)},
   [159] = {"CallShader", "viv", lower_call_shader, 0, LF_IN_TRACERS | LF_IN(CALLABLE)},
   [161] = {"PrimitiveIndex", "i", lf_lower_builtin, SpvBuiltInPrimitiveId, LF_IN_HITS},
   [213] = {"GeometryIndex", "i", lf_lower_builtin, SpvBuiltInRayGeometryIndexKHR, LF_IN_HITS},
};

const struct lf_op_table lf_ray_ops = {rows, LF_ARRAY_SIZE(rows)};
