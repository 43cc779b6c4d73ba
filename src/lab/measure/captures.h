/* SPDX-License-Identifier: MIT */

/* Pairs the modules that `exec --dump` has saved from two builds of vkd3d-proton. */

#ifndef LF_LAB_MEASURE_CAPTURES_H
#define LF_LAB_MEASURE_CAPTURES_H

#include "lab/measure/pairing.h"

/* Gives partners one name. The files must be in the order of their inputs. */
void pair_captures(struct lf_context *ctx, input_file_vec *files);

#endif
