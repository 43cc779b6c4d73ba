/* SPDX-License-Identifier: MIT */

#include "lab/simulator/texel/format.h"

#include "lab/simulator/texel/blocks.h"

/* DST_SEL. */
enum {
   SELECTS_ONE = 1,
   SELECTS_X = 4,
};

/* A run of formats with one layout, whose kinds of numbers count up. */
static const struct run {
   uint8_t first, count;
   struct sim_format format;
} runs[] = {
   {1, 6, {1, {8}}},
   {7, 7, {2, {16}}},
   {14, 6, {2, {8, 8}}},
   {20, 3, {4, {32}, SIM_UINT}},
   {23, 7, {4, {16, 16}}},
   {36, 1, {4, {11, 11, 10}, SIM_UFLOAT}},
   {43, 1, {4, {10, 11, 11}, SIM_UFLOAT}},
   {44, 6, {4, {2, 10, 10, 10}}},
   {50, 6, {4, {10, 10, 10, 2}}},
   {56, 6, {4, {8, 8, 8, 8}}},
   {62, 3, {8, {32, 32}, SIM_UINT}},
   {65, 7, {8, {16, 16, 16, 16}}},
   {72, 3, {12, {32, 32, 32}, SIM_UINT}},
   {75, 3, {16, {32, 32, 32, 32}, SIM_UINT}},
   {130, 1, {4, {8, 8, 8, 8}, SIM_SRGB}},
   {132, 1, {4, {9, 9, 9}, SIM_SHARED_EXPONENT}},
   {133, 1, {2, {5, 6, 5}}},
   {140, 1, {4, {32}, SIM_CLAMPED_FLOAT}},
   {159, 1, {1, {8}, SIM_SAMPLE_MAP}},
   {161, 1, {1, {8}, SIM_SAMPLE_MAP}},
   {166, 1, {4, {32}, SIM_SAMPLE_MAP}},
   {169, 1, {8, .compression = 1}},
   {170, 1, {8, .numbers = SIM_SRGB, 1}},
   {171, 1, {16, .compression = 2}},
   {172, 1, {16, .numbers = SIM_SRGB, 2}},
   {173, 1, {16, .compression = 3}},
   {174, 1, {16, .numbers = SIM_SRGB, 3}},
   {175, 2, {8, .compression = 4}},
   {177, 2, {16, .compression = 5}},
   {179, 1, {16, .numbers = SIM_UFLOAT, 6}},
   {180, 1, {16, .numbers = SIM_FLOAT, 6}},
   {181, 1, {16, .compression = 7}},
   {182, 1, {16, .numbers = SIM_SRGB, 7}},
};

struct sim_format
sim_find_format(uint32_t number)
{
   for (const struct run *run = runs; run < runs + LF_ARRAY_SIZE(runs); run++) {
      if (number - run->first < run->count) {
         struct sim_format format = run->format;
         format.numbers += number - run->first;
         return format;
      }
   }
   return (struct sim_format){0};
}

static uint32_t
one_of(const struct sim_format *format)
{
   return sim_has_integers(format) ? 1 : sim_float_bits(1);
}

static uint32_t
read_channel(enum sim_numbers numbers, uint32_t field, unsigned bits, uint32_t word)
{
   switch (numbers) {
   case SIM_UNORM:
   case SIM_SRGB:
      return sim_float_bits((float)field / (float)sim_ones(bits));
   case SIM_SNORM:
      return sim_float_bits(fmaxf((float)sim_signed(field, bits) / (float)sim_ones(bits - 1), -1));
   case SIM_USCALED:
      return sim_float_bits((float)field);
   case SIM_SSCALED:
      return sim_float_bits((float)sim_signed(field, bits));
   case SIM_SINT:
      return sim_signed(field, bits);
   case SIM_FLOAT:
      return bits == 32 ? field : sim_float_bits(sim_widen(field, SIM_HALF_MANTISSA));
   case SIM_UFLOAT:
      return sim_float_bits(sim_widen(field, bits - 5));
   case SIM_SHARED_EXPONENT:
      return sim_float_bits(ldexpf((float)field, (int)(word >> 27) - 24));
   default:
      return field;
   }
}

