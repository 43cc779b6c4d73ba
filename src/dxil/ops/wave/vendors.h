/* SPDX-License-Identifier: MIT */

/* Vendors' intrinsics, which hide in accesses to a reserved UAV. */

#ifndef LF_DXIL_OPS_WAVE_VENDORS_H
#define LF_DXIL_OPS_WAVE_VENDORS_H

#include "dxil/ops/call.h"

/* These two take any call on the vendor's UAV. */
void lf_lower_amd_intrinsic(struct lf_lowering *l, const struct lf_call *call);
void lf_lower_nvidia_intrinsic(struct lf_lowering *l, const struct lf_call *call);

enum lf_call_kind lf_classify_amd_intrinsic(uint32_t address);

/* Fails if an intrinsic has begun, and has not given its results. */
void lf_check_nvidia_is_idle(struct lf_lowering *l);

#endif
