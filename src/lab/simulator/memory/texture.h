/* SPDX-License-Identifier: MIT */

/* A texture, as its descriptor has it.
 *
 * Only image instructions can tell how texels are tiled and compressed, and they hide it. So the
 * simulator keeps them plain, from the start of the image's memory, as lf_texture_shape describes.
 */

#ifndef LF_LAB_SIMULATOR_MEMORY_TEXTURE_H
#define LF_LAB_SIMULATOR_MEMORY_TEXTURE_H

#include "lab/simulator/state/wave.h"
#include "lab/simulator/texel/format.h"

#define SIM_MAX_LEVELS 16

struct sim_texture {
   const struct sim_wave *wave;
   uint64_t address;
   struct sim_format format; /* of size 0 for a null descriptor */
   uint32_t format_number, selectors;

   /* Of the view. */
   uint32_t num_levels, num_layers, num_samples;
   uint64_t layer_size;
   struct sim_level {
      uint32_t extent[3];
      uint64_t offset;
   } levels[SIM_MAX_LEVELS];
   float min_level;
};

struct sim_texel_place {
   uint32_t position[3], layer, level, sample;
};

/* That of the current instruction. */
void sim_open_texture(const struct sim_wave *wave, struct sim_texture *texture);

/* The bytes of a texel or of its block, or NULL if the texture has no such texel. */
uint8_t *sim_locate_texel(const struct sim_texture *texture, const struct sim_texel_place *place);

/* As it is stored, before the descriptor's swizzle. All zeros if there is none. */
struct sim_texel sim_fetch_texel(const struct sim_texture *texture,
                                 const struct sim_texel_place *place);

/* How many of an instruction's coordinates are a position. A layer and a sample may follow. */
uint32_t sim_count_axes(const struct lf_rdna_image *image);
bool sim_has_layer(const struct lf_rdna_image *image);

#endif
