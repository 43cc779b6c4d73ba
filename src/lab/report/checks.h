/* SPDX-License-Identifier: MIT */

/* What a CI job relies on. Nothing that goes unchecked may pass in silence. */

#ifndef LF_LAB_REPORT_CHECKS_H
#define LF_LAB_REPORT_CHECKS_H

#include "lab/experiment/compare.h"

struct threshold {
   const char *name; /* of a measure, or NULL for the leading one */
   double percent;
};

typedef LF_VEC(struct threshold) threshold_vec;

/* Fails if the saved shards were not all made with the same structurizers and chips. */
void check_shards(const struct experiment *e);

/* Says what the comparisons lack, and which thresholds they break. */
bool passes_checks(const struct experiment *e, const comparison_vec *comparisons,
                   const threshold_vec *thresholds, bool has_baseline);

#endif
