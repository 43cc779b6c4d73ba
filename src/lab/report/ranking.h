/* SPDX-License-Identifier: MIT */

/* The text report's lists of the most helped and the most hurt. */

#ifndef LF_LAB_REPORT_RANKING_H
#define LF_LAB_REPORT_RANKING_H

#include "lab/report/view.h"

void print_rankings(struct lf_context *ctx, const struct experiment *e, const struct comparison *c,
                    const struct view *view);

#endif
