/* SPDX-License-Identifier: MIT */

/* What Vulkan asks of a device for each of SPIR-V's capabilities, and for a whole module. */

#ifndef LF_SPIRV_EMIT_FEATURES_H
#define LF_SPIRV_EMIT_FEATURES_H

#include "spirv/emit/builder.h"
#include "spirv/reflect/reflect.h"

struct lf_spv_feature {
   SpvCapability capability;
   const char *name;      /* Vulkan's, or NULL if every device has it */
   const char *extension; /* that a module of SPIR-V 1.5 must declare, or NULL */
};

/* NULL for a capability that is not listed. All those that DXIL can need are. */
const struct lf_spv_feature *lf_spv_feature(SpvCapability capability);

/* Declares the capability, and its extension if it has one. */
void lf_spv_require(struct lf_spv_builder *b, SpvCapability capability);

typedef LF_VEC(const char *) lf_feature_vec;

/* needs.c: the features, properties and extensions beyond plain Vulkan 1.3, each once. The names
 * are static. `writes` is whether any resource can be written, also by its address.
 */
lf_feature_vec lf_spv_needed_features(struct lf_context *ctx, const struct lf_spv_module *module,
                                      const struct lf_reflection *reflection, bool writes);

#endif
