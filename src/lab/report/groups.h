/* SPDX-License-Identifier: MIT */

/* The text report's table, which has a row for each application or folder. */

#ifndef LF_LAB_REPORT_GROUPS_H
#define LF_LAB_REPORT_GROUPS_H

#include "lab/report/view.h"

/* It prints nothing if there is only one. */
void print_groups(struct lf_context *ctx, const struct experiment *e, const struct comparison *c,
                  const struct view *view);

#endif
