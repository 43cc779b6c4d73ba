/* SPDX-License-Identifier: MIT */

/* Written by generate_schema.py from Vulkan's registry. Do not edit. */

#include "lab/fossil/schema.h"

/* clang-format off */

_Static_assert(sizeof(void *) == 8, "the offsets are those of a 64-bit machine");

#if VK_HEADER_VERSION >= 354
#define CHECKED(number, truth) ((number) * (int)sizeof(char[(number) == (truth) ? 1 : -1]))
#else
#define CHECKED(number, truth) (number)
#endif

/* T is the structure at hand. */
#define AT(member, number) CHECKED(number, offsetof(T, member))
#define SIZE(number)       CHECKED(number, sizeof(T))

#define T VkSamplerCreateInfo
static const struct lf_field sampler_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"magFilter", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(magFilter, 20), 4},
   {"minFilter", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(minFilter, 24), 4},
   {"mipmapMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(mipmapMode, 28), 4},
   {"addressModeU", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(addressModeU, 32), 4},
   {"addressModeV", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(addressModeV, 36), 4},
   {"addressModeW", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(addressModeW, 40), 4},
   {"mipLodBias", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(mipLodBias, 44), 4},
   {"anisotropyEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(anisotropyEnable, 48), 4},
   {"maxAnisotropy", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(maxAnisotropy, 52), 4},
   {"compareEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(compareEnable, 56), 4},
   {"compareOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(compareOp, 60), 4},
   {"minLod", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(minLod, 64), 4},
   {"maxLod", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(maxLod, 68), 4},
   {"borderColor", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(borderColor, 72), 4},
   {"unnormalizedCoordinates", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(unnormalizedCoordinates, 76), 4},
   {0},
};
static const struct lf_schema sampler_create_info = {
   VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
   SIZE(80), sampler_create_info_fields,
};
#undef T

#define T VkDescriptorSetLayoutBinding
static const struct lf_field descriptor_set_layout_binding_fields[] = {
   {"binding", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(binding, 0), 4},
   {"descriptorType", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(descriptorType, 4), 4},
   {"descriptorCount", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(descriptorCount, 8), 4},
   {"stageFlags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stageFlags, 12), 4},
   {"immutableSamplers", LF_FIELD_ARRAY, LF_VALUE_HANDLE, AT(pImmutableSamplers, 16), 8, AT(descriptorCount, 8), .tag = LF_FOSSIL_SAMPLER},
   {0},
};
static const struct lf_schema descriptor_set_layout_binding = {
   LF_NO_TYPE,
   SIZE(24), descriptor_set_layout_binding_fields,
};
#undef T

#define T VkDescriptorSetLayoutCreateInfo
static const struct lf_field descriptor_set_layout_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"bindings", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pBindings, 24), 24, AT(bindingCount, 20), .schema = &descriptor_set_layout_binding},
   {0},
};
static const struct lf_schema descriptor_set_layout_create_info = {
   VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
   SIZE(32), descriptor_set_layout_create_info_fields,
};
#undef T

#define T VkPushConstantRange
static const struct lf_field push_constant_range_fields[] = {
   {"stageFlags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stageFlags, 0), 4},
   {"offset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(offset, 4), 4},
   {"size", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(size, 8), 4},
   {0},
};
static const struct lf_schema push_constant_range = {
   LF_NO_TYPE,
   SIZE(12), push_constant_range_fields,
};
#undef T

#define T VkPipelineLayoutCreateInfo
static const struct lf_field pipeline_layout_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"setLayouts", LF_FIELD_ARRAY, LF_VALUE_HANDLE, AT(pSetLayouts, 24), 8, AT(setLayoutCount, 20), .tag = LF_FOSSIL_SET_LAYOUT},
   {"pushConstantRanges", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pPushConstantRanges, 40), 12, AT(pushConstantRangeCount, 32), .schema = &push_constant_range},
   {0},
};
static const struct lf_schema pipeline_layout_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
   SIZE(48), pipeline_layout_create_info_fields,
};
#undef T

#define T VkAttachmentDescription
static const struct lf_field attachment_description_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 0), 4},
   {"format", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(format, 4), 4},
   {"samples", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samples, 8), 4},
   {"loadOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(loadOp, 12), 4},
   {"storeOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(storeOp, 16), 4},
   {"stencilLoadOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilLoadOp, 20), 4},
   {"stencilStoreOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilStoreOp, 24), 4},
   {"initialLayout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(initialLayout, 28), 4},
   {"finalLayout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(finalLayout, 32), 4},
   {0},
};
static const struct lf_schema attachment_description = {
   LF_NO_TYPE,
   SIZE(36), attachment_description_fields,
};
#undef T

#define T VkAttachmentReference
static const struct lf_field attachment_reference_fields[] = {
   {"attachment", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(attachment, 0), 4},
   {"layout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(layout, 4), 4},
   {0},
};
static const struct lf_schema attachment_reference = {
   LF_NO_TYPE,
   SIZE(8), attachment_reference_fields,
};
#undef T

#define T VkSubpassDescription
static const struct lf_field subpass_description_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 0), 4},
   {"pipelineBindPoint", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pipelineBindPoint, 4), 4},
   {"inputAttachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pInputAttachments, 16), 8, AT(inputAttachmentCount, 8), .schema = &attachment_reference},
   {"colorAttachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pColorAttachments, 32), 8, AT(colorAttachmentCount, 24), .schema = &attachment_reference},
   {"resolveAttachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pResolveAttachments, 40), 8, AT(colorAttachmentCount, 24), .schema = &attachment_reference},
   {"depthStencilAttachment", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pDepthStencilAttachment, 48), 8, .schema = &attachment_reference},
   {"preserveAttachments", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pPreserveAttachments, 64), 4, AT(preserveAttachmentCount, 56)},
   {0},
};
static const struct lf_schema subpass_description = {
   LF_NO_TYPE,
   SIZE(72), subpass_description_fields,
};
#undef T

#define T VkSubpassDependency
static const struct lf_field subpass_dependency_fields[] = {
   {"srcSubpass", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcSubpass, 0), 4},
   {"dstSubpass", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstSubpass, 4), 4},
   {"srcStageMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcStageMask, 8), 4},
   {"dstStageMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstStageMask, 12), 4},
   {"srcAccessMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcAccessMask, 16), 4},
   {"dstAccessMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstAccessMask, 20), 4},
   {"dependencyFlags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dependencyFlags, 24), 4},
   {0},
};
static const struct lf_schema subpass_dependency = {
   LF_NO_TYPE,
   SIZE(28), subpass_dependency_fields,
};
#undef T

#define T VkRenderPassCreateInfo
static const struct lf_field render_pass_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"attachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pAttachments, 24), 36, AT(attachmentCount, 20), .schema = &attachment_description},
   {"subpasses", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pSubpasses, 40), 72, AT(subpassCount, 32), .schema = &subpass_description},
   {"dependencies", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pDependencies, 56), 28, AT(dependencyCount, 48), .schema = &subpass_dependency},
   {0},
};
static const struct lf_schema render_pass_create_info = {
   VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
   SIZE(64), render_pass_create_info_fields,
};
#undef T

#define T VkAttachmentDescription2
static const struct lf_field attachment_description2_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"format", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(format, 20), 4},
   {"samples", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samples, 24), 4},
   {"loadOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(loadOp, 28), 4},
   {"storeOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(storeOp, 32), 4},
   {"stencilLoadOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilLoadOp, 36), 4},
   {"stencilStoreOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilStoreOp, 40), 4},
   {"initialLayout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(initialLayout, 44), 4},
   {"finalLayout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(finalLayout, 48), 4},
   {0},
};
static const struct lf_schema attachment_description2 = {
   CHECKED(1000109000, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2),
   SIZE(56), attachment_description2_fields,
};
#undef T

#define T VkAttachmentReference2
static const struct lf_field attachment_reference2_fields[] = {
   {"attachment", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(attachment, 16), 4},
   {"layout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(layout, 20), 4},
   {"aspectMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(aspectMask, 24), 4},
   {0},
};
static const struct lf_schema attachment_reference2 = {
   CHECKED(1000109001, VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2),
   SIZE(32), attachment_reference2_fields,
};
#undef T

#define T VkSubpassDescription2
static const struct lf_field subpass_description2_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"pipelineBindPoint", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pipelineBindPoint, 20), 4},
   {"viewMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(viewMask, 24), 4},
   {"inputAttachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pInputAttachments, 32), 32, AT(inputAttachmentCount, 28), .schema = &attachment_reference2},
   {"colorAttachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pColorAttachments, 48), 32, AT(colorAttachmentCount, 40), .schema = &attachment_reference2},
   {"resolveAttachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pResolveAttachments, 56), 32, AT(colorAttachmentCount, 40), .schema = &attachment_reference2},
   {"depthStencilAttachment", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pDepthStencilAttachment, 64), 32, .schema = &attachment_reference2},
   {"preserveAttachments", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pPreserveAttachments, 80), 4, AT(preserveAttachmentCount, 72)},
   {0},
};
static const struct lf_schema subpass_description2 = {
   CHECKED(1000109002, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2),
   SIZE(88), subpass_description2_fields,
};
#undef T

#define T VkSubpassDependency2
static const struct lf_field subpass_dependency2_fields[] = {
   {"srcSubpass", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcSubpass, 16), 4},
   {"dstSubpass", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstSubpass, 20), 4},
   {"srcStageMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcStageMask, 24), 4},
   {"dstStageMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstStageMask, 28), 4},
   {"srcAccessMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcAccessMask, 32), 4},
   {"dstAccessMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstAccessMask, 36), 4},
   {"dependencyFlags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dependencyFlags, 40), 4},
   {"viewOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(viewOffset, 44), 4},
   {0},
};
static const struct lf_schema subpass_dependency2 = {
   CHECKED(1000109003, VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2),
   SIZE(48), subpass_dependency2_fields,
};
#undef T

#define T VkRenderPassCreateInfo2
static const struct lf_field render_pass_create_info2_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"attachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pAttachments, 24), 56, AT(attachmentCount, 20), .schema = &attachment_description2},
   {"subpasses", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pSubpasses, 40), 88, AT(subpassCount, 32), .schema = &subpass_description2},
   {"dependencies", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pDependencies, 56), 48, AT(dependencyCount, 48), .schema = &subpass_dependency2},
   {"correlatedViewMasks", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pCorrelatedViewMasks, 72), 4, AT(correlatedViewMaskCount, 64)},
   {0},
};
static const struct lf_schema render_pass_create_info2 = {
   CHECKED(1000109004, VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2),
   SIZE(80), render_pass_create_info2_fields,
};
#undef T

#define T VkSpecializationMapEntry
static const struct lf_field specialization_map_entry_fields[] = {
   {"constantID", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(constantID, 0), 4},
   {"offset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(offset, 4), 4},
   {"size", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(size, 8), 8},
   {0},
};
static const struct lf_schema specialization_map_entry = {
   LF_NO_TYPE,
   SIZE(16), specialization_map_entry_fields,
};
#undef T

#define T VkSpecializationInfo
static const struct lf_field specialization_info_fields[] = {
   {"mapEntries", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pMapEntries, 8), 16, AT(mapEntryCount, 0), .schema = &specialization_map_entry},
   {"data", LF_FIELD_PLAIN, LF_VALUE_BASE64, AT(pData, 24), 8, AT(dataSize, 16)},
   {0},
};
static const struct lf_schema specialization_info = {
   LF_NO_TYPE,
   SIZE(32), specialization_info_fields,
};
#undef T

#define T VkPipelineShaderStageCreateInfo
static const struct lf_field pipeline_shader_stage_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"stage", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stage, 20), 4},
   {"module", LF_FIELD_PLAIN, LF_VALUE_HANDLE, AT(module, 24), 8, .tag = LF_FOSSIL_SHADER},
   {"name", LF_FIELD_PLAIN, LF_VALUE_STRING, AT(pName, 32), 8},
   {"specializationInfo", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pSpecializationInfo, 40), 32, .schema = &specialization_info},
   {0},
};
static const struct lf_schema pipeline_shader_stage_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
   SIZE(48), pipeline_shader_stage_create_info_fields,
};
#undef T

#define T VkVertexInputBindingDescription
static const struct lf_field vertex_input_binding_description_fields[] = {
   {"binding", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(binding, 0), 4},
   {"stride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stride, 4), 4},
   {"inputRate", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(inputRate, 8), 4},
   {0},
};
static const struct lf_schema vertex_input_binding_description = {
   LF_NO_TYPE,
   SIZE(12), vertex_input_binding_description_fields,
};
#undef T

#define T VkVertexInputAttributeDescription
static const struct lf_field vertex_input_attribute_description_fields[] = {
   {"location", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(location, 0), 4},
   {"binding", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(binding, 4), 4},
   {"format", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(format, 8), 4},
   {"offset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(offset, 12), 4},
   {0},
};
static const struct lf_schema vertex_input_attribute_description = {
   LF_NO_TYPE,
   SIZE(16), vertex_input_attribute_description_fields,
};
#undef T

#define T VkPipelineVertexInputStateCreateInfo
static const struct lf_field pipeline_vertex_input_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"bindings", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pVertexBindingDescriptions, 24), 12, AT(vertexBindingDescriptionCount, 20), .schema = &vertex_input_binding_description},
   {"attributes", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pVertexAttributeDescriptions, 40), 16, AT(vertexAttributeDescriptionCount, 32), .schema = &vertex_input_attribute_description},
   {0},
};
static const struct lf_schema pipeline_vertex_input_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
   SIZE(48), pipeline_vertex_input_state_create_info_fields,
};
#undef T

