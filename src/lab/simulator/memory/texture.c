/* SPDX-License-Identifier: MIT */

#include "lab/simulator/memory/texture.h"

#include "lab/simulator/memory/transfer.h"
#include "rdna/decode/descriptor.h"

/* A tiled image is aligned to its tiles, and the address's bits below that only vary the tiling. */
#define LARGEST_TILE 65536

static uint32_t
field(const uint32_t *descriptor, struct lf_descriptor_field which)
{
   return lf_field_of(descriptor[which.word], which);
}

static uint64_t
count_blocks(const struct sim_texture *t, uint32_t texels)
{
   return t->format.compression ? (texels + SIM_BLOCK_SIDE - 1) / SIM_BLOCK_SIDE : texels;
}

static void
lay_out(struct sim_texture *t, const uint32_t *descriptor, enum lf_rdna_dimension dimension)
{
   const bool has_samples = dimension >= LF_DIM_2D_SAMPLES;
   const uint32_t base_level = field(descriptor, LF_IMAGE_BASE_LEVEL);
   const uint32_t last_level = has_samples ? 0 : field(descriptor, LF_IMAGE_LAST_LEVEL);
   const uint32_t extent[] = {
      (field(descriptor, LF_IMAGE_WIDTH_LOW) | field(descriptor, LF_IMAGE_WIDTH_HIGH) << 2) + 1,
      field(descriptor, LF_IMAGE_HEIGHT) + 1,
      dimension == LF_DIM_3D ? field(descriptor, LF_IMAGE_DEPTH) + 1 : 1};

   t->num_samples = has_samples ? 1 << field(descriptor, LF_IMAGE_LAST_LEVEL) : 1;
   for (uint32_t i = 0; i <= (has_samples ? 0 : field(descriptor, LF_IMAGE_MAX_LEVEL)); i++) {
      const struct sim_level level = {
         {LF_MAX(extent[0] >> i, 1), LF_MAX(extent[1] >> i, 1), LF_MAX(extent[2] >> i, 1)},
         t->layer_size};
      if (i >= base_level && i <= last_level)
         t->levels[t->num_levels++] = level;
      t->layer_size += count_blocks(t, level.extent[0]) * count_blocks(t, level.extent[1]) *
                       level.extent[2] * t->num_samples * t->format.size;
   }

   const uint32_t base_layer = dimension == LF_DIM_3D ? 0 : field(descriptor, LF_IMAGE_BASE_LAYER);
   t->num_layers = dimension == LF_DIM_3D ? 1 : field(descriptor, LF_IMAGE_DEPTH) + 1 - base_layer;
   t->address += base_layer * t->layer_size;
   t->min_level = (float)field(descriptor, LF_IMAGE_MIN_LEVEL) / 256 - (float)base_level;
}

void
sim_open_texture(const struct sim_wave *wave, struct sim_texture *t)
{
   const uint32_t *descriptor = sim_descriptor(wave, LF_FROM_RESOURCE);
   const uint32_t type = field(descriptor, LF_IMAGE_TYPE),
                  number = field(descriptor, LF_IMAGE_FORMAT);

   *t = (struct sim_texture){wave};
   if (type < LF_FIRST_IMAGE_TYPE || !number)
      return;

   t->address = (descriptor[0] | (uint64_t)field(descriptor, LF_IMAGE_ADDRESS_HIGH) << 32) << 8 &
                -LARGEST_TILE;
   t->format = sim_find_format(number);
   t->format_number = number;
   t->selectors = descriptor[3];
   if (!t->format.size)
      sim_fault(wave, LF_ERROR_UNSUPPORTED, "has the format %u, which is not simulated", number);

   lay_out(t, descriptor, type - LF_FIRST_IMAGE_TYPE);
   if (!t->num_levels || (int32_t)t->num_layers <= 0)
      sim_fault(wave, LF_ERROR_WRONG_RESULT, "has a descriptor without a level or a layer");
}

uint8_t *
sim_locate_texel(const struct sim_texture *t, const struct sim_texel_place *place)
{
   if (place->level >= t->num_levels || place->layer >= t->num_layers ||
       place->sample >= t->num_samples)
      return NULL;

   const struct sim_level *level = &t->levels[place->level];
   const uint32_t side = t->format.compression ? SIM_BLOCK_SIDE : 1;
   uint64_t index = place->position[2];

   for (unsigned axis = 3; axis--;) {
      if (place->position[axis] >= level->extent[axis])
         return NULL;
      if (axis < 2)
         index = index * count_blocks(t, level->extent[axis]) + place->position[axis] / side;
   }
   return sim_reach(t->wave,
                    t->address + place->layer * t->layer_size + level->offset +
                       (index * t->num_samples + place->sample) * t->format.size,
                    t->format.size);
}

struct sim_texel
sim_fetch_texel(const struct sim_texture *t, const struct sim_texel_place *place)
{
   /* Each sample is stored in its own place. */
   if (t->format.numbers == SIM_SAMPLE_MAP)
      return (struct sim_texel){{0x76543210}};

   const uint8_t *bytes = sim_locate_texel(t, place);
   if (!bytes)
      return (struct sim_texel){0};
   return sim_read_texel(&t->format, bytes,
                         place->position[1] % SIM_BLOCK_SIDE * SIM_BLOCK_SIDE +
                            place->position[0] % SIM_BLOCK_SIDE);
}

uint32_t
sim_count_axes(const struct lf_rdna_image *image)
{
   return image->num_gradients;
}

bool
sim_has_layer(const struct lf_rdna_image *image)
{
   return image->num_coordinates - (image->dimension >= LF_DIM_2D_SAMPLES) > image->num_gradients;
}
