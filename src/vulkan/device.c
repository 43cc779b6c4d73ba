/* SPDX-License-Identifier: MIT */

#include "vulkan/device.h"

void
lf_vk_check(struct lf_context *ctx, VkResult result, const char *call)
{
   if (result < VK_SUCCESS)
      lf_fail(ctx, LF_ERROR_DRIVER, "%s failed with VkResult %d", call, result);
}

struct object {
   VkDevice device;
   VkObjectType type;
   void *handle;
};

static void
destroy_object(void *data)
{
   const struct object *o = data;

#define DESTROY(type, function)             \
   case VK_OBJECT_TYPE_##type:              \
      function(o->device, o->handle, NULL); \
      break

   switch (o->type) {
      DESTROY(BUFFER, vkDestroyBuffer);
      DESTROY(BUFFER_VIEW, vkDestroyBufferView);
      DESTROY(COMMAND_POOL, vkDestroyCommandPool);
      DESTROY(DESCRIPTOR_POOL, vkDestroyDescriptorPool);
      DESTROY(DESCRIPTOR_SET_LAYOUT, vkDestroyDescriptorSetLayout);
      DESTROY(DEVICE_MEMORY, vkFreeMemory);
      DESTROY(IMAGE, vkDestroyImage);
      DESTROY(IMAGE_VIEW, vkDestroyImageView);
      DESTROY(PIPELINE, vkDestroyPipeline);
      DESTROY(PIPELINE_LAYOUT, vkDestroyPipelineLayout);
      DESTROY(SAMPLER, vkDestroySampler);
      DESTROY(SHADER_MODULE, vkDestroyShaderModule);
   default:
      break;
   }
#undef DESTROY
}

void
lf_vk_own(struct lf_context *ctx, const struct lf_device *device, VkObjectType type, void *handle)
{
   struct object *object = lf_new(ctx, struct object, 1);
   *object = (struct object){device->device, type, handle};
   lf_defer(ctx, destroy_object, object);
}

static void
close_device(void *data)
{
   struct lf_device *d = data;
   if (d->device)
      vkDestroyDevice(d->device, NULL);
   if (d->instance)
      vkDestroyInstance(d->instance, NULL);
}

static void
find_physical_device(struct lf_context *ctx, struct lf_device *d)
{
   const VkApplicationInfo application = {
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
      .pApplicationName = "leapfrog",
      .apiVersion = VK_API_VERSION_1_3,
   };
   const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application};

   uint32_t count = 1;
   if (vkCreateInstance(&info, NULL, &d->instance) != VK_SUCCESS)
      lf_fail(ctx, LF_ERROR_DRIVER, "no Vulkan driver could be loaded");
   if (vkEnumeratePhysicalDevices(d->instance, &count, &d->physical) < VK_SUCCESS || !count)
      lf_fail(ctx, LF_ERROR_DRIVER, "the Vulkan driver found no device");

   VkPhysicalDeviceSubgroupProperties subgroups = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
   VkPhysicalDeviceProperties2 properties = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};
   vkGetPhysicalDeviceProperties2(d->physical, &properties);
   d->properties = properties.properties;
   d->subgroup_size = subgroups.subgroupSize;
   if (d->properties.apiVersion < VK_API_VERSION_1_3)
      lf_fail(ctx, LF_ERROR_DRIVER, "%s does not have Vulkan 1.3", d->properties.deviceName);

   VkQueueFamilyProperties families[16];
   count = LF_ARRAY_SIZE(families);
   vkGetPhysicalDeviceQueueFamilyProperties(d->physical, &count, families);
   while (d->queue_family + 1 < count &&
          !(families[d->queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT))
      d->queue_family++;
}

struct lf_device *
lf_device_open(struct lf_context *ctx, enum lf_device_use use)
{
   static const char *const extensions[] = {
      VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME,
      VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME,
      VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME,
   };
   const bool compiles = use == LF_DEVICE_COMPILES;

   struct lf_device *d = lf_new(ctx, struct lf_device, 1);
   lf_defer(ctx, close_device, d);
   find_physical_device(ctx, d);

   VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT};
   VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
      .pNext = &libraries};
   VkPhysicalDeviceVulkan13Features v13 = {.sType =
                                              VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                           .pNext = compiles ? &statistics : NULL};
   VkPhysicalDeviceVulkan12Features v12 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
   VkPhysicalDeviceVulkan11Features v11 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12};
   VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                         .pNext = &v11};
   vkGetPhysicalDeviceFeatures2(d->physical, &features);
   if (compiles)
      features.features.robustBufferAccess = v13.robustImageAccess = VK_FALSE;

   const float priority = 1;
   const VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = d->queue_family,
      .queueCount = 1,
      .pQueuePriorities = &priority,
   };
   const VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &features,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = compiles ? LF_ARRAY_SIZE(extensions) : 0,
      .ppEnabledExtensionNames = extensions,
   };
   lf_vk(ctx, vkCreateDevice, d->physical, &info, NULL, &d->device);
   vkGetDeviceQueue(d->device, d->queue_family, 0, &d->queue);
   return d;
}
