/* SPDX-License-Identifier: MIT */

#include "lab/simulator/state/numbers.h"

#define FLOAT_MANTISSA 23
#define FLOAT_INFINITY 0x7f800000u
#define SMALL_EXPONENT 5

/* How much larger a float's bias is. */
#define BIAS_DIFFERENCE (127 - 15)

uint64_t
sim_reverse_bits(uint64_t value, unsigned count)
{
   uint64_t reversed = 0;
   for (unsigned i = 0; i < count; i++)
      reversed = reversed << 1 | (value >> i & 1);
   return reversed;
}

float
sim_widen(uint32_t bits, unsigned mantissa_bits)
{
   const uint32_t sign = bits >> (mantissa_bits + SMALL_EXPONENT) << 31;
   const uint32_t exponent = bits >> mantissa_bits & 31, mantissa = bits & sim_ones(mantissa_bits);

   if (!exponent)
      return sim_float(sign | sim_float_bits((float)mantissa / (float)(1 << (14 + mantissa_bits))));
   return sim_float(
      sign | mantissa << (FLOAT_MANTISSA - mantissa_bits) |
      (exponent == 31 ? FLOAT_INFINITY : (exponent + BIAS_DIFFERENCE) << FLOAT_MANTISSA));
}

uint32_t
sim_narrow(float value, unsigned mantissa_bits, enum sim_rounding rounding)
{
   const uint32_t bits = sim_float_bits(value), infinity = 31 << mantissa_bits;
   const uint32_t sign = bits >> 31 << (mantissa_bits + SMALL_EXPONENT);

   if (isnan(value))
      return infinity | 1 << (mantissa_bits - 1);
   if (isinf(value))
      return sign | infinity;

   /* The result's exponent is at least 1. A denormal has that one, and loses more bits. */
   const int32_t own = bits >> FLOAT_MANTISSA & 0xff, exponent = LF_MAX(own - BIAS_DIFFERENCE, 1);
   const uint32_t lost =
      LF_MIN(FLOAT_MANTISSA - mantissa_bits + exponent + BIAS_DIFFERENCE - own, 31);
   const uint32_t significand = (bits & sim_ones(FLOAT_MANTISSA)) | (own != 0) << FLOAT_MANTISSA;
   const uint32_t kept = significand >> lost, rest = significand & sim_ones(lost);

   assert(lost);
   const bool is_nearest = rounding == SIM_TO_NEAREST_EVEN;
   const bool is_away = rounding == (sign ? SIM_DOWNWARD : SIM_UPWARD);
   const bool goes_up = is_nearest ? rest + (kept & 1) > 1u << (lost - 1) : is_away && rest;
   const uint32_t magnitude = ((exponent - 1) << mantissa_bits) + kept + goes_up;
   return sign | LF_MIN(magnitude, infinity - !(is_nearest || is_away));
}

/* By face: the axes that s and t follow, and their signs. */
static const struct {
   uint8_t s, t;
   int8_t s_sign, t_sign;
} faces[] = {{2, 1, -1, -1}, {2, 1, 1, -1}, {0, 2, 1, 1},
             {0, 2, 1, -1},  {0, 1, 1, -1}, {0, 1, -1, -1}};

uint32_t
sim_cube_face(const float direction[3])
{
   const float x = fabsf(direction[0]), y = fabsf(direction[1]), z = fabsf(direction[2]);
   const uint32_t axis = z >= x && z >= y ? 2 : y >= x;
   return 2 * axis + (direction[axis] < 0);
}

struct sim_cube_point
sim_project_on_face(const float direction[3], uint32_t face)
{
   return (struct sim_cube_point){face, faces[face].s_sign * direction[faces[face].s],
                                  faces[face].t_sign * direction[faces[face].t],
                                  direction[face / 2]};
}

void
sim_cube_direction(uint32_t face, float s, float t, float direction[3])
{
   direction[face / 2] = face % 2 ? -1 : 1;
   direction[faces[face].s] = faces[face].s_sign * s;
   direction[faces[face].t] = faces[face].t_sign * t;
}
