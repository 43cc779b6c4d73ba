/* SPDX-License-Identifier: MIT */

/* A Fossilize archive, whose pipelines are replayed on a driver that does nothing. */

#include "lab/fossil/replay.h"
#include "target.h"

#define MAX_PIPELINES 8

static char object;

#define CREATOR(name, Info, Handle)                                                \
   VkResult name(VkDevice device, const Info *pCreateInfo,                         \
                 const VkAllocationCallbacks *pAllocator, __typeof__(Handle) *out) \
   {                                                                               \
      *out = (void *)&object;                                                      \
      return VK_SUCCESS;                                                           \
   }

#define PIPELINE_CREATOR(name, Info)                                                        \
   VkResult name(VkDevice device, VkPipelineCache cache, uint32_t count, const Info *infos, \
                 const VkAllocationCallbacks *allocator, VkPipeline *out)                   \
   {                                                                                        \
      *out = (void *)&object;                                                               \
      return VK_SUCCESS;                                                                    \
   }

CREATOR(vkCreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule)
CREATOR(vkCreateSampler, VkSamplerCreateInfo, VkSampler)
CREATOR(vkCreateSamplerYcbcrConversion, VkSamplerYcbcrConversionCreateInfo,
        VkSamplerYcbcrConversion)
CREATOR(vkCreateDescriptorSetLayout, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout)
CREATOR(vkCreatePipelineLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout)
CREATOR(vkCreateRenderPass, VkRenderPassCreateInfo, VkRenderPass)
CREATOR(vkCreateRenderPass2, VkRenderPassCreateInfo2, VkRenderPass)
PIPELINE_CREATOR(vkCreateGraphicsPipelines, VkGraphicsPipelineCreateInfo)
PIPELINE_CREATOR(vkCreateComputePipelines, VkComputePipelineCreateInfo)

/* The device traces no rays, so nothing is asked of this. */
PFN_vkVoidFunction
vkGetDeviceProcAddr(VkDevice device, const char *name)
{
   return NULL;
}

void
lf_vk_check(struct lf_context *ctx, VkResult result, const char *call)
{
}

void
lf_vk_own(struct lf_context *ctx, const struct lf_device *device, VkObjectType type, void *handle)
{
}

struct job {
   struct lf_archive_set *archive;
   const struct lf_fossil_entry *entry;
};

static void
replay(struct lf_context *ctx, void *data)
{
   static const struct lf_device device;
   const struct job *job = data;

   lf_replay(ctx, &device, job->archive, job->entry->tag, job->entry->hash,
             (struct lf_replay_options){0});
}

void
fuzz(struct lf_context *ctx, struct lf_bytes bytes)
{
   const struct lf_archive archive = lf_archive_read(ctx, bytes);
   struct lf_archive_file file = {"", .is_open = true, .archive = archive};
   struct lf_archive_set set = {ctx, {&file, 1, 1}};
   struct lf_error error;

   for (uint32_t i = 0, count = 0; i < archive.entries.count && count < MAX_PIPELINES; i++) {
      if (lf_fossil_is_pipeline(archive.entries.data[i].tag)) {
         lf_try(&error, replay, &(struct job){&set, &archive.entries.data[i]});
         count++;
      }
   }
   lf_archive_device(ctx, &set);
}
