/* SPDX-License-Identifier: MIT */

#include "layer/core/dispatch.h"

#include <pthread.h>
#include <stdio.h>

#include "base/text.h"

static const char *const suffixes[] = {"", "KHR", "AMD"};

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static struct layer_entry *entries;

static void
add(struct layer_entry *entry, const void *object)
{
   pthread_rwlock_wrlock(&lock);
   *entry = (struct layer_entry){*(const void *const *)object, entries};
   entries = entry;
   pthread_rwlock_unlock(&lock);
}

void
layer_remove(const struct layer_entry *entry)
{
   pthread_rwlock_wrlock(&lock);
   struct layer_entry **link = &entries;
   while (*link != entry)
      link = &(*link)->next;
   *link = entry->next;
   pthread_rwlock_unlock(&lock);
}

static void *
find(const void *object)
{
   pthread_rwlock_rdlock(&lock);
   struct layer_entry *entry = entries;
   while (entry && entry->key != *(const void *const *)object)
      entry = entry->next;
   pthread_rwlock_unlock(&lock);
   return entry;
}

struct layer_instance *
layer_instance_of(const void *object)
{
   return find(object);
}

struct layer_device *
layer_device_of(const void *object)
{
   return find(object);
}

/* For a function of the instance, `device` is NULL. */
static PFN_vkVoidFunction
ask_next(const struct layer_instance *instance, const struct layer_device *device, const char *name)
{
   PFN_vkVoidFunction function = NULL;
   char whole[128];

   for (size_t i = 0; i < LF_ARRAY_SIZE(suffixes) && !function; i++) {
      snprintf(whole, sizeof(whole), "vk%s%s", name, suffixes[i]);
      function = device ? device->GetDeviceProcAddr(device->handle, whole)
                        : instance->GetInstanceProcAddr(instance->handle, whole);
   }
   return function;
}

#define ASK_INSTANCE(name) instance->name = (PFN_vk##name)ask_next(instance, NULL, #name);
#define ASK_DEVICE(name, ...) \
   device->name = (PFN_vk##name)ask_next(device->instance, device, #name);

void
layer_add_instance(struct layer_instance *instance)
{
   LAYER_INSTANCE_FUNCTIONS(ASK_INSTANCE)
   add(&instance->entry, instance->handle);
}

void
layer_add_device(struct layer_device *device)
{
   LAYER_DEVICE_FUNCTIONS(ASK_DEVICE)
   add(&device->entry, device->handle);
}

PFN_vkVoidFunction
layer_find_hook(const struct layer_hook *hooks, const char *name)
{
   for (; hooks->name; hooks++) {
      for (size_t i = 0; i < LF_ARRAY_SIZE(suffixes) && lf_has_prefix(name, hooks->name); i++) {
         if (!strcmp(name + strlen(hooks->name), suffixes[i]))
            return hooks->function;
      }
   }
   return NULL;
}

VkResult
layer_try(const char *call, void (*work)(struct lf_context *ctx, void *data), void *data)
{
   struct lf_error error;

   if (lf_try(&error, work, data))
      return VK_SUCCESS;
   layer_say("%s fails: %s", call, error.message);
   return error.status == LF_ERROR_MEMORY ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_ERROR_UNKNOWN;
}
