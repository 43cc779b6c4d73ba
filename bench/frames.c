/* SPDX-License-Identifier: MIT */

/* Usage: frames HOW COUNT GROUPS INPUT SHADER...
 *
 * A program to time. It submits COUNT times, and each time runs every shader on that many groups.
 * They are compute shaders with an input and an output, like those of tests/cases. Each pipeline
 * has its file's name. HOW is one of these:
 *
 *    anew       it records a command buffer for each submission
 *    again      it submits one again and again with vkQueueSubmit2(), and polls for the end
 *    twice      the same with vkQueueSubmit(), but it is twice in each batch, which names its
 * device nested     the same, but it is once there, and executes a secondary command buffer twice
 *    secondary  like the first, but with a secondary command buffer
 *    abruptly   like the first, but the program ends without destroying anything
 *    record     it submits nothing, and prints the CPU's nanoseconds for recording a dispatch
 */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "lab/vulkan/commands.h"

#define BYTES_FOR_GROUP 1024

struct pass {
   struct lf_program program;
   VkPipeline pipeline;
   const VkDescriptorSet *sets;
};

struct scene {
   const struct lf_device *device;
   LF_VEC(struct pass) passes;
   uint32_t num_groups;
};

static void
add_pass(struct lf_context *ctx, struct scene *s, const char *path,
         const struct lf_buffer buffers[2])
{
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_read_file(ctx, path));
   const PFN_vkSetDebugUtilsObjectNameEXT set_name =
      lf_vk_function(s->device, vkSetDebugUtilsObjectNameEXT);
   struct pass pass = {lf_program_create(ctx, s->device, &module, 1, LF_UNBOUNDED_DESCRIPTORS)};

   pass.pipeline = lf_pipeline_create(ctx, s->device, &pass.program, 0, 0);
   pass.sets = lf_bind_buffers(ctx, s->device, &pass.program, buffers, 2);
   if (set_name)
      set_name(s->device->device,
               &(VkDebugUtilsObjectNameInfoEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                                NULL, VK_OBJECT_TYPE_PIPELINE,
                                                (uint64_t)pass.pipeline, basename(path)});
   lf_push(ctx, &s->passes, pass);
}

static void
bind(VkCommandBuffer commands, const struct pass *pass)
{
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pass->pipeline);
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pass->program.layout, 0,
                           pass->program.num_sets, pass->sets, 0, NULL);
}

static void
record_frame(const struct scene *s, VkCommandBuffer commands)
{
   for (uint32_t i = 0; i < s->passes.count; i++) {
      bind(commands, &s->passes.data[i]);
      vkCmdDispatch(commands, s->num_groups, 1, 1);
      lf_commands_barrier(commands);
   }
}

static VkCommandBuffer
record_for_reuse(struct lf_context *ctx, const struct scene *s, VkCommandBufferLevel level,
                 VkCommandBufferUsageFlags usage, VkCommandBuffer nested)
{
   const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .queueFamilyIndex = s->device->queue_family};
   const VkCommandBufferBeginInfo begin = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL, usage,
      &(VkCommandBufferInheritanceInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO}};
   VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .level = level, 1};
   VkCommandBuffer commands;

   lf_vk(ctx, vkCreateCommandPool, s->device->device, &pool, NULL, &info.commandPool);
   lf_vk_own(ctx, s->device, VK_OBJECT_TYPE_COMMAND_POOL, info.commandPool);
   lf_vk(ctx, vkAllocateCommandBuffers, s->device->device, &info, &commands);
   lf_vk(ctx, vkBeginCommandBuffer, commands, &begin);
   if (nested)
      vkCmdExecuteCommands(commands, 2, (VkCommandBuffer[]){nested, nested});
   else
      record_frame(s, commands);
   lf_vk(ctx, vkEndCommandBuffer, commands);
   return commands;
}

