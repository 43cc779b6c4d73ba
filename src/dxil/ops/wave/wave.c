/* SPDX-License-Identifier: MIT */

/* Wave and quad operations.
 *
 * In D3D a pixel shader's helper lanes take no part in wave operations, and in
 * Vulkan they may. So a helper gives whichever value leaves the result as it is.
 */

#include <math.h>

#include "dxil/interface/builtins.h"
#include "dxil/ops/call.h"

/* The bitwise ones are between these. */
enum {
   MULTI_PREFIX_SUM = 0,
   MULTI_PREFIX_PRODUCT = 4,
};

static bool
masks_helpers(const struct lf_lowering *l)
{
   return l->shader->stage == LF_DXIL_PIXEL &&
          !(l->shader->attributes & LF_IR_WAVES_INCLUDE_HELPERS);
}

static uint32_t
unless_helper(struct lf_lowering *l, enum lf_scalar type, uint32_t value, uint32_t neutral)
{
   return masks_helpers(l) ? lf_op(l->e, SpvOpSelect, type, lf_is_helper(l), neutral, value)
                           : value;
}

static uint32_t
ballot(struct lf_lowering *l, uint32_t condition)
{
   return lf_ballot(l->e, unless_helper(l, LF_BOOL, condition, lf_bool(l->e, false)));
}

static uint32_t
vote(struct lf_lowering *l, SpvOp op, uint32_t condition)
{
   condition = unless_helper(l, LF_BOOL, condition, lf_bool(l->e, op == SpvOpGroupNonUniformAll));
   return lf_group_op(l->e, SpvCapabilityGroupNonUniformVote, op, LF_BOOL, &condition, 1);
}

static uint32_t
has_real_lane(struct lf_lowering *l)
{
   return vote(l, SpvOpGroupNonUniformAny, lf_bool(l->e, true));
}

/* For what can pick the lanes of a loop's next round. Where it does, and only helpers are left,
 * they take part, so that their loops end too.
 */
static uint32_t
stands_aside(struct lf_lowering *l)
{
   if (!l->steers_loop)
      return lf_is_helper(l);

   const uint32_t any_real = has_real_lane(l);
   return lf_op(l->e, SpvOpLogicalAnd, LF_BOOL, any_real, lf_is_helper(l));
}

static uint32_t
picking_ballot(struct lf_lowering *l, uint32_t condition)
{
   struct lf_emitter *e = l->e;

   if (masks_helpers(l))
      condition = lf_op(e, SpvOpSelect, LF_BOOL, stands_aside(l), lf_bool(e, false), condition);
   return lf_ballot(e, condition);
}

static uint32_t
first_real_lane(struct lf_lowering *l)
{
   const uint32_t lanes = picking_ballot(l, lf_bool(l->e, true));
   return lf_ballot_op(l->e, SpvOpGroupNonUniformBallotFindLSB, LF_I32, &lanes, 1);
}

static uint32_t
read_first(struct lf_lowering *l, enum lf_scalar type, uint32_t value)
{
   if (masks_helpers(l))
      value = lf_read_lane(l->e, type, value, first_real_lane(l));
   return lf_read_first_lane(l->e, type, value);
}

static void
lower_is_first(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;

   if (masks_helpers(l)) {
      const uint32_t first = first_real_lane(l), own = lf_lane_index(l);
      const uint32_t is_first = lf_op(e, SpvOpIEqual, LF_BOOL, first, own);
      lf_set_result(l, LF_BOOL,
                    l->steers_loop ? is_first
                                   : unless_helper(l, LF_BOOL, is_first, lf_bool(e, false)));
   } else {
      lf_set_result(
         l, LF_BOOL,
         lf_group_op(e, SpvCapabilityGroupNonUniform, SpvOpGroupNonUniformElect, LF_BOOL, NULL, 0));
   }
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
                 lf_group_op(l->e, SpvCapabilityGroupNonUniformVote, SpvOpGroupNonUniformAllEqual,
                             LF_BOOL, &value, 1));
}

static void
set_lanes(struct lf_lowering *l, uint32_t lanes)
{
   for (uint32_t i = 0; i < 4; i++) {
      if (lf_is_member_used(l, i))
         lf_set_member(l, i, LF_I32, lf_op(l->e, SpvOpCompositeExtract, LF_I32, lanes, i));
   }
}

