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

/* How long a command buffer's earlier run is awaited. It may be waiting for the program. */
#define WAIT_NANOSECONDS 1000000000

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

static void
collect(struct layer_timer *t)
{
   for (struct layer_submission **link = &t->pending, *s; (s = *link);) {
      if (t->device->GetFenceStatus(t->device->handle, s->fence) == VK_SUCCESS) {
         *link = s->next;
         end_submission(t, s, true);
      } else {
         link = &s->next;
      }
   }
   fflush(t->file);
}

void
layer_free_submissions(struct layer_timer *t)
{
   t->device->DeviceWaitIdle(t->device->handle);
   collect(t);
   for (struct layer_submission *s; (s = t->pending);) {
      t->pending = s->next;
      fputs("untimed\n", t->file);
      end_submission(t, s, false);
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

static bool
shares_marks(const struct layer_batch *batch, const struct layer_batch *other)
{
   for (const struct layer_use *a = batch->uses; a; a = a->next) {
      for (const struct layer_use *b = other->uses; b; b = b->next) {
         if (a->recording == b->recording)
            return true;
      }
   }
   return false;
}

/* A command buffer that runs again overwrites its marks, so those must be read first. */
static void
await_earlier_runs(struct layer_timer *t, const struct layer_batch *batch)
{
   for (const struct layer_submission *s = t->pending; s && batch->uses; s = s->next) {
      for (struct layer_batch *other = s->batches; other; other = other->next) {
         if (shares_marks(batch, other) &&
             t->device->WaitForFences(t->device->handle, 1, &s->fence, true, WAIT_NANOSECONDS)) {
            layer_release_uses(t, &other->uses);
            fputs("untimed\n", t->file);
         }
      }
   }
   if (batch->uses)
      collect(t);
}

/* One of the program's batches, in either form. */
struct request {
   VkCommandBuffer *commands; /* with room for one more at each end */
   uint32_t count;
   bool can_be_timed;
   VkCommandBufferSubmitInfo *infos; /* likewise, for vkQueueSubmit2() */
   VkDeviceGroupSubmitInfo *group;   /* a copy that can be changed, or NULL */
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

static struct request
read_old_form(struct lf_context *ctx, VkSubmitInfo *info)
{
   const uint32_t count = info->commandBufferCount;
   struct request r = {lf_new(ctx, VkCommandBuffer, count + 2), count, true};

   for (uint32_t i = 0; i < count; i++)
      r.commands[1 + i] = info->pCommandBuffers[i];
   if (!layer_find(info->pNext, TYPE(DEVICE_GROUP_SUBMIT_INFO)))
      return r;

   r.can_be_timed = (r.group = layer_edit(ctx, &info->pNext, TYPE(DEVICE_GROUP_SUBMIT_INFO)));
   r.masks = lf_new(ctx, uint32_t, count + 2);
   for (uint32_t i = 0; i < count + 2 && count && r.group; i++)
      r.masks[i] = r.group->pCommandBufferDeviceMasks[LF_MIN(LF_MAX(i, 1), count) - 1];
   return r;
}

static struct request
read_new_form(struct lf_context *ctx, const VkSubmitInfo2 *info)
{
   const uint32_t count = info->commandBufferInfoCount;
   const struct request r = {lf_new(ctx, VkCommandBuffer, count + 2), count, true,
                             lf_new(ctx, VkCommandBufferSubmitInfo, count + 2)};

   for (uint32_t i = 0; i < count; i++) {
      r.infos[1 + i] = info->pCommandBufferInfos[i];
      r.commands[1 + i] = r.infos[1 + i].commandBuffer;
   }
   return r;
}

/* `old_form` and `new_form` are for that batch, and only the one that fits the request is used. */
static void
add_batch(struct layer_timer *t, struct layer_submission *s, uint32_t family,
          const struct request *r, VkSubmitInfo *old_form, VkSubmitInfo2 *new_form)
{
   struct layer_batch *batch =
      r->can_be_timed ? layer_begin_batch(t, family, r->commands + 1, r->count) : NULL;
   if (!batch) {
      fputs("untimed\n", t->file);
      return;
   }

   await_earlier_runs(t, batch);
   batch->next = s->batches;
   s->batches = batch;
   r->commands[0] = batch->before;
   r->commands[r->count + 1] = batch->after;
   for (uint32_t i = 0; i < r->count + 2 && r->infos; i += r->count + 1)
      r->infos[i] =
         (VkCommandBufferSubmitInfo){TYPE(COMMAND_BUFFER_SUBMIT_INFO), NULL, r->commands[i]};

   old_form->commandBufferCount = new_form->commandBufferInfoCount = r->count + 2;
   old_form->pCommandBuffers = r->commands;
   new_form->pCommandBufferInfos = r->infos;
   if (r->group) {
      r->group->commandBufferCount = r->count + 2;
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

/* LF_NONE if the queue cannot be timed. */
static uint32_t
family_of(const struct layer_timer *t, VkQueue queue)
{
   for (uint32_t i = 0; i < t->num_queues; i++) {
      if (t->queues[i].handle == queue && t->families[t->queues[i].family].valid_bits)
         return t->queues[i].family;
   }
   return LF_NONE;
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
      requests[i] =
         call->new_form ? read_new_form(ctx, &new_form[i]) : read_old_form(ctx, &old_form[i]);
      has_work |= requests[i].count;
   }

   struct layer_timer *t = layer_lock(call->queue);
   const uint32_t family = family_of(t, call->queue);
   collect(t);

   struct layer_submission *s = has_work && family != LF_NONE ? begin_submission(t) : NULL;
   const uint32_t count = call->count + (s && s->number % EMPTY_PERIOD == 0);
   for (uint32_t i = 0; i < count && s; i++) {
      if (requests[i].count || i == call->count)
         add_batch(t, s, family, &requests[i], &old_form[i], &new_form[i]);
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
   if (is_running) {
      s->next = t->pending;
      t->pending = s;
   } else {
      end_submission(t, s, false);
   }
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
   const bool has_any = t->pending;

   collect(t);
   if (has_any)
      fprintf(t->file, "cost %llu %llu %llu\n", t->num_submissions - 1, t->num_frames,
              cpu_time() - start);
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

const struct layer_hook layer_queue_hooks[] = {
   LAYER_HOOK(QueueSubmit, submit_old_form),
   LAYER_HOOK(QueueSubmit2, submit_new_form),
   LAYER_HOOK(QueuePresentKHR, present),
   LAYER_HOOK(QueueWaitIdle, wait_for_queue),
   LAYER_HOOK(DeviceWaitIdle, wait_for_device),
   LAYER_HOOK(WaitForFences, wait_for_fences),
   LAYER_HOOK(WaitSemaphores, wait_for_semaphores),
   {0},
};
