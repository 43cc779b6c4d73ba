/* SPDX-License-Identifier: MIT */

/* From a pipeline's DXIL to a Vulkan pipeline. */

#include <stdio.h>
#include <stdlib.h>

#include "layer.h"

#define MAX_STAGES    5
#define COMPUTE_MODEL 5
#define INPUT_SIZE    16

struct stages {
   VkPipelineShaderStageCreateInfo infos[MAX_STAGES];
   uint32_t count;
   VkShaderStageFlags present;
};

struct lf_blob
read_file(const char *path)
{
   FILE *file = fopen(path, "rb");
   const long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : 0;
   void *data = size > 0 ? malloc(size) : NULL;

   if (!data || fseek(file, 0, SEEK_SET) || !fread(data, size, 1, file))
      die(path, "cannot read the file");
   fclose(file);
   return (struct lf_blob){data, size};
}

static const void *
need(const void *result, const struct lf_error *error)
{
   if (!result)
      die("Leapfrog", error->message);
   return result;
}

static void
add_stage(const struct layer *layer, const struct lf_shader *shader, struct stages *stages)
{
   const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = shader->size, .pCode = shader->words};
   struct lf_error error;
   const struct lf_shader_info *info = need(lf_reflect(shader, &error), &error);

   /* Up to compute shaders, Vulkan has a bit for each of SPIR-V's execution models. */
   const uint32_t model = info->entry_points[0]->stage;
   if (model > COMPUTE_MODEL || stages->count == MAX_STAGES)
      die("the layer", "it takes no mesh shaders");

   VkPipelineShaderStageCreateInfo *stage = &stages->infos[stages->count++];
   *stage = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = 1 << model, .pName = "main"};
   must(vkCreateShaderModule, layer->device.handle, &module, NULL, &stage->module);
   stages->present |= stage->stage;
   lf_free(info);
}

static VkPipeline
create_graphics(const struct layer *layer, const struct stages *stages, uint32_t num_inputs,
                bool has_instance_data)
{
   const uint32_t size = layer->target.size;
   const VkVertexInputBindingDescription buffers[] = {
      {0, INPUT_SIZE, VK_VERTEX_INPUT_RATE_VERTEX},
      {1, INPUT_SIZE,
       has_instance_data ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX}};
   const VkVertexInputAttributeDescription attributes[] = {{0, 0, VK_FORMAT_R32G32B32A32_UINT},
                                                           {1, 1, VK_FORMAT_R32G32B32A32_UINT}};
   const VkPipelineVertexInputStateCreateInfo inputs = {
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      NULL,
      0,
      num_inputs,
      buffers,
      num_inputs,
      attributes};
   const VkPipelineInputAssemblyStateCreateInfo assembly = {
      VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = stages->present & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT
                     ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                     : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
   const VkPipelineTessellationStateCreateInfo patches = {
      VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = 3};

   /* A negative height gives D3D's y axis. */
   const VkViewport viewport = {0, (float)size, (float)size, -(float)size, 0, 1};
   const VkRect2D scissor = {.extent = {size, size}};
   const VkPipelineViewportStateCreateInfo viewports = {
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1, &scissor};
   const VkPipelineRasterizationStateCreateInfo rasterizer = {
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
   const VkPipelineMultisampleStateCreateInfo samples = {
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
   const VkPipelineColorBlendStateCreateInfo blend = {
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
      .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}};
   const VkPipelineRenderingCreateInfo rendering = {
      VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, NULL, 0, 1, &layer->target.format};

   const VkGraphicsPipelineCreateInfo info = {
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      &rendering,
      .stageCount = stages->count,
      .pStages = stages->infos,
      .pVertexInputState = &inputs,
      .pInputAssemblyState = &assembly,
      .pTessellationState = &patches,
      .pViewportState = &viewports,
      .pRasterizationState = &rasterizer,
      .pMultisampleState = &samples,
      .pColorBlendState = &blend,
      .layout = layer->layout,
   };
   VkPipeline pipeline;
   must(vkCreateGraphicsPipelines, layer->device.handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
   return pipeline;
}

/* Frees the stages' modules. */
static VkPipeline
link_stages(const struct layer *layer, const struct stages *stages,
            const struct pipeline_description *description)
{
   const VkComputePipelineCreateInfo compute = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                .stage = stages->infos[0], .layout = layer->layout};
   VkPipeline pipeline;

   if (stages->present == VK_SHADER_STAGE_COMPUTE_BIT)
      must(vkCreateComputePipelines, layer->device.handle, VK_NULL_HANDLE, 1, &compute, NULL,
           &pipeline);
   else
      pipeline = create_graphics(layer, stages, description->num_inputs,
                                 description->state.flags & LF_PIPELINE_INSTANCE_DATA);

   for (uint32_t i = 0; i < stages->count; i++)
      vkDestroyShaderModule(layer->device.handle, stages->infos[i].module, NULL);
   return pipeline;
}

struct pipeline
pipeline_create(const struct layer *layer, const struct pipeline_description *description)
{
   const struct lf_blob *shaders = description->state.shaders;
   const struct lf_options options = {
      .size = sizeof(options),
      .flags = LF_OPTION_HEAP_SET,
      .heap_set = 0,
      .root_signature = shaders[0],
      .root_path = description->path,
   };
   struct lf_error error;
   const struct lf_root_layout *layout =
      need(lf_lay_out_root(shaders[0].data, shaders[0].size, &error), &error);
   struct pipeline pipeline = {.path = description->path, .block_size = layout->size};
   struct stages stages = {0};

   lf_free(layout);
   if (description->path == LF_ROOT_OFFSET) {
      const struct lf_pipeline *linked =
         need(lf_translate_pipeline(&description->state, &options, &error), &error);

      for (uint32_t i = 0; i < linked->num_shaders; i++)
         add_stage(layer, linked->shaders[i], &stages);
      pipeline.path = linked->path;
      pipeline.fallback = linked->fallback;
      lf_free(linked);
   } else {
      for (uint32_t i = 0; i < description->state.num_shaders; i++) {
         const struct lf_shader *shader =
            need(lf_translate(shaders[i].data, shaders[i].size, &options, &error), &error);
         add_stage(layer, shader, &stages);
         lf_free(shader);
      }
   }

   pipeline.handle = link_stages(layer, &stages, description);
   return pipeline;
}

void
pipeline_destroy(const struct layer *layer, const struct pipeline *pipeline)
{
   vkDestroyPipeline(layer->device.handle, pipeline->handle, NULL);
}

VkPipeline
patcher_create(const struct layer *layer)
{
   struct lf_error error;
   const struct lf_shader *shader = need(lf_patch_shader(&error), &error);
   struct stages stages = {0};

   add_stage(layer, shader, &stages);
   lf_free(shader);
   return link_stages(layer, &stages, &(struct pipeline_description){0});
}
