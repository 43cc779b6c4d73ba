/* SPDX-License-Identifier: MIT */

#include "fossil/schema.h"

/* T is the struct at hand. */
#define MEMBER(name) (((T *)0)->name)

#define AS_INTEGER     .kind = LF_VALUE_INTEGER
#define AS_FLOAT       .kind = LF_VALUE_FLOAT
#define AS_STRING      .kind = LF_VALUE_STRING
#define AS_HANDLE(of)  .kind = LF_VALUE_HANDLE, .tag = LF_FOSSIL_##of
#define AS(other)      .kind = LF_VALUE_STRUCT, .schema = &(other)
#define AS_LIST(other) .kind = LF_VALUE_LIST, .schema = &(other)

#define FIELD(name, shape, member, value, number, ...)                                           \
   {                                                                                             \
#name, LF_FIELD_##shape, .offset = offsetof(T, member), .size = sizeof(__typeof__(value)), \
                               .count = (number), __VA_ARGS__                                    \
   }

#define PLAIN(key, member, ...)   FIELD(key, PLAIN, member, MEMBER(member), 0, __VA_ARGS__)
#define POINTER(key, member, ...) FIELD(key, POINTER, member, *MEMBER(member), 0, __VA_ARGS__)
#define ARRAY(key, member, count, ...) \
   FIELD(key, ARRAY, member, *MEMBER(member), offsetof(T, count), __VA_ARGS__)
#define UNCOUNTED(key, member, ...) \
   FIELD(key, ARRAY, member, *MEMBER(member), LF_NO_COUNT, __VA_ARGS__)
#define FIXED(key, ...) \
   FIELD(key, FIXED, key, *MEMBER(key), LF_ARRAY_SIZE(MEMBER(key)), __VA_ARGS__)
#define BYTES(key, member, length) \
   FIELD(key, PLAIN, member, MEMBER(member), offsetof(T, length), .kind = LF_VALUE_BASE64)
#define INTEGER(key) PLAIN(key, key, AS_INTEGER)
#define FLOAT(key)   PLAIN(key, key, AS_FLOAT)

