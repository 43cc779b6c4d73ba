/* SPDX-License-Identifier: MIT */

/* Draws on 4x4 pixels, from vertex 2 and instance 5 on, so that wrong bases show.
 * The target is of colour or of depth, or there is none. Specialization constant 0
 * is the number of samples, and 1 is the setting `constant`.
 */

#include "runner.h"

#define SIZE 4

static VkPipeline
link_stages(const struct runner *r)
{
   const VkSpecializationMapEntry entries[] = {{0, 0, sizeof(uint32_t)},
                                               {1, sizeof(uint32_t), sizeof(uint32_t)}};
   const uint32_t values[] = {r->samples, r->constant};
   const VkSpecializationInfo constants = {LF_ARRAY_SIZE(entries), entries, sizeof(values), values};
   struct lf_graphics_state state;

   lf_graphics_state_init(&state, r->program.stages.data, r->program.stages.count);
   for (uint32_t i = 0; i < state.info.stageCount; i++)
      state.stages[i].pSpecializationInfo = &constants;
   state.info.layout = r->program.layout;
   state.multisample.rasterizationSamples = r->samples;
   state.rendering.viewMask = r->views;
   if (r->target.is_depth) {
      state.rendering.depthAttachmentFormat = VK_FORMAT_D32_SFLOAT;
      state.depth_stencil.depthTestEnable = state.depth_stencil.depthWriteEnable = VK_TRUE;
      state.depth_stencil.depthCompareOp = VK_COMPARE_OP_ALWAYS;
   }

   VkPipeline pipeline;
   lf_vk(r->ctx, vkCreateGraphicsPipelines, r->device->device, VK_NULL_HANDLE, 1, &state.info, NULL,
         &pipeline);
   lf_vk_own(r->ctx, r->device, VK_OBJECT_TYPE_PIPELINE, pipeline);
   return pipeline;
}

void
draw(const struct runner *r)
{
   const VkRenderingAttachmentInfo attachment = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
      .imageView = r->target.view,
      .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
   };
   const VkRenderingInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
      .renderArea.extent = {SIZE, SIZE},
      .layerCount = LF_MAX(r->target.levels[0].imageSubresource.layerCount, 1),
      .viewMask = r->views,
      .colorAttachmentCount = r->target.view && !r->target.is_depth,
      .pColorAttachments = &attachment,
      .pDepthAttachment = r->target.is_depth ? &attachment : NULL,
   };

   vkCmdBeginRendering(r->commands, &rendering);
   vkCmdBindPipeline(r->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, link_stages(r));
   vkCmdSetViewport(r->commands, 0, 1, &(VkViewport){0, 0, SIZE, SIZE, 0, 1});
   vkCmdSetScissor(r->commands, 0, 1, &rendering.renderArea);
   if (r->vertices.path)
      vkCmdBindVertexBuffers(r->commands, 0, 1, &r->vertices.buffer.handle, &(VkDeviceSize){0});

   if (r->stream.path) {
      lf_vk_function(r->device, vkCmdBindTransformFeedbackBuffersEXT)(
         r->commands, 0, 1, &r->stream.buffer.handle, &(VkDeviceSize){0}, NULL);
      lf_vk_function(r->device, vkCmdBeginTransformFeedbackEXT)(r->commands, 0, 0, NULL, NULL);
   }
   if (r->program.stages.data[0].entry.stage == SpvExecutionModelVertex)
      vkCmdDraw(r->commands, r->count, 1, 2, 5);
   else
      lf_vk_function(r->device, vkCmdDrawMeshTasksEXT)(r->commands, r->count, 1, 1);
   if (r->stream.path)
      lf_vk_function(r->device, vkCmdEndTransformFeedbackEXT)(r->commands, 0, 0, NULL, NULL);
   vkCmdEndRendering(r->commands);
}
