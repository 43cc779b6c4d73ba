/* SPDX-License-Identifier: MIT */

#include "lab/run/race.h"

#include "lab/run/launch.h"

struct lf_race {
   struct lf_context *ctx;
   const struct lf_device *device;
   const struct lf_workload *workload;

   struct lf_launch launch;
   const struct lf_device_resource *resources;
   struct lf_bytes *outputs;
};

static void
upload(const struct lf_race *race, VkCommandBuffer commands, bool is_writable)
{
   lf_commands_barrier(commands);
   for (uint32_t i = 0; i < race->workload->resources.count; i++) {
      if (race->workload->resources.data[i].is_writable == is_writable)
         lf_resource_upload(commands, &race->resources[i]);
   }
   lf_commands_barrier(commands);
}

struct lf_race *
lf_race_create(struct lf_context *ctx, const struct lf_device *device,
               const struct lf_workload *workload, const struct lf_spv_module *modules,
               uint32_t num_modules)
{
   struct lf_race *race = lf_new(ctx, struct lf_race, 1);
   const struct lf_launch launch = lf_launch_create(ctx, device, workload, modules, num_modules);
   VkCommandBuffer commands = lf_commands_begin(ctx, device);

   *race = (struct lf_race){
      ctx,
      device,
      workload,
      launch,
      .resources = lf_resources_create(ctx, device, commands, workload),
      .outputs = lf_new(ctx, struct lf_bytes, workload->resources.count),
   };
   upload(race, commands, false);
   lf_commands_finish(ctx, device, commands);

   for (uint32_t i = 0; i < workload->resources.count; i++)
      race->outputs[i] = race->resources[i].output;
   lf_launch_supply(ctx, &race->launch, race->resources);
   lf_launch_compile(ctx, &race->launch, 0);
   return race;
}

/* Its timestamps go into `times`, if that is there. */
static void
record_run(const struct lf_race *race, VkCommandBuffer commands, uint32_t module, VkQueryPool times)
{
   const struct lf_workload *workload = race->workload;

   upload(race, commands, true);
   lf_launch_bind(&race->launch, commands, module);

   if (times)
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, times, 2 * module);
   vkCmdDispatch(commands, workload->groups[0], workload->groups[1], workload->groups[2]);
   if (times)
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, times, 2 * module + 1);
}

const struct lf_bytes *
lf_race_run(struct lf_race *race, uint32_t module)
{
   VkCommandBuffer commands = lf_commands_begin(race->ctx, race->device);
   record_run(race, commands, module, VK_NULL_HANDLE);
   lf_commands_barrier(commands);
   for (uint32_t i = 0; i < race->workload->resources.count; i++)
      lf_resource_download(commands, &race->resources[i]);
   lf_commands_finish(race->ctx, race->device, commands);
   return race->outputs;
}

void
lf_race_time(struct lf_race *race, uint32_t round, double *nanoseconds)
{
   const struct lf_device *device = race->device;
   const uint32_t count = race->launch.program.stages.count;
   if (!device->timestamp_bits)
      lf_unsupported(race->ctx, "%s has no timestamps", device->properties.deviceName);

   struct lf_context *ctx = lf_scratch_create(race->ctx);
   const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                       .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                       .queryCount = 2 * count};
   VkQueryPool times;
   lf_vk(ctx, vkCreateQueryPool, device->device, &info, NULL, &times);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_QUERY_POOL, times);

   VkCommandBuffer commands = lf_commands_begin(ctx, device);
   vkCmdResetQueryPool(commands, times, 0, info.queryCount);
   for (uint32_t i = 0; i < count; i++)
      record_run(race, commands, (round + i) % count, times);
   lf_commands_finish(ctx, device, commands);

   uint64_t *ticks = lf_new(ctx, uint64_t, info.queryCount);
   lf_vk(ctx, vkGetQueryPoolResults, device->device, times, 0, info.queryCount,
         info.queryCount * sizeof(*ticks), ticks, sizeof(*ticks),
         VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
   for (size_t i = 0; i < count; i++) {
      const uint64_t taken =
         (ticks[2 * i + 1] - ticks[2 * i]) & UINT64_MAX >> (64 - device->timestamp_bits);
      nanoseconds[i] = (double)taken * device->properties.limits.timestampPeriod;
   }
   lf_scratch_free(ctx);
}
