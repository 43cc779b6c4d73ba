/* SPDX-License-Identifier: MIT */

/* The instructions that access memory. As with those of alu.h, each of these sets the step's `run`,
 * and returns false if it does not know the instruction.
 */

#ifndef LF_LAB_SIMULATOR_MEMORY_MEMORY_H
#define LF_LAB_SIMULATOR_MEMORY_MEMORY_H

#include "lab/simulator/state/wave.h"

bool sim_bind_scalar_load(struct sim_step *step);
bool sim_bind_buffer(struct sim_step *step);
bool sim_bind_flat(struct sim_step *step);
bool sim_bind_lds(struct sim_step *step);
bool sim_bind_image(struct sim_step *step);

#endif
