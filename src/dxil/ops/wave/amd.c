/* SPDX-License-Identifier: MIT */

/* AMD's intrinsics (AGS). Each is written as a compare-exchange on a UAV in a reserved
 * space. The address is the instruction, and the two values are its operands:
 *
 *    31   28    25 24 23          8 7       0
 *    | 0101 | - | phase | immediate | opcode |
 *
 * Helper lanes take part in them, as they do on AMD's hardware.
 */

#include "dxil/interface/builtins.h"
#include "dxil/ops/wave/vendors.h"

#define MAGIC 5

enum {
   SCAN_INCLUSIVE = 1,
   SCAN_EXCLUSIVE = 2,
};

#define SWIZZLE_IN_QUADS (1 << 15)

struct intrinsic {
   uint32_t phase, immediate;
   uint32_t operands[2];
};

static uint32_t
read_first_lane(struct lf_lowering *l, const struct intrinsic *in)
{
   return lf_read_first_lane(l->e, LF_I32, in->operands[0]);
}

static uint32_t
read_lane(struct lf_lowering *l, const struct intrinsic *in)
{
   return lf_read_lane(l->e, LF_I32, in->operands[0], lf_uint(l->e, in->immediate));
}

static uint32_t
read_lane_at(struct lf_lowering *l, const struct intrinsic *in)
{
   return lf_read_lane(l->e, LF_I32, in->operands[0], in->operands[1]);
}

static uint32_t
lane_id(struct lf_lowering *l, const struct intrinsic *in)
{
   return lf_lane_index(l);
}

static uint32_t
wave_size(struct lf_lowering *l, const struct intrinsic *in)
{
   return lf_load_builtin(l, SpvBuiltInSubgroupSize, lf_type(l->e, LF_I32));
}

/* The immediate is that of ds_swizzle_b32, which reads 0 from a lane that is not active. */
static uint32_t
swizzle(struct lf_lowering *l, const struct intrinsic *in)
{
   struct lf_emitter *e = l->e;
   const uint32_t own = lf_lane_index(l), pattern = in->immediate;
   uint32_t lane;

   if (pattern & SWIZZLE_IN_QUADS && pattern >> 8 != SWIZZLE_IN_QUADS >> 8)
      lf_unsupported(l->ctx, "AMD's intrinsic Swizzle is not supported with the pattern 0x%x",
                     pattern);
   if (pattern & SWIZZLE_IN_QUADS) {
      const uint32_t corner = lf_mask_bits(e, own, 3);
      const uint32_t shift = lf_op(e, SpvOpIAdd, LF_I32, corner, corner);
      const uint32_t picked = lf_op(e, SpvOpShiftRightLogical, LF_I32, lf_uint(e, pattern), shift);
      const uint32_t offset = lf_uint(e, 0);
      lane = lf_op(e, SpvOpBitFieldInsert, LF_I32, own, picked, offset, lf_uint(e, 2));
   } else {
      lane = lf_mask_bits(e, own, ~31u | (pattern & 31));
      lane = lf_op(e, SpvOpBitwiseOr, LF_I32, lane, lf_uint(e, pattern >> 5 & 31));
      lane = lf_op(e, SpvOpBitwiseXor, LF_I32, lane, lf_uint(e, pattern >> 10 & 31));
   }

   const uint32_t active = lf_ballot(e, lf_bool(e, true));
   const uint32_t is_active =
      lf_ballot_op(e, SpvOpGroupNonUniformBallotBitExtract, LF_BOOL, LF_WORDS(active, lane));
   const uint32_t value = lf_read_lane(e, LF_I32, in->operands[0], lane);
   return lf_op(e, SpvOpSelect, LF_I32, is_active, value, lf_uint(e, 0));
}

/* The phase says which word. */
static uint32_t
ballot(struct lf_lowering *l, const struct intrinsic *in)
{
   struct lf_emitter *e = l->e;
   const uint32_t lanes =
      lf_ballot(e, lf_op(e, SpvOpINotEqual, LF_BOOL, in->operands[0], lf_uint(e, 0)));
   return lf_op(e, SpvOpCompositeExtract, LF_I32, lanes, in->phase);
}

/* How many bits of a mask are below this lane's. */
static uint32_t
count_below(struct lf_lowering *l, const struct intrinsic *in)
{
   struct lf_emitter *e = l->e;
   const uint32_t zero = lf_uint(e, 0);
   const uint32_t mask =
      lf_vector(e, LF_I32, LF_WORDS(in->operands[0], in->operands[1], zero, zero));
   return lf_ballot_op(e, SpvOpGroupNonUniformBallotBitCount, LF_I32,
                       LF_WORDS(SpvGroupOperationExclusiveScan, mask));
}

static uint32_t
combine(struct lf_emitter *e, const struct intrinsic *in, SpvGroupOperation operation)
{
   static const struct {
      SpvOp op;
      enum lf_scalar type;
   } ops[] = {
      [1] = {SpvOpGroupNonUniformFAdd, LF_F32}, {SpvOpGroupNonUniformIAdd, LF_I32},
      {SpvOpGroupNonUniformIAdd, LF_I32},       {SpvOpGroupNonUniformFMul, LF_F32},
      {SpvOpGroupNonUniformIMul, LF_I32},       {SpvOpGroupNonUniformIMul, LF_I32},
      {SpvOpGroupNonUniformFMin, LF_F32},       {SpvOpGroupNonUniformSMin, LF_I32},
      {SpvOpGroupNonUniformUMin, LF_I32},       {SpvOpGroupNonUniformFMax, LF_F32},
      {SpvOpGroupNonUniformSMax, LF_I32},       {SpvOpGroupNonUniformUMax, LF_I32},
      {SpvOpGroupNonUniformBitwiseAnd, LF_I32}, {SpvOpGroupNonUniformBitwiseOr, LF_I32},
      {SpvOpGroupNonUniformBitwiseXor, LF_I32},
   };
   const uint32_t number = in->immediate & UINT8_MAX;
   if (!number || number >= LF_ARRAY_SIZE(ops))
      lf_unsupported(e->ctx, "AMD's intrinsics WaveReduce and WaveScan have no operation %u",
                     number);

   const enum lf_scalar type = ops[number].type;
   const uint32_t value = lf_bitcast(e, (struct lf_scalar_value){LF_I32, in->operands[0]}, type);
   const uint32_t result = lf_group_op(e, SpvCapabilityGroupNonUniformArithmetic, ops[number].op,
                                       type, LF_WORDS(operation, value));
   return lf_bitcast(e, (struct lf_scalar_value){type, result}, LF_I32);
}

