/* SPDX-License-Identifier: MIT */

/* What a physical device says of itself through the layer. */

#include <stdio.h>

#include "layer/core/chain.h"
#include "layer/shaders/hooks.h"

#define WORD "SPV_FROG_unstructured_control_flow="

/* A pipeline that is made of these has no shaders to take, and nothing to tell who made it. */
#define HIDDEN_EXTENSION "VK_KHR_pipeline_binary"

/* A patched driver's own word goes, since it sees no unstructured module. */
static void
announce(char info[VK_MAX_DRIVER_INFO_SIZE])
{
   const char *structurizer = layer_settings()->structurizer;
   char *old = strstr(info, WORD);

   if (old) {
      const char *rest = old + strcspn(old, " ");
      memmove(old - (old > info), rest, strlen(rest) + 1);
   }
   if (structurizer) {
      const size_t room = sizeof(WORD) + 1 + strlen(structurizer);
      const size_t kept = strnlen(info, VK_MAX_DRIVER_INFO_SIZE - room);
      snprintf(info + kept, room, "%s" WORD "%s", kept ? " " : "", structurizer);
   }
}

static void
get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties)
{
   layer_instance_of(physical)->GetPhysicalDeviceProperties(physical, properties);
   layer_disguise(properties->pipelineCacheUUID, VK_UUID_SIZE);
}

static void
get_properties_2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *all)
{
   VkPhysicalDeviceDriverProperties *driver =
      layer_find(all, TYPE(PHYSICAL_DEVICE_DRIVER_PROPERTIES));
   VkPhysicalDeviceVulkan12Properties *v12 =
      layer_find(all, TYPE(PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES));
   VkPhysicalDeviceShaderModuleIdentifierPropertiesEXT *identifiers =
      layer_find(all, TYPE(PHYSICAL_DEVICE_SHADER_MODULE_IDENTIFIER_PROPERTIES_EXT));
   VkPhysicalDeviceShaderObjectPropertiesEXT *objects =
      layer_find(all, TYPE(PHYSICAL_DEVICE_SHADER_OBJECT_PROPERTIES_EXT));

   /* A driver that does not know a structure leaves it as it is. */
   if (driver)
      *driver->driverInfo = '\0';
   if (v12)
      *v12->driverInfo = '\0';
   layer_instance_of(physical)->GetPhysicalDeviceProperties2(physical, all);

   layer_disguise(all->properties.pipelineCacheUUID, VK_UUID_SIZE);
   if (driver)
      announce(driver->driverInfo);
   if (v12)
      announce(v12->driverInfo);
   if (identifiers)
      layer_disguise(identifiers->shaderModuleIdentifierAlgorithmUUID, VK_UUID_SIZE);
   if (objects)
      layer_disguise(objects->shaderBinaryUUID, VK_UUID_SIZE);
}

static void
get_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *all)
{
   VkPhysicalDevicePipelineBinaryFeaturesKHR *binaries =
      layer_find(all, TYPE(PHYSICAL_DEVICE_PIPELINE_BINARY_FEATURES_KHR));

   layer_instance_of(physical)->GetPhysicalDeviceFeatures2(physical, all);
   if (binaries)
      binaries->pipelineBinaries = VK_FALSE;
}

struct listing {
   VkPhysicalDevice physical;
   uint32_t *count;
   VkExtensionProperties *out;
   VkResult result;
};

static void
list(struct lf_context *ctx, void *data)
{
   struct listing *l = data;
   const PFN_vkEnumerateDeviceExtensionProperties next =
      layer_instance_of(l->physical)->EnumerateDeviceExtensionProperties;
   uint32_t count = 0, kept = 0;

   if ((l->result = next(l->physical, NULL, &count, NULL)) < VK_SUCCESS)
      return;

   VkExtensionProperties *all = lf_new(ctx, VkExtensionProperties, count);
   if ((l->result = next(l->physical, NULL, &count, all)) < VK_SUCCESS)
      return;
   for (uint32_t i = 0; i < count; i++) {
      if (strcmp(all[i].extensionName, HIDDEN_EXTENSION) != 0)
         all[kept++] = all[i];
   }

   l->result = l->out && *l->count < kept ? VK_INCOMPLETE : VK_SUCCESS;
   *l->count = l->result == VK_INCOMPLETE ? *l->count : kept;
   if (l->out)
      memcpy(l->out, all, *l->count * sizeof(*all));
}

static VkResult
list_extensions(VkPhysicalDevice physical, const char *layer, uint32_t *count,
                VkExtensionProperties *out)
{
   if (layer && *layer)
      return layer_instance_of(physical)->EnumerateDeviceExtensionProperties(physical, layer, count,
                                                                             out);

   struct listing listing = {physical, count, out};
   const VkResult result = layer_try("vkEnumerateDeviceExtensionProperties", list, &listing);
   return result ? result : listing.result;
}

const struct layer_hook layer_property_hooks[] = {
   LAYER_HOOK(GetPhysicalDeviceProperties, get_properties),
   LAYER_HOOK(GetPhysicalDeviceProperties2, get_properties_2),
   LAYER_HOOK(GetPhysicalDeviceFeatures2, get_features),
   LAYER_HOOK(EnumerateDeviceExtensionProperties, list_extensions),
   {0},
};
