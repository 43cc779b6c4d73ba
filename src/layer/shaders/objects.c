/* SPDX-License-Identifier: MIT */

/* Shader objects. A binary that the program gets starts with the settings' key, whose size keeps
 * the rest aligned.
 */

#include "layer/shaders/hooks.h"
#include "layer/timing/timing.h"

#define KEY_SIZE sizeof(struct layer_hash)

struct call {
   const struct layer_device *device;
   uint32_t count;
   const VkShaderCreateInfoEXT *infos;
   const VkAllocationCallbacks *allocator;
   VkShaderEXT *shaders;
   VkResult result;
};

static struct lf_bytes
code_of(const VkShaderCreateInfoEXT *info)
{
   return (struct lf_bytes){info->pCode, info->codeSize};
}

static void
create(struct lf_context *ctx, void *data)
{
   struct call *call = data;
   VkShaderCreateInfoEXT *infos = lf_copy(ctx, call->infos, call->count * sizeof(*infos));

   for (VkShaderCreateInfoEXT *info = infos; info < infos + call->count; info++) {
      struct lf_bytes code = code_of(info);

      if (info->codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT) {
         code = layer_take_code(ctx, call->device, code, NULL);
      } else if (code.size > KEY_SIZE && !memcmp(code.data, &layer_settings()->key, KEY_SIZE)) {
         code = (struct lf_bytes){code.data + KEY_SIZE, code.size - KEY_SIZE};
      } else {
         call->result = VK_ERROR_INCOMPATIBLE_SHADER_BINARY_EXT;
         return;
      }
      info->pCode = code.data;
      info->codeSize = code.size;
   }
   call->result = call->device->CreateShadersEXT(call->device->handle, call->count, infos,
                                                 call->allocator, call->shaders);
}

static VkResult
create_shaders(VkDevice handle, uint32_t count, const VkShaderCreateInfoEXT *infos,
               const VkAllocationCallbacks *allocator, VkShaderEXT *shaders)
{
   struct call call = {layer_device_of(handle), count, infos, allocator, shaders};

   for (uint32_t i = 0; i < count; i++)
      shaders[i] = VK_NULL_HANDLE;

   const VkResult result = layer_try("vkCreateShadersEXT", create, &call);
   for (uint32_t i = 0; i < count && layer_names_pipelines(call.device); i++) {
      struct layer_identity identity = {0};

      identity.of[layer_slot_of(infos[i].stage)] =
         infos[i].codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT ? layer_hash_of(code_of(&infos[i]))
                                                            : LAYER_UNSEEN;
      if (shaders[i])
         layer_identify(call.device, VK_OBJECT_TYPE_SHADER_EXT, (uint64_t)shaders[i], &identity);
   }
   return result ? result : call.result;
}

static VkResult
get_binary(VkDevice handle, VkShaderEXT shader, size_t *size, void *data)
{
   if (data && *size <= KEY_SIZE) {
      *size = 0;
      return VK_INCOMPLETE;
   }

   size_t rest = data ? *size - KEY_SIZE : 0;
   const VkResult result = layer_device_of(handle)->GetShaderBinaryDataEXT(
      handle, shader, &rest, data ? (char *)data + KEY_SIZE : NULL);
   *size = result == VK_SUCCESS ? KEY_SIZE + rest : 0;
   if (data && result == VK_SUCCESS)
      memcpy(data, &layer_settings()->key, KEY_SIZE);
   return result;
}

const struct layer_hook layer_object_hooks[] = {
   LAYER_HOOK(CreateShadersEXT, create_shaders),
   LAYER_HOOK(GetShaderBinaryDataEXT, get_binary),
   {0},
};
