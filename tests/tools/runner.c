/* SPDX-License-Identifier: MIT */

/* Runs SPIR-V on the loader's first device, and prints its subgroup size.
 *
 *    runner dispatch|draw|trace MODULE[,MODULE...] COUNT [SETTING...] RESOURCE...
 *
 * COUNT is of groups, vertices or rays. The resources are the modules' descriptors,
 * in the order of their bindings, and an unbounded array takes four. A setting is:
 *
 *    push=RESOURCE, record=RESOURCE   push constants, or every shader record's data
 *    table=RESOURCE                   a buffer for the descriptor whose resource is "table"
 *    address=OFFSET:RESOURCE          its address goes into whichever of those three came last
 *    vertices=RESOURCE, target=RESOURCE, stream=RESOURCE, samples=N, views=MASK, constant=N
 */

#include "runner.h"

#include <stdlib.h>
#include <string.h>

#include "tool.h"

#define UNBOUNDED_DESCRIPTORS 4

static void
load_program(struct runner *r, char *paths)
{
   LF_VEC(struct lf_spv_module) modules = {0};
   while (paths)
      lf_push(r->ctx, &modules, lf_spv_parse(r->ctx, lf_read_file(r->ctx, strsep(&paths, ","))));
   r->program =
      lf_program_create(r->ctx, r->device, modules.data, modules.count, UNBOUNDED_DESCRIPTORS);
}

static struct resource
add_resource(struct runner *r, char *description)
{
   lf_push(r->ctx, &r->resources, resource_create(r->ctx, r->device, r->commands, description));
   return lf_top(&r->resources);
}

static char **
take_settings(struct runner *r, char **args)
{
   uint8_t *arguments = NULL;

   for (; *args && strchr(*args, '='); args++) {
      char *value = *args;
      const char *name = strsep(&value, "=");

      if (!strcmp(name, "push") || !strcmp(name, "record")) {
         arguments = (*(*name == 'p' ? &r->push : &r->record) = add_resource(r, value)).buffer.data;
      } else if (!strcmp(name, "table")) {
         arguments = (r->table = add_resource(r, value)).buffer.data;
      } else if (!strcmp(name, "stream")) {
         r->stream = add_resource(r, value);
      } else if (!strcmp(name, "constant")) {
         r->constant = strtoul(value, NULL, 10);
      } else if (!strcmp(name, "address") && arguments) {
         const size_t offset = strtoul(strsep(&value, ":"), NULL, 10);
         const VkDeviceAddress address = add_resource(r, value).buffer.address;
         memcpy(arguments + offset, &address, sizeof(address));
      } else if (!strcmp(name, "vertices") || !strcmp(name, "target")) {
         *(*name == 'v' ? &r->vertices : &r->target) = add_resource(r, value);
      } else {
         *(*name == 's' ? &r->samples : &r->views) = strtoul(value, NULL, 10);
      }
   }
   return args;
}

static void
write_descriptor(const struct runner *r, VkDescriptorSet set, const struct lf_slot *slot,
                 uint32_t element, const struct resource *resource)
{
   const VkWriteDescriptorSetAccelerationStructureKHR scene = {
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, NULL, 1, &resource->scene};
   const VkWriteDescriptorSet write = {
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .pNext = resource->scene ? &scene : NULL,
      .dstSet = set,
      .dstBinding = slot->binding.binding,
      .dstArrayElement = element,
      .descriptorCount = 1,
      .descriptorType = slot->binding.descriptorType,
      .pImageInfo =
         &(VkDescriptorImageInfo){resource->sampler, resource->view, VK_IMAGE_LAYOUT_GENERAL},
      .pBufferInfo = &(VkDescriptorBufferInfo){resource->buffer.handle, 0, VK_WHOLE_SIZE},
      .pTexelBufferView = &resource->texels,
   };
   vkUpdateDescriptorSets(r->device->device, 1, &write, 0, NULL);
}

static void
bind_resources(struct runner *r, VkPipelineBindPoint point, char **descriptions)
{
   VkDescriptorSet *sets = lf_allocate_sets(r->ctx, r->device, &r->program);

   for (uint32_t i = 0; i < r->program.slots.count; i++) {
      const struct lf_slot *slot = &r->program.slots.data[i];
      for (uint32_t element = 0; element < slot->binding.descriptorCount;
           element++, descriptions++) {
         if (*descriptions && !strcmp(*descriptions, "none"))
            continue;
         const struct resource resource = *descriptions && !strcmp(*descriptions, "table")
                                             ? r->table
                                             : add_resource(r, *descriptions);
         write_descriptor(r, sets[slot->set], slot, element, &resource);
      }
   }

   if (*descriptions)
      lf_malformed(r->ctx, "too many resources are given");
   if (r->program.num_sets)
      vkCmdBindDescriptorSets(r->commands, point, r->program.layout, 0, r->program.num_sets, sets,
                              0, NULL);
   if (r->push.path)
      vkCmdPushConstants(r->commands, r->program.layout, VK_SHADER_STAGE_ALL, 0,
                         r->push.buffer.size, r->push.buffer.data);
   lf_commands_barrier(r->commands);
}

static void
run(struct lf_context *ctx, void *data)
{
   char **args = data;
   struct runner r = {.ctx = ctx,
                      .device = lf_device_open(ctx, (struct lf_device_choice){LF_DEVICE_RUNS}),
                      .count = strtoul(args[2], NULL, 10),
                      .samples = 1};
   r.commands = lf_commands_begin(ctx, r.device);
   load_program(&r, args[1]);
   char **descriptions = take_settings(&r, args + 3);

   if (!strcmp(args[0], "draw")) {
      bind_resources(&r, VK_PIPELINE_BIND_POINT_GRAPHICS, descriptions);
      draw(&r);
   } else if (!strcmp(args[0], "trace")) {
      bind_resources(&r, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, descriptions);
      trace(&r);
   } else {
      bind_resources(&r, VK_PIPELINE_BIND_POINT_COMPUTE, descriptions);
      vkCmdBindPipeline(r.commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                        lf_pipeline_create(ctx, r.device, &r.program, 0, 0));
      vkCmdDispatch(r.commands, r.count, 1, 1);
   }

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
