/* SPDX-License-Identifier: MIT */

/* DDS files. After the header, their texels are in the order that a workload has them. */

#include "lab/workload/dds.h"

#include <inttypes.h>

#define CODE(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)

/* The header's words. Those from DXGI_FORMAT on are there only if the code is DX10. */
enum {
   MAGIC,
   HEADER_SIZE,
   FLAGS,
   HEIGHT,
   WIDTH,
   DEPTH = 6,
   LEVELS,
   PIXEL_SIZE = 19,
   PIXEL_FLAGS,
   PIXEL_CODE,
   PIXEL_BITS,
   PIXEL_MASKS,
   CAPS = 27,
   CAPS_2,
   DXGI_FORMAT = 32,
   DIMENSION,
   MISC_FLAGS,
   ARRAY_SIZE,
   NUM_WORDS = 37,
};

enum {
   FLAGS_REQUIRED = 0x1007,
   FLAG_LEVELS = 0x20000,
   FLAG_DEPTH = 0x800000,
   PIXEL_HAS_CODE = 0x4,
   PIXEL_IS_SIGNED = 0x80000,
   CAPS_COMPLEX = 0x8,
   CAPS_TEXTURE = 0x1000,
   CAPS_LEVELS = 0x400000,
   CAPS_2_CUBE = 0xfe00, /* with all six faces */
   CAPS_2_VOLUME = 0x200000,
   DIMENSION_1D = 2,
   DIMENSION_2D,
   DIMENSION_3D,
   MISC_CUBE = 0x4,
};

/* Before D3D10, a format has a code or else the masks of its channels. */
static const struct {
   const char *name;
   uint32_t code, masks[4];
} old_formats[] = {
   {"BC1_UNORM", CODE('D', 'X', 'T', '1')},
   {"BC2_UNORM", CODE('D', 'X', 'T', '2')},
   {"BC2_UNORM", CODE('D', 'X', 'T', '3')},
   {"BC3_UNORM", CODE('D', 'X', 'T', '4')},
   {"BC3_UNORM", CODE('D', 'X', 'T', '5')},
   {"BC4_UNORM", CODE('A', 'T', 'I', '1')},
   {"BC4_UNORM", CODE('B', 'C', '4', 'U')},
   {"BC4_SNORM", CODE('B', 'C', '4', 'S')},
   {"BC5_UNORM", CODE('A', 'T', 'I', '2')},
   {"BC5_UNORM", CODE('B', 'C', '5', 'U')},
   {"BC5_SNORM", CODE('B', 'C', '5', 'S')},
   {"R16G16B16A16_UNORM", 36},
   {"R16G16B16A16_SNORM", 110},
   {"R16_FLOAT", 111},
   {"R16G16_FLOAT", 112},
   {"R16G16B16A16_FLOAT", 113},
   {"R32_FLOAT", 114},
   {"R32G32_FLOAT", 115},
   {"R32G32B32A32_FLOAT", 116},
   {"R8G8B8A8_UNORM", 0, {0xff, 0xff00, 0xff0000, 0xff000000}},
   {"B8G8R8A8_UNORM", 0, {0xff0000, 0xff00, 0xff, 0xff000000}},
   {"B5G6R5_UNORM", 0, {0xf800, 0x7e0, 0x1f}},
   {"R16G16_UNORM", 0, {0xffff, 0xffff0000}},
   {"R16_UNORM", 0, {0xffff}},
   {"R8_UNORM", 0, {0xff}},
};

bool
is_dds(struct lf_bytes file)
{
   return file.size >= DXGI_FORMAT * sizeof(uint32_t) &&
          lf_read_u32(file.data) == CODE('D', 'D', 'S', ' ');
}

static const struct lf_format *
old_format(const uint32_t *header)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(old_formats); i++) {
      const struct lf_format *format = lf_format_named(old_formats[i].name);
      const bool has_masks =
         !(header[PIXEL_FLAGS] & PIXEL_IS_SIGNED) && header[PIXEL_BITS] == 8u * format->size &&
         !memcmp(&header[PIXEL_MASKS], old_formats[i].masks, sizeof(old_formats[i].masks));
      if (old_formats[i].code
             ? header[PIXEL_FLAGS] & PIXEL_HAS_CODE && header[PIXEL_CODE] == old_formats[i].code
             : !(header[PIXEL_FLAGS] & PIXEL_HAS_CODE) && has_masks)
         return format;
   }
   return NULL;
}

