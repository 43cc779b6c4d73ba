/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_LEVELS_CASES_H
#define LF_STRUCTURIZE_LEVELS_CASES_H

#include "structurize/plan/split.h"

/* Makes two-way tests of the switches that are better so. */
struct lf_split lf_split_cases(struct lf_context *ctx, const struct lf_graph *graph,
                               const struct lf_source *source);

#endif