#define T VkPipelineInputAssemblyStateCreateInfo
static const struct lf_field pipeline_input_assembly_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"topology", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(topology, 20), 4},
   {"primitiveRestartEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(primitiveRestartEnable, 24), 4},
   {0},
};
static const struct lf_schema pipeline_input_assembly_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
   SIZE(32), pipeline_input_assembly_state_create_info_fields,
};
#undef T

#define T VkPipelineTessellationStateCreateInfo
static const struct lf_field pipeline_tessellation_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"patchControlPoints", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(patchControlPoints, 20), 4},
   {0},
};
static const struct lf_schema pipeline_tessellation_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
   SIZE(24), pipeline_tessellation_state_create_info_fields,
};
#undef T

#define T VkViewport
static const struct lf_field viewport_fields[] = {
   {"x", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(x, 0), 4},
   {"y", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(y, 4), 4},
   {"width", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(width, 8), 4},
   {"height", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(height, 12), 4},
   {"minDepth", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(minDepth, 16), 4},
   {"maxDepth", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(maxDepth, 20), 4},
   {0},
};
static const struct lf_schema viewport = {
   LF_NO_TYPE,
   SIZE(24), viewport_fields,
};
#undef T

#define T VkRect2D
static const struct lf_field rect2d_fields[] = {
   {"x", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(offset.x, 0), 4},
   {"y", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(offset.y, 4), 4},
   {"width", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(extent.width, 8), 4},
   {"height", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(extent.height, 12), 4},
   {0},
};
static const struct lf_schema rect2d = {
   LF_NO_TYPE,
   SIZE(16), rect2d_fields,
};
#undef T

#define T VkPipelineViewportStateCreateInfo
static const struct lf_field pipeline_viewport_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"viewportCount", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(viewportCount, 20), 4},
   {"viewports", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pViewports, 24), 24, AT(viewportCount, 20), .schema = &viewport},
   {"scissorCount", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(scissorCount, 32), 4},
   {"scissors", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pScissors, 40), 16, AT(scissorCount, 32), .schema = &rect2d},
   {0},
};
static const struct lf_schema pipeline_viewport_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
   SIZE(48), pipeline_viewport_state_create_info_fields,
};
#undef T

