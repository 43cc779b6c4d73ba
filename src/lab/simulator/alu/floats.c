/* SPDX-License-Identifier: MIT */

/* The kernels of vector instructions on floats. They round as the host is set to.
 *
 * Reciprocals, roots and transcendental functions are worked out in doubles and then rounded. The
 * hardware's own may differ from that in the last bits.
 */

#include <float.h>

#include "lab/simulator/alu/kernel.h"

#define X32 sim_float(a)
#define Y32 sim_float(b)
#define Z32 sim_float(c)
#define X64 sim_double(sim_wide(o->in[0], lane))
#define Y64 sim_double(sim_wide(o->in[1], lane))
#define Z64 sim_double(sim_wide(o->in[2], lane))

/* Rounds so that the last bit says whether anything was lost. Rounding that to a half is then as
 * good as rounding the double.
 */
static float
round_to_odd(double value)
{
   const float near = (float)value;
   if (near == value || isnan(value))
      return near;
   return sim_float((sim_float_bits(near) - (fabsf(near) > fabs(value))) | 1);
}

static double
fraction(double value, double most)
{
   const double rest = value - floor(value);
   return rest > most ? most : rest;
}

static double
mantissa(double value)
{
   return isfinite(value) ? frexp(value, &(int){0}) : value;
}

static int
exponent(double value)
{
   int power = 0;
   if (isfinite(value))
      frexp(value, &power);
   return power;
}

/* The argument is in turns. It is brought within a quarter turn, so that the zeros are exact. */
static double
sine(double turns)
{
   const double rest = remainder(turns, 1);
   return sin(2 * M_PI * (fabs(rest) > 0.25 ? copysign(0.5, rest) - rest : rest));
}

static double
cosine(double turns)
{
   return sine(0.25 - fabs(remainder(turns, 1)));
}

static double
median(double x, double y, double z)
{
   if (isnan(x) || isnan(y) || isnan(z))
      return sim_minimum(sim_minimum(x, y), z);
   return sim_maximum(sim_minimum(x, y), sim_minimum(sim_maximum(x, y), z));
}

static struct sim_cube_point
cube(float x, float y, float z)
{
   const float direction[] = {x, y, z};
   return sim_project_on_face(direction, sim_cube_face(direction));
}

static int
biased_exponent(float value)
{
   return (int)(sim_float_bits(value) >> 23 & 0xff);
}

/* The cases are in the order of the ISA's guide. */
static float
scale_operand(float value, float below, float above, bool *is_scaled)
{
   const bool has_tiny_quotient = biased_exponent(above) - biased_exponent(below) <= -96;
   const bool has_tiny_reciprocal = biased_exponent(below) >= 253;

   *is_scaled = has_tiny_quotient || biased_exponent(above) - biased_exponent(below) >= 96;
   if (*is_scaled && !has_tiny_quotient)
      return value == below ? ldexpf(value, 64) : value;
   if (!biased_exponent(below))
      return ldexpf(value, 64);
   if (has_tiny_reciprocal)
      return !has_tiny_quotient || value == below ? ldexpf(value, -64) : value;
   if (has_tiny_quotient)
      return value == above ? ldexpf(value, 64) : value;
   return biased_exponent(above) <= 23 ? ldexpf(value, 64) : value;
}

static float
fix_quotient(float quotient, float below, float above)
{
   const bool is_ordinary = isfinite(below) && isfinite(above) && below != 0 && above != 0;

   if (!is_ordinary)
      return above / below;
   if (biased_exponent(above) - biased_exponent(below) < -150)
      quotient = 0;
   return copysignf(isnan(quotient) ? INFINITY : quotient, above * below);
}

static float
half(uint32_t pair, unsigned index)
{
   return sim_widen(pair >> 16 * index & 0xffff, SIM_HALF_MANTISSA);
}

static uint32_t
to_integer(double value, double low, double high)
{
   return (int64_t)sim_clamp_float(value, low, high);
}

static uint32_t
pack(uint32_t low, uint32_t high)
{
   return (low & 0xffff) | high << 16;
}

static uint32_t
normalize(float value, double low, double scale)
{
   return (int32_t)roundeven(sim_clamp_float(value, low, 1) * scale);
}

static uint32_t
flush_half(uint32_t bits, bool keeps_denormals)
{
   return keeps_denormals || bits & 0x7c00 ? bits : bits & 0x8000;
}

static uint32_t
truncate_to_half(float value, bool keeps_denormals)
{
   return flush_half(sim_narrow(value, SIM_HALF_MANTISSA, SIM_TOWARD_ZERO), keeps_denormals);
}

