/* SPDX-License-Identifier: MIT */

/* Compressed textures, as the Khronos Data Format Specification describes them. */

#ifndef LF_LAB_SIMULATOR_TEXEL_BLOCKS_H
#define LF_LAB_SIMULATOR_TEXEL_BLOCKS_H

#include "lab/simulator/texel/format.h"

/* Sets the channels that the format has, for one of the block's 16 texels. */
void sim_decompress(const struct sim_format *format, const uint32_t block[4], uint32_t place,
                    float color[4]);

/* bptc.c */
void sim_decompress_bc6(const uint32_t block[4], uint32_t place, bool is_signed, float color[4]);
void sim_decompress_bc7(const uint32_t block[4], uint32_t place, float color[4]);

#endif
