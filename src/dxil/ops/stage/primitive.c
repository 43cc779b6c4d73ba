/* SPDX-License-Identifier: MIT */

/* The stages that make primitives: geometry, hull, domain, mesh and amplification. */

#include "dxil/interface/builtins.h"
#include "dxil/interface/views.h"
#include "dxil/ops/call.h"
#include "dxil/values/access.h"
#include "dxil/values/variables.h"

enum {
   EMITS = 1 << 0,
   CUTS = 1 << 1,
};

static void
lower_stream(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t stream = lf_uint(e, lf_arg_choice(l, call, 0, LF_DXIL_MAX_STREAMS));
   const bool has_streams = l->shader->streams > 1 || call->args[0];

   if (has_streams)
      lf_require(e, SpvCapabilityGeometryStreams);
   if (call->op->detail & EMITS) {
      lf_write_view(l, 0);
      lf_do_from(e, has_streams ? SpvOpEmitStreamVertex : SpvOpEmitVertex, &stream, has_streams);
   }
   if (call->op->detail & CUTS)
      lf_do_from(e, has_streams ? SpvOpEndStreamPrimitive : SpvOpEndPrimitive, &stream,
                 has_streams);
}

static void
lower_output_counts(struct lf_lowering *l, const struct lf_call *call)
{
   lf_do(l->e, SpvOpSetMeshOutputsEXT, call->args[0], call->args[1]);
   lf_write_view(l, call->args[1]);
}

static void
lower_indices(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t corners = lf_mesh_corners(l->shader), type = lf_vector_type(e, LF_I32, corners);
   const uint32_t variable = lf_declare_builtin(
      l, SpvStorageClassOutput,
      corners == 2 ? SpvBuiltInPrimitiveLineIndicesEXT : SpvBuiltInPrimitiveTriangleIndicesEXT,
      lf_spv_array_type(&e->b, type, l->shader->num_output_primitives));
   const uint32_t pointer = lf_access(e, SpvStorageClassOutput, type, variable, call->args[0]);
   lf_do(e, SpvOpStore, pointer, lf_vector(e, LF_I32, &call->args[1], corners));
}

static void
lower_get_payload(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_ir_type *function = lf_ir_value(l->ir, l->instruction->operands[0])->type;
   if (!l->task_payload)
      l->task_payload = lf_declare_payload(l, SpvStorageClassTaskPayloadWorkgroupEXT,
                                           lf_pointee(l, function->parts[0]));
   lf_result(l, LF_LOWERED_POINTER)->pointer = (struct lf_pointer){l->task_payload};
}

static void
synchronize_group(struct lf_emitter *e)
{
   lf_do(e, SpvOpControlBarrier, lf_uint(e, SpvScopeWorkgroup), lf_uint(e, SpvScopeWorkgroup),
         lf_uint(e, SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask));
}

/* A group variable is itself the payload. Anything else the first thread copies there. */
static void
lower_dispatch_mesh(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const struct lf_pointer payload = lf_get_pointer(l, call->values[3]);
   const struct lf_ir_type *type = lf_arg_pointee(l, 3);

   if (!l->task_payload)
      l->task_payload = lf_declare_payload(l, SpvStorageClassTaskPayloadWorkgroupEXT, type);

   if (payload.memory != l->task_payload || payload.index || payload.offset) {
      synchronize_group(e);
      const uint32_t thread =
         lf_load_builtin(l, SpvBuiltInLocalInvocationIndex, lf_type(e, LF_I32));
      const uint32_t after = lf_begin_if(e, lf_op(e, SpvOpIEqual, LF_BOOL, thread, lf_uint(e, 0)));
      lf_copy_memory(l, (struct lf_pointer){l->task_payload}, payload, type);
      lf_end_if(e, after);
   }
   lf_end_shader(l, SpvOpEmitMeshTasksEXT,
                 LF_WORDS(call->args[0], call->args[1], call->args[2], l->task_payload->variable));
}

static const struct lf_dxil_op rows[] = {
   [97] = {"EmitStream", "vc", lower_stream, EMITS, LF_IN(GEOMETRY)},
   [98] = {"CutStream", "vc", lower_stream, CUTS, LF_IN(GEOMETRY)},
   [99] = {"EmitThenCutStream", "vc", lower_stream, EMITS | CUTS, LF_IN(GEOMETRY)},
   [100] = {"GSInstanceID", "i", lf_lower_builtin, SpvBuiltInInvocationId, LF_IN(GEOMETRY)},
   [105] = {"DomainLocation", "fc", lf_lower_builtin_component, SpvBuiltInTessCoord, LF_IN(DOMAIN)},
   [107] = {"OutputControlPointID", "i", lf_lower_builtin, SpvBuiltInInvocationId, LF_IN(HULL)},
   [108] = {"PrimitiveID", "i", lf_lower_builtin, SpvBuiltInPrimitiveId, LF_IN_PRIMITIVES},
   [168] = {"SetMeshOutputCounts", "vii", lower_output_counts, 0, LF_IN(MESH)},
   [169] = {"EmitIndices", "viiii", lower_indices, 0, LF_IN(MESH)},
   [170] = {"GetMeshPayload", "v", lower_get_payload, 0, LF_IN(MESH)},
   [173] = {"DispatchMesh", "viiiv", lower_dispatch_mesh, 0, LF_IN(AMPLIFICATION)},
};

const struct lf_op_table lf_primitive_ops = {rows, LF_ARRAY_SIZE(rows)};
