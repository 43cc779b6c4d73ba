/* SPDX-License-Identifier: MIT */

/* Loads and stores on an array of words. The hardware takes any alignment, so an access that may
 * cross words has a second form behind a branch.
 */

#include "rdna/lower/memory/memory.h"

uint32_t
lf_rdna_may_access(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t end)
{
   return lf_both(e, a->condition,
                  a->room ? lf_op(e, SpvOpULessThanEqual, LF_BOOL, end, a->room) : 0);
}

static uint32_t
plus(struct lf_emitter *e, uint32_t value, uint32_t amount)
{
   return amount ? lf_with(e, SpvOpIAdd, value, amount) : value;
}

static uint32_t
address_at(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t offset)
{
   const uint32_t address = plus(e, a->address, offset);
   if (!a->is_swizzled)
      return address;

   const uint32_t at = plus(e, a->offset, offset);
   const uint32_t word = lf_op(e, SpvOpIMul, LF_I32, lf_mask_bits(e, at, ~3u), a->num_together);
   return lf_choose(e, a->is_swizzled,
                    lf_op(e, SpvOpIAdd, LF_I32, a->record,
                          lf_op(e, SpvOpBitwiseOr, LF_I32, word, lf_mask_bits(e, at, 3))),
                    address);
}

static uint32_t
point_at(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t address)
{
   const uint32_t word = lf_type(e, LF_I32);
   const uint32_t index =
      lf_with(e, SpvOpShiftRightLogical,
              a->start ? lf_op(e, SpvOpIAdd, LF_I32, a->start, address) : address, 2);

   if (a->element)
      return lf_rdna_non_uniform(
         e, lf_access(e, a->storage, word, a->variable, a->element, lf_uint(e, 0), index), true);
   return a->storage == SpvStorageClassStorageBuffer
             ? lf_access(e, a->storage, word, a->variable, lf_uint(e, 0), index)
             : lf_access(e, a->storage, word, a->variable, index);
}

/* A lane that may not access the word goes to the first. A constant index into a private array
 * stays one, so that the driver can keep the array in registers.
 */
static uint32_t
point_safely(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t address,
             uint32_t condition)
{
   if (a->size)
      return point_at(e, a, lf_glsl(e, GLSLstd450UMin, LF_I32, address, lf_uint(e, a->size - 1)));
   return point_at(e, a, condition ? lf_choose(e, condition, address, lf_uint(e, 0)) : address);
}

static uint32_t
first_bit(struct lf_emitter *e, uint32_t address)
{
   return lf_with(e, SpvOpShiftLeftLogical, lf_mask_bits(e, address, 3), 3);
}

/* Shifts by 32 minus `bits`, which may be 0. */
static uint32_t
shift_by_rest(struct lf_emitter *e, SpvOp op, uint32_t value, uint32_t bits)
{
   return lf_op(e, op, LF_I32, lf_with(e, op, value, 1), lf_with(e, SpvOpBitwiseXor, bits, 31));
}

static uint32_t
low_bytes(struct lf_emitter *e, uint32_t value, uint32_t size)
{
   return lf_op(e, SpvOpBitFieldUExtract, LF_I32, value, lf_uint(e, 0),
                lf_with(e, SpvOpShiftLeftLogical, size, 3));
}

uint32_t
lf_rdna_load_bytes(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t offset,
                   uint32_t size, uint32_t condition)
{
   const uint32_t address = address_at(e, a, offset), first = first_bit(e, address);
   const uint32_t last = lf_op(e, SpvOpIAdd, LF_I32, address, lf_with(e, SpvOpISub, size, 1));
   const uint32_t low = lf_op(e, SpvOpLoad, LF_I32, point_safely(e, a, address, condition));
   const uint32_t high =
      shift_by_rest(e, SpvOpShiftLeftLogical,
                    lf_op(e, SpvOpLoad, LF_I32, point_safely(e, a, last, condition)), first);
   const uint32_t value = low_bytes(
      e,
      lf_op(e, SpvOpBitwiseOr, LF_I32, lf_op(e, SpvOpShiftRightLogical, LF_I32, low, first), high),
      size);

   return lf_choose(e, condition, value, lf_uint(e, 0));
}

