/* SPDX-License-Identifier: MIT */

/* What a shader has from its stage: inputs, outputs, ids, derivatives, barriers. */

#include "dxil/ops.h"

enum {
   BARRIER_SYNC_GROUP = 1 << 0,
   BARRIER_UAVS_OF_DEVICE = 1 << 1,
   BARRIER_UAVS_OF_GROUP = 1 << 2,
   BARRIER_GROUP_MEMORY = 1 << 3,
};

/* The scalar that the call's first three arguments name. */
static uint32_t
element_pointer(struct lf_lowering *l, const struct lf_call *call, SpvStorageClass storage)
{
   const bool is_input = storage == SpvStorageClassInput;
   const struct lf_dxil_signature *signature = is_input ? &l->shader->inputs : &l->shader->outputs;
   const uint32_t index = lf_arg_choice(l, call, 0, signature->count);
   const struct lf_dxil_element *element = &signature->elements[index];
   const struct lf_stage_variable *variable = &(is_input ? l->inputs : l->outputs)[index];
   const uint32_t row = call->args[1], column = lf_arg_choice(l, call, 2, element->columns);

   uint32_t words[3] = {variable->variable}, count = 1;
   if (!variable->length && lf_arg_is_constant(l, call, 1)) {
      words[count++] = lf_uint(l, variable->first_scalar +
                                     lf_arg_constant(l, call, 1) * element->columns + column);
   } else if (!variable->length) {
      const uint32_t start = lf_op(l, SpvOpIMul, LF_I32, row, lf_uint(l, element->columns));
      words[count++] =
         lf_op(l, SpvOpIAdd, LF_I32, start, lf_uint(l, variable->first_scalar + column));
   } else {
      if (element->rows > 1)
         words[count++] = row;
      if (variable->length > 1)
         words[count++] = lf_uint(l, column);
   }

   if (count == 1)
      return variable->variable;
   const uint32_t type = lf_spv_pointer_type(&l->b, storage, lf_numbers_type(l, variable->numbers));
   return lf_spv_value(&l->b, SpvOpAccessChain, type, words, count);
}

static uint32_t
load_draw_base(struct lf_lowering *l, SpvBuiltIn builtin)
{
   lf_spv_capability(&l->b, SpvCapabilityDrawParameters);
   return lf_load_builtin(l, builtin, lf_type(l, LF_I32));
}

static void
lower_load_input(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t pointer = element_pointer(l, call, SpvStorageClassInput);
   const enum lf_dxil_semantic semantic = l->shader->inputs.elements[call->args[0]].semantic;
   const enum lf_dxil_numbers numbers = l->inputs[call->args[0]].numbers;

   uint32_t value = semantic == LF_SV_IS_FRONT_FACE
                       ? lf_op(l, SpvOpSelect, LF_I32, lf_op(l, SpvOpLoad, LF_BOOL, pointer),
                               lf_uint(l, UINT32_MAX), lf_uint(l, 0))
                       : lf_spv_value(&l->b, SpvOpLoad, lf_numbers_type(l, numbers), &pointer, 1);

   /* D3D's ids do not count the draw's base, and its w is not a reciprocal. */
   if (semantic == LF_SV_VERTEX_ID)
      value = lf_op(l, SpvOpISub, LF_I32, value, load_draw_base(l, SpvBuiltInBaseVertex));
   else if (semantic == LF_SV_INSTANCE_ID)
      value = lf_op(l, SpvOpISub, LF_I32, value, load_draw_base(l, SpvBuiltInBaseInstance));
   else if (semantic == LF_SV_POSITION && call->args[2] == 3)
      value = lf_op(l, SpvOpFDiv, LF_F32, lf_float(l, LF_F32, 1), value);

   lf_set_result(l, call->type, lf_from_stored(l, value, numbers, call->type));
}

static void
lower_store_output(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t pointer = element_pointer(l, call, SpvStorageClassOutput);
   const struct lf_scalar_value value = {call->type, call->args[3]};
   lf_do(l, SpvOpStore, pointer, lf_to_stored(l, value, l->outputs[call->args[0]].numbers));
}

static void
lower_thread_id(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t ids = lf_load_builtin(l, call->op->detail, lf_vector_type(l, LF_I32, 3));
   lf_set_result(l, LF_I32,
                 lf_op(l, SpvOpCompositeExtract, LF_I32, ids, lf_arg_choice(l, call, 0, 3)));
}

static void
lower_builtin(struct lf_lowering *l, const struct lf_call *call)
{
   if (call->op->detail == SpvBuiltInSampleId)
      lf_spv_capability(&l->b, SpvCapabilitySampleRateShading);
   lf_set_result(l, LF_I32, lf_load_builtin(l, call->op->detail, lf_type(l, LF_I32)));
}

static void
lower_coverage(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t type =
      lf_spv_global(&l->b, SpvOpTypeArray, 0, LF_WORDS(lf_type(l, LF_I32), lf_uint(l, 1)));
   lf_set_result(
      l, LF_I32,
      lf_op(l, SpvOpCompositeExtract, LF_I32, lf_load_builtin(l, SpvBuiltInSampleMask, type), 0));
}

