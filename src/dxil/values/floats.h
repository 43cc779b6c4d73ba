/* SPDX-License-Identifier: MIT */

/* What is known of 32-bit floats. A conversion to an integer needs no clamp if its operand is in
 * range, as in `uint(saturate(x) * 255)`.
 */

#ifndef LF_DXIL_VALUES_FLOATS_H
#define LF_DXIL_VALUES_FLOATS_H

#include "dxil/values/lowering.h"

/* The value must be a 32-bit float. */
struct lf_range lf_range_of(struct lf_lowering *l, uint32_t value);
/* Of the current instruction's result. */
void lf_set_range(struct lf_lowering *l, struct lf_range range);

struct lf_range lf_range_sum(struct lf_range a, struct lf_range b);
struct lf_range lf_range_product(struct lf_range a, struct lf_range b);

static inline struct lf_range
lf_range_negated(struct lf_range a)
{
   return (struct lf_range){a.is_number, -a.most, -a.least};
}

/* A maximum ignores a NaN. */
struct lf_range lf_range_maximum(struct lf_range a, struct lf_range b);

/* Whether every number in it, cut to a whole one, fits an integer of so many bits. */
bool lf_range_fits(struct lf_range range, uint32_t bits, bool is_signed);

#endif