#define T VkPipelineRasterizationStateCreateInfo
static const struct lf_field pipeline_rasterization_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"depthClampEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthClampEnable, 20), 4},
   {"rasterizerDiscardEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(rasterizerDiscardEnable, 24), 4},
   {"polygonMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(polygonMode, 28), 4},
   {"cullMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(cullMode, 32), 4},
   {"frontFace", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(frontFace, 36), 4},
   {"depthBiasEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthBiasEnable, 40), 4},
   {"depthBiasConstantFactor", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(depthBiasConstantFactor, 44), 4},
   {"depthBiasClamp", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(depthBiasClamp, 48), 4},
   {"depthBiasSlopeFactor", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(depthBiasSlopeFactor, 52), 4},
   {"lineWidth", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(lineWidth, 56), 4},
   {0},
};
static const struct lf_schema pipeline_rasterization_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
   SIZE(64), pipeline_rasterization_state_create_info_fields,
};
#undef T

#define T VkPipelineMultisampleStateCreateInfo
static const struct lf_field pipeline_multisample_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"rasterizationSamples", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(rasterizationSamples, 20), 4},
   {"sampleShadingEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(sampleShadingEnable, 24), 4},
   {"minSampleShading", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(minSampleShading, 28), 4},
   {"sampleMask", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pSampleMask, 32), 4, LF_NO_COUNT},
   {"alphaToCoverageEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(alphaToCoverageEnable, 40), 4},
   {"alphaToOneEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(alphaToOneEnable, 44), 4},
   {0},
};
static const struct lf_schema pipeline_multisample_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
   SIZE(48), pipeline_multisample_state_create_info_fields,
};
#undef T

#define T VkStencilOpState
static const struct lf_field stencil_op_state_fields[] = {
   {"failOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(failOp, 0), 4},
   {"passOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(passOp, 4), 4},
   {"depthFailOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthFailOp, 8), 4},
   {"compareOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(compareOp, 12), 4},
   {"compareMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(compareMask, 16), 4},
   {"writeMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(writeMask, 20), 4},
   {"reference", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(reference, 24), 4},
   {0},
};
static const struct lf_schema stencil_op_state = {
   LF_NO_TYPE,
   SIZE(28), stencil_op_state_fields,
};
#undef T

#define T VkPipelineDepthStencilStateCreateInfo
static const struct lf_field pipeline_depth_stencil_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"depthTestEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthTestEnable, 20), 4},
   {"depthWriteEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthWriteEnable, 24), 4},
   {"depthCompareOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthCompareOp, 28), 4},
   {"depthBoundsTestEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthBoundsTestEnable, 32), 4},
   {"stencilTestEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilTestEnable, 36), 4},
   {"front", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(front, 40), 28, .schema = &stencil_op_state},
   {"back", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(back, 68), 28, .schema = &stencil_op_state},
   {"minDepthBounds", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(minDepthBounds, 96), 4},
   {"maxDepthBounds", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(maxDepthBounds, 100), 4},
   {0},
};
static const struct lf_schema pipeline_depth_stencil_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
   SIZE(104), pipeline_depth_stencil_state_create_info_fields,
};
#undef T

#define T VkPipelineColorBlendAttachmentState
static const struct lf_field pipeline_color_blend_attachment_state_fields[] = {
   {"blendEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(blendEnable, 0), 4},
   {"srcColorBlendFactor", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcColorBlendFactor, 4), 4},
   {"dstColorBlendFactor", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstColorBlendFactor, 8), 4},
   {"colorBlendOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(colorBlendOp, 12), 4},
   {"srcAlphaBlendFactor", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcAlphaBlendFactor, 16), 4},
   {"dstAlphaBlendFactor", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstAlphaBlendFactor, 20), 4},
   {"alphaBlendOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(alphaBlendOp, 24), 4},
   {"colorWriteMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(colorWriteMask, 28), 4},
   {0},
};
static const struct lf_schema pipeline_color_blend_attachment_state = {
   LF_NO_TYPE,
   SIZE(32), pipeline_color_blend_attachment_state_fields,
};
#undef T

#define T VkPipelineColorBlendStateCreateInfo
static const struct lf_field pipeline_color_blend_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"logicOpEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(logicOpEnable, 20), 4},
   {"logicOp", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(logicOp, 24), 4},
   {"attachments", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pAttachments, 32), 32, AT(attachmentCount, 28), .schema = &pipeline_color_blend_attachment_state},
   {"blendConstants", LF_FIELD_FIXED, LF_VALUE_FLOAT, AT(blendConstants, 40), 4, 4},
   {0},
};
static const struct lf_schema pipeline_color_blend_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
   SIZE(56), pipeline_color_blend_state_create_info_fields,
};
#undef T

#define T VkPipelineDynamicStateCreateInfo
static const struct lf_field pipeline_dynamic_state_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"dynamicState", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pDynamicStates, 24), 4, AT(dynamicStateCount, 20)},
   {0},
};
static const struct lf_schema pipeline_dynamic_state_create_info = {
   VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
   SIZE(32), pipeline_dynamic_state_create_info_fields,
};
#undef T

#define T VkGraphicsPipelineCreateInfo
static const struct lf_field graphics_pipeline_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"stages", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pStages, 24), 48, AT(stageCount, 20), .schema = &pipeline_shader_stage_create_info},
   {"vertexInputState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pVertexInputState, 32), 48, .schema = &pipeline_vertex_input_state_create_info},
   {"inputAssemblyState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pInputAssemblyState, 40), 32, .schema = &pipeline_input_assembly_state_create_info},
   {"tessellationState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pTessellationState, 48), 24, .schema = &pipeline_tessellation_state_create_info},
   {"viewportState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pViewportState, 56), 48, .schema = &pipeline_viewport_state_create_info},
   {"rasterizationState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pRasterizationState, 64), 64, .schema = &pipeline_rasterization_state_create_info},
   {"multisampleState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pMultisampleState, 72), 48, .schema = &pipeline_multisample_state_create_info},
   {"depthStencilState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pDepthStencilState, 80), 104, .schema = &pipeline_depth_stencil_state_create_info},
   {"colorBlendState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pColorBlendState, 88), 56, .schema = &pipeline_color_blend_state_create_info},
   {"dynamicState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pDynamicState, 96), 32, .schema = &pipeline_dynamic_state_create_info},
   {"layout", LF_FIELD_PLAIN, LF_VALUE_HANDLE, AT(layout, 104), 8, .tag = LF_FOSSIL_PIPELINE_LAYOUT},
   {"renderPass", LF_FIELD_PLAIN, LF_VALUE_HANDLE, AT(renderPass, 112), 8, .tag = LF_FOSSIL_RENDER_PASS},
   {"subpass", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(subpass, 120), 4},
   {0},
};
static const struct lf_schema graphics_pipeline_create_info = {
   VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
   SIZE(144), graphics_pipeline_create_info_fields,
};
#undef T

#define T VkComputePipelineCreateInfo
static const struct lf_field compute_pipeline_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"stage", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(stage, 24), 48, .schema = &pipeline_shader_stage_create_info},
   {"layout", LF_FIELD_PLAIN, LF_VALUE_HANDLE, AT(layout, 72), 8, .tag = LF_FOSSIL_PIPELINE_LAYOUT},
   {0},
};
static const struct lf_schema compute_pipeline_create_info = {
   VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
   SIZE(96), compute_pipeline_create_info_fields,
};
#undef T

#define T VkRayTracingShaderGroupCreateInfoKHR
static const struct lf_field ray_tracing_shader_group_create_info_khr_fields[] = {
   {"type", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(type, 16), 4},
   {"generalShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(generalShader, 20), 4},
   {"closestHitShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(closestHitShader, 24), 4},
   {"anyHitShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(anyHitShader, 28), 4},
   {"intersectionShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(intersectionShader, 32), 4},
   {0},
};
static const struct lf_schema ray_tracing_shader_group_create_info_khr = {
   CHECKED(1000150016, VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR),
   SIZE(48), ray_tracing_shader_group_create_info_khr_fields,
};
#undef T

#define T VkPipelineLibraryCreateInfoKHR
static const struct lf_field pipeline_library_create_info_khr_fields[] = {
   {"libraries", LF_FIELD_ARRAY, LF_VALUE_HANDLE, AT(pLibraries, 24), 8, AT(libraryCount, 16), .tag = LF_FOSSIL_GRAPHICS},
   {0},
};
static const struct lf_schema pipeline_library_create_info_khr = {
   CHECKED(1000290000, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR),
   SIZE(32), pipeline_library_create_info_khr_fields,
};
#undef T

#define T VkRayTracingPipelineInterfaceCreateInfoKHR
static const struct lf_field ray_tracing_pipeline_interface_create_info_khr_fields[] = {
   {"maxPipelineRayPayloadSize", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(maxPipelineRayPayloadSize, 16), 4},
   {"maxPipelineRayHitAttributeSize", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(maxPipelineRayHitAttributeSize, 20), 4},
   {0},
};
static const struct lf_schema ray_tracing_pipeline_interface_create_info_khr = {
   CHECKED(1000150018, VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_INTERFACE_CREATE_INFO_KHR),
   SIZE(24), ray_tracing_pipeline_interface_create_info_khr_fields,
};
#undef T

#define T VkRayTracingPipelineCreateInfoKHR
static const struct lf_field ray_tracing_pipeline_create_info_khr_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"stages", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pStages, 24), 48, AT(stageCount, 20), .schema = &pipeline_shader_stage_create_info},
   {"groups", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pGroups, 40), 48, AT(groupCount, 32), .schema = &ray_tracing_shader_group_create_info_khr},
   {"maxPipelineRayRecursionDepth", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(maxPipelineRayRecursionDepth, 48), 4},
   {"libraryInfo", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pLibraryInfo, 56), 32, .schema = &pipeline_library_create_info_khr},
   {"libraryInterface", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pLibraryInterface, 64), 24, .schema = &ray_tracing_pipeline_interface_create_info_khr},
   {"dynamicState", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pDynamicState, 72), 32, .schema = &pipeline_dynamic_state_create_info},
   {"layout", LF_FIELD_PLAIN, LF_VALUE_HANDLE, AT(layout, 80), 8, .tag = LF_FOSSIL_PIPELINE_LAYOUT},
   {0},
};
static const struct lf_schema ray_tracing_pipeline_create_info_khr = {
   CHECKED(1000150015, VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR),
   SIZE(104), ray_tracing_pipeline_create_info_khr_fields,
};
#undef T

#define T VkAttachmentDescriptionStencilLayout
static const struct lf_field attachment_description_stencil_layout_fields[] = {
   {"stencilInitialLayout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilInitialLayout, 16), 4},
   {"stencilFinalLayout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilFinalLayout, 20), 4},
   {0},
};
static const struct lf_schema attachment_description_stencil_layout = {
   CHECKED(1000241002, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT),
   SIZE(24), attachment_description_stencil_layout_fields,
};
#undef T

#define T VkAttachmentReferenceStencilLayout
static const struct lf_field attachment_reference_stencil_layout_fields[] = {
   {"stencilLayout", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilLayout, 16), 4},
   {0},
};
static const struct lf_schema attachment_reference_stencil_layout = {
   CHECKED(1000241001, VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_STENCIL_LAYOUT),
   SIZE(24), attachment_reference_stencil_layout_fields,
};
#undef T

#define T VkCustomResolveCreateInfoEXT
static const struct lf_field custom_resolve_create_info_ext_fields[] = {
   {"customResolve", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(customResolve, 16), 4},
   {"colorAttachmentFormats", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pColorAttachmentFormats, 24), 4, AT(colorAttachmentCount, 20)},
   {"depthAttachmentFormat", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthAttachmentFormat, 32), 4},
   {"stencilAttachmentFormat", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilAttachmentFormat, 36), 4},
   {0},
};
static const struct lf_schema custom_resolve_create_info_ext = {
   CHECKED(1000628002, VK_STRUCTURE_TYPE_CUSTOM_RESOLVE_CREATE_INFO_EXT),
   SIZE(40), custom_resolve_create_info_ext_fields,
};
#undef T

#define T VkDepthBiasRepresentationInfoEXT
static const struct lf_field depth_bias_representation_info_ext_fields[] = {
   {"depthBiasRepresentation", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthBiasRepresentation, 16), 4},
   {"depthBiasExact", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthBiasExact, 20), 4},
   {0},
};
static const struct lf_schema depth_bias_representation_info_ext = {
   CHECKED(1000283002, VK_STRUCTURE_TYPE_DEPTH_BIAS_REPRESENTATION_INFO_EXT),
   SIZE(24), depth_bias_representation_info_ext_fields,
};
#undef T

