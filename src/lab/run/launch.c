/* SPDX-License-Identifier: MIT */

#include "lab/run/launch.h"

static void
check_limits(struct lf_context *ctx, const struct lf_device *device,
             const struct lf_workload *workload)
{
   const VkPhysicalDeviceLimits *limits = &device->properties.limits;
   for (uint32_t i = 0; i < 3; i++) {
      if (workload->groups[i] > limits->maxComputeWorkGroupCount[i])
         lf_fail(ctx, LF_ERROR_LIMIT, "%s takes at most %u groups along %c",
                 device->properties.deviceName, limits->maxComputeWorkGroupCount[i], "xyz"[i]);
   }
   if (workload->push_constants.size > limits->maxPushConstantsSize)
      lf_fail(ctx, LF_ERROR_LIMIT, "%s takes at most %u bytes of push constants",
              device->properties.deviceName, limits->maxPushConstantsSize);
}

struct lf_launch
lf_launch_create(struct lf_context *ctx, const struct lf_device *device,
                 const struct lf_workload *workload, const struct lf_spv_module *modules,
                 uint32_t num_modules)
{
   uint32_t *lengths = lf_new(ctx, uint32_t, modules[0].bound);

   check_limits(ctx, device, workload);
   lf_check_descriptor_limits(ctx, device, workload);
   for (uint32_t i = 0; i < workload->variables.count; i++)
      lengths[workload->variables.data[i].id] = workload->variables.data[i].length;
   return (struct lf_launch){device, workload,
                             lf_program_create_apart(ctx, device, modules, num_modules, lengths)};
}

void
lf_launch_compile(struct lf_context *ctx, struct lf_launch *l, VkPipelineCreateFlags flags)
{
   l->pipelines = lf_new(ctx, VkPipeline, l->program.stages.count);
   for (uint32_t i = 0; i < l->program.stages.count; i++)
      l->pipelines[i] = lf_pipeline_create(ctx, l->device, &l->program, i, flags);
}

void
lf_launch_supply(struct lf_context *ctx, struct lf_launch *l,
                 const struct lf_device_resource *resources)
{
   const struct lf_bytes constants = l->workload->push_constants;

   l->push_constants = lf_new(ctx, uint8_t, l->device->properties.limits.maxPushConstantsSize);
   if (constants.data)
      memcpy(l->push_constants, constants.data, constants.size);
   l->sets = lf_bind_resources(ctx, l->device, &l->program, l->workload, resources);
}

void
lf_launch_bind(const struct lf_launch *l, VkCommandBuffer commands, uint32_t module)
{
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, l->pipelines[module]);
   if (l->program.num_sets)
      vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, l->program.layout, 0,
                              l->program.num_sets, l->sets, 0, NULL);
   if (l->workload->push_constants.size)
      vkCmdPushConstants(commands, l->program.layout, VK_SHADER_STAGE_ALL, 0,
                         l->device->properties.limits.maxPushConstantsSize, l->push_constants);
}
