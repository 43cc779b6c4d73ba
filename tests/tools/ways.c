/* SPDX-License-Identifier: MIT */

/* Usage: ways WAY SHADER CODE [INPUT OUTPUT]
 *
 * Gives CODE to the driver in one of Vulkan's ways. SHADER is a module with the same interface, of
 * which the layout is made. With INPUT, a compute shader then runs on four groups.
 *
 *    module       as a module
 *    unused       as a module, of which no pipeline is made
 *    chained      chained to the stage, after another structure
 *    stranger     the same, but no one knows that structure
 *    object       as a shader object
 *    binary       as a shader object's binary, which an earlier run has left in the file `saved`
 *    identifier   as an identifier, which is in that file with a pipeline cache
 *    threads      as a module and chained, on many threads and devices
 *
 * The two that use the file make it if it is missing. Otherwise they print "hit" or "miss". They
 * do not look at the device's UUIDs, and only print those.
 */

#include <pthread.h>
#include <unistd.h>

#include "base/file.h"
#include "lab/vulkan/commands.h"
#include "layer/core/chain.h"
#include "tool.h"

#define SAVED       "saved"
#define NUM_THREADS 16
#define NUM_DEVICES 2
#define OUTPUT_SIZE 4096

struct job {
   const struct lf_device *device;
   struct lf_program program;
   VkShaderModuleCreateInfo code;
   VkPipeline pipeline;
   VkShaderEXT object;
};

static struct job
create_job(struct lf_context *ctx, char **args)
{
   static const struct lf_extension extensions[] = {
      {"VK_EXT_shader_object", TYPE(PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT), 1},
      {"VK_EXT_shader_module_identifier",
       TYPE(PHYSICAL_DEVICE_SHADER_MODULE_IDENTIFIER_FEATURES_EXT), 1},
   };
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_read_file(ctx, args[1]));
   const struct lf_bytes code = lf_read_file(ctx, args[2]);
   struct lf_device_choice choice = {LF_DEVICE_RUNS};

   for (size_t i = 0; i < LF_ARRAY_SIZE(extensions); i++)
      lf_push(ctx, &choice.extensions, extensions[i]);

   const struct lf_device *device = lf_device_open(ctx, choice);
   return (struct job){
      device,
      lf_program_create(ctx, device, &module, 1, LF_UNBOUNDED_DESCRIPTORS),
      {TYPE(SHADER_MODULE_CREATE_INFO), NULL, 0, code.size, (const uint32_t *)code.data}};
}

static VkPipeline
create_with(struct lf_context *ctx, const struct job *job, VkShaderModule module, const void *chain,
            VkPipelineCreateFlags flags)
{
   struct lf_program program = job->program;

   program.stages.data =
      lf_copy(ctx, program.stages.data, program.stages.count * sizeof(struct lf_stage));
   for (uint32_t i = 0; i < program.stages.count; i++) {
      program.stages.data[i].info.module = module;
      program.stages.data[i].info.pNext = chain;
   }
   return lf_pipeline_create(ctx, job->device, &program, 0, flags);
}

static VkShaderModule
create_module(struct lf_context *ctx, const struct job *job)
{
   VkShaderModule module;

   lf_vk(ctx, vkCreateShaderModule, job->device->device, &job->code, NULL, &module);
   lf_vk_own(ctx, job->device, VK_OBJECT_TYPE_SHADER_MODULE, module);
   return module;
}

static VkPipeline
create_chained(struct lf_context *ctx, const struct job *job, VkStructureType first)
{
   const VkDebugUtilsObjectNameInfoEXT name = {first, &job->code, VK_OBJECT_TYPE_SHADER_MODULE,
                                               .pObjectName = "chained"};
   const VkShaderModuleCreateInfo before = job->code;
   VkPipeline pipeline = create_with(ctx, job, VK_NULL_HANDLE, &name, 0);

   if (name.pNext != &job->code || before.pCode != job->code.pCode)
      lf_fail(ctx, LF_ERROR_DRIVER, "the program's structures have been changed");
   return pipeline;
}

static VkResult
create_object(struct job *job, uint32_t type, const void *code, size_t size)
{
   const VkShaderCreateInfoEXT info = {TYPE(SHADER_CREATE_INFO_EXT),
                                       .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                       .codeType = type,
                                       size,
                                       code,
                                       job->program.stages.data[0].info.pName,
                                       job->program.num_sets,
                                       job->program.set_layouts};
   return lf_vk_function(job->device, vkCreateShadersEXT)(job->device->device, 1, &info, NULL,
                                                          &job->object);
}

