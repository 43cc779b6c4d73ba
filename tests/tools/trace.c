/* SPDX-License-Identifier: MIT */

/* Launches one row of rays. Hit group 0 has the shaders whose names start with
 * "Triangle", and group 1 those with "Box". The other tables are in the order of
 * their shaders' names.
 */

#include <stdlib.h>
#include <string.h>

#include "runner.h"

#define RECORD_SIZE 128
#define HANDLE_SIZE 32
#define MAX_GROUPS  16

struct groups {
   VkRayTracingShaderGroupCreateInfoKHR infos[MAX_GROUPS];
   uint32_t count;
};

static int
compare_names(const void *a, const void *b)
{
   return strcmp(((const struct lf_stage *)a)->entry.name,
                 ((const struct lf_stage *)b)->entry.name);
}

static VkRayTracingShaderGroupCreateInfoKHR *
add_group(struct groups *groups, VkRayTracingShaderGroupTypeKHR type)
{
   groups->infos[groups->count] = (VkRayTracingShaderGroupCreateInfoKHR){
      VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
      NULL,
      type,
      VK_SHADER_UNUSED_KHR,
      VK_SHADER_UNUSED_KHR,
      VK_SHADER_UNUSED_KHR,
      VK_SHADER_UNUSED_KHR};
   return &groups->infos[groups->count++];
}

/* Its address counts from the start of the buffer. */
static VkStridedDeviceAddressRegionKHR
add_table(const struct runner *r, struct groups *groups, SpvExecutionModel stage)
{
   const VkDeviceSize first = groups->count;
   for (uint32_t i = 0; i < r->program.stages.count; i++) {
      if (r->program.stages.data[i].entry.stage == stage)
         add_group(groups, VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR)->generalShader = i;
   }
   return (VkStridedDeviceAddressRegionKHR){first * RECORD_SIZE, RECORD_SIZE,
                                            (groups->count - first) * RECORD_SIZE};
}

static void
add_hit_group(const struct runner *r, struct groups *groups, const char *prefix)
{
   VkRayTracingShaderGroupCreateInfoKHR *group =
      add_group(groups, VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR);

   for (uint32_t i = 0; i < r->program.stages.count; i++) {
      const struct lf_entry_point *entry = &r->program.stages.data[i].entry;
      if (strncmp(entry->name, prefix, strlen(prefix)) != 0)
         continue;

      if (entry->stage == SpvExecutionModelIntersectionKHR) {
         group->type = VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR;
         group->intersectionShader = i;
      } else {
         *(entry->stage == SpvExecutionModelAnyHitKHR ? &group->anyHitShader
                                                      : &group->closestHitShader) = i;
      }
   }
}

static VkPipeline
link_groups(const struct runner *r, const struct groups *groups)
{
   VkPipelineShaderStageCreateInfo *stages =
      lf_new(r->ctx, VkPipelineShaderStageCreateInfo, r->program.stages.count);
   for (uint32_t i = 0; i < r->program.stages.count; i++)
      stages[i] = r->program.stages.data[i].info;

   const VkRayTracingPipelineCreateInfoKHR info = {
      .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
      .stageCount = r->program.stages.count,
      .pStages = stages,
      .groupCount = groups->count,
      .pGroups = groups->infos,
      .maxPipelineRayRecursionDepth = 2,
      .layout = r->program.layout,
   };
   VkPipeline pipeline;
   lf_vk(r->ctx, lf_vk_function(r->device, vkCreateRayTracingPipelinesKHR), r->device->device,
         VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
   lf_vk_own(r->ctx, r->device, VK_OBJECT_TYPE_PIPELINE, pipeline);
   return pipeline;
}

void
trace(const struct runner *r)
{
   struct groups groups = {0};
   qsort(r->program.stages.data, r->program.stages.count, sizeof(struct lf_stage), compare_names);

   add_hit_group(r, &groups, "Triangle");
   add_hit_group(r, &groups, "Box");
   VkStridedDeviceAddressRegionKHR tables[4] = {{0, RECORD_SIZE, (VkDeviceSize)2 * RECORD_SIZE}};
   tables[1] = add_table(r, &groups, SpvExecutionModelRayGenerationKHR);
   tables[2] = add_table(r, &groups, SpvExecutionModelMissKHR);
   tables[3] = add_table(r, &groups, SpvExecutionModelCallableKHR);

   VkPipeline pipeline = link_groups(r, &groups);
   const struct lf_buffer buffer =
      lf_buffer_create(r->ctx, r->device, NULL, (size_t)MAX_GROUPS * RECORD_SIZE);
   for (size_t i = 0; i < groups.count; i++) {
      uint8_t *record = (uint8_t *)buffer.data + i * RECORD_SIZE;
      lf_vk(r->ctx, lf_vk_function(r->device, vkGetRayTracingShaderGroupHandlesKHR),
            r->device->device, pipeline, i, 1, HANDLE_SIZE, record);
      if (r->record.path)
         memcpy(record + HANDLE_SIZE, r->record.buffer.data, r->record.buffer.size);
   }
   for (size_t i = 0; i < LF_ARRAY_SIZE(tables); i++)
      tables[i].deviceAddress += buffer.address;

   vkCmdBindPipeline(r->commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
   lf_vk_function(r->device, vkCmdTraceRaysKHR)(r->commands, &tables[1], &tables[2], &tables[0],
                                                &tables[3], r->count, 1, 1);
}
