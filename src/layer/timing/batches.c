/* SPDX-License-Identifier: MIT */

/* A batch's first timestamp waits for the queue's earlier work and for the batch's semaphores. So
 * the time for which the queue is idle does not count.
 */

#include <stdlib.h>

#include "layer/timing/timer.h"

static bool
create_pool(struct layer_timer *t, uint32_t family)
{
   const VkCommandPoolCreateInfo info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                         VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family};
   VkCommandPool pool;

   if (!t->families[family].pool &&
       !t->device->CreateCommandPool(t->device->handle, &info, NULL, &pool))
      t->families[family].pool = pool;
   return t->families[family].pool;
}

static void
free_buffer(const struct layer_device *d, struct layer_batch *batch)
{
   d->DestroyBuffer(d->handle, batch->buffer, NULL);
   d->FreeMemory(d->handle, batch->memory, NULL);
   batch->buffer = VK_NULL_HANDLE;
   batch->memory = VK_NULL_HANDLE;
   batch->max_marks = 0;
}

/* Vulkan promises a buffer one type that the host sees without a flush. */
static uint32_t
find_memory_type(const struct layer_timer *t, uint32_t types)
{
   const VkMemoryPropertyFlags wanted =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
   uint32_t type = 0;

   while (type + 1 < t->memory.memoryTypeCount &&
          (!(types >> type & 1) || ~t->memory.memoryTypes[type].propertyFlags & wanted))
      type++;
   return type;
}

static bool
make_room(struct layer_timer *t, struct layer_batch *batch, size_t num_marks)
{
   const struct layer_device *d = t->device;
   const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = 2 * num_marks * sizeof(uint64_t[2]),
                                    VK_BUFFER_USAGE_TRANSFER_DST_BIT};
   VkMemoryRequirements needs;
   VkDeviceMemory memory;
   VkBuffer buffer;

   if (num_marks <= batch->max_marks)
      return true;
   free_buffer(d, batch);
   if (d->CreateBuffer(d->handle, &info, NULL, &buffer))
      return false;
   batch->buffer = buffer;

   d->GetBufferMemoryRequirements(d->handle, buffer, &needs);
   const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL,
                                            needs.size, find_memory_type(t, needs.memoryTypeBits)};
   if (d->AllocateMemory(d->handle, &allocation, NULL, &memory))
      return false;
   batch->memory = memory;

   if (!d->BindBufferMemory(d->handle, buffer, memory, 0) &&
       !d->MapMemory(d->handle, memory, 0, VK_WHOLE_SIZE, 0, (void **)&batch->ticks))
      batch->max_marks = 2 * num_marks;
   return batch->max_marks;
}

static bool
record(struct layer_timer *t, const struct layer_batch *batch, bool is_after)
{
   const struct layer_device *d = t->device;
   VkCommandBuffer commands = is_after ? batch->after : batch->before;

   if (d->BeginCommandBuffer(
          commands, &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}))
      return false;
   if (!is_after) {
      d->CmdResetQueryPool(commands, batch->pool, 0, 2);
      layer_reset_marks(t, batch->uses, commands);
   }
   d->CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch->pool, is_after);
   if (is_after && batch->uses) {
      const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                       VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};

      layer_copy_marks(t, batch->uses, commands, batch->buffer);
      d->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                            1, &barrier, 0, NULL, 0, NULL);
   }
   return !d->EndCommandBuffer(commands);
}

static struct layer_batch *
create_batch(struct layer_timer *t, uint32_t family)
{
   const struct layer_device *d = t->device;
   struct layer_batch *batch = create_pool(t, family) ? malloc(sizeof(*batch)) : NULL;
   const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                             t->families[family].pool, .commandBufferCount = 2};
   VkCommandBuffer pair[2];

   if (!batch || d->AllocateCommandBuffers(d->handle, &info, pair)) {
      free(batch);
      return NULL;
   }

   /* The loader has not seen these, and a layer below finds its device by what it puts there. */
   d->set_loader_data(d->handle, pair[0]);
   d->set_loader_data(d->handle, pair[1]);
   *batch = (struct layer_batch){pair[0], pair[1], layer_create_timestamps(t, 2), family};
   if (batch->pool && record(t, batch, false) && record(t, batch, true))
      return batch;

   d->DestroyQueryPool(d->handle, batch->pool, NULL);
   free(batch);
   return NULL;
}

struct layer_batch *
layer_begin_batch(struct layer_timer *t, uint32_t family, const VkCommandBuffer *commands,
                  uint32_t *count)
{
   struct layer_batch *batch = t->families[family].free_batches;

   if (batch)
      t->families[family].free_batches = batch->next;
   else if (!(batch = create_batch(t, family)))
      return NULL;

   batch->is_empty = !*count;
   if (!layer_names_pipelines(t->device))
      return batch;

   for (uint32_t i = 0; i < *count; i++) {
      if (layer_repeats_marks(t, batch->uses, commands[i]))
         *count = i;
      else
         layer_use_commands(t, &batch->uses, commands[i]);
   }
   if (make_room(t, batch, layer_count_marks(batch->uses)) && record(t, batch, false) &&
       record(t, batch, true))
      return batch;
   layer_end_batch(t, batch);
   return NULL;
}

void
layer_read_batch(struct layer_timer *t, const struct layer_batch *batch,
                 unsigned long long submission, unsigned long long frame)
{
   uint64_t ticks[2];

   if (t->device->GetQueryPoolResults(t->device->handle, batch->pool, 0, 2, sizeof(ticks), ticks,
                                      sizeof(*ticks),
                                      VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT)) {
      fputs("untimed\n", t->file);
      return;
   }

   const unsigned long long time = layer_nanoseconds(t, batch->family, ticks[1] - ticks[0]);
   if (batch->is_empty)
      fprintf(t->file, "empty %llu\n", time);
   else
      fprintf(t->file, "batch %llu %llu %llu\n", submission, frame, time);
   layer_read_marks(t, batch->uses, batch->family, batch->ticks);
}

void
layer_end_batch(struct layer_timer *t, struct layer_batch *batch)
{
   layer_release_uses(t, &batch->uses);
   batch->next = t->families[batch->family].free_batches;
   t->families[batch->family].free_batches = batch;
}

void
layer_free_batches(struct layer_timer *t)
{
   for (struct layer_family *family = t->families; family < t->families + t->num_families;
        family++) {
      for (struct layer_batch *batch; (batch = family->free_batches); free(batch)) {
         family->free_batches = batch->next;
         t->device->DestroyQueryPool(t->device->handle, batch->pool, NULL);
         free_buffer(t->device, batch);
      }
      t->device->DestroyCommandPool(t->device->handle, family->pool, NULL);
   }
}
