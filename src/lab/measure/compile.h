/* SPDX-License-Identifier: MIT */

/* Compiles an experiment's items in each side's driver. */

#ifndef LF_LAB_MEASURE_COMPILE_H
#define LF_LAB_MEASURE_COMPILE_H

#include "lab/experiment/experiment.h"

/* It takes what it can from the store. */
void compile_items(struct experiment *e);

#endif