static void
lower_ballot(struct lf_lowering *l, const struct lf_call *call)
{
   l->needs.ballot_words |= lf_entry(l, l->instruction->result)->members_used;
   set_lanes(l, picking_ballot(l, call->args[0]));
}

static void
lower_count(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t lanes = ballot(l, call->args[0]);
   lf_set_result(l, LF_I32,
                 lf_ballot_op(l->e, SpvOpGroupNonUniformBallotBitCount, LF_I32,
                              LF_WORDS(call->op->detail, lanes)));
}

static void
lower_read_at(struct lf_lowering *l, const struct lf_call *call)
{
   l->needs.lane_reads |= !lf_arg_is_constant(l, call, 1);
   lf_set_result(l, call->type, lf_read_lane(l->e, call->type, call->args[0], call->args[1]));
}

/* Where there are only helpers, D3D12's drivers give 0. */
static void
lower_read_first(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t value = read_first(l, call->type, call->args[0]);
   if (masks_helpers(l) && !l->steers_loop) {
      const uint32_t any_real = has_real_lane(l);
      value =
         lf_op(l->e, SpvOpSelect, call->type, any_real, value, lf_constant(l->e, call->type, 0));
   }
   lf_set_result(l, call->type, value);
}

static uint32_t
neutral_value(struct lf_emitter *e, SpvOp op, enum lf_scalar type)
{
   const uint64_t sign = 1ull << (lf_scalar_bits(type) - 1);

   switch (op) {
   case SpvOpGroupNonUniformFMul:
      return lf_float(e, type, 1);
   case SpvOpGroupNonUniformFMin:
      return lf_float(e, type, INFINITY);
   case SpvOpGroupNonUniformFMax:
      return lf_float(e, type, -INFINITY);
   case SpvOpGroupNonUniformIMul:
      return lf_constant(e, type, 1);
   case SpvOpGroupNonUniformSMin:
      return lf_constant(e, type, sign - 1);
   case SpvOpGroupNonUniformSMax:
      return lf_constant(e, type, sign);
   case SpvOpGroupNonUniformUMin:
   case SpvOpGroupNonUniformBitwiseAnd:
      return lf_constant(e, type, UINT64_MAX);
   default:
      return lf_constant(e, type, 0);
   }
}

static void
reduce(struct lf_lowering *l, const struct lf_call *call, SpvOp op)
{
   struct lf_emitter *e = l->e;
   const bool picks = op >= SpvOpGroupNonUniformSMin && op <= SpvOpGroupNonUniformFMax;
   const uint32_t neutral = neutral_value(e, op, call->type);
   const uint32_t value =
      picks && masks_helpers(l)
         ? lf_op(e, SpvOpSelect, call->type, stands_aside(l), neutral, call->args[0])
         : unless_helper(l, call->type, call->args[0], neutral);
   lf_set_result(l, call->type,
                 lf_group_op(e, SpvCapabilityGroupNonUniformArithmetic, op, call->type,
                             LF_WORDS(call->op->detail, value)));
}

static SpvOp
arithmetic_op(struct lf_lowering *l, const struct lf_call *call, uint32_t arg)
{
   /* On signed, unsigned and floating-point numbers. */
   static const SpvOp ops[][3] = {
      {SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformFAdd},
      {SpvOpGroupNonUniformIMul, SpvOpGroupNonUniformIMul, SpvOpGroupNonUniformFMul},
      {SpvOpGroupNonUniformSMin, SpvOpGroupNonUniformUMin, SpvOpGroupNonUniformFMin},
      {SpvOpGroupNonUniformSMax, SpvOpGroupNonUniformUMax, SpvOpGroupNonUniformFMax},
   };
   const uint32_t column = lf_is_float(call->type) ? 2 : lf_arg_choice(l, call, arg + 1, 2);
   return ops[lf_arg_choice(l, call, arg, LF_ARRAY_SIZE(ops))][column];
}

static void
lower_arithmetic(struct lf_lowering *l, const struct lf_call *call)
{
   reduce(l, call, arithmetic_op(l, call, 1));
}

static const SpvOp bitwise_ops[] = {SpvOpGroupNonUniformBitwiseAnd, SpvOpGroupNonUniformBitwiseOr,
                                    SpvOpGroupNonUniformBitwiseXor};

static void
lower_bitwise(struct lf_lowering *l, const struct lf_call *call)
{
   reduce(l, call, bitwise_ops[lf_arg_choice(l, call, 1, LF_ARRAY_SIZE(bitwise_ops))]);
}

