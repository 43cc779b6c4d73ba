/* SPDX-License-Identifier: MIT */

/* Shader model 6.9's hit objects and reordering, as SPV_EXT_shader_invocation_reorder.
 *
 * A hit object is a value in DXIL, and in SPIR-V a variable that cannot be copied. So each
 * operation that makes one has a slot in an array, and the value is two numbers:
 *
 *    h = TraceRay(...)              slots[0] = trace;  h = {0, index of slots[0]}
 *    g = SetShaderTableIndex(h, 5)  g = {0, 5}
 *    Invoke(c ? g : h)              {s, i} = c ? g : h;  set index of slots[s] to i;  execute
 *
 * Only a value that goes round a loop could outlive its slot's content, and that is refused.
 */

#include "dxil/ops/resource/hit_object.h"

#ifdef LF_HAS_HIT_OBJECTS

#include "base/text.h"
#include "dxil/ops/resource/ray.h"
#include "dxil/values/access.h"
#include "dxil/values/variables.h"

enum {
   SLOT,
   TABLE_INDEX,
   NUM_PARTS,
};

/* In a row's detail, with the opcode. D3D defines what Vulkan leaves open for other objects. */
enum {
   OF_HITS = 1 << 16,   /* otherwise 0, or the identity */
   OF_RAYS = 1 << 17,   /* of a hit or a miss, and otherwise 0 */
   IN_OBJECT = 1 << 18, /* a miss gives the one in the world */
};

static uint32_t
object_type(struct lf_emitter *e)
{
   lf_require(e, SpvCapabilityShaderInvocationReorderEXT);
   return lf_spv_global(&e->b, SpvOpTypeHitObjectEXT, 0, NULL, 0);
}

void
lf_finish_hit_objects(struct lf_lowering *l)
{
   if (l->ops->hit_objects)
      lf_declare_late_array(l->e, l->ops->hit_objects, object_type(l->e), l->ops->num_hit_objects);
}

static uint32_t
slot_pointer(struct lf_lowering *l, uint32_t slot)
{
   if (lf_device_lacks(l, LF_DEVICE_REORDERING))
      lf_unsupported(l->ctx,
                     "the shader needs rayTracingInvocationReorder, which the device lacks");
   if (!l->ops->hit_objects)
      l->ops->hit_objects = lf_new_id(l->e);
   return lf_access(l->e, SpvStorageClassPrivate, object_type(l->e), l->ops->hit_objects, slot);
}

static bool
sets_indices(const struct lf_lowering *l)
{
   lf_spend(l->ctx, l->ir->values.count);
   for (uint32_t i = 0; i < l->ir->values.count; i++) {
      const struct lf_ir_value *value = &l->ir->values.data[i];
      if (value->kind == LF_IR_FUNCTION &&
          lf_has_prefix(value->name, "dx.op.hitObject_SetShaderTableIndex"))
         return true;
   }
   return false;
}

static const struct lf_scalar_value *
parts_of(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_lowered *value = lf_get_any(l, call->values[0]);
   if (value->kind != LF_LOWERED_STRUCT || value->num_members != NUM_PARTS ||
       !lf_arg_type(l, 0)->has_pointers)
      lf_unsupported(l->ctx,
                     "a hit object that is not set, or is kept in memory, is not supported");
   return value->members;
}

static void
set_parts(struct lf_lowering *l, uint32_t slot, uint32_t index)
{
   if (!l->instruction->type->has_pointers)
      lf_malformed(l->ctx, "an operation that makes a hit object gives something else");

   struct lf_scalar_value *parts = lf_result_members(l, NUM_PARTS);
   parts[SLOT] = (struct lf_scalar_value){LF_I32, slot};
   parts[TABLE_INDEX] = (struct lf_scalar_value){LF_I32, index};
}

/* The first argument, as a pointer. */
static uint32_t
object_of(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_scalar_value *parts = parts_of(l, call);
   const uint32_t object = slot_pointer(l, parts[SLOT].id);

   if (sets_indices(l))
      lf_do(l->e, SpvOpHitObjectSetShaderBindingTableRecordIndexEXT, object, parts[TABLE_INDEX].id);
   return object;
}

static void
lower_make(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t *args = call->args, slot = lf_uint(e, l->ops->num_hit_objects++);
   const uint32_t object = slot_pointer(l, slot);

   if (call->op->detail == SpvOpHitObjectTraceRayEXT) {
      lf_trace_ray(l, call, SpvOpHitObjectTraceRayEXT, object);
   } else if (call->op->detail == SpvOpHitObjectRecordMissEXT) {
      lf_do(e, SpvOpHitObjectRecordMissEXT, object, args[0], args[1],
            lf_vector(e, LF_F32, &args[2], 3), args[5], lf_vector(e, LF_F32, &args[6], 3), args[9]);
   } else {
      lf_do(e, SpvOpHitObjectRecordEmptyEXT, object);
   }
   set_parts(l, slot, lf_op(e, SpvOpHitObjectGetShaderBindingTableRecordIndexEXT, LF_I32, object));
}

