/* SPDX-License-Identifier: MIT */

/* Runs several forms of one compute shader, each on the same input, and times them. */

#ifndef LF_LAB_RUN_RACE_H
#define LF_LAB_RUN_RACE_H

#include "lab/run/workload.h"
#include "lab/vulkan/commands.h"

struct lf_race;

struct lf_race *lf_race_create(struct lf_context *ctx, const struct lf_device *device,
                               const struct lf_workload *workload,
                               const struct lf_spv_module *modules, uint32_t num_modules);

/* Runs one, and returns the resources as it leaves them. The next call reuses them. */
const struct lf_bytes *lf_race_run(struct lf_race *race, uint32_t module);

/* Runs each once, starting with the one that `round` picks, and gives each one's time. */
void lf_race_time(struct lf_race *race, uint32_t round, double *nanoseconds);

#endif
