/* SPDX-License-Identifier: MIT */

/* What the rounds of a contest come to. The runs are the sample, since a run's frames depend on one
 * another. Times are nanoseconds for each unit.
 */

#ifndef LF_LAB_PROGRAM_VERDICT_H
#define LF_LAB_PROGRAM_VERDICT_H

#include "lab/program/contest.h"

/* With its 95% confidence interval, which is NaN for one run. */
struct mean {
   double value, low, high;
};

struct standing {
   struct mean time;
   double num_units, cpu_cost, gpu_cost;
   double slowing; /* the time with pipelines timed, divided by the time without */
};

struct pipeline_change {
   const char *shaders, *name;
   double before, after, count;
   struct mean change;
   bool is_on_both;
};

struct duel {
   const struct contestant *before, *after;
   struct mean ratio;
   LF_VEC(struct pipeline_change) pipelines; /* from the one that lost most time */
};

struct verdict {
   const struct contest *contest;
   const char *unit;           /* "frame" or "submission" */
   struct standing *standings; /* by side, for those that have times */
   LF_VEC(struct duel) duels;  /* of each with the first that has times */
   path_vec warnings;
};

struct verdict judge_contest(const struct contest *contest);

/* 1 if the whole interval is above that value, -1 if it is below, and otherwise 0. */
static inline int
side_of_value(struct mean mean, double value)
{
   return (mean.low > value) - (mean.high < value);
}

/* Such as "dispatch is slower than levels". */
const char *describe_duel(struct lf_context *ctx, const struct duel *duel);

/* Such as "1.25 ms", with a sign if it is a change. */
const char *format_time(struct lf_context *ctx, double nanoseconds, bool is_change);

/* Such as "1.25 ms (1.20 ms to 1.30 ms)". */
const char *format_mean_time(struct lf_context *ctx, struct mean mean, bool is_change);
const char *format_mean_ratio(struct lf_context *ctx, struct mean ratio);

/* One sentence on what the timing cost that side. */
const char *describe_cost(const struct verdict *v, uint32_t side);

#endif
