/* SPDX-License-Identifier: MIT */

/* Wave and quad operations.
 *
 * In D3D a pixel shader's helper lanes take no part in wave operations, and in
 * Vulkan they may. So a helper gives whichever value leaves the result as it is.
 */

#include <math.h>

#include "dxil/ops.h"

static bool
masks_helpers(const struct lf_lowering *l)
{
   return l->shader->stage == LF_DXIL_PIXEL && !l->ir->waves_include_helpers;
}

static uint32_t
unless_helper(struct lf_lowering *l, enum lf_scalar type, uint32_t value, uint32_t neutral)
{
   return masks_helpers(l) ? lf_op(l, SpvOpSelect, type, lf_is_helper(l), neutral, value) : value;
}

static uint32_t
group_op(struct lf_lowering *l, SpvCapability capability, SpvOp op, uint32_t type,
         const uint32_t *operands, size_t count)
{
   uint32_t words[4] = {lf_uint(l, SpvScopeSubgroup)};
   for (size_t i = 0; i < count; i++)
      words[1 + i] = operands[i];

   lf_spv_capability(&l->b, SpvCapabilityGroupNonUniform);
   lf_spv_capability(&l->b, capability);
   return lf_spv_value(&l->b, op, type, words, 1 + count);
}

static uint32_t
ballot_op(struct lf_lowering *l, SpvOp op, uint32_t type, const uint32_t *operands, size_t count)
{
   return group_op(l, SpvCapabilityGroupNonUniformBallot, op, type, operands, count);
}

static uint32_t
ballot(struct lf_lowering *l, uint32_t condition)
{
   condition = unless_helper(l, LF_BOOL, condition, lf_constant(l, LF_BOOL, false));
   return ballot_op(l, SpvOpGroupNonUniformBallot, lf_vector_type(l, LF_I32, 4), &condition, 1);
}

static uint32_t
vote(struct lf_lowering *l, SpvOp op, uint32_t condition)
{
   condition =
      unless_helper(l, LF_BOOL, condition, lf_constant(l, LF_BOOL, op == SpvOpGroupNonUniformAll));
   return group_op(l, SpvCapabilityGroupNonUniformVote, op, lf_type(l, LF_BOOL), &condition, 1);
}

static uint32_t
lane_builtin(struct lf_lowering *l, SpvBuiltIn builtin)
{
   lf_spv_capability(&l->b, SpvCapabilityGroupNonUniform);
   return lf_load_builtin(l, builtin, lf_type(l, LF_I32));
}

static uint32_t
read_lane(struct lf_lowering *l, enum lf_scalar type, uint32_t value, uint32_t lane)
{
   return group_op(l, SpvCapabilityGroupNonUniformShuffle, SpvOpGroupNonUniformShuffle,
                   lf_type(l, type), LF_WORDS(value, lane));
}

/* If only helpers are left it is the first of those, so that their loops end too. */
static uint32_t
first_real_lane(struct lf_lowering *l)
{
   const uint32_t any_real = vote(l, SpvOpGroupNonUniformAny, lf_constant(l, LF_BOOL, true));
   const uint32_t stands_aside = lf_op(l, SpvOpLogicalAnd, LF_BOOL, any_real, lf_is_helper(l));
   const uint32_t counts = lf_op(l, SpvOpLogicalNot, LF_BOOL, stands_aside);
   const uint32_t lanes =
      ballot_op(l, SpvOpGroupNonUniformBallot, lf_vector_type(l, LF_I32, 4), &counts, 1);
   return ballot_op(l, SpvOpGroupNonUniformBallotFindLSB, lf_type(l, LF_I32), &lanes, 1);
}

static uint32_t
read_first(struct lf_lowering *l, enum lf_scalar type, uint32_t value)
{
   if (masks_helpers(l))
      value = read_lane(l, type, value, first_real_lane(l));
   return ballot_op(l, SpvOpGroupNonUniformBroadcastFirst, lf_type(l, type), &value, 1);
}

