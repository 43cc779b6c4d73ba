/* SPDX-License-Identifier: MIT */

/* Usage: features MODULE [EXTENSION | STYPE:INDEX]...
 *
 * Creates a module's pipelines on the usual device, prints "bare device", and creates them again on
 * one that has only those extensions and features enabled.
 *
 * A feature is a member of the structure of that type, counted from the one after pNext.
 */

#include <stdlib.h>

#include "lab/vulkan/program.h"
#include "tool.h"

/* So few that no limit on descriptors is reached. */
#define NUM_UNBOUNDED 4

struct features {
   VkBaseOutStructure head;
   VkBool32 members[64];
};

static void
enable(struct lf_context *ctx, VkBaseOutStructure **chain, const char *feature)
{
   char *rest;
   const VkStructureType type = strtoul(feature, &rest, 10);
   VkBaseOutStructure *known = *chain;

   while (known && known->sType != type)
      known = known->pNext;
   if (!known) {
      known = &lf_new(ctx, struct features, 1)->head;
      *known = (VkBaseOutStructure){type, *chain};
      *chain = known;
   }
   ((struct features *)known)->members[strtoul(rest + 1, NULL, 10)] = VK_TRUE;
}

static void
destroy_device(void *device)
{
   vkDestroyDevice(device, NULL);
}

static void
create_pipelines(struct lf_context *ctx, const struct lf_device *device,
                 const struct lf_spv_module *module)
{
   const struct lf_program program = lf_program_create(ctx, device, module, 1, NUM_UNBOUNDED);
   bool has_rays = false;

   /* One pipeline has all ray-tracing stages. */
   for (uint32_t i = 0; i < program.stages.count; i++) {
      const bool is_ray = lf_is_ray_tracing(program.stages.data[i].entry.stage);
      if (!is_ray || !has_rays)
         lf_pipeline_create(ctx, device, &program, i, 0);
      has_rays |= is_ray;
   }
}

static void
run(struct lf_context *ctx, void *data)
{
   char **args = data;
   LF_VEC(const char *) extensions = {0};
   VkBaseOutStructure *chain = NULL;

   for (char **arg = args + 1; *arg; arg++) {
      if (strchr(*arg, ':'))
         enable(ctx, &chain, *arg);
      else
         lf_push(ctx, &extensions, *arg);
   }

   const struct lf_spv_module module = lf_spv_parse(ctx, lf_read_file(ctx, args[0]));
   struct lf_device bare = *lf_device_open(ctx, (struct lf_device_choice){LF_DEVICE_COMPILES});
   create_pipelines(ctx, &bare, &module);

   const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueCount = 1, .pQueuePriorities = &(float){1}};
   const VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = chain,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = extensions.count,
      .ppEnabledExtensionNames = extensions.data,
   };
   lf_vk(ctx, vkCreateDevice, bare.physical, &info, NULL, &bare.device);
   lf_defer(ctx, destroy_device, bare.device);
   puts("bare device");

   create_pipelines(ctx, &bare, &module);
}

int
main(int argc, char **argv)
{
   return argc < 2 ? 2 : run_tool(run, argv);
}
