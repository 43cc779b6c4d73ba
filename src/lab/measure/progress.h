/* SPDX-License-Identifier: MIT */

/* The progress bar, and the signals that stop a run. */

#ifndef LF_LAB_MEASURE_PROGRESS_H
#define LF_LAB_MEASURE_PROGRESS_H

#include <signal.h>
#include <stdint.h>

extern volatile sig_atomic_t is_interrupted;
void catch_interruption(void);

struct progress {
   const char *label;
   uint32_t done, total;
   double effort, total_effort; /* in any unit, for the time that is left */
   double start, shown;
};

/* It shows only on a terminal. */
struct progress start_progress(const char *label, uint32_t total);
void advance_progress(struct progress *progress, double effort);
void show_progress(struct progress *progress);
void end_progress(void);

#endif
