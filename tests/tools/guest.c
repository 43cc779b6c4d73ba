/* SPDX-License-Identifier: MIT */

/* Usage: guest info | sync | WAY SHADER...
 *
 * Asks of a driver what a game does, for the tests of `exec`.
 *
 *   info   prints the structurizer that the driver names
 *   sync   checks fences and semaphores
 *   WAY    passes each shader to the driver in one of the ways below, from several threads
 */

#include <pthread.h>
#include <string.h>

#include "lab/vulkan/program.h"
#include "leapfrog/leapfrog.h"
#include "tool.h"

#define TYPE(name)  VK_STRUCTURE_TYPE_##name
#define NUM_THREADS 4
#define MILLISECOND 1000000

#define expect(ctx, condition) \
   ((condition) ? (void)0 : lf_fail(ctx, LF_ERROR_WRONG_RESULT, "not so: %s", #condition))

/* From VK_EXT_shader_object, which is newer than the oldest headers that we build with. */
#define SHADER_OBJECT_FEATURES 1000482000
#define SHADER_CREATE_INFO     1000482002
#define SHADER_CODE_SPIRV      1

struct shader_create_info {
   VkStructureType type;
   const void *next;
   VkFlags flags, stage, next_stage, code_type;
   size_t size;
   const void *code;
   const char *name;
   uint32_t num_sets;
   const void *sets;
   uint32_t num_ranges;
   const void *ranges, *specialization;
};

typedef VkResult(VKAPI_PTR *PFN_create_shaders)(VkDevice, uint32_t,
                                                const struct shader_create_info *, const void *,
                                                uint64_t *);

static void
print_structurizer(const struct lf_device *d)
{
   VkPhysicalDeviceDriverProperties driver = {TYPE(PHYSICAL_DEVICE_DRIVER_PROPERTIES)};
   vkGetPhysicalDeviceProperties2(
      d->physical, &(VkPhysicalDeviceProperties2){TYPE(PHYSICAL_DEVICE_PROPERTIES_2), &driver});

   const char *name = lf_driver_structurizer(driver.driverInfo);
   puts(name ? name : "none");
}

static VkSemaphore
make_semaphore(struct lf_context *ctx, const struct lf_device *d, VkSemaphoreType type,
               uint64_t value)
{
   const VkSemaphoreTypeCreateInfo kind = {TYPE(SEMAPHORE_TYPE_CREATE_INFO), NULL, type, value};
   VkSemaphore semaphore;

   lf_vk(ctx, vkCreateSemaphore, d->device,
         &(VkSemaphoreCreateInfo){TYPE(SEMAPHORE_CREATE_INFO), &kind}, NULL, &semaphore);
   return semaphore;
}

static uint64_t
value_of(struct lf_context *ctx, const struct lf_device *d, VkSemaphore timeline)
{
   uint64_t value = UINT64_MAX;
   lf_vk(ctx, vkGetSemaphoreCounterValue, d->device, timeline, &value);
   return value;
}

struct point {
   VkSemaphore semaphore;
   uint64_t value;
};

/* `commands` may be NULL. A driver takes another path for a submission without any. */
static void
submit(struct lf_context *ctx, const struct lf_device *d, struct point wait,
       VkCommandBuffer commands, struct point signal, VkFence fence)
{
   const VkTimelineSemaphoreSubmitInfo values = {
      TYPE(TIMELINE_SEMAPHORE_SUBMIT_INFO), NULL, 1, &wait.value, 1, &signal.value};
   const VkSubmitInfo info = {
      .sType = TYPE(SUBMIT_INFO),
      .pNext = &values,
      .waitSemaphoreCount = 1,
      .pWaitSemaphores = &wait.semaphore,
      .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
      .commandBufferCount = commands != NULL,
      .pCommandBuffers = &commands,
      .signalSemaphoreCount = 1,
      .pSignalSemaphores = &signal.semaphore,
   };
   lf_vk(ctx, vkQueueSubmit, d->queue, 1, &info, fence);
}

static VkCommandBuffer
record_nothing(struct lf_context *ctx, const struct lf_device *d)
{
   VkCommandBufferAllocateInfo info = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandBufferCount = 1};
   VkCommandBuffer commands;

   lf_vk(ctx, vkCreateCommandPool, d->device,
         &(VkCommandPoolCreateInfo){TYPE(COMMAND_POOL_CREATE_INFO), NULL, 0, d->queue_family}, NULL,
         &info.commandPool);
   lf_vk_own(ctx, d, VK_OBJECT_TYPE_COMMAND_POOL, info.commandPool);
   lf_vk(ctx, vkAllocateCommandBuffers, d->device, &info, &commands);
   lf_vk(ctx, vkBeginCommandBuffer, commands,
         &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)});
   lf_vk(ctx, vkEndCommandBuffer, commands);
   return commands;
}

