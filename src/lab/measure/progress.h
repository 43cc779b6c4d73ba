/* SPDX-License-Identifier: MIT */

/* The progress bar, and Ctrl-C. */

#ifndef LF_LAB_MEASURE_PROGRESS_H
#define LF_LAB_MEASURE_PROGRESS_H

#include <signal.h>
#include <stdint.h>

extern volatile sig_atomic_t is_interrupted;
void catch_interruption(void);

struct progress {
   const char *label;
   uint32_t done, total;
   double start, shown;
};

/* It shows only on a terminal. */
struct progress start_progress(const char *label, uint32_t total);
void show_progress(struct progress *progress);
void end_progress(void);

#endif
