/* SPDX-License-Identifier: MIT */

/* How the lanes of a wave reach one another: in a subgroup, or through shared memory.
 *
 * Shared memory has a word for each lane and then the words of a mask, and has all of that twice.
 * Exchanges use the two in turn, so one barrier is enough for each: no lane writes to a copy again
 * before the next barrier, by which all have read it.
 */

#include "rdna/lower/state/state.h"

static void
barrier(struct lf_emitter *e, SpvScope scope, SpvMemorySemanticsMask memory)
{
   lf_do(e, SpvOpControlBarrier, lf_uint(e, scope), lf_uint(e, scope),
         lf_uint(e, SpvMemorySemanticsAcquireReleaseMask | memory));
}

void
lf_rdna_wait(struct lf_rdna_lowering *l, bool is_for_group)
{
   barrier(l->e, is_for_group || l->mode != LF_IN_SUBGROUP ? SpvScopeWorkgroup : SpvScopeSubgroup,
           SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask |
              SpvMemorySemanticsImageMemoryMask);
   l->has_barrier = true;
}

/* Returns where the copy starts. */
static uint32_t
begin_exchange(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t size = l->program->options->wave_size + l->mask_size;

   if (!l->exchange) {
      l->exchange = lf_declare(e, SpvStorageClassWorkgroup, lf_array_type(e, LF_I32, 2 * size));
      l->parity = lf_declare_private(e, lf_type(e, LF_I32), lf_uint(e, 0));
   }

   const uint32_t start = lf_op(e, SpvOpLoad, LF_I32, l->parity);
   lf_do(e, SpvOpStore, l->parity, lf_with(e, SpvOpBitwiseXor, start, size));
   return start;
}

static uint32_t
point_at(struct lf_rdna_lowering *l, uint32_t start, uint32_t index)
{
   return lf_access(l->e, SpvStorageClassWorkgroup, lf_type(l->e, LF_I32), l->exchange,
                    lf_op(l->e, SpvOpIAdd, LF_I32, start, index));
}

static void
ballot_in_memory(struct lf_rdna_lowering *l, uint32_t condition, uint32_t words[2])
{
   struct lf_emitter *e = l->e;
   const uint32_t start = lf_with(e, SpvOpIAdd, begin_exchange(l), l->program->options->wave_size);
   const uint32_t own = point_at(l, start, lf_with(e, SpvOpShiftRightLogical, l->lane, 5));
   const uint32_t bit =
      lf_op(e, SpvOpShiftLeftLogical, LF_I32, lf_uint(e, 1), lf_mask_bits(e, l->lane, 31));

   lf_relaxed_atomic(e, SpvOpAtomicAnd, LF_I32, SpvScopeWorkgroup, own,
                     lf_op(e, SpvOpNot, LF_I32, bit));
   lf_relaxed_atomic(e, SpvOpAtomicOr, LF_I32, SpvScopeWorkgroup, own,
                     lf_choose(e, condition, bit, lf_uint(e, 0)));
   barrier(e, SpvScopeWorkgroup, SpvMemorySemanticsWorkgroupMemoryMask);

   for (uint32_t i = 0; i < l->mask_size; i++)
      words[i] = lf_mask_bits(e, lf_op(e, SpvOpLoad, LF_I32, point_at(l, start, lf_uint(e, i))),
                              UINT64_MAX >> (64 - l->num_invocations) >> 32 * i);
}

void
lf_rdna_ballot(struct lf_rdna_lowering *l, uint32_t condition, uint32_t words[2])
{
   struct lf_emitter *e = l->e;

   words[0] = words[1] = lf_uint(e, 0);
   if (l->mode == LF_EMULATED)
      ballot_in_memory(l, condition, words);
   if (l->mode != LF_IN_SUBGROUP)
      return;

   const uint32_t ballot = lf_ballot(e, condition);
   for (uint32_t i = 0; i < l->mask_size; i++)
      words[i] = l->first_invocation
                    ? lf_op(e, SpvOpVectorExtractDynamic, LF_I32, ballot,
                            lf_with(e, SpvOpIAdd,
                                    lf_with(e, SpvOpShiftRightLogical, l->first_invocation, 5), i))
                    : lf_op(e, SpvOpCompositeExtract, LF_I32, ballot, i);
}

uint32_t
lf_rdna_shuffle(struct lf_rdna_lowering *l, uint32_t value, uint32_t lane)
{
   struct lf_emitter *e = l->e;

   if (l->mode == LF_APART)
      return value;
   if (l->mode == LF_IN_SUBGROUP)
      return lf_read_lane(
         e, LF_I32, value,
         l->first_invocation ? lf_op(e, SpvOpIAdd, LF_I32, l->first_invocation, lane) : lane);

   const uint32_t start = begin_exchange(l);
   lf_do(e, SpvOpStore, point_at(l, start, l->lane), value);
   barrier(e, SpvScopeWorkgroup, SpvMemorySemanticsWorkgroupMemoryMask);
   return lf_op(e, SpvOpLoad, LF_I32, point_at(l, start, lane));
}

uint32_t
lf_rdna_has_lane(struct lf_rdna_lowering *l, const uint32_t words[2], uint32_t lane)
{
   struct lf_emitter *e = l->e;
   const uint32_t word = l->mask_size == 1
                            ? words[0]
                            : lf_choose(e, lf_is(e, SpvOpULessThan, lane, 32), words[0], words[1]);

   return lf_has_bit(e, word, lf_mask_bits(e, lane, 31));
}

uint32_t
lf_rdna_declare_zeros(struct lf_rdna_lowering *l, uint32_t length)
{
   const uint32_t type = lf_array_type(l->e, LF_I32, length);
   return lf_declare_private(l->e, type, lf_spv_global(&l->e->b, SpvOpConstantNull, type, NULL, 0));
}

uint32_t
lf_rdna_point_into(struct lf_rdna_lowering *l, uint32_t array, uint32_t index)
{
   return lf_access(l->e, SpvStorageClassPrivate, lf_type(l->e, LF_I32), array, index);
}

/* A lane that has no invocation has nothing for the shuffle, which must still give all the same. */
uint32_t
lf_rdna_read_lane(struct lf_rdna_lowering *l, uint32_t reg, uint32_t lane)
{
   struct lf_emitter *e = l->e;
   const uint32_t missing = l->missing[reg - LF_VGPR];
   const uint32_t value = lf_rdna_shuffle(l, lf_rdna_get_whole_vgpr(l, reg), lane);

   if (l->mode == LF_APART || (l->program->stage == LF_RDNA_COMPUTE &&
                               l->num_invocations >= l->program->options->wave_size))
      return value;
   return lf_choose(e, lf_rdna_has_lane(l, l->launched, lane), value,
                    missing ? lf_op(e, SpvOpLoad, LF_I32, lf_rdna_point_into(l, missing, lane))
                            : lf_uint(e, 0));
}
