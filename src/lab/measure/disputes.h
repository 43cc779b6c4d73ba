/* SPDX-License-Identifier: MIT */

/* Checks that the sides of a group have done the same in the simulator. */

#ifndef LF_LAB_MEASURE_DISPUTES_H
#define LF_LAB_MEASURE_DISPUTES_H

#include "lab/experiment/experiment.h"

/* Sets or clears the dispute of each result that this run has asked for. */
void find_disputes(struct experiment *e);

#endif
