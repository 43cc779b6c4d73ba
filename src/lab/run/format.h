/* SPDX-License-Identifier: MIT */

/* The formats of textures and typed buffers, and how a texture's bytes are laid out. */

#ifndef LF_LAB_RUN_FORMAT_H
#define LF_LAB_RUN_FORMAT_H

#include <vulkan/vulkan.h>

#include "spirv/reflect/reflect.h"

struct lf_format {
   const char *name, *vulkan_name; /* DXGI's and Vulkan's, without their prefixes */
   uint32_t dxgi;                  /* its number there, or 0 */
   VkFormat vulkan;
   uint8_t size; /* of a texel in bytes, or of a block if it is compressed */
   enum lf_number_kind numbers;
   SpvImageFormat spirv;
};

/* By either name, in either case, with or without its prefix. NULL if there is none. */
const struct lf_format *lf_format_named(const char *name);

/* NULL if there is none. */
const struct lf_format *lf_format_of_spirv(SpvImageFormat format);
const struct lf_format *lf_format_of_dxgi(uint32_t format);

/* It must be in the table. */
const struct lf_format *lf_format_of_vulkan(VkFormat format);

/* The one with 32 bits for each of 1 to 4 channels. */
const struct lf_format *lf_format_of_words(enum lf_number_kind numbers, uint32_t num_channels);

static inline bool
lf_is_depth(const struct lf_format *format)
{
   return format->vulkan == VK_FORMAT_D16_UNORM || format->vulkan == VK_FORMAT_D32_SFLOAT;
}

static inline bool
lf_is_compressed(const struct lf_format *format)
{
   return format->vulkan >= VK_FORMAT_BC1_RGB_UNORM_BLOCK &&
          format->vulkan <= VK_FORMAT_BC7_SRGB_BLOCK;
}

/* Its bytes are in D3D's order: each layer has all its levels, the largest first, and nothing is
 * padded. A cube is six layers. The samples of a texel follow one another.
 */
struct lf_texture_shape {
   VkImageViewType type;
   VkExtent3D extent;
   uint32_t layers, levels, samples;
};

#define LF_MAX_TEXTURE_SIDE   65536
#define LF_MAX_TEXTURE_LEVELS 17
#define LF_CUBE_FACES         6

static inline bool
lf_is_cube(const struct lf_texture_shape *shape)
{
   return shape->type == VK_IMAGE_VIEW_TYPE_CUBE || shape->type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
}

VkExtent3D lf_level_extent(const struct lf_texture_shape *shape, uint32_t level);

/* In bytes, for one layer. */
uint64_t lf_level_size(const struct lf_texture_shape *shape, const struct lf_format *format,
                       uint32_t level);

/* In bytes. It fits if the sides and layers are within the limit, and a 3D texture has one layer.
 */
uint64_t lf_texture_size(const struct lf_texture_shape *shape, const struct lf_format *format);

#endif
