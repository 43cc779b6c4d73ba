/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_LOWER_COUNTERS_H
#define LF_DXIL_LOWER_COUNTERS_H

#include "dxil/values/lowering.h"

/* Notes the upper bound of each phi of the current function that counts up to a constant. It
 * comes after lf_note_uses().
 */
void lf_bound_counters(struct lf_lowering *l);

#endif
