/* SPDX-License-Identifier: MIT */

#include "device.h"

#include <stdio.h>
#include <stdlib.h>

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

void
die(const char *what, const char *why)
{
   fprintf(stderr, "%s: %s\n", what, why);
   exit(1);
}

void
check_result(VkResult result, const char *call)
{
   if (result < VK_SUCCESS) {
      fprintf(stderr, "%s failed with VkResult %d\n", call, result);
      exit(1);
   }
}

static void
find_device(struct device *d)
{
   const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                          .apiVersion = VK_API_VERSION_1_3};
   const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application};
   VkQueueFamilyProperties families[16];
   uint32_t count = 0;

   must(vkCreateInstance, &info, NULL, &d->instance);
   must(vkEnumeratePhysicalDevices, d->instance, &count, NULL);
   if (!count)
      die("Vulkan", "there is no device");
   must(vkEnumeratePhysicalDevices, d->instance, &(uint32_t){1}, &d->physical);
   vkGetPhysicalDeviceProperties(d->physical, &d->properties);

   count = sizeof(families) / sizeof(families[0]);
   vkGetPhysicalDeviceQueueFamilyProperties(d->physical, &count, families);
   while (d->queue_family + 1 < count &&
          !(families[d->queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
      d->queue_family++;
}

struct device
device_open(void)
{
   VkPhysicalDeviceVulkan13Features v13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                           .dynamicRendering = true, .maintenance4 = true};
   VkPhysicalDeviceVulkan12Features v12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      &v13,
      .shaderStorageBufferArrayNonUniformIndexing = true,
      .descriptorBindingPartiallyBound = true,
      .runtimeDescriptorArray = true,
      .bufferDeviceAddress = true,
   };
   VkPhysicalDeviceVulkan11Features v11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                           &v12, .shaderDrawParameters = true};
   const VkPhysicalDeviceFeatures features = {
      .geometryShader = true,
      .tessellationShader = true,
      .multiDrawIndirect = true,
      .drawIndirectFirstInstance = true,
      .shaderStorageBufferArrayDynamicIndexing = true,
   };
   struct device d = {0};
   find_device(&d);

   const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueFamilyIndex = d.queue_family, .queueCount = 1,
                                          .pQueuePriorities = &(float){1}};
   const VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &v11,
                                    .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
                                    .pEnabledFeatures = &features};
   must(vkCreateDevice, d.physical, &info, NULL, &d.handle);
   vkGetDeviceQueue(d.handle, d.queue_family, 0, &d.queue);
   return d;
}

void
device_close(const struct device *device)
{
   vkDestroyDevice(device->handle, NULL);
   vkDestroyInstance(device->instance, NULL);
}

static VkDeviceMemory
allocate(const struct device *device, VkMemoryRequirements needs, VkMemoryPropertyFlags flags)
{
   const VkMemoryAllocateFlagsInfo more = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
   VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &more, needs.size};
   VkPhysicalDeviceMemoryProperties kinds;
   VkDeviceMemory memory;

   vkGetPhysicalDeviceMemoryProperties(device->physical, &kinds);
   for (; info.memoryTypeIndex < kinds.memoryTypeCount; info.memoryTypeIndex++) {
      if (needs.memoryTypeBits >> info.memoryTypeIndex & 1 &&
          !(flags & ~kinds.memoryTypes[info.memoryTypeIndex].propertyFlags) &&
          vkAllocateMemory(device->handle, &info, NULL, &memory) == VK_SUCCESS)
         return memory;
   }
   return VK_NULL_HANDLE;
}

struct buffer
buffer_create(const struct device *device, size_t size)
{
   const VkMemoryPropertyFlags mapped =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
   const VkBufferCreateInfo info = {
      VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size,
      .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
   };
   struct buffer b = {.size = size};
   VkMemoryRequirements needs;

   must(vkCreateBuffer, device->handle, &info, NULL, &b.handle);
   vkGetBufferMemoryRequirements(device->handle, b.handle, &needs);

   /* Shaders wait for a root block, so it is best in the device's own memory. */
   b.memory = allocate(device, needs, mapped | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
   if (!b.memory)
      b.memory = allocate(device, needs, mapped);
   if (!b.memory)
      die("a buffer", "out of memory");

   const VkBufferDeviceAddressInfo query = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                            .buffer = b.handle};
   must(vkBindBufferMemory, device->handle, b.handle, b.memory, 0);
   must(vkMapMemory, device->handle, b.memory, 0, size, 0, (void **)&b.data);
   b.address = vkGetBufferDeviceAddress(device->handle, &query);
   return b;
}

void
buffer_destroy(const struct device *device, const struct buffer *buffer)
{
   vkDestroyBuffer(device->handle, buffer->handle, NULL);
   vkFreeMemory(device->handle, buffer->memory, NULL);
}

struct target
target_create(const struct device *device, VkFormat format, uint32_t pixel_size, uint32_t size)
{
   const VkImageCreateInfo info = {
      VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .imageType = VK_IMAGE_TYPE_2D,
      .format = format,
      .extent = {size, size, 1},
      .mipLevels = 1,
      .arrayLayers = 1,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
               VK_IMAGE_USAGE_TRANSFER_DST_BIT,
   };
   struct target t = {format, size,
                      .pixels = buffer_create(device, (size_t)size * size * pixel_size)};
   VkMemoryRequirements needs;

   must(vkCreateImage, device->handle, &info, NULL, &t.image);
   vkGetImageMemoryRequirements(device->handle, t.image, &needs);
   t.memory = allocate(device, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
   if (!t.memory)
      die("an image", "out of memory");
   must(vkBindImageMemory, device->handle, t.image, t.memory, 0);

   const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = t.image,
                                       .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                       .subresourceRange = whole_image};
   must(vkCreateImageView, device->handle, &view, NULL, &t.view);
   return t;
}

void
target_destroy(const struct device *device, const struct target *target)
{
   vkDestroyImageView(device->handle, target->view, NULL);
   vkDestroyImage(device->handle, target->image, NULL);
   vkFreeMemory(device->handle, target->memory, NULL);
   buffer_destroy(device, &target->pixels);
}

void
barrier(VkCommandBuffer commands)
{
   const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
   const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, any,
                                   any | VK_ACCESS_HOST_READ_BIT};

   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                        &memory, 0, NULL, 0, NULL);
}

void
target_clear(VkCommandBuffer commands, const struct target *target)
{
   const VkImageMemoryBarrier layout = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = target->image, .subresourceRange = whole_image};

   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                        VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &layout);
   vkCmdClearColorImage(commands, target->image, VK_IMAGE_LAYOUT_GENERAL,
                        &(VkClearColorValue){.uint32 = {0}}, 1, &whole_image);
   barrier(commands);
}

void
target_read_back(VkCommandBuffer commands, const struct target *target)
{
   const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {target->size, target->size, 1}};

   vkCmdCopyImageToBuffer(commands, target->image, VK_IMAGE_LAYOUT_GENERAL, target->pixels.handle,
                          1, &region);
   barrier(commands);
}
