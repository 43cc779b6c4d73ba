/* SPDX-License-Identifier: MIT */

/* Makes a workload's views and samplers, and writes them into descriptor sets. */

#include "lab/run/resource.h"

#define KIND(name) (1u << LF_BINDING_##name)

/* Any one of these is read, by the descriptor's type. */
struct descriptor {
   VkDescriptorImageInfo image;
   VkDescriptorBufferInfo buffer;
   VkBufferView texels;
   VkAccelerationStructureKHR scene;
};

static void
check_null_descriptors(struct lf_context *ctx, const struct lf_device *device,
                       const struct lf_workload *workload, const struct lf_bound_variable *variable)
{
   VkPhysicalDeviceRobustness2FeaturesEXT robustness = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT};
   vkGetPhysicalDeviceFeatures2(
      device->physical,
      &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &robustness});

   for (uint32_t i = 0; i < variable->length && !robustness.nullDescriptor; i++) {
      if (variable->kind != LF_BINDING_SAMPLER &&
          workload->views.data[variable->views[i]].resource == LF_NONE)
         lf_unsupported(ctx, "%s: %s has no null descriptors, so every element must be given",
                        variable->name, device->properties.deviceName);
   }
}

void
lf_check_descriptor_limits(struct lf_context *ctx, const struct lf_device *device,
                           const struct lf_workload *workload)
{
   const VkPhysicalDeviceLimits *most = &device->properties.limits;
   struct {
      const char *name;
      uint32_t kinds;
      uint64_t limit, count;
   } limits[] = {
      {"samplers", KIND(SAMPLER) | KIND(COMBINED_SAMPLER), most->maxPerStageDescriptorSamplers},
      {"constant buffers", KIND(UNIFORM_BUFFER), most->maxPerStageDescriptorUniformBuffers},
      {"storage buffers", KIND(STORAGE_BUFFER), most->maxPerStageDescriptorStorageBuffers},
      {"sampled images", KIND(COMBINED_SAMPLER) | KIND(SAMPLED_IMAGE) | KIND(UNIFORM_TEXELS),
       most->maxPerStageDescriptorSampledImages},
      {"storage images", KIND(STORAGE_IMAGE) | KIND(STORAGE_TEXELS),
       most->maxPerStageDescriptorStorageImages},
      {"resources", ~KIND(SAMPLER), most->maxPerStageResources},
   };

   for (uint32_t i = 0; i < workload->variables.count; i++) {
      const struct lf_bound_variable *variable = &workload->variables.data[i];
      check_null_descriptors(ctx, device, workload, variable);
      for (size_t k = 0; k < LF_ARRAY_SIZE(limits); k++) {
         limits[k].count += limits[k].kinds >> variable->kind & 1 ? variable->length : 0;
         if (limits[k].count > limits[k].limit)
            lf_fail(ctx, LF_ERROR_LIMIT, "%s: %s takes at most %u %s in a shader", variable->name,
                    device->properties.deviceName, (uint32_t)limits[k].limit, limits[k].name);
      }
   }
}

static VkSampler
create_sampler(struct lf_context *ctx, const struct lf_device *device,
               const struct lf_sampler_state *state)
{
   const VkSamplerCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = state->filter,
      .minFilter = state->filter,
      .mipmapMode = state->filter == VK_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                      : VK_SAMPLER_MIPMAP_MODE_NEAREST,
      .addressModeU = state->addressing,
      .addressModeV = state->addressing,
      .addressModeW = state->addressing,
      .compareEnable = state->compares,
      .compareOp = state->comparison,
      .maxLod = VK_LOD_CLAMP_NONE,
   };
   VkSampler sampler;
   lf_vk(ctx, vkCreateSampler, device->device, &info, NULL, &sampler);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_SAMPLER, sampler);
   return sampler;
}

static void
check_format(struct lf_context *ctx, const struct lf_device *device,
             const struct lf_resource_view *view, const struct lf_resource *resource)
{
   static const struct {
      const char *name;
      VkFormatFeatureFlags feature;
   } uses[] = {
      [LF_BINDING_COMBINED_SAMPLER] = {"textures", VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT},
      [LF_BINDING_SAMPLED_IMAGE] = {"textures", VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT},
      [LF_BINDING_STORAGE_IMAGE] = {"writable textures", VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
      [LF_BINDING_UNIFORM_TEXELS] = {"typed buffers", VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT},
      [LF_BINDING_STORAGE_TEXELS] = {"writable typed buffers",
                                     VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT},
   };
   const bool is_buffer =
      view->kind == LF_BINDING_UNIFORM_TEXELS || view->kind == LF_BINDING_STORAGE_TEXELS;
   VkFormatProperties offered;

   vkGetPhysicalDeviceFormatProperties(device->physical, view->format->vulkan, &offered);
   if (!((is_buffer ? offered.bufferFeatures : offered.optimalTilingFeatures) &
         uses[view->kind].feature))
      lf_unsupported(ctx, "%s: %s has no %s of %s", resource->name, device->properties.deviceName,
                     uses[view->kind].name, view->format->name);
}

static VkImageView
view_texture(struct lf_context *ctx, const struct lf_device *device,
             const struct lf_resource_view *view, const struct lf_device_resource *resource)
{
   const VkImageViewCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = resource->image,
      .viewType = resource->description->shape.type,
      .format = view->format->vulkan,
      .subresourceRange = lf_whole_texture(resource->description),
   };
   VkImageView handle;
   lf_vk(ctx, vkCreateImageView, device->device, &info, NULL, &handle);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_IMAGE_VIEW, handle);
   return handle;
}

