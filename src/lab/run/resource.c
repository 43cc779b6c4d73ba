/* SPDX-License-Identifier: MIT */

/* Resources live in the device's own memory, so that times are those that a game would see.
 * Their content comes from one mapped buffer, and goes back to another.
 */

#include "lab/run/resource.h"

/* A multiple of every texel's size. */
#define CONTENT_ALIGNMENT 48

/* What the views of a texture need of it. */
struct needs {
   VkImageUsageFlags usage;
   VkImageCreateFlags flags;
};

static struct needs *
gather_needs(struct lf_context *ctx, const struct lf_workload *workload)
{
   struct needs *needs = lf_new(ctx, struct needs, workload->resources.count);

   for (uint32_t i = 0; i < workload->views.count; i++) {
      const struct lf_resource_view *view = &workload->views.data[i];
      if (view->resource == LF_NONE)
         continue;
      needs[view->resource].usage |= view->kind == LF_BINDING_STORAGE_IMAGE
                                        ? VK_IMAGE_USAGE_STORAGE_BIT
                                        : VK_IMAGE_USAGE_SAMPLED_BIT;
      if (view->format != workload->resources.data[view->resource].format)
         needs[view->resource].flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
   }
   return needs;
}

static VkImageCreateInfo
describe_image(const struct lf_resource *resource, struct needs needs)
{
   static const VkImageType types[] = {
      [VK_IMAGE_VIEW_TYPE_1D] = VK_IMAGE_TYPE_1D,
      [VK_IMAGE_VIEW_TYPE_1D_ARRAY] = VK_IMAGE_TYPE_1D,
      [VK_IMAGE_VIEW_TYPE_2D] = VK_IMAGE_TYPE_2D,
      [VK_IMAGE_VIEW_TYPE_2D_ARRAY] = VK_IMAGE_TYPE_2D,
      [VK_IMAGE_VIEW_TYPE_CUBE] = VK_IMAGE_TYPE_2D,
      [VK_IMAGE_VIEW_TYPE_CUBE_ARRAY] = VK_IMAGE_TYPE_2D,
      [VK_IMAGE_VIEW_TYPE_3D] = VK_IMAGE_TYPE_3D,
   };
   const struct lf_texture_shape *shape = &resource->shape;

   return (VkImageCreateInfo){
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = needs.flags | (lf_is_cube(shape) ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0),
      .imageType = types[shape->type],
      .format = resource->format->vulkan,
      .extent = shape->extent,
      .mipLevels = shape->levels,
      .arrayLayers = shape->layers,
      .samples = shape->samples,
      .usage = needs.usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
   };
}

static void
check_image(struct lf_context *ctx, const struct lf_device *device,
            const struct lf_resource *resource, const VkImageCreateInfo *info)
{
   const char *name = device->properties.deviceName;
   VkImageFormatProperties most;

   if (vkGetPhysicalDeviceImageFormatProperties(device->physical, info->format, info->imageType,
                                                info->tiling, info->usage, info->flags, &most))
      lf_unsupported(ctx, "%s: %s has no %s%uD textures of %s", resource->name, name,
                     info->usage & VK_IMAGE_USAGE_STORAGE_BIT ? "writable " : "",
                     info->imageType + 1, resource->format->name);
   if (!(most.sampleCounts & info->samples))
      lf_unsupported(ctx, "%s: %s has no such textures with %u samples", resource->name, name,
                     info->samples);
   if (info->extent.width > most.maxExtent.width || info->extent.height > most.maxExtent.height ||
       info->extent.depth > most.maxExtent.depth || info->arrayLayers > most.maxArrayLayers ||
       info->mipLevels > most.maxMipLevels)
      lf_fail(ctx, LF_ERROR_LIMIT, "%s: %s takes at most %ux%ux%u texels, %u layers and %u levels",
              resource->name, name, most.maxExtent.width, most.maxExtent.height,
              most.maxExtent.depth, most.maxArrayLayers, most.maxMipLevels);
}

