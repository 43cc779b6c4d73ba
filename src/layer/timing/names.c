/* SPDX-License-Identifier: MIT */

/* An object stays known until another has its handle, or until the device ends. */

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

#include "layer/timing/timer.h"

struct object {
   uint64_t key[2]; /* its type and its handle */
   struct layer_identity identity;
};

static int
compare_objects(const void *a, const void *b)
{
   return memcmp(a, b, offsetof(struct object, identity));
}

static int
compare_rows(const void *a, const void *b)
{
   return memcmp(a, b, sizeof(struct layer_identity));
}

/* Returns the item of the tree that is like this one, which is copied if there is none. */
static void *
find_or_add(void **tree, const void *item, size_t size, int (*compare)(const void *, const void *))
{
   void *const *node = tfind(item, tree, compare);
   void *copy = node ? NULL : malloc(size);

   if (copy && !(node = tsearch(memcpy(copy, item, size), tree, compare)))
      free(copy);
   return node ? *node : NULL;
}

/* In hexadecimal, it is how the module's name in a dump starts. */
uint64_t
layer_hash_of(struct lf_bytes code)
{
   const struct layer_hash hash = layer_blake3(code);
   uint64_t start = 0;

   for (size_t i = 0; i < sizeof(start); i++)
      start = start << 8 | hash.bytes[i];
   return start;
}

void
layer_identify(const struct layer_device *device, VkObjectType type, uint64_t handle,
               const struct layer_identity *identity)
{
   struct layer_timer *t = layer_lock(device->handle);
   struct object *object =
      find_or_add(&t->objects, &(struct object){{type, handle}}, sizeof(*object), compare_objects);

   if (object)
      object->identity = *identity;
   layer_unlock(t);
}

const struct layer_identity *
layer_find_identity(struct layer_timer *t, VkObjectType type, uint64_t handle)
{
   struct object *const *node =
      tfind(&(struct object){{type, handle}}, &t->objects, compare_objects);
   return node ? &(*node)->identity : NULL;
}

struct layer_identity
layer_identity_of(const struct layer_device *device, VkObjectType type, uint64_t handle)
{
   struct layer_timer *t = layer_lock(device->handle);
   const struct layer_identity *found = layer_find_identity(t, type, handle);
   const struct layer_identity identity = found ? *found : (struct layer_identity){0};

   layer_unlock(t);
   return identity;
}

struct layer_row *
layer_find_row(struct layer_timer *t, const struct layer_identity *identity)
{
   static const char *const stages[LAYER_NUM_SLOTS] = {"vs", "tcs", "tes", "gs", "fs",
                                                       "cs", "ts",  "ms",  "rt"};
   struct layer_row *row = find_or_add(&t->rows, &(struct layer_row){*identity, t->num_rows},
                                       sizeof(*row), compare_rows);

   if (!row || row->number != t->num_rows)
      return row;

   fprintf(t->file, "pipeline %u", t->num_rows++);
   for (uint32_t i = 0; i < LAYER_NUM_SLOTS; i++) {
      if (identity->of[i] == LAYER_UNSEEN)
         fprintf(t->file, " %s:cached", stages[i]);
      else if (identity->of[i])
         fprintf(t->file, " %s:%012" PRIx64, stages[i], identity->of[i] >> 16);
   }
   putc('\n', t->file);
   return row;
}

static void
note_name(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT *info)
{
   struct layer_timer *t = layer_lock(handle);
   const bool is_wanted = info->objectType != VK_OBJECT_TYPE_SHADER_MODULE && info->pObjectName;
   const struct layer_identity *identity =
      is_wanted ? layer_find_identity(t, info->objectType, info->objectHandle) : NULL;
   const struct layer_row *row = identity ? layer_find_row(t, identity) : NULL;
   char start[32];

   if (row) {
      snprintf(start, sizeof(start), "name %u", row->number);
      layer_log_text(t, start, info->pObjectName);
   }
   layer_unlock(t);
}

static VkResult
set_name(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT *info)
{
   const struct layer_device *device = layer_device_of(handle);

   if (device->timer)
      note_name(handle, info);
   return device->instance->SetDebugUtilsObjectNameEXT(handle, info);
}

const struct layer_hook layer_name_hooks[] = {
   LAYER_HOOK(SetDebugUtilsObjectNameEXT, set_name),
   {0},
};
