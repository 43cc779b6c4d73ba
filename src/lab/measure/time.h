/* SPDX-License-Identifier: MIT */

/* Runs each item on a device for each side that asks for it, compares the outputs, and times them.
 */

#ifndef LF_LAB_MEASURE_TIME_H
#define LF_LAB_MEASURE_TIME_H

#include "lab/experiment/experiment.h"

void time_items(struct experiment *e);

#endif
