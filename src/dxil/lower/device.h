/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_LOWER_DEVICE_H
#define LF_DXIL_LOWER_DEVICE_H

#include "dxil/values/lowering.h"

/* After an entry point's code: declares the modes that only some devices have, and fails if the
 * code needs what the layer's device lacks.
 */
void lf_fit_to_device(struct lf_lowering *l);

#endif
