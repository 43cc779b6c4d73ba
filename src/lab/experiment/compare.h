/* SPDX-License-Identifier: MIT */

/* Sums up two sides over the items that both have. */

#ifndef LF_LAB_EXPERIMENT_COMPARE_H
#define LF_LAB_EXPERIMENT_COMPARE_H

#include "lab/experiment/pairs.h"

struct total {
   double before, after;
   double down, up; /* the sums of the decreases and of the increases */
   uint32_t count;  /* of the values in it */
};

/* Of a time. */
struct estimate {
   double ratio, low, high; /* after over before, and its 95% confidence interval, or NaN */

   const struct item *dominant; /* one that takes so much of it that the interval misleads */
   double share;
};

struct comparison {
   struct pairing pairing;
   uint32_t num_items; /* that both have */
   uint32_t num_rows, num_affected;
   struct total totals[MAX_MEASURES], affected_totals[MAX_MEASURES];
   struct estimate estimates[MAX_MEASURES];

   /* Executables that only one side has, and the first of them. The totals count them. */
   uint32_t num_unpaired;
   const struct item *unpaired_item;
   const struct row *unpaired_rows[2];
};

typedef LF_VEC(struct comparison) comparison_vec;

comparison_vec compare_sides(const struct experiment *e, struct filter filter);

static inline const struct side *
side_of(const struct experiment *e, const struct comparison *c, bool is_after)
{
   return &e->sides.data[c->pairing.sides[is_after]];
}

static inline bool
is_alone(const struct comparison *c)
{
   return c->pairing.sides[0] == c->pairing.sides[1];
}

/* Adds a pair to totals that are by measure. Call the second once after the last pair. */
void add_to_totals(const struct experiment *e, const struct pair *pair, struct total *totals);
void finish_totals(const struct experiment *e, struct total *totals);

/* The number of instructions, or failing that the driver's first statistic. Or LF_NONE. */
uint32_t leading_measure(const struct experiment *e, const struct comparison *c);

/* Where shaders and OpenCL's modules are mixed, the latter's leading measure. Otherwise LF_NONE. */
uint32_t second_measure(const struct experiment *e, const struct comparison *c);

/* Half of the 95% confidence interval of the numbers' mean. NaN for fewer than two. */
double margin_of_mean(const double *numbers, uint32_t count);

/* By how much the measure got worse, as a fraction. For a time, the least that is certain.
 * NaN if that is not known.
 */
double regression(const struct experiment *e, const struct comparison *comparison,
                  uint32_t measure);

#endif