/* clang-format off */
/* For floats and for halves. */
#define SHARED(X)                                                            \
   X(add, 0, X32 + Y32)                                                      \
   X(sub, 0, X32 - Y32)                                                      \
   X(subrev, 0, Y32 - X32)                                                   \
   X(mul, 0, X32 * Y32)                                                      \
   X(min, 0, sim_minimum(X32, Y32))                                          \
   X(max, 0, sim_maximum(X32, Y32))                                          \
   X(min3, 0, sim_minimum(sim_minimum(X32, Y32), Z32))                       \
   X(max3, 0, sim_maximum(sim_maximum(X32, Y32), Z32))                       \
   X(med3, 0, median(X32, Y32, Z32))                                         \
   X(floor, 0, floorf(X32))                                                  \
   X(ceil, 0, ceilf(X32))                                                    \
   X(trunc, 0, truncf(X32))                                                  \
   X(rndne, 0, roundevenf(X32))                                              \
   X(frexp_mant, 0, mantissa(X32))                                           \
   X(rcp, SIM_ALWAYS_FLUSHES, 1 / X32)                                       \
   X(sqrt, SIM_ALWAYS_FLUSHES, sqrtf(X32))                                   \
   X(rsq, SIM_ALWAYS_FLUSHES, 1 / sqrt((double)X32))                         \
   X(exp, SIM_ALWAYS_FLUSHES, exp2((double)X32))                             \
   X(log, SIM_ALWAYS_FLUSHES, log2((double)X32))                             \
   X(sin, 0, sine(X32))                                                      \
   X(cos, 0, cosine(X32))

#define FLOATS(X)                                                            \
   X(v_fma_f32, fmaf(X32, Y32, Z32))                                         \
   X(v_fma_f16, round_to_odd(fma((double)X32, Y32, Z32)))                    \
   X(v_mul_legacy_f32, X32 == 0 || Y32 == 0 ? 0 : X32 * Y32)                 \
   X(v_fma_legacy_f32, X32 == 0 || Y32 == 0 ? 0 + Z32 : fmaf(X32, Y32, Z32)) \
   X(v_mad_f32, X32 * Y32 + Z32)                                             \
   X(v_div_fmas_f32, ldexpf(fmaf(X32, Y32, Z32),                             \
                            !(o->mask_in >> lane & 1) ? 0 : fabsf(Z32) < 1 ? -64 : 64)) \
   X(v_div_fixup_f32, fix_quotient(X32, Y32, Z32))                           \
   X(v_fract_f32, fraction(X32, 1 - 0x1p-24))                                \
   X(v_fract_f16, fraction(X32, 1 - 0x1p-11))                                \
   X(v_ldexp_f32, ldexpf(X32, (int32_t)b))                                   \
   X(v_ldexp_f16, ldexpf(X32, sim_clamp((int16_t)b, -64, 64)))               \
   X(v_cubeid_f32, cube(X32, Y32, Z32).face)                                 \
   X(v_cubesc_f32, cube(X32, Y32, Z32).s)                                    \
   X(v_cubetc_f32, cube(X32, Y32, Z32).t)                                    \
   X(v_cubema_f32, 2 * cube(X32, Y32, Z32).major)                            \
   X(v_dot2_f32_f16, (double)half(a, 0) * half(b, 0) + (double)half(a, 1) * half(b, 1) + Z32) \
   X(v_cvt_f32_f16, X32)                                                     \
   X(v_cvt_f16_f32, X32)                                                     \
   X(v_cvt_f32_f64, X64)                                                     \
   X(v_cvt_f32_i32, (int32_t)a)                                              \
   X(v_cvt_f32_u32, a)                                                       \
   X(v_cvt_f16_i16, (int16_t)a)                                              \
   X(v_cvt_f16_u16, (uint16_t)a)                                             \
   X(v_cvt_f32_ubyte0, a & 0xff)                                             \
   X(v_cvt_f32_ubyte1, a >> 8 & 0xff)                                        \
   X(v_cvt_f32_ubyte2, a >> 16 & 0xff)                                       \
   X(v_cvt_f32_ubyte3, a >> 24)

#define DOUBLES(X)                                                           \
   X(v_add_f64, X64 + Y64)                                                   \
   X(v_mul_f64, X64 * Y64)                                                   \
   X(v_fma_f64, fma(X64, Y64, Z64))                                          \
   X(v_min_f64, sim_minimum(X64, Y64))                                       \
   X(v_max_f64, sim_maximum(X64, Y64))                                       \
   X(v_floor_f64, floor(X64))                                                \
   X(v_ceil_f64, ceil(X64))                                                  \
   X(v_trunc_f64, trunc(X64))                                                \
   X(v_rndne_f64, roundeven(X64))                                            \
   X(v_fract_f64, fraction(X64, 1 - DBL_EPSILON / 2))                        \
   X(v_frexp_mant_f64, mantissa(X64))                                        \
   X(v_ldexp_f64, ldexp(X64, (int32_t)b))                                    \
   X(v_rcp_f64, 1 / X64)                                                     \
   X(v_sqrt_f64, sqrt(X64))                                                  \
   X(v_rsq_f64, 1 / sqrt(X64))                                               \
   X(v_cvt_f64_f32, X32)                                                     \
   X(v_cvt_f64_i32, (int32_t)a)                                              \
   X(v_cvt_f64_u32, a)

