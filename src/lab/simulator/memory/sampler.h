/* SPDX-License-Identifier: MIT */

/* Filters a texture as Vulkan's specification describes it, in floats. The hardware has only 8 bits
 * for a weight, so its results differ a little.
 */

#ifndef LF_LAB_SIMULATOR_MEMORY_SAMPLER_H
#define LF_LAB_SIMULATOR_MEMORY_SAMPLER_H

#include "lab/simulator/memory/texture.h"

/* What one lane asks for. On a cube the position is on a face, from 0 to 1. */
struct sim_sample {
   float position[3];
   uint32_t layer;
   int32_t offsets[3];

   float level;     /* before the sampler's bias and limits */
   float min_level; /* the lane's own limit */
   float reference;
};

/* These use the current instruction's sampler, and give what the shader sees. */
struct sim_texel sim_sample(const struct sim_texture *texture, const struct sim_sample *sample);
struct sim_texel sim_gather(const struct sim_texture *texture, const struct sim_sample *sample,
                            uint32_t channel);

/* The level that is read, and the one before any limit. */
struct sim_texel sim_query_level(const struct sim_texture *texture,
                                 const struct sim_sample *sample);

#endif