VkImageSubresourceRange
lf_whole_texture(const struct lf_resource *texture)
{
   return (VkImageSubresourceRange){lf_is_depth(texture->format) ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                                 : VK_IMAGE_ASPECT_COLOR_BIT,
                                    0, texture->shape.levels, 0, texture->shape.layers};
}

static void
list_regions(struct lf_context *ctx, struct lf_device_resource *r)
{
   const struct lf_texture_shape *shape = &r->description->shape;
   const VkImageAspectFlags aspect = lf_whole_texture(r->description).aspectMask;
   VkDeviceSize offset = r->offset;

   for (uint32_t layer = 0; layer < shape->layers; layer++) {
      for (uint32_t level = 0; level < shape->levels; level++) {
         if (aspect == VK_IMAGE_ASPECT_DEPTH_BIT && offset % 4)
            lf_unsupported(ctx, "%s: each layer and level of %s must have an even number of texels",
                           r->description->name, r->description->format->name);
         lf_push(ctx, &r->regions,
                 (VkBufferImageCopy){.bufferOffset = offset,
                                     .imageSubresource = {aspect, level, layer, 1},
                                     .imageExtent = lf_level_extent(shape, level)});
         offset += lf_level_size(shape, r->description->format, level);
      }
   }
}

/* Returns its memory, which has at least that size and those flags. */
static VkDeviceMemory
allocate_image(struct lf_context *ctx, const struct lf_device *device, struct lf_device_resource *r,
               struct needs needs, VkDeviceSize size, VkMemoryPropertyFlags flags)
{
   const VkImageCreateInfo info = describe_image(r->description, needs);
   check_image(ctx, device, r->description, &info);
   lf_vk(ctx, vkCreateImage, device->device, &info, NULL, &r->image);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_IMAGE, r->image);

   VkMemoryRequirements requirements;
   vkGetImageMemoryRequirements(device->device, r->image, &requirements);
   requirements.size = LF_MAX(requirements.size, size);
   VkDeviceMemory memory = lf_allocate_memory(ctx, device, &requirements, flags);
   lf_vk(ctx, vkBindImageMemory, device->device, r->image, memory, 0);
   return memory;
}

static void
create_image(struct lf_context *ctx, const struct lf_device *device, VkCommandBuffer commands,
             struct lf_device_resource *r, struct needs needs)
{
   if (r->description->shape.samples > 1) {
      needs.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
      needs.flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
   }

   allocate_image(ctx, device, r, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);

   const VkImageMemoryBarrier barrier = {
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
      .image = r->image,
      .subresourceRange = lf_whole_texture(r->description),
   };
   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
   if (r->description->shape.samples > 1)
      lf_sample_copier_create(ctx, device, r);
   else
      list_regions(ctx, r);
}

/* The writable ones come first, so that the buffer that they go back to is no larger than they. */
static void
stage_content(struct lf_context *ctx, const struct lf_device *device,
              struct lf_device_resource *resources, uint32_t count)
{
   VkDeviceSize size = 0, writable_size = 0;
   for (uint32_t pass = 0; pass < 2; pass++) {
      writable_size = size;
      for (uint32_t i = 0; i < count; i++) {
         if (resources[i].description->is_writable == pass)
            continue;
         resources[i].offset = size;
         size += (resources[i].description->content.size + CONTENT_ALIGNMENT - 1) /
                 CONTENT_ALIGNMENT * CONTENT_ALIGNMENT;
      }
   }

   const struct lf_buffer before = lf_buffer_create(ctx, device, NULL, LF_MAX(size, 1));
   const struct lf_buffer after = lf_buffer_create(ctx, device, NULL, LF_MAX(writable_size, 1));
   for (struct lf_device_resource *r = resources; r < resources + count; r++) {
      const struct lf_bytes content = r->description->content;
      const uint8_t *output = r->description->is_writable ? after.data : before.data;

      if (content.data)
         memcpy((uint8_t *)before.data + r->offset, content.data, content.size);
      r->before = before;
      r->after = after;
      r->output = (struct lf_bytes){output + r->offset, content.size};
   }
}

