/* SPDX-License-Identifier: MIT */

/* The instructions that touch no memory.
 *
 * What one does is found by its name. Of the decoder's table only the names, and the sizes and
 * formats of the operands, are used: the rest of a row is the lowering's.
 *
 * Each of these sets the step's `run`, and returns false if it does not know the instruction.
 */

#ifndef LF_LAB_SIMULATOR_ALU_ALU_H
#define LF_LAB_SIMULATOR_ALU_ALU_H

#include "lab/simulator/state/wave.h"

bool sim_bind_control(struct sim_step *step);
bool sim_bind_scalar(struct sim_step *step);
bool sim_bind_lanes(struct sim_step *step);
bool sim_bind_vector(struct lf_context *ctx, struct sim_step *step);

#endif