static float
decode_srgb(double value)
{
   return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

struct sim_texel
sim_read_texel(const struct sim_format *format, const uint8_t *bytes, uint32_t place)
{
   struct sim_texel texel = {{0, 0, 0, one_of(format)}};
   uint32_t words[4] = {0};

   memcpy(words, bytes, format->size);
   if (format->compression) {
      float color[4] = {0, 0, 0, 1};
      sim_decompress(format, words, place, color);
      memcpy(texel.channels, color, sizeof(color));
   }

   for (unsigned i = 0, at = 0; i < 4 && format->bits[i]; at += format->bits[i++])
      texel.channels[i] =
         read_channel(format->numbers, words[at / 32] >> at % 32 & sim_ones(format->bits[i]),
                      format->bits[i], words[0]);
   for (unsigned i = 0; i < 3 && format->numbers == SIM_SRGB; i++)
      texel.channels[i] = sim_float_bits(decode_srgb(sim_float(texel.channels[i])));
   return texel;
}

/* Floats are cut toward zero, as D3D has it. */
static uint32_t
write_channel(enum sim_numbers numbers, uint32_t channel, unsigned bits)
{
   const int64_t most = sim_ones(bits), most_signed = sim_ones(bits - 1);
   const float value = sim_float(channel);

   switch (numbers) {
   case SIM_UNORM:
      return (int64_t)roundeven(sim_clamp_float(value, 0, 1) * (double)most);
   case SIM_SNORM:
      return (int64_t)roundeven(sim_clamp_float(value, -1, 1) * (double)most_signed);
   case SIM_UINT:
      return LF_MIN(channel, most);
   case SIM_SINT:
      return sim_clamp((int32_t)channel, -most_signed - 1, most_signed);
   case SIM_UFLOAT:
      return sim_narrow(value <= 0 ? 0 : value, bits - 5, SIM_TOWARD_ZERO);
   default:
      return bits == 32 ? channel : sim_narrow(value, SIM_HALF_MANTISSA, SIM_TOWARD_ZERO);
   }
}

/* The largest channel picks the exponent, which is one more if that channel rounds up to 512. */
static uint32_t
share_exponent(struct sim_texel texel)
{
   double values[3], largest = 0x1p-16;
   int exponent;

   for (unsigned i = 0; i < 3; i++) {
      values[i] = sim_clamp_float(sim_float(texel.channels[i]), 0, 511 * 0x1p7);
      largest = fmax(largest, values[i]);
   }
   const bool rounds_up = round(512 * frexp(largest, &exponent)) == 512;
   exponent += rounds_up;

   uint32_t word = (uint32_t)(exponent + 15) << 27;
   for (unsigned i = 0; i < 3; i++)
      word |= (uint32_t)round(ldexp(values[i], 9 - exponent)) << 9 * i;
   return word;
}

bool
sim_write_texel(const struct sim_format *format, uint8_t *bytes, struct sim_texel texel)
{
   const enum sim_numbers numbers = format->numbers;
   uint32_t words[4] = {0};

   if (format->compression || numbers == SIM_USCALED || numbers == SIM_SSCALED ||
       numbers == SIM_SRGB || numbers == SIM_SAMPLE_MAP)
      return false;

   if (numbers == SIM_SHARED_EXPONENT) {
      words[0] = share_exponent(texel);
   } else {
      for (unsigned i = 0, at = 0; i < 4 && format->bits[i]; at += format->bits[i++])
         words[at / 32] |=
            (write_channel(numbers, texel.channels[i], format->bits[i]) & sim_ones(format->bits[i]))
            << at % 32;
   }
   memcpy(bytes, words, format->size);
   return true;
}

struct sim_texel
sim_swizzle(const struct sim_format *format, uint32_t selectors, struct sim_texel stored)
{
   struct sim_texel seen;
   for (unsigned i = 0; i < 4; i++) {
      const uint32_t selector = selectors >> 3 * i & 7;
      seen.channels[i] = selector >= SELECTS_X     ? stored.channels[selector - SELECTS_X]
                         : selector == SELECTS_ONE ? one_of(format)
                                                   : 0;
   }
   return seen;
}

struct sim_texel
sim_unswizzle(uint32_t selectors, struct sim_texel given)
{
   struct sim_texel stored = {0};
   for (unsigned i = 4; i--;) {
      const uint32_t selector = selectors >> 3 * i & 7;
      if (selector >= SELECTS_X)
         stored.channels[selector - SELECTS_X] = given.channels[i];
   }
   return stored;
}

uint32_t
sim_narrow_channel(const struct sim_format *format, uint32_t channel)
{
   if (sim_has_integers(format))
      return write_channel(format->numbers == SIM_SINT ? SIM_SINT : SIM_UINT, channel, 16) & 0xffff;
   return sim_narrow(sim_float(channel), SIM_HALF_MANTISSA, SIM_TO_NEAREST_EVEN);
}

uint32_t
sim_widen_channel(const struct sim_format *format, uint32_t half)
{
   return read_channel(sim_has_integers(format) ? format->numbers : SIM_FLOAT, half & 0xffff, 16,
                       0);
}
