/* SPDX-License-Identifier: MIT */

/* Ray queries.
 *
 * DXIL names a query by a number. One that is only handed to these operations gets
 * a variable of its own. The others are in one array, and their number is their
 * index with the query's constant flags above it.
 */

#include "dxil/ops/resource/query.h"

#include "dxil/ops/resource/ray.h"

#define INDEX_BITS 16

/* In a row's detail, with the opcode. */
enum {
   CANDIDATE = 1 << 16,
   COMMITTED = 1 << 17,
};

static uint32_t
query_type(struct lf_emitter *e)
{
   lf_require(e, SpvCapabilityRayQueryKHR);
   return lf_spv_global(&e->b, SpvOpTypeRayQueryKHR, 0, NULL, 0);
}

static void
lower_allocate(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t flags =
      lf_arg_choice(l, call, 0, SpvRayFlagsForceOpacityMicromap2StateEXTMask * 2);

   /* The second argument allows micromaps. */
   if ((flags & SpvRayFlagsForceOpacityMicromap2StateEXTMask) ||
       (call->count > 1 && lf_arg_choice(l, call, 1, 2) &&
        !lf_device_lacks(l, LF_DEVICE_OPACITY_MICROMAPS)))
      lf_require(e, SpvCapabilityRayTracingOpacityMicromapEXT);

   if (!lf_result(l, LF_LOWERED_QUERY)->escapes) {
      struct lf_lowered *result = lf_result(l, LF_LOWERED_QUERY);
      result->query.variable = lf_declare_private(e, query_type(e), 0);
      result->query.flags = flags;
   } else if (l->ops->num_queries >> INDEX_BITS) {
      lf_fail(l->ctx, LF_ERROR_LIMIT, "the shader has too many ray queries");
   } else {
      lf_set_result(l, LF_I32, lf_uint(e, flags << INDEX_BITS | l->ops->num_queries++));
   }
}

void
lf_finish_queries(struct lf_lowering *l)
{
   if (l->ops->queries)
      lf_declare_late_array(l->e, l->ops->queries, query_type(l->e), l->ops->num_queries);
}

static uint32_t
query_of(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const struct lf_lowered *query = lf_get_any(l, call->values[0]);
   if (query->kind == LF_LOWERED_QUERY)
      return query->query.variable;

   if (!l->ops->queries)
      l->ops->queries = lf_new_id(e);
   const uint32_t index =
      lf_mask_bits(e, lf_get_scalar(l, call->values[0], LF_I32).id, (1 << INDEX_BITS) - 1);
   return lf_access(e, SpvStorageClassPrivate, query_type(e), l->ops->queries, index);
}

static void
lower_trace(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t *args = call->args, query = query_of(l, call);
   const struct lf_lowered *source = lf_get_any(l, call->values[0]);
   const uint32_t constant_flags =
      source->kind == LF_LOWERED_QUERY
         ? lf_uint(e, source->query.flags)
         : lf_op(e, SpvOpShiftRightLogical, LF_I32, source->scalar.id, lf_uint(e, INDEX_BITS));
   const uint32_t flags = lf_op(e, SpvOpBitwiseOr, LF_I32, constant_flags, args[2]);
   const uint32_t structure = lf_acceleration_structure(l, call, 1);
   const uint32_t origin = lf_vector(e, LF_F32, &args[4], 3);
   const uint32_t direction = lf_vector(e, LF_F32, &args[8], 3);

   lf_do(e, SpvOpRayQueryInitializeKHR, query, structure, flags, args[3], origin, args[7],
         direction, args[11]);
}

static void
lower_command(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t words[] = {query_of(l, call), call->args[1]};
   lf_do_from(l->e, call->op->detail, words, call->count);
}

/* One more argument picks a component, and two an element of a matrix. */
static void
lower_get(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const SpvOp op = call->op->detail & SpvOpCodeMask;
   const enum lf_scalar type = l->instruction->type->scalar;
   const uint32_t length = call->count == 1                                    ? 1
                           : op == SpvOpRayQueryGetIntersectionBarycentricsKHR ? 2
                                                                               : 3;
   const uint32_t query = query_of(l, call);
   const uint32_t words[] = {query, lf_uint(e, (call->op->detail & COMMITTED) != 0)};

   uint32_t value = lf_value_from(
      e, op, call->count == 3 ? lf_transform_type(l) : lf_vector_type(e, type, length), words,
      op == call->op->detail ? 1 : 2);
   if (call->count == 3)
      value = lf_transform_element(l, call, value, 1);
   else if (call->count == 2)
      value = lf_op(e, SpvOpCompositeExtract, type, value, lf_arg_choice(l, call, 1, length));
   lf_set_result(l, type, value);
}

