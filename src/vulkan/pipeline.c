/* SPDX-License-Identifier: MIT */

/* Makes a pipeline of one shader.
 *
 * A lone graphics stage goes in a pipeline library. Nothing is linked to it, so
 * the driver keeps all its inputs and outputs, and with them all its code.
 */

#include "vulkan/program.h"

#define LOCATION_SIZE 16

static const VkFormat location_formats[] = {
   [LF_NUMBER_UNUSED] = VK_FORMAT_UNDEFINED,
   [LF_NUMBER_FLOAT] = VK_FORMAT_R32G32B32A32_SFLOAT,
   [LF_NUMBER_SIGNED] = VK_FORMAT_R32G32B32A32_SINT,
   [LF_NUMBER_UNSIGNED] = VK_FORMAT_R32G32B32A32_UINT,
};

static void
describe_vertices(struct lf_graphics_state *s, const struct lf_reflection *vertex)
{
   uint32_t count = 0;
   for (uint32_t i = 0; i < LF_MAX_LOCATIONS; i++) {
      if (vertex->locations[i]) {
         s->attributes[count] = (VkVertexInputAttributeDescription){
            i, 0, location_formats[vertex->locations[i]], count * LOCATION_SIZE};
         count++;
      }
   }
   s->vertex_buffer.stride = count * LOCATION_SIZE;
   s->vertex_input.vertexBindingDescriptionCount = count != 0;
   s->vertex_input.vertexAttributeDescriptionCount = count;
}

static void
describe_targets(struct lf_graphics_state *s, const struct lf_reflection *pixel)
{
   for (uint32_t i = 0; i < LF_MAX_LOCATIONS; i++) {
      s->formats[i] = location_formats[pixel->locations[i]];
      if (pixel->locations[i]) {
         s->targets[i].colorWriteMask = 0xf;
         s->blend.attachmentCount = s->rendering.colorAttachmentCount = i + 1;
      }
   }
   if (pixel->has_second_source) {
      s->targets[0].blendEnable = VK_TRUE;
      s->targets[0].srcColorBlendFactor = s->targets[0].srcAlphaBlendFactor =
         VK_BLEND_FACTOR_SRC1_COLOR;
   }
}

void
lf_graphics_state_init(struct lf_graphics_state *s, const struct lf_reflection *vertex,
                       const struct lf_reflection *pixel)
{
   static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};

   *s = (struct lf_graphics_state){
      .vertex_input.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertex_input.pVertexBindingDescriptions = &s->vertex_buffer,
      .vertex_input.pVertexAttributeDescriptions = s->attributes,
      .assembly.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
      .viewport.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewport.viewportCount = 1,
      .viewport.scissorCount = 1,
      .rasterization.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .rasterization.lineWidth = 1,
      .multisample.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .multisample.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
      .depth_stencil.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .blend.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .blend.pAttachments = s->targets,
      .rendering.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .rendering.pColorAttachmentFormats = s->formats,
      .dynamic.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamic.dynamicStateCount = LF_ARRAY_SIZE(dynamic),
      .dynamic.pDynamicStates = dynamic,
      .info.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .info.pNext = &s->rendering,
      .info.pVertexInputState = &s->vertex_input,
      .info.pInputAssemblyState = &s->assembly,
      .info.pViewportState = &s->viewport,
      .info.pRasterizationState = &s->rasterization,
      .info.pMultisampleState = &s->multisample,
      .info.pDepthStencilState = &s->depth_stencil,
      .info.pColorBlendState = &s->blend,
      .info.pDynamicState = &s->dynamic,
   };

   if (vertex)
      describe_vertices(s, vertex);
   if (pixel)
      describe_targets(s, pixel);
}

static VkPipeline
create_library(struct lf_context *ctx, const struct lf_device *device,
               const struct lf_program *program, VkPipelineCreateFlags flags)
{
   const bool is_vertex = program->stage.stage == VK_SHADER_STAGE_VERTEX_BIT;
   VkGraphicsPipelineLibraryCreateInfoEXT library = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
      .flags = is_vertex ? VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT |
                              VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT
                         : VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
                              VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
   };

   struct lf_graphics_state state;
   lf_graphics_state_init(&state, is_vertex ? &program->reflection : NULL,
                          is_vertex ? NULL : &program->reflection);
   if (state.rendering.colorAttachmentCount > device->properties.limits.maxColorAttachments)
      lf_fail(ctx, LF_ERROR_LIMIT, "the shader writes to %u render targets",
              state.rendering.colorAttachmentCount);

   /* Without these the driver may drop a write of depth or stencil. */
   state.rendering.depthAttachmentFormat = state.rendering.stencilAttachmentFormat =
      VK_FORMAT_D32_SFLOAT_S8_UINT;
   state.depth_stencil.depthTestEnable = state.depth_stencil.depthWriteEnable = VK_TRUE;
   state.depth_stencil.depthCompareOp = VK_COMPARE_OP_LESS;

   state.rendering.pNext = &library;
   state.info.flags = flags | VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
   state.info.stageCount = 1;
   state.info.pStages = &program->stage;
   state.info.layout = program->layout;

   VkPipeline pipeline;
   lf_vk(ctx, vkCreateGraphicsPipelines, device->device, program->cache, 1, &state.info, NULL,
         &pipeline);
   return pipeline;
}

VkPipeline
lf_pipeline_create(struct lf_context *ctx, const struct lf_device *device,
                   const struct lf_program *program, VkPipelineCreateFlags flags)
{
   VkPipeline pipeline;

   if (program->stage.stage == VK_SHADER_STAGE_COMPUTE_BIT) {
      const VkComputePipelineCreateInfo info = {
         .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
         .flags = flags,
         .stage = program->stage,
         .layout = program->layout,
      };
      lf_vk(ctx, vkCreateComputePipelines, device->device, program->cache, 1, &info, NULL,
            &pipeline);
   } else {
      pipeline = create_library(ctx, device, program, flags);
   }

   lf_vk_own(ctx, device, VK_OBJECT_TYPE_PIPELINE, pipeline);
   return pipeline;
}
