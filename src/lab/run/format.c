/* SPDX-License-Identifier: MIT */

#include "lab/run/format.h"

#include <assert.h>
#include <strings.h>

#define BLOCK_SIDE 4

#define FORMAT(name, dxgi, vulkan, size, numbers, spirv)                                         \
   {                                                                                             \
#name, #vulkan, dxgi, VK_FORMAT_##vulkan, size, LF_NUMBER_##numbers, SpvImageFormat##spirv \
   }

/* Those of 32-bit channels come first. */
static const struct lf_format formats[] = {
   FORMAT(R32_FLOAT, 41, R32_SFLOAT, 4, FLOAT, R32f),
   FORMAT(R32_UINT, 42, R32_UINT, 4, UNSIGNED, R32ui),
   FORMAT(R32_SINT, 43, R32_SINT, 4, SIGNED, R32i),
   FORMAT(R32G32_FLOAT, 16, R32G32_SFLOAT, 8, FLOAT, Rg32f),
   FORMAT(R32G32_UINT, 17, R32G32_UINT, 8, UNSIGNED, Rg32ui),
   FORMAT(R32G32_SINT, 18, R32G32_SINT, 8, SIGNED, Rg32i),
   FORMAT(R32G32B32_FLOAT, 6, R32G32B32_SFLOAT, 12, FLOAT, Unknown),
   FORMAT(R32G32B32_UINT, 7, R32G32B32_UINT, 12, UNSIGNED, Unknown),
   FORMAT(R32G32B32_SINT, 8, R32G32B32_SINT, 12, SIGNED, Unknown),
   FORMAT(R32G32B32A32_FLOAT, 2, R32G32B32A32_SFLOAT, 16, FLOAT, Rgba32f),
   FORMAT(R32G32B32A32_UINT, 3, R32G32B32A32_UINT, 16, UNSIGNED, Rgba32ui),
   FORMAT(R32G32B32A32_SINT, 4, R32G32B32A32_SINT, 16, SIGNED, Rgba32i),
   FORMAT(R16_FLOAT, 54, R16_SFLOAT, 2, FLOAT, R16f),
   FORMAT(R16_UNORM, 56, R16_UNORM, 2, FLOAT, R16),
   FORMAT(R16_SNORM, 58, R16_SNORM, 2, FLOAT, R16Snorm),
   FORMAT(R16_UINT, 57, R16_UINT, 2, UNSIGNED, R16ui),
   FORMAT(R16_SINT, 59, R16_SINT, 2, SIGNED, R16i),
   FORMAT(R16G16_FLOAT, 34, R16G16_SFLOAT, 4, FLOAT, Rg16f),
   FORMAT(R16G16_UNORM, 35, R16G16_UNORM, 4, FLOAT, Rg16),
   FORMAT(R16G16_SNORM, 37, R16G16_SNORM, 4, FLOAT, Rg16Snorm),
   FORMAT(R16G16_UINT, 36, R16G16_UINT, 4, UNSIGNED, Rg16ui),
   FORMAT(R16G16_SINT, 38, R16G16_SINT, 4, SIGNED, Rg16i),
   FORMAT(R16G16B16A16_FLOAT, 10, R16G16B16A16_SFLOAT, 8, FLOAT, Rgba16f),
   FORMAT(R16G16B16A16_UNORM, 11, R16G16B16A16_UNORM, 8, FLOAT, Rgba16),
   FORMAT(R16G16B16A16_SNORM, 13, R16G16B16A16_SNORM, 8, FLOAT, Rgba16Snorm),
   FORMAT(R16G16B16A16_UINT, 12, R16G16B16A16_UINT, 8, UNSIGNED, Rgba16ui),
   FORMAT(R16G16B16A16_SINT, 14, R16G16B16A16_SINT, 8, SIGNED, Rgba16i),
   FORMAT(R8_UNORM, 61, R8_UNORM, 1, FLOAT, R8),
   FORMAT(R8_SNORM, 63, R8_SNORM, 1, FLOAT, R8Snorm),
   FORMAT(R8_UINT, 62, R8_UINT, 1, UNSIGNED, R8ui),
   FORMAT(R8_SINT, 64, R8_SINT, 1, SIGNED, R8i),
   FORMAT(R8G8_UNORM, 49, R8G8_UNORM, 2, FLOAT, Rg8),
   FORMAT(R8G8_SNORM, 51, R8G8_SNORM, 2, FLOAT, Rg8Snorm),
   FORMAT(R8G8_UINT, 50, R8G8_UINT, 2, UNSIGNED, Rg8ui),
   FORMAT(R8G8_SINT, 52, R8G8_SINT, 2, SIGNED, Rg8i),
   FORMAT(R8G8B8A8_UNORM, 28, R8G8B8A8_UNORM, 4, FLOAT, Rgba8),
   FORMAT(R8G8B8A8_SNORM, 31, R8G8B8A8_SNORM, 4, FLOAT, Rgba8Snorm),
   FORMAT(R8G8B8A8_UINT, 30, R8G8B8A8_UINT, 4, UNSIGNED, Rgba8ui),
   FORMAT(R8G8B8A8_SINT, 32, R8G8B8A8_SINT, 4, SIGNED, Rgba8i),
   FORMAT(R64_UINT, 0, R64_UINT, 8, UNSIGNED, R64ui),
   FORMAT(R64_SINT, 0, R64_SINT, 8, SIGNED, R64i),
   FORMAT(R8G8B8A8_UNORM_SRGB, 29, R8G8B8A8_SRGB, 4, FLOAT, Unknown),
   FORMAT(B8G8R8A8_UNORM, 87, B8G8R8A8_UNORM, 4, FLOAT, Unknown),
   FORMAT(B8G8R8A8_UNORM_SRGB, 91, B8G8R8A8_SRGB, 4, FLOAT, Unknown),
   FORMAT(R10G10B10A2_UNORM, 24, A2B10G10R10_UNORM_PACK32, 4, FLOAT, Rgb10A2),
   FORMAT(R10G10B10A2_UINT, 25, A2B10G10R10_UINT_PACK32, 4, UNSIGNED, Rgb10a2ui),
   FORMAT(R11G11B10_FLOAT, 26, B10G11R11_UFLOAT_PACK32, 4, FLOAT, R11fG11fB10f),
   FORMAT(R9G9B9E5_SHAREDEXP, 67, E5B9G9R9_UFLOAT_PACK32, 4, FLOAT, Unknown),
   FORMAT(B5G6R5_UNORM, 85, R5G6B5_UNORM_PACK16, 2, FLOAT, Unknown),
   FORMAT(D32_FLOAT, 40, D32_SFLOAT, 4, FLOAT, Unknown),
   FORMAT(D16_UNORM, 55, D16_UNORM, 2, FLOAT, Unknown),
   FORMAT(BC1_UNORM, 71, BC1_RGBA_UNORM_BLOCK, 8, FLOAT, Unknown),
   FORMAT(BC1_UNORM_SRGB, 72, BC1_RGBA_SRGB_BLOCK, 8, FLOAT, Unknown),
   FORMAT(BC2_UNORM, 74, BC2_UNORM_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC2_UNORM_SRGB, 75, BC2_SRGB_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC3_UNORM, 77, BC3_UNORM_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC3_UNORM_SRGB, 78, BC3_SRGB_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC4_UNORM, 80, BC4_UNORM_BLOCK, 8, FLOAT, Unknown),
   FORMAT(BC4_SNORM, 81, BC4_SNORM_BLOCK, 8, FLOAT, Unknown),
   FORMAT(BC5_UNORM, 83, BC5_UNORM_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC5_SNORM, 84, BC5_SNORM_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC6H_UF16, 95, BC6H_UFLOAT_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC6H_SF16, 96, BC6H_SFLOAT_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC7_UNORM, 98, BC7_UNORM_BLOCK, 16, FLOAT, Unknown),
   FORMAT(BC7_UNORM_SRGB, 99, BC7_SRGB_BLOCK, 16, FLOAT, Unknown),
};

