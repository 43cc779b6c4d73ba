/* SPDX-License-Identifier: MIT */

#include "lab/vulkan/statistics.h"

#include <string.h>

#include "base/text.h"

#define MAX_STATISTICS 64
#define MAX_LISTINGS   8

const char *const lf_statistic_names[LF_NUM_STATISTICS][2] = {
   [LF_STATISTIC_MAX_WAVES] = {"Subgroups per SIMD", "MaxWaves"},
   [LF_STATISTIC_INSTRUCTIONS] = {"Instructions", "Instrs"},
   {"Code size", "CodeSize"},
   {"SGPRs", "SGPRs"},
   {"VGPRs", "VGPRs"},
   {"Spilled SGPRs", "SpillSGPRs"},
   {"Spilled VGPRs", "SpillVGPRs"},
   {"LDS size", "LDS"},
   {"Scratch size", "Scratch"},
   {"Latency", "Latency"},
   {"Inverse Throughput", "InvThroughput"},
   {"VMEM Clause", "VClause"},
   {"SMEM Clause", "SClause"},
   {"Copies", "Copies"},
   {"Branches", "Branches"},
   {"Pre-Sched SGPRs", "PreSGPRs"},
   {"Pre-Sched VGPRs", "PreVGPRs"},
   {"VALU", "VALU"},
   {"SALU", "SALU"},
   {"VMEM", "VMEM"},
   {"SMEM", "SMEM"},
   {"VOPD", "VOPD"},
   {"Combined inputs", "Inputs"},
   {"Combined outputs", "Outputs"},
   [LF_STATISTIC_HASH] = {"Hash", "Hash"},
   [LF_STATISTIC_DRIVER_HASH] = {"Driver pipeline hash", "DriverHash"},
};

void
lf_find_executables(struct lf_context *ctx, const struct lf_device *device, VkPipeline pipeline,
                    VkShaderStageFlags stages, lf_executable_vec *out)
{
   const PFN_vkGetPipelineExecutablePropertiesKHR get_executables =
      lf_vk_function(device, vkGetPipelineExecutablePropertiesKHR);
   const VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, NULL, pipeline};
   uint32_t count = 0;

   lf_vk(ctx, get_executables, device->device, &info, &count, NULL);
   VkPipelineExecutablePropertiesKHR *found = lf_new(ctx, VkPipelineExecutablePropertiesKHR, count);
   for (uint32_t i = 0; i < count; i++)
      found[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR;
   lf_vk(ctx, get_executables, device->device, &info, &count, found);

   for (uint32_t i = 0; i < count; i++) {
      if (found[i].stages & stages)
         lf_push(ctx, out,
                 (struct lf_executable){
                    {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL, pipeline, i},
                    found[i].name,
                    found[i].subgroupSize});
   }
}

lf_executable_vec
lf_compile_module(struct lf_context *ctx, const struct lf_device *device,
                  const struct lf_spv_module *module, VkPipelineCreateFlags flags)
{
   const struct lf_program program =
      lf_program_create(ctx, device, module, 1, LF_UNBOUNDED_DESCRIPTORS);
   lf_executable_vec executables = {0};
   bool has_rays = false;

   for (uint32_t i = 0; i < program.stages.count; i++) {
      const bool is_rays = lf_is_ray_tracing(program.stages.data[i].entry.stage);
      if (!is_rays || !has_rays)
         lf_find_executables(ctx, device, lf_pipeline_create(ctx, device, &program, i, flags),
                             is_rays ? VK_SHADER_STAGE_ALL : program.stages.data[i].info.stage,
                             &executables);
      has_rays |= is_rays;
   }
   if (!executables.count)
      lf_fail(ctx, LF_ERROR_DRIVER, "the driver made no code of the shader");
   return executables;
}

struct lf_statistics
lf_get_statistics(struct lf_context *ctx, const struct lf_device *device,
                  const struct lf_executable *executable)
{
   struct lf_statistics statistics;
   VkPipelineExecutableStatisticKHR *found =
      lf_new(ctx, VkPipelineExecutableStatisticKHR, MAX_STATISTICS);
   uint32_t count = MAX_STATISTICS;

   for (uint32_t i = 0; i < count; i++)
      found[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
   lf_vk(ctx, lf_vk_function(device, vkGetPipelineExecutableStatisticsKHR), device->device,
         &executable->info, &count, found);

   for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++) {
      uint32_t i = 0;
      while (i < count && strcmp(found[i].name, lf_statistic_names[k][0]) != 0)
         i++;
      if (i == count)
         lf_fail(ctx, LF_ERROR_DRIVER, "the driver does not report \"%s\"",
                 lf_statistic_names[k][0]);
      statistics.values[k] = found[i].value.u64;
   }
   return statistics;
}

static const char *
listing_of(struct lf_context *ctx, const struct lf_device *device,
           const struct lf_executable *executable, const char *name)
{
   const PFN_vkGetPipelineExecutableInternalRepresentationsKHR get_listings =
      lf_vk_function(device, vkGetPipelineExecutableInternalRepresentationsKHR);
   VkPipelineExecutableInternalRepresentationKHR *found =
      lf_new(ctx, VkPipelineExecutableInternalRepresentationKHR, MAX_LISTINGS);
   uint32_t count = MAX_LISTINGS;

   for (uint32_t i = 0; i < count; i++)
      found[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR;
   lf_vk(ctx, get_listings, device->device, &executable->info, &count, found);

   for (uint32_t i = 0; i < count; i++) {
      if (!strcmp(found[i].name, name)) {
         found[i].pData = lf_new(ctx, char, found[i].dataSize + 1);
         lf_vk(ctx, get_listings, device->device, &executable->info, &count, found);
         return found[i].pData;
      }
   }
   return "";
}

const char *
lf_get_listing(struct lf_context *ctx, const struct lf_device *device,
               const lf_executable_vec *executables, const char *name)
{
   struct lf_text text = {ctx};

   for (uint32_t i = 0; i < executables->count; i++) {
      if (executables->count > 1)
         lf_print(&text, "%s; %s\n", i ? "\n" : "", executables->data[i].name);
      lf_print(&text, "%s", listing_of(ctx, device, &executables->data[i], name));
   }
   return text.chars.count ? text.chars.data : "";
}
