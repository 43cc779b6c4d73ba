/* SPDX-License-Identifier: MIT */

/* NVIDIA's intrinsics (NVAPI). Each is written as accesses to one structured buffer:
 *
 *    i = buffer.IncrementCounter();        begins
 *    buffer[i].src0u.x = value;            the operands and the opcode, in any order
 *    buffer[i].opcode = 7;
 *    result = buffer.IncrementCounter();   once for each result
 *
 * DXC may hoist the stores of operands out of a branch, so they go to variables.
 *
 * They work on warps of 32 lanes. A wider subgroup is several warps, and a narrower one is
 * a warp whose other lanes are not active.
 */

#include "dxil/interface/builtins.h"
#include "dxil/ops/wave/vendors.h"

#define WARP_SIZE 32

/* The words of an element of the buffer. */
enum {
   WORD_OPCODE = 0,
   WORD_SOURCE_0 = 19,
   WORD_SOURCE_1 = 23,
};

enum {
   OPCODE_SHUFFLE = 1,
   OPCODE_SHUFFLE_UP = 2,
   OPCODE_SHUFFLE_DOWN = 3,
   OPCODE_SHUFFLE_XOR = 4,
   OPCODE_ALL = 5,
   OPCODE_ANY = 6,
   OPCODE_BALLOT = 7,
   OPCODE_LANE = 8,
   OPCODE_SPECIAL = 19,
   OPCODE_MATCH = 21,
   OPCODE_SHUFFLE_GENERIC = 33,
};

#define SPECIAL_LANES_BELOW 4

/* The first source's four words, and the first of the second's. */
#define NUM_OPERANDS (WORD_SOURCE_1 + 1 - WORD_SOURCE_0)

struct lf_nvidia_state {
   struct {
      uint32_t variable;
      uint32_t constant, label; /* what was last stored, if it is a constant, and in which block */
   } operands[NUM_OPERANDS];

   /* The intrinsic whose result is to come, and its block. */
   uint32_t opcode, label;
   uint32_t second_result;
};

static uint32_t
operand(struct lf_lowering *l, uint32_t index)
{
   if (!l->ops->nvidia->operands[index].variable)
      lf_unsupported(l->ctx, "one of NVIDIA's intrinsics lacks an operand");
   return lf_op(l->e, SpvOpLoad, LF_I32, l->ops->nvidia->operands[index].variable);
}

static uint32_t
constant_operand(struct lf_lowering *l, uint32_t index)
{
   if (l->ops->nvidia->operands[index].label != l->e->label)
      lf_unsupported(l->ctx, "an operand of one of NVIDIA's intrinsics must be a constant");
   return l->ops->nvidia->operands[index].constant;
}

static uint32_t
lane_in_warp(struct lf_lowering *l)
{
   return lf_mask_bits(l->e, lf_lane_index(l), WARP_SIZE - 1);
}

static uint32_t
warp_ballot(struct lf_lowering *l, uint32_t condition)
{
   struct lf_emitter *e = l->e;
   const uint32_t lanes = lf_ballot(e, condition), lane = lf_lane_index(l);
   const uint32_t warp = lf_op(e, SpvOpUDiv, LF_I32, lane, lf_uint(e, WARP_SIZE));
   return lf_op(e, SpvOpVectorExtractDynamic, LF_I32, lanes, warp);
}

/* As PTX's shfl. The third operand has the lane that bounds a segment in its low bits, and from
 * bit 8 on those bits of a lane's number that tell segments apart. A lane that would read
 * beyond the bound keeps its own value.
 */
static uint32_t
shuffle(struct lf_lowering *l, uint32_t opcode)
{
   struct lf_emitter *e = l->e;
   const uint32_t own = lane_in_warp(l), control = operand(l, 2);
   const uint32_t given = lf_mask_bits(e, operand(l, 1), WARP_SIZE - 1);
   const uint32_t segments = lf_mask_bits(
      e, lf_op(e, SpvOpShiftRightLogical, LF_I32, control, lf_uint(e, 8)), WARP_SIZE - 1);
   const uint32_t within = lf_op(e, SpvOpBitwiseXor, LF_I32, segments, lf_uint(e, WARP_SIZE - 1));
   const uint32_t first = lf_op(e, SpvOpBitwiseAnd, LF_I32, own, segments);
   const uint32_t reach = lf_op(e, SpvOpBitwiseAnd, LF_I32, control, within);
   const uint32_t bound = lf_op(e, SpvOpBitwiseOr, LF_I32, first, reach);
   uint32_t lane;

   if (opcode == OPCODE_SHUFFLE || opcode == OPCODE_SHUFFLE_GENERIC) {
      const uint32_t place = lf_op(e, SpvOpBitwiseAnd, LF_I32, given, within);
      lane = lf_op(e, SpvOpBitwiseOr, LF_I32, first, place);
   } else {
      const SpvOp op = opcode == OPCODE_SHUFFLE_UP     ? SpvOpISub
                       : opcode == OPCODE_SHUFFLE_DOWN ? SpvOpIAdd
                                                       : SpvOpBitwiseXor;
      lane = lf_op(e, op, LF_I32, own, given);
   }

   const uint32_t is_valid =
      lf_op(e, opcode == OPCODE_SHUFFLE_UP ? SpvOpSGreaterThanEqual : SpvOpSLessThanEqual, LF_BOOL,
            lane, bound);
   const uint32_t warp = lf_mask_bits(e, lf_lane_index(l), ~(WARP_SIZE - 1u));
   lane = lf_op(e, SpvOpSelect, LF_I32, is_valid, lane, own);
   lane = lf_op(e, SpvOpBitwiseOr, LF_I32, warp, lane);

   const uint32_t value = lf_read_lane(e, LF_I32, operand(l, 0), lane);
   if (opcode != OPCODE_SHUFFLE_GENERIC)
      return value;
   l->ops->nvidia->second_result = value;
   return lf_to_stored(e, (struct lf_scalar_value){LF_BOOL, is_valid}, LF_NUMBERS_UNSIGNED);
}

