/* SPDX-License-Identifier: MIT */

/* Sums of products of floats that are not precise. Each product but the first fuses with an
 * addition, and the first does too if the sum starts from some other term.
 */

#ifndef LF_DXIL_VALUES_PRODUCTS_H
#define LF_DXIL_VALUES_PRODUCTS_H

#include "dxil/values/lowering.h"

/* Of integers too. `addend` may be 0 for none. */
uint32_t lf_multiply_add(struct lf_lowering *l, enum lf_scalar type, uint32_t a, uint32_t b,
                         uint32_t addend);

/* The sum of `count` products of two lists of the current instruction's operands. */
uint32_t lf_dot(struct lf_lowering *l, enum lf_scalar type, const uint32_t *left,
                const uint32_t *right, uint32_t count);

/* Lowers the current instruction, an addition or a subtraction, by starting one operand's sum of
 * products from the other operand. Returns 0 if there is no such operand.
 */
uint32_t lf_fuse_sum(struct lf_lowering *l, enum lf_scalar type);

#endif
