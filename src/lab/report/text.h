/* SPDX-License-Identifier: MIT */

/* Prints the comparisons in the form of shader-db's report-fossil.py. */

#ifndef LF_LAB_REPORT_TEXT_H
#define LF_LAB_REPORT_TEXT_H

#include "lab/report/view.h"

void print_report(const struct experiment *e, const comparison_vec *comparisons,
                  const struct view *view);

#endif