static uint32_t
vote(struct lf_lowering *l, uint32_t opcode)
{
   struct lf_emitter *e = l->e;
   const uint32_t zero = lf_uint(e, 0), value = operand(l, 0);
   const SpvOp test = opcode == OPCODE_ALL ? SpvOpIEqual : SpvOpINotEqual;
   const uint32_t lanes = warp_ballot(l, lf_op(e, test, LF_BOOL, value, zero));
   if (opcode == OPCODE_BALLOT)
      return lanes;

   const uint32_t holds = lf_op(e, test, LF_BOOL, lanes, zero);
   return lf_op(e, SpvOpSelect, LF_I32, holds, lf_uint(e, UINT32_MAX), zero);
}

static uint32_t
lane_id(struct lf_lowering *l, uint32_t opcode)
{
   return lane_in_warp(l);
}

static uint32_t
special(struct lf_lowering *l, uint32_t opcode)
{
   struct lf_emitter *e = l->e;

   if (constant_operand(l, 0) != SPECIAL_LANES_BELOW)
      lf_unsupported(l->ctx,
                     "NVIDIA's intrinsic NvGetSpecial is not supported for register %u, only for "
                     "the mask of lower lanes",
                     constant_operand(l, 0));

   const uint32_t one = lf_uint(e, 1), lane = lane_in_warp(l);
   const uint32_t bit = lf_op(e, SpvOpShiftLeftLogical, LF_I32, one, lane);
   return lf_op(e, SpvOpISub, LF_I32, bit, one);
}

/* The lanes that have the same words as this one. Each round of a loop takes one set of them. */
static uint32_t
match(struct lf_lowering *l, uint32_t opcode)
{
   struct lf_emitter *e = l->e;
   const uint32_t count = constant_operand(l, WORD_SOURCE_1 - WORD_SOURCE_0);
   const uint32_t header = lf_new_id(e), after = lf_new_id(e);
   uint32_t matches = lf_bool(e, true);

   if (count - 1 >= 4)
      lf_malformed(l->ctx, "NVIDIA's intrinsic NvWaveMatch is given %u words", count);

   lf_continue_at(e, header);
   for (uint32_t i = 0; i < count; i++) {
      const uint32_t word = operand(l, i);
      const uint32_t first = lf_read_first_lane(e, LF_I32, word);
      const uint32_t is_equal = lf_op(e, SpvOpIEqual, LF_BOOL, word, first);
      matches = lf_op(e, SpvOpLogicalAnd, LF_BOOL, matches, is_equal);
   }
   const uint32_t lanes = warp_ballot(l, matches);
   lf_do(e, SpvOpBranchConditional, matches, after, header);
   lf_start_block(e, after);
   return lanes;
}

