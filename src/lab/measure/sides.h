/* SPDX-License-Identifier: MIT */

/* Gets each side's driver ready, and asks it what it is. */

#ifndef LF_LAB_MEASURE_SIDES_H
#define LF_LAB_MEASURE_SIDES_H

#include "lab/experiment/experiment.h"
#include "lab/measure/lineup.h"
#include "lab/vulkan/device.h"

/* This builds drivers, so it may take minutes. The items must be known. */
void add_sides(struct experiment *e, const struct plan *plan);

/* The device on which a side runs. For a worker: it changes the environment. */
const struct lf_device *open_side_device(struct lf_context *ctx, const struct recipe *recipe);

/* Whether one process can serve both. */
bool share_driver(const struct recipe *a, const struct recipe *b);

#endif