/* A loop that takes the lanes a set at a time. A helper leaves at once, as it may never be picked.
 */
static uint32_t
begin_sets(struct lf_emitter *e)
{
   const uint32_t header = lf_new_id(e);
   lf_continue_at(e, header);
   return header;
}

static void
end_sets(struct lf_lowering *l, uint32_t header, uint32_t is_in_set)
{
   struct lf_emitter *e = l->e;
   const uint32_t after = lf_new_id(e);
   lf_do(e, SpvOpBranchConditional, unless_helper(l, LF_BOOL, is_in_set, lf_bool(e, true)), after,
         header);
   lf_start_block(e, after);
}

/* Floats match by their bits, and vectors by all their components. */
static void
lower_match(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const struct lf_ir_type *given = lf_arg_type(l, 0);
   const uint32_t count = given->kind == LF_IR_VECTOR ? LF_MAX(given->count, 1) : 1;
   const uint32_t header = begin_sets(e);
   uint32_t matches = 0;

   for (uint32_t i = 0; i < count; i++) {
      const struct lf_scalar_value part = lf_get_component(l, call->values[0], i, LF_NOT_SCALAR);
      const enum lf_scalar type = lf_integer_of_size(part.type);
      const uint32_t value = lf_bitcast(e, part, type);
      const uint32_t is_same = lf_op(e, type == LF_BOOL ? SpvOpLogicalEqual : SpvOpIEqual, LF_BOOL,
                                     value, read_first(l, type, value));
      matches = i ? lf_op(e, SpvOpLogicalAnd, LF_BOOL, matches, is_same) : is_same;
   }

   const uint32_t lanes = ballot(l, matches);
   end_sets(l, header, matches);
   set_lanes(l, lanes);
}

/* The four arguments after the first, without the lanes that are not active. */
static uint32_t
active_in_mask(struct lf_lowering *l, const struct lf_call *call, uint32_t condition)
{
   struct lf_emitter *e = l->e;
   const uint32_t mask = lf_vector(e, LF_I32, &call->args[1], 4);
   return lf_value(e, SpvOpBitwiseAnd, lf_vector_type(e, LF_I32, 4), mask, ballot(l, condition));
}

/* The masks are disjoint, so each is known by its lowest lane. */
static void
lower_multi_prefix(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const bool is_float = lf_is_float(call->type);
   const uint32_t kind = lf_arg_choice(l, call, 5, MULTI_PREFIX_PRODUCT + 1);
   SpvOp op = is_float ? SpvOpGroupNonUniformFAdd : SpvOpGroupNonUniformIAdd;

   if (kind == MULTI_PREFIX_PRODUCT)
      op = is_float ? SpvOpGroupNonUniformFMul : SpvOpGroupNonUniformIMul;
   else if (kind != MULTI_PREFIX_SUM && !is_float)
      op = bitwise_ops[kind - 1];
   else if (kind != MULTI_PREFIX_SUM)
      lf_malformed(l->ctx, "%s is bitwise, and its value is a float", call->op->name);

   const uint32_t mask = active_in_mask(l, call, lf_bool(e, true));
   const uint32_t set = lf_ballot_op(e, SpvOpGroupNonUniformBallotFindLSB, LF_I32, &mask, 1);

   const uint32_t header = begin_sets(e);
   const uint32_t is_in_set = lf_op(e, SpvOpIEqual, LF_BOOL, set, read_first(l, LF_I32, set));
   struct lf_call masked = *call;
   masked.args[0] =
      lf_op(e, SpvOpSelect, call->type, is_in_set, call->args[0], neutral_value(e, op, call->type));
   reduce(l, &masked, op);
   end_sets(l, header, is_in_set);
}

static void
lower_multi_prefix_count(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t lanes = active_in_mask(l, call, call->args[0]);
   lf_set_result(l, LF_I32,
                 lf_ballot_op(l->e, SpvOpGroupNonUniformBallotBitCount, LF_I32,
                              LF_WORDS(SpvGroupOperationExclusiveScan, lanes)));
}

/* From shader model 6.6 on, a group's quads are those that its derivatives use. */
static void
form_quads(struct lf_lowering *l)
{
   const uint32_t *size = l->shader->group_size;
   if (l->program->minor >= 6 && size[0] % 2 == 0 && size[1] % 2 == 0)
      lf_form_quads(l);
}

