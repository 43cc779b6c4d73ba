/* SPDX-License-Identifier: MIT */

/* Runs each item under each structurizer on a device, compares the outputs, and times
 * them. One worker has all forms of an item, and takes them in turn.
 */

#ifndef LF_LAB_MEASURE_TIME_H
#define LF_LAB_MEASURE_TIME_H

#include "lab/experiment/experiment.h"
#include "lab/workload/supply.h"

void time_items(struct experiment *e, const struct choice *choices, uint32_t num_choices,
                const struct workload_options *options);

#endif