void
read_dds(struct lf_context *ctx, struct lf_bytes file, struct supply *texture)
{
   uint32_t header[NUM_WORDS] = {0};
   for (size_t i = 0; i < NUM_WORDS && (i + 1) * sizeof(uint32_t) <= file.size; i++)
      header[i] = lf_read_u32(file.data + i * sizeof(uint32_t));

   const bool is_new =
      header[PIXEL_FLAGS] & PIXEL_HAS_CODE && header[PIXEL_CODE] == CODE('D', 'X', '1', '0');
   const bool is_volume =
      is_new ? header[DIMENSION] == DIMENSION_3D : header[CAPS_2] & CAPS_2_VOLUME;
   const bool is_cube = is_new ? header[MISC_FLAGS] & MISC_CUBE : header[CAPS_2] & CAPS_2_CUBE;
   const uint64_t layers =
      (is_new ? LF_MAX(header[ARRAY_SIZE], 1) : 1) * (is_cube ? (uint64_t)LF_CUBE_FACES : 1);
   const size_t start = (is_new ? NUM_WORDS : DXGI_FORMAT) * sizeof(uint32_t);
   const struct lf_texture_shape shape = {
      .extent = {header[WIDTH], header[HEIGHT], is_volume ? header[DEPTH] : 1},
      .layers = layers,
      .levels = LF_MAX(header[LEVELS], 1),
      .samples = 1,
   };

   texture->format = is_new ? lf_format_of_dxgi(header[DXGI_FORMAT]) : old_format(header);
   if (!texture->format)
      lf_unsupported(
         ctx, "the DDS file's format is not supported: convert it to one such as R8G8B8A8_UNORM");

   const uint64_t sides[] = {shape.extent.width, shape.extent.height, shape.extent.depth, layers};
   for (size_t i = 0; i < LF_ARRAY_SIZE(sides); i++) {
      if (!sides[i] || sides[i] > LF_MAX_TEXTURE_SIDE || shape.levels > LF_MAX_TEXTURE_LEVELS ||
          (is_volume && layers > 1))
         lf_malformed(ctx, "no texture has the size that the DDS file gives");
   }

   const uint64_t size = lf_texture_size(&shape, texture->format);
   if (file.size < start + size)
      lf_malformed(ctx, "the DDS file ends at byte %zu, and its texels at %" PRIu64, file.size,
                   start + size);

   texture->content = (struct lf_bytes){file.data + start, size};
   texture->extent[0] = shape.extent.width;
   texture->extent[1] = shape.extent.height;
   texture->extent[2] = is_volume ? shape.extent.depth : 0;
   texture->layers = shape.layers;
   texture->levels = shape.levels;
}

struct lf_bytes
write_dds(struct lf_context *ctx, const struct lf_resource *texture, struct lf_bytes content)
{
   const struct lf_texture_shape *shape = &texture->shape;
   const bool is_volume = shape->type == VK_IMAGE_VIEW_TYPE_3D, is_cube = lf_is_cube(shape);
   const bool is_line =
      shape->type == VK_IMAGE_VIEW_TYPE_1D || shape->type == VK_IMAGE_VIEW_TYPE_1D_ARRAY;

   if (shape->samples > 1 || !texture->format->dxgi)
      lf_unsupported(ctx, "%s: DDS has neither samples nor 64-bit channels", texture->name);

   const uint32_t header[NUM_WORDS] = {
      [MAGIC] = CODE('D', 'D', 'S', ' '),
      [HEADER_SIZE] = (DXGI_FORMAT - HEADER_SIZE) * sizeof(uint32_t),
      [FLAGS] = FLAGS_REQUIRED | FLAG_LEVELS | (is_volume ? FLAG_DEPTH : 0),
      [HEIGHT] = shape->extent.height,
      [WIDTH] = shape->extent.width,
      [DEPTH] = shape->extent.depth,
      [LEVELS] = shape->levels,
      [PIXEL_SIZE] = (CAPS - PIXEL_SIZE) * sizeof(uint32_t),
      [PIXEL_FLAGS] = PIXEL_HAS_CODE,
      [PIXEL_CODE] = CODE('D', 'X', '1', '0'),
      [CAPS] = CAPS_TEXTURE | (shape->levels > 1 ? CAPS_COMPLEX | CAPS_LEVELS
                               : is_cube         ? CAPS_COMPLEX
                                                 : 0),
      [CAPS_2] = is_cube     ? CAPS_2_CUBE
                 : is_volume ? CAPS_2_VOLUME
                             : 0,
      [DXGI_FORMAT] = texture->format->dxgi,
      [DIMENSION] = is_line     ? DIMENSION_1D
                    : is_volume ? DIMENSION_3D
                                : DIMENSION_2D,
      [MISC_FLAGS] = is_cube ? MISC_CUBE : 0,
      [ARRAY_SIZE] = is_cube ? shape->layers / LF_CUBE_FACES : shape->layers,
   };
   uint8_t *file = lf_new(ctx, uint8_t, sizeof(header) + content.size);
   memcpy(mempcpy(file, header, sizeof(header)), content.data, content.size);
   return (struct lf_bytes){file, sizeof(header) + content.size};
}
