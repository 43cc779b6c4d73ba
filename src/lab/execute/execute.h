/* SPDX-License-Identifier: MIT */

/* Runs a compute shader once on a Vulkan device, or in the simulator. */

#ifndef LF_LAB_EXECUTE_EXECUTE_H
#define LF_LAB_EXECUTE_EXECUTE_H

#include "lab/driver/driver.h"
#include "lab/simulator/simulation.h"
#include "lab/workload/runnable.h"

struct output {
   const char *name, *path;
   uint32_t resource; /* as find_output() gives it */
   struct lf_bytes content;
};

struct execution {
   struct workload_options options;
   struct simulator_options simulator;
   const char *gpu; /* that is simulated, or NULL for the default */
   struct choice structurizer;
   unsigned seconds;

   struct runnable runnable;
   LF_VEC(struct output) outputs;
};

/* For a worker: it changes the environment. */
const struct lf_device *open_chosen_device(struct lf_context *ctx,
                                           const struct workload_options *options);

/* Runs it in a worker, and sets the outputs' content. Returns lines that say what ran it. */
const char *execute(struct lf_context *ctx, struct execution *execution);

/* No file is written unless all can be encoded. */
void save_outputs(struct lf_context *ctx, const struct execution *execution);

#endif
