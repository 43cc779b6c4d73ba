/* SPDX-License-Identifier: MIT */

/* What lasts from frame to frame. */

#include "layer.h"

#define COPIES_SIZE (1 << 20)

static void
create_heap(struct layer *l)
{
   const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
   const VkDescriptorSetLayoutBindingFlagsCreateInfo flags = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, NULL, 1,
      &(VkDescriptorBindingFlags){VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT}};
   const VkDescriptorSetLayoutCreateInfo layout = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags, 0, 1,
      &(VkDescriptorSetLayoutBinding){HEAP_BINDING, type, HEAP_SIZE, VK_SHADER_STAGE_ALL}};
   const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                            .maxSets = 1, .poolSizeCount = 1,
                                            .pPoolSizes = &(VkDescriptorPoolSize){type, HEAP_SIZE}};

   must(vkCreateDescriptorSetLayout, l->device.handle, &layout, NULL, &l->heap_layout);
   must(vkCreateDescriptorPool, l->device.handle, &pool, NULL, &l->heap_pool);

   const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                            l->heap_pool, 1, &l->heap_layout};
   must(vkAllocateDescriptorSets, l->device.handle, &set, &l->heap);
}

struct layer
layer_create(VkFormat format, uint32_t pixel_size, uint32_t size)
{
   struct layer l = {device_open()};

   l.target = target_create(&l.device, format, pixel_size, size);
   l.copies = buffer_create(&l.device, COPIES_SIZE);
   create_heap(&l);

   /* Every pipeline has this layout, so what is bound stays bound from one to the next. */
   const VkPushConstantRange constants = {VK_SHADER_STAGE_ALL, 0, PUSH_CONSTANTS_SIZE};
   const VkPipelineLayoutCreateInfo layout = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &l.heap_layout, 1, &constants};
   must(vkCreatePipelineLayout, l.device.handle, &layout, NULL, &l.layout);
   l.patcher = patcher_create(&l);

   const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .queueFamilyIndex = l.device.queue_family};
   must(vkCreateCommandPool, l.device.handle, &pool, NULL, &l.pool);

   const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = l.pool, .commandBufferCount = 1};
   must(vkAllocateCommandBuffers, l.device.handle, &commands, &l.commands);
   return l;
}

void
layer_destroy(const struct layer *l)
{
   vkDestroyCommandPool(l->device.handle, l->pool, NULL);
   vkDestroyPipeline(l->device.handle, l->patcher, NULL);
   vkDestroyPipelineLayout(l->device.handle, l->layout, NULL);
   vkDestroyDescriptorPool(l->device.handle, l->heap_pool, NULL);
   vkDestroyDescriptorSetLayout(l->device.handle, l->heap_layout, NULL);
   buffer_destroy(&l->device, &l->copies);
   target_destroy(&l->device, &l->target);
   device_close(&l->device);
}

void
layer_set_descriptor(const struct layer *l, uint32_t index, const struct buffer *buffer,
                     size_t offset, size_t size)
{
   const VkWriteDescriptorSet write = {
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstSet = l->heap,
      .dstBinding = HEAP_BINDING,
      .dstArrayElement = index,
      .descriptorCount = 1,
      .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
      .pBufferInfo = &(VkDescriptorBufferInfo){buffer->handle, offset, size},
   };
   vkUpdateDescriptorSets(l->device.handle, 1, &write, 0, NULL);
}
