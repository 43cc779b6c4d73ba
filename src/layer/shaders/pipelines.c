/* SPDX-License-Identifier: MIT */

/* A pipeline's stage has a module, which has been taken already, or has code or an identifier
 * chained to it. The driver gets a copy of the program's structures with those replaced.
 */

#include "layer/core/chain.h"
#include "layer/shaders/hooks.h"
#include "layer/timing/timing.h"

#define IDENTIFIER TYPE(PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT)

struct call {
   const struct layer_device *device;
   VkPipelineCache cache;
   uint32_t count;
   const void *infos;
   size_t info_size;
   const VkAllocationCallbacks *allocator;
   VkPipeline *pipelines;
   VkDeferredOperationKHR deferral;

   struct lf_context *ctx;
   bool has_changed;
   VkResult result;
};

static void
take_code(struct call *call, VkPipelineShaderStageCreateInfo *stage, struct lf_bytes code)
{
   VkShaderModuleCreateInfo *copy =
      layer_edit(call->ctx, &stage->pNext, TYPE(SHADER_MODULE_CREATE_INFO));
   const struct lf_bytes taken =
      layer_take_code(call->ctx, call->device, code,
                      copy ? NULL : "it is chained after a structure that the layer does not know");

   if (copy && taken.data != code.data) {
      copy->pCode = (const uint32_t *)taken.data;
      copy->codeSize = taken.size;
      call->has_changed = true;
   }
}

/* One that cannot be reached stays disguised. The driver then asks for the code. */
static void
take_identifier(struct call *call, VkPipelineShaderStageCreateInfo *stage)
{
   VkPipelineShaderStageModuleIdentifierCreateInfoEXT *copy =
      layer_edit(call->ctx, &stage->pNext, IDENTIFIER);

   if (copy && copy->identifierSize) {
      uint8_t *bytes = lf_copy(call->ctx, copy->pIdentifier, copy->identifierSize);
      layer_disguise(bytes, copy->identifierSize);
      copy->pIdentifier = bytes;
      call->has_changed = true;
   }
}

static void
take_stage(struct call *call, VkPipelineShaderStageCreateInfo *stage,
           struct layer_identity *identity)
{
   const VkShaderModuleCreateInfo *chained =
      layer_find(stage->pNext, TYPE(SHADER_MODULE_CREATE_INFO));
   const bool is_named = layer_names_pipelines(call->device);
   uint64_t hash = LAYER_UNSEEN;

   if (stage->module) {
      hash = is_named ? layer_identity_of(call->device, VK_OBJECT_TYPE_SHADER_MODULE,
                                          (uint64_t)stage->module)
                           .of[0]
                      : 0;
   } else if (chained) {
      const struct lf_bytes code = {(const uint8_t *)chained->pCode, chained->codeSize};
      hash = is_named ? layer_hash_of(code) : 0;
      take_code(call, stage, code);
   } else {
      const VkPipelineShaderStageModuleIdentifierCreateInfoEXT *given =
         layer_find(stage->pNext, IDENTIFIER);
      if (given && is_named)
         hash = layer_hash_of_identifier(call->device, given->pIdentifier, given->identifierSize);
      take_identifier(call, stage);
   }
   identity->of[layer_slot_of(stage->stage)] += hash;
}

static void
take_stages(struct call *call, const VkPipelineShaderStageCreateInfo **stages, uint32_t count,
            const VkPipelineLibraryCreateInfoKHR *libraries, struct layer_identity *identity)
{
   VkPipelineShaderStageCreateInfo *copies = lf_copy(call->ctx, *stages, count * sizeof(*copies));

   for (uint32_t i = 0; i < count; i++)
      take_stage(call, &copies[i], identity);
   if (count)
      *stages = copies;

   for (uint32_t i = 0;
        libraries && i < libraries->libraryCount && layer_names_pipelines(call->device); i++) {
      const struct layer_identity part = layer_identity_of(call->device, VK_OBJECT_TYPE_PIPELINE,
                                                           (uint64_t)libraries->pLibraries[i]);
      for (uint32_t k = 0; k < LAYER_NUM_SLOTS; k++)
         identity->of[k] += part.of[k];
   }
}

/* The stages of a library that has no shaders are ignored, and so may point anywhere. */
static void
take_graphics(struct call *call, VkGraphicsPipelineCreateInfo *info,
              struct layer_identity *identity)
{
   const VkGraphicsPipelineLibraryCreateInfoEXT *part =
      layer_find(info->pNext, TYPE(GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT));
   const bool has_shaders =
      !part || part->flags & (VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT |
                              VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT);

   take_stages(call, &info->pStages, has_shaders ? info->stageCount : 0,
               layer_find(info->pNext, TYPE(PIPELINE_LIBRARY_CREATE_INFO_KHR)), identity);
}

