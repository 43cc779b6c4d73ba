/* SPDX-License-Identifier: MIT */

/* The loader's interface for layers, of version 2.
 *
 * A program gets the next layer's own function for whatever has no hook. So unless the layer is
 * timing, it is not in the way of any command.
 */

#include <stdlib.h>

#include "layer/core/chain.h"
#include "layer/shaders/hooks.h"
#include "layer/timing/timing.h"

#define INTERFACE_VERSION 2

/* Both kinds of the loader's structures start alike. */
static void *
find_loader_info(const void *chain, VkStructureType type, VkLayerFunction function)
{
   VkLayerInstanceCreateInfo *info = layer_find(chain, type);

   while (info && info->function != function)
      info = layer_find(info->pNext, type);
   return info;
}

static VkResult
create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                VkInstance *handle)
{
   VkLayerInstanceCreateInfo *link =
      find_loader_info(info->pNext, TYPE(LOADER_INSTANCE_CREATE_INFO), VK_LAYER_LINK_INFO);
   if (!link || !layer_settings())
      return VK_ERROR_INITIALIZATION_FAILED;

   struct layer_instance *instance = calloc(1, sizeof(*instance));
   if (!instance)
      return VK_ERROR_OUT_OF_HOST_MEMORY;
   instance->GetInstanceProcAddr = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
   link->u.pLayerInfo = link->u.pLayerInfo->pNext;

   const PFN_vkCreateInstance create =
      (PFN_vkCreateInstance)instance->GetInstanceProcAddr(NULL, "vkCreateInstance");
   const VkResult result = create(info, allocator, handle);
   if (result != VK_SUCCESS) {
      free(instance);
      return result;
   }
   instance->handle = *handle;
   layer_add_instance(instance);
   return VK_SUCCESS;
}

static void
destroy_instance(VkInstance handle, const VkAllocationCallbacks *allocator)
{
   struct layer_instance *instance = handle ? layer_instance_of(handle) : NULL;

   if (instance) {
      layer_remove(&instance->entry);
      instance->DestroyInstance(handle, allocator);
      free(instance);
   }
}

static VkResult
create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
              const VkAllocationCallbacks *allocator, VkDevice *handle)
{
   const struct layer_instance *instance = layer_instance_of(physical);
   const VkStructureType type = TYPE(LOADER_DEVICE_CREATE_INFO);
   VkLayerDeviceCreateInfo *link = find_loader_info(info->pNext, type, VK_LAYER_LINK_INFO);
   const VkLayerDeviceCreateInfo *data =
      find_loader_info(info->pNext, type, VK_LOADER_DATA_CALLBACK);
   if (!link || !data)
      return VK_ERROR_INITIALIZATION_FAILED;

   struct layer_device *device = calloc(1, sizeof(*device));
   if (!device)
      return VK_ERROR_OUT_OF_HOST_MEMORY;

   const PFN_vkCreateDevice create =
      (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(instance->handle,
                                                                         "vkCreateDevice");
   device->GetDeviceProcAddr = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
   device->set_loader_data = data->u.pfnSetDeviceLoaderData;
   link->u.pLayerInfo = link->u.pLayerInfo->pNext;

   const VkResult result = create(physical, info, allocator, handle);
   if (result != VK_SUCCESS) {
      free(device);
      return result;
   }
   device->handle = *handle;
   device->instance = instance;
   device->options = layer_options_for(instance, physical);
   layer_add_device(device);
   if (*layer_settings()->times)
      layer_start_timing(device, physical);
   return VK_SUCCESS;
}

static void
destroy_device(VkDevice handle, const VkAllocationCallbacks *allocator)
{
   struct layer_device *device = handle ? layer_device_of(handle) : NULL;

   if (device) {
      layer_stop_timing(device);
      layer_remove(&device->entry);
      device->DestroyDevice(handle, allocator);
      free(device);
   }
}

static PFN_vkVoidFunction
get_device_function(VkDevice handle, const char *name)
{
   static const struct layer_hook own[] = {
      LAYER_HOOK(GetDeviceProcAddr, get_device_function),
      LAYER_HOOK(DestroyDevice, destroy_device),
      {0},
   };
   static const struct layer_hook *const lists[] = {own, layer_module_hooks, layer_pipeline_hooks,
                                                    layer_object_hooks, layer_cache_hooks};
   const struct layer_device *device = layer_device_of(handle);
   const PFN_vkVoidFunction next = device->GetDeviceProcAddr(handle, name);
   PFN_vkVoidFunction hook = layer_find_timing_hook(device, name);

   for (size_t i = 0; i < LF_ARRAY_SIZE(lists) && !hook; i++)
      hook = layer_find_hook(lists[i], name);
   return next && hook ? hook : next;
}

static PFN_vkVoidFunction
get_instance_function(VkInstance handle, const char *name)
{
   static const struct layer_hook own[] = {
      LAYER_HOOK(GetInstanceProcAddr, get_instance_function),
      LAYER_HOOK(GetDeviceProcAddr, get_device_function),
      LAYER_HOOK(CreateInstance, create_instance),
      LAYER_HOOK(DestroyInstance, destroy_instance),
      LAYER_HOOK(CreateDevice, create_device),
      {0},
   };
   PFN_vkVoidFunction hook = layer_find_hook(own, name);
   const struct layer_instance *instance = hook || !handle ? NULL : layer_instance_of(handle);
   if (!instance)
      return hook;

   const PFN_vkVoidFunction next = instance->GetInstanceProcAddr(handle, name);
   hook = layer_find_hook(layer_property_hooks, name);
   if (!hook && layer_settings()->times_pipelines)
      hook = layer_find_hook(layer_name_hooks, name);
   return next && hook ? hook : next;
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
   if (pVersionStruct->loaderLayerInterfaceVersion < INTERFACE_VERSION)
      return VK_ERROR_INITIALIZATION_FAILED;

   pVersionStruct->loaderLayerInterfaceVersion = INTERFACE_VERSION;
   pVersionStruct->pfnGetInstanceProcAddr = get_instance_function;
   pVersionStruct->pfnGetDeviceProcAddr = get_device_function;
   pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
   return VK_SUCCESS;
}
