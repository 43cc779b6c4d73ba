/* SPDX-License-Identifier: MIT */

#include "dxil/interface/builtins.h"

/* A list of those that are declared. */
struct lf_builtins {
   SpvBuiltIn builtin;
   SpvStorageClass storage;
   uint32_t variable;
   struct lf_builtins *next;
};

static const struct {
   SpvBuiltIn builtin;
   SpvCapability capability;
   uint32_t stages; /* those in which it needs that, or 0 for all */
} needs[] = {
   {SpvBuiltInBaseVertex, SpvCapabilityDrawParameters},
   {SpvBuiltInBaseInstance, SpvCapabilityDrawParameters},
   {SpvBuiltInBaryCoordKHR, SpvCapabilityFragmentBarycentricKHR},
   {SpvBuiltInBaryCoordNoPerspKHR, SpvCapabilityFragmentBarycentricKHR},
   {SpvBuiltInClipDistance, SpvCapabilityClipDistance},
   {SpvBuiltInCullDistance, SpvCapabilityCullDistance},
   {SpvBuiltInFragStencilRefEXT, SpvCapabilityStencilExportEXT},
   {SpvBuiltInFullyCoveredEXT, SpvCapabilityFragmentFullyCoveredEXT},
   {SpvBuiltInLayer, SpvCapabilityGeometry, LF_IN(PIXEL)},
   {SpvBuiltInLayer, SpvCapabilityShaderLayer, LF_IN(VERTEX) | LF_IN(DOMAIN)},
   {SpvBuiltInViewportIndex, SpvCapabilityMultiViewport},
   {SpvBuiltInViewportIndex, SpvCapabilityShaderViewportIndex, LF_IN(VERTEX) | LF_IN(DOMAIN)},
   {SpvBuiltInPrimitiveId, SpvCapabilityGeometry, LF_IN(PIXEL)},
   {SpvBuiltInPrimitiveShadingRateKHR, SpvCapabilityFragmentShadingRateKHR},
   {SpvBuiltInShadingRateKHR, SpvCapabilityFragmentShadingRateKHR},
   {SpvBuiltInSampleId, SpvCapabilitySampleRateShading},
   {SpvBuiltInSubgroupLocalInvocationId, SpvCapabilityGroupNonUniform},
   {SpvBuiltInSubgroupSize, SpvCapabilityGroupNonUniform},
   {SpvBuiltInViewIndex, SpvCapabilityMultiView},
};

/* Tracing a ray may move the lane to another wave, and reporting a hit shortens the ray. */
static bool
can_change(const struct lf_lowering *l, SpvBuiltIn builtin)
{
   if (builtin == SpvBuiltInSubgroupLocalInvocationId || builtin == SpvBuiltInSubgroupSize)
      return lf_is_in(l, LF_IN_RAY_TRACING);
   return builtin == SpvBuiltInRayTmaxKHR && l->shader->stage == LF_DXIL_INTERSECTION;
}

uint32_t
lf_find_builtin(const struct lf_lowering *l, SpvStorageClass storage, SpvBuiltIn builtin)
{
   for (const struct lf_builtins *known = l->builtins; known; known = known->next) {
      if (known->builtin == builtin && known->storage == storage)
         return known->variable;
   }
   return 0;
}

uint32_t
lf_declare_builtin(struct lf_lowering *l, SpvStorageClass storage, SpvBuiltIn builtin,
                   uint32_t type)
{
   struct lf_emitter *e = l->e;
   const uint32_t known = lf_find_builtin(l, storage, builtin);
   if (known)
      return known;

   for (size_t i = 0; i < LF_ARRAY_SIZE(needs); i++) {
      if (needs[i].builtin == builtin && (!needs[i].stages || lf_is_in(l, needs[i].stages)))
         lf_require(e, needs[i].capability);
   }

   const uint32_t variable = lf_declare(e, storage, type);
   lf_decorate(e, variable, SpvDecorationBuiltIn, builtin);
   if (l->shader->stage == LF_DXIL_PIXEL && storage == SpvStorageClassInput &&
       type == lf_type(e, LF_I32))
      lf_decorate(e, variable, SpvDecorationFlat);
   if (can_change(l, builtin))
      lf_decorate(e, variable, SpvDecorationVolatile);

   const struct lf_builtins entry = {builtin, storage, variable, l->builtins};
   l->builtins = lf_copy(l->ctx, &entry, sizeof(entry));
   return variable;
}

uint32_t
lf_load_builtin(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t type)
{
   return lf_value(l->e, SpvOpLoad, type,
                   lf_declare_builtin(l, SpvStorageClassInput, builtin, type));
}

uint32_t
lf_lane_index(struct lf_lowering *l)
{
   return lf_load_builtin(l, SpvBuiltInSubgroupLocalInvocationId, lf_type(l->e, LF_I32));
}

uint32_t
lf_is_helper(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;

   if (l->shader->stage != LF_DXIL_PIXEL)
      return lf_bool(e, false);
   lf_require(e, SpvCapabilityDemoteToHelperInvocation);
   return lf_value_from(e, SpvOpIsHelperInvocationEXT, lf_type(e, LF_BOOL), NULL, 0);
}

bool
lf_form_quads(struct lf_lowering *l)
{
   const uint32_t *size = l->shader->group_size;
   const bool is_row = size[0] % 2 || size[1] % 2;

   if (l->needs.quads || !lf_is_in(l, LF_IN_GROUPS))
      return true;
   if (is_row && size[0] * size[1] * size[2] % 4)
      return false;

   const SpvCapability capability = is_row ? SpvCapabilityComputeDerivativeGroupLinearKHR
                                           : SpvCapabilityComputeDerivativeGroupQuadsKHR;
   if (lf_device_lacks(l, LF_DEVICE_DERIVATIVES_KHR)) {
      lf_spv_capability(&l->e->b, capability);
      lf_spv_extension(&l->e->b, "SPV_NV_compute_shader_derivatives");
   } else {
      lf_require(l->e, capability);
   }
   lf_mode(l->e, is_row ? SpvExecutionModeDerivativeGroupLinearKHR
                        : SpvExecutionModeDerivativeGroupQuadsKHR);
   l->needs.quads = true;
   return true;
}
