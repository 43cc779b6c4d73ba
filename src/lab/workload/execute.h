/* SPDX-License-Identifier: MIT */

/* Runs a compute shader once on a Vulkan device. */

#ifndef LF_LAB_WORKLOAD_EXECUTE_H
#define LF_LAB_WORKLOAD_EXECUTE_H

#include "lab/vulkan/device.h"
#include "lab/workload/runnable.h"

struct output {
   const char *name, *path;
   uint32_t resource; /* as find_output() gives it */
};

struct execution {
   struct workload_options options;
   struct runnable runnable;
   struct lf_bytes structured; /* the runnable's module, as the device gets it */
   LF_VEC(struct output) outputs;
};

/* For a worker: it changes the environment. */
const struct lf_device *open_chosen_device(struct lf_context *ctx,
                                           const struct workload_options *options);

/* Runs it in a worker, which has that many seconds. Returns the answer for save_outputs(). */
const uint8_t *execute(struct lf_context *ctx, const struct execution *execution, unsigned seconds);

/* No file is written unless all can be encoded. Returns a line that says what device ran it. */
const char *save_outputs(struct lf_context *ctx, const struct execution *execution,
                         const uint8_t *answer);

#endif
