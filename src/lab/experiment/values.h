/* SPDX-License-Identifier: MIT */

/* The numbers of one executable or one item. They are kept packed, in a few bytes each, so that
 * millions of results fit in memory.
 */

#ifndef LF_LAB_EXPERIMENT_VALUES_H
#define LF_LAB_EXPERIMENT_VALUES_H

#include <math.h>

#include "lab/compiler/measures.h"

/* By measure. One that is missing is NaN. */
struct values {
   double of[MAX_MEASURES];
};

void clear_values(struct values *values);

/* Returns how many bytes they take. `out` may be NULL. */
size_t pack_values(const struct values *values, uint8_t *out);

/* This also works out the ratios. `packed` may be NULL. */
void unpack_values(const uint8_t *packed, struct values *values);

static inline double
ratio_in_percent(double part, double whole)
{
   return whole ? 100 * part / whole : NAN;
}

#endif
