/* SPDX-License-Identifier: MIT */

/* A compute shader with the resources that it runs on. */

#ifndef LF_LAB_WORKLOAD_RUNNABLE_H
#define LF_LAB_WORKLOAD_RUNNABLE_H

#include "lab/input/shader.h"
#include "lab/workload/supply.h"

struct runnable {
   struct lf_spv_module module;
   struct lf_workload workload;
   LF_VEC(struct variable) variables; /* as in the workload: in the order of their bindings */
   LF_VEC(const char *) notes; /* for the user: the formats that were assumed, and idle options */
};

struct runnable prepare_to_run(struct lf_context *ctx, struct lf_bytes shader,
                               const struct input_options *input_options,
                               const struct workload_options *options);

/* The index of the workload's resource that -o means. `name` may be NULL. */
uint32_t find_output(struct lf_context *ctx, const struct runnable *runnable, const char *name);

#endif
