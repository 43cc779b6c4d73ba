/* SPDX-License-Identifier: MIT */

/* Makes a pipeline of one shader.
 *
 * A lone graphics stage goes in a pipeline library. Nothing but stubs is linked to
 * it, so the driver keeps all its inputs and outputs, and with them all its code.
 */

#include "lab/vulkan/program.h"

struct request {
   struct lf_context *ctx;
   const struct lf_device *device;
   const struct lf_program *program;
   VkPipelineCreateFlags flags;
   LF_VEC(struct lf_stage) stages;
};

static void
add_stub(struct request *r, SpvExecutionModel model, const struct lf_entry_point *partner)
{
   const struct lf_spv_module module = lf_stub_create(r->ctx, model, partner);
   lf_push(r->ctx, &r->stages, lf_stage_create(r->ctx, r->device, &module));
}

static void
complete_stages(struct request *r, const struct lf_stage *stage)
{
   const struct lf_entry_point *entry = &stage->entry;

   if (entry->stage == SpvExecutionModelGeometry ||
       entry->stage == SpvExecutionModelTessellationControl)
      add_stub(r, SpvExecutionModelVertex, entry);
   if (entry->stage == SpvExecutionModelTessellationEvaluation) {
      add_stub(r, SpvExecutionModelVertex, &(struct lf_entry_point){0});
      add_stub(r, SpvExecutionModelTessellationControl, entry);
   }

   lf_push(r->ctx, &r->stages, *stage);
   if (entry->stage == SpvExecutionModelTessellationControl)
      add_stub(r, SpvExecutionModelTessellationEvaluation, entry);
   if (entry->stage == SpvExecutionModelTaskEXT)
      add_stub(r, SpvExecutionModelMeshEXT, entry);
}

static VkPipeline
create_library(struct request *r, const struct lf_stage *stage)
{
   VkGraphicsPipelineLibraryCreateInfoEXT library = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
      .flags = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
   };
   if (stage->entry.stage == SpvExecutionModelFragment)
      library.flags = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
                      VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
   else if (stage->entry.stage < SpvExecutionModelFragment)
      library.flags |= VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT;

   if (!lf_has_extension(r->device, "VK_EXT_graphics_pipeline_library"))
      lf_unsupported(r->ctx, LF_DEVICE_LACKS "graphicsPipelineLibrary");

   struct lf_graphics_state state;
   complete_stages(r, stage);
   lf_graphics_state_init(&state, r->stages.data, r->stages.count);
   if (state.rendering.colorAttachmentCount > r->device->properties.limits.maxColorAttachments)
      lf_fail(r->ctx, LF_ERROR_LIMIT, "the shader writes to %u render targets",
              state.rendering.colorAttachmentCount);

   /* Without these the driver may drop a write of depth or stencil. */
   state.rendering.depthAttachmentFormat = state.rendering.stencilAttachmentFormat =
      VK_FORMAT_D32_SFLOAT_S8_UINT;
   state.depth_stencil.depthTestEnable = state.depth_stencil.depthWriteEnable = VK_TRUE;
   state.depth_stencil.depthCompareOp = VK_COMPARE_OP_LESS;

   state.rendering.pNext = &library;
   state.info.flags = r->flags | VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
   state.info.layout = r->program->layout;

   VkPipeline pipeline;
   lf_vk(r->ctx, vkCreateGraphicsPipelines, r->device->device, r->program->cache, 1, &state.info,
         NULL, &pipeline);
   return pipeline;
}

static VkRayTracingShaderGroupCreateInfoKHR
group_of_one(SpvExecutionModel model, uint32_t index)
{
   VkRayTracingShaderGroupCreateInfoKHR group = {
      .sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
      .type = model == SpvExecutionModelIntersectionKHR
                 ? VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR
                 : VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR,
      .generalShader = VK_SHADER_UNUSED_KHR,
      .closestHitShader = model == SpvExecutionModelClosestHitKHR ? index : VK_SHADER_UNUSED_KHR,
      .anyHitShader = model == SpvExecutionModelAnyHitKHR ? index : VK_SHADER_UNUSED_KHR,
      .intersectionShader =
         model == SpvExecutionModelIntersectionKHR ? index : VK_SHADER_UNUSED_KHR,
   };
   if (model == SpvExecutionModelRayGenerationKHR || model >= SpvExecutionModelMissKHR) {
      group.type = VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR;
      group.generalShader = index;
   }
   return group;
}

static VkPipeline
create_ray_tracing(struct request *r)
{
   bool has_start = false, calls = false;
   for (uint32_t i = 0; i < r->program->stages.count; i++) {
      const struct lf_stage *stage = &r->program->stages.data[i];
      if (lf_is_ray_tracing(stage->entry.stage))
         lf_push(r->ctx, &r->stages, *stage);
      has_start |= stage->entry.stage == SpvExecutionModelRayGenerationKHR;
      calls |= stage->entry.has_callable_data;
   }
   if (!has_start)
      add_stub(r, SpvExecutionModelRayGenerationKHR, &r->program->stages.data[0].entry);
   /* RADV cannot compile a call unless there is something to call. */
   if (calls)
      add_stub(r, SpvExecutionModelCallableKHR, &r->program->stages.data[0].entry);

   VkPipelineShaderStageCreateInfo *stages =
      lf_new(r->ctx, VkPipelineShaderStageCreateInfo, r->stages.count);
   VkRayTracingShaderGroupCreateInfoKHR *groups =
      lf_new(r->ctx, VkRayTracingShaderGroupCreateInfoKHR, r->stages.count);
   for (uint32_t i = 0; i < r->stages.count; i++) {
      stages[i] = r->stages.data[i].info;
      groups[i] = group_of_one(r->stages.data[i].entry.stage, i);
   }

   const VkRayTracingPipelineCreateInfoKHR info = {
      .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
      .flags = r->flags,
      .stageCount = r->stages.count,
      .pStages = stages,
      .groupCount = r->stages.count,
      .pGroups = groups,
      .maxPipelineRayRecursionDepth = 2,
      .layout = r->program->layout,
   };
   VkPipeline pipeline;
   lf_vk_check(r->ctx,
               lf_vk_function(r->device, vkCreateRayTracingPipelinesKHR)(
                  r->device->device, VK_NULL_HANDLE, r->program->cache, 1, &info, NULL, &pipeline),
               "vkCreateRayTracingPipelinesKHR");
   return pipeline;
}

VkPipeline
lf_pipeline_create(struct lf_context *ctx, const struct lf_device *device,
                   const struct lf_program *program, uint32_t stage, VkPipelineCreateFlags flags)
{
   struct request request = {ctx, device, program, flags};
   const struct lf_stage *own = &program->stages.data[stage];
   VkPipeline pipeline;

   if (own->entry.stage == SpvExecutionModelGLCompute) {
      const VkComputePipelineCreateInfo info = {
         .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
         .flags = flags,
         .stage = own->info,
         .layout = program->layout,
      };
      lf_vk(ctx, vkCreateComputePipelines, device->device, program->cache, 1, &info, NULL,
            &pipeline);
   } else if (lf_is_ray_tracing(own->entry.stage)) {
      pipeline = create_ray_tracing(&request);
   } else {
      pipeline = create_library(&request, own);
   }

   lf_vk_own(ctx, device, VK_OBJECT_TYPE_PIPELINE, pipeline);
   return pipeline;
}
