/* SPDX-License-Identifier: MIT */

#include "lab/vulkan/commands.h"

VkDescriptorSet *
lf_bind_buffers(struct lf_context *ctx, const struct lf_device *device,
                const struct lf_program *program, const struct lf_buffer *buffers,
                uint32_t num_buffers)
{
   const VkPhysicalDeviceLimits *limits = &device->properties.limits;
   if (program->stages.data[0].info.stage != VK_SHADER_STAGE_COMPUTE_BIT ||
       program->slots.count != num_buffers)
      lf_unsupported(ctx, "this is not a compute shader with %u buffers", num_buffers);

   VkDescriptorSet *sets = lf_allocate_sets(ctx, device, program);
   for (uint32_t i = 0; i < num_buffers; i++) {
      const struct lf_slot *slot = &program->slots.data[i];
      const bool is_uniform = slot->binding.descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
      if ((!is_uniform && slot->binding.descriptorType != VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) ||
          slot->binding.descriptorCount != 1)
         lf_unsupported(ctx, "the shader has a descriptor that is not one buffer");
      if (buffers[i].size >
          (is_uniform ? limits->maxUniformBufferRange : limits->maxStorageBufferRange))
         lf_fail(ctx, LF_ERROR_LIMIT, "a buffer of %zu bytes is too large for %s", buffers[i].size,
                 device->properties.deviceName);

      const VkDescriptorBufferInfo range = {buffers[i].handle, 0, VK_WHOLE_SIZE};
      const VkWriteDescriptorSet write = {
         .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .dstSet = sets[slot->set],
         .dstBinding = slot->binding.binding,
         .descriptorCount = 1,
         .descriptorType = slot->binding.descriptorType,
         .pBufferInfo = &range,
      };
      vkUpdateDescriptorSets(device->device, 1, &write, 0, NULL);
   }
   return sets;
}

void
lf_dispatch(struct lf_context *ctx, const struct lf_device *device,
            const struct lf_spv_module *module, const struct lf_buffer *buffers,
            uint32_t num_buffers, uint32_t num_groups)
{
   const struct lf_program program =
      lf_program_create(ctx, device, module, 1, LF_UNBOUNDED_DESCRIPTORS);
   const VkDescriptorSet *sets = lf_bind_buffers(ctx, device, &program, buffers, num_buffers);
   VkPipeline pipeline = lf_pipeline_create(ctx, device, &program, 0, 0);
   VkCommandBuffer commands = lf_commands_begin(ctx, device);

   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, program.layout, 0,
                           program.num_sets, sets, 0, NULL);
   vkCmdDispatch(commands, num_groups, 1, 1);
   lf_commands_finish(ctx, device, commands);
}