#define T VkDescriptorSetLayoutBindingFlagsCreateInfo
static const struct lf_field descriptor_set_layout_binding_flags_create_info_fields[] = {
   {"bindingFlags", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pBindingFlags, 24), 4, AT(bindingCount, 16)},
   {0},
};
static const struct lf_schema descriptor_set_layout_binding_flags_create_info = {
   CHECKED(1000161000, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO),
   SIZE(32), descriptor_set_layout_binding_flags_create_info_fields,
};
#undef T

#define T VkExtent2D
static const struct lf_field extent2d_fields[] = {
   {"width", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(width, 0), 4},
   {"height", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(height, 4), 4},
   {0},
};
static const struct lf_schema extent2d = {
   LF_NO_TYPE,
   SIZE(8), extent2d_fields,
};
#undef T

#define T VkFragmentShadingRateAttachmentInfoKHR
static const struct lf_field fragment_shading_rate_attachment_info_khr_fields[] = {
   {"fragmentShadingRateAttachment", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pFragmentShadingRateAttachment, 16), 32, .schema = &attachment_reference2},
   {"shadingRateAttachmentTexelSize", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(shadingRateAttachmentTexelSize, 24), 8, .schema = &extent2d},
   {0},
};
static const struct lf_schema fragment_shading_rate_attachment_info_khr = {
   CHECKED(1000226000, VK_STRUCTURE_TYPE_FRAGMENT_SHADING_RATE_ATTACHMENT_INFO_KHR),
   SIZE(32), fragment_shading_rate_attachment_info_khr_fields,
};
#undef T

#define T VkGraphicsPipelineLibraryCreateInfoEXT
static const struct lf_field graphics_pipeline_library_create_info_ext_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {0},
};
static const struct lf_schema graphics_pipeline_library_create_info_ext = {
   CHECKED(1000320002, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT),
   SIZE(24), graphics_pipeline_library_create_info_ext_fields,
};
#undef T

#define T VkMemoryBarrier2
static const struct lf_field memory_barrier2_fields[] = {
   {"srcStageMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcStageMask, 16), 8},
   {"srcAccessMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcAccessMask, 24), 8},
   {"dstStageMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstStageMask, 32), 8},
   {"dstAccessMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstAccessMask, 40), 8},
   {0},
};
static const struct lf_schema memory_barrier2 = {
   CHECKED(1000314000, VK_STRUCTURE_TYPE_MEMORY_BARRIER_2),
   SIZE(48), memory_barrier2_fields,
};
#undef T

#define T VkMultisampledRenderToSingleSampledInfoEXT
static const struct lf_field multisampled_render_to_single_sampled_info_ext_fields[] = {
   {"multisampledRenderToSingleSampledEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(multisampledRenderToSingleSampledEnable, 16), 4},
   {"rasterizationSamples", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(rasterizationSamples, 20), 4},
   {0},
};
static const struct lf_schema multisampled_render_to_single_sampled_info_ext = {
   CHECKED(1000376002, VK_STRUCTURE_TYPE_MULTISAMPLED_RENDER_TO_SINGLE_SAMPLED_INFO_EXT),
   SIZE(24), multisampled_render_to_single_sampled_info_ext_fields,
};
#undef T

#define T VkMutableDescriptorTypeListEXT
static const struct lf_field mutable_descriptor_type_list_ext_fields[] = {
   {"descriptorTypes", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pDescriptorTypes, 8), 4, AT(descriptorTypeCount, 0)},
   {0},
};
static const struct lf_schema mutable_descriptor_type_list_ext = {
   LF_NO_TYPE,
   SIZE(16), mutable_descriptor_type_list_ext_fields,
};
#undef T

#define T VkMutableDescriptorTypeCreateInfoEXT
static const struct lf_field mutable_descriptor_type_create_info_ext_fields[] = {
   {"mutableDescriptorTypeLists", LF_FIELD_ARRAY, LF_VALUE_LIST, AT(pMutableDescriptorTypeLists, 24), 16, AT(mutableDescriptorTypeListCount, 16), .schema = &mutable_descriptor_type_list_ext},
   {0},
};
static const struct lf_schema mutable_descriptor_type_create_info_ext = {
   CHECKED(1000351002, VK_STRUCTURE_TYPE_MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_EXT),
   SIZE(32), mutable_descriptor_type_create_info_ext_fields,
};
#undef T

#define T VkPipelineColorBlendAdvancedStateCreateInfoEXT
static const struct lf_field pipeline_color_blend_advanced_state_create_info_ext_fields[] = {
   {"srcPremultiplied", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srcPremultiplied, 16), 4},
   {"dstPremultiplied", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(dstPremultiplied, 20), 4},
   {"blendOverlap", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(blendOverlap, 24), 4},
   {0},
};
static const struct lf_schema pipeline_color_blend_advanced_state_create_info_ext = {
   CHECKED(1000148002, VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_ADVANCED_STATE_CREATE_INFO_EXT),
   SIZE(32), pipeline_color_blend_advanced_state_create_info_ext_fields,
};
#undef T

#define T VkPipelineColorWriteCreateInfoEXT
static const struct lf_field pipeline_color_write_create_info_ext_fields[] = {
   {"attachmentCount", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(attachmentCount, 16), 4},
   {"colorWriteEnables", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pColorWriteEnables, 24), 4, AT(attachmentCount, 16)},
   {0},
};
static const struct lf_schema pipeline_color_write_create_info_ext = {
   CHECKED(1000381001, VK_STRUCTURE_TYPE_PIPELINE_COLOR_WRITE_CREATE_INFO_EXT),
   SIZE(32), pipeline_color_write_create_info_ext_fields,
};
#undef T

#define T VkPipelineCreateFlags2CreateInfo
static const struct lf_field pipeline_create_flags2_create_info_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 8},
   {0},
};
static const struct lf_schema pipeline_create_flags2_create_info = {
   CHECKED(1000470005, VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO),
   SIZE(24), pipeline_create_flags2_create_info_fields,
};
#undef T

#define T VkPipelineDiscardRectangleStateCreateInfoEXT
static const struct lf_field pipeline_discard_rectangle_state_create_info_ext_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"discardRectangleMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(discardRectangleMode, 20), 4},
   {"discardRectangleCount", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(discardRectangleCount, 24), 4},
   {"discardRectangles", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pDiscardRectangles, 32), 16, AT(discardRectangleCount, 24), .schema = &rect2d},
   {0},
};
static const struct lf_schema pipeline_discard_rectangle_state_create_info_ext = {
   CHECKED(1000099001, VK_STRUCTURE_TYPE_PIPELINE_DISCARD_RECTANGLE_STATE_CREATE_INFO_EXT),
   SIZE(40), pipeline_discard_rectangle_state_create_info_ext_fields,
};
#undef T

#define T VkPipelineFragmentDensityMapLayeredCreateInfoVALVE
static const struct lf_field pipeline_fragment_density_map_layered_create_info_valve_fields[] = {
   {"maxFragmentDensityMapLayers", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(maxFragmentDensityMapLayers, 16), 4},
   {0},
};
static const struct lf_schema pipeline_fragment_density_map_layered_create_info_valve = {
   CHECKED(1000611002, VK_STRUCTURE_TYPE_PIPELINE_FRAGMENT_DENSITY_MAP_LAYERED_CREATE_INFO_VALVE),
   SIZE(24), pipeline_fragment_density_map_layered_create_info_valve_fields,
};
#undef T

#define T VkPipelineFragmentShadingRateStateCreateInfoKHR
static const struct lf_field pipeline_fragment_shading_rate_state_create_info_khr_fields[] = {
   {"fragmentSize", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(fragmentSize, 16), 8, .schema = &extent2d},
   {"combinerOps", LF_FIELD_FIXED, LF_VALUE_INTEGER, AT(combinerOps, 24), 4, 2},
   {0},
};
static const struct lf_schema pipeline_fragment_shading_rate_state_create_info_khr = {
   CHECKED(1000226001, VK_STRUCTURE_TYPE_PIPELINE_FRAGMENT_SHADING_RATE_STATE_CREATE_INFO_KHR),
   SIZE(32), pipeline_fragment_shading_rate_state_create_info_khr_fields,
};
#undef T

#define T VkPipelineRasterizationConservativeStateCreateInfoEXT
static const struct lf_field pipeline_rasterization_conservative_state_create_info_ext_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"conservativeRasterizationMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(conservativeRasterizationMode, 20), 4},
   {"extraPrimitiveOverestimationSize", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(extraPrimitiveOverestimationSize, 24), 4},
   {0},
};
static const struct lf_schema pipeline_rasterization_conservative_state_create_info_ext = {
   CHECKED(1000101001, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_CONSERVATIVE_STATE_CREATE_INFO_EXT),
   SIZE(32), pipeline_rasterization_conservative_state_create_info_ext_fields,
};
#undef T

#define T VkPipelineRasterizationDepthClipStateCreateInfoEXT
static const struct lf_field pipeline_rasterization_depth_clip_state_create_info_ext_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"depthClipEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthClipEnable, 20), 4},
   {0},
};
static const struct lf_schema pipeline_rasterization_depth_clip_state_create_info_ext = {
   CHECKED(1000102001, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_DEPTH_CLIP_STATE_CREATE_INFO_EXT),
   SIZE(24), pipeline_rasterization_depth_clip_state_create_info_ext_fields,
};
#undef T