static const char *
skip_prefix(const char *name, const char *prefix)
{
   return strncasecmp(name, prefix, strlen(prefix)) ? name : name + strlen(prefix);
}

const struct lf_format *
lf_format_named(const char *name)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(formats); i++) {
      if (!strcasecmp(formats[i].name, skip_prefix(name, "DXGI_FORMAT_")) ||
          !strcasecmp(formats[i].vulkan_name, skip_prefix(name, "VK_FORMAT_")))
         return &formats[i];
   }
   return NULL;
}

const struct lf_format *
lf_format_of_spirv(SpvImageFormat format)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(formats) && format != SpvImageFormatUnknown; i++) {
      if (formats[i].spirv == format)
         return &formats[i];
   }
   return NULL;
}

const struct lf_format *
lf_format_of_dxgi(uint32_t format)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(formats) && format; i++) {
      if (formats[i].dxgi == format)
         return &formats[i];
   }
   return NULL;
}

const struct lf_format *
lf_format_of_vulkan(VkFormat format)
{
   const struct lf_format *row = formats;
   while (row->vulkan != format)
      row++;
   return row;
}

const struct lf_format *
lf_format_of_words(enum lf_number_kind numbers, uint32_t num_channels)
{
   assert(numbers != LF_NUMBER_UNUSED && num_channels >= 1 && num_channels <= 4);

   const struct lf_format *row = formats;
   while (row->numbers != numbers || row->size != num_channels * sizeof(uint32_t))
      row++;
   return row;
}

VkExtent3D
lf_level_extent(const struct lf_texture_shape *shape, uint32_t level)
{
   return (VkExtent3D){LF_MAX(shape->extent.width >> level, 1),
                       LF_MAX(shape->extent.height >> level, 1),
                       LF_MAX(shape->extent.depth >> level, 1)};
}

uint64_t
lf_level_size(const struct lf_texture_shape *shape, const struct lf_format *format, uint32_t level)
{
   const VkExtent3D extent = lf_level_extent(shape, level);
   const uint64_t side = lf_is_compressed(format) ? BLOCK_SIDE : 1;
   return (extent.width + side - 1) / side * ((extent.height + side - 1) / side) * extent.depth *
          shape->samples * format->size;
}

uint64_t
lf_texture_size(const struct lf_texture_shape *shape, const struct lf_format *format)
{
   uint64_t size = 0;
   for (uint32_t level = 0; level < shape->levels; level++)
      size += lf_level_size(shape, format, level);
   return size * shape->layers;
}
