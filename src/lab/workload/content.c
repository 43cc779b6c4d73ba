/* SPDX-License-Identifier: MIT */

/* Works out a resource's format, shape and size from what is given and what the shader declares. */

#include <inttypes.h>

#include "lab/graphs/graphs.h"
#include "lab/workload/variable.h"

/* For --fill. The buffer is as large as a constant buffer can be. */
#define FILL_BYTES     65536
#define FILL_SIDE      64
#define FILL_DEPTH     8
#define FILL_SAMPLES   4
#define FILL_TRIANGLES 64

static uint32_t
count_sides(const struct lf_image_type *image)
{
   return image->dim == SpvDim1D ? 1 : image->dim == SpvDim3D ? 3 : 2;
}

struct supply
made_up_supply(const struct variable *v, enum supply_kind kind, enum content_source source)
{
   const struct lf_image_type *image = &v->descriptor.image;
   const uint32_t sides = count_sides(image);

   return (struct supply){
      kind,
      .source = source,
      .content.size = kind == SUPPLY_SCENE ? (size_t)FILL_TRIANGLES * LF_TRIANGLE_SIZE
                      : v->is_counter      ? sizeof(uint32_t)
                                           : FILL_BYTES,
      .extent = {FILL_SIDE, sides > 1 ? FILL_SIDE : 0, sides > 2 ? FILL_DEPTH : 0},
      .layers = image->is_array ? LF_CUBE_FACES : 0,
      .samples = image->is_multisampled ? FILL_SAMPLES : 0,
      .sampler = {VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, v->compares,
                  VK_COMPARE_OP_LESS_OR_EQUAL},
   };
}

static uint32_t
declared_channels(const struct variable *v)
{
   return v->num_channels <= 4 ? v->num_channels : 0;
}

static const struct lf_format *
default_format(const struct variable *v)
{
   const struct lf_format *declared = lf_format_of_spirv(v->descriptor.image.format);
   const uint32_t channels = declared_channels(v);

   if (declared)
      return declared;
   if (v->compares && (channels == 1 || !is_array(v)))
      return lf_format_of_vulkan(VK_FORMAT_D32_SFLOAT);

   /* Devices have three channels only in buffers that are read. */
   const bool takes_four =
      !channels || (channels == 3 && v->descriptor.kind != LF_BINDING_UNIFORM_TEXELS);
   return lf_format_of_words(v->descriptor.image.numbers, takes_four ? 4 : channels);
}

/* D3D compares with the red of these formats, and Vulkan only with a depth. */
static const struct lf_format *
as_depth(const struct lf_format *format)
{
   if (format->vulkan == VK_FORMAT_R32_SFLOAT)
      return lf_format_of_vulkan(VK_FORMAT_D32_SFLOAT);
   return format->vulkan == VK_FORMAT_R16_UNORM ? lf_format_of_vulkan(VK_FORMAT_D16_UNORM) : format;
}

static bool
is_64_bit(const struct lf_format *format)
{
   return format->spirv == SpvImageFormatR64ui || format->spirv == SpvImageFormatR64i;
}

/* NULL if the variable cannot see that format. A 64-bit texel is two words to D3D, and one number
 * to Vulkan's atomics.
 */
static const struct lf_format *
view_format(const struct variable *v, const struct lf_format *format)
{
   const struct lf_image_type *image = &v->descriptor.image;
   const struct lf_format *declared = lf_format_of_spirv(image->format);

   if (declared && is_64_bit(declared))
      return is_64_bit(format) || format->vulkan == VK_FORMAT_R32G32_UINT ? declared : NULL;
   if (declared)
      return declared == format ? format : NULL;
   if (v->dxil && is_64_bit(format) && image->numbers != LF_NUMBER_FLOAT)
      return lf_format_of_words(image->numbers, 2);
   return format->numbers == image->numbers ? format : NULL;
}

static const char *
choose_format(struct lf_context *ctx, const struct supply *supply, const struct variable *v,
              struct lf_resource *resource)
{
   const struct lf_format *given = supply->format;
   if (given && v->compares)
      given = as_depth(given);

   resource->format = given ? view_format(v, given) : default_format(v);
   if (!resource->format && given)
      return lf_format(ctx, "the shader takes a format such as %s, not %s", default_format(v)->name,
                       given->name);
   return NULL;
}

static const char *
describe_typed_buffer(struct lf_context *ctx, const struct supply *supply, const struct variable *v,
                      struct lf_resource *resource)
{
   const char *cause = choose_format(ctx, supply, v, resource);
   if (cause || !supply->is_given)
      return cause;

   if (!supply->format && !declared_channels(v) && !v->descriptor.image.format)
      return lf_format(
         ctx,
         "the shader does not say what its texels are: put a format such as %s: before the file",
         resource->format->name);
   if (supply->content.size % resource->format->size)
      return lf_format(ctx, "%zu bytes are not whole texels of %s, which have %u",
                       supply->content.size, resource->format->name, resource->format->size);
   return NULL;
}