static void
lower_is_first(struct lf_lowering *l, const struct lf_call *call)
{
   if (masks_helpers(l)) {
      const uint32_t first = first_real_lane(l);
      lf_set_result(l, LF_BOOL,
                    lf_op(l, SpvOpIEqual, LF_BOOL, first,
                          lane_builtin(l, SpvBuiltInSubgroupLocalInvocationId)));
   } else {
      lf_set_result(l, LF_BOOL,
                    group_op(l, SpvCapabilityGroupNonUniform, SpvOpGroupNonUniformElect,
                             lf_type(l, LF_BOOL), NULL, 0));
   }
}

static void
lower_lane_builtin(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_I32, lane_builtin(l, call->op->detail));
}

static void
lower_vote(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_BOOL, vote(l, call->op->detail, call->args[0]));
}

static void
lower_all_equal(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t value = call->args[0];
   if (masks_helpers(l))
      value = unless_helper(l, call->type, value, read_first(l, call->type, value));
   lf_set_result(l, LF_BOOL,
                 group_op(l, SpvCapabilityGroupNonUniformVote, SpvOpGroupNonUniformAllEqual,
                          lf_type(l, LF_BOOL), &value, 1));
}

static void
lower_ballot(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t lanes = ballot(l, call->args[0]);
   for (uint32_t i = 0; i < 4; i++) {
      if (lf_is_member_used(l, i))
         lf_set_member(l, i, LF_I32, lf_op(l, SpvOpCompositeExtract, LF_I32, lanes, i));
   }
}

static void
lower_count(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t lanes = ballot(l, call->args[0]);
   lf_set_result(l, LF_I32,
                 ballot_op(l, SpvOpGroupNonUniformBallotBitCount, lf_type(l, LF_I32),
                           LF_WORDS(call->op->detail, lanes)));
}

static void
lower_read_at(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, call->type, read_lane(l, call->type, call->args[0], call->args[1]));
}

static void
lower_read_first(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, call->type, read_first(l, call->type, call->args[0]));
}

static uint32_t
neutral_value(struct lf_lowering *l, SpvOp op, enum lf_scalar type)
{
   const uint64_t sign = 1ull << (lf_scalar_bits(type) - 1);

   switch (op) {
   case SpvOpGroupNonUniformFMul:
      return lf_float(l, type, 1);
   case SpvOpGroupNonUniformFMin:
      return lf_float(l, type, INFINITY);
   case SpvOpGroupNonUniformFMax:
      return lf_float(l, type, -INFINITY);
   case SpvOpGroupNonUniformIMul:
      return lf_constant(l, type, 1);
   case SpvOpGroupNonUniformSMin:
      return lf_constant(l, type, sign - 1);
   case SpvOpGroupNonUniformSMax:
      return lf_constant(l, type, sign);
   case SpvOpGroupNonUniformUMin:
   case SpvOpGroupNonUniformBitwiseAnd:
      return lf_constant(l, type, UINT64_MAX);
   default:
      return lf_constant(l, type, 0);
   }
}

static void
reduce(struct lf_lowering *l, const struct lf_call *call, SpvOp op)
{
   const uint32_t value =
      unless_helper(l, call->type, call->args[0], neutral_value(l, op, call->type));
   lf_set_result(l, call->type,
                 group_op(l, SpvCapabilityGroupNonUniformArithmetic, op, lf_type(l, call->type),
                          LF_WORDS(call->op->detail, value)));
}

