/* SPDX-License-Identifier: MIT */

/* Turns the files that `ab` is given into items. */

#ifndef LF_LAB_MEASURE_INPUTS_H
#define LF_LAB_MEASURE_INPUTS_H

#include "lab/experiment/experiment.h"

/* Adds the shaders, pipelines, saved runs and stores that the paths stand for. If there are several
 * inputs, their shaders pair by name, and each item has a form for each input.
 */
void add_inputs(struct experiment *e, const path_vec *inputs, uint32_t num_inputs);

/* A saved run or a store. */
void add_saved(struct experiment *e, const char *path, bool is_baseline);

#endif
