/* SPDX-License-Identifier: MIT */

/* Runs SPIR-V on the loader's first device, and prints its subgroup size.
 *
 *    runner dispatch COMPUTE GROUPS RESOURCE...
 *    runner draw PIXEL VERTEX VERTICES TARGET RESOURCE...
 *
 * The resources are those of the first shader, in the order of their bindings.
 * A draw is of vertices 2 to 4 and instance 5, so that wrong bases show.
 */

#include <stdlib.h>
#include <string.h>

#include "resources.h"
#include "tool.h"

struct runner {
   struct lf_context *ctx;
   const struct lf_device *device;
   VkCommandBuffer commands;
   struct lf_program program;
   LF_VEC(struct resource) resources;
};

static struct lf_program
load_program(const struct runner *r, const char *path)
{
   const struct lf_spv_module module = lf_spv_parse(r->ctx, lf_read_file(r->ctx, path));
   return lf_program_create(r->ctx, r->device, &module);
}

static struct resource
add_resource(struct runner *r, char *description)
{
   lf_push(r->ctx, &r->resources, resource_create(r->ctx, r->device, r->commands, description));
   return lf_top(&r->resources);
}

static void
bind_resources(struct runner *r, VkPipelineBindPoint point, char **descriptions)
{
   VkDescriptorSet *sets = lf_allocate_sets(r->ctx, r->device, &r->program);

   for (uint32_t i = 0; i < r->program.slots.count; i++) {
      const struct lf_slot *slot = &r->program.slots.data[i];
      for (uint32_t element = 0; element < slot->binding.descriptorCount; element++) {
         const struct resource resource = add_resource(r, *descriptions++);
         const VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = sets[slot->set],
            .dstBinding = slot->binding.binding,
            .dstArrayElement = element,
            .descriptorCount = 1,
            .descriptorType = slot->binding.descriptorType,
            .pImageInfo =
               &(VkDescriptorImageInfo){resource.sampler, resource.view, VK_IMAGE_LAYOUT_GENERAL},
            .pBufferInfo = &(VkDescriptorBufferInfo){resource.buffer.handle, 0, VK_WHOLE_SIZE},
            .pTexelBufferView = &resource.texels,
         };
         vkUpdateDescriptorSets(r->device->device, 1, &write, 0, NULL);
      }
   }

   if (*descriptions)
      lf_malformed(r->ctx, "too many resources are given");
   if (r->program.num_sets)
      vkCmdBindDescriptorSets(r->commands, point, r->program.layout, 0, r->program.num_sets, sets,
                              0, NULL);
   lf_commands_barrier(r->commands);
}

static void
dispatch(struct runner *r, char **args)
{
   bind_resources(r, VK_PIPELINE_BIND_POINT_COMPUTE, args + 1);
   vkCmdBindPipeline(r->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                     lf_pipeline_create(r->ctx, r->device, &r->program, 0));
   vkCmdDispatch(r->commands, strtoul(args[0], NULL, 10), 1, 1);
}

static VkPipeline
link_stages(const struct runner *r, const struct lf_program *vertex)
{
   const VkPipelineShaderStageCreateInfo stages[] = {vertex->stage, r->program.stage};
   struct lf_graphics_state state;
   lf_graphics_state_init(&state, &vertex->reflection, &r->program.reflection);
   state.info.stageCount = LF_ARRAY_SIZE(stages);
   state.info.pStages = stages;
   state.info.layout = r->program.layout;

   VkPipeline pipeline;
   lf_vk(r->ctx, vkCreateGraphicsPipelines, r->device->device, VK_NULL_HANDLE, 1, &state.info, NULL,
         &pipeline);
   lf_vk_own(r->ctx, r->device, VK_OBJECT_TYPE_PIPELINE, pipeline);
   return pipeline;
}

static void
draw(struct runner *r, char **args)
{
   const struct lf_program vertex = load_program(r, args[0]);
   const struct resource vertices = add_resource(r, args[1]), target = add_resource(r, args[2]);
   const VkExtent3D size = target.levels[0].imageExtent;
   const VkRenderingAttachmentInfo attachment = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
      .imageView = target.view,
      .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
   };
   const VkRenderingInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
      .renderArea.extent = {size.width, size.height},
      .layerCount = 1,
      .colorAttachmentCount = 1,
      .pColorAttachments = &attachment,
   };

   bind_resources(r, VK_PIPELINE_BIND_POINT_GRAPHICS, args + 3);
   vkCmdBeginRendering(r->commands, &rendering);
   vkCmdBindPipeline(r->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, link_stages(r, &vertex));
   vkCmdSetViewport(r->commands, 0, 1,
                    &(VkViewport){0, 0, (float)size.width, (float)size.height, 0, 1});
   vkCmdSetScissor(r->commands, 0, 1, &rendering.renderArea);
   vkCmdBindVertexBuffers(r->commands, 0, 1, &vertices.buffer.handle, &(VkDeviceSize){0});
   vkCmdDraw(r->commands, 3, 1, 2, 5);
   vkCmdEndRendering(r->commands);
}

static void
run(struct lf_context *ctx, void *data)
{
   char **args = data;
   struct runner r = {.ctx = ctx, .device = lf_device_open(ctx, LF_DEVICE_RUNS)};
   r.commands = lf_commands_begin(ctx, r.device);
   r.program = load_program(&r, args[1]);

   if (!strcmp(args[0], "draw"))
      draw(&r, args + 2);
   else
      dispatch(&r, args + 2);

   lf_commands_barrier(r.commands);
   for (uint32_t i = 0; i < r.resources.count; i++)
      resource_read_back(r.commands, &r.resources.data[i]);
   lf_commands_finish(ctx, r.device, r.commands);

   for (uint32_t i = 0; i < r.resources.count; i++) {
      const struct resource *resource = &r.resources.data[i];
      if (resource->path)
         save_file(ctx, resource->path, resource->buffer.data, resource->buffer.size);
   }
   printf("%u\n", r.device->subgroup_size);
}

int
main(int argc, char **argv)
{
   return argc < 4 ? 2 : run_tool(run, argv);
}