static void
lower_arithmetic(struct lf_lowering *l, const struct lf_call *call)
{
   /* On signed, unsigned and floating-point numbers. */
   static const SpvOp ops[][3] = {
      {SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformFAdd},
      {SpvOpGroupNonUniformIMul, SpvOpGroupNonUniformIMul, SpvOpGroupNonUniformFMul},
      {SpvOpGroupNonUniformSMin, SpvOpGroupNonUniformUMin, SpvOpGroupNonUniformFMin},
      {SpvOpGroupNonUniformSMax, SpvOpGroupNonUniformUMax, SpvOpGroupNonUniformFMax},
   };
   const uint32_t column = lf_is_float(call->type) ? 2 : lf_arg_choice(l, call, 2, 2);
   reduce(l, call, ops[lf_arg_choice(l, call, 1, LF_ARRAY_SIZE(ops))][column]);
}

static void
lower_bitwise(struct lf_lowering *l, const struct lf_call *call)
{
   static const SpvOp ops[] = {SpvOpGroupNonUniformBitwiseAnd, SpvOpGroupNonUniformBitwiseOr,
                               SpvOpGroupNonUniformBitwiseXor};
   reduce(l, call, ops[lf_arg_choice(l, call, 1, LF_ARRAY_SIZE(ops))]);
}

static void
quad_op(struct lf_lowering *l, const struct lf_call *call, SpvOp op, uint32_t which)
{
   lf_set_result(l, call->type,
                 group_op(l, SpvCapabilityGroupNonUniformQuad, op, lf_type(l, call->type),
                          LF_WORDS(call->args[0], lf_uint(l, which))));
}

static void
lower_quad_read(struct lf_lowering *l, const struct lf_call *call)
{
   if (lf_arg_is_constant(l, call, 1)) {
      quad_op(l, call, SpvOpGroupNonUniformQuadBroadcast, lf_arg_constant(l, call, 1) & 3);
      return;
   }

   const uint32_t own = lane_builtin(l, SpvBuiltInSubgroupLocalInvocationId);
   const uint32_t lane =
      lf_op(l, SpvOpBitFieldInsert, LF_I32, own, call->args[1], lf_uint(l, 0), lf_uint(l, 2));
   lf_set_result(l, call->type, read_lane(l, call->type, call->args[0], lane));
}

/* Both count across, down and diagonally as 0, 1 and 2. */
static void
lower_quad_swap(struct lf_lowering *l, const struct lf_call *call)
{
   quad_op(l, call, SpvOpGroupNonUniformQuadSwap, lf_arg_choice(l, call, 1, 3));
}

static const struct lf_dxil_op rows[] = {
   [110] = {"WaveIsFirstLane", "b", lower_is_first},
   [111] = {"WaveGetLaneIndex", "i", lower_lane_builtin, SpvBuiltInSubgroupLocalInvocationId},
   [112] = {"WaveGetLaneCount", "i", lower_lane_builtin, SpvBuiltInSubgroupSize},
   [113] = {"WaveAnyTrue", "bb", lower_vote, SpvOpGroupNonUniformAny},
   [114] = {"WaveAllTrue", "bb", lower_vote, SpvOpGroupNonUniformAll},
   [115] = {"WaveActiveAllEqual", "bA", lower_all_equal},
   [116] = {"WaveActiveBallot", "rb", lower_ballot},
   [117] = {"WaveReadLaneAt", "AAi", lower_read_at},
   [118] = {"WaveReadLaneFirst", "AA", lower_read_first},
   [119] = {"WaveActiveOp", "NNcc", lower_arithmetic, SpvGroupOperationReduce},
   [120] = {"WaveActiveBit", "IIc", lower_bitwise, SpvGroupOperationReduce},
   [121] = {"WavePrefixOp", "NNcc", lower_arithmetic, SpvGroupOperationExclusiveScan},
   [122] = {"QuadReadLaneAt", "AAi", lower_quad_read},
   [123] = {"QuadOp", "AAc", lower_quad_swap},
   [135] = {"WaveAllBitCount", "ib", lower_count, SpvGroupOperationReduce},
   [136] = {"WavePrefixBitCount", "ib", lower_count, SpvGroupOperationExclusiveScan},
};

const struct lf_dxil_ops lf_wave_ops = {rows, LF_ARRAY_SIZE(rows)};