const struct lf_device_resource *
lf_resources_create(struct lf_context *ctx, const struct lf_device *device,
                    VkCommandBuffer commands, const struct lf_workload *workload)
{
   const uint32_t count = workload->resources.count;
   const struct needs *needs = gather_needs(ctx, workload);
   struct lf_device_resource *resources = lf_new(ctx, struct lf_device_resource, count);

   for (uint32_t i = 0; i < count; i++)
      resources[i].description = &workload->resources.data[i];
   stage_content(ctx, device, resources, count);

   for (uint32_t i = 0; i < count; i++) {
      const struct lf_resource *description = resources[i].description;
      if (description->kind == LF_RESOURCE_BUFFER)
         resources[i].buffer =
            lf_device_buffer_create(ctx, device, description->content.size).handle;
      else if (description->kind == LF_RESOURCE_TEXTURE)
         create_image(ctx, device, commands, &resources[i], needs[i]);
      else if (device->has_ray_tracing)
         resources[i].scene = lf_scene_create(ctx, device, commands, description->content);
      else
         lf_unsupported(ctx, "%s: %s does not trace rays", description->name,
                        device->properties.deviceName);
   }
   return resources;
}

static void *
map_resource(struct lf_context *ctx, const struct lf_device *device, struct lf_device_resource *r,
             struct needs needs)
{
   const struct lf_bytes content = r->description->content;
   void *data;

   assert(r->description->kind != LF_RESOURCE_SCENE);
   if (r->description->kind == LF_RESOURCE_BUFFER) {
      const struct lf_buffer buffer = lf_buffer_create(ctx, device, content.data, content.size);
      r->buffer = buffer.handle;
      return buffer.data;
   }

   VkDeviceMemory memory =
      allocate_image(ctx, device, r, needs, content.size, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT);
   lf_vk(ctx, vkMapMemory, device->device, memory, 0, VK_WHOLE_SIZE, 0, &data);
   return content.data ? memcpy(data, content.data, content.size) : memset(data, 0, content.size);
}

const struct lf_device_resource *
lf_resources_create_mapped(struct lf_context *ctx, const struct lf_device *device,
                           const struct lf_workload *workload)
{
   const struct needs *needs = gather_needs(ctx, workload);
   struct lf_device_resource *resources =
      lf_new(ctx, struct lf_device_resource, workload->resources.count);

   for (uint32_t i = 0; i < workload->resources.count; i++) {
      struct lf_device_resource *r = &resources[i];
      r->description = &workload->resources.data[i];
      r->output =
         (struct lf_bytes){map_resource(ctx, device, r, needs[i]), r->description->content.size};
   }
   return resources;
}

void
lf_resource_upload(VkCommandBuffer commands, const struct lf_device_resource *r)
{
   if (r->buffer)
      vkCmdCopyBuffer(commands, r->before.handle, r->buffer, 1,
                      &(VkBufferCopy){r->offset, 0, r->output.size});
   else if (r->copier)
      lf_copy_samples(commands, r, LF_TO_TEXTURE);
   else if (r->image)
      vkCmdCopyBufferToImage(commands, r->before.handle, r->image, VK_IMAGE_LAYOUT_GENERAL,
                             r->regions.count, r->regions.data);
}

void
lf_resource_download(VkCommandBuffer commands, const struct lf_device_resource *r)
{
   if (!r->description->is_writable)
      return;

   if (r->buffer)
      vkCmdCopyBuffer(commands, r->buffer, r->after.handle, 1,
                      &(VkBufferCopy){0, r->offset, r->output.size});
   else if (r->copier)
      lf_copy_samples(commands, r, LF_FROM_TEXTURE);
   else
      vkCmdCopyImageToBuffer(commands, r->image, VK_IMAGE_LAYOUT_GENERAL, r->after.handle,
                             r->regions.count, r->regions.data);
}
