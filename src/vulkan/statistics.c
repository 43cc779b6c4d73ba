/* SPDX-License-Identifier: MIT */

#include "vulkan/statistics.h"

#include <string.h>

#define MAX_STATISTICS 64
#define MAX_LISTINGS   8

#define device_function(d, name) ((PFN_##name)vkGetDeviceProcAddr((d)->device, #name))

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
};

static VkPipeline
compile(struct lf_context *ctx, const struct lf_device *device, const struct lf_spv_module *module,
        VkPipelineCreateFlags flags)
{
   const struct lf_program program = lf_program_create(ctx, device, module);
   return lf_pipeline_create(ctx, device, &program, flags);
}

/* A pipeline of one shader has one executable. */
static VkPipelineExecutableInfoKHR
executable_of(VkPipeline pipeline)
{
   return (VkPipelineExecutableInfoKHR){VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL,
                                        pipeline, 0};
}

struct lf_statistics
lf_pipeline_statistics(struct lf_context *ctx, const struct lf_device *device, VkPipeline pipeline)
{
   const VkPipelineExecutableInfoKHR executable = executable_of(pipeline);
   VkPipelineExecutableStatisticKHR *found =
      lf_new(ctx, VkPipelineExecutableStatisticKHR, MAX_STATISTICS);
   uint32_t count = MAX_STATISTICS;

   for (uint32_t i = 0; i < count; i++)
      found[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
   lf_vk(ctx, device_function(device, vkGetPipelineExecutableStatisticsKHR), device->device,
         &executable, &count, found);

   struct lf_statistics statistics;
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

struct lf_statistics
lf_compile_statistics(struct lf_context *ctx, const struct lf_device *device,
                      const struct lf_spv_module *module)
{
   return lf_pipeline_statistics(
      ctx, device, compile(ctx, device, module, VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR));
}

const char *
lf_compile_listing(struct lf_context *ctx, const struct lf_device *device,
                   const struct lf_spv_module *module, const char *name)
{
   const VkPipelineExecutableInfoKHR executable = executable_of(
      compile(ctx, device, module, VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR));
   const PFN_vkGetPipelineExecutableInternalRepresentationsKHR get_listings =
      device_function(device, vkGetPipelineExecutableInternalRepresentationsKHR);
   VkPipelineExecutableInternalRepresentationKHR *found =
      lf_new(ctx, VkPipelineExecutableInternalRepresentationKHR, MAX_LISTINGS);
   uint32_t count = MAX_LISTINGS;

   for (uint32_t i = 0; i < count; i++)
      found[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR;
   lf_vk(ctx, get_listings, device->device, &executable, &count, found);

   for (uint32_t i = 0; i < count; i++) {
      if (!strcmp(found[i].name, name)) {
         found[i].pData = lf_new(ctx, char, found[i].dataSize + 1);
         lf_vk(ctx, get_listings, device->device, &executable, &count, found);
         return found[i].pData;
      }
   }
   lf_fail(ctx, LF_ERROR_DRIVER, "the driver gives no listing named \"%s\"", name);
}