static void
lower_is_not_opaque(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t is_opaque =
      lf_op(l->e, SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR, LF_BOOL, query_of(l, call));
   lf_set_result(l, LF_BOOL, lf_op(l->e, SpvOpLogicalNot, LF_BOOL, is_opaque));
}

static const struct lf_dxil_op rows[] = {
   [178] = {"AllocateRayQuery", "ic", lower_allocate},
   [179] = {"RayQuery_TraceRayInline", "vvhiiffffffff", lower_trace},
   [180] = {"RayQuery_Proceed", "bv", lower_get, SpvOpRayQueryProceedKHR},
   [181] = {"RayQuery_Abort", "vv", lower_command, SpvOpRayQueryTerminateKHR},
   [182] = {"RayQuery_CommitNonOpaqueTriangleHit", "vv", lower_command,
            SpvOpRayQueryConfirmIntersectionKHR},
   [183] = {"RayQuery_CommitProceduralPrimitiveHit", "vvf", lower_command,
            SpvOpRayQueryGenerateIntersectionKHR},
   [184] = {"RayQuery_CommittedStatus", "iv", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionTypeKHR},
   [185] = {"RayQuery_CandidateType", "iv", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionTypeKHR},
   [186] = {"RayQuery_CandidateObjectToWorld3x4", "fvic", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionObjectToWorldKHR},
   [187] = {"RayQuery_CandidateWorldToObject3x4", "fvic", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionWorldToObjectKHR},
   [188] = {"RayQuery_CommittedObjectToWorld3x4", "fvic", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionObjectToWorldKHR},
   [189] = {"RayQuery_CommittedWorldToObject3x4", "fvic", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionWorldToObjectKHR},
   [190] = {"RayQuery_CandidateProceduralPrimitiveNonOpaque", "bv", lower_is_not_opaque, 0},
   [191] = {"RayQuery_CandidateTriangleFrontFace", "bv", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionFrontFaceKHR},
   [192] = {"RayQuery_CommittedTriangleFrontFace", "bv", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionFrontFaceKHR},
   [193] = {"RayQuery_CandidateTriangleBarycentrics", "fvc", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionBarycentricsKHR},
   [194] = {"RayQuery_CommittedTriangleBarycentrics", "fvc", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionBarycentricsKHR},
   [195] = {"RayQuery_RayFlags", "iv", lower_get, SpvOpRayQueryGetRayFlagsKHR},
   [196] = {"RayQuery_WorldRayOrigin", "fvc", lower_get, SpvOpRayQueryGetWorldRayOriginKHR},
   [197] = {"RayQuery_WorldRayDirection", "fvc", lower_get, SpvOpRayQueryGetWorldRayDirectionKHR},
   [198] = {"RayQuery_RayTMin", "fv", lower_get, SpvOpRayQueryGetRayTMinKHR},
   [199] = {"RayQuery_CandidateTriangleRayT", "fv", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionTKHR},
   [200] = {"RayQuery_CommittedRayT", "fv", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionTKHR},
   [201] = {"RayQuery_CandidateInstanceIndex", "iv", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionInstanceIdKHR},
   [202] = {"RayQuery_CandidateInstanceID", "iv", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR},
   [203] = {"RayQuery_CandidateGeometryIndex", "iv", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionGeometryIndexKHR},
   [204] = {"RayQuery_CandidatePrimitiveIndex", "iv", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionPrimitiveIndexKHR},
   [205] = {"RayQuery_CandidateObjectRayOrigin", "fvc", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionObjectRayOriginKHR},
   [206] = {"RayQuery_CandidateObjectRayDirection", "fvc", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionObjectRayDirectionKHR},
   [207] = {"RayQuery_CommittedInstanceIndex", "iv", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionInstanceIdKHR},
   [208] = {"RayQuery_CommittedInstanceID", "iv", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR},
   [209] = {"RayQuery_CommittedGeometryIndex", "iv", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionGeometryIndexKHR},
   [210] = {"RayQuery_CommittedPrimitiveIndex", "iv", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionPrimitiveIndexKHR},
   [211] = {"RayQuery_CommittedObjectRayOrigin", "fvc", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionObjectRayOriginKHR},
   [212] = {"RayQuery_CommittedObjectRayDirection", "fvc", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionObjectRayDirectionKHR},
   [214] = {"RayQuery_CandidateInstanceContributionToHitGroupIndex", "iv", lower_get,
            CANDIDATE | SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR},
   [215] = {"RayQuery_CommittedInstanceContributionToHitGroupIndex", "iv", lower_get,
            COMMITTED | SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR},
   [258] = {"AllocateRayQuery2", "icc", lower_allocate},
};

const struct lf_op_table lf_query_ops = {rows, LF_ARRAY_SIZE(rows)};
