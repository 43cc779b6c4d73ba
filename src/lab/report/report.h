/* SPDX-License-Identifier: MIT */

/* Everything that `ab` prints and writes once it has measured. */

#ifndef LF_LAB_REPORT_REPORT_H
#define LF_LAB_REPORT_REPORT_H

#include "lab/report/checks.h"
#include "lab/report/outputs.h"
#include "lab/report/view.h"

struct report_options {
   struct view view;
   struct outputs outputs;
   size_t details; /* how many MiB of listings the page may hold */
   threshold_vec thresholds;
   bool has_baseline;
};

/* Returns whether the run has passed: nothing failed, nothing is missing, and each threshold holds.
 */
bool report_experiment(struct experiment *e, struct report_options options);

#endif
