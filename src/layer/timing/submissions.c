/* SPDX-License-Identifier: MIT */

/* The program's submission goes to the driver with the layer's fence, and its own fence follows in
 * an empty one:
 *
 *    submit([a, b], fence)   becomes   submit([before, a, b, after], ours); submit([], fence)
 *
 * So once the program has seen its work end, the times can be read, even if it then exits at once.
 */

#include <stdlib.h>
#include <time.h>

#include "layer/core/chain.h"
#include "layer/timing/timer.h"

/* One submission in so many also has a batch with nothing in it. */
#define EMPTY_PERIOD 64

struct layer_submission {
   VkFence fence;
   unsigned long long number, frame;
   struct layer_batch *batches;
   struct layer_submission *next;
};

static unsigned long long
cpu_time(void)
{
   struct timespec now;

   clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
   return now.tv_sec * 1000000000ull + now.tv_nsec;
}

static void
end_submission(struct layer_timer *t, struct layer_submission *s, bool is_done)
{
   for (struct layer_batch *batch; (batch = s->batches);) {
      s->batches = batch->next;
      if (is_done)
         layer_read_batch(t, batch, s->number, s->frame);
      layer_end_batch(t, batch);
   }
   s->next = t->free_submissions;
   t->free_submissions = s;
}

/* A queue's submissions end in order. Returns whether any had. */
static bool
collect(struct layer_timer *t)
{
   bool has_any = false;

   for (struct layer_queue *queue = t->queues; queue && queue < t->queues + t->num_queues;
        queue++) {
      for (struct layer_submission *s;
           (s = queue->oldest) && !t->device->GetFenceStatus(t->device->handle, s->fence);) {
         queue->oldest = s->next;
         end_submission(t, s, true);
         has_any = true;
      }
   }
   return has_any;
}

void
layer_free_submissions(struct layer_timer *t)
{
   t->device->DeviceWaitIdle(t->device->handle);
   collect(t);
   for (uint32_t i = 0; i < t->num_queues; i++) {
      for (struct layer_submission *s; (s = t->queues[i].oldest);) {
         t->queues[i].oldest = s->next;
         fputs("untimed\n", t->file);
         end_submission(t, s, false);
      }
   }
   for (struct layer_submission *s; (s = t->free_submissions); free(s)) {
      t->free_submissions = s->next;
      t->device->DestroyFence(t->device->handle, s->fence, NULL);
   }
}

static struct layer_submission *
begin_submission(struct layer_timer *t)
{
   const struct layer_device *d = t->device;
   struct layer_submission *s = t->free_submissions;

   if (s && d->ResetFences(d->handle, 1, &s->fence))
      return NULL;
   if (s) {
      t->free_submissions = s->next;
   } else if (!(s = calloc(1, sizeof(*s))) ||
              d->CreateFence(d->handle, &(VkFenceCreateInfo){TYPE(FENCE_CREATE_INFO)}, NULL,
                             &s->fence)) {
      free(s);
      return NULL;
   }
   s->number = t->num_submissions++;
   s->frame = t->num_frames;
   return s;
}

/* One of the program's batches, in either form, and the room for what the driver gets instead. */
struct request {
   VkSubmitInfo *old_form;
   VkSubmitInfo2 *new_form;
   uint32_t count;
   VkCommandBuffer *given;
   VkDeviceGroupSubmitInfo *group; /* a copy that can be changed, or NULL */
   bool can_be_timed;

   uint32_t num_out;
   VkCommandBuffer *commands;
   VkCommandBufferSubmitInfo *infos;
   uint32_t *masks;
};

struct call {
   VkQueue queue;
   uint32_t count;
   const VkSubmitInfo *old_form;
   const VkSubmitInfo2 *new_form;
   VkFence fence;
   VkResult result;
};

/* One of the two has no command buffers. */
static struct request
read_request(struct lf_context *ctx, VkSubmitInfo *old_form, VkSubmitInfo2 *new_form)
{
   const uint32_t count = old_form->commandBufferCount + new_form->commandBufferInfoCount;
   const size_t room = 3 * (size_t)count + 2;
   const bool has_group = layer_find(old_form->pNext, TYPE(DEVICE_GROUP_SUBMIT_INFO));
   struct request r = {
      old_form,
      new_form,
      count,
      lf_new(ctx, VkCommandBuffer, count),
      .commands = lf_new(ctx, VkCommandBuffer, room),
      .infos = lf_new(ctx, VkCommandBufferSubmitInfo, room),
      .masks = lf_new(ctx, uint32_t, room),
   };

   for (uint32_t i = 0; i < count; i++)
      r.given[i] = old_form->commandBufferCount ? old_form->pCommandBuffers[i]
                                                : new_form->pCommandBufferInfos[i].commandBuffer;
   r.group = has_group ? layer_edit(ctx, &old_form->pNext, TYPE(DEVICE_GROUP_SUBMIT_INFO)) : NULL;
   r.can_be_timed = r.group || !has_group;
   return r;
}

