/* SPDX-License-Identifier: MIT */

/* Each instance and device, with the functions of the next layer or of the driver. */

#ifndef LF_LAYER_CORE_DISPATCH_H
#define LF_LAYER_CORE_DISPATCH_H

#include "base/context.h"
#include "layer/core/settings.h"
#include "layer/core/vulkan.h"
#include "layer/core/work.h"

/* clang-format off */
#define LAYER_INSTANCE_FUNCTIONS(X)                                                             \
   X(DestroyInstance) X(EnumerateDeviceExtensionProperties) X(GetPhysicalDeviceFeatures2)       \
   X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2)                               \
   X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties)               \
   X(SetDebugUtilsObjectNameEXT)

#define LAYER_DEVICE_FUNCTIONS(X)                                                               \
   X(AllocateCommandBuffers) X(AllocateMemory) X(BeginCommandBuffer) X(BindBufferMemory)        \
   X(CmdBeginRendering) X(CmdBindPipeline) X(CmdBindShadersEXT) X(CmdCopyQueryPoolResults)      \
   X(CmdExecuteCommands) X(CmdPipelineBarrier) X(CmdResetQueryPool) X(CmdWriteTimestamp)        \
   X(CreateBuffer) X(CreateCommandPool) X(CreateComputePipelines) X(CreateFence)                \
   X(CreateGraphicsPipelines) X(CreatePipelineCache) X(CreateQueryPool)                         \
   X(CreateRayTracingPipelinesKHR) X(CreateRayTracingPipelinesNV) X(CreateRenderPass)           \
   X(CreateRenderPass2) X(CreateShaderModule) X(CreateShadersEXT) X(DestroyBuffer)              \
   X(DestroyCommandPool) X(DestroyDevice) X(DestroyFence) X(DestroyQueryPool) X(DeviceWaitIdle) \
   X(EndCommandBuffer) X(FreeCommandBuffers) X(FreeMemory) X(GetBufferMemoryRequirements)       \
   X(GetDeviceQueue) X(GetDeviceQueue2) X(GetFenceStatus) X(GetPipelineCacheData)               \
   X(GetQueryPoolResults) X(GetSemaphoreCounterValue) X(GetShaderBinaryDataEXT)                 \
   X(GetShaderModuleCreateInfoIdentifierEXT) X(GetShaderModuleIdentifierEXT) X(MapMemory)       \
   X(QueuePresentKHR) X(QueueSubmit) X(QueueSubmit2) X(QueueWaitIdle) X(ResetFences)            \
   X(WaitForFences) X(WaitSemaphores) LAYER_WORK(X)

#define LAYER_MEMBER(name, ...) PFN_vk##name name;
/* clang-format on */

/* The loader starts each dispatchable object with a pointer that it shares with its instance, or
 * with its device.
 */
struct layer_entry {
   const void *key;
   struct layer_entry *next;
};

struct layer_instance {
   struct layer_entry entry;
   VkInstance handle;
   PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
   LAYER_INSTANCE_FUNCTIONS(LAYER_MEMBER)
};

struct layer_device {
   struct layer_entry entry;
   VkDevice handle;
   const struct layer_instance *instance;
   struct lf_options options; /* the settings', and what this driver needs */
   struct layer_timer *timer; /* or NULL */
   PFN_vkSetDeviceLoaderData set_loader_data;
   PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
   LAYER_DEVICE_FUNCTIONS(LAYER_MEMBER)
};

/* Each takes one that has its handle and its Get*ProcAddr, and fills in the rest. */
void layer_add_instance(struct layer_instance *instance);
void layer_add_device(struct layer_device *device);
void layer_remove(const struct layer_entry *entry);

/* By the instance or a physical device, and by the device, a queue or a command buffer. */
struct layer_instance *layer_instance_of(const void *object);
struct layer_device *layer_device_of(const void *object);

/* A list of these ends with one that has no name. */
struct layer_hook {
   const char *name;
   PFN_vkVoidFunction function;
};

/* It does not compile unless the function has the right type. */
/* clang-format off */
#define LAYER_HOOK(name, function) \
   {"vk" #name, (PFN_vkVoidFunction)_Generic(function, PFN_vk##name: (function))}
/* clang-format on */

/* It also answers to the names that a function had in extensions. NULL if there is none. */
PFN_vkVoidFunction layer_find_hook(const struct layer_hook *hooks, const char *name);

/* Runs work that may fail. If it does, this prints the cause and returns the call's error. */
VkResult layer_try(const char *call, void (*work)(struct lf_context *ctx, void *data), void *data);

#endif
