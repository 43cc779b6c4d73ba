/* SPDX-License-Identifier: MIT */

/* Vulkan's headers, and what the layer needs of extensions that the oldest of those lack. */

#ifndef LF_LAYER_CORE_VULKAN_H
#define LF_LAYER_CORE_VULKAN_H

#include <vulkan/vk_layer.h>
#include <vulkan/vulkan_core.h>

#ifndef VK_EXT_shader_object
#define VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT   1000482000
#define VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_OBJECT_PROPERTIES_EXT 1000482001
#define VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT                       1000482002
#define VK_OBJECT_TYPE_SHADER_EXT                                      1000482000
#define VK_ERROR_INCOMPATIBLE_SHADER_BINARY_EXT                        1000482000
#define VK_SHADER_CODE_TYPE_BINARY_EXT                                 0
#define VK_SHADER_CODE_TYPE_SPIRV_EXT                                  1

VK_DEFINE_NON_DISPATCHABLE_HANDLE(VkShaderEXT)

typedef struct {
   VkStructureType sType;
   void *pNext;
   uint8_t shaderBinaryUUID[VK_UUID_SIZE];
   uint32_t shaderBinaryVersion;
} VkPhysicalDeviceShaderObjectPropertiesEXT;

typedef struct {
   VkStructureType sType;
   const void *pNext;
   VkFlags flags;
   VkShaderStageFlagBits stage;
   VkShaderStageFlags nextStage;
   uint32_t codeType;
   size_t codeSize;
   const void *pCode;
   const char *pName;
   uint32_t setLayoutCount;
   const VkDescriptorSetLayout *pSetLayouts;
   uint32_t pushConstantRangeCount;
   const VkPushConstantRange *pPushConstantRanges;
   const VkSpecializationInfo *pSpecializationInfo;
} VkShaderCreateInfoEXT;

typedef VkResult (*PFN_vkCreateShadersEXT)(VkDevice, uint32_t, const VkShaderCreateInfoEXT *,
                                           const VkAllocationCallbacks *, VkShaderEXT *);
typedef void (*PFN_vkDestroyShaderEXT)(VkDevice, VkShaderEXT, const VkAllocationCallbacks *);
typedef VkResult (*PFN_vkGetShaderBinaryDataEXT)(VkDevice, VkShaderEXT, size_t *, void *);
typedef void (*PFN_vkCmdBindShadersEXT)(VkCommandBuffer, uint32_t, const VkShaderStageFlagBits *,
                                        const VkShaderEXT *);
#endif

#ifndef VK_EXT_descriptor_heap
#define VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT 1000135006

typedef struct {
   VkStructureType sType;
   const void *pNext;
   uint32_t mappingCount;
   const void *pMappings;
} VkShaderDescriptorSetAndBindingMappingInfoEXT;
#endif

#ifndef VK_KHR_pipeline_binary
#define VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_BINARY_FEATURES_KHR 1000483000

typedef struct {
   VkStructureType sType;
   void *pNext;
   VkBool32 pipelineBinaries;
} VkPhysicalDevicePipelineBinaryFeaturesKHR;
#endif

#endif
