/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_LEVELS_LEVELS_H
#define LF_STRUCTURIZE_LEVELS_LEVELS_H

#include "structurize/plan/structurizer.h"

extern const struct lf_structurizer lf_levels_structurizer;

/* Splits the selectors of a tidied plan into ones with as few values as will do. */
void lf_levels_narrow(struct lf_context *ctx, struct lf_plan *plan);

#endif
