/* SPDX-License-Identifier: MIT */

#ifndef LF_LAB_VULKAN_DEVICE_H
#define LF_LAB_VULKAN_DEVICE_H

#include <vulkan/vulkan.h>

#include "base/context.h"

/* A device, with every feature that it has and DXIL can need. */
struct lf_device {
   VkInstance instance;
   VkPhysicalDevice physical;
   VkDevice device;
   VkQueue queue;
   uint32_t queue_family;

   VkPhysicalDeviceProperties properties;
   VkPhysicalDeviceDriverProperties driver;

   /* What is turned on. Their pNext means nothing. */
   VkPhysicalDeviceFeatures v10;
   VkPhysicalDeviceVulkan11Features v11;
   VkPhysicalDeviceVulkan12Features v12;
   const char *const *extensions;
   uint32_t num_extensions;
   VkExtensionProperties *offered; /* whether they are enabled or not */
   uint32_t num_offered;

   uint32_t subgroup_size, min_subgroup_size, max_subgroup_size;
   VkShaderStageFlags subgroup_stages;
   VkSubgroupFeatureFlags subgroup_operations;
   uint32_t timestamp_bits;
   bool only_compiles, has_meshes, has_streams, has_ray_tracing;
};

enum lf_device_use {
   /* Out-of-bounds accesses are safe. */
   LF_DEVICE_RUNS,
   /* For statistics. No code is spent on robustness. */
   LF_DEVICE_COMPILES,
};

enum lf_robustness {
   LF_ROBUST_BUFFERS = 1 << 0,
   LF_ROBUST_IMAGES = 1 << 1,

   /* In the order of VK_EXT_robustness2's features. */
   LF_ROBUST_BUFFERS_2 = 1 << 2,
   LF_ROBUST_IMAGES_2 = 1 << 3,
   LF_ROBUST_NULL = 1 << 4,
};

struct lf_extension {
   const char *name;
   uint32_t features; /* the sType of their structure, or 0 */
   uint32_t wanted;   /* a bit for each, in that structure's order */
};

struct lf_device_choice {
   enum lf_device_use use;
   uint32_t robustness; /* besides what the use has */
   uint32_t index;      /* among the loader's devices */

   /* Drivers pick their workarounds by its names. NULL is Leapfrog itself. */
   const VkApplicationInfo *application;

   /* Besides our own. Each is turned on as far as the device has it. */
   LF_VEC(struct lf_extension) extensions;

   bool names_objects; /* turn on VK_EXT_debug_utils, which the loader always has */
};

/* The device lasts as long as the context. */
struct lf_device *lf_device_open(struct lf_context *ctx, struct lf_device_choice choice);

bool lf_offers_extension(const struct lf_device *device, const char *name);
bool lf_has_extension(const struct lf_device *device, const char *name);

/* How the refusal of a shader starts, if the device lacks a feature that it needs. */
#define LF_DEVICE_LACKS "the device lacks "

void lf_vk_check(struct lf_context *ctx, VkResult result, const char *call);
#define lf_vk(ctx, function, ...) lf_vk_check(ctx, function(__VA_ARGS__), #function)

#define lf_vk_function(d, name) ((PFN_##name)vkGetDeviceProcAddr((d)->device, #name))

/* Has the object destroyed with the context. */
void lf_vk_own(struct lf_context *ctx, const struct lf_device *device, VkObjectType type,
               void *handle);

#endif
