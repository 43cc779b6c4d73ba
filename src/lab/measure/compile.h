/* SPDX-License-Identifier: MIT */

/* Compiles an experiment's items in RADV. */

#ifndef LF_LAB_MEASURE_COMPILE_H
#define LF_LAB_MEASURE_COMPILE_H

#include "lab/experiment/compare.h"

void compile_items(struct experiment *e);

/* Gets the listings for the HTML report: of the most changed items first, until they take
 * `budget` bytes.
 */
void fetch_details(struct experiment *e, const comparison_vec *comparisons, size_t budget);

#endif
