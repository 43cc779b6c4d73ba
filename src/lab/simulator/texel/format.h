/* SPDX-License-Identifier: MIT */

/* The hardware's formats of texels. In a register a channel is an integer or a float. */

#ifndef LF_LAB_SIMULATOR_TEXEL_FORMAT_H
#define LF_LAB_SIMULATOR_TEXEL_FORMAT_H

#include "lab/simulator/state/numbers.h"

#define SIM_BLOCK_SIDE 4

/* In the order in which the formats of one layout are numbered. */
enum sim_numbers {
   SIM_UNORM,
   SIM_SNORM,
   SIM_USCALED,
   SIM_SSCALED,
   SIM_UINT,
   SIM_SINT,
   SIM_FLOAT,

   SIM_SRGB,
   SIM_UFLOAT,
   SIM_SHARED_EXPONENT,
   SIM_CLAMPED_FLOAT, /* a depth from 0 to 1 */
   SIM_SAMPLE_MAP,    /* FMASK, which says where each sample of a texel is stored */
};

struct sim_format {
   uint8_t size; /* of a texel or a block, in bytes. 0 if there is no such format */
   uint8_t bits[4];
   enum sim_numbers numbers;
   uint8_t compression; /* 1 to 7 for BC1 to BC7 */
};

struct sim_texel {
   uint32_t channels[4];
};

/* By its number in a descriptor. */
struct sim_format sim_find_format(uint32_t number);

static inline bool
sim_has_integers(const struct sim_format *format)
{
   return format->numbers == SIM_UINT || format->numbers == SIM_SINT ||
          format->numbers == SIM_SAMPLE_MAP;
}

/* `place` is which texel of a compressed block, row by row. */
struct sim_texel sim_read_texel(const struct sim_format *format, const uint8_t *bytes,
                                uint32_t place);

/* Returns false if the format cannot be written. */
bool sim_write_texel(const struct sim_format *format, uint8_t *bytes, struct sim_texel texel);

/* From the stored channels to the shader's by a descriptor's DST_SEL fields, and back. */
struct sim_texel sim_swizzle(const struct sim_format *format, uint32_t selectors,
                             struct sim_texel stored);
struct sim_texel sim_unswizzle(uint32_t selectors, struct sim_texel given);

/* For D16, with which a register holds two channels. */
uint32_t sim_narrow_channel(const struct sim_format *format, uint32_t channel);
uint32_t sim_widen_channel(const struct sim_format *format, uint32_t half);

#endif