static uint32_t
reduce(struct lf_lowering *l, const struct intrinsic *in)
{
   if (in->immediate >> 8)
      lf_unsupported(l->ctx, "AMD's intrinsic WaveReduce is not supported on clusters of lanes");
   return combine(l->e, in, SpvGroupOperationReduce);
}

static uint32_t
scan(struct lf_lowering *l, const struct intrinsic *in)
{
   const uint32_t flags = in->immediate >> 8;
   if (flags != SCAN_INCLUSIVE && flags != SCAN_EXCLUSIVE)
      lf_unsupported(l->ctx, "AMD's intrinsic WaveScan is not supported with the flags 0x%x",
                     flags);
   return combine(l->e, in,
                  flags == SCAN_INCLUSIVE ? SpvGroupOperationInclusiveScan
                                          : SpvGroupOperationExclusiveScan);
}

/* By opcode. Those without a lowering are refused. */
static const struct {
   const char *name;
   uint32_t (*lower)(struct lf_lowering *l, const struct intrinsic *in);
   enum lf_call_kind kind;
} intrinsics[] = {
   [0x01] = {"Readfirstlane", read_first_lane, LF_CALL_PICKS_LANES},
   {"Readlane", read_lane, LF_CALL_PICKS_LANES},
   {"LaneId", lane_id},
   {"Swizzle", swizzle, LF_CALL_WAVE},
   {"Ballot", ballot, LF_CALL_PICKS_LANES},
   {"MBCnt", count_below},
   {"Min3U"},
   {"Min3F"},
   {"Med3U"},
   {"Med3F"},
   {"Max3U"},
   {"Max3F"},
   {"BaryCoord"},
   {"VtxParam"},
   [0x12] = {"WaveReduce", reduce, LF_CALL_PICKS_LANES},
   {"WaveScan", scan, LF_CALL_PICKS_LANES},
   {"LoadDwAtAddr"},
   [0x17] = {"DrawIndex"},
   {"AtomicU64"},
   {"GetWaveSize", wave_size},
   {"BaseInstance"},
   {"BaseVertex"},
   {"FloatConversion"},
   {"ReadlaneAt", read_lane_at, LF_CALL_PICKS_LANES},
   [0x1f] = {"ShaderClock"},
   {"ShaderRealtimeClock"},
   {"Halt"},
   {"IntersectBvhNode"},
   {"BufferStoreByte"},
   {"BufferStoreShort"},
   {"ShaderMarker"},
   {"FloatOpWithRoundMode"},
   [0x28] = {"WaveMatrixMulAcc"},
   {"WaveMatrixUavLoad"},
   {"WaveMatrixUavStore"},
   {"WaveMatrixGlobalLoad"},
   {"WaveMatrixGlobalStore"},
   {"WaveMatrixLdsLoad"},
   {"WaveMatrixLdsStore"},
   {"WaveMatrixElementFill"},
   {"WaveMatrixElementExtract"},
   {"WaveMatrixLength"},
   {"WaveMatrixCopy"},
   {"WaveMatrixFill"},
   {"MatrixSparsityIndexLoad"},
   {"MatrixElementWiseArithmetic"},
   {"Float8Conversion"},
   {"BuiltIn1"},
   {"BuiltInArg"},
};

static bool
is_known(uint32_t word)
{
   return word >> 28 == MAGIC && (word & UINT8_MAX) < LF_ARRAY_SIZE(intrinsics) &&
          intrinsics[word & UINT8_MAX].name;
}

enum lf_call_kind
lf_classify_amd_intrinsic(uint32_t address)
{
   return is_known(address) ? intrinsics[address & UINT8_MAX].kind : LF_CALL_PLAIN;
}

void
lf_lower_amd_intrinsic(struct lf_lowering *l, const struct lf_call *call)
{
   if (call->opcode != LF_OP_ATOMIC_COMPARE_EXCHANGE || call->type != LF_I32)
      lf_unsupported(l->ctx, "%s on the UAV of AMD's intrinsics is none of them", call->op->name);
   if (!lf_arg_is_constant(l, call, 1))
      lf_unsupported(l->ctx, "which of AMD's intrinsics is meant, or its immediate operand, is "
                             "not a constant: let DXC optimize");

   const uint32_t word = lf_arg_constant(l, call, 1), opcode = word & UINT8_MAX;
   if (!is_known(word))
      lf_unsupported(l->ctx, "AMD's intrinsic 0x%08x is not known", word);
   if (!intrinsics[opcode].lower)
      lf_unsupported(l->ctx, "AMD's intrinsic %s is not supported", intrinsics[opcode].name);

   const struct intrinsic in = {
      word >> 24 & 3, word >> 8 & UINT16_MAX, {call->args[4], call->args[5]}};
   lf_set_result(l, LF_I32, intrinsics[opcode].lower(l, &in));
}
