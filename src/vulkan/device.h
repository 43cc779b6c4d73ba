/* SPDX-License-Identifier: MIT */

#ifndef LF_VULKAN_DEVICE_H
#define LF_VULKAN_DEVICE_H

#include <vulkan/vulkan.h>

#include "base/context.h"

/* The loader's first device, with every core feature that it has. */
struct lf_device {
   VkInstance instance;
   VkPhysicalDevice physical;
   VkDevice device;
   VkQueue queue;
   uint32_t queue_family;

   VkPhysicalDeviceProperties properties;
   uint32_t subgroup_size;
};

enum lf_device_use {
   /* Out-of-bounds accesses are safe. */
   LF_DEVICE_RUNS,
   /* Gives statistics and pipeline libraries. No code is spent on robustness. */
   LF_DEVICE_COMPILES,
};

/* The device lasts as long as the context. */
struct lf_device *lf_device_open(struct lf_context *ctx, enum lf_device_use use);

void lf_vk_check(struct lf_context *ctx, VkResult result, const char *call);
#define lf_vk(ctx, function, ...) lf_vk_check(ctx, function(__VA_ARGS__), #function)

/* Has the object destroyed with the context. */
void lf_vk_own(struct lf_context *ctx, const struct lf_device *device, VkObjectType type,
               void *handle);

#endif
