/* SPDX-License-Identifier: MIT */

/* Shader modules, and their identifiers. */

#include "layer/shaders/hooks.h"
#include "layer/timing/timing.h"

struct call {
   const struct layer_device *device;
   VkShaderModuleCreateInfo info;
   const VkAllocationCallbacks *allocator;
   void *out;
   VkResult result;
};

static struct lf_bytes
code_of(const VkShaderModuleCreateInfo *info)
{
   return (struct lf_bytes){(const uint8_t *)info->pCode, info->codeSize};
}

static void
replace_code(struct lf_context *ctx, struct call *call)
{
   const struct lf_bytes code = layer_take_code(ctx, call->device, code_of(&call->info), NULL);

   call->info.pCode = (const uint32_t *)code.data;
   call->info.codeSize = code.size;
}

static void
create(struct lf_context *ctx, void *data)
{
   struct call *call = data;

   replace_code(ctx, call);
   call->result = call->device->CreateShaderModule(call->device->handle, &call->info,
                                                   call->allocator, call->out);
}

static VkResult
create_module(VkDevice handle, const VkShaderModuleCreateInfo *info,
              const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
   struct call call = {layer_device_of(handle), *info, allocator, module};

   *module = VK_NULL_HANDLE;
   const VkResult result = layer_try("vkCreateShaderModule", create, &call);
   if (*module && layer_names_pipelines(call.device))
      layer_identify(call.device, VK_OBJECT_TYPE_SHADER_MODULE, (uint64_t)*module,
                     &(struct layer_identity){{layer_hash_of(code_of(info))}});
   return result ? result : call.result;
}

static void
identify(struct lf_context *ctx, void *data)
{
   struct call *call = data;

   replace_code(ctx, call);
   call->device->GetShaderModuleCreateInfoIdentifierEXT(call->device->handle, &call->info,
                                                        call->out);
}

/* Among the objects that have names, an identifier is one of no type. */
static void
give_identifier(const struct layer_device *device, VkShaderModuleIdentifierEXT *out, uint64_t hash)
{
   layer_disguise(out->identifier, out->identifierSize);
   if (hash)
      layer_identify(device, VK_OBJECT_TYPE_UNKNOWN,
                     layer_hash_of((struct lf_bytes){out->identifier, out->identifierSize}),
                     &(struct layer_identity){{hash}});
}

uint64_t
layer_hash_of_identifier(const struct layer_device *device, const uint8_t *bytes, size_t size)
{
   const uint64_t hash = layer_identity_of(device, VK_OBJECT_TYPE_UNKNOWN,
                                           layer_hash_of((struct lf_bytes){bytes, size}))
                            .of[0];
   return hash ? hash : LAYER_UNSEEN;
}

/* This cannot fail. Code that cannot be taken gets an identifier that no pipeline has. */
static void
identify_code(VkDevice handle, const VkShaderModuleCreateInfo *info,
              VkShaderModuleIdentifierEXT *out)
{
   struct call call = {layer_device_of(handle), *info, .out = out};

   if (layer_try("vkGetShaderModuleCreateInfoIdentifierEXT", identify, &call)) {
      out->identifierSize = VK_MAX_SHADER_MODULE_IDENTIFIER_SIZE_EXT;
      memcpy(out->identifier, layer_blake3(code_of(info)).bytes, out->identifierSize);
   }
   give_identifier(call.device, out,
                   layer_names_pipelines(call.device) ? layer_hash_of(code_of(info)) : 0);
}

static void
identify_module(VkDevice handle, VkShaderModule module, VkShaderModuleIdentifierEXT *out)
{
   const struct layer_device *device = layer_device_of(handle);

   device->GetShaderModuleIdentifierEXT(handle, module, out);
   give_identifier(
      device, out,
      layer_names_pipelines(device)
         ? layer_identity_of(device, VK_OBJECT_TYPE_SHADER_MODULE, (uint64_t)module).of[0]
         : 0);
}

const struct layer_hook layer_module_hooks[] = {
   LAYER_HOOK(CreateShaderModule, create_module),
   LAYER_HOOK(GetShaderModuleCreateInfoIdentifierEXT, identify_code),
   LAYER_HOOK(GetShaderModuleIdentifierEXT, identify_module),
   {0},
};
