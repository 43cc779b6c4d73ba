/* SPDX-License-Identifier: MIT */

#include "dxil/lower/device.h"

#include "spirv/emit/features.h"

#define DERIVATIVES (LF_DEVICE_DERIVATIVES_KHR | LF_DEVICE_DERIVATIVES_NV)

/* What the lowering cannot do without. Any one of a row's features is enough. */
static const struct {
   SpvCapability capability;
   uint32_t features;
} needs[] = {
   {SpvCapabilityDemoteToHelperInvocation, LF_DEVICE_DEMOTE},
   {SpvCapabilityPhysicalStorageBufferAddresses, LF_DEVICE_ADDRESSES},
   {SpvCapabilityFragmentBarycentricKHR, LF_DEVICE_BARYCENTRICS},
   {SpvCapabilityComputeDerivativeGroupLinearKHR, DERIVATIVES},
   {SpvCapabilityComputeDerivativeGroupQuadsKHR, DERIVATIVES},
   {SpvCapabilityComputeDerivativeGroupQuadsKHR, LF_DEVICE_DERIVATIVE_QUADS},
   {SpvCapabilityRayTracingOpacityMicromapEXT, LF_DEVICE_OPACITY_MICROMAPS},
};

/* D3D12 keeps the denormals of halves and doubles. */
static void
keep_denormals(struct lf_lowering *l, enum lf_scalar type, enum lf_device_features feature)
{
   if (l->e->scalar_types[type] && lf_device_has(l, feature)) {
      lf_require(l->e, SpvCapabilityDenormPreserve);
      lf_mode(l->e, SpvExecutionModeDenormPreserve, lf_scalar_bits(type));
   }
}

/* Helper lanes must stay alive for these, which Vulkan otherwise does not promise. */
static void
keep_helpers(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   const bool is_pixel = l->shader->stage == LF_DXIL_PIXEL;
   const bool votes = is_pixel && l->needs.quad_votes;

   if (votes && lf_device_has(l, LF_DEVICE_QUAD_CONTROL)) {
      lf_require(e, SpvCapabilityQuadControlKHR);
      lf_mode(e, SpvExecutionModeRequireFullQuadsKHR);
      lf_mode(e, SpvExecutionModeQuadDerivativesKHR);
   }
   if (lf_device_has(l, LF_DEVICE_MAXIMAL_RECONVERGENCE) &&
       (votes || (is_pixel && (l->shader->attributes & LF_IR_WAVES_INCLUDE_HELPERS)) ||
        lf_layer_asks(l, LF_LAYER_RECONVERGE))) {
      lf_spv_extension(&e->b, "SPV_KHR_maximal_reconvergence");
      lf_mode(e, SpvExecutionModeMaximallyReconvergesKHR);
   }
}

void
lf_fit_to_device(struct lf_lowering *l)
{
   keep_denormals(l, LF_F16, LF_DEVICE_DENORMALS_16);
   keep_denormals(l, LF_F64, LF_DEVICE_DENORMALS_64);
   keep_helpers(l);

   for (size_t i = 0; i < LF_ARRAY_SIZE(needs); i++) {
      if (lf_device_lacks(l, needs[i].features) &&
          lf_spv_has_capability(&l->e->b, needs[i].capability))
         lf_unsupported(l->ctx, "the shader needs %s, which the device lacks",
                        lf_spv_feature(needs[i].capability)->name);
   }
}