static uint32_t
quad_op(struct lf_lowering *l, SpvOp op, enum lf_scalar type, uint32_t value, uint32_t which)
{
   form_quads(l);
   return lf_group_op(l->e, SpvCapabilityGroupNonUniformQuad, op, type,
                      LF_WORDS(value, lf_uint(l->e, which)));
}

static void
lower_quad_read(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;

   if (lf_arg_is_constant(l, call, 1)) {
      lf_set_result(l, call->type,
                    quad_op(l, SpvOpGroupNonUniformQuadBroadcast, call->type, call->args[0],
                            lf_arg_constant(l, call, 1) & 3));
      return;
   }

   const uint32_t own = lf_lane_index(l);
   const uint32_t lane =
      lf_op(e, SpvOpBitFieldInsert, LF_I32, own, call->args[1], lf_uint(e, 0), lf_uint(e, 2));
   form_quads(l);
   lf_set_result(l, call->type, lf_read_lane(e, call->type, call->args[0], lane));
}

/* Both count across, down and diagonally as 0, 1 and 2. */
static void
lower_quad_swap(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, call->type,
                 quad_op(l, SpvOpGroupNonUniformQuadSwap, call->type, call->args[0],
                         lf_arg_choice(l, call, 1, 3)));
}

static void
lower_quad_vote(struct lf_lowering *l, const struct lf_call *call)
{
   const SpvOp op = lf_arg_choice(l, call, 1, 2) ? SpvOpLogicalAnd : SpvOpLogicalOr;
   uint32_t value = call->args[0];

   l->needs.quad_votes = true;
   for (uint32_t axis = 0; axis < 2; axis++)
      value = lf_op(l->e, op, LF_BOOL, value,
                    quad_op(l, SpvOpGroupNonUniformQuadSwap, LF_BOOL, value, axis));
   lf_set_result(l, LF_BOOL, value);
}

#define WAVE  .kind = LF_CALL_WAVE
#define PICKS .kind = LF_CALL_PICKS_LANES

static const struct lf_dxil_op rows[] = {
   [110] = {"WaveIsFirstLane", "b", lower_is_first, PICKS},
   [111] = {"WaveGetLaneIndex", "i", lf_lower_builtin, SpvBuiltInSubgroupLocalInvocationId},
   [112] = {"WaveGetLaneCount", "i", lf_lower_builtin, SpvBuiltInSubgroupSize},
   [113] = {"WaveAnyTrue", "bb", lower_vote, SpvOpGroupNonUniformAny, WAVE},
   [114] = {"WaveAllTrue", "bb", lower_vote, SpvOpGroupNonUniformAll, WAVE},
   [115] = {"WaveActiveAllEqual", "bA", lower_all_equal, WAVE},
   [116] = {"WaveActiveBallot", "rb", lower_ballot, PICKS},
   [117] = {"WaveReadLaneAt", "AAi", lower_read_at, PICKS},
   [118] = {"WaveReadLaneFirst", "AA", lower_read_first, PICKS},
   [119] = {"WaveActiveOp", "NNcc", lower_arithmetic, SpvGroupOperationReduce, PICKS},
   [120] = {"WaveActiveBit", "IIc", lower_bitwise, SpvGroupOperationReduce, PICKS},
   [121] = {"WavePrefixOp", "NNcc", lower_arithmetic, SpvGroupOperationExclusiveScan, PICKS},
   [122] = {"QuadReadLaneAt", "AAi", lower_quad_read},
   [123] = {"QuadOp", "AAc", lower_quad_swap},
   [135] = {"WaveAllBitCount", "ib", lower_count, SpvGroupOperationReduce, WAVE},
   [136] = {"WavePrefixBitCount", "ib", lower_count, SpvGroupOperationExclusiveScan, PICKS},
   [165] = {"WaveMatch", "vv", lower_match, PICKS},
   [166] = {"WaveMultiPrefixOp", "NNiiiicc", lower_multi_prefix, SpvGroupOperationExclusiveScan,
            PICKS},
   [167] = {"WaveMultiPrefixBitCount", "ibiiii", lower_multi_prefix_count, PICKS},
   [222] = {"QuadVote", "bbc", lower_quad_vote},
};

const struct lf_op_table lf_wave_ops = {rows, LF_ARRAY_SIZE(rows)};
