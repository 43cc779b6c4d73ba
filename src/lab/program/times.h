/* SPDX-License-Identifier: MIT */

/* Reads what the layer has written during one run of a program. */

#ifndef LF_LAB_PROGRAM_TIMES_H
#define LF_LAB_PROGRAM_TIMES_H

#include "base/context.h"

/* Leave out ten, or half of them if that is fewer. */
#define USUAL_SKIP UINT32_MAX

/* A *unit* is a frame, or a submission if the program presents nothing. Times are nanoseconds. */
struct pipeline_time {
   const char *shaders; /* it is the same in every run */
   const char *name;    /* that the program gave it, or NULL */
   double time, count;  /* for each unit */
};

struct run_times {
   const char *device; /* NULL if the program made none */
   bool has_frames;
   uint32_t num_skipped;
   LF_VEC(double) units; /* without those */
   double mean;

   LF_VEC(struct pipeline_time) pipelines; /* in the order of `shaders`, each once */

   double cpu_cost, gpu_cost; /* of timing a unit */
   uint32_t num_structurized, num_unchanged, num_untimed, num_unmarked;
};

/* Whether some device is still writing there. */
bool is_being_timed(struct lf_context *ctx, const char *folder);

/* Reads and removes the folder's files. Each device's first `skip` units are left out. */
struct run_times take_times(struct lf_context *ctx, const char *folder, uint32_t skip);

/* NULL if the run did not use it. */
const struct pipeline_time *find_pipeline_time(const struct run_times *times, const char *shaders);

#endif
