/* SPDX-License-Identifier: MIT */

#include "lab/vulkan/device.h"

#include <stdlib.h>
#include <string.h>

void
lf_vk_check(struct lf_context *ctx, VkResult result, const char *call)
{
   if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
      lf_fail(ctx, LF_ERROR_MEMORY, "%s ran out of memory", call);
   if (result < VK_SUCCESS)
      lf_fail(ctx, LF_ERROR_DRIVER, "%s failed with VkResult %d", call, result);
}

struct object {
   VkDevice device;
   VkObjectType type;
   void *handle;
};

static void
destroy_object(void *data)
{
   const struct object *o = data;

#define DESTROY(type, function)             \
   case VK_OBJECT_TYPE_##type:              \
      function(o->device, o->handle, NULL); \
      break

   switch (o->type) {
      DESTROY(BUFFER, vkDestroyBuffer);
      DESTROY(BUFFER_VIEW, vkDestroyBufferView);
      DESTROY(COMMAND_POOL, vkDestroyCommandPool);
      DESTROY(DESCRIPTOR_POOL, vkDestroyDescriptorPool);
      DESTROY(DESCRIPTOR_SET_LAYOUT, vkDestroyDescriptorSetLayout);
      DESTROY(DEVICE_MEMORY, vkFreeMemory);
      DESTROY(IMAGE, vkDestroyImage);
      DESTROY(IMAGE_VIEW, vkDestroyImageView);
      DESTROY(PIPELINE, vkDestroyPipeline);
      DESTROY(PIPELINE_LAYOUT, vkDestroyPipelineLayout);
      DESTROY(QUERY_POOL, vkDestroyQueryPool);
      DESTROY(RENDER_PASS, vkDestroyRenderPass);
      DESTROY(SAMPLER, vkDestroySampler);
      DESTROY(SAMPLER_YCBCR_CONVERSION, vkDestroySamplerYcbcrConversion);
      DESTROY(SHADER_MODULE, vkDestroyShaderModule);
   case VK_OBJECT_TYPE_ACCELERATION_STRUCTURE_KHR:
      lf_vk_function(o, vkDestroyAccelerationStructureKHR)(o->device, o->handle, NULL);
      break;
   default:
      break;
   }
#undef DESTROY
}

void
lf_vk_own(struct lf_context *ctx, const struct lf_device *device, VkObjectType type, void *handle)
{
   struct object *object = lf_new(ctx, struct object, 1);
   *object = (struct object){device->device, type, handle};
   lf_defer(ctx, destroy_object, object);
}

static void
close_device(void *data)
{
   struct lf_device *d = data;
   if (d->device)
      vkDestroyDevice(d->device, NULL);
   if (d->instance)
      vkDestroyInstance(d->instance, NULL);
}

/* The loader does not say why a driver failed to load. One with LLVM maps about this much. */
static bool
has_room_for_a_driver(void)
{
   void *volatile room = malloc(256 << 20);
   const bool has_room = room;
   free(room);
   return has_room;
}

static void
find_physical_device(struct lf_context *ctx, struct lf_device *d, struct lf_device_choice choice)
{
   const uint32_t index = choice.index;
   VkApplicationInfo application = choice.application
                                      ? *choice.application
                                      : (VkApplicationInfo){.pApplicationName = "leapfrog"};
   application.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO;
   application.apiVersion = VK_API_VERSION_1_3;

   const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application,
                                      .enabledExtensionCount = choice.names_objects,
                                      .ppEnabledExtensionNames =
                                         &(const char *){VK_EXT_DEBUG_UTILS_EXTENSION_NAME}};

   VkPhysicalDevice devices[32];
   uint32_t count = LF_ARRAY_SIZE(devices);
   const VkResult result = vkCreateInstance(&info, NULL, &d->instance);
   if (result == VK_ERROR_OUT_OF_HOST_MEMORY || (result != VK_SUCCESS && !has_room_for_a_driver()))
      lf_fail(ctx, LF_ERROR_MEMORY, "ran out of memory in loading the Vulkan driver");
   if (result != VK_SUCCESS)
      lf_fail(ctx, LF_ERROR_DRIVER, "no Vulkan driver could be loaded");
   if (vkEnumeratePhysicalDevices(d->instance, &count, devices) < VK_SUCCESS || !count)
      lf_fail(ctx, LF_ERROR_DRIVER, "the Vulkan driver found no device");
   if (index >= count)
      lf_fail(ctx, LF_ERROR_DRIVER, "there is no device %u: the last is %u", index, count - 1);
   d->physical = devices[index];

   d->driver.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES;
   VkPhysicalDeviceVulkan13Properties v13 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES, .pNext = &d->driver};
   VkPhysicalDeviceSubgroupProperties subgroups = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, .pNext = &v13};
   VkPhysicalDeviceProperties2 properties = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};
   vkGetPhysicalDeviceProperties2(d->physical, &properties);
   d->properties = properties.properties;
   d->subgroup_size = subgroups.subgroupSize;
   d->subgroup_stages = subgroups.supportedStages;
   d->subgroup_operations = subgroups.supportedOperations;
   d->min_subgroup_size = v13.minSubgroupSize;
   d->max_subgroup_size = v13.maxSubgroupSize;
   if (d->properties.apiVersion < VK_API_VERSION_1_3)
      lf_fail(ctx, LF_ERROR_DRIVER, "%s does not have Vulkan 1.3", d->properties.deviceName);

   VkQueueFamilyProperties families[16];
   count = LF_ARRAY_SIZE(families);
   vkGetPhysicalDeviceQueueFamilyProperties(d->physical, &count, families);
   while (d->queue_family + 1 < count &&
          !(families[d->queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT))
      d->queue_family++;
   d->timestamp_bits = families[d->queue_family].timestampValidBits;
}

