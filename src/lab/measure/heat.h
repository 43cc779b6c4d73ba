/* SPDX-License-Identifier: MIT */

/* A heat is the forms of one shader that one worker runs in turn, on the same resources. */

#ifndef LF_LAB_MEASURE_HEAT_H
#define LF_LAB_MEASURE_HEAT_H

#include "lab/measure/lineup.h"
#include "lab/workload/runnable.h"

/* What the first side has left in its resources, one after another. */
struct reference {
   const char *label;
   struct lf_bytes outputs; /* no data, if that side is this heat's first */
};

struct heat {
   const struct recipe *recipe; /* of any of its sides */
   struct runnable runnable;
   LF_VEC(struct lf_spv_module) modules;
   uint32_t rounds;

   struct reference reference;
   bool keeps_outputs; /* for a later heat */
};

struct timing {
   double mean, margin;
   char dispute[256];
};

/* Returns one for each module. If the heat keeps its outputs, they become its reference. */
const struct timing *run_heat(struct lf_context *ctx, struct heat *heat, unsigned seconds);

#endif
