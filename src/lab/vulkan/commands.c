/* SPDX-License-Identifier: MIT */

#include "lab/vulkan/commands.h"

#include <string.h>

VkDeviceMemory
lf_allocate_memory(struct lf_context *ctx, const struct lf_device *device,
                   const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags)
{
   VkPhysicalDeviceMemoryProperties properties;
   vkGetPhysicalDeviceMemoryProperties(device->physical, &properties);

   for (uint32_t i = 0; i < properties.memoryTypeCount; i++) {
      if (!(needs->memoryTypeBits >> i & 1) ||
          (properties.memoryTypes[i].propertyFlags & flags) != flags)
         continue;

      const VkMemoryAllocateFlagsInfo addresses = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                                   NULL, VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
      const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &addresses,
                                         needs->size, i};
      VkDeviceMemory memory;
      lf_vk(ctx, vkAllocateMemory, device->device, &info, NULL, &memory);
      lf_vk_own(ctx, device, VK_OBJECT_TYPE_DEVICE_MEMORY, memory);
      return memory;
   }
   lf_fail(ctx, LF_ERROR_DRIVER, "the device has no fitting kind of memory");
}

static struct lf_buffer
create_buffer(struct lf_context *ctx, const struct lf_device *device, size_t size, bool is_mapped)
{
   const VkBufferUsageFlags for_rays =
      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
      VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
   const VkBufferCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
               (device->has_ray_tracing ? for_rays : 0) |
               (device->has_streams ? VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT : 0),
   };
   struct lf_buffer buffer = {.size = size};
   lf_vk(ctx, vkCreateBuffer, device->device, &info, NULL, &buffer.handle);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_BUFFER, buffer.handle);

   VkMemoryRequirements needs;
   vkGetBufferMemoryRequirements(device->device, buffer.handle, &needs);
   VkDeviceMemory memory = lf_allocate_memory(ctx, device, &needs,
                                              is_mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                             VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
                                                        : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
   lf_vk(ctx, vkBindBufferMemory, device->device, buffer.handle, memory, 0);
   if (is_mapped)
      lf_vk(ctx, vkMapMemory, device->device, memory, 0, VK_WHOLE_SIZE, 0, &buffer.data);
   buffer.address = vkGetBufferDeviceAddress(
      device->device, &(VkBufferDeviceAddressInfo){VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                                   NULL, buffer.handle});
   return buffer;
}

struct lf_buffer
lf_device_buffer_create(struct lf_context *ctx, const struct lf_device *device, size_t size)
{
   return create_buffer(ctx, device, size, false);
}

struct lf_buffer
lf_buffer_create(struct lf_context *ctx, const struct lf_device *device, const void *content,
                 size_t size)
{
   const struct lf_buffer buffer = create_buffer(ctx, device, size, true);
   if (content)
      memcpy(buffer.data, content, size);
   else
      memset(buffer.data, 0, size);
   return buffer;
}

VkDescriptorSet *
lf_allocate_sets(struct lf_context *ctx, const struct lf_device *device,
                 const struct lf_program *program)
{
   VkDescriptorSet *sets = lf_new(ctx, VkDescriptorSet, program->num_sets);
   if (!program->num_sets)
      return sets;

   VkDescriptorPoolSize *sizes = lf_new(ctx, VkDescriptorPoolSize, program->slots.count);
   for (uint32_t i = 0; i < program->slots.count; i++)
      sizes[i] = (VkDescriptorPoolSize){program->slots.data[i].binding.descriptorType,
                                        program->slots.data[i].binding.descriptorCount};

   const VkDescriptorPoolCreateInfo pool_info = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
      .maxSets = program->num_sets,
      .poolSizeCount = program->slots.count,
      .pPoolSizes = sizes,
   };
   VkDescriptorSetAllocateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorSetCount = program->num_sets,
      .pSetLayouts = program->set_layouts,
   };
   lf_vk(ctx, vkCreateDescriptorPool, device->device, &pool_info, NULL, &info.descriptorPool);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_DESCRIPTOR_POOL, info.descriptorPool);
   lf_vk(ctx, vkAllocateDescriptorSets, device->device, &info, sets);
   return sets;
}

VkCommandBuffer
lf_commands_begin(struct lf_context *ctx, const struct lf_device *device)
{
   const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                              .queueFamilyIndex = device->queue_family};
   VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandBufferCount = 1};
   lf_vk(ctx, vkCreateCommandPool, device->device, &pool_info, NULL, &info.commandPool);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_COMMAND_POOL, info.commandPool);

   const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
   VkCommandBuffer commands;
   lf_vk(ctx, vkAllocateCommandBuffers, device->device, &info, &commands);
   lf_vk(ctx, vkBeginCommandBuffer, commands, &begin);
   return commands;
}

void
lf_commands_barrier(VkCommandBuffer commands)
{
   const VkMemoryBarrier barrier = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask =
         VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT,
   };
   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                        &barrier, 0, NULL, 0, NULL);
}

void
lf_commands_finish(struct lf_context *ctx, const struct lf_device *device, VkCommandBuffer commands)
{
   const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                .commandBufferCount = 1,
                                .pCommandBuffers = &commands};
   lf_commands_barrier(commands);
   lf_vk(ctx, vkEndCommandBuffer, commands);
   lf_vk(ctx, vkQueueSubmit, device->queue, 1, &submit, VK_NULL_HANDLE);
   lf_vk(ctx, vkQueueWaitIdle, device->queue);
}