static VkImageViewType
view_type(const struct lf_image_type *image)
{
   if (image->dim == SpvDim1D)
      return image->is_array ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
   if (image->dim == SpvDimCube)
      return image->is_array ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
   if (image->dim == SpvDim3D)
      return VK_IMAGE_VIEW_TYPE_3D;
   return image->is_array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
}

static const char *
check_shape(struct lf_context *ctx, const struct supply *supply, const struct lf_image_type *image,
            const struct lf_texture_shape *shape)
{
   static const char *const sizes[] = {"WIDTH", "WIDTHxHEIGHT", "WIDTHxHEIGHTxDEPTH"};
   const uint32_t sides = count_sides(image), faces = image->dim == SpvDimCube ? LF_CUBE_FACES : 1;
   const VkExtent3D extent = shape->extent;

   if (!supply->extent[sides - 1] || (sides < 2 && extent.height > 1) ||
       (sides < 3 && extent.depth > 1))
      return lf_format(ctx, "the shader takes a %uD texture, whose size is %s", sides,
                       sizes[sides - 1]);
   if (faces > 1 && (extent.width != extent.height || shape->layers % faces))
      return "the shader takes a cube, which is six square layers";
   if (!image->is_array && shape->layers > faces)
      return "the shader takes a texture that is no array of layers";
   if (image->is_multisampled != (shape->samples > 1))
      return image->is_multisampled
                ? "the shader takes a texture with several samples: add samples=N"
                : "the shader takes a texture with one sample";
   if (shape->levels > 1 && shape->samples > 1)
      return "a texture with several samples has one level";
   if (!((extent.width | extent.height | extent.depth) >> (shape->levels - 1)))
      return lf_format(ctx, "the texture is too small for %u levels", shape->levels);
   return NULL;
}

static const char *
describe_texture(struct lf_context *ctx, const struct supply *supply, const struct variable *v,
                 struct lf_resource *resource)
{
   const struct lf_image_type *image = &v->descriptor.image;

   resource->shape = (struct lf_texture_shape){
      view_type(image),
      {supply->extent[0], LF_MAX(supply->extent[1], 1), LF_MAX(supply->extent[2], 1)},
      supply->layers             ? supply->layers
      : image->dim == SpvDimCube ? LF_CUBE_FACES
                                 : 1,
      LF_MAX(supply->levels, 1),
      LF_MAX(supply->samples, 1),
   };
   const char *cause = check_shape(ctx, supply, image, &resource->shape);
   if (cause || (cause = choose_format(ctx, supply, v, resource)))
      return cause;

   const uint64_t size = lf_texture_size(&resource->shape, resource->format);
   if (size > UINT32_MAX)
      return "the texture is over 4 GiB";
   if (supply->source == CONTENT_FILE && supply->content.size != size)
      return lf_format(ctx, "the file has %zu bytes, and the texture takes %" PRIu64 " as %s",
                       supply->content.size, size, resource->format->name);
   resource->content.size = size;
   return NULL;
}

const char *
describe_resource(struct lf_context *ctx, const struct supply *supply, const struct variable *v,
                  struct lf_resource *resource)
{
   *resource =
      (struct lf_resource){.content = supply->content, .is_writable = v->descriptor.is_writable};

   if (supply->kind == SUPPLY_TEXTURE) {
      resource->kind = LF_RESOURCE_TEXTURE;
      return describe_texture(ctx, supply, v, resource);
   }
   if (supply->kind == SUPPLY_SCENE) {
      resource->kind = LF_RESOURCE_SCENE;
      return supply->content.size % LF_TRIANGLE_SIZE
                ? "the file is not whole triangles of nine floats"
                : NULL;
   }
   if (v->descriptor.image.numbers)
      return describe_typed_buffer(ctx, supply, v, resource);
   return supply->format ? "the buffer is not typed, so it takes no format" : NULL;
}

/* The bits of a word that may be set, so that integers are small and floats are finite. */
static uint32_t
random_bits(const struct lf_format *format)
{
   if (!format || format->numbers != LF_NUMBER_FLOAT)
      return !format || strstr(format->name, "32_") || is_64_bit(format) ? 0xf : 0x0f0f0f0f;
   if (format->vulkan == VK_FORMAT_B10G11R11_UFLOAT_PACK32)
      return 0x7fdffbff;
   return strstr(format->name, "16_FLOAT") ? 0x3bff3bff : UINT32_MAX;
}

const uint8_t *
random_content(struct lf_context *ctx, const struct lf_resource *resource, uint64_t seed,
               const bool *is_float)
{
   const size_t count = (resource->content.size + 3) / sizeof(uint32_t);
   const bool has_floats = resource->kind == LF_RESOURCE_SCENE ||
                           (resource->format && strstr(resource->format->name, "32_FLOAT"));
   const uint32_t bits = random_bits(resource->format);
   uint32_t *words = lf_new(ctx, uint32_t, count);

   for (size_t i = 0; i < count; i++) {
      words[i] = lf_random(&seed);
      const float fraction = (float)(words[i] >> 8) * 0x1p-24f;
      if (has_floats || (is_float && is_float[i]))
         memcpy(&words[i], &fraction, sizeof(fraction));
      else
         words[i] &= bits;
   }
   return (const uint8_t *)words;
}
