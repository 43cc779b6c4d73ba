/* SPDX-License-Identifier: MIT */

#include "spirv/emit/features.h"

static const struct lf_spv_feature features[] = {
   {SpvCapabilityShader, NULL},
   {SpvCapabilityGeometry, "geometryShader"},
   {SpvCapabilityTessellation, "tessellationShader"},
   {SpvCapabilityGeometryPointSize, "shaderTessellationAndGeometryPointSize"},
   {SpvCapabilityTessellationPointSize, "shaderTessellationAndGeometryPointSize"},
   {SpvCapabilityFloat16, "shaderFloat16"},
   {SpvCapabilityFloat64, "shaderFloat64"},
   {SpvCapabilityInt8, "shaderInt8"},
   {SpvCapabilityInt16, "shaderInt16"},
   {SpvCapabilityInt64, "shaderInt64"},
   {SpvCapabilityInt64Atomics, NULL}, /* it depends on the memory */
   {SpvCapabilityImageGatherExtended, "shaderImageGatherExtended"},
   {SpvCapabilityStorageImageMultisample, "shaderStorageImageMultisample"},
   {SpvCapabilityImageMSArray, "shaderStorageImageMultisample"},
   {SpvCapabilityUniformBufferArrayDynamicIndexing, "shaderUniformBufferArrayDynamicIndexing"},
   {SpvCapabilitySampledImageArrayDynamicIndexing, "shaderSampledImageArrayDynamicIndexing"},
   {SpvCapabilityStorageBufferArrayDynamicIndexing, "shaderStorageBufferArrayDynamicIndexing"},
   {SpvCapabilityStorageImageArrayDynamicIndexing, "shaderStorageImageArrayDynamicIndexing"},
   {SpvCapabilityUniformTexelBufferArrayDynamicIndexing,
    "shaderUniformTexelBufferArrayDynamicIndexing"},
   {SpvCapabilityStorageTexelBufferArrayDynamicIndexing,
    "shaderStorageTexelBufferArrayDynamicIndexing"},
   {SpvCapabilityUniformBufferArrayNonUniformIndexing,
    "shaderUniformBufferArrayNonUniformIndexing"},
   {SpvCapabilitySampledImageArrayNonUniformIndexing, "shaderSampledImageArrayNonUniformIndexing"},
   {SpvCapabilityStorageBufferArrayNonUniformIndexing,
    "shaderStorageBufferArrayNonUniformIndexing"},
   {SpvCapabilityStorageImageArrayNonUniformIndexing, "shaderStorageImageArrayNonUniformIndexing"},
   {SpvCapabilityUniformTexelBufferArrayNonUniformIndexing,
    "shaderUniformTexelBufferArrayNonUniformIndexing"},
   {SpvCapabilityStorageTexelBufferArrayNonUniformIndexing,
    "shaderStorageTexelBufferArrayNonUniformIndexing"},
   {SpvCapabilityRuntimeDescriptorArray, "runtimeDescriptorArray"},
   {SpvCapabilityClipDistance, "shaderClipDistance"},
   {SpvCapabilityCullDistance, "shaderCullDistance"},
   {SpvCapabilityImageCubeArray, "imageCubeArray"},
   {SpvCapabilitySampledCubeArray, "imageCubeArray"},
   {SpvCapabilitySampleRateShading, "sampleRateShading"},
   {SpvCapabilityInterpolationFunction, "sampleRateShading"},
   {SpvCapabilitySparseResidency, "shaderResourceResidency"},
   {SpvCapabilityMinLod, "shaderResourceMinLod"},
   {SpvCapabilityGeometryStreams, "geometryStreams"},
   {SpvCapabilityTransformFeedback, "transformFeedback"},
   {SpvCapabilityStorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat"},
   {SpvCapabilityStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat"},
   {SpvCapabilityMultiViewport, "multiViewport"},
   {SpvCapabilityShaderLayer, "shaderOutputLayer"},
   {SpvCapabilityShaderViewportIndex, "shaderOutputViewportIndex"},
   {SpvCapabilityShaderViewportIndexLayerEXT, "shaderOutputLayer"},
   {SpvCapabilityGroupNonUniform, "VK_SUBGROUP_FEATURE_BASIC_BIT"},
   {SpvCapabilityGroupNonUniformVote, "VK_SUBGROUP_FEATURE_VOTE_BIT"},
   {SpvCapabilityGroupNonUniformArithmetic, "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"},
   {SpvCapabilityGroupNonUniformBallot, "VK_SUBGROUP_FEATURE_BALLOT_BIT"},
   {SpvCapabilityGroupNonUniformShuffle, "VK_SUBGROUP_FEATURE_SHUFFLE_BIT"},
   {SpvCapabilityGroupNonUniformShuffleRelative, "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT"},
   {SpvCapabilityGroupNonUniformClustered, "VK_SUBGROUP_FEATURE_CLUSTERED_BIT"},
   {SpvCapabilityGroupNonUniformQuad, "VK_SUBGROUP_FEATURE_QUAD_BIT"},
   {SpvCapabilityDrawParameters, "shaderDrawParameters"},
   {SpvCapabilityMultiView, "multiview"},
   {SpvCapabilityStorageBuffer16BitAccess, "storageBuffer16BitAccess"},
   {SpvCapabilityUniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess"},
   {SpvCapabilityStoragePushConstant16, "storagePushConstant16"},
   {SpvCapabilityStorageInputOutput16, "storageInputOutput16"},
   {SpvCapabilityStorageBuffer8BitAccess, "storageBuffer8BitAccess"},
   {SpvCapabilityUniformAndStorageBuffer8BitAccess, "uniformAndStorageBuffer8BitAccess"},
   {SpvCapabilityStoragePushConstant8, "storagePushConstant8"},
   {SpvCapabilityVariablePointersStorageBuffer, "variablePointersStorageBuffer"},
   {SpvCapabilityVariablePointers, "variablePointers"},
   {SpvCapabilityDenormPreserve, NULL}, /* these three depend on the width */
   {SpvCapabilityDenormFlushToZero, NULL},
   {SpvCapabilitySignedZeroInfNanPreserve, NULL},
   {SpvCapabilityPhysicalStorageBufferAddresses, "bufferDeviceAddress"},
   {SpvCapabilityVulkanMemoryModel, "vulkanMemoryModel"},
   {SpvCapabilityVulkanMemoryModelDeviceScope, "vulkanMemoryModelDeviceScope"},
   {SpvCapabilityDemoteToHelperInvocation, "shaderDemoteToHelperInvocation",
    "SPV_EXT_demote_to_helper_invocation"},
   {SpvCapabilityDotProduct, "shaderIntegerDotProduct", "SPV_KHR_integer_dot_product"},
   {SpvCapabilityDotProductInput4x8BitPacked, "shaderIntegerDotProduct",
    "SPV_KHR_integer_dot_product"},
   {SpvCapabilityFragmentShadingRateKHR, "VK_KHR_fragment_shading_rate",
    "SPV_KHR_fragment_shading_rate"},
   {SpvCapabilityFragmentBarycentricKHR, "fragmentShaderBarycentric",
    "SPV_KHR_fragment_shader_barycentric"},
   {SpvCapabilityFragmentFullyCoveredEXT, "fullyCoveredFragmentShaderInputVariable",
    "SPV_EXT_fragment_fully_covered"},
   {SpvCapabilityFragmentShaderPixelInterlockEXT, "fragmentShaderPixelInterlock",
    "SPV_EXT_fragment_shader_interlock"},
   {SpvCapabilityStencilExportEXT, "VK_EXT_shader_stencil_export", "SPV_EXT_shader_stencil_export"},
   {SpvCapabilityInt64ImageEXT, "shaderImageInt64Atomics", "SPV_EXT_shader_image_int64"},
   {SpvCapabilityComputeDerivativeGroupQuadsKHR, "computeDerivativeGroupQuads",
    "SPV_KHR_compute_shader_derivatives"},
   {SpvCapabilityComputeDerivativeGroupLinearKHR, "computeDerivativeGroupLinear",
    "SPV_KHR_compute_shader_derivatives"},
   {SpvCapabilityMeshShadingEXT, "meshShader", "SPV_EXT_mesh_shader"},
   {SpvCapabilityRayQueryKHR, "rayQuery", "SPV_KHR_ray_query"},
   {SpvCapabilityRayTracingKHR, "rayTracingPipeline", "SPV_KHR_ray_tracing"},
   {SpvCapabilityRayTraversalPrimitiveCullingKHR, "rayTraversalPrimitiveCulling"},
   {SpvCapabilityRayTracingOpacityMicromapEXT, "micromap", "SPV_EXT_opacity_micromap"},
#ifdef LF_HAS_HIT_OBJECTS
   {SpvCapabilityShaderInvocationReorderEXT, "rayTracingInvocationReorder",
    "SPV_EXT_shader_invocation_reorder"},
#endif
   {SpvCapabilityQuadControlKHR, "shaderQuadControl", "SPV_KHR_quad_control"},
   {SpvCapabilityShaderClockKHR, "shaderSubgroupClock", "SPV_KHR_shader_clock"},
   {SpvCapabilityMatrix, NULL},
   {SpvCapabilitySampled1D, NULL},
   {SpvCapabilityImage1D, NULL},
   {SpvCapabilitySampledBuffer, NULL},
   {SpvCapabilityImageBuffer, NULL},
   {SpvCapabilityImageQuery, NULL},
   {SpvCapabilityDerivativeControl, NULL},
   {SpvCapabilityInputAttachment, NULL},
   {SpvCapabilityStorageImageExtendedFormats, NULL},
   {SpvCapabilityShaderNonUniform, NULL},
};

const struct lf_spv_feature *
lf_spv_feature(SpvCapability capability)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(features); i++) {
      if (features[i].capability == capability)
         return &features[i];
   }
   return NULL;
}

void
lf_spv_require(struct lf_spv_builder *b, SpvCapability capability)
{
   const struct lf_spv_feature *feature = lf_spv_feature(capability);

   lf_spv_capability(b, capability);
   if (feature && feature->extension)
      lf_spv_extension(b, feature->extension);
}
