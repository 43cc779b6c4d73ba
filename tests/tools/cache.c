/* SPDX-License-Identifier: MIT */

/* Usage: cache SHADER [FILE]
 *
 * Compiles a shader in RADV, with FILE as the application's pipeline cache. Prints
 * whether a cached binary was used, the binary's statistics, and the UUID that
 * guards shader objects' binaries.
 *
 * The file's UUID is replaced with the device's, so only the keys keep binaries apart.
 */

#include <inttypes.h>
#include <string.h>

#include "lab/vulkan/statistics.h"
#include "tool.h"

/* From VK_EXT_shader_object, which is newer than the oldest headers that we build with. */
#define SHADER_OBJECT_PROPERTIES 1000482001

struct shader_object_properties {
   VkStructureType type;
   void *next;
   uint8_t uuid[VK_UUID_SIZE];
   uint32_t version;
};

static VkPipelineCache
load_cache(struct lf_context *ctx, const struct lf_device *device, const char *path)
{
   const struct lf_bytes saved = lf_read_file(ctx, path);
   VkPipelineCacheHeaderVersionOne *header =
      memcpy(lf_alloc(ctx, saved.size + sizeof(*header), 1), saved.data, saved.size);
   memcpy(header->pipelineCacheUUID, device->properties.pipelineCacheUUID, VK_UUID_SIZE);

   const VkPipelineCacheCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, NULL, 0,
                                           saved.size, header};
   VkPipelineCache cache;
   lf_vk(ctx, vkCreatePipelineCache, device->device, &info, NULL, &cache);
   return cache;
}

static void
save_cache(struct lf_context *ctx, const struct lf_device *device, VkPipelineCache cache,
           const char *path)
{
   size_t size;
   lf_vk(ctx, vkGetPipelineCacheData, device->device, cache, &size, NULL);
   void *data = lf_alloc(ctx, size, 1);
   lf_vk(ctx, vkGetPipelineCacheData, device->device, cache, &size, data);
   save_file(ctx, path, data, size);
   vkDestroyPipelineCache(device->device, cache, NULL);
}

static void
run(struct lf_context *ctx, void *data)
{
   char **args = data;
   const struct lf_device *device =
      lf_device_open(ctx, (struct lf_device_choice){LF_DEVICE_COMPILES});
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_read_file(ctx, args[0]));
   struct lf_program program = lf_program_create(ctx, device, &module, 1, LF_UNBOUNDED_DESCRIPTORS);
   if (args[1])
      program.cache = load_cache(ctx, device, args[1]);

   const VkPipelineCreateFlags flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
   VkPipeline cached = lf_pipeline_create(
      ctx, device, &program, 0, flags | VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT);
   lf_executable_vec executables = {0};
   lf_find_executables(ctx, device,
                       cached ? cached : lf_pipeline_create(ctx, device, &program, 0, flags),
                       VK_SHADER_STAGE_ALL, &executables);
   const lf_statistic_vec statistics = lf_get_statistics(ctx, device, executables.data);

   struct shader_object_properties objects = {.type = SHADER_OBJECT_PROPERTIES};
   vkGetPhysicalDeviceProperties2(
      device->physical,
      &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &objects});

   puts(cached ? "hit" : "miss");
   for (uint32_t i = 0; i < statistics.count; i++) {
      if (!strcasestr(statistics.data[i].name, "hash"))
         printf("%" PRIu32 ",", (uint32_t)statistics.data[i].value.u64);
   }
   putchar('\n');
   for (uint32_t i = 0; i < VK_UUID_SIZE; i++)
      printf("%02x", objects.uuid[i]);
   putchar('\n');

   if (args[1])
      save_cache(ctx, device, program.cache, args[1]);
}

int
main(int argc, char **argv)
{
   return argc < 2 ? 2 : run_tool(run, argv);
}
