/* SPDX-License-Identifier: MIT */

/* What many stages have: ids, derivatives and barriers. */

#include "dxil/interface/views.h"
#include "dxil/ops/call.h"
#include "dxil/values/integers.h"

/* Along each axis of a dispatch, in D3D. */
#define MAX_GROUPS 65535ull

enum {
   BARRIER_SYNC_GROUP = 1 << 0,
   BARRIER_UAVS_OF_DEVICE = 1 << 1,
   BARRIER_UAVS_OF_GROUP = 1 << 2,
   BARRIER_GROUP_MEMORY = 1 << 3,
};

/* Shader model 6.8 says the same in two arguments. */
enum {
   MEMORY_UAVS = 1 << 0,
   MEMORY_GROUP = 1 << 1,

   SEMANTIC_SYNC_GROUP = 1 << 0,
   SEMANTIC_GROUP = 1 << 1,
   SEMANTIC_DEVICE = 1 << 2,
};

static void
lower_derivative(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t value =
      lf_to_stored(e, (struct lf_scalar_value){call->type, call->args[0]}, LF_NUMBERS_FLOAT);
   l->needs.derivatives = true;
   lf_need_derivatives(l, call);
   lf_require(e, SpvCapabilityDerivativeControl);
   lf_set_result(
      l, call->type,
      lf_from_stored(e, lf_op(e, call->op->detail, LF_F32, value), LF_NUMBERS_FLOAT, call->type));
}

static void
lower_id(struct lf_lowering *l, const struct lf_call *call)
{
   lf_lower_builtin_component(l, call);

   const uint64_t threads =
      call->op->detail == SpvBuiltInWorkgroupId ? 1 : l->shader->group_size[call->args[0]];
   const uint64_t groups = call->op->detail == SpvBuiltInLocalInvocationId ? 1 : MAX_GROUPS;
   lf_set_upper_bound(l, threads * groups - 1);
}

static void
lower_index_in_group(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t *size = l->shader->group_size;
   lf_lower_builtin(l, call);
   lf_set_upper_bound(l, (uint64_t)size[0] * size[1] * size[2] - 1);
}

static void
lower_start_instance(struct lf_lowering *l, const struct lf_call *call)
{
   l->needs.start_instance = true;
   lf_lower_builtin(l, call);
}

static void
lower_view_id(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_I32, lf_view_id(l));
}

static void
emit_barrier(struct lf_lowering *l, uint32_t mode)
{
   struct lf_emitter *e = l->e;
   uint32_t semantics = 0;

   if (!lf_is_in(l, LF_IN_GROUPS) && (mode & ~BARRIER_UAVS_OF_DEVICE))
      lf_malformed(l->ctx, "a %s shader cannot have a barrier for its group",
                   lf_dxil_stage_name(l->shader->stage));
   if (mode & BARRIER_GROUP_MEMORY)
      semantics |= SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask;
   if (mode & (BARRIER_UAVS_OF_DEVICE | BARRIER_UAVS_OF_GROUP)) {
      semantics |= SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsUniformMemoryMask |
                   SpvMemorySemanticsImageMemoryMask;
      l->needs.coherent_uavs = true;
   }

   const uint32_t scope =
      lf_uint(e, mode & BARRIER_UAVS_OF_DEVICE ? SpvScopeDevice : SpvScopeWorkgroup);
   if (mode & BARRIER_SYNC_GROUP)
      lf_do(e, SpvOpControlBarrier, lf_uint(e, SpvScopeWorkgroup), scope, lf_uint(e, semantics));
   else if (semantics)
      lf_do(e, SpvOpMemoryBarrier, scope, lf_uint(e, semantics));
}

static void
lower_barrier(struct lf_lowering *l, const struct lf_call *call)
{
   emit_barrier(l, lf_arg_choice(l, call, 0, BARRIER_GROUP_MEMORY * 2));
}

/* The first argument is the kinds of memory, or one UAV. */
static void
lower_barrier_by_memory(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t memory = call->handles[0] ? MEMORY_UAVS : call->args[0];
   const uint32_t semantic = lf_arg_choice(l, call, 1, SEMANTIC_DEVICE * 2);
   uint32_t mode = semantic & SEMANTIC_SYNC_GROUP ? BARRIER_SYNC_GROUP : 0;

   if ((memory & MEMORY_UAVS) && (semantic & (SEMANTIC_GROUP | SEMANTIC_DEVICE)))
      mode |= semantic & SEMANTIC_DEVICE ? BARRIER_UAVS_OF_DEVICE : BARRIER_UAVS_OF_GROUP;
   if ((memory & MEMORY_GROUP) && lf_is_in(l, LF_IN_GROUPS))
      mode |= BARRIER_GROUP_MEMORY;
   emit_barrier(l, mode);
}

#define IN_DRAWS (LF_IN_PRIMITIVES | LF_IN(VERTEX) | LF_IN(MESH) | LF_IN(PIXEL))

static const struct lf_dxil_op rows[] = {
   [80] = {"Barrier", "vc", lower_barrier, .kind = LF_CALL_BARRIER},
   [83] = {"DerivCoarseX", "FF", lower_derivative, SpvOpDPdxCoarse, LF_IN_QUADS},
   [84] = {"DerivCoarseY", "FF", lower_derivative, SpvOpDPdyCoarse, LF_IN_QUADS},
   [85] = {"DerivFineX", "FF", lower_derivative, SpvOpDPdxFine, LF_IN_QUADS},
   [86] = {"DerivFineY", "FF", lower_derivative, SpvOpDPdyFine, LF_IN_QUADS},
   [93] = {"ThreadId", "ic", lower_id, SpvBuiltInGlobalInvocationId, LF_IN_GROUPS},
   [94] = {"GroupId", "ic", lower_id, SpvBuiltInWorkgroupId, LF_IN_GROUPS},
   [95] = {"ThreadIdInGroup", "ic", lower_id, SpvBuiltInLocalInvocationId, LF_IN_GROUPS},
   [96] = {"FlattenedThreadIdInGroup", "i", lower_index_in_group, SpvBuiltInLocalInvocationIndex,
           LF_IN_GROUPS},
   [138] = {"ViewID", "i", lower_view_id, 0, IN_DRAWS},
   [244] = {"BarrierByMemoryType", "vcc", lower_barrier_by_memory, .kind = LF_CALL_BARRIER},
   [245] = {"BarrierByMemoryHandle", "vhc", lower_barrier_by_memory, .kind = LF_CALL_BARRIER},
   [256] = {"StartVertexLocation", "i", lf_lower_builtin, SpvBuiltInBaseVertex, LF_IN(VERTEX)},
   [257] = {"StartInstanceLocation", "i", lower_start_instance, SpvBuiltInBaseInstance,
            LF_IN(VERTEX)},
};

const struct lf_op_table lf_stage_ops = {rows, LF_ARRAY_SIZE(rows)};
