/* SPDX-License-Identifier: MIT */

/* Sums up two sides over the items that both have. */

#ifndef LF_LAB_EXPERIMENT_COMPARE_H
#define LF_LAB_EXPERIMENT_COMPARE_H

#include "lab/experiment/experiment.h"

struct total {
   uint64_t before, after;
   uint64_t down, up; /* the sums of the decreases and of the increases */

   /* For a time: after over before, and its 95% confidence interval, or NaN. */
   double ratio, low, high;
};

struct pair {
   const struct item *item;
   const struct radv_row *before, *after;
};

struct comparison {
   uint32_t before, after; /* sides. They are one if there is nothing to compare with */
   uint32_t num_items;     /* that both have */
   uint32_t num_rows;
   struct total totals[NUM_MEASURES], affected_totals[LF_NUM_AMOUNTS];
   LF_VEC(struct pair) affected; /* by their change of instructions, the most helped first */
   LF_VEC(struct pair) unpaired; /* executables that only one side has. The totals count them */
};

typedef LF_VEC(struct comparison) comparison_vec;

comparison_vec compare_sides(const struct experiment *e);
const char *measure_name(uint32_t measure);
bool is_same_code(const struct radv_row *a, const struct radv_row *b);
double growth(const struct pair *pair); /* of instructions, as a fraction */

/* Half of the 95% confidence interval of the numbers' mean. NaN for fewer than two. */
double margin_of_mean(const double *numbers, uint32_t count);

/* By how much the measure got worse, as a fraction. For a time, the least that is certain.
 * NaN if that is not known.
 */
double regression(const struct experiment *e, const struct comparison *comparison,
                  uint32_t measure);

static inline bool
is_time(uint32_t measure)
{
   return measure >= MEASURE(FIGURE_STRUCTURIZE_TIME);
}

#endif