static void
use_binary(struct lf_context *ctx, struct job *job)
{
   const PFN_vkGetShaderBinaryDataEXT get = lf_vk_function(job->device, vkGetShaderBinaryDataEXT);
   size_t size;

   if (!access(SAVED, F_OK)) {
      const struct lf_bytes saved = lf_read_file(ctx, SAVED);
      puts(create_object(job, VK_SHADER_CODE_TYPE_BINARY_EXT, saved.data, saved.size) ? "miss"
                                                                                      : "hit");
      return;
   }

   lf_vk(ctx, create_object, job, VK_SHADER_CODE_TYPE_SPIRV_EXT, job->code.pCode,
         job->code.codeSize);
   lf_vk(ctx, get, job->device->device, job->object, &size, NULL);
   void *data = lf_alloc(ctx, size, 1);
   lf_vk(ctx, get, job->device->device, job->object, &size, data);
   save_file(ctx, SAVED, data, size);
}

static void
save_identifier(struct lf_context *ctx, const struct job *job)
{
   VkShaderModuleIdentifierEXT of_module = {TYPE(SHADER_MODULE_IDENTIFIER_EXT)},
                               of_code = of_module;
   VkDevice device = job->device->device;
   VkShaderModule module = create_module(ctx, job);
   size_t size;

   lf_vk_function(job->device, vkGetShaderModuleIdentifierEXT)(device, module, &of_module);
   lf_vk_function(job->device, vkGetShaderModuleCreateInfoIdentifierEXT)(device, &job->code,
                                                                         &of_code);
   if (memcmp(of_module.identifier, of_code.identifier, of_code.identifierSize) != 0)
      lf_fail(ctx, LF_ERROR_DRIVER, "a module and its code have different identifiers");

   create_with(ctx, job, module, NULL, 0);
   lf_vk(ctx, vkGetPipelineCacheData, device, job->program.cache, &size, NULL);
   VkShaderModuleIdentifierEXT *data = lf_alloc(ctx, sizeof(*data) + size, 1);
   *data = of_module;
   lf_vk(ctx, vkGetPipelineCacheData, device, job->program.cache, &size, data + 1);
   if (memcmp(((VkPipelineCacheHeaderVersionOne *)(data + 1))->pipelineCacheUUID,
              job->device->properties.pipelineCacheUUID, VK_UUID_SIZE) != 0)
      lf_fail(ctx, LF_ERROR_DRIVER, "the cache does not have the device's UUID");
   save_file(ctx, SAVED, data, sizeof(*data) + size);
}

static void
use_identifier(struct lf_context *ctx, struct job *job)
{
   const struct lf_bytes file =
      access(SAVED, F_OK) ? (struct lf_bytes){0} : lf_read_file(ctx, SAVED);
   VkShaderModuleIdentifierEXT *saved = file.size ? lf_copy(ctx, file.data, file.size) : NULL;
   const VkPipelineCacheCreateInfo info = {TYPE(PIPELINE_CACHE_CREATE_INFO), NULL, 0,
                                           saved ? file.size - sizeof(*saved) : 0,
                                           saved ? saved + 1 : NULL};

   if (saved)
      memcpy(((VkPipelineCacheHeaderVersionOne *)(saved + 1))->pipelineCacheUUID,
             job->device->properties.pipelineCacheUUID, VK_UUID_SIZE);
   lf_vk(ctx, vkCreatePipelineCache, job->device->device, &info, NULL, &job->program.cache);
   if (saved) {
      const VkPipelineShaderStageModuleIdentifierCreateInfoEXT chain = {
         TYPE(PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT), NULL, saved->identifierSize,
         saved->identifier};
      puts(create_with(ctx, job, VK_NULL_HANDLE, &chain,
                       VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT)
              ? "hit"
              : "miss");
   } else {
      save_identifier(ctx, job);
   }
   vkDestroyPipelineCache(job->device->device, job->program.cache, NULL);
}

static void
print_uuids(const struct lf_device *device)
{
   VkPhysicalDeviceShaderObjectPropertiesEXT objects = {
      TYPE(PHYSICAL_DEVICE_SHADER_OBJECT_PROPERTIES_EXT)};
   VkPhysicalDeviceShaderModuleIdentifierPropertiesEXT identifiers = {
      TYPE(PHYSICAL_DEVICE_SHADER_MODULE_IDENTIFIER_PROPERTIES_EXT), &objects};
   VkPhysicalDeviceProperties2 all = {TYPE(PHYSICAL_DEVICE_PROPERTIES_2), &identifiers};
   const uint8_t *uuids[] = {all.properties.pipelineCacheUUID,
                             identifiers.shaderModuleIdentifierAlgorithmUUID,
                             objects.shaderBinaryUUID};

   vkGetPhysicalDeviceProperties2(device->physical, &all);
   for (size_t i = 0; i < LF_ARRAY_SIZE(uuids) * VK_UUID_SIZE; i++)
      printf("%02x%s", uuids[i / VK_UUID_SIZE][i % VK_UUID_SIZE],
             (i + 1) % VK_UUID_SIZE ? "" : "\n");
}