#define FEATURES(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

/* Each is turned on where the device has it, with the first so many of its features.
 * A number stands for a name that is newer than the oldest headers that we take.
 */
static const struct extension {
   const char *name;
   uint32_t features;
   uint32_t num_wanted;
} extensions[] = {
   {"VK_EXT_conservative_rasterization"},
   {"VK_EXT_custom_border_color", FEATURES(CUSTOM_BORDER_COLOR_FEATURES_EXT), 2},
   {"VK_EXT_fragment_shader_interlock", FEATURES(FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT), 2},
   {"VK_EXT_graphics_pipeline_library", FEATURES(GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT), 1},
   {"VK_EXT_mesh_shader", FEATURES(MESH_SHADER_FEATURES_EXT), 4},
   {"VK_EXT_robustness2", FEATURES(ROBUSTNESS_2_FEATURES_EXT), 3},
   {"VK_EXT_shader_image_atomic_int64", FEATURES(SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT), 1},
   {"VK_EXT_shader_stencil_export"},
   {"VK_EXT_transform_feedback", FEATURES(TRANSFORM_FEEDBACK_FEATURES_EXT), 2},
   {"VK_KHR_acceleration_structure", FEATURES(ACCELERATION_STRUCTURE_FEATURES_KHR), 1},
   {"VK_KHR_compute_shader_derivatives", FEATURES(COMPUTE_SHADER_DERIVATIVES_FEATURES_NV), 2},
   {"VK_KHR_deferred_host_operations"},
   {"VK_KHR_fragment_shader_barycentric", FEATURES(FRAGMENT_SHADER_BARYCENTRIC_FEATURES_NV), 1},
   {"VK_KHR_fragment_shading_rate", FEATURES(FRAGMENT_SHADING_RATE_FEATURES_KHR), 2},
   {"VK_KHR_maintenance5", 1000470000, 1},
   {"VK_KHR_maintenance8", 1000574000, 1},
   {"VK_KHR_pipeline_executable_properties", FEATURES(PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR),
    1},
   {"VK_KHR_pipeline_library"},
   {"VK_KHR_ray_query", FEATURES(RAY_QUERY_FEATURES_KHR), 1},
   {"VK_KHR_ray_tracing_pipeline", FEATURES(RAY_TRACING_PIPELINE_FEATURES_KHR), 5},
   {"VK_KHR_shader_maximal_reconvergence", 1000434000, 1},
   {"VK_KHR_shader_quad_control", 1000235000, 1},
   {"VK_KHR_shader_subgroup_uniform_control_flow",
    FEATURES(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR), 1},
};

/* The layout that every extension's features have. */
struct features {
   VkBaseOutStructure head;
   VkBool32 flags[8];
   uint32_t wanted;
};

struct chosen {
   LF_VEC(const char *) names;
   VkBaseOutStructure *chain; /* of struct features */
};

static void
choose_extension(struct lf_context *ctx, struct lf_device *d, struct chosen *chosen,
                 struct lf_extension extension)
{
   if (!lf_offers_extension(d, extension.name))
      return;

