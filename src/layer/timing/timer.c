/* SPDX-License-Identifier: MIT */

#include "layer/timing/timer.h"

#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "layer/core/variables.h"

struct layer_timer *
layer_lock(const void *object)
{
   struct layer_timer *t = layer_device_of(object)->timer;

   pthread_mutex_lock(&t->lock);
   return t;
}

void
layer_log_text(struct layer_timer *t, const char *start, const char *text)
{
   fprintf(t->file, "%s ", start);
   for (; *text; text++)
      putc((unsigned char)*text < ' ' || *text == '\x7f' ? '?' : *text, t->file);
   putc('\n', t->file);
}

VkQueryPool
layer_create_timestamps(struct layer_timer *t, uint32_t count)
{
   const VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                       .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = count};
   VkQueryPool pool;

   return t->device->CreateQueryPool(t->device->handle, &info, NULL, &pool) ? VK_NULL_HANDLE : pool;
}

void
layer_count_module(const struct layer_device *device, bool was_taken)
{
   if (device->timer) {
      struct layer_timer *t = layer_lock(device->handle);
      fputs(was_taken ? "structurized\n" : "unchanged\n", t->file);
      layer_unlock(t);
   }
}

/* A queue that only transfers cannot reset queries. */
static bool
find_families(struct layer_timer *t, VkPhysicalDevice physical)
{
   const struct layer_instance *instance = t->device->instance;

   instance->GetPhysicalDeviceQueueFamilyProperties(physical, &t->num_families, NULL);
   VkQueueFamilyProperties *all = calloc(t->num_families, sizeof(*all));
   t->families = all ? calloc(t->num_families, sizeof(*t->families)) : NULL;
   if (t->families)
      instance->GetPhysicalDeviceQueueFamilyProperties(physical, &t->num_families, all);

   for (uint32_t i = 0; i < t->num_families && t->families; i++) {
      if (all[i].queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT) &&
          all[i].timestampValidBits)
         t->families[i].valid_bits = UINT64_MAX >> (64 - all[i].timestampValidBits);
   }
   free(all);
   return t->families;
}

/* Its lock tells `ab` that the device is still there, if a launcher has left it behind. */
static FILE *
create_file(void)
{
   char path[PATH_MAX + 32];

   snprintf(path, sizeof(path), "%s/%d-XXXXXX.times", layer_settings()->times, getpid());
   const int file = mkostemps(path, strlen(".times"), O_CLOEXEC);
   FILE *stream = file < 0 ? NULL : fdopen(file, "w");
   if (!stream && file >= 0)
      close(file);
   if (stream)
      flock(file, LOCK_SH);
   return stream;
}

static void
destroy(struct layer_timer *t)
{
   if (t) {
      free(t->queues);
      free(t->families);
   }
   free(t);
}

void
layer_start_timing(struct layer_device *device, VkPhysicalDevice physical)
{
   VkPhysicalDeviceProperties properties;

   device->instance->GetPhysicalDeviceProperties(physical, &properties);
   if (!properties.limits.timestampComputeAndGraphics) {
      layer_say("%s cannot be timed: it has no timestamps", properties.deviceName);
      return;
   }

   struct layer_timer *t = calloc(1, sizeof(*t));
   if (t)
      t->device = device;
   if (!t || !find_families(t, physical) || !(t->file = create_file())) {
      layer_say("cannot write times to %s: %s", layer_settings()->times, strerror(errno));
      destroy(t);
      return;
   }

   t->nanoseconds_per_tick = properties.limits.timestampPeriod;
   t->max_views = 1;
   device->instance->GetPhysicalDeviceMemoryProperties(physical, &t->memory);
   pthread_mutex_init(&t->lock, NULL);
   fputs(LAYER_TIMES_FORMAT "\n", t->file);
   layer_log_text(t, "device", properties.deviceName);
   fflush(t->file);
   device->timer = t;
}

void
layer_stop_timing(struct layer_device *device)
{
   struct layer_timer *t = device->timer;
   if (!t)
      return;

   layer_free_submissions(t);
   layer_free_batches(t);
   layer_free_marks(t);
   tdestroy(t->objects, free);
   tdestroy(t->rows, free);
   if (ferror(t->file) | fclose(t->file))
      layer_say("cannot write times to %s", layer_settings()->times);
   pthread_mutex_destroy(&t->lock);
   destroy(t);
}

static void
note_queue(VkDevice handle, VkQueue queue, uint32_t family)
{
   struct layer_timer *t = layer_lock(handle);
   uint32_t index = 0;

   while (index < t->num_queues && t->queues[index].handle != queue)
      index++;

   struct layer_queue *more =
      index < t->num_queues ? NULL : reallocarray(t->queues, index + 1, sizeof(*more));
   if (more) {
      t->queues = more;
      t->queues[t->num_queues++] = (struct layer_queue){queue, family};
   }
   layer_unlock(t);
}

static void
get_queue(VkDevice handle, uint32_t family, uint32_t index, VkQueue *queue)
{
   layer_device_of(handle)->GetDeviceQueue(handle, family, index, queue);
   note_queue(handle, *queue, family);
}

static void
get_queue_2(VkDevice handle, const VkDeviceQueueInfo2 *info, VkQueue *queue)
{
   layer_device_of(handle)->GetDeviceQueue2(handle, info, queue);
   if (!(info->flags & VK_DEVICE_QUEUE_CREATE_PROTECTED_BIT))
      note_queue(handle, *queue, info->queueFamilyIndex);
}

PFN_vkVoidFunction
layer_find_timing_hook(const struct layer_device *device, const char *name)
{
   static const struct layer_hook own[] = {
      LAYER_HOOK(GetDeviceQueue, get_queue),
      LAYER_HOOK(GetDeviceQueue2, get_queue_2),
      {0},
   };
   static const struct layer_hook *const lists[] = {own, layer_queue_hooks, layer_name_hooks,
                                                    layer_command_hooks, layer_work_hooks};
   const size_t count = layer_names_pipelines(device) ? LF_ARRAY_SIZE(lists)
                        : device->timer               ? 2
                                                      : 0;
   PFN_vkVoidFunction hook = NULL;

   for (size_t i = 0; i < count && !hook; i++)
      hook = layer_find_hook(lists[i], name);
   return hook;
}