static void
take_pipeline(struct call *call, void *info, struct layer_identity *identity)
{
   VkRayTracingPipelineCreateInfoKHR *rays = info;
   VkRayTracingPipelineCreateInfoNV *old_rays = info;

   switch (((VkBaseInStructure *)info)->sType) {
   case TYPE(COMPUTE_PIPELINE_CREATE_INFO):
      take_stage(call, &((VkComputePipelineCreateInfo *)info)->stage, identity);
      break;
   case TYPE(GRAPHICS_PIPELINE_CREATE_INFO):
      take_graphics(call, info, identity);
      break;
   case TYPE(RAY_TRACING_PIPELINE_CREATE_INFO_KHR):
      take_stages(call, &rays->pStages, rays->stageCount, rays->pLibraryInfo, identity);
      break;
   default:
      take_stages(call, &old_rays->pStages, old_rays->stageCount, NULL, identity);
   }
}

/* The copies end with this call, and a pipeline is named by its handle. Either rules out deferring.
 */
static VkResult
create_rays(const struct call *call, const void *infos)
{
   const struct layer_device *d = call->device;
   const bool is_now = call->has_changed || layer_names_pipelines(d);
   const VkResult result = d->CreateRayTracingPipelinesKHR(
      d->handle, is_now ? VK_NULL_HANDLE : call->deferral, call->cache, call->count,
      is_now ? infos : call->infos, call->allocator, call->pipelines);

   return is_now && call->deferral && result == VK_SUCCESS ? VK_OPERATION_NOT_DEFERRED_KHR : result;
}

static VkResult
call_driver(const struct call *call, const void *infos)
{
   const struct layer_device *d = call->device;

   switch (((const VkBaseInStructure *)infos)->sType) {
   case TYPE(COMPUTE_PIPELINE_CREATE_INFO):
      return d->CreateComputePipelines(d->handle, call->cache, call->count, infos, call->allocator,
                                       call->pipelines);
   case TYPE(GRAPHICS_PIPELINE_CREATE_INFO):
      return d->CreateGraphicsPipelines(d->handle, call->cache, call->count, infos, call->allocator,
                                        call->pipelines);
   case TYPE(RAY_TRACING_PIPELINE_CREATE_INFO_KHR):
      return create_rays(call, infos);
   default:
      return d->CreateRayTracingPipelinesNV(d->handle, call->cache, call->count, infos,
                                            call->allocator, call->pipelines);
   }
}

static void
create(struct lf_context *ctx, void *data)
{
   struct call *call = data;
   char *infos = lf_copy(ctx, call->infos, call->count * call->info_size);
   struct layer_identity *identities = lf_new(ctx, struct layer_identity, call->count);

   call->ctx = ctx;
   for (uint32_t i = 0; i < call->count; i++)
      take_pipeline(call, infos + i * call->info_size, &identities[i]);
   call->result = call_driver(call, infos);

   for (uint32_t i = 0; i < call->count && layer_names_pipelines(call->device); i++) {
      if (call->pipelines[i])
         layer_identify(call->device, VK_OBJECT_TYPE_PIPELINE, (uint64_t)call->pipelines[i],
                        &identities[i]);
   }
}

static VkResult
create_pipelines(const char *name, struct call call)
{
   for (uint32_t i = 0; i < call.count; i++)
      call.pipelines[i] = VK_NULL_HANDLE;

   const VkResult result = call.count ? layer_try(name, create, &call) : VK_SUCCESS;
   return result ? result : call.result;
}

#define CALL layer_device_of(handle), cache, count, infos, sizeof(*infos), allocator, pipelines

static VkResult
create_compute(VkDevice handle, VkPipelineCache cache, uint32_t count,
               const VkComputePipelineCreateInfo *infos, const VkAllocationCallbacks *allocator,
               VkPipeline *pipelines)
{
   return create_pipelines("vkCreateComputePipelines", (struct call){CALL});
}

static VkResult
create_graphics(VkDevice handle, VkPipelineCache cache, uint32_t count,
                const VkGraphicsPipelineCreateInfo *infos, const VkAllocationCallbacks *allocator,
                VkPipeline *pipelines)
{
   return create_pipelines("vkCreateGraphicsPipelines", (struct call){CALL});
}

static VkResult
create_ray_tracing(VkDevice handle, VkDeferredOperationKHR deferral, VkPipelineCache cache,
                   uint32_t count, const VkRayTracingPipelineCreateInfoKHR *infos,
                   const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
   return create_pipelines("vkCreateRayTracingPipelinesKHR", (struct call){CALL, deferral});
}

static VkResult
create_old_ray_tracing(VkDevice handle, VkPipelineCache cache, uint32_t count,
                       const VkRayTracingPipelineCreateInfoNV *infos,
                       const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
   return create_pipelines("vkCreateRayTracingPipelinesNV", (struct call){CALL});
}

const struct layer_hook layer_pipeline_hooks[] = {
   LAYER_HOOK(CreateComputePipelines, create_compute),
   LAYER_HOOK(CreateGraphicsPipelines, create_graphics),
   LAYER_HOOK(CreateRayTracingPipelinesKHR, create_ray_tracing),
   LAYER_HOOK(CreateRayTracingPipelinesNV, create_old_ray_tracing),
   {0},
};