static void
check_size(struct lf_context *ctx, const struct lf_device *device,
           const struct lf_resource *resource, uint64_t most)
{
   if (resource->content.size > most)
      lf_fail(ctx, LF_ERROR_LIMIT, "%s: a buffer of %zu bytes is too large for %s", resource->name,
              resource->content.size, device->properties.deviceName);
}

static VkBufferView
view_texels(struct lf_context *ctx, const struct lf_device *device,
            const struct lf_resource_view *view, const struct lf_device_resource *resource)
{
   const VkBufferViewCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
      .buffer = resource->buffer,
      .format = view->format->vulkan,
      .range = VK_WHOLE_SIZE,
   };
   VkBufferView handle;
   check_size(ctx, device, resource->description,
              (uint64_t)device->properties.limits.maxTexelBufferElements * view->format->size);
   lf_vk(ctx, vkCreateBufferView, device->device, &info, NULL, &handle);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_BUFFER_VIEW, handle);
   return handle;
}

static struct descriptor
create_descriptor(struct lf_context *ctx, const struct lf_device *device,
                  const struct lf_resource_view *view, const struct lf_device_resource *resources)
{
   const VkPhysicalDeviceLimits *limits = &device->properties.limits;
   struct descriptor d = {.image.imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                          .buffer.range = VK_WHOLE_SIZE};

   if (view->kind == LF_BINDING_SAMPLER || view->kind == LF_BINDING_COMBINED_SAMPLER)
      d.image.sampler = create_sampler(ctx, device, &view->sampler);
   if (view->resource == LF_NONE)
      return d;

   const struct lf_device_resource *resource = &resources[view->resource];
   if (view->format)
      check_format(ctx, device, view, resource->description);

   if (resource->scene) {
      d.scene = resource->scene;
   } else if (view->format && resource->image) {
      d.image.imageView = view_texture(ctx, device, view, resource);
   } else if (view->format) {
      d.texels = view_texels(ctx, device, view, resource);
   } else {
      check_size(ctx, device, resource->description,
                 view->kind == LF_BINDING_UNIFORM_BUFFER ? limits->maxUniformBufferRange
                                                         : limits->maxStorageBufferRange);
      d.buffer.buffer = resource->buffer;
   }
   return d;
}

static void
write_slot(const struct lf_device *device, VkDescriptorSet set, const struct lf_slot *slot,
           const struct lf_bound_variable *variable, const struct descriptor *descriptors)
{
   for (uint32_t element = 0; element < variable->length; element++) {
      const struct descriptor *d = &descriptors[variable->views[element]];
      const VkWriteDescriptorSetAccelerationStructureKHR scene = {
         VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, NULL, 1, &d->scene};
      const VkWriteDescriptorSet write = {
         .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .pNext = variable->kind == LF_BINDING_ACCELERATION_STRUCTURE ? &scene : NULL,
         .dstSet = set,
         .dstBinding = slot->binding.binding,
         .dstArrayElement = element,
         .descriptorCount = 1,
         .descriptorType = slot->binding.descriptorType,
         .pImageInfo = &d->image,
         .pBufferInfo = &d->buffer,
         .pTexelBufferView = &d->texels,
      };
      vkUpdateDescriptorSets(device->device, 1, &write, 0, NULL);
   }
}

VkDescriptorSet *
lf_bind_resources(struct lf_context *ctx, const struct lf_device *device,
                  const struct lf_program *program, const struct lf_workload *workload,
                  const struct lf_device_resource *resources)
{
   VkDescriptorSet *sets = lf_allocate_sets(ctx, device, program);
   struct descriptor *descriptors = lf_new(ctx, struct descriptor, workload->views.count);

   for (uint32_t i = 0; i < workload->views.count; i++)
      descriptors[i] = create_descriptor(ctx, device, &workload->views.data[i], resources);

   for (uint32_t i = 0; i < program->slots.count; i++) {
      const struct lf_slot *slot = &program->slots.data[i];
      for (uint32_t k = 0; k < workload->variables.count; k++) {
         if (workload->variables.data[k].id == slot->variable)
            write_slot(device, sets[slot->set], slot, &workload->variables.data[k], descriptors);
      }
   }
   return sets;
}
