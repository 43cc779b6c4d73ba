/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_OPS_RESOURCE_HIT_OBJECT_H
#define LF_DXIL_OPS_RESOURCE_HIT_OBJECT_H

#include "dxil/ops/call.h"

/* Declares the hit objects, once their number is known. */
void lf_finish_hit_objects(struct lf_lowering *l);

#endif