/* By opcode. Those without a lowering are refused. */
static const struct {
   const char *name;
   uint32_t (*lower)(struct lf_lowering *l, uint32_t opcode);
} intrinsics[] = {
   [OPCODE_SHUFFLE] = {"NvShfl", shuffle},
   [OPCODE_SHUFFLE_UP] = {"NvShflUp", shuffle},
   [OPCODE_SHUFFLE_DOWN] = {"NvShflDown", shuffle},
   [OPCODE_SHUFFLE_XOR] = {"NvShflXor", shuffle},
   [OPCODE_ALL] = {"NvAll", vote},
   [OPCODE_ANY] = {"NvAny", vote},
   [OPCODE_BALLOT] = {"NvBallot", vote},
   [OPCODE_LANE] = {"NvGetLaneId", lane_id},
   [12] = {"NvInterlocked on halves"},
   [13] = {"NvInterlockedAddFp32"},
   [OPCODE_SPECIAL] = {"NvGetSpecial", special},
   [20] = {"NvInterlocked on 64-bit integers"},
   [OPCODE_MATCH] = {"NvWaveMatch", match},
   [28] = {"NvFootprint"},
   [29] = {"NvFootprint with a bias"},
   [30] = {"NvGetShadingRate"},
   [31] = {"NvFootprint with a level"},
   [32] = {"NvFootprint with gradients"},
   [OPCODE_SHUFFLE_GENERIC] = {"NvShfl", shuffle},
   [51] = {"NvEvaluateAttributeAtSampleForVPRS"},
   [52] = {"NvEvaluateAttributeSnappedForVPRS"},
   [67] = {"NvTraceRayHitObject"},
   [68] = {"NvMakeHit"},
   [69] = {"NvMakeHitWithRecordIndex"},
   [70] = {"NvMakeMiss"},
   [71] = {"NvReorderThread"},
   [72] = {"NvInvokeHitObject"},
   [85] = {"NvMakeNop"},
   [86] = {"NvRtTriangleObjectPositions"},
   [93] = {"NvRtGetClusterID"},
   [94] = {"NvRtGetCandidateClusterID"},
   [95] = {"NvRtGetCommittedClusterID"},
};

static void
check_opcode(struct lf_lowering *l, uint32_t opcode)
{
   const char *name = opcode < LF_ARRAY_SIZE(intrinsics) ? intrinsics[opcode].name : NULL;
   if (name && intrinsics[opcode].lower)
      return;

   if (!name && opcode >= 73 && opcode <= 84)
      name = "for a property of an NvHitObject";
   else if (!name && opcode >= 87 && opcode <= 119)
      name = "for a property of a ray's hit (NvRt)";
   lf_unsupported(l->ctx, "NVIDIA's intrinsic %s%s(opcode %u) is not supported", name ? name : "",
                  name ? " " : "", opcode);
}

void
lf_check_nvidia_is_idle(struct lf_lowering *l)
{
   if (l->ops->nvidia && (l->ops->nvidia->opcode || l->ops->nvidia->second_result))
      lf_unsupported(l->ctx,
                     "one of NVIDIA's intrinsics is split by a branch, or lacks its result");
}

static void
store_word(struct lf_lowering *l, const struct lf_call *call, uint32_t word, uint32_t arg)
{
   struct lf_emitter *e = l->e;
   struct lf_nvidia_state *state = l->ops->nvidia;
   const bool is_constant = lf_arg_is_constant(l, call, arg);

   if (word == WORD_OPCODE) {
      if (!is_constant)
         lf_unsupported(l->ctx, "which of NVIDIA's intrinsics is meant is not a constant");
      lf_check_nvidia_is_idle(l);
      check_opcode(l, lf_arg_constant(l, call, arg));
      state->opcode = lf_arg_constant(l, call, arg);
      state->label = e->label;
   } else if (word - WORD_SOURCE_0 < NUM_OPERANDS) {
      const uint32_t i = word - WORD_SOURCE_0;
      if (!state->operands[i].variable)
         state->operands[i].variable = lf_declare_local(e, lf_type(e, LF_I32));
      state->operands[i].label = is_constant ? e->label : 0;
      state->operands[i].constant = is_constant ? lf_arg_constant(l, call, arg) : 0;
      lf_do(e, SpvOpStore, state->operands[i].variable,
            lf_bitcast(e, (struct lf_scalar_value){call->type, call->args[arg]}, LF_I32));
   }
}

static uint32_t
count(struct lf_lowering *l)
{
   struct lf_nvidia_state *state = l->ops->nvidia;
   const uint32_t opcode = state->opcode, second_result = state->second_result;

   if (state->label != l->e->label)
      lf_check_nvidia_is_idle(l);
   state->opcode = state->second_result = 0;
   if (opcode)
      return intrinsics[opcode].lower(l, opcode);
   return second_result ? second_result : lf_uint(l->e, 0);
}

void
lf_lower_nvidia_intrinsic(struct lf_lowering *l, const struct lf_call *call)
{
   if (!l->ops->nvidia)
      l->ops->nvidia = lf_new(l->ctx, struct lf_nvidia_state, 1);

   if (call->opcode == LF_OP_BUFFER_UPDATE_COUNTER) {
      lf_set_result(l, LF_I32, count(l));
   } else if ((call->opcode == LF_OP_BUFFER_STORE || call->opcode == LF_OP_RAW_BUFFER_STORE) &&
              lf_resource_of(call)->shape == LF_SHAPE_STRUCTURED_BUFFER &&
              lf_arg_is_constant(l, call, 2)) {
      for (uint32_t i = 0; i < 4; i++) {
         if (call->args[7] >> i & 1)
            store_word(l, call, lf_arg_constant(l, call, 2) / 4 + i, 3 + i);
      }
   } else {
      lf_unsupported(l->ctx, "%s on the UAV of NVIDIA's intrinsics, %s, is none of them",
                     call->op->name, lf_dxil_register_name(l->ctx, lf_resource_of(call)));
   }
}
