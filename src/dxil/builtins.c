/* SPDX-License-Identifier: MIT */

/* Declares SPIR-V's built-in variables, each with what it needs. */

#include "dxil/lower.h"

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
lf_declare_builtin(struct lf_lowering *l, SpvStorageClass storage, SpvBuiltIn builtin,
                   uint32_t type)
{
   for (uint32_t i = 0; i < l->builtins.count; i++) {
      if (l->builtins.data[i].builtin == builtin && l->builtins.data[i].storage == storage)
         return l->builtins.data[i].variable;
   }

   for (size_t i = 0; i < LF_ARRAY_SIZE(needs); i++) {
      if (needs[i].builtin == builtin && (!needs[i].stages || lf_is_in(l, needs[i].stages)))
         lf_require(l, needs[i].capability);
   }

   const uint32_t variable = lf_declare(l, storage, type);
   lf_decorate(l, variable, SpvDecorationBuiltIn, builtin);
   if (l->shader->stage == LF_DXIL_PIXEL && storage == SpvStorageClassInput &&
       type == lf_type(l, LF_I32))
      lf_decorate(l, variable, SpvDecorationFlat);
   if (can_change(l, builtin))
      lf_decorate(l, variable, SpvDecorationVolatile);

   lf_push(l->ctx, &l->builtins, (struct lf_builtin){builtin, storage, variable});
   return variable;
}

uint32_t
lf_load_builtin(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t type)
{
   return lf_spv_value(&l->b, SpvOpLoad, type,
                       LF_WORDS(lf_declare_builtin(l, SpvStorageClassInput, builtin, type)));
}