static SpvScope
scope_of(const struct lf_rdna_access *a)
{
   return a->storage == SpvStorageClassWorkgroup ? SpvScopeWorkgroup : SpvScopeDevice;
}

/* Other lanes may be storing to the rest of the word. `bits` has none outside the mask. */
static void
store_bits(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t address, uint32_t bits,
           uint32_t mask)
{
   const uint32_t pointer = point_at(e, a, address), kept = lf_op(e, SpvOpNot, LF_I32, mask);

   if (a->storage == SpvStorageClassPrivate) {
      lf_do(e, SpvOpStore, pointer,
            lf_op(e, SpvOpBitwiseOr, LF_I32,
                  lf_op(e, SpvOpBitwiseAnd, LF_I32, lf_op(e, SpvOpLoad, LF_I32, pointer), kept),
                  bits));
   } else {
      lf_relaxed_atomic(e, SpvOpAtomicAnd, LF_I32, scope_of(a), pointer, kept);
      lf_relaxed_atomic(e, SpvOpAtomicOr, LF_I32, scope_of(a), pointer, bits);
   }
}

void
lf_rdna_store_bytes(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t offset,
                    uint32_t size, uint32_t condition, uint32_t value)
{
   const uint32_t address = address_at(e, a, offset), first = first_bit(e, address);
   const uint32_t bits = low_bytes(e, value, size),
                  mask = low_bytes(e, lf_uint(e, UINT32_MAX), size);
   const uint32_t low_mask = lf_op(e, SpvOpShiftLeftLogical, LF_I32, mask, first);
   const uint32_t high_mask = shift_by_rest(e, SpvOpShiftRightLogical, mask, first);

   uint32_t after =
      lf_begin_if(e, lf_both(e, condition, lf_is(e, SpvOpIEqual, low_mask, UINT32_MAX)));
   lf_do(e, SpvOpStore, point_at(e, a, address), value);
   lf_end_if(e, after);

   after = lf_begin_if(e, lf_both(e, condition, lf_is(e, SpvOpINotEqual, low_mask, UINT32_MAX)));
   store_bits(e, a, address, lf_op(e, SpvOpShiftLeftLogical, LF_I32, bits, first), low_mask);

   /* Where nothing spills over, this leaves the same word as it is. */
   const uint32_t last = lf_op(e, SpvOpIAdd, LF_I32, address, lf_with(e, SpvOpISub, size, 1));
   store_bits(e, a, last, shift_by_rest(e, SpvOpShiftRightLogical, bits, first), high_mask);
   lf_end_if(e, after);
}

/* Whether it needs the second form, or 0 if it never does. */
static uint32_t
is_awkward(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t size)
{
   if (a->is_aligned || size == 1)
      return a->is_swizzled;

   const uint32_t is_odd = lf_is(e, SpvOpINotEqual, lf_mask_bits(e, a->address, size - 1), 0);
   return a->is_swizzled ? lf_op(e, SpvOpLogicalOr, LF_BOOL, is_odd, a->is_swizzled) : is_odd;
}

/* The same access for the lanes that do not need the second form. */
static struct lf_rdna_access
plain_part(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t awkward)
{
   struct lf_rdna_access plain = *a;

   if (awkward)
      plain.condition = lf_both(e, a->condition, lf_op(e, SpvOpLogicalNot, LF_BOOL, awkward));
   return plain;
}