/* host -> first -> job -> binary -> empty job -> second and the fence */
static void
check_sync(struct lf_context *ctx, const struct lf_device *d)
{
   const VkSemaphore timelines[] = {make_semaphore(ctx, d, VK_SEMAPHORE_TYPE_TIMELINE, 2),
                                    make_semaphore(ctx, d, VK_SEMAPHORE_TYPE_TIMELINE, 0)};
   const struct point first = {timelines[0], 5}, second = {timelines[1], 1ull << 40},
                      binary = {make_semaphore(ctx, d, VK_SEMAPHORE_TYPE_BINARY, 0)};
   VkSemaphoreWaitInfo wait = {
      TYPE(SEMAPHORE_WAIT_INFO),    NULL, VK_SEMAPHORE_WAIT_ANY_BIT, 2, timelines,
      (uint64_t[]){2, second.value}};
   VkFence fence;

   lf_vk(ctx, vkCreateFence, d->device, &(VkFenceCreateInfo){TYPE(FENCE_CREATE_INFO)}, NULL,
         &fence);
   submit(ctx, d, first, record_nothing(ctx, d), binary, VK_NULL_HANDLE);
   expect(ctx, value_of(ctx, d, first.semaphore) == 2 && !value_of(ctx, d, second.semaphore));
   expect(ctx, vkWaitSemaphores(d->device, &wait, 0) == VK_SUCCESS);
   wait.flags = 0;
   expect(ctx, vkWaitSemaphores(d->device, &wait, MILLISECOND) == VK_TIMEOUT);
   expect(ctx, vkGetFenceStatus(d->device, fence) == VK_NOT_READY);

   lf_vk(ctx, vkSignalSemaphore, d->device,
         &(VkSemaphoreSignalInfo){TYPE(SEMAPHORE_SIGNAL_INFO), NULL, first.semaphore, first.value});
   submit(ctx, d, binary, NULL, second, fence);
   expect(ctx, vkWaitSemaphores(d->device, &wait, UINT64_MAX) == VK_SUCCESS);
   expect(ctx, vkWaitForFences(d->device, 1, &fence, true, UINT64_MAX) == VK_SUCCESS);
   expect(ctx, value_of(ctx, d, first.semaphore) == first.value);
   expect(ctx, value_of(ctx, d, second.semaphore) == second.value);

   lf_vk(ctx, vkResetFences, d->device, 1, &fence);
   expect(ctx, vkWaitForFences(d->device, 1, &fence, true, MILLISECOND) == VK_TIMEOUT);
   lf_vk(ctx, vkDeviceWaitIdle, d->device);

   vkDestroyFence(d->device, fence, NULL);
   vkDestroySemaphore(d->device, binary.semaphore, NULL);
   for (size_t i = 0; i < LF_ARRAY_SIZE(timelines); i++)
      vkDestroySemaphore(d->device, timelines[i], NULL);
}

struct shader {
   const struct lf_device *device;
   VkPipelineLayout layout;
   VkShaderModuleCreateInfo code;
};