#define T VkPipelineRasterizationLineStateCreateInfo
static const struct lf_field pipeline_rasterization_line_state_create_info_fields[] = {
   {"lineRasterizationMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(lineRasterizationMode, 16), 4},
   {"stippledLineEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stippledLineEnable, 20), 4},
   {"lineStippleFactor", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(lineStippleFactor, 24), 4},
   {"lineStipplePattern", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(lineStipplePattern, 28), 2},
   {0},
};
static const struct lf_schema pipeline_rasterization_line_state_create_info = {
   CHECKED(1000259001, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO),
   SIZE(32), pipeline_rasterization_line_state_create_info_fields,
};
#undef T

#define T VkPipelineRasterizationProvokingVertexStateCreateInfoEXT
static const struct lf_field pipeline_rasterization_provoking_vertex_state_create_info_ext_fields[] = {
   {"provokingVertexMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(provokingVertexMode, 16), 4},
   {0},
};
static const struct lf_schema pipeline_rasterization_provoking_vertex_state_create_info_ext = {
   CHECKED(1000254001, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT),
   SIZE(24), pipeline_rasterization_provoking_vertex_state_create_info_ext_fields,
};
#undef T

#define T VkPipelineRasterizationStateStreamCreateInfoEXT
static const struct lf_field pipeline_rasterization_state_stream_create_info_ext_fields[] = {
   {"flags", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(flags, 16), 4},
   {"rasterizationStream", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(rasterizationStream, 20), 4},
   {0},
};
static const struct lf_schema pipeline_rasterization_state_stream_create_info_ext = {
   CHECKED(1000028002, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_STREAM_CREATE_INFO_EXT),
   SIZE(24), pipeline_rasterization_state_stream_create_info_ext_fields,
};
#undef T

#define T VkPipelineRenderingCreateInfo
static const struct lf_field pipeline_rendering_create_info_fields[] = {
   {"viewMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(viewMask, 16), 4},
   {"colorAttachmentFormats", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pColorAttachmentFormats, 24), 4, AT(colorAttachmentCount, 20)},
   {"depthAttachmentFormat", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthAttachmentFormat, 32), 4},
   {"stencilAttachmentFormat", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilAttachmentFormat, 36), 4},
   {0},
};
static const struct lf_schema pipeline_rendering_create_info = {
   CHECKED(1000044002, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO),
   SIZE(40), pipeline_rendering_create_info_fields,
};
#undef T

#define T VkPipelineRobustnessCreateInfo
static const struct lf_field pipeline_robustness_create_info_fields[] = {
   {"storageBuffers", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(storageBuffers, 16), 4},
   {"uniformBuffers", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(uniformBuffers, 20), 4},
   {"vertexInputs", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(vertexInputs, 24), 4},
   {"images", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(images, 28), 4},
   {0},
};
static const struct lf_schema pipeline_robustness_create_info = {
   CHECKED(1000068000, VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO),
   SIZE(32), pipeline_robustness_create_info_fields,
};
#undef T

#define T VkSampleLocationEXT
static const struct lf_field sample_location_ext_fields[] = {
   {"x", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(x, 0), 4},
   {"y", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(y, 4), 4},
   {0},
};
static const struct lf_schema sample_location_ext = {
   LF_NO_TYPE,
   SIZE(8), sample_location_ext_fields,
};
#undef T

#define T VkSampleLocationsInfoEXT
static const struct lf_field sample_locations_info_ext_fields[] = {
   {"sampleLocationsPerPixel", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(sampleLocationsPerPixel, 16), 4},
   {"sampleLocationGridSize", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(sampleLocationGridSize, 20), 8, .schema = &extent2d},
   {"sampleLocations", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pSampleLocations, 32), 8, AT(sampleLocationsCount, 28), .schema = &sample_location_ext},
   {0},
};
static const struct lf_schema sample_locations_info_ext = {
   CHECKED(1000143000, VK_STRUCTURE_TYPE_SAMPLE_LOCATIONS_INFO_EXT),
   SIZE(40), sample_locations_info_ext_fields,
};
#undef T

#define T VkPipelineSampleLocationsStateCreateInfoEXT
static const struct lf_field pipeline_sample_locations_state_create_info_ext_fields[] = {
   {"sampleLocationsEnable", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(sampleLocationsEnable, 16), 4},
   {"sampleLocationsInfo", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(sampleLocationsInfo, 24), 40, .schema = &sample_locations_info_ext},
   {0},
};
static const struct lf_schema pipeline_sample_locations_state_create_info_ext = {
   CHECKED(1000143002, VK_STRUCTURE_TYPE_PIPELINE_SAMPLE_LOCATIONS_STATE_CREATE_INFO_EXT),
   SIZE(64), pipeline_sample_locations_state_create_info_ext_fields,
};
#undef T

#define T VkPipelineShaderStageRequiredSubgroupSizeCreateInfo
static const struct lf_field pipeline_shader_stage_required_subgroup_size_create_info_fields[] = {
   {"requiredSubgroupSize", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(requiredSubgroupSize, 16), 4},
   {0},
};
static const struct lf_schema pipeline_shader_stage_required_subgroup_size_create_info = {
   CHECKED(1000225001, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO),
   SIZE(24), pipeline_shader_stage_required_subgroup_size_create_info_fields,
};
#undef T

#define T VkPipelineTessellationDomainOriginStateCreateInfo
static const struct lf_field pipeline_tessellation_domain_origin_state_create_info_fields[] = {
   {"domainOrigin", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(domainOrigin, 16), 4},
   {0},
};
static const struct lf_schema pipeline_tessellation_domain_origin_state_create_info = {
   CHECKED(1000117003, VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO),
   SIZE(24), pipeline_tessellation_domain_origin_state_create_info_fields,
};
#undef T

#define T VkVertexInputBindingDivisorDescription
static const struct lf_field vertex_input_binding_divisor_description_fields[] = {
   {"binding", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(binding, 0), 4},
   {"divisor", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(divisor, 4), 4},
   {0},
};
static const struct lf_schema vertex_input_binding_divisor_description = {
   LF_NO_TYPE,
   SIZE(8), vertex_input_binding_divisor_description_fields,
};
#undef T

#define T VkPipelineVertexInputDivisorStateCreateInfo
static const struct lf_field pipeline_vertex_input_divisor_state_create_info_fields[] = {
   {"vertexBindingDivisors", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pVertexBindingDivisors, 24), 8, AT(vertexBindingDivisorCount, 16), .schema = &vertex_input_binding_divisor_description},
   {0},
};
static const struct lf_schema pipeline_vertex_input_divisor_state_create_info = {
   CHECKED(1000190001, VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO),
   SIZE(32), pipeline_vertex_input_divisor_state_create_info_fields,
};
#undef T

#define T VkDepthClampRangeEXT
static const struct lf_field depth_clamp_range_ext_fields[] = {
   {"minDepthClamp", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(minDepthClamp, 0), 4},
   {"maxDepthClamp", LF_FIELD_PLAIN, LF_VALUE_FLOAT, AT(maxDepthClamp, 4), 4},
   {0},
};
static const struct lf_schema depth_clamp_range_ext = {
   LF_NO_TYPE,
   SIZE(8), depth_clamp_range_ext_fields,
};
#undef T

#define T VkPipelineViewportDepthClampControlCreateInfoEXT
static const struct lf_field pipeline_viewport_depth_clamp_control_create_info_ext_fields[] = {
   {"depthClampMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthClampMode, 16), 4},
   {"depthClampRange", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pDepthClampRange, 24), 8, .schema = &depth_clamp_range_ext},
   {0},
};
static const struct lf_schema pipeline_viewport_depth_clamp_control_create_info_ext = {
   CHECKED(1000582001, VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLAMP_CONTROL_CREATE_INFO_EXT),
   SIZE(32), pipeline_viewport_depth_clamp_control_create_info_ext_fields,
};
#undef T

#define T VkPipelineViewportDepthClipControlCreateInfoEXT
static const struct lf_field pipeline_viewport_depth_clip_control_create_info_ext_fields[] = {
   {"negativeOneToOne", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(negativeOneToOne, 16), 4},
   {0},
};
static const struct lf_schema pipeline_viewport_depth_clip_control_create_info_ext = {
   CHECKED(1000355001, VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT),
   SIZE(24), pipeline_viewport_depth_clip_control_create_info_ext_fields,
};
#undef T

#define T VkRayTracingPipelineClusterAccelerationStructureCreateInfoNV
static const struct lf_field ray_tracing_pipeline_cluster_acceleration_structure_create_info_nv_fields[] = {
   {"allowClusterAccelerationStructure", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(allowClusterAccelerationStructure, 16), 4},
   {0},
};
static const struct lf_schema ray_tracing_pipeline_cluster_acceleration_structure_create_info_nv = {
   CHECKED(1000569007, VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CLUSTER_ACCELERATION_STRUCTURE_CREATE_INFO_NV),
   SIZE(24), ray_tracing_pipeline_cluster_acceleration_structure_create_info_nv_fields,
};
#undef T

#define T VkRenderPassCreationControlEXT
static const struct lf_field render_pass_creation_control_ext_fields[] = {
   {"disallowMerging", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(disallowMerging, 16), 4},
   {0},
};
static const struct lf_schema render_pass_creation_control_ext = {
   CHECKED(1000458001, VK_STRUCTURE_TYPE_RENDER_PASS_CREATION_CONTROL_EXT),
   SIZE(24), render_pass_creation_control_ext_fields,
};
#undef T

