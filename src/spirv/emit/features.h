/* SPDX-License-Identifier: MIT */

/* What Vulkan asks of a device for each of SPIR-V's capabilities. */

#ifndef LF_SPIRV_EMIT_FEATURES_H
#define LF_SPIRV_EMIT_FEATURES_H

#include "spirv/emit/builder.h"

struct lf_spv_feature {
   SpvCapability capability;
   const char *name;      /* Vulkan's, or NULL if every device has it */
   const char *extension; /* that a module of SPIR-V 1.5 must declare, or NULL */
};

/* NULL for a capability that is not listed. All those that DXIL can need are. */
const struct lf_spv_feature *lf_spv_feature(SpvCapability capability);

/* Declares the capability, and its extension if it has one. */
void lf_spv_require(struct lf_spv_builder *b, SpvCapability capability);

#endif