static VkCommandBuffer
record(struct lf_context *ctx, const struct job *job, VkPipeline pipeline,
       const struct lf_buffer buffers[2])
{
   const VkDescriptorSet *sets = lf_bind_buffers(ctx, job->device, &job->program, buffers, 2);
   VkCommandBuffer commands = lf_commands_begin(ctx, job->device);

   if (pipeline)
      vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
   else
      lf_vk_function(job->device, vkCmdBindShadersEXT)(
         commands, 1, &(VkShaderStageFlagBits){VK_SHADER_STAGE_COMPUTE_BIT}, &job->object);
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, job->program.layout, 0,
                           job->program.num_sets, sets, 0, NULL);
   vkCmdDispatch(commands, 4, 1, 1);
   return commands;
}

static void
unlock(void *mutex)
{
   pthread_mutex_unlock(mutex);
}

/* A queue is for one thread at a time. */
static void
work_on_thread(struct lf_context *ctx, void *data)
{
   static pthread_mutex_t queues = PTHREAD_MUTEX_INITIALIZER;
   const struct job *job = data;
   const struct lf_buffer buffers[] = {lf_buffer_create(ctx, job->device, NULL, OUTPUT_SIZE),
                                       lf_buffer_create(ctx, job->device, NULL, OUTPUT_SIZE)};

   for (unsigned i = 0; i < 4; i++) {
      struct lf_context *scratch = lf_scratch_create(ctx);
      VkCommandBuffer commands =
         record(scratch, job,
                i % 2 ? create_chained(scratch, job, TYPE(DEBUG_UTILS_OBJECT_NAME_INFO_EXT))
                      : create_with(scratch, job, create_module(scratch, job), NULL, 0),
                buffers);

      pthread_mutex_lock(&queues);
      lf_defer(scratch, unlock, &queues);
      lf_commands_finish(scratch, job->device, commands);
      lf_scratch_free(scratch);
   }
}

static void *
start_thread(void *job)
{
   struct lf_error error;

   if (lf_try(&error, work_on_thread, job))
      return NULL;
   fprintf(stderr, "%s\n", error.message);
   return job;
}

static void
use_threads(struct lf_context *ctx, char **args)
{
   struct job jobs[NUM_DEVICES];
   pthread_t threads[NUM_THREADS];
   bool has_failed = false;

   for (size_t i = 0; i < NUM_DEVICES; i++)
      jobs[i] = create_job(ctx, args);
   for (size_t i = 0; i < NUM_THREADS; i++) {
      if (pthread_create(&threads[i], NULL, start_thread, &jobs[i % NUM_DEVICES]))
         _exit(1);
   }
   for (size_t i = 0; i < NUM_THREADS; i++) {
      void *failed;
      has_failed |= pthread_join(threads[i], &failed) || failed;
   }
   if (has_failed)
      lf_fail(ctx, LF_ERROR_DRIVER, "a thread has failed");
}

static void
run(struct lf_context *ctx, void *arguments)
{
   char **args = arguments;
   const char *way = args[0];

   if (!strcmp(way, "threads")) {
      use_threads(ctx, args);
      return;
   }

   struct job job = create_job(ctx, args);
   if (!strcmp(way, "module"))
      job.pipeline = create_with(ctx, &job, create_module(ctx, &job), NULL, 0);
   else if (!strcmp(way, "unused"))
      create_module(ctx, &job);
   else if (!strcmp(way, "chained") || !strcmp(way, "stranger"))
      job.pipeline = create_chained(ctx, &job,
                                    *way == 'c' ? TYPE(DEBUG_UTILS_OBJECT_NAME_INFO_EXT)
                                                : VK_STRUCTURE_TYPE_MAX_ENUM);
   else if (!strcmp(way, "object"))
      lf_vk(ctx, create_object, &job, VK_SHADER_CODE_TYPE_SPIRV_EXT, job.code.pCode,
            job.code.codeSize);
   else
      (!strcmp(way, "binary") ? use_binary : use_identifier)(ctx, &job);
   print_uuids(job.device);

   if (args[3] && args[4] && (job.pipeline || job.object)) {
      const struct lf_bytes input = lf_read_file(ctx, args[3]);
      const struct lf_buffer buffers[] = {lf_buffer_create(ctx, job.device, input.data, input.size),
                                          lf_buffer_create(ctx, job.device, NULL, OUTPUT_SIZE)};

      lf_commands_finish(ctx, job.device, record(ctx, &job, job.pipeline, buffers));
      save_file(ctx, args[4], buffers[1].data, OUTPUT_SIZE);
   }
   if (job.object)
      lf_vk_function(job.device, vkDestroyShaderEXT)(job.device->device, job.object, NULL);
}

int
main(int argc, char **argv)
{
   return argc > 3 ? run_tool(run, argv) : 2;
}