#define T VkRenderPassFragmentDensityMapCreateInfoEXT
static const struct lf_field render_pass_fragment_density_map_create_info_ext_fields[] = {
   {"fragmentDensityMapAttachment", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(fragmentDensityMapAttachment, 16), 8, .schema = &attachment_reference},
   {0},
};
static const struct lf_schema render_pass_fragment_density_map_create_info_ext = {
   CHECKED(1000218002, VK_STRUCTURE_TYPE_RENDER_PASS_FRAGMENT_DENSITY_MAP_CREATE_INFO_EXT),
   SIZE(24), render_pass_fragment_density_map_create_info_ext_fields,
};
#undef T

#define T VkInputAttachmentAspectReference
static const struct lf_field input_attachment_aspect_reference_fields[] = {
   {"subpass", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(subpass, 0), 4},
   {"inputAttachmentIndex", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(inputAttachmentIndex, 4), 4},
   {"aspectMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(aspectMask, 8), 4},
   {0},
};
static const struct lf_schema input_attachment_aspect_reference = {
   LF_NO_TYPE,
   SIZE(12), input_attachment_aspect_reference_fields,
};
#undef T

#define T VkRenderPassInputAttachmentAspectCreateInfo
static const struct lf_field render_pass_input_attachment_aspect_create_info_fields[] = {
   {"aspectReferences", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pAspectReferences, 24), 12, AT(aspectReferenceCount, 16), .schema = &input_attachment_aspect_reference},
   {0},
};
static const struct lf_schema render_pass_input_attachment_aspect_create_info = {
   CHECKED(1000117001, VK_STRUCTURE_TYPE_RENDER_PASS_INPUT_ATTACHMENT_ASPECT_CREATE_INFO),
   SIZE(32), render_pass_input_attachment_aspect_create_info_fields,
};
#undef T

#define T VkRenderPassMultiviewCreateInfo
static const struct lf_field render_pass_multiview_create_info_fields[] = {
   {"viewMasks", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pViewMasks, 24), 4, AT(subpassCount, 16)},
   {"viewOffsets", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pViewOffsets, 40), 4, AT(dependencyCount, 32)},
   {"correlationMasks", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pCorrelationMasks, 56), 4, AT(correlationMaskCount, 48)},
   {0},
};
static const struct lf_schema render_pass_multiview_create_info = {
   CHECKED(1000053000, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO),
   SIZE(64), render_pass_multiview_create_info_fields,
};
#undef T

#define T VkRenderingAttachmentLocationInfo
static const struct lf_field rendering_attachment_location_info_fields[] = {
   {"colorAttachmentCount", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(colorAttachmentCount, 16), 4},
   {"colorAttachmentLocations", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pColorAttachmentLocations, 24), 4, AT(colorAttachmentCount, 16)},
   {0},
};
static const struct lf_schema rendering_attachment_location_info = {
   CHECKED(1000232001, VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_LOCATION_INFO),
   SIZE(32), rendering_attachment_location_info_fields,
};
#undef T

#define T VkRenderingInputAttachmentIndexInfo
static const struct lf_field rendering_input_attachment_index_info_fields[] = {
   {"colorAttachmentCount", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(colorAttachmentCount, 16), 4},
   {"colorAttachmentInputIndices", LF_FIELD_ARRAY, LF_VALUE_INTEGER, AT(pColorAttachmentInputIndices, 24), 4, AT(colorAttachmentCount, 16)},
   {"depthInputAttachmentIndex", LF_FIELD_POINTER, LF_VALUE_INTEGER, AT(pDepthInputAttachmentIndex, 32), 4},
   {"stencilInputAttachmentIndex", LF_FIELD_POINTER, LF_VALUE_INTEGER, AT(pStencilInputAttachmentIndex, 40), 4},
   {0},
};
static const struct lf_schema rendering_input_attachment_index_info = {
   CHECKED(1000232002, VK_STRUCTURE_TYPE_RENDERING_INPUT_ATTACHMENT_INDEX_INFO),
   SIZE(48), rendering_input_attachment_index_info_fields,
};
#undef T

#define T VkComponentMapping
static const struct lf_field component_mapping_fields[] = {
   {"r", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(r, 0), 4},
   {"g", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(g, 4), 4},
   {"b", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(b, 8), 4},
   {"a", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(a, 12), 4},
   {0},
};
static const struct lf_schema component_mapping = {
   LF_NO_TYPE,
   SIZE(16), component_mapping_fields,
};
#undef T

#define T VkSamplerBorderColorComponentMappingCreateInfoEXT
static const struct lf_field sampler_border_color_component_mapping_create_info_ext_fields[] = {
   {"components", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(components, 16), 16, .schema = &component_mapping},
   {"srgb", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(srgb, 32), 4},
   {0},
};
static const struct lf_schema sampler_border_color_component_mapping_create_info_ext = {
   CHECKED(1000411001, VK_STRUCTURE_TYPE_SAMPLER_BORDER_COLOR_COMPONENT_MAPPING_CREATE_INFO_EXT),
   SIZE(40), sampler_border_color_component_mapping_create_info_ext_fields,
};
#undef T

#define T VkSamplerCustomBorderColorCreateInfoEXT
static const struct lf_field sampler_custom_border_color_create_info_ext_fields[] = {
   {"customBorderColor", LF_FIELD_FIXED, LF_VALUE_INTEGER, AT(customBorderColor, 16), 4, 4},
   {"format", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(format, 32), 4},
   {0},
};
static const struct lf_schema sampler_custom_border_color_create_info_ext = {
   CHECKED(1000287000, VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT),
   SIZE(40), sampler_custom_border_color_create_info_ext_fields,
};
#undef T

