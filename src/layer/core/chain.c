/* SPDX-License-Identifier: MIT */

#include "layer/core/chain.h"

/* What may be chained to a shader stage, or to a VkSubmitInfo. */
static const struct {
   VkStructureType type;
   size_t size;
} sizes[] = {
   {TYPE(DEBUG_UTILS_OBJECT_NAME_INFO_EXT), sizeof(VkDebugUtilsObjectNameInfoEXT)},
   {TYPE(PIPELINE_ROBUSTNESS_CREATE_INFO_EXT), sizeof(VkPipelineRobustnessCreateInfoEXT)},
   {TYPE(PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT),
    sizeof(VkPipelineShaderStageModuleIdentifierCreateInfoEXT)},
   {TYPE(PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO),
    sizeof(VkPipelineShaderStageRequiredSubgroupSizeCreateInfo)},
   {TYPE(SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT),
    sizeof(VkShaderDescriptorSetAndBindingMappingInfoEXT)},
   {TYPE(SHADER_MODULE_CREATE_INFO), sizeof(VkShaderModuleCreateInfo)},
   {TYPE(SHADER_MODULE_VALIDATION_CACHE_CREATE_INFO_EXT),
    sizeof(VkShaderModuleValidationCacheCreateInfoEXT)},
   {TYPE(VALIDATION_FEATURES_EXT), sizeof(VkValidationFeaturesEXT)},

   {TYPE(DEVICE_GROUP_SUBMIT_INFO), sizeof(VkDeviceGroupSubmitInfo)},
   {TYPE(PERFORMANCE_QUERY_SUBMIT_INFO_KHR), sizeof(VkPerformanceQuerySubmitInfoKHR)},
   {TYPE(PROTECTED_SUBMIT_INFO), sizeof(VkProtectedSubmitInfo)},
   {TYPE(TIMELINE_SEMAPHORE_SUBMIT_INFO), sizeof(VkTimelineSemaphoreSubmitInfo)},
};

static size_t
size_of(VkStructureType type)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(sizes); i++) {
      if (sizes[i].type == type)
         return sizes[i].size;
   }
   return 0;
}

void *
layer_find(const void *chain, VkStructureType type)
{
   const VkBaseInStructure *link = chain;

   while (link && link->sType != type)
      link = link->pNext;
   return (void *)link;
}

void *
layer_edit(struct lf_context *ctx, const void **chain, VkStructureType type)
{
   VkBaseOutStructure head = {.pNext = (void *)*chain}, *last = &head;

   do {
      if (!last->pNext || !size_of(last->pNext->sType))
         return NULL;
      last = last->pNext = lf_copy(ctx, last->pNext, size_of(last->pNext->sType));
   } while (last->sType != type);

   *chain = head.pNext;
   return last;
}
