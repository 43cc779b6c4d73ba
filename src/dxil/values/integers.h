/* SPDX-License-Identifier: MIT */

/* What is known of 32-bit integers. A guard is left out where it cannot act. And a driver joins
 * accesses whose addresses are a constant apart, so the lowering keeps such constants in sight.
 */

#ifndef LF_DXIL_VALUES_INTEGERS_H
#define LF_DXIL_VALUES_INTEGERS_H

#include "dxil/values/lowering.h"

/* The most that the value can be, as an unsigned number. */
uint32_t lf_upper_bound(struct lf_lowering *l, uint32_t value);
/* Of the current instruction's result. */
void lf_set_upper_bound(struct lf_lowering *l, uint64_t bound);

/* Whether the instruction is an `or` of a constant whose bits the other operand lacks. */
bool lf_is_disjoint_or(struct lf_lowering *l, const struct lf_ir_instruction *instruction);

/* After the current instruction, a binary one on 32-bit integers, has been lowered. */
void lf_learn_integer(struct lf_lowering *l);

/* The index into an array of elements of `stride` bytes, changed so that its offset in bytes
 * cannot wrap round from out of bounds into them.
 */
uint32_t lf_bound_index(struct lf_lowering *l, uint32_t value, uint32_t stride);

#endif