#define WORDS(X)                                                             \
   X(v_cvt_i32_f32, to_integer(X32, INT32_MIN, INT32_MAX))                   \
   X(v_cvt_u32_f32, to_integer(X32, 0, UINT32_MAX))                          \
   X(v_cvt_i32_f64, to_integer(X64, INT32_MIN, INT32_MAX))                   \
   X(v_cvt_u32_f64, to_integer(X64, 0, UINT32_MAX))                          \
   X(v_cvt_i16_f16, to_integer(X32, INT16_MIN, INT16_MAX))                   \
   X(v_cvt_u16_f16, to_integer(X32, 0, UINT16_MAX))                          \
   X(v_cvt_flr_i32_f32, to_integer(floorf(X32), INT32_MIN, INT32_MAX))       \
   X(v_cvt_rpi_i32_f32, to_integer(floor(X32 + 0.5), INT32_MIN, INT32_MAX))  \
   X(v_frexp_exp_i32_f32, exponent(X32))                                     \
   X(v_frexp_exp_i32_f64, exponent(X64))                                     \
   X(v_cvt_pk_u8_f32, (c & ~(0xffu << b % 4 * 8)) | to_integer(rintf(X32), 0, UINT8_MAX) << b % 4 * 8) \
   X(v_cvt_pknorm_i16_f32, pack(normalize(X32, -1, INT16_MAX), normalize(Y32, -1, INT16_MAX)))         \
   X(v_cvt_pknorm_u16_f32, pack(normalize(X32, 0, UINT16_MAX), normalize(Y32, 0, UINT16_MAX)))         \
   X(v_cvt_pkrtz_f16_f32, pack(truncate_to_half(X32, o->keeps_half_denormals),                         \
                               truncate_to_half(Y32, o->keeps_half_denormals)))
/* clang-format on */

#define DEFINE_FLOAT(name, value)         SIM_KERNEL(name, d = sim_float_bits((float)(value)))
#define DEFINE_SHARED(stem, flags, value) DEFINE_FLOAT(v_##stem, value)
#define DEFINE_WORD(name, value)          SIM_KERNEL(name, d = (value))
#define DEFINE_DOUBLE(name, value)                                          \
   SIM_KERNEL(name, const uint64_t wide = sim_double_bits(value); d = wide; \
              o->out[1][lane] = wide >> 32)

SHARED(DEFINE_SHARED)
FLOATS(DEFINE_FLOAT)
DOUBLES(DEFINE_DOUBLE)
WORDS(DEFINE_WORD)
SIM_KERNEL(v_pack_b32_f16,
           d = pack(flush_half(a, o->keeps_half_denormals), flush_half(b, o->keeps_half_denormals)))

SIM_KERNEL(v_div_scale_f32, bool is_scaled;
           d = sim_float_bits(scale_operand(X32, Y32, Z32, &is_scaled));
           o->mask_out |= (uint64_t)is_scaled << lane)

#define ROW(name, value) {#name, name},
#define SHARED_ROWS(stem, flags, value) \
   {"v_" #stem "_f32", v_##stem, flags}, {"v_" #stem "_f16", v_##stem},

/* clang-format off */
static const struct sim_kernel kernels[] = {
   SHARED(SHARED_ROWS)
   FLOATS(ROW)
   DOUBLES(ROW)
   WORDS(ROW)
   {"v_pack_b32_f16", v_pack_b32_f16, SIM_TAKES_BITS},
   {"v_rcp_iflag_f32", v_rcp, SIM_ALWAYS_FLUSHES},
   {"v_frexp_exp_i16_f16", v_frexp_exp_i32_f32},
   {"v_cvt_pknorm_i16_f16", v_cvt_pknorm_i16_f32},
   {"v_cvt_pknorm_u16_f16", v_cvt_pknorm_u16_f32},
   {"v_dot2c_f32_f16", v_dot2_f32_f16},
   {"v_fmac_legacy_f32", v_fma_legacy_f32},
   {"v_div_scale_f32", v_div_scale_f32},
   {"v_mac_f32", v_mad_f32},
   {"v_madmk_f32", v_mad_f32},
   {"v_madak_f32", v_mad_f32},
   {"v_fmac_f32", v_fma_f32},
   {"v_fmaak_f32", v_fma_f32},
   {"v_fmamk_f32", v_fma_f32},
   {"v_fma_mix_f32", v_fma_f32},
   {"v_fmac_f16", v_fma_f16},
   {"v_fmaak_f16", v_fma_f16},
   {"v_fmamk_f16", v_fma_f16},
   {"v_fma_mixlo_f16", v_fma_f16},
   {"v_fma_mixhi_f16", v_fma_f16},
   {"v_pk_fma_f16", v_fma_f16},
   {"v_pk_fmac_f16", v_fma_f16},
   {"v_pk_add_f16", v_add},
   {"v_pk_mul_f16", v_mul},
   {"v_pk_min_f16", v_min},
   {"v_pk_max_f16", v_max},
};
/* clang-format on */

const struct sim_kernel *
sim_find_float_kernel(const char *name)
{
   return SIM_FIND_ROW(kernels, name);
}
