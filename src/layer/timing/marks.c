/* SPDX-License-Identifier: MIT */

/* A *mark* is a timestamp before a draw and one after it. Both wait for all earlier work, so draws
 * that overlap share their time, and none of it is counted twice.
 *
 * Queries cannot be reset in a render pass, so the batch does that before the program's commands.
 * They belong to a *recording*, which lasts until the command buffer has begun another and every
 * batch that ran it has been read.
 */

#include <search.h>
#include <stdlib.h>

#include "layer/core/chain.h"
#include "layer/timing/timer.h"

#define CHUNK_QUERIES 512

enum kind {
   GRAPHICS,
   COMPUTE,
   RAYS,
   NUM_KINDS,
};

/* With several views, a timestamp takes a query for each. Only the first is sure to be written. */
struct mark {
   struct layer_row *row;
   uint16_t first, num_views;
};

struct layer_chunk {
   VkQueryPool pool;
   uint32_t num_queries, num_marks;
   struct mark marks[CHUNK_QUERIES / 2];
   struct layer_chunk *next;
};

struct layer_recording {
   uint32_t num_owners;
   struct layer_chunk *chunks;
   struct layer_use *executed;
};

struct layer_commands {
   VkCommandBuffer handle;
   VkCommandPool pool;
   bool is_secondary;
   struct layer_recording *recording; /* or NULL */
   struct layer_identity bound[NUM_KINDS];
   struct layer_commands *next, **link;
};

static int
compare_commands(const void *a, const void *b)
{
   return memcmp(a, b, sizeof(VkCommandBuffer));
}

static struct layer_commands *
find_commands(struct layer_timer *t, VkCommandBuffer handle)
{
   struct layer_commands *const *node = tfind(&handle, &t->commands_by_handle, compare_commands);
   return node ? *node : NULL;
}

// NOLINTBEGIN(misc-no-recursion): the device limits how deep command buffers nest.
static void
release(struct layer_timer *t, struct layer_recording *recording)
{
   if (!recording || --recording->num_owners)
      return;

   for (struct layer_chunk *chunk; (chunk = recording->chunks);) {
      recording->chunks = chunk->next;
      chunk->next = t->free_chunks;
      t->free_chunks = chunk;
   }
   layer_release_uses(t, &recording->executed);
   free(recording);
}

void
layer_release_uses(struct layer_timer *t, struct layer_use **uses)
{
   for (struct layer_use *use; (use = *uses); free(use)) {
      *uses = use->next;
      release(t, use->recording);
   }
}
// NOLINTEND(misc-no-recursion)

static void
add_use(struct layer_use **uses, struct layer_recording *recording)
{
   struct layer_use *use = recording->chunks || recording->executed ? malloc(sizeof(*use)) : NULL;

   if (use) {
      *use = (struct layer_use){recording, *uses};
      *uses = use;
      recording->num_owners++;
   }
}

void
layer_use_commands(struct layer_timer *t, struct layer_use **uses, VkCommandBuffer handle)
{
   const struct layer_commands *commands = find_commands(t, handle);
   if (!commands || !commands->recording)
      return;

   add_use(uses, commands->recording);
   for (const struct layer_use *use = commands->recording->executed; use; use = use->next)
      add_use(uses, use->recording);
}

void
layer_reset_marks(struct layer_timer *t, const struct layer_use *uses, VkCommandBuffer commands)
{
   for (; uses; uses = uses->next) {
      for (const struct layer_chunk *chunk = uses->recording->chunks; chunk; chunk = chunk->next)
         t->device->CmdResetQueryPool(commands, chunk->pool, 0, chunk->num_queries);
   }
}

bool
layer_repeats_marks(struct layer_timer *t, const struct layer_use *uses, VkCommandBuffer handle)
{
   const struct layer_commands *commands = find_commands(t, handle);

   for (; uses && commands; uses = uses->next) {
      if (uses->recording == commands->recording)
         return true;
   }
   return false;
}

size_t
layer_count_marks(const struct layer_use *uses)
{
   size_t count = 0;

   for (; uses; uses = uses->next) {
      for (const struct layer_chunk *chunk = uses->recording->chunks; chunk; chunk = chunk->next)
         count += chunk->num_marks;
   }
   return count;
}

