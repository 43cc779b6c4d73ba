/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_LOWER_RELAXED_H
#define LF_DXIL_LOWER_RELAXED_H

#include "dxil/values/lowering.h"

/* If the layer asks for it, and the current instruction is arithmetic on a min16float that is held
 * in 32 bits, lets the driver do that in 16. `first_id` was the next id before it was lowered.
 */
void lf_relax_result(struct lf_lowering *l, uint32_t first_id);

#endif