static VkPipelineShaderStageCreateInfo
stage_of(const void *source, VkShaderStageFlagBits stage)
{
   return (VkPipelineShaderStageCreateInfo){TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), source,
                                            .stage = stage, .pName = "main"};
}

static VkResult
pass_module(const struct shader *s, VkPipeline *pipeline)
{
   VkShaderModule module = VK_NULL_HANDLE;
   const VkResult result = vkCreateShaderModule(s->device->device, &s->code, NULL, &module);

   vkDestroyShaderModule(s->device->device, module, NULL);
   return result;
}

static VkResult
create_compute(const struct shader *s, const void *source, VkPipelineCreateFlags flags,
               VkPipeline *pipeline)
{
   const VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO), NULL, flags,
                                             stage_of(source, VK_SHADER_STAGE_COMPUTE_BIT),
                                             s->layout};
   return vkCreateComputePipelines(s->device->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static VkResult
pass_compute(const struct shader *s, VkPipeline *pipeline)
{
   return create_compute(s, &s->code, 0, pipeline);
}

/* As vkd3d-proton does: the code is passed only if the driver's cache lacks it. */
static VkResult
pass_identifier(const struct shader *s, VkPipeline *pipeline)
{
   VkShaderModuleIdentifierEXT id = {TYPE(SHADER_MODULE_IDENTIFIER_EXT)};
   lf_vk_function(s->device, vkGetShaderModuleCreateInfoIdentifierEXT)(s->device->device, &s->code,
                                                                       &id);
   const VkPipelineShaderStageModuleIdentifierCreateInfoEXT source = {
      TYPE(PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT), NULL, id.identifierSize,
      id.identifier};
   if (create_compute(s, &source, VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT,
                      pipeline) == VK_SUCCESS)
      return VK_SUCCESS;

   VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO), NULL, 0,
                                       stage_of(NULL, VK_SHADER_STAGE_COMPUTE_BIT), s->layout};
   VkResult result = vkCreateShaderModule(s->device->device, &s->code, NULL, &info.stage.module);
   if (result == VK_SUCCESS)
      result =
         vkCreateComputePipelines(s->device->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
   vkDestroyShaderModule(s->device->device, info.stage.module, NULL);
   puts("compiled");
   return result;
}