/* Adds the program's command buffer of that index, or else `own` on the same devices. */
static void
add_commands(struct request *r, uint32_t index, VkCommandBuffer own)
{
   const uint32_t at = r->num_out++;

   r->commands[at] = own ? own : r->given[index];
   r->infos[at] = !own && r->new_form->commandBufferInfoCount
                     ? r->new_form->pCommandBufferInfos[index]
                     : (VkCommandBufferSubmitInfo){TYPE(COMMAND_BUFFER_SUBMIT_INFO), NULL, own};
   r->masks[at] = r->group ? r->group->pCommandBufferDeviceMasks[index] : 0;
}

/* If it has a command buffer twice, it is timed in parts. */
static void
time_request(struct layer_timer *t, struct layer_submission *s, uint32_t family, struct request *r)
{
   uint32_t first = 0;

   do {
      uint32_t count = r->count - first;
      struct layer_batch *batch = layer_begin_batch(t, family, r->given + first, &count);

      if (batch) {
         batch->next = s->batches;
         s->batches = batch;
         add_commands(r, first, batch->before);
      } else {
         fputs("untimed\n", t->file);
      }
      for (uint32_t i = 0; i < count; i++)
         add_commands(r, first + i, NULL);
      if (batch)
         add_commands(r, first, batch->after);
      first += count;
   } while (first < r->count);

   r->old_form->commandBufferCount = r->new_form->commandBufferInfoCount = r->num_out;
   r->old_form->pCommandBuffers = r->commands;
   r->new_form->pCommandBufferInfos = r->infos;
   if (r->group) {
      r->group->commandBufferCount = r->num_out;
      r->group->pCommandBufferDeviceMasks = r->masks;
   }
}

static VkResult
call_driver(const struct call *call, uint32_t count, const VkSubmitInfo *old_form,
            const VkSubmitInfo2 *new_form, VkFence fence)
{
   const struct layer_device *d = layer_device_of(call->queue);
   return call->new_form ? d->QueueSubmit2(call->queue, count, new_form, fence)
                         : d->QueueSubmit(call->queue, count, old_form, fence);
}

/* NULL if it cannot be timed. */
static struct layer_queue *
find_queue(const struct layer_timer *t, VkQueue handle)
{
   for (uint32_t i = 0; i < t->num_queues; i++) {
      if (t->queues[i].handle == handle && t->families[t->queues[i].family].valid_bits)
         return &t->queues[i];
   }
   return NULL;
}

static void
add_pending(struct layer_queue *queue, struct layer_submission *s)
{
   s->next = NULL;
   *(queue->oldest ? &queue->newest->next : &queue->oldest) = s;
   queue->newest = s;
}

