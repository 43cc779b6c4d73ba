/* SPDX-License-Identifier: MIT */

/* Keeps one structurizer's code from another.
 *
 * A driver finds code by the module that it is given, which is safe. But a program can also ask for
 * code by what it saved in an earlier run. So each UUID and identifier that it sees is XORed with
 * the settings' key. Under another key the program finds that its cache is stale, and if it does
 * not look, the driver gets bytes that match nothing.
 */

#include "layer/shaders/hooks.h"

#define UUID_OFFSET offsetof(VkPipelineCacheHeaderVersionOne, pipelineCacheUUID)

void
layer_disguise(uint8_t *bytes, size_t size)
{
   const struct layer_hash *key = &layer_settings()->key;

   for (size_t i = 0; i < size; i++)
      bytes[i] ^= key->bytes[i % sizeof(key->bytes)];
}

static void
disguise_cache(void *data, size_t size)
{
   if (size >= UUID_OFFSET + VK_UUID_SIZE)
      layer_disguise((uint8_t *)data + UUID_OFFSET, VK_UUID_SIZE);
}

struct call {
   VkDevice handle;
   VkPipelineCacheCreateInfo info;
   const VkAllocationCallbacks *allocator;
   VkPipelineCache *cache;
   VkResult result;
};

static void
create(struct lf_context *ctx, void *data)
{
   struct call *call = data;

   if (call->info.initialDataSize) {
      void *copy = lf_copy(ctx, call->info.pInitialData, call->info.initialDataSize);
      disguise_cache(copy, call->info.initialDataSize);
      call->info.pInitialData = copy;
   }
   call->result = layer_device_of(call->handle)
                     ->CreatePipelineCache(call->handle, &call->info, call->allocator, call->cache);
}

static VkResult
create_cache(VkDevice handle, const VkPipelineCacheCreateInfo *info,
             const VkAllocationCallbacks *allocator, VkPipelineCache *cache)
{
   struct call call = {handle, *info, allocator, cache};
   const VkResult result = layer_try("vkCreatePipelineCache", create, &call);
   return result ? result : call.result;
}

static VkResult
get_cache(VkDevice handle, VkPipelineCache cache, size_t *size, void *data)
{
   const VkResult result = layer_device_of(handle)->GetPipelineCacheData(handle, cache, size, data);

   if (data && result >= VK_SUCCESS)
      disguise_cache(data, *size);
   return result;
}

const struct layer_hook layer_cache_hooks[] = {
   LAYER_HOOK(CreatePipelineCache, create_cache),
   LAYER_HOOK(GetPipelineCacheData, get_cache),
   {0},
};
