/* SPDX-License-Identifier: MIT */

/* Fills in the results of an experiment whose items are known. */

#ifndef LF_LAB_MEASURE_MEASURE_H
#define LF_LAB_MEASURE_MEASURE_H

#include "lab/experiment/experiment.h"
#include "lab/workload/supply.h"

/* What to measure. The sides are each structurizer on each chip, and on the device if it runs. */
struct lineup {
   LF_VEC(struct choice) choices;
   path_vec gpus;

   bool runs;
   struct workload_options workload;

   const char *baseline; /* the path of a saved run, or NULL */
};

/* Whether there is anything to measure, and not only saved runs to show. */
bool has_work(const struct experiment *e);

/* Ctrl-C ends it early, with what is known by then. */
void measure_experiment(struct experiment *e, const struct lineup *lineup);

#endif