static void
lower_derivative(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t value =
      lf_to_stored(l, (struct lf_scalar_value){call->type, call->args[0]}, LF_NUMBERS_FLOAT);
   lf_spv_capability(&l->b, SpvCapabilityDerivativeControl);
   lf_set_result(
      l, call->type,
      lf_from_stored(l, lf_op(l, call->op->detail, LF_F32, value), LF_NUMBERS_FLOAT, call->type));
}

static void
use_demote(struct lf_lowering *l)
{
   lf_spv_capability(&l->b, SpvCapabilityDemoteToHelperInvocation);
   lf_spv_extension(&l->b, "SPV_EXT_demote_to_helper_invocation");
}

/* The lane runs on as a helper, so derivatives after it stay defined. */
static void
lower_discard(struct lf_lowering *l, const struct lf_call *call)
{
   const bool is_certain = lf_arg_is_constant(l, call, 0) && lf_arg_constant(l, call, 0);
   const uint32_t after = is_certain ? 0 : lf_spv_id(&l->b);

   use_demote(l);
   if (!is_certain) {
      const uint32_t discarding = lf_spv_id(&l->b);
      lf_do(l, SpvOpBranchConditional, call->args[0], discarding, after);
      lf_start_block(l, discarding);
   }
   lf_spv_add(&l->b, LF_SPV_CODE, SpvOpDemoteToHelperInvocation, NULL, 0);
   if (!is_certain) {
      lf_do(l, SpvOpBranch, after);
      lf_start_block(l, after);
   }
}

uint32_t
lf_is_helper(struct lf_lowering *l)
{
   if (l->shader->stage != LF_DXIL_PIXEL)
      return lf_constant(l, LF_BOOL, false);
   use_demote(l);
   return lf_spv_value(&l->b, SpvOpIsHelperInvocationEXT, lf_type(l, LF_BOOL), NULL, 0);
}

static void
lower_is_helper(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_BOOL, lf_is_helper(l));
}

static void
lower_barrier(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t mode = lf_arg_choice(l, call, 0, BARRIER_GROUP_MEMORY * 2);
   uint32_t semantics = 0;

   if (l->shader->stage != LF_DXIL_COMPUTE && mode != BARRIER_UAVS_OF_DEVICE)
      lf_malformed(l->ctx, "only a compute shader can have a barrier for its group");
   if (mode & BARRIER_GROUP_MEMORY)
      semantics |= SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask;
   if (mode & (BARRIER_UAVS_OF_DEVICE | BARRIER_UAVS_OF_GROUP)) {
      semantics |= SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsUniformMemoryMask |
                   SpvMemorySemanticsImageMemoryMask;
      l->has_uav_barrier = true;
   }

   const uint32_t scope =
      lf_uint(l, mode & BARRIER_UAVS_OF_DEVICE ? SpvScopeDevice : SpvScopeWorkgroup);
   if (mode & BARRIER_SYNC_GROUP)
      lf_do(l, SpvOpControlBarrier, lf_uint(l, SpvScopeWorkgroup), scope, lf_uint(l, semantics));
   else if (semantics)
      lf_do(l, SpvOpMemoryBarrier, scope, lf_uint(l, semantics));
}

static const struct lf_dxil_op rows[] = {
   [4] = {"LoadInput", "Acicv", lower_load_input},
   [5] = {"StoreOutput", "vcicA", lower_store_output},
   [80] = {"Barrier", "vc", lower_barrier},
   [82] = {"Discard", "vb", lower_discard, 0, LF_PIXEL_ONLY},
   [83] = {"DerivCoarseX", "FF", lower_derivative, SpvOpDPdxCoarse, LF_PIXEL_ONLY},
   [84] = {"DerivCoarseY", "FF", lower_derivative, SpvOpDPdyCoarse, LF_PIXEL_ONLY},
   [85] = {"DerivFineX", "FF", lower_derivative, SpvOpDPdxFine, LF_PIXEL_ONLY},
   [86] = {"DerivFineY", "FF", lower_derivative, SpvOpDPdyFine, LF_PIXEL_ONLY},
   [90] = {"SampleIndex", "i", lower_builtin, SpvBuiltInSampleId, LF_PIXEL_ONLY},
   [91] = {"Coverage", "i", lower_coverage, 0, LF_PIXEL_ONLY},
   [93] = {"ThreadId", "ic", lower_thread_id, SpvBuiltInGlobalInvocationId, LF_COMPUTE_ONLY},
   [94] = {"GroupId", "ic", lower_thread_id, SpvBuiltInWorkgroupId, LF_COMPUTE_ONLY},
   [95] = {"ThreadIdInGroup", "ic", lower_thread_id, SpvBuiltInLocalInvocationId, LF_COMPUTE_ONLY},
   [96] = {"FlattenedThreadIdInGroup", "i", lower_builtin, SpvBuiltInLocalInvocationIndex,
           LF_COMPUTE_ONLY},
   [221] = {"IsHelperLane", "b", lower_is_helper},
};

const struct lf_dxil_ops lf_stage_ops = {rows, LF_ARRAY_SIZE(rows)};