static void
lower_set_index(struct lf_lowering *l, const struct lf_call *call)
{
   set_parts(l, parts_of(l, call)[SLOT].id, call->args[1]);
}

static void
lower_from_query(struct lf_lowering *l, const struct lf_call *call)
{
   lf_unsupported(
      l->ctx,
      "%s is not supported: in Vulkan such a hit object must have a shader's index from the start",
      call->op->name);
}

static void
lower_invoke(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t words[] = {object_of(l, call), 0};
   lf_call_with_payload(l, call, SpvOpHitObjectExecuteShaderEXT, words, LF_ARRAY_SIZE(words));
}

static void
lower_reorder(struct lf_lowering *l, const struct lf_call *call)
{
   lf_do(l->e, SpvOpReorderThreadWithHitObjectEXT, object_of(l, call), call->args[1],
         call->args[2]);
}

static uint32_t
read_number(struct lf_lowering *l, const struct lf_call *call, SpvOp op, uint32_t object)
{
   struct lf_emitter *e = l->e;
   const enum lf_scalar type = l->instruction->type->scalar;

   if (call->count == 3)
      return lf_transform_element(l, call, lf_value(e, op, lf_transform_type(l), object), 1);
   if (call->count == 2)
      return lf_op(e, SpvOpVectorExtractDynamic, type,
                   lf_value(e, op, lf_vector_type(e, type, 3), object), call->args[1]);
   return lf_op(e, op, type, object);
}

/* One more argument picks a component, and two an element of a matrix. */
static void
lower_get(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const enum lf_scalar type = l->instruction->type->scalar;
   const SpvOp op = call->op->detail & SpvOpCodeMask;
   const uint32_t object = object_of(l, call);
   uint32_t value = read_number(l, call, op, object);

   if (call->op->detail & (OF_HITS | IN_OBJECT)) {
      uint32_t otherwise = lf_constant(e, type, 0);
      if (call->op->detail & IN_OBJECT)
         otherwise = read_number(l, call,
                                 op == SpvOpHitObjectGetObjectRayOriginEXT
                                    ? SpvOpHitObjectGetWorldRayOriginEXT
                                    : SpvOpHitObjectGetWorldRayDirectionEXT,
                                 object);
      else if (call->count == 3)
         otherwise = lf_op(e, SpvOpSelect, type,
                           lf_op(e, SpvOpIEqual, LF_BOOL, call->args[1], lf_uint(e, call->args[2])),
                           lf_float(e, type, 1), otherwise);
      value = lf_op(e, SpvOpSelect, type, lf_op(e, SpvOpHitObjectIsHitEXT, LF_BOOL, object), value,
                    otherwise);
   }
   if (call->op->detail & (OF_RAYS | IN_OBJECT))
      value = lf_op(e, SpvOpSelect, type, lf_op(e, SpvOpHitObjectIsEmptyEXT, LF_BOOL, object),
                    lf_constant(e, type, 0), value);
   lf_set_result(l, type, value);
}

/* The second argument is an offset in bytes. An empty object has no record, and gives 0. */
static void
lower_load_constant(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t object = object_of(l, call), word = lf_type(e, LF_I32), before = e->label;
   const uint32_t after = lf_begin_if(
      e, lf_op(e, SpvOpLogicalNot, LF_BOOL, lf_op(e, SpvOpHitObjectIsEmptyEXT, LF_BOOL, object)));
   const uint32_t type = lf_spv_pointer_type(&e->b, SpvStorageClassPhysicalStorageBuffer,
                                             lf_spv_block_type(&e->b, word, sizeof(uint32_t), 0));
   const uint32_t record = lf_value(e, SpvOpBitcast, type,
                                    lf_value(e, SpvOpHitObjectGetShaderRecordBufferHandleEXT,
                                             lf_vector_type(e, LF_I32, 2), object));
   const uint32_t pointer =
      lf_access(e, SpvStorageClassPhysicalStorageBuffer, word, record, lf_uint(e, 0),
                lf_op(e, SpvOpShiftRightLogical, LF_I32, call->args[1], lf_uint(e, 2)));
   const uint32_t value =
      lf_op(e, SpvOpLoad, LF_I32, pointer, SpvMemoryAccessAlignedMask, sizeof(uint32_t));
   const uint32_t inside = e->label;

   lf_spv_use_addresses(&e->b);
   lf_end_if(e, after);
   lf_set_result(l, LF_I32, lf_op(e, SpvOpPhi, LF_I32, lf_uint(e, 0), before, value, inside));
}

