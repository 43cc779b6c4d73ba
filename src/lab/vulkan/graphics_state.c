/* SPDX-License-Identifier: MIT */

/* The plainest state in which some graphics stages can draw. */

#include "lab/vulkan/program.h"

#define LOCATION_SIZE 16

static const VkFormat location_formats[] = {
   [LF_NUMBER_UNUSED] = VK_FORMAT_UNDEFINED,
   [LF_NUMBER_FLOAT] = VK_FORMAT_R32G32B32A32_SFLOAT,
   [LF_NUMBER_SIGNED] = VK_FORMAT_R32G32B32A32_SINT,
   [LF_NUMBER_UNSIGNED] = VK_FORMAT_R32G32B32A32_UINT,
};

static void
describe_vertices(struct lf_graphics_state *s, const struct lf_interface *vertex)
{
   uint32_t count = 0;
   for (uint32_t i = 0; i < LF_MAX_LOCATIONS; i++) {
      if (vertex->kinds[i]) {
         s->attributes[count] = (VkVertexInputAttributeDescription){
            i, 0, location_formats[vertex->kinds[i]], count * LOCATION_SIZE};
         count++;
      }
   }
   s->vertex_buffer.stride = count * LOCATION_SIZE;
   s->vertex_input.vertexBindingDescriptionCount = count != 0;
   s->vertex_input.vertexAttributeDescriptionCount = count;
}

static void
describe_targets(struct lf_graphics_state *s, const struct lf_interface *pixel)
{
   for (uint32_t i = 0; i < LF_MAX_LOCATIONS; i++) {
      s->formats[i] = location_formats[pixel->kinds[i]];
      if (pixel->kinds[i]) {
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

static void
describe_stage(struct lf_graphics_state *s, const struct lf_entry_point *entry)
{
   static const struct {
      SpvExecutionMode mode;
      VkPrimitiveTopology topology;
   } topologies[] = {
      {SpvExecutionModeInputPoints, VK_PRIMITIVE_TOPOLOGY_POINT_LIST},
      {SpvExecutionModeInputLines, VK_PRIMITIVE_TOPOLOGY_LINE_LIST},
      {SpvExecutionModeInputLinesAdjacency, VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY},
      {SpvExecutionModeInputTrianglesAdjacency, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY},
   };

   if (entry->stage == SpvExecutionModelVertex) {
      describe_vertices(s, &entry->inputs);
   } else if (entry->stage == SpvExecutionModelFragment) {
      describe_targets(s, &entry->outputs);
   } else if (entry->stage == SpvExecutionModelTessellationControl) {
      s->assembly.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
      s->tessellation.patchControlPoints = LF_MAX(entry->num_output_vertices, 1);
   }

   for (size_t i = 0; i < LF_ARRAY_SIZE(topologies) && !s->tessellation.patchControlPoints; i++) {
      if (lf_has_mode(entry, topologies[i].mode))
         s->assembly.topology = topologies[i].topology;
   }
}

void
lf_graphics_state_init(struct lf_graphics_state *s, const struct lf_stage *stages, uint32_t count)
{
   static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};

   *s = (struct lf_graphics_state){
      .vertex_input.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertex_input.pVertexBindingDescriptions = &s->vertex_buffer,
      .vertex_input.pVertexAttributeDescriptions = s->attributes,
      .assembly.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
      .tessellation.sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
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
      .info.stageCount = count,
      .info.pStages = s->stages,
      .info.pTessellationState = &s->tessellation,
      .info.pViewportState = &s->viewport,
      .info.pRasterizationState = &s->rasterization,
      .info.pMultisampleState = &s->multisample,
      .info.pDepthStencilState = &s->depth_stencil,
      .info.pColorBlendState = &s->blend,
      .info.pDynamicState = &s->dynamic,
   };

   for (uint32_t i = 0; i < count; i++) {
      s->stages[i] = stages[i].info;
      describe_stage(s, &stages[i].entry);
   }
}