void
lf_rdna_load(struct lf_rdna_lowering *l, const struct lf_rdna_access *a, uint32_t size,
             uint32_t first, uint32_t count)
{
   struct lf_emitter *e = l->e;
   const uint32_t awkward = is_awkward(e, a, size);
   const struct lf_rdna_access plain = plain_part(e, a, awkward);

   for (uint32_t i = 0; i < count; i++) {
      const uint32_t condition = lf_rdna_may_access(e, &plain, lf_uint(e, (i + 1) * size));
      const uint32_t address = plus(e, a->address, i * size);
      uint32_t value = lf_op(e, SpvOpLoad, LF_I32, point_safely(e, a, address, condition));

      if (size < 4)
         value =
            lf_bit_field(e, lf_op(e, SpvOpShiftRightLogical, LF_I32, value, first_bit(e, address)),
                         0, 8 * size, false);
      lf_rdna_put_result(l, first + i,
                         condition ? lf_choose(e, condition, value, lf_uint(e, 0)) : value);
   }
   if (!awkward)
      return;

   const uint32_t after = lf_begin_if(e, lf_both(e, a->condition, awkward));
   for (uint32_t i = 0; i < count; i++) {
      const uint32_t condition = lf_rdna_may_access(e, a, lf_uint(e, (i + 1) * size));
      lf_rdna_put_result(l, first + i,
                         lf_rdna_load_bytes(e, a, i * size, lf_uint(e, size), condition));
   }
   lf_end_if(e, after);
}

static void
store_aligned(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t offset, uint32_t size,
              uint32_t value)
{
   const uint32_t condition = lf_rdna_may_access(e, a, lf_uint(e, offset + size)),
                  address = plus(e, a->address, offset);

   if (a->size && size == 4) {
      const uint32_t pointer = point_safely(e, a, address, condition);
      lf_do(e, SpvOpStore, pointer,
            lf_choose(e, condition, value, lf_op(e, SpvOpLoad, LF_I32, pointer)));
      return;
   }

   const uint32_t after = lf_begin_if(e, condition);
   if (size == 4) {
      lf_do(e, SpvOpStore, point_at(e, a, address), value);
   } else {
      const uint32_t first = first_bit(e, address);
      const uint32_t mask =
         lf_op(e, SpvOpShiftLeftLogical, LF_I32, lf_uint(e, (1u << 8 * size) - 1), first);
      store_bits(e, a, address,
                 lf_op(e, SpvOpBitwiseAnd, LF_I32,
                       lf_op(e, SpvOpShiftLeftLogical, LF_I32, value, first), mask),
                 mask);
   }
   lf_end_if(e, after);
}

void
lf_rdna_store(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t size,
              const uint32_t *values, uint32_t count)
{
   const uint32_t awkward = is_awkward(e, a, size);
   const struct lf_rdna_access plain = plain_part(e, a, awkward);

   for (uint32_t i = 0; i < count; i++)
      store_aligned(e, &plain, i * size, size, values[i]);
   if (!awkward)
      return;

   const uint32_t after = lf_begin_if(e, lf_both(e, a->condition, awkward));
   for (uint32_t i = 0; i < count; i++) {
      const uint32_t condition = lf_rdna_may_access(e, a, lf_uint(e, (i + 1) * size));
      lf_rdna_store_bytes(e, a, i * size, lf_uint(e, size), condition, values[i]);
   }
   lf_end_if(e, after);
}

/* The hardware has no atomics that are not aligned. */
void
lf_rdna_apply_atomic(struct lf_rdna_lowering *l, const struct lf_rdna_access *a, uint32_t value,
                     uint32_t expected)
{
   struct lf_emitter *e = l->e;
   const uint32_t none = lf_uint(e, 0);

   lf_rdna_put_result(l, 0, none);

   const uint32_t after = lf_begin_if(e, lf_rdna_may_access(e, a, lf_uint(e, 4)));
   const uint32_t pointer = point_at(e, a, address_at(e, a, 0));
   lf_rdna_put_result(l, 0,
                      expected ? lf_op(e, SpvOpAtomicCompareExchange, LF_I32, pointer,
                                       lf_uint(e, scope_of(a)), none, none, value, expected)
                               : lf_relaxed_atomic(e, l->instr->op->calculation, LF_I32,
                                                   scope_of(a), pointer, value));
   lf_end_if(e, after);
}
