/* SPDX-License-Identifier: MIT */

/* Conversions that arithmetic and texels share. */

#ifndef LF_LAB_SIMULATOR_STATE_NUMBERS_H
#define LF_LAB_SIMULATOR_STATE_NUMBERS_H

#include <math.h>

#include "base/bytes.h"

#define SIM_HALF_MANTISSA 10

/* As in the MODE register. */
enum sim_rounding {
   SIM_TO_NEAREST_EVEN,
   SIM_UPWARD,
   SIM_DOWNWARD,
   SIM_TOWARD_ZERO,
};

/* How two numbers compare. A condition is the set of relations for which it holds. */
enum {
   SIM_LESS = 1 << 0,
   SIM_EQUAL = 1 << 1,
   SIM_GREATER = 1 << 2,
   SIM_UNORDERED = 1 << 3,
};

#define SIM_RELATION(a, b) \
   (((a) < (b)) * SIM_LESS | ((a) == (b)) * SIM_EQUAL | ((a) > (b)) * SIM_GREATER)

static inline float
sim_float(uint32_t bits)
{
   return (union {
             uint32_t bits;
             float value;
          }){bits}
      .value;
}

static inline uint32_t
sim_float_bits(float value)
{
   return (union {
             float value;
             uint32_t bits;
          }){value}
      .bits;
}

static inline double
sim_double(uint64_t bits)
{
   return (union {
             uint64_t bits;
             double value;
          }){bits}
      .value;
}

static inline uint64_t
sim_double_bits(double value)
{
   return (union {
             double value;
             uint64_t bits;
          }){value}
      .bits;
}

/* `count` is 0 to 64. */
static inline uint64_t
sim_ones(unsigned count)
{
   return count ? UINT64_MAX >> (64 - count) : 0;
}

/* Of the low `count` bits, which is 1 to 64. */
static inline int64_t
sim_signed(uint64_t value, unsigned count)
{
   return (int64_t)(value << (64 - count)) >> (64 - count);
}

static inline int64_t
sim_clamp(int64_t value, int64_t low, int64_t high)
{
   return value < low ? low : value > high ? high : value;
}

/* A NaN gives 0. */
static inline double
sim_clamp_float(double value, double low, double high)
{
   return isnan(value) ? 0 : value <= low ? low : value > high ? high : value;
}

/* A NaN loses to a number, and -0 is less than +0. */
static inline double
sim_minimum(double a, double b)
{
   return a < b || isnan(b) || (a == b && signbit(a)) ? a : b;
}

static inline double
sim_maximum(double a, double b)
{
   return a > b || isnan(b) || (a == b && !signbit(a)) ? a : b;
}

uint64_t sim_reverse_bits(uint64_t value, unsigned count);

/* Floats with 5 bits of exponent, and a sign above them: halves, and those of 11 and 10 bits. */
float sim_widen(uint32_t bits, unsigned mantissa_bits);
uint32_t sim_narrow(float value, unsigned mantissa_bits, enum sim_rounding rounding);

/* Where a direction meets the cube. The face's coordinates are s / |major| and t / |major|. */
struct sim_cube_point {
   uint32_t face;
   float s, t, major;
};

uint32_t sim_cube_face(const float direction[3]);
struct sim_cube_point sim_project_on_face(const float direction[3], uint32_t face);

/* The other way, for coordinates from -1 to 1. */
void sim_cube_direction(uint32_t face, float s, float t, float direction[3]);

#endif