#define T VkSamplerReductionModeCreateInfo
static const struct lf_field sampler_reduction_mode_create_info_fields[] = {
   {"reductionMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(reductionMode, 16), 4},
   {0},
};
static const struct lf_schema sampler_reduction_mode_create_info = {
   CHECKED(1000130001, VK_STRUCTURE_TYPE_SAMPLER_REDUCTION_MODE_CREATE_INFO),
   SIZE(24), sampler_reduction_mode_create_info_fields,
};
#undef T

#define T VkSamplerYcbcrConversionCreateInfo
static const struct lf_field sampler_ycbcr_conversion_create_info_fields[] = {
   {"format", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(format, 16), 4},
   {"ycbcrModel", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(ycbcrModel, 20), 4},
   {"ycbcrRange", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(ycbcrRange, 24), 4},
   {"components", LF_FIELD_FIXED, LF_VALUE_INTEGER, AT(components, 28), 4, 4},
   {"xChromaOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(xChromaOffset, 44), 4},
   {"yChromaOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(yChromaOffset, 48), 4},
   {"chromaFilter", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(chromaFilter, 52), 4},
   {"forceExplicitReconstruction", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(forceExplicitReconstruction, 56), 4},
   {0},
};
static const struct lf_schema sampler_ycbcr_conversion_create_info = {
   CHECKED(1000156000, VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_CREATE_INFO),
   SIZE(64), sampler_ycbcr_conversion_create_info_fields,
};
#undef T

#define T VkDescriptorMappingSourceConstantOffsetEXT
static const struct lf_field descriptor_mapping_source_constant_offset_ext_fields[] = {
   {"heapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapOffset, 0), 4},
   {"heapArrayStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapArrayStride, 4), 4},
   {"embeddedSampler", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pEmbeddedSampler, 8), 80, .schema = &sampler_create_info},
   {"samplerHeapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapOffset, 16), 4},
   {"samplerHeapArrayStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapArrayStride, 20), 4},
   {0},
};
static const struct lf_schema descriptor_mapping_source_constant_offset_ext = {
   LF_NO_TYPE,
   SIZE(24), descriptor_mapping_source_constant_offset_ext_fields,
};
#undef T

#define T VkDescriptorMappingSourcePushIndexEXT
static const struct lf_field descriptor_mapping_source_push_index_ext_fields[] = {
   {"heapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapOffset, 0), 4},
   {"pushOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pushOffset, 4), 4},
   {"heapIndexStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapIndexStride, 8), 4},
   {"heapArrayStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapArrayStride, 12), 4},
   {"embeddedSampler", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pEmbeddedSampler, 16), 80, .schema = &sampler_create_info},
   {"useCombinedImageSamplerIndex", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(useCombinedImageSamplerIndex, 24), 4},
   {"samplerHeapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapOffset, 28), 4},
   {"samplerPushOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerPushOffset, 32), 4},
   {"samplerHeapIndexStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapIndexStride, 36), 4},
   {"samplerHeapArrayStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapArrayStride, 40), 4},
   {0},
};
static const struct lf_schema descriptor_mapping_source_push_index_ext = {
   LF_NO_TYPE,
   SIZE(48), descriptor_mapping_source_push_index_ext_fields,
};
#undef T

#define T VkDescriptorMappingSourceIndirectIndexEXT
static const struct lf_field descriptor_mapping_source_indirect_index_ext_fields[] = {
   {"heapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapOffset, 0), 4},
   {"pushOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pushOffset, 4), 4},
   {"addressOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(addressOffset, 8), 4},
   {"heapIndexStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapIndexStride, 12), 4},
   {"heapArrayStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapArrayStride, 16), 4},
   {"embeddedSampler", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pEmbeddedSampler, 24), 80, .schema = &sampler_create_info},
   {"useCombinedImageSamplerIndex", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(useCombinedImageSamplerIndex, 32), 4},
   {"samplerHeapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapOffset, 36), 4},
   {"samplerPushOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerPushOffset, 40), 4},
   {"samplerAddressOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerAddressOffset, 44), 4},
   {"samplerHeapIndexStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapIndexStride, 48), 4},
   {"samplerHeapArrayStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapArrayStride, 52), 4},
   {0},
};
static const struct lf_schema descriptor_mapping_source_indirect_index_ext = {
   LF_NO_TYPE,
   SIZE(56), descriptor_mapping_source_indirect_index_ext_fields,
};
#undef T

#define T VkDescriptorMappingSourceIndirectIndexArrayEXT
static const struct lf_field descriptor_mapping_source_indirect_index_array_ext_fields[] = {
   {"heapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapOffset, 0), 4},
   {"pushOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pushOffset, 4), 4},
   {"addressOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(addressOffset, 8), 4},
   {"heapIndexStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapIndexStride, 12), 4},
   {"embeddedSampler", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pEmbeddedSampler, 16), 80, .schema = &sampler_create_info},
   {"useCombinedImageSamplerIndex", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(useCombinedImageSamplerIndex, 24), 4},
   {"samplerHeapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapOffset, 28), 4},
   {"samplerPushOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerPushOffset, 32), 4},
   {"samplerAddressOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerAddressOffset, 36), 4},
   {"samplerHeapIndexStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapIndexStride, 40), 4},
   {0},
};
static const struct lf_schema descriptor_mapping_source_indirect_index_array_ext = {
   LF_NO_TYPE,
   SIZE(48), descriptor_mapping_source_indirect_index_array_ext_fields,
};
#undef T

#define T VkDescriptorMappingSourceHeapDataEXT
static const struct lf_field descriptor_mapping_source_heap_data_ext_fields[] = {
   {"heapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapOffset, 0), 4},
   {"pushOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pushOffset, 4), 4},
   {0},
};
static const struct lf_schema descriptor_mapping_source_heap_data_ext = {
   LF_NO_TYPE,
   SIZE(8), descriptor_mapping_source_heap_data_ext_fields,
};
#undef T

#define T VkDescriptorMappingSourceIndirectAddressEXT
static const struct lf_field descriptor_mapping_source_indirect_address_ext_fields[] = {
   {"pushOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pushOffset, 0), 4},
   {"addressOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(addressOffset, 4), 4},
   {0},
};
static const struct lf_schema descriptor_mapping_source_indirect_address_ext = {
   LF_NO_TYPE,
   SIZE(8), descriptor_mapping_source_indirect_address_ext_fields,
};
#undef T

#define T VkDescriptorMappingSourceShaderRecordIndexEXT
static const struct lf_field descriptor_mapping_source_shader_record_index_ext_fields[] = {
   {"heapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapOffset, 0), 4},
   {"shaderRecordOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(shaderRecordOffset, 4), 4},
   {"heapIndexStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapIndexStride, 8), 4},
   {"heapArrayStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(heapArrayStride, 12), 4},
   {"embeddedSampler", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pEmbeddedSampler, 16), 80, .schema = &sampler_create_info},
   {"useCombinedImageSamplerIndex", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(useCombinedImageSamplerIndex, 24), 4},
   {"samplerHeapOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapOffset, 28), 4},
   {"samplerShaderRecordOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerShaderRecordOffset, 32), 4},
   {"samplerHeapIndexStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapIndexStride, 36), 4},
   {"samplerHeapArrayStride", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(samplerHeapArrayStride, 40), 4},
   {0},
};
static const struct lf_schema descriptor_mapping_source_shader_record_index_ext = {
   LF_NO_TYPE,
   SIZE(48), descriptor_mapping_source_shader_record_index_ext_fields,
};
#undef T

#define T VkDescriptorMappingSourceDataEXT
static const struct lf_field descriptor_mapping_source_data_ext_fields[] = {
   {"constantOffset", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(constantOffset, 0), 24, .schema = &descriptor_mapping_source_constant_offset_ext},
   {"pushIndex", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(pushIndex, 0), 48, .schema = &descriptor_mapping_source_push_index_ext},
   {"indirectIndex", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(indirectIndex, 0), 56, .schema = &descriptor_mapping_source_indirect_index_ext},
   {"indirectIndexArray", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(indirectIndexArray, 0), 48, .schema = &descriptor_mapping_source_indirect_index_array_ext},
   {"heapData", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(heapData, 0), 8, .schema = &descriptor_mapping_source_heap_data_ext},
   {"pushDataOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pushDataOffset, 0), 4},
   {"pushAddressOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pushAddressOffset, 0), 4},
   {"indirectAddress", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(indirectAddress, 0), 8, .schema = &descriptor_mapping_source_indirect_address_ext},
   {"shaderRecordIndex", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(shaderRecordIndex, 0), 48, .schema = &descriptor_mapping_source_shader_record_index_ext},
   {"shaderRecordDataOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(shaderRecordDataOffset, 0), 4},
   {"shaderRecordAddressOffset", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(shaderRecordAddressOffset, 0), 4},
   {0},
};
static const struct lf_schema descriptor_mapping_source_data_ext = {
   LF_NO_TYPE,
   SIZE(56), descriptor_mapping_source_data_ext_fields,
};
#undef T

#define T VkDescriptorSetAndBindingMappingEXT
static const struct lf_field descriptor_set_and_binding_mapping_ext_fields[] = {
   {"descriptorSet", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(descriptorSet, 16), 4},
   {"firstBinding", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(firstBinding, 20), 4},
   {"bindingCount", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(bindingCount, 24), 4},
   {"resourceMask", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(resourceMask, 28), 4},
   {"source", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(source, 32), 4},
   {"sourceData", LF_FIELD_PLAIN, LF_VALUE_STRUCT, AT(sourceData, 40), 56, .schema = &descriptor_mapping_source_data_ext},
   {0},
};
static const struct lf_schema descriptor_set_and_binding_mapping_ext = {
   CHECKED(1000135005, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_AND_BINDING_MAPPING_EXT),
   SIZE(96), descriptor_set_and_binding_mapping_ext_fields,
};
#undef T

#define T VkShaderDescriptorSetAndBindingMappingInfoEXT
static const struct lf_field shader_descriptor_set_and_binding_mapping_info_ext_fields[] = {
   {"mappings", LF_FIELD_ARRAY, LF_VALUE_STRUCT, AT(pMappings, 24), 96, AT(mappingCount, 16), .schema = &descriptor_set_and_binding_mapping_ext},
   {0},
};
static const struct lf_schema shader_descriptor_set_and_binding_mapping_info_ext = {
   CHECKED(1000135006, VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT),
   SIZE(32), shader_descriptor_set_and_binding_mapping_info_ext_fields,
};
#undef T

#define T VkSubpassDescriptionDepthStencilResolve
static const struct lf_field subpass_description_depth_stencil_resolve_fields[] = {
   {"depthResolveMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(depthResolveMode, 16), 4},
   {"stencilResolveMode", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(stencilResolveMode, 20), 4},
   {"depthStencilResolveAttachment", LF_FIELD_POINTER, LF_VALUE_STRUCT, AT(pDepthStencilResolveAttachment, 24), 32, .schema = &attachment_reference2},
   {0},
};
static const struct lf_schema subpass_description_depth_stencil_resolve = {
   CHECKED(1000199001, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE),
   SIZE(32), subpass_description_depth_stencil_resolve_fields,
};
#undef T

#define T VkPhysicalDeviceDescriptorBufferFeaturesEXT
static const struct lf_field physical_device_descriptor_buffer_features_ext_fields[] = {
   {"descriptorBuffer", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(descriptorBuffer, 16), 4},
   {"descriptorBufferCaptureReplay", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(descriptorBufferCaptureReplay, 20), 4},
   {"descriptorBufferImageLayoutIgnored", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(descriptorBufferImageLayoutIgnored, 24), 4},
   {"descriptorBufferPushDescriptors", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(descriptorBufferPushDescriptors, 28), 4},
   {0},
};
static const struct lf_schema physical_device_descriptor_buffer_features_ext = {
   CHECKED(1000316002, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_BUFFER_FEATURES_EXT),
   SIZE(32), physical_device_descriptor_buffer_features_ext_fields,
};
#undef T

#define T VkPhysicalDeviceFragmentShadingRateEnumsFeaturesNV
static const struct lf_field physical_device_fragment_shading_rate_enums_features_nv_fields[] = {
   {"fragmentShadingRateEnums", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(fragmentShadingRateEnums, 16), 4},
   {"supersampleFragmentShadingRates", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(supersampleFragmentShadingRates, 20), 4},
   {"noInvocationFragmentShadingRates", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(noInvocationFragmentShadingRates, 24), 4},
   {0},
};
static const struct lf_schema physical_device_fragment_shading_rate_enums_features_nv = {
   CHECKED(1000326001, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_ENUMS_FEATURES_NV),
   SIZE(32), physical_device_fragment_shading_rate_enums_features_nv_fields,
};
#undef T

#define T VkPhysicalDeviceFragmentShadingRateFeaturesKHR
static const struct lf_field physical_device_fragment_shading_rate_features_khr_fields[] = {
   {"pipelineFragmentShadingRate", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pipelineFragmentShadingRate, 16), 4},
   {"primitiveFragmentShadingRate", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(primitiveFragmentShadingRate, 20), 4},
   {"attachmentFragmentShadingRate", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(attachmentFragmentShadingRate, 24), 4},
   {0},
};
static const struct lf_schema physical_device_fragment_shading_rate_features_khr = {
   CHECKED(1000226003, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_FEATURES_KHR),
   SIZE(32), physical_device_fragment_shading_rate_features_khr_fields,
};
#undef T

#define T VkPhysicalDeviceImage2DViewOf3DFeaturesEXT
static const struct lf_field physical_device_image2d_view_of3d_features_ext_fields[] = {
   {"image2DViewOf3D", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(image2DViewOf3D, 16), 4},
   {"sampler2DViewOf3D", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(sampler2DViewOf3D, 20), 4},
   {0},
};
static const struct lf_schema physical_device_image2d_view_of3d_features_ext = {
   CHECKED(1000393000, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_2D_VIEW_OF_3D_FEATURES_EXT),
   SIZE(24), physical_device_image2d_view_of3d_features_ext_fields,
};
#undef T

#define T VkPhysicalDeviceMaintenance8FeaturesKHR
static const struct lf_field physical_device_maintenance8_features_khr_fields[] = {
   {"maintenance8", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(maintenance8, 16), 4},
   {0},
};
static const struct lf_schema physical_device_maintenance8_features_khr = {
   CHECKED(1000574000, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_8_FEATURES_KHR),
   SIZE(24), physical_device_maintenance8_features_khr_fields,
};
#undef T

#define T VkPhysicalDeviceMeshShaderFeaturesEXT
static const struct lf_field physical_device_mesh_shader_features_ext_fields[] = {
   {"taskShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(taskShader, 16), 4},
   {"meshShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(meshShader, 20), 4},
   {"multiviewMeshShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(multiviewMeshShader, 24), 4},
   {"primitiveFragmentShadingRateMeshShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(primitiveFragmentShadingRateMeshShader, 28), 4},
   {"meshShaderQueries", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(meshShaderQueries, 32), 4},
   {0},
};
static const struct lf_schema physical_device_mesh_shader_features_ext = {
   CHECKED(1000328000, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT),
   SIZE(40), physical_device_mesh_shader_features_ext_fields,
};
#undef T

#define T VkPhysicalDeviceMeshShaderFeaturesNV
static const struct lf_field physical_device_mesh_shader_features_nv_fields[] = {
   {"taskShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(taskShader, 16), 4},
   {"meshShader", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(meshShader, 20), 4},
   {0},
};
static const struct lf_schema physical_device_mesh_shader_features_nv = {
   CHECKED(1000202000, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_NV),
   SIZE(24), physical_device_mesh_shader_features_nv_fields,
};
#undef T

#define T VkPhysicalDevicePipelineRobustnessFeatures
static const struct lf_field physical_device_pipeline_robustness_features_fields[] = {
   {"pipelineRobustness", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(pipelineRobustness, 16), 4},
   {0},
};
static const struct lf_schema physical_device_pipeline_robustness_features = {
   CHECKED(1000068001, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_ROBUSTNESS_FEATURES),
   SIZE(24), physical_device_pipeline_robustness_features_fields,
};
#undef T

#define T VkPhysicalDevicePrimitivesGeneratedQueryFeaturesEXT
static const struct lf_field physical_device_primitives_generated_query_features_ext_fields[] = {
   {"primitivesGeneratedQuery", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(primitivesGeneratedQuery, 16), 4},
   {"primitivesGeneratedQueryWithRasterizerDiscard", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(primitivesGeneratedQueryWithRasterizerDiscard, 20), 4},
   {"primitivesGeneratedQueryWithNonZeroStreams", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(primitivesGeneratedQueryWithNonZeroStreams, 24), 4},
   {0},
};
static const struct lf_schema physical_device_primitives_generated_query_features_ext = {
   CHECKED(1000382000, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRIMITIVES_GENERATED_QUERY_FEATURES_EXT),
   SIZE(32), physical_device_primitives_generated_query_features_ext_fields,
};
#undef T

#define T VkPhysicalDeviceRobustness2FeaturesKHR
static const struct lf_field physical_device_robustness2_features_khr_fields[] = {
   {"robustBufferAccess2", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(robustBufferAccess2, 16), 4},
   {"robustImageAccess2", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(robustImageAccess2, 20), 4},
   {"nullDescriptor", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(nullDescriptor, 24), 4},
   {0},
};
static const struct lf_schema physical_device_robustness2_features_khr = {
   CHECKED(1000286000, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_KHR),
   SIZE(32), physical_device_robustness2_features_khr_fields,
};
#undef T

#define T VkPhysicalDeviceShaderObjectFeaturesEXT
static const struct lf_field physical_device_shader_object_features_ext_fields[] = {
   {"shaderObject", LF_FIELD_PLAIN, LF_VALUE_INTEGER, AT(shaderObject, 16), 4},
   {0},
};
static const struct lf_schema physical_device_shader_object_features_ext = {
   CHECKED(1000482000, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT),
   SIZE(24), physical_device_shader_object_features_ext_fields,
};
#undef T

const struct lf_fossil_kind lf_fossil_kinds[] = {
   {LF_FOSSIL_SAMPLER, "samplers", &sampler_create_info},
   {LF_FOSSIL_SET_LAYOUT, "setLayouts", &descriptor_set_layout_create_info},
   {LF_FOSSIL_PIPELINE_LAYOUT, "pipelineLayouts", &pipeline_layout_create_info},
   {LF_FOSSIL_RENDER_PASS, "renderPasses", &render_pass_create_info},
   {LF_FOSSIL_RENDER_PASS, "renderPasses2", &render_pass_create_info2},
   {LF_FOSSIL_GRAPHICS, "graphicsPipelines", &graphics_pipeline_create_info},
   {LF_FOSSIL_COMPUTE, "computePipelines", &compute_pipeline_create_info},
   {LF_FOSSIL_RAY_TRACING, "raytracingPipelines", &ray_tracing_pipeline_create_info_khr},
   {0},
};

const struct lf_schema *const lf_fossil_chained[] = {
   &attachment_description_stencil_layout,
   &attachment_reference_stencil_layout,
   &custom_resolve_create_info_ext,
   &depth_bias_representation_info_ext,
   &descriptor_set_layout_binding_flags_create_info,
   &fragment_shading_rate_attachment_info_khr,
   &graphics_pipeline_library_create_info_ext,
   &memory_barrier2,
   &multisampled_render_to_single_sampled_info_ext,
   &mutable_descriptor_type_create_info_ext,
   &pipeline_color_blend_advanced_state_create_info_ext,
   &pipeline_color_write_create_info_ext,
   &pipeline_create_flags2_create_info,
   &pipeline_discard_rectangle_state_create_info_ext,
   &pipeline_fragment_density_map_layered_create_info_valve,
   &pipeline_fragment_shading_rate_state_create_info_khr,
   &pipeline_library_create_info_khr,
   &pipeline_rasterization_conservative_state_create_info_ext,
   &pipeline_rasterization_depth_clip_state_create_info_ext,
   &pipeline_rasterization_line_state_create_info,
   &pipeline_rasterization_provoking_vertex_state_create_info_ext,
   &pipeline_rasterization_state_stream_create_info_ext,
   &pipeline_rendering_create_info,
   &pipeline_robustness_create_info,
   &pipeline_sample_locations_state_create_info_ext,
   &pipeline_shader_stage_required_subgroup_size_create_info,
   &pipeline_tessellation_domain_origin_state_create_info,
   &pipeline_vertex_input_divisor_state_create_info,
   &pipeline_viewport_depth_clamp_control_create_info_ext,
   &pipeline_viewport_depth_clip_control_create_info_ext,
   &ray_tracing_pipeline_cluster_acceleration_structure_create_info_nv,
   &render_pass_creation_control_ext,
   &render_pass_fragment_density_map_create_info_ext,
   &render_pass_input_attachment_aspect_create_info,
   &render_pass_multiview_create_info,
   &rendering_attachment_location_info,
   &rendering_input_attachment_index_info,
   &sample_locations_info_ext,
   &sampler_border_color_component_mapping_create_info_ext,
   &sampler_custom_border_color_create_info_ext,
   &sampler_reduction_mode_create_info,
   &sampler_ycbcr_conversion_create_info,
   &shader_descriptor_set_and_binding_mapping_info_ext,
   &subpass_description_depth_stencil_resolve,
   NULL,
};

const struct lf_fossil_features lf_fossil_features[] = {
   {"VK_EXT_descriptor_buffer", &physical_device_descriptor_buffer_features_ext},
   {"VK_NV_fragment_shading_rate_enums", &physical_device_fragment_shading_rate_enums_features_nv},
   {"VK_KHR_fragment_shading_rate", &physical_device_fragment_shading_rate_features_khr},
   {"VK_EXT_image_2d_view_of_3d", &physical_device_image2d_view_of3d_features_ext},
   {"VK_KHR_maintenance8", &physical_device_maintenance8_features_khr},
   {"VK_EXT_mesh_shader", &physical_device_mesh_shader_features_ext},
   {"VK_NV_mesh_shader", &physical_device_mesh_shader_features_nv},
   {"VK_EXT_pipeline_robustness", &physical_device_pipeline_robustness_features},
   {"VK_EXT_primitives_generated_query", &physical_device_primitives_generated_query_features_ext},
   {"VK_EXT_robustness2", &physical_device_robustness2_features_khr},
   {"VK_EXT_shader_object", &physical_device_shader_object_features_ext},
   {0},
};