   for (VkBaseOutStructure *known = chosen->chain; known; known = known->pNext) {
      if (known->sType == extension.features) {
         ((struct features *)known)->wanted |= extension.wanted;
         return;
      }
   }

   lf_push(ctx, &chosen->names, extension.name);
   d->has_meshes |= extension.features == FEATURES(MESH_SHADER_FEATURES_EXT);
   d->has_streams |= extension.features == FEATURES(TRANSFORM_FEEDBACK_FEATURES_EXT);
   d->has_ray_tracing |= extension.features == FEATURES(RAY_TRACING_PIPELINE_FEATURES_KHR);
   if (extension.features) {
      struct features *features = lf_new(ctx, struct features, 1);
      *features =
         (struct features){{extension.features, chosen->chain}, .wanted = extension.wanted};
      chosen->chain = &features->head;
   }
}

static void
choose_extensions(struct lf_context *ctx, struct lf_device *d,
                  const struct lf_device_choice *choice, struct chosen *chosen)
{
   lf_vk(ctx, vkEnumerateDeviceExtensionProperties, d->physical, NULL, &d->num_offered, NULL);
   d->offered = lf_new(ctx, VkExtensionProperties, d->num_offered);
   lf_vk(ctx, vkEnumerateDeviceExtensionProperties, d->physical, NULL, &d->num_offered, d->offered);

   for (size_t i = 0; i < LF_ARRAY_SIZE(extensions); i++) {
      struct lf_extension extension = {extensions[i].name, extensions[i].features,
                                       (1u << extensions[i].num_wanted) - 1};
      if (extension.features == FEATURES(ROBUSTNESS_2_FEATURES_EXT))
         extension.wanted &= choice->robustness / LF_ROBUST_BUFFERS_2;
      choose_extension(ctx, d, chosen, extension);
   }
   for (uint32_t i = 0; i < choice->extensions.count; i++)
      choose_extension(ctx, d, chosen, choice->extensions.data[i]);
}

static void
drop_unwanted(const struct chosen *chosen)
{
   for (VkBaseOutStructure *next = chosen->chain; next; next = next->pNext) {
      struct features *features = (struct features *)next;
      for (size_t k = 0; k < LF_ARRAY_SIZE(features->flags); k++)
         features->flags[k] &= features->wanted >> k & 1;
   }
}

struct lf_device *
lf_device_open(struct lf_context *ctx, struct lf_device_choice choice)
{
   struct lf_device *d = lf_new(ctx, struct lf_device, 1);
   struct chosen chosen = {0};

   d->only_compiles = choice.use == LF_DEVICE_COMPILES;
   lf_defer(ctx, close_device, d);
   find_physical_device(ctx, d, choice);
   choose_extensions(ctx, d, &choice, &chosen);

   VkPhysicalDeviceVulkan13Features v13 = {.sType = FEATURES(VULKAN_1_3_FEATURES),
                                           .pNext = chosen.chain};
   VkPhysicalDeviceVulkan12Features v12 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
   VkPhysicalDeviceVulkan11Features v11 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12};
   VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                         .pNext = &v11};
   vkGetPhysicalDeviceFeatures2(d->physical, &features);
   drop_unwanted(&chosen);
   if (d->only_compiles) {
      features.features.robustBufferAccess &= (choice.robustness & LF_ROBUST_BUFFERS) != 0;
      v13.robustImageAccess &= (choice.robustness & LF_ROBUST_IMAGES) != 0;
   }

   const float priority = 1;
   const VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = d->queue_family,
      .queueCount = 1,
      .pQueuePriorities = &priority,
   };
   const VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &features,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = chosen.names.count,
      .ppEnabledExtensionNames = chosen.names.data,
   };
   lf_vk(ctx, vkCreateDevice, d->physical, &info, NULL, &d->device);
   vkGetDeviceQueue(d->device, d->queue_family, 0, &d->queue);

   d->v10 = features.features;
   d->v11 = v11;
   d->v12 = v12;
   d->extensions = chosen.names.data;
   d->num_extensions = chosen.names.count;
   return d;
}

bool
lf_offers_extension(const struct lf_device *device, const char *name)
{
   for (uint32_t i = 0; i < device->num_offered; i++) {
      if (!strcmp(device->offered[i].extensionName, name))
         return true;
   }
   return false;
}

bool
lf_has_extension(const struct lf_device *device, const char *name)
{
   for (uint32_t i = 0; i < device->num_extensions; i++) {
      if (!strcmp(device->extensions[i], name))
         return true;
   }
   return false;
}
