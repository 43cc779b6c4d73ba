/* SPDX-License-Identifier: MIT */

#include "lab/vulkan/statistics.h"

#include <string.h>

#include "base/text.h"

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
                    found[i].subgroupSize,
                    found[i].stages});
   }
}

lf_executable_vec
lf_compile_module(struct lf_context *ctx, const struct lf_device *device,
                  const struct lf_spv_module *module, uint32_t wave_size,
                  VkPipelineCreateFlags flags)
{
   const struct lf_program program =
      lf_program_create(ctx, device, module, 1, LF_UNBOUNDED_DESCRIPTORS);
   lf_executable_vec executables = {0};
   bool has_rays = false;

   for (uint32_t i = 0; i < program.stages.count && wave_size; i++)
      lf_require_wave_size(ctx, device, &program.stages.data[i], wave_size);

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

lf_statistic_vec
lf_get_statistics(struct lf_context *ctx, const struct lf_device *device,
                  const struct lf_executable *executable)
{
   const PFN_vkGetPipelineExecutableStatisticsKHR get_statistics =
      lf_vk_function(device, vkGetPipelineExecutableStatisticsKHR);
   lf_statistic_vec found = {0};

   lf_vk(ctx, get_statistics, device->device, &executable->info, &found.count, NULL);
   found.data = lf_new(ctx, VkPipelineExecutableStatisticKHR, found.count);
   for (uint32_t i = 0; i < found.count; i++)
      found.data[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
   lf_vk(ctx, get_statistics, device->device, &executable->info, &found.count, found.data);
   return found;
}

/* Mesa's drivers have such names as "NIR Shader(s)", "Final NIR" and "IR3 Assembly". Of several,
 * the last is the nearest to the machine.
 */
static const char *
listing_of(struct lf_context *ctx, const struct lf_device *device,
           const struct lf_executable *executable, enum lf_listing kind)
{
   static const char *const words[] = {
      [LF_LISTING_NIR] = "NIR",
      [LF_LISTING_ISA] = "assembly",
      [LF_LISTING_ACO] = "ACO IR",
   };
   const PFN_vkGetPipelineExecutableInternalRepresentationsKHR get_listings =
      lf_vk_function(device, vkGetPipelineExecutableInternalRepresentationsKHR);
   uint32_t count = 0;

   lf_vk(ctx, get_listings, device->device, &executable->info, &count, NULL);
   VkPipelineExecutableInternalRepresentationKHR *found =
      lf_new(ctx, VkPipelineExecutableInternalRepresentationKHR, count);
   for (uint32_t i = 0; i < count; i++)
      found[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR;
   lf_vk(ctx, get_listings, device->device, &executable->info, &count, found);

   for (uint32_t i = count; i--;) {
      if (strcasestr(found[i].name, words[kind])) {
         found[i].pData = lf_new(ctx, char, found[i].dataSize + 1);
         lf_vk(ctx, get_listings, device->device, &executable->info, &count, found);
         return found[i].pData;
      }
   }
   return "";
}

const char *
lf_get_listing(struct lf_context *ctx, const struct lf_device *device,
               const lf_executable_vec *executables, enum lf_listing kind)
{
   struct lf_text text = {ctx};

   for (uint32_t i = 0; i < executables->count; i++) {
      const struct lf_executable *executable = &executables->data[i];
      const char *listing = listing_of(ctx, device, executable, kind);

      if (executables->count > 1)
         lf_print(&text, "%s" LF_LISTING_HEADING "%s\n", i ? "\n" : "", executable->name);
      if (kind == LF_LISTING_ISA && *listing)
         lf_print(&text, "// wave%u\n", executable->subgroup_size);
      lf_print(&text, "%s", listing);
   }
   return text.chars.count ? text.chars.data : "";
}