static void
submit_again(struct lf_context *ctx, const struct scene *s, uint32_t count, const char *how)
{
   const VkCommandBufferUsageFlags usage = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
   VkCommandBuffer nested =
      *how == 'n' ? record_for_reuse(ctx, s, VK_COMMAND_BUFFER_LEVEL_SECONDARY, usage, NULL) : NULL;
   VkCommandBuffer commands =
      record_for_reuse(ctx, s, VK_COMMAND_BUFFER_LEVEL_PRIMARY, usage, nested);
   const VkDeviceGroupSubmitInfo group = {VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO,
                                          .commandBufferCount = nested ? 1 : 2, (uint32_t[]){1, 1}};
   const VkSubmitInfo old_form = {VK_STRUCTURE_TYPE_SUBMIT_INFO, &group,
                                  .commandBufferCount = group.commandBufferCount,
                                  (VkCommandBuffer[]){commands, commands}};
   const VkSubmitInfo2 new_form = {
      VK_STRUCTURE_TYPE_SUBMIT_INFO_2, .commandBufferInfoCount = 1,
      &(VkCommandBufferSubmitInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL, commands}};
   VkFence fence;

   lf_vk(ctx, vkCreateFence, s->device->device,
         &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, NULL, &fence);
   for (uint32_t left = count; left--;) {
      if (*how != 'a')
         lf_vk(ctx, vkQueueSubmit, s->device->queue, 1, &old_form, left ? VK_NULL_HANDLE : fence);
      else
         lf_vk(ctx, vkQueueSubmit2, s->device->queue, 1, &new_form, left ? VK_NULL_HANDLE : fence);
   }
   while (count && vkGetFenceStatus(s->device->device, fence) == VK_NOT_READY)
      usleep(1000);
   vkDestroyFence(s->device->device, fence, NULL);
}

static double
cpu_time(void)
{
   struct timespec now;

   clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
   return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static void
time_recording(struct lf_context *ctx, const struct scene *s, uint32_t count)
{
   VkCommandBuffer commands = lf_commands_begin(ctx, s->device);

   for (uint32_t i = 0; i < s->passes.count; i++)
      bind(commands, &s->passes.data[i]);
   const double start = cpu_time();
   for (uint32_t i = 0; i < count; i++)
      vkCmdDispatch(commands, s->num_groups, 1, 1);
   printf("%f\n", (cpu_time() - start) / count);
}

static void
run(struct lf_context *ctx, void *data)
{
   char **args = data;
   const char *how = args[0];
   const uint32_t count = strtoul(args[1], NULL, 10);
   const struct lf_bytes input = lf_read_file(ctx, args[3]);
   struct scene s = {
      lf_device_open(ctx, (struct lf_device_choice){LF_DEVICE_RUNS, .names_objects = true}),
      .num_groups = strtoul(args[2], NULL, 10)};
   const size_t size = (size_t)BYTES_FOR_GROUP * s.num_groups;
   const struct lf_buffer buffers[] = {lf_buffer_create(ctx, s.device, NULL, size),
                                       lf_buffer_create(ctx, s.device, NULL, size)};

   for (size_t i = 0; i < size && input.size; i++)
      ((uint8_t *)buffers[0].data)[i] = input.data[i % input.size];
   for (char **path = args + 4; *path; path++)
      add_pass(ctx, &s, *path, buffers);

   if (!strcmp(how, "record")) {
      time_recording(ctx, &s, count);
   } else if (!strcmp(how, "again") || !strcmp(how, "twice") || !strcmp(how, "nested")) {
      submit_again(ctx, &s, count, how);
   } else {
      for (uint32_t i = 0; i < count; i++) {
         struct lf_context *scratch = lf_scratch_create(ctx);
         VkCommandBuffer commands = lf_commands_begin(scratch, s.device);

         if (!strcmp(how, "secondary"))
            vkCmdExecuteCommands(commands, 1,
                                 &(VkCommandBuffer){record_for_reuse(
                                    scratch, &s, VK_COMMAND_BUFFER_LEVEL_SECONDARY, 0, NULL)});
         else
            record_frame(&s, commands);
         lf_commands_finish(scratch, s.device, commands);
         lf_scratch_free(scratch);
      }
   }
   if (!strcmp(how, "abruptly"))
      _exit(0);
}

int
main(int argc, char **argv)
{
   struct lf_error error = {.message = "usage: frames HOW COUNT GROUPS INPUT SHADER..."};

   if (argc > 5 && lf_try(&error, run, argv + 1))
      return 0;
   fprintf(stderr, "%s\n", error.message);
   return 1;
}
