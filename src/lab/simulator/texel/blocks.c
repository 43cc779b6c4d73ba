/* SPDX-License-Identifier: MIT */

/* BC1 to BC5. Half a block is two endpoints, and for each texel a point on the line between them.
 */

#include "lab/simulator/texel/blocks.h"

/* If its endpoints are in ascending order, BC1 has three colours and a transparent black. */
static void
read_color(const uint32_t half[2], uint32_t place, bool is_bc1, float color[4])
{
   static const uint8_t starts[] = {11, 5, 0}, most[] = {31, 63, 31};
   const uint32_t first = half[0] & 0xffff, second = half[0] >> 16,
                  index = half[1] >> 2 * place & 3;
   const bool has_three = is_bc1 && first <= second;
   const double weight = index < 2 ? index : has_three ? 0.5 : (index - 1) / 3.0;

   if (has_three && index == 3) {
      color[3] = 0;
      return;
   }
   for (unsigned i = 0; i < 3; i++)
      color[i] = (float)(((1 - weight) * (first >> starts[i] & most[i]) +
                          weight * (second >> starts[i] & most[i])) /
                         most[i]);
}

/* If its endpoints are in ascending order, the last two indices are the range's ends. */
static float
read_channel(const uint32_t half[2], uint32_t place, bool is_signed)
{
   const uint32_t index = (half[0] | (uint64_t)half[1] << 32) >> (16 + 3 * place) & 7;
   const int first = is_signed ? (int8_t)half[0] : (uint8_t)half[0];
   const int second = is_signed ? (int8_t)(half[0] >> 8) : (uint8_t)(half[0] >> 8);
   const double weight = index < 2 ? index : (index - 1) / (first > second ? 7.0 : 5.0);

   if (first <= second && index >= 6)
      return index == 7 ? 1.0f : is_signed ? -1.0f : 0.0f;
   return (float)(((1 - weight) * LF_MAX(first, -INT8_MAX) + weight * LF_MAX(second, -INT8_MAX)) /
                  (is_signed ? INT8_MAX : UINT8_MAX));
}

void
sim_decompress(const struct sim_format *format, const uint32_t block[4], uint32_t place,
               float color[4])
{
   switch (format->compression) {
   case 1:
      read_color(block, place, true, color);
      break;
   case 2:
      read_color(block + 2, place, false, color);
      color[3] = (float)(block[place / 8] >> place % 8 * 4 & 15) / 15;
      break;
   case 3:
      read_color(block + 2, place, false, color);
      color[3] = read_channel(block, place, false);
      break;
   case 4:
   case 5:
      for (size_t i = 0; i < format->size / 8; i++)
         color[i] = read_channel(block + 2 * i, place, format->numbers == SIM_SNORM);
      break;
   case 6:
      sim_decompress_bc6(block, place, format->numbers == SIM_FLOAT, color);
      break;
   default:
      sim_decompress_bc7(block, place, color);
   }
}
