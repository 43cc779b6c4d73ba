/* SPDX-License-Identifier: MIT */

#include "resources.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

static uint32_t
take_number(struct lf_context *ctx, char **description)
{
   if (!*description)
      lf_malformed(ctx, "a resource's description is too short");
   return strtoul(strsep(description, ":"), NULL, 10);
}

static void
load_content(struct lf_context *ctx, const struct lf_device *device, struct resource *r,
             const char *path)
{
   const struct lf_bytes content = lf_read_file(ctx, path);
   r->path = path;
   r->buffer = lf_buffer_create(ctx, device, content.data, content.size);
}

static void
create_sampler(struct lf_context *ctx, const struct lf_device *device, struct resource *r,
               char *description)
{
   VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                               .compareOp = VK_COMPARE_OP_LESS,
                               .maxLod = VK_LOD_CLAMP_NONE};
   info.minFilter = info.magFilter = take_number(ctx, &description);
   info.compareEnable = take_number(ctx, &description);
   lf_vk(ctx, vkCreateSampler, device->device, &info, NULL, &r->sampler);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_SAMPLER, r->sampler);
}

static void
create_texels(struct lf_context *ctx, const struct lf_device *device, struct resource *r,
              char *description)
{
   VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                  .format = take_number(ctx, &description),
                                  .range = VK_WHOLE_SIZE};
   load_content(ctx, device, r, description);
   info.buffer = r->buffer.handle;
   lf_vk(ctx, vkCreateBufferView, device->device, &info, NULL, &r->texels);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_BUFFER_VIEW, r->texels);
}

static void
upload_image(VkCommandBuffer commands, struct resource *r, const VkImageCreateInfo *info,
             VkImageSubresourceRange all)
{
   const VkImageMemoryBarrier barrier = {
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
      .image = r->image,
      .subresourceRange = all,
   };
   const VkDeviceSize texel_size = info->format == VK_FORMAT_R32G32B32A32_SFLOAT ? 16
                                   : info->format == VK_FORMAT_R32G32_UINT       ? 8
                                                                                 : 4;
   VkDeviceSize offset = 0;

   for (uint32_t level = 0; level < r->num_levels; level++) {
      const VkExtent3D size = {LF_MAX(info->extent.width >> level, 1),
                               LF_MAX(info->extent.height >> level, 1),
                               LF_MAX(info->extent.depth >> level, 1)};
      r->levels[level] =
         (VkBufferImageCopy){.bufferOffset = offset,
                             .imageSubresource = {all.aspectMask, level, 0, all.layerCount},
                             .imageExtent = size};
      offset += texel_size * size.width * size.height * size.depth * all.layerCount;
   }

   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                        0, 0, NULL, 0, NULL, 1, &barrier);
   if (r->num_levels)
      vkCmdCopyBufferToImage(commands, r->buffer.handle, r->image, VK_IMAGE_LAYOUT_GENERAL,
                             r->num_levels, r->levels);
}

static void
create_image(struct lf_context *ctx, const struct lf_device *device, VkCommandBuffer commands,
             struct resource *r, char *description)
{
   VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                             .samples = VK_SAMPLE_COUNT_1_BIT};
   VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO};

   view.format = info.format = take_number(ctx, &description);
   view.viewType = take_number(ctx, &description);
   info.extent.width = take_number(ctx, &description);
   info.extent.height = take_number(ctx, &description);
   info.extent.depth = take_number(ctx, &description);
   info.arrayLayers = take_number(ctx, &description);
   r->num_levels = info.mipLevels = take_number(ctx, &description);
   load_content(ctx, device, r, description);

   const bool is_depth = r->is_depth = info.format == VK_FORMAT_D32_SFLOAT,
              is_sparse = !info.arrayLayers;
   info.imageType =
      view.viewType <= VK_IMAGE_VIEW_TYPE_3D ? (VkImageType)view.viewType : VK_IMAGE_TYPE_2D;
   info.flags = view.viewType == VK_IMAGE_VIEW_TYPE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
   info.usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                VK_IMAGE_USAGE_SAMPLED_BIT |
                (is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                          : VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
   if (is_sparse) {
      info.flags |= VK_IMAGE_CREATE_SPARSE_BINDING_BIT | VK_IMAGE_CREATE_SPARSE_RESIDENCY_BIT;
      info.arrayLayers = 1;
      r->num_levels = 0;
   } else if (!info.mipLevels) {
      info.samples = VK_SAMPLE_COUNT_4_BIT;
      info.mipLevels = 1;
   }
   lf_vk(ctx, vkCreateImage, device->device, &info, NULL, &r->image);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_IMAGE, r->image);

   VkMemoryRequirements needs;
   vkGetImageMemoryRequirements(device->device, r->image, &needs);
   if (!is_sparse)
      lf_vk(ctx, vkBindImageMemory, device->device, r->image,
            lf_allocate_memory(ctx, device, &needs, 0), 0);

   view.image = r->image;
   view.subresourceRange =
      (VkImageSubresourceRange){is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
                                info.mipLevels, 0, info.arrayLayers};
   lf_vk(ctx, vkCreateImageView, device->device, &view, NULL, &r->view);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_IMAGE_VIEW, r->view);
   upload_image(commands, r, &info, view.subresourceRange);
}

struct resource
resource_create(struct lf_context *ctx, const struct lf_device *device, VkCommandBuffer commands,
                char *description)
{
   struct resource r = {0};
   if (!description)
      lf_malformed(ctx, "too few resources are given");

   const char *kind = strsep(&description, ":");
   if (!strcmp(kind, "buffer"))
      load_content(ctx, device, &r, description);
   else if (!strcmp(kind, "texels"))
      create_texels(ctx, device, &r, description);
   else if (!strcmp(kind, "image"))
      create_image(ctx, device, commands, &r, description);
   else if (!strcmp(kind, "scene"))
      r = scene_create(ctx, device, commands);
   else
      create_sampler(ctx, device, &r, description);
   return r;
}

void
resource_read_back(VkCommandBuffer commands, const struct resource *r)
{
   if (r->num_levels)
      vkCmdCopyImageToBuffer(commands, r->image, VK_IMAGE_LAYOUT_GENERAL, r->buffer.handle,
                             r->num_levels, r->levels);
}
