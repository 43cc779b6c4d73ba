/* SPDX-License-Identifier: MIT */

/* Turns the files that `ab` is given into items. */

#ifndef LF_LAB_EXPERIMENT_INPUTS_H
#define LF_LAB_EXPERIMENT_INPUTS_H

#include "lab/experiment/experiment.h"

/* Adds the shaders, pipelines and saved runs that the paths stand for. */
void add_inputs(struct experiment *e, const path_vec *given);

#endif