/* All that can fail comes before the lock is taken. */
static void
submit(struct lf_context *ctx, void *data)
{
   struct call *call = data;
   const unsigned long long start = cpu_time();
   VkSubmitInfo *old_form = lf_new(ctx, VkSubmitInfo, call->count + 1);
   VkSubmitInfo2 *new_form = lf_new(ctx, VkSubmitInfo2, call->count + 1);
   struct request *requests = lf_new(ctx, struct request, call->count + 1);
   bool has_work = false;

   for (uint32_t i = 0; i <= call->count; i++) {
      old_form[i] =
         call->old_form && i < call->count ? call->old_form[i] : (VkSubmitInfo){TYPE(SUBMIT_INFO)};
      new_form[i] = call->new_form && i < call->count ? call->new_form[i]
                                                      : (VkSubmitInfo2){TYPE(SUBMIT_INFO_2)};
      requests[i] = read_request(ctx, &old_form[i], &new_form[i]);
      has_work |= requests[i].count;
   }

   struct layer_timer *t = layer_lock(call->queue);
   const struct layer_queue *queue = find_queue(t, call->queue);
   collect(t);

   struct layer_submission *s = has_work && queue ? begin_submission(t) : NULL;
   const uint32_t count = call->count + (s && s->number % EMPTY_PERIOD == 0);
   for (uint32_t i = 0; i < count && s; i++) {
      if (!requests[i].can_be_timed)
         fputs("untimed\n", t->file);
      else if (requests[i].count || i == call->count)
         time_request(t, s, queue->family, &requests[i]);
   }
   if (has_work && !s)
      fputs("untimed\n", t->file);
   layer_unlock(t);

   const unsigned long long pause = cpu_time();
   call->result = call_driver(call, count, old_form, new_form, s ? s->fence : call->fence);
   if (!s)
      return;

   const unsigned long long resume = cpu_time();
   const bool is_running = call->result == VK_SUCCESS;
   if (is_running && call->fence)
      call->result = call_driver(call, 0, NULL, NULL, call->fence);

   t = layer_lock(call->queue);
   fprintf(t->file, "cost %llu %llu %llu\n", s->number, s->frame,
           pause - start + cpu_time() - resume);
   if (is_running)
      add_pending(find_queue(t, call->queue), s);
   else
      end_submission(t, s, false);
   fflush(t->file);
   layer_unlock(t);
}

static VkResult
submit_old_form(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence)
{
   struct call call = {queue, count, infos, NULL, fence};
   const VkResult result = layer_try("vkQueueSubmit", submit, &call);
   return result ? result : call.result;
}

static VkResult
submit_new_form(VkQueue queue, uint32_t count, const VkSubmitInfo2 *infos, VkFence fence)
{
   struct call call = {queue, count, NULL, count ? infos : &(VkSubmitInfo2){0}, fence};
   const VkResult result = layer_try("vkQueueSubmit2", submit, &call);
   return result ? result : call.result;
}

static VkResult
then_collect(const void *object, VkResult result)
{
   const unsigned long long start = cpu_time();
   struct layer_timer *t = layer_lock(object);

   if (collect(t))
      fprintf(t->file, "cost %llu %llu %llu\n", t->num_submissions - 1, t->num_frames,
              cpu_time() - start);
   fflush(t->file);
   layer_unlock(t);
   return result;
}

static VkResult
present(VkQueue queue, const VkPresentInfoKHR *info)
{
   struct layer_timer *t = layer_lock(queue);

   t->num_frames++;
   fputs("present\n", t->file);
   layer_unlock(t);
   return then_collect(queue, t->device->QueuePresentKHR(queue, info));
}

static VkResult
wait_for_queue(VkQueue queue)
{
   return then_collect(queue, layer_device_of(queue)->QueueWaitIdle(queue));
}

static VkResult
wait_for_device(VkDevice handle)
{
   return then_collect(handle, layer_device_of(handle)->DeviceWaitIdle(handle));
}

static VkResult
wait_for_fences(VkDevice handle, uint32_t count, const VkFence *fences, VkBool32 all,
                uint64_t timeout)
{
   return then_collect(handle,
                       layer_device_of(handle)->WaitForFences(handle, count, fences, all, timeout));
}

static VkResult
wait_for_semaphores(VkDevice handle, const VkSemaphoreWaitInfo *info, uint64_t timeout)
{
   return then_collect(handle, layer_device_of(handle)->WaitSemaphores(handle, info, timeout));
}

static VkResult
poll_fence(VkDevice handle, VkFence fence)
{
   return then_collect(handle, layer_device_of(handle)->GetFenceStatus(handle, fence));
}

static VkResult
poll_semaphore(VkDevice handle, VkSemaphore semaphore, uint64_t *value)
{
   return then_collect(handle,
                       layer_device_of(handle)->GetSemaphoreCounterValue(handle, semaphore, value));
}

const struct layer_hook layer_queue_hooks[] = {
   LAYER_HOOK(GetFenceStatus, poll_fence),
   LAYER_HOOK(GetSemaphoreCounterValue, poll_semaphore),
   LAYER_HOOK(QueueSubmit, submit_old_form),
   LAYER_HOOK(QueueSubmit2, submit_new_form),
   LAYER_HOOK(QueuePresentKHR, present),
   LAYER_HOOK(QueueWaitIdle, wait_for_queue),
   LAYER_HOOK(DeviceWaitIdle, wait_for_device),
   LAYER_HOOK(WaitForFences, wait_for_fences),
   LAYER_HOOK(WaitSemaphores, wait_for_semaphores),
   {0},
};
