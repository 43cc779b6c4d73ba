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
                  uint32_t count)
{
   struct layer_batch *batch = t->families[family].free_batches;

   if (batch)
      t->families[family].free_batches = batch->next;
   else if (!(batch = create_batch(t, family)))
      return NULL;

   batch->is_empty = !count;
   if (!layer_names_pipelines(t->device))
      return batch;

   for (uint32_t i = 0; i < count; i++)
      layer_use_commands(t, &batch->uses, commands[i]);
   if (record(t, batch, false))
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
   layer_read_marks(t, batch->uses, batch->family);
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
      }
      t->device->DestroyCommandPool(t->device->handle, family->pool, NULL);
   }
}