static VkResult
pass_graphics(const struct shader *s, VkPipeline *pipeline)
{
   const VkPipelineShaderStageCreateInfo stage = stage_of(&s->code, VK_SHADER_STAGE_VERTEX_BIT);
   const VkGraphicsPipelineCreateInfo info = {
      .sType = TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
      .stageCount = 1,
      .pStages = &stage,
      .pVertexInputState =
         &(VkPipelineVertexInputStateCreateInfo){TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)},
      .pInputAssemblyState =
         &(VkPipelineInputAssemblyStateCreateInfo){TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                   .topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST},
      .pRasterizationState =
         &(VkPipelineRasterizationStateCreateInfo){TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                   .rasterizerDiscardEnable = true, .lineWidth = 1},
      .layout = s->layout,
   };
   return vkCreateGraphicsPipelines(s->device->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static VkResult
pass_rays(const struct shader *s, VkPipeline *pipeline)
{
   const VkPipelineShaderStageCreateInfo stage = stage_of(&s->code, VK_SHADER_STAGE_RAYGEN_BIT_KHR);
   const VkRayTracingShaderGroupCreateInfoKHR group = {
      .sType = TYPE(RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR),
      .closestHitShader = VK_SHADER_UNUSED_KHR,
      .anyHitShader = VK_SHADER_UNUSED_KHR,
      .intersectionShader = VK_SHADER_UNUSED_KHR,
   };
   const VkRayTracingPipelineCreateInfoKHR info = {TYPE(RAY_TRACING_PIPELINE_CREATE_INFO_KHR),
                                                   NULL,
                                                   0,
                                                   1,
                                                   &stage,
                                                   1,
                                                   &group,
                                                   .layout = s->layout};

   return lf_vk_function(s->device, vkCreateRayTracingPipelinesKHR)(
      s->device->device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static VkResult
pass_object(const struct shader *s, VkPipeline *pipeline)
{
   const struct shader_create_info info = {
      .type = SHADER_CREATE_INFO,
      .stage = VK_SHADER_STAGE_COMPUTE_BIT,
      .code_type = SHADER_CODE_SPIRV,
      .size = s->code.codeSize,
      .code = s->code.pCode,
      .name = "main",
   };
   uint64_t object;

   return ((PFN_create_shaders)vkGetDeviceProcAddr(s->device->device, "vkCreateShadersEXT"))(
      s->device->device, 1, &info, NULL, &object);
}

static const struct way {
   const char *name;
   VkResult (*pass)(const struct shader *shader, VkPipeline *pipeline);
} ways[] = {
   {"module", pass_module},     {"compute", pass_compute}, {"identifier", pass_identifier},
   {"graphics", pass_graphics}, {"rays", pass_rays},       {"object", pass_object},
};

struct job {
   const struct way *way;
   LF_VEC(struct shader) shaders;
};

/* Returns NULL if all went well. */
static void *
pass_all(void *data)
{
   const struct job *job = data;

   for (uint32_t i = 0; i < job->shaders.count; i++) {
      VkPipeline pipeline = VK_NULL_HANDLE;
      if (job->way->pass(&job->shaders.data[i], &pipeline) != VK_SUCCESS)
         return data;
      vkDestroyPipeline(job->shaders.data[i].device->device, pipeline, NULL);
   }
   return NULL;
}

static void
pass_shaders(struct lf_context *ctx, const struct lf_device *d, char **args)
{
   struct job job = {ways};
   while (strcmp(job.way->name, args[0]) != 0)
      expect(ctx, ++job.way < ways + LF_ARRAY_SIZE(ways));

   VkPipelineLayout layout;
   lf_vk(ctx, vkCreatePipelineLayout, d->device,
         &(VkPipelineLayoutCreateInfo){TYPE(PIPELINE_LAYOUT_CREATE_INFO)}, NULL, &layout);
   lf_vk_own(ctx, d, VK_OBJECT_TYPE_PIPELINE_LAYOUT, layout);

   while (*++args) {
      const struct lf_bytes code = lf_read_file(ctx, *args);
      const VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO), NULL, 0, code.size,
                                             (const void *)code.data};
      lf_push(ctx, &job.shaders, (struct shader){d, layout, info});
   }

   pthread_t threads[NUM_THREADS];
   bool has_failed = false;
   for (size_t i = 0; i < NUM_THREADS; i++)
      expect(ctx, !pthread_create(&threads[i], NULL, pass_all, &job));
   for (size_t i = 0; i < NUM_THREADS; i++) {
      void *failure;
      has_failed |= pthread_join(threads[i], &failure) || failure;
   }
   expect(ctx, !has_failed);
}

static void
run(struct lf_context *ctx, void *data)
{
   static const struct lf_extension extensions[] = {
      {"VK_EXT_shader_object", SHADER_OBJECT_FEATURES, 1},
      {"VK_EXT_shader_module_identifier",
       TYPE(PHYSICAL_DEVICE_SHADER_MODULE_IDENTIFIER_FEATURES_EXT), 1},
   };
   struct lf_device_choice choice = {LF_DEVICE_COMPILES};
   char **args = data;

   for (size_t i = 0; i < LF_ARRAY_SIZE(extensions); i++)
      lf_push(ctx, &choice.extensions, extensions[i]);

   const struct lf_device *device = lf_device_open(ctx, choice);
   if (!strcmp(args[0], "info"))
      print_structurizer(device);
   else if (!strcmp(args[0], "sync"))
      check_sync(ctx, device);
   else
      pass_shaders(ctx, device, args);
}

int
main(int argc, char **argv)
{
   return argc < 2 ? 2 : run_tool(run, argv);
}