/* Anything but a hit gives zeros. */
static void
lower_attributes(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const struct lf_ir_type *type = lf_arg_pointee(l, 1);
   const struct lf_pointer read = {
      lf_declare_payload(l, SpvStorageClassHitObjectAttributeEXT, type)};
   const uint32_t object = object_of(l, call);

   lf_do(e, SpvOpStore, read.memory->variable,
         lf_spv_global(&e->b, SpvOpConstantNull,
                       lf_array_type(e, read.memory->element, read.memory->length), NULL, 0));
   const uint32_t after = lf_begin_if(e, lf_op(e, SpvOpHitObjectIsHitEXT, LF_BOOL, object));
   lf_do(e, SpvOpHitObjectGetAttributesEXT, object, read.memory->variable);
   lf_end_if(e, after);
   lf_copy_memory(l, lf_get_pointer(l, call->values[1]), read, type);
}

#define GET(name, signature, detail)                                 \
   {                                                                 \
      "HitObject_" name, signature, lower_get, detail, LF_IN_TRACERS \
   }

static const struct lf_dxil_op rows[] = {
   [262] = {"HitObject_TraceRay", "vhiiiiiffffffffv", lower_make, SpvOpHitObjectTraceRayEXT,
            LF_IN_TRACERS},
   [263] = {"HitObject_FromRayQuery", "vv", lower_from_query},
   [264] = {"HitObject_FromRayQueryWithAttrs", "vviv", lower_from_query},
   [265] = {"HitObject_MakeMiss", "viiffffffff", lower_make, SpvOpHitObjectRecordMissEXT,
            LF_IN_TRACERS},
   [266] = {"HitObject_MakeNop", "v", lower_make, SpvOpHitObjectRecordEmptyEXT, LF_IN_TRACERS},
   [267] = {"HitObject_Invoke", "vvv", lower_invoke, 0, LF_IN_TRACERS},
   [268] = {"MaybeReorderThread", "vvii", lower_reorder, 0, LF_IN(RAY_GENERATION)},
   [269] = GET("IsMiss", "bv", SpvOpHitObjectIsMissEXT),
   [270] = GET("IsHit", "bv", SpvOpHitObjectIsHitEXT),
   [271] = GET("IsNop", "bv", SpvOpHitObjectIsEmptyEXT),
   [272] = GET("RayFlags", "iv", OF_RAYS | SpvOpHitObjectGetRayFlagsEXT),
   [273] = GET("RayTMin", "fv", OF_RAYS | SpvOpHitObjectGetRayTMinEXT),
   [274] = GET("RayTCurrent", "fv", OF_RAYS | SpvOpHitObjectGetRayTMaxEXT),
   [275] = GET("WorldRayOrigin", "fvi", OF_RAYS | SpvOpHitObjectGetWorldRayOriginEXT),
   [276] = GET("WorldRayDirection", "fvi", OF_RAYS | SpvOpHitObjectGetWorldRayDirectionEXT),
   [277] = GET("ObjectRayOrigin", "fvi", IN_OBJECT | SpvOpHitObjectGetObjectRayOriginEXT),
   [278] = GET("ObjectRayDirection", "fvi", IN_OBJECT | SpvOpHitObjectGetObjectRayDirectionEXT),
   [279] = GET("ObjectToWorld3x4", "fvic", OF_HITS | SpvOpHitObjectGetObjectToWorldEXT),
   [280] = GET("WorldToObject3x4", "fvic", OF_HITS | SpvOpHitObjectGetWorldToObjectEXT),
   [281] = GET("GeometryIndex", "iv", OF_HITS | SpvOpHitObjectGetGeometryIndexEXT),
   [282] = GET("InstanceIndex", "iv", OF_HITS | SpvOpHitObjectGetInstanceIdEXT),
   [283] = GET("InstanceID", "iv", OF_HITS | SpvOpHitObjectGetInstanceCustomIndexEXT),
   [284] = GET("PrimitiveIndex", "iv", OF_HITS | SpvOpHitObjectGetPrimitiveIndexEXT),
   [285] = GET("HitKind", "iv", OF_HITS | SpvOpHitObjectGetHitKindEXT),
   [286] =
      GET("ShaderTableIndex", "iv", OF_RAYS | SpvOpHitObjectGetShaderBindingTableRecordIndexEXT),
   [287] = {"HitObject_SetShaderTableIndex", "vvi", lower_set_index, 0, LF_IN_TRACERS},
   [288] = {"HitObject_LoadLocalRootTableConstant", "ivi", lower_load_constant, 0, LF_IN_TRACERS},
   [289] = {"HitObject_Attributes", "vvv", lower_attributes, 0, LF_IN_TRACERS},
};

const struct lf_op_table lf_hit_object_ops = {rows, LF_ARRAY_SIZE(rows)};

#else

/* These SPIRV-Headers are older than the extension, so its operations are refused. */
const struct lf_op_table lf_hit_object_ops = {0};

void
lf_finish_hit_objects(struct lf_lowering *l)
{
}

#endif
