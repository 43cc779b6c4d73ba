/* SPDX-License-Identifier: MIT */

/* Runs a program on each side in turn, for several rounds, and compares the GPU's times. */

#ifndef LF_LAB_PROGRAM_CONTEST_H
#define LF_LAB_PROGRAM_CONTEST_H

#include "lab/driver/driver.h"
#include "lab/io/files.h"
#include "lab/program/process.h"
#include "lab/program/times.h"

/* Timing pipelines slows a frame, so it has a run of its own. */
struct round {
   struct run_times frames, pipelines;
   double seconds; /* of the first */
};

struct contestant {
   const char *label;
   struct choice choice;
   bool takes_all;
   struct driver_setup driver; /* the machine's own, unless it names one */
   path_vec environment;

   LF_VEC(struct round) rounds;
   struct ending ending; /* of the run that failed, if one did. It then has no more */
};

struct contest {
   struct lf_context *ctx;
   char *const *command;
   LF_VEC(struct contestant) sides;
   uint32_t num_rounds, skip;
   unsigned seconds;
   bool times_pipelines;
};

/* Ctrl-C ends it early, with the rounds that are complete by then. */
void hold_contest(struct contest *contest);

static inline bool
has_times(const struct contestant *side)
{
   return side->rounds.count && !side->ending.failure;
}

#endif
