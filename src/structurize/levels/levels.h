/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_LEVELS_LEVELS_H
#define LF_STRUCTURIZE_LEVELS_LEVELS_H

#include "structurize/plan/plan.h"

void lf_plan_levels(struct lf_context *ctx, const struct lf_graph *graph,
                    const struct lf_source *source, lf_op_vec *ops);

/* Splits the selectors of a tidied plan into ones with as few values as will do. */
void lf_levels_narrow(struct lf_context *ctx, struct lf_plan *plan);

#endif