#define SCHEMA(name, type, ...)                                          \
   static const struct lf_field name##_fields[] = {__VA_ARGS__, {NULL}}; \
   static const struct lf_schema name = {type, sizeof(T), name##_fields}

#define T VkSamplerCreateInfo
SCHEMA(sampler, VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, INTEGER(flags), INTEGER(magFilter),
       INTEGER(minFilter), INTEGER(mipmapMode), INTEGER(addressModeU), INTEGER(addressModeV),
       INTEGER(addressModeW), FLOAT(mipLodBias), INTEGER(anisotropyEnable), FLOAT(maxAnisotropy),
       INTEGER(compareEnable), INTEGER(compareOp), FLOAT(minLod), FLOAT(maxLod),
       INTEGER(borderColor), INTEGER(unnormalizedCoordinates));
#undef T

#define T VkDescriptorSetLayoutBinding
SCHEMA(set_binding, LF_NO_TYPE, INTEGER(binding), INTEGER(descriptorType), INTEGER(descriptorCount),
       INTEGER(stageFlags), UNCOUNTED(immutableSamplers, pImmutableSamplers, AS_HANDLE(SAMPLER)));
#undef T

#define T VkDescriptorSetLayoutCreateInfo
SCHEMA(set_layout, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, INTEGER(flags),
       ARRAY(bindings, pBindings, bindingCount, AS(set_binding)));
#undef T

#define T VkPushConstantRange
SCHEMA(push_range, LF_NO_TYPE, INTEGER(stageFlags), INTEGER(offset), INTEGER(size));
#undef T

#define T VkPipelineLayoutCreateInfo
SCHEMA(pipeline_layout, VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, INTEGER(flags),
       ARRAY(setLayouts, pSetLayouts, setLayoutCount, AS_HANDLE(SET_LAYOUT)),
       ARRAY(pushConstantRanges, pPushConstantRanges, pushConstantRangeCount, AS(push_range)));
#undef T

#define T VkAttachmentDescription
SCHEMA(attachment, LF_NO_TYPE, INTEGER(flags), INTEGER(format), INTEGER(samples), INTEGER(loadOp),
       INTEGER(storeOp), INTEGER(stencilLoadOp), INTEGER(stencilStoreOp), INTEGER(initialLayout),
       INTEGER(finalLayout));
#undef T

#define T VkAttachmentReference
SCHEMA(reference, LF_NO_TYPE, INTEGER(attachment), INTEGER(layout));
#undef T

#define T VkSubpassDescription
SCHEMA(subpass, LF_NO_TYPE, INTEGER(flags), INTEGER(pipelineBindPoint),
       ARRAY(inputAttachments, pInputAttachments, inputAttachmentCount, AS(reference)),
       ARRAY(colorAttachments, pColorAttachments, colorAttachmentCount, AS(reference)),
       UNCOUNTED(resolveAttachments, pResolveAttachments, AS(reference)),
       POINTER(depthStencilAttachment, pDepthStencilAttachment, AS(reference)),
       ARRAY(preserveAttachments, pPreserveAttachments, preserveAttachmentCount, AS_INTEGER));
#undef T

#define T VkSubpassDependency
SCHEMA(dependency, LF_NO_TYPE, INTEGER(srcSubpass), INTEGER(dstSubpass), INTEGER(srcStageMask),
       INTEGER(dstStageMask), INTEGER(srcAccessMask), INTEGER(dstAccessMask),
       INTEGER(dependencyFlags));
#undef T

#define T VkRenderPassCreateInfo
SCHEMA(render_pass, VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, INTEGER(flags),
       ARRAY(attachments, pAttachments, attachmentCount, AS(attachment)),
       ARRAY(subpasses, pSubpasses, subpassCount, AS(subpass)),
       ARRAY(dependencies, pDependencies, dependencyCount, AS(dependency)));
#undef T

#define T VkAttachmentDescription2
SCHEMA(attachment2, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2, INTEGER(flags), INTEGER(format),
       INTEGER(samples), INTEGER(loadOp), INTEGER(storeOp), INTEGER(stencilLoadOp),
       INTEGER(stencilStoreOp), INTEGER(initialLayout), INTEGER(finalLayout));
#undef T

#define T VkAttachmentReference2
SCHEMA(reference2, VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, INTEGER(attachment), INTEGER(layout),
       INTEGER(aspectMask));
#undef T

#define T VkSubpassDescription2
SCHEMA(subpass2, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2, INTEGER(flags),
       INTEGER(pipelineBindPoint), INTEGER(viewMask),
       ARRAY(inputAttachments, pInputAttachments, inputAttachmentCount, AS(reference2)),
       ARRAY(colorAttachments, pColorAttachments, colorAttachmentCount, AS(reference2)),
       UNCOUNTED(resolveAttachments, pResolveAttachments, AS(reference2)),
       POINTER(depthStencilAttachment, pDepthStencilAttachment, AS(reference2)),
       ARRAY(preserveAttachments, pPreserveAttachments, preserveAttachmentCount, AS_INTEGER));
#undef T

#define T VkSubpassDependency2
SCHEMA(dependency2, VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2, INTEGER(srcSubpass),
       INTEGER(dstSubpass), INTEGER(srcStageMask), INTEGER(dstStageMask), INTEGER(srcAccessMask),
       INTEGER(dstAccessMask), INTEGER(dependencyFlags), INTEGER(viewOffset));
#undef T

#define T VkRenderPassCreateInfo2
SCHEMA(render_pass2, VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2, INTEGER(flags),
       ARRAY(attachments, pAttachments, attachmentCount, AS(attachment2)),
       ARRAY(subpasses, pSubpasses, subpassCount, AS(subpass2)),
       ARRAY(dependencies, pDependencies, dependencyCount, AS(dependency2)),
       ARRAY(correlatedViewMasks, pCorrelatedViewMasks, correlatedViewMaskCount, AS_INTEGER));
#undef T

#define T VkSpecializationMapEntry
SCHEMA(map_entry, LF_NO_TYPE, INTEGER(constantID), INTEGER(offset), INTEGER(size));
#undef T

#define T VkSpecializationInfo
SCHEMA(specialization, LF_NO_TYPE, ARRAY(mapEntries, pMapEntries, mapEntryCount, AS(map_entry)),
       BYTES(data, pData, dataSize));
#undef T

#define T VkPipelineShaderStageCreateInfo
SCHEMA(stage, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, INTEGER(flags), INTEGER(stage),
       PLAIN(module, module, AS_HANDLE(SHADER)), PLAIN(name, pName, AS_STRING),
       POINTER(specializationInfo, pSpecializationInfo, AS(specialization)));
#undef T

#define T VkComputePipelineCreateInfo
SCHEMA(compute, VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, INTEGER(flags),
       PLAIN(stage, stage, AS(stage)), PLAIN(layout, layout, AS_HANDLE(PIPELINE_LAYOUT)));
#undef T

#define T VkVertexInputBindingDescription
SCHEMA(vertex_binding, LF_NO_TYPE, INTEGER(binding), INTEGER(stride), INTEGER(inputRate));
#undef T

#define T VkVertexInputAttributeDescription
SCHEMA(attribute, LF_NO_TYPE, INTEGER(location), INTEGER(binding), INTEGER(format),
       INTEGER(offset));
#undef T

#define T VkPipelineVertexInputStateCreateInfo
SCHEMA(vertex_input, VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, INTEGER(flags),
       ARRAY(bindings, pVertexBindingDescriptions, vertexBindingDescriptionCount,
             AS(vertex_binding)),
       ARRAY(attributes, pVertexAttributeDescriptions, vertexAttributeDescriptionCount,
             AS(attribute)));
#undef T

#define T VkPipelineInputAssemblyStateCreateInfo
SCHEMA(assembly, VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, INTEGER(flags),
       INTEGER(topology), INTEGER(primitiveRestartEnable));
#undef T

#define T VkPipelineTessellationStateCreateInfo
SCHEMA(tessellation, VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, INTEGER(flags),
       INTEGER(patchControlPoints));
#undef T

#define T VkViewport
SCHEMA(viewport, LF_NO_TYPE, FLOAT(x), FLOAT(y), FLOAT(width), FLOAT(height), FLOAT(minDepth),
       FLOAT(maxDepth));
#undef T

#define T VkRect2D
SCHEMA(scissor, LF_NO_TYPE, PLAIN(x, offset.x, AS_INTEGER), PLAIN(y, offset.y, AS_INTEGER),
       PLAIN(width, extent.width, AS_INTEGER), PLAIN(height, extent.height, AS_INTEGER));
#undef T

#define T VkPipelineViewportStateCreateInfo
SCHEMA(viewports, VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, INTEGER(flags),
       INTEGER(viewportCount), INTEGER(scissorCount),
       ARRAY(viewports, pViewports, viewportCount, AS(viewport)),
       ARRAY(scissors, pScissors, scissorCount, AS(scissor)));
#undef T

#define T VkPipelineRasterizationStateCreateInfo
SCHEMA(rasterization, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, INTEGER(flags),
       INTEGER(depthClampEnable), INTEGER(rasterizerDiscardEnable), INTEGER(polygonMode),
       INTEGER(cullMode), INTEGER(frontFace), INTEGER(depthBiasEnable),
       FLOAT(depthBiasConstantFactor), FLOAT(depthBiasClamp), FLOAT(depthBiasSlopeFactor),
       FLOAT(lineWidth));
#undef T

#define T VkPipelineMultisampleStateCreateInfo
SCHEMA(multisample, VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, INTEGER(flags),
       INTEGER(rasterizationSamples), INTEGER(sampleShadingEnable), FLOAT(minSampleShading),
       UNCOUNTED(sampleMask, pSampleMask, AS_INTEGER), INTEGER(alphaToCoverageEnable),
       INTEGER(alphaToOneEnable));
#undef T

#define T VkStencilOpState
SCHEMA(stencil, LF_NO_TYPE, INTEGER(failOp), INTEGER(passOp), INTEGER(depthFailOp),
       INTEGER(compareOp), INTEGER(compareMask), INTEGER(writeMask), INTEGER(reference));
#undef T

#define T VkPipelineDepthStencilStateCreateInfo
SCHEMA(depth_stencil, VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, INTEGER(flags),
       INTEGER(depthTestEnable), INTEGER(depthWriteEnable), INTEGER(depthCompareOp),
       INTEGER(depthBoundsTestEnable), INTEGER(stencilTestEnable), PLAIN(front, front, AS(stencil)),
       PLAIN(back, back, AS(stencil)), FLOAT(minDepthBounds), FLOAT(maxDepthBounds));
#undef T

#define T VkPipelineColorBlendAttachmentState
SCHEMA(target, LF_NO_TYPE, INTEGER(blendEnable), INTEGER(srcColorBlendFactor),
       INTEGER(dstColorBlendFactor), INTEGER(colorBlendOp), INTEGER(srcAlphaBlendFactor),
       INTEGER(dstAlphaBlendFactor), INTEGER(alphaBlendOp), INTEGER(colorWriteMask));
#undef T

#define T VkPipelineColorBlendStateCreateInfo
SCHEMA(blend, VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, INTEGER(flags),
       INTEGER(logicOpEnable), INTEGER(logicOp),
       ARRAY(attachments, pAttachments, attachmentCount, AS(target)),
       FIXED(blendConstants, AS_FLOAT));
#undef T

#define T VkPipelineDynamicStateCreateInfo
SCHEMA(dynamic, VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, INTEGER(flags),
       ARRAY(dynamicState, pDynamicStates, dynamicStateCount, AS_INTEGER));
#undef T

#define T VkGraphicsPipelineCreateInfo
SCHEMA(graphics, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, INTEGER(flags),
       ARRAY(stages, pStages, stageCount, AS(stage)),
       POINTER(vertexInputState, pVertexInputState, AS(vertex_input)),
       POINTER(inputAssemblyState, pInputAssemblyState, AS(assembly)),
       POINTER(tessellationState, pTessellationState, AS(tessellation)),
       POINTER(viewportState, pViewportState, AS(viewports)),
       POINTER(rasterizationState, pRasterizationState, AS(rasterization)),
       POINTER(multisampleState, pMultisampleState, AS(multisample)),
       POINTER(depthStencilState, pDepthStencilState, AS(depth_stencil)),
       POINTER(colorBlendState, pColorBlendState, AS(blend)),
       POINTER(dynamicState, pDynamicState, AS(dynamic)),
       PLAIN(layout, layout, AS_HANDLE(PIPELINE_LAYOUT)),
       PLAIN(renderPass, renderPass, AS_HANDLE(RENDER_PASS)), INTEGER(subpass));
#undef T

#define T VkPipelineLibraryCreateInfoKHR
SCHEMA(libraries, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR,
       ARRAY(libraries, pLibraries, libraryCount, AS_HANDLE(GRAPHICS)));
#undef T

#define T VkRayTracingShaderGroupCreateInfoKHR
SCHEMA(group, VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, INTEGER(type),
       INTEGER(generalShader), INTEGER(closestHitShader), INTEGER(anyHitShader),
       INTEGER(intersectionShader));
#undef T

#define T VkRayTracingPipelineInterfaceCreateInfoKHR
SCHEMA(ray_interface, VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_INTERFACE_CREATE_INFO_KHR,
       INTEGER(maxPipelineRayPayloadSize), INTEGER(maxPipelineRayHitAttributeSize));
#undef T

#define T VkRayTracingPipelineCreateInfoKHR
SCHEMA(ray_tracing, VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR, INTEGER(flags),
       ARRAY(stages, pStages, stageCount, AS(stage)), ARRAY(groups, pGroups, groupCount, AS(group)),
       INTEGER(maxPipelineRayRecursionDepth), POINTER(libraryInfo, pLibraryInfo, AS(libraries)),
       POINTER(libraryInterface, pLibraryInterface, AS(ray_interface)),
       POINTER(dynamicState, pDynamicState, AS(dynamic)),
       PLAIN(layout, layout, AS_HANDLE(PIPELINE_LAYOUT)));
#undef T

const struct lf_fossil_kind lf_fossil_kinds[] = {
   {LF_FOSSIL_SAMPLER, "samplers", &sampler},
   {LF_FOSSIL_SET_LAYOUT, "setLayouts", &set_layout},
   {LF_FOSSIL_PIPELINE_LAYOUT, "pipelineLayouts", &pipeline_layout},
   {LF_FOSSIL_RENDER_PASS, "renderPasses", &render_pass},
   {LF_FOSSIL_RENDER_PASS, "renderPasses2", &render_pass2},
   {LF_FOSSIL_GRAPHICS, "graphicsPipelines", &graphics},
   {LF_FOSSIL_COMPUTE, "computePipelines", &compute},
   {LF_FOSSIL_RAY_TRACING, "raytracingPipelines", &ray_tracing},
   {0},
};

/* What a pNext may lead to. */

#define T VkMutableDescriptorTypeListVALVE
SCHEMA(type_list, LF_NO_TYPE, ARRAY(types, pDescriptorTypes, descriptorTypeCount, AS_INTEGER));
#undef T

#define T VkVertexInputBindingDivisorDescriptionEXT
SCHEMA(divisor, LF_NO_TYPE, INTEGER(binding), INTEGER(divisor));
#undef T

#define T VkExtent2D
SCHEMA(extent, LF_NO_TYPE, INTEGER(width), INTEGER(height));
#undef T

#define T VkInputAttachmentAspectReference
SCHEMA(aspect, LF_NO_TYPE, INTEGER(subpass), INTEGER(inputAttachmentIndex), INTEGER(aspectMask));
#undef T

#define T VkDescriptorSetLayoutBindingFlagsCreateInfo
SCHEMA(binding_flags, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
       ARRAY(bindingFlags, pBindingFlags, bindingCount, AS_INTEGER));
#undef T

#define T VkMutableDescriptorTypeCreateInfoVALVE
SCHEMA(mutable_types, VK_STRUCTURE_TYPE_MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_VALVE,
       ARRAY(mutableDescriptorTypeLists, pMutableDescriptorTypeLists,
             mutableDescriptorTypeListCount, AS_LIST(type_list)));
#undef T

#define T VkSamplerReductionModeCreateInfo
SCHEMA(reduction, VK_STRUCTURE_TYPE_SAMPLER_REDUCTION_MODE_CREATE_INFO, INTEGER(reductionMode));
#undef T

#define T VkSamplerCustomBorderColorCreateInfoEXT
SCHEMA(border, VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT, INTEGER(format));
#undef T

#define T VkRenderPassMultiviewCreateInfo
SCHEMA(multiview, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
       ARRAY(viewMasks, pViewMasks, subpassCount, AS_INTEGER),
       ARRAY(viewOffsets, pViewOffsets, dependencyCount, AS_INTEGER),
       ARRAY(correlationMasks, pCorrelationMasks, correlationMaskCount, AS_INTEGER));
#undef T

#define T VkRenderPassInputAttachmentAspectCreateInfo
SCHEMA(aspects, VK_STRUCTURE_TYPE_RENDER_PASS_INPUT_ATTACHMENT_ASPECT_CREATE_INFO,
       ARRAY(aspectReferences, pAspectReferences, aspectReferenceCount, AS(aspect)));
#undef T

#define T VkMemoryBarrier2
SCHEMA(barrier, VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, INTEGER(srcStageMask), INTEGER(srcAccessMask),
       INTEGER(dstStageMask), INTEGER(dstAccessMask));
#undef T

#define T VkSubpassDescriptionDepthStencilResolve
SCHEMA(depth_resolve, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE,
       INTEGER(depthResolveMode), INTEGER(stencilResolveMode),
       POINTER(depthStencilResolveAttachment, pDepthStencilResolveAttachment, AS(reference2)));
#undef T

#define T VkAttachmentDescriptionStencilLayout
SCHEMA(stencil_layouts, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT,
       INTEGER(stencilInitialLayout), INTEGER(stencilFinalLayout));
#undef T

#define T VkAttachmentReferenceStencilLayout
SCHEMA(stencil_layout, VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_STENCIL_LAYOUT,
       INTEGER(stencilLayout));
#undef T

#define T VkPipelineRenderingCreateInfo
SCHEMA(rendering, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, INTEGER(viewMask),
       ARRAY(colorAttachmentFormats, pColorAttachmentFormats, colorAttachmentCount, AS_INTEGER),
       INTEGER(depthAttachmentFormat), INTEGER(stencilAttachmentFormat));
#undef T

#define T VkGraphicsPipelineLibraryCreateInfoEXT
SCHEMA(library_parts, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, INTEGER(flags));
#undef T

#define T struct lf_create_flags_2
SCHEMA(flags_2, LF_CREATE_FLAGS_2, INTEGER(flags));
#undef T

#define T VkPipelineShaderStageRequiredSubgroupSizeCreateInfo
SCHEMA(subgroup_size, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
       INTEGER(requiredSubgroupSize));
#undef T

#define T VkPipelineRobustnessCreateInfoEXT
SCHEMA(robustness, VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT, INTEGER(storageBuffers),
       INTEGER(uniformBuffers), INTEGER(vertexInputs), INTEGER(images));
#undef T

#define T VkPipelineVertexInputDivisorStateCreateInfoEXT
SCHEMA(divisors, VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT,
       ARRAY(vertexBindingDivisors, pVertexBindingDivisors, vertexBindingDivisorCount,
             AS(divisor)));
#undef T

#define T VkPipelineTessellationDomainOriginStateCreateInfo
SCHEMA(domain_origin, VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO,
       INTEGER(domainOrigin));
#undef T

#define T VkPipelineViewportDepthClipControlCreateInfoEXT
SCHEMA(depth_range, VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT,
       INTEGER(negativeOneToOne));
#undef T

#define T VkPipelineRasterizationDepthClipStateCreateInfoEXT
SCHEMA(depth_clip, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_DEPTH_CLIP_STATE_CREATE_INFO_EXT,
       INTEGER(flags), INTEGER(depthClipEnable));
#undef T

#define T VkPipelineRasterizationStateStreamCreateInfoEXT
SCHEMA(stream, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_STREAM_CREATE_INFO_EXT,
       INTEGER(flags), INTEGER(rasterizationStream));
#undef T

#define T VkPipelineRasterizationConservativeStateCreateInfoEXT
SCHEMA(conservative, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_CONSERVATIVE_STATE_CREATE_INFO_EXT,
       INTEGER(flags), INTEGER(conservativeRasterizationMode),
       FLOAT(extraPrimitiveOverestimationSize));
#undef T

#define T VkPipelineRasterizationLineStateCreateInfoEXT
SCHEMA(lines, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT,
       INTEGER(lineRasterizationMode), INTEGER(stippledLineEnable), INTEGER(lineStippleFactor),
       INTEGER(lineStipplePattern));
#undef T

#define T VkPipelineRasterizationProvokingVertexStateCreateInfoEXT
SCHEMA(provoking, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT,
       INTEGER(provokingVertexMode));
#undef T

#define T VkPipelineColorWriteCreateInfoEXT
SCHEMA(color_write, VK_STRUCTURE_TYPE_PIPELINE_COLOR_WRITE_CREATE_INFO_EXT,
       INTEGER(attachmentCount),
       ARRAY(colorWriteEnables, pColorWriteEnables, attachmentCount, AS_INTEGER));
#undef T

#define T VkPipelineFragmentShadingRateStateCreateInfoKHR
SCHEMA(shading_rate, VK_STRUCTURE_TYPE_PIPELINE_FRAGMENT_SHADING_RATE_STATE_CREATE_INFO_KHR,
       PLAIN(fragmentSize, fragmentSize, AS(extent)), FIXED(combinerOps, AS_INTEGER));
#undef T

const struct lf_schema *const lf_fossil_extensions[] = {
   &libraries,      &binding_flags, &mutable_types, &reduction,     &border,
   &multiview,      &aspects,       &barrier,       &depth_resolve, &stencil_layouts,
   &stencil_layout, &rendering,     &library_parts, &flags_2,       &subgroup_size,
   &robustness,     &divisors,      &domain_origin, &depth_range,   &depth_clip,
   &stream,         &conservative,  &lines,         &provoking,     &color_write,
   &shading_rate,   NULL,
};