/* Returns where the next chunk's go. */
static VkDeviceSize
copy_chunk(struct layer_timer *t, const struct layer_chunk *chunk, VkCommandBuffer commands,
           VkBuffer buffer, VkDeviceSize at)
{
   const uint32_t count = 2 * chunk->num_marks, step = chunk->num_queries == count ? count : 1;

   for (uint32_t i = 0; i < count; i += step, at += step * sizeof(uint64_t)) {
      const struct mark *mark = &chunk->marks[i / 2];
      t->device->CmdCopyQueryPoolResults(
         commands, chunk->pool, mark->first + i % 2 * mark->num_views, step, buffer, at,
         sizeof(uint64_t), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
   }
   return at;
}

void
layer_copy_marks(struct layer_timer *t, const struct layer_use *uses, VkCommandBuffer commands,
                 VkBuffer buffer)
{
   for (VkDeviceSize at = 0; uses; uses = uses->next) {
      for (const struct layer_chunk *chunk = uses->recording->chunks; chunk; chunk = chunk->next)
         at = copy_chunk(t, chunk, commands, buffer, at);
   }
}

void
layer_read_marks(struct layer_timer *t, const struct layer_use *uses, uint32_t family,
                 const uint64_t *ticks)
{
   struct layer_row *rows = NULL;

   for (; uses; uses = uses->next) {
      for (const struct layer_chunk *chunk = uses->recording->chunks; chunk; chunk = chunk->next) {
         for (uint32_t i = 0; i < chunk->num_marks; i++, ticks += 2) {
            struct layer_row *row = chunk->marks[i].row;

            row->nanoseconds += layer_nanoseconds(t, family, ticks[1] - ticks[0]);
            if (!row->count++) {
               row->next = rows;
               rows = row;
            }
         }
      }
   }
   for (; rows; rows = rows->next) {
      fprintf(t->file, "ran %u %u %llu\n", rows->number, rows->count, rows->nanoseconds);
      rows->nanoseconds = rows->count = 0;
   }
}

static void
forget(struct layer_timer *t, struct layer_commands *commands)
{
   if (!commands)
      return;

   tdelete(commands, &t->commands_by_handle, compare_commands);
   *commands->link = commands->next;
   if (commands->next)
      commands->next->link = commands->link;
   release(t, commands->recording);
   free(commands);
}

void
layer_free_marks(struct layer_timer *t)
{
   for (struct layer_commands *commands = t->commands, *next; commands; commands = next) {
      next = commands->next;
      forget(t, commands);
   }
   for (struct layer_chunk *chunk; (chunk = t->free_chunks); free(chunk)) {
      t->free_chunks = chunk->next;
      t->device->DestroyQueryPool(t->device->handle, chunk->pool, NULL);
   }
}

static VkResult
allocate_commands(VkDevice handle, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *out)
{
   const VkResult result = layer_device_of(handle)->AllocateCommandBuffers(handle, info, out);
   struct layer_timer *t = layer_lock(handle);

   for (uint32_t i = 0; i < info->commandBufferCount && result == VK_SUCCESS; i++) {
      struct layer_commands *commands = malloc(sizeof(*commands));
      if (!commands)
         break;

      *commands = (struct layer_commands){out[i], info->commandPool,
                                          info->level == VK_COMMAND_BUFFER_LEVEL_SECONDARY,
                                          .next = t->commands, &t->commands};
      if (!tsearch(commands, &t->commands_by_handle, compare_commands)) {
         free(commands);
         break;
      }
      if (commands->next)
         commands->next->link = &commands->next;
      t->commands = commands;
   }
   layer_unlock(t);
   return result;
}

static void
free_commands(VkDevice handle, VkCommandPool pool, uint32_t count, const VkCommandBuffer *all)
{
   struct layer_timer *t = layer_lock(handle);

   for (uint32_t i = 0; i < count; i++)
      forget(t, find_commands(t, all[i]));
   layer_unlock(t);
   t->device->FreeCommandBuffers(handle, pool, count, all);
}

static void
destroy_pool(VkDevice handle, VkCommandPool pool, const VkAllocationCallbacks *allocator)
{
   struct layer_timer *t = layer_lock(handle);

   for (struct layer_commands *commands = t->commands, *next; commands; commands = next) {
      next = commands->next;
      if (commands->pool == pool)
         forget(t, commands);
   }
   layer_unlock(t);
   t->device->DestroyCommandPool(handle, pool, allocator);
}

static void
note_views(struct layer_timer *t, uint32_t mask)
{
   t->max_views = LF_MAX(t->max_views, (uint32_t)__builtin_popcount(mask));
}

static VkResult
begin_commands(VkCommandBuffer handle, const VkCommandBufferBeginInfo *info)
{
   struct layer_timer *t = layer_lock(handle);
   struct layer_commands *commands = find_commands(t, handle);

   if (commands) {
      const VkCommandBufferInheritanceRenderingInfo *rendering =
         commands->is_secondary && info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT
            ? layer_find(info->pInheritanceInfo, TYPE(COMMAND_BUFFER_INHERITANCE_RENDERING_INFO))
            : NULL;

      note_views(t, rendering ? rendering->viewMask : 0);
      release(t, commands->recording);
      memset(commands->bound, 0, sizeof(commands->bound));

      /* Such a one may run twice with no place for a reset in between. */
      const bool may_repeat =
         commands->is_secondary && info->flags & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
      commands->recording = may_repeat ? NULL : calloc(1, sizeof(*commands->recording));
      if (commands->recording)
         commands->recording->num_owners = 1;
      else
         fputs("unmarked\n", t->file);
   }
   layer_unlock(t);
   return t->device->BeginCommandBuffer(handle, info);
}

static void
begin_rendering(VkCommandBuffer handle, const VkRenderingInfo *info)
{
   struct layer_timer *t = layer_lock(handle);

   note_views(t, info->viewMask);
   layer_unlock(t);
   t->device->CmdBeginRendering(handle, info);
}

static VkResult
create_pass(VkDevice handle, const VkRenderPassCreateInfo *info,
            const VkAllocationCallbacks *allocator, VkRenderPass *pass)
{
   const VkRenderPassMultiviewCreateInfo *views =
      layer_find(info, TYPE(RENDER_PASS_MULTIVIEW_CREATE_INFO));
   struct layer_timer *t = layer_lock(handle);

   for (uint32_t i = 0; views && i < views->subpassCount; i++)
      note_views(t, views->pViewMasks[i]);
   layer_unlock(t);
   return t->device->CreateRenderPass(handle, info, allocator, pass);
}

static VkResult
create_pass_2(VkDevice handle, const VkRenderPassCreateInfo2 *info,
              const VkAllocationCallbacks *allocator, VkRenderPass *pass)
{
   struct layer_timer *t = layer_lock(handle);

   for (uint32_t i = 0; i < info->subpassCount; i++)
      note_views(t, info->pSubpasses[i].viewMask);
   layer_unlock(t);
   return t->device->CreateRenderPass2(handle, info, allocator, pass);
}

static void
execute_commands(VkCommandBuffer handle, uint32_t count, const VkCommandBuffer *others)
{
   struct layer_timer *t = layer_lock(handle);
   const struct layer_commands *commands = find_commands(t, handle);

   for (uint32_t i = 0; i < count && commands && commands->recording; i++)
      layer_use_commands(t, &commands->recording->executed, others[i]);
   layer_unlock(t);
   t->device->CmdExecuteCommands(handle, count, others);
}

static void
bind_pipeline(VkCommandBuffer handle, VkPipelineBindPoint point, VkPipeline pipeline)
{
   struct layer_timer *t = layer_lock(handle);
   struct layer_commands *commands = find_commands(t, handle);
   const struct layer_identity *identity =
      layer_find_identity(t, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline);

   if (commands && identity)
      commands->bound[LF_MIN((uint32_t)point, RAYS)] = *identity;
   layer_unlock(t);
   t->device->CmdBindPipeline(handle, point, pipeline);
}

static void
bind_shaders(VkCommandBuffer handle, uint32_t count, const VkShaderStageFlagBits *stages,
             const VkShaderEXT *shaders)
{
   struct layer_timer *t = layer_lock(handle);
   struct layer_commands *commands = find_commands(t, handle);

   for (uint32_t i = 0; i < count && commands; i++) {
      const uint32_t slot = layer_slot_of(stages[i]);
      const struct layer_identity *identity =
         shaders ? layer_find_identity(t, VK_OBJECT_TYPE_SHADER_EXT, (uint64_t)shaders[i]) : NULL;

      commands->bound[stages[i] == VK_SHADER_STAGE_COMPUTE_BIT ? COMPUTE : GRAPHICS].of[slot] =
         identity ? identity->of[slot] : 0;
   }
   layer_unlock(t);
   t->device->CmdBindShadersEXT(handle, count, stages, shaders);
}

const struct layer_hook layer_command_hooks[] = {
   LAYER_HOOK(AllocateCommandBuffers, allocate_commands),
   LAYER_HOOK(FreeCommandBuffers, free_commands),
   LAYER_HOOK(DestroyCommandPool, destroy_pool),
   LAYER_HOOK(BeginCommandBuffer, begin_commands),
   LAYER_HOOK(CmdBeginRendering, begin_rendering),
   LAYER_HOOK(CreateRenderPass, create_pass),
   LAYER_HOOK(CreateRenderPass2, create_pass_2),
   LAYER_HOOK(CmdExecuteCommands, execute_commands),
   LAYER_HOOK(CmdBindPipeline, bind_pipeline),
   LAYER_HOOK(CmdBindShadersEXT, bind_shaders),
   {0},
};

static struct layer_chunk *
find_room(struct layer_timer *t, struct layer_recording *recording, uint32_t num_queries)
{
   struct layer_chunk *chunk = recording->chunks;
   if (chunk && chunk->num_queries + num_queries <= CHUNK_QUERIES)
      return chunk;

   if ((chunk = t->free_chunks)) {
      t->free_chunks = chunk->next;
   } else if (!(chunk = malloc(sizeof(*chunk))) ||
              !(chunk->pool = layer_create_timestamps(t, CHUNK_QUERIES))) {
      free(chunk);
      return NULL;
   }
   chunk->num_queries = chunk->num_marks = 0;
   chunk->next = recording->chunks;
   return recording->chunks = chunk;
}

/* Where a mark's second timestamp goes, if `pool` is not null. */
struct open_mark {
   const struct layer_device *device;
   VkQueryPool pool;
   uint32_t query;
};

static void
write_timestamp(VkCommandBuffer handle, struct open_mark mark)
{
   if (mark.pool)
      mark.device->CmdWriteTimestamp(handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, mark.pool,
                                     mark.query);
}

static struct open_mark
begin_mark(VkCommandBuffer handle, enum kind kind)
{
   struct layer_timer *t = layer_lock(handle);
   const struct layer_commands *commands = find_commands(t, handle);
   const uint32_t num_views = kind == GRAPHICS ? t->max_views : 1;
   struct layer_row *row =
      commands && commands->recording ? layer_find_row(t, &commands->bound[kind]) : NULL;
   struct layer_chunk *chunk = row ? find_room(t, commands->recording, 2 * num_views) : NULL;
   struct open_mark mark = {t->device};

   if (chunk) {
      mark = (struct open_mark){t->device, chunk->pool, chunk->num_queries};
      chunk->marks[chunk->num_marks++] = (struct mark){row, mark.query, num_views};
      chunk->num_queries += 2 * num_views;
   }
   layer_unlock(t);

   write_timestamp(handle, mark);
   mark.query += num_views;
   return mark;
}

#define UNWRAP(...) __VA_ARGS__
#define DEFINE_WITH(name, kind, parameters, arguments)                \
   static void time_##name(VkCommandBuffer handle, UNWRAP parameters) \
   {                                                                  \
      const struct open_mark mark = begin_mark(handle, kind);         \
      mark.device->name(handle, UNWRAP arguments);                    \
      write_timestamp(handle, mark);                                  \
   }
#define DEFINE(...)     DEFINE_WITH(__VA_ARGS__)
#define LIST(name, ...) LAYER_HOOK(name, time_##name),

LAYER_WORK(DEFINE)

const struct layer_hook layer_work_hooks[] = {LAYER_WORK(LIST){0}};
