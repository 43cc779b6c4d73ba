/* SPDX-License-Identifier: MIT */

/* The kernels of vector instructions on integers. */

#include <stdlib.h>

#include "lab/simulator/alu/kernel.h"

#define I16(value) sim_signed(value, 16)
#define I24(value) sim_signed(value, 24)
#define I32(value) sim_signed(value, 32)
#define U16(value) ((int64_t)((value)&0xffff))
#define U24(value) ((int64_t)((value)&0xffffff))
#define U32(value) ((int64_t)(value))

static int64_t
least(int64_t a, int64_t b)
{
   return a < b ? a : b;
}

static int64_t
most(int64_t a, int64_t b)
{
   return a > b ? a : b;
}

static int64_t
median(int64_t a, int64_t b, int64_t c)
{
   return sim_clamp(c, least(a, b), most(a, b));
}

static uint32_t
byte(uint64_t value, unsigned index)
{
   return value >> 8 * index & 0xff;
}

static uint32_t
permute_bytes(uint64_t bytes, uint32_t selectors)
{
   uint32_t result = 0;
   for (unsigned i = 0; i < 4; i++) {
      const uint32_t selector = byte(selectors, i);
      if (selector < 8)
         result |= byte(bytes, selector) << 8 * i;
      else if (selector < 12 ? bytes >> (16 * (selector - 8) + 15) & 1 : selector > 12)
         result |= 0xffu << 8 * i;
   }
   return result;
}

static uint32_t
average_bytes(uint32_t a, uint32_t b, uint32_t roundings)
{
   uint32_t result = 0;
   for (unsigned i = 0; i < 4; i++)
      result |= (byte(a, i) + byte(b, i) + byte(roundings, i) % 2) / 2 << 8 * i;
   return result;
}

static int64_t
dot(uint32_t a, uint32_t b, unsigned bits, bool is_signed)
{
   int64_t sum = 0;
   for (unsigned at = 0; at < 32; at += bits)
      sum += is_signed ? sim_signed(a >> at, bits) * sim_signed(b >> at, bits)
                       : (int64_t)((a >> at & sim_ones(bits)) * (b >> at & sim_ones(bits)));
   return sum;
}

/* A masked sum leaves out the bytes whose reference is 0. */
static int64_t
sum_differences(uint32_t bytes, uint32_t reference, bool is_masked)
{
   int64_t sum = 0;
   for (unsigned i = 0; i < 4; i++) {
      if (!is_masked || byte(reference, i))
         sum += abs((int)byte(bytes, i) - (int)byte(reference, i));
   }
   return sum;
}

static uint32_t
pack(int64_t a, int64_t b, int64_t low, int64_t high)
{
   return U16(sim_clamp(a, low, high)) | U16(sim_clamp(b, low, high)) << 16;
}

#define JOINED   ((uint64_t)a << 32 | b)
#define MASK_BIT (o->mask_in >> lane & 1)
#define WIDE(i)  sim_wide(o->in[i], lane)

/* clang-format off */
#define WORDS(X)                                                                  \
   X(v_mov_b32, a)                                                                \
   X(v_not_b32, ~a)                                                               \
   X(v_and_b32, a & b)                                                            \
   X(v_or_b32, a | b)                                                             \
   X(v_xor_b32, a ^ b)                                                            \
   X(v_xnor_b32, ~(a ^ b))                                                        \
   X(v_and_or_b32, (a & b) | c)                                                   \
   X(v_or3_b32, a | b | c)                                                        \
   X(v_xor3_b32, a ^ b ^ c)                                                       \
   X(v_xad_u32, (a ^ b) + c)                                                      \
   X(v_add3_u32, a + b + c)                                                       \
   X(v_add_lshl_u32, (a + b) << c % 32)                                           \
   X(v_lshl_add_u32, (a << b % 32) + c)                                           \
   X(v_lshl_or_b32, a << b % 32 | c)                                              \
   X(v_mul_lo_u32, a * b)                                                         \
   X(v_mul_lo_u16, a * b)                                                         \
   X(v_mul_hi_u32, (uint64_t)a * b >> 32)                                         \
   X(v_mul_hi_i32, I32(a) * I32(b) >> 32)                                         \
   X(v_mul_hi_u32_u24, U24(a) * U24(b) >> 32)                                     \
   X(v_mul_hi_i32_i24, I24(a) * I24(b) >> 32)                                     \
   X(v_lshlrev_b32, b << a % 32)                                                  \
   X(v_lshrrev_b32, b >> a % 32)                                                  \
   X(v_ashrrev_i32, (int32_t)b >> a % 32)                                         \
   X(v_lshlrev_b16, b << a % 16)                                                  \
   X(v_lshrrev_b16, U16(b) >> a % 16)                                             \
   X(v_ashrrev_i16, I16(b) >> a % 16)                                             \
   X(v_bfe_u32, a >> b % 32 & ((1u << c % 32) - 1))                               \
   X(v_bfe_i32, c % 32 ? sim_signed(I32(a) >> b % 32, c % 32) : 0)                \
   X(v_bfi_b32, (a & b) | (~a & c))                                               \
   X(v_bfm_b32, sim_ones(a % 32) << b % 32)                                       \
   X(v_bfrev_b32, sim_reverse_bits(a, 32))                                        \
   X(v_bcnt_u32_b32, __builtin_popcount(a) + b)                                   \
   X(v_mbcnt_lo_u32_b32, __builtin_popcountll(a & sim_ones(lane)) + b)            \
   X(v_mbcnt_hi_u32_b32, __builtin_popcountll((uint64_t)a << 32 & sim_ones(lane)) + b) \
   X(v_ffbl_b32, __builtin_ffs(a) - 1)                                            \
   X(v_ffbh_u32, sim_leading_zeros(a, 32))                                        \
   X(v_ffbh_i32, sim_leading_signs(a, 32))                                        \
   X(v_alignbit_b32, JOINED >> c % 32)                                            \
   X(v_alignbyte_b32, JOINED >> c % 4 * 8)                                        \
   X(v_perm_b32, permute_bytes(JOINED, c))                                        \
   X(v_lerp_u8, average_bytes(a, b, c))                                           \
   X(v_cvt_pk_u16_u32, pack(a, b, 0, UINT16_MAX))                                 \
   X(v_cvt_pk_i16_i32, pack(I32(a), I32(b), INT16_MIN, INT16_MAX))                \
   EXTREMES(X, u32, U32) EXTREMES(X, i32, I32) EXTREMES(X, u16, U16) EXTREMES(X, i16, I16)

#define EXTREMES(X, type, AS)                                                     \
   X(v_min_##type, least(AS(a), AS(b)))                                           \
   X(v_max_##type, most(AS(a), AS(b)))                                            \
   X(v_min3_##type, least(least(AS(a), AS(b)), AS(c)))                            \
   X(v_max3_##type, most(most(AS(a), AS(b)), AS(c)))                              \
   X(v_med3_##type, median(AS(a), AS(b), AS(c)))

/* The exact result, and the range that `clamp` keeps it in. */
#define SATURATING(X)                                                             \
   X(v_add_nc_u32, U32(a) + b, 0, UINT32_MAX)                                     \
   X(v_sub_nc_u32, U32(a) - b, 0, UINT32_MAX)                                     \
   X(v_subrev_nc_u32, U32(b) - a, 0, UINT32_MAX)                                  \
   X(v_add_nc_i32, I32(a) + I32(b), INT32_MIN, INT32_MAX)                         \
   X(v_sub_nc_i32, I32(a) - I32(b), INT32_MIN, INT32_MAX)                         \
   X(v_add_nc_u16, U16(a) + U16(b), 0, UINT16_MAX)                                \
   X(v_sub_nc_u16, U16(a) - U16(b), 0, UINT16_MAX)                                \
   X(v_add_nc_i16, I16(a) + I16(b), INT16_MIN, INT16_MAX)                         \
   X(v_sub_nc_i16, I16(a) - I16(b), INT16_MIN, INT16_MAX)                         \
   X(v_mul_u32_u24, U24(a) * U24(b), 0, UINT32_MAX)                               \
   X(v_mul_i32_i24, I24(a) * I24(b), INT32_MIN, INT32_MAX)                        \
   X(v_mad_u32_u24, U24(a) * U24(b) + c, 0, UINT32_MAX)                           \
   X(v_mad_i32_i24, I24(a) * I24(b) + I32(c), INT32_MIN, INT32_MAX)               \
   X(v_mad_u32_u16, U16(a) * U16(b) + c, 0, UINT32_MAX)                           \
   X(v_mad_i32_i16, I16(a) * I16(b) + I32(c), INT32_MIN, INT32_MAX)               \
   X(v_mad_u16, U16(a) * U16(b) + U16(c), 0, UINT16_MAX)                          \
   X(v_mad_i16, I16(a) * I16(b) + I16(c), INT16_MIN, INT16_MAX)                   \
   X(v_dot2_u32_u16, dot(a, b, 16, false) + c, 0, UINT32_MAX)                     \
   X(v_dot2_i32_i16, dot(a, b, 16, true) + I32(c), INT32_MIN, INT32_MAX)          \
   X(v_dot4_u32_u8, dot(a, b, 8, false) + c, 0, UINT32_MAX)                       \
   X(v_dot4_i32_i8, dot(a, b, 8, true) + I32(c), INT32_MIN, INT32_MAX)            \
   X(v_sad_u32, llabs(U32(a) - b) + c, 0, UINT32_MAX)                             \
   X(v_sad_u8, sum_differences(a, b, false) + c, 0, UINT32_MAX)                   \
   X(v_msad_u8, sum_differences(a, b, true) + c, 0, UINT32_MAX)

/* Bit 32 of the exact result is the carry or the borrow, at which `clamp` saturates. */
#define CARRYING(X)                                                               \
   X(v_add_co_u32, U32(a) + b)                                                    \
   X(v_sub_co_u32, U32(a) - b)                                                    \
   X(v_subrev_co_u32, U32(b) - a)                                                 \
   X(v_add_co_ci_u32, U32(a) + b + MASK_BIT)                                      \
   X(v_sub_co_ci_u32, U32(a) - b - MASK_BIT)                                      \
   X(v_subrev_co_ci_u32, U32(b) - a - MASK_BIT)

#define WIDE_WORDS(X)                                                             \
   X(v_lshlrev_b64, WIDE(1) << a % 64)                                            \
   X(v_lshrrev_b64, WIDE(1) >> a % 64)                                            \
   X(v_ashrrev_i64, (int64_t)WIDE(1) >> a % 64)                                   \
   X(v_mad_u64_u32, multiply_add(o, lane, (uint64_t)a * b, false))                \
   X(v_mad_i64_i32, multiply_add(o, lane, I32(a) * I32(b), true))
/* clang-format on */

/* The lane's bit of the mask is bit 64 of the exact sum. */
static uint64_t
multiply_add(struct sim_operands *o, size_t lane, uint64_t product, bool is_signed)
{
   const uint64_t addend = WIDE(2), sum = product + addend;
   o->mask_out |= ((sum < addend) ^ (is_signed ? (product ^ addend) >> 63 : 0)) << lane;
   return sum;
}

#define DEFINE_WORD(name, value) SIM_KERNEL(name, d = (value))
#define DEFINE_SATURATING(name, exact, low, high)              \
   SIM_KERNEL(name##_clamped, d = sim_clamp(exact, low, high)) \
   SIM_KERNEL(name##_wrapped, d = (exact))                     \
   static void name(struct sim_operands *o)                    \
   {                                                           \
      (o->clamps ? name##_clamped : name##_wrapped)(o);        \
   }
#define DEFINE_CARRYING(name, exact)                               \
   SIM_KERNEL(name, const int64_t sum = (exact);                   \
              d = o->clamps ? sim_clamp(sum, 0, UINT32_MAX) : sum; \
              o->mask_out |= (uint64_t)(sum >> 32 & 1) << lane)
#define DEFINE_WIDE(name, value) \
   SIM_KERNEL(name, const uint64_t wide = (value); d = wide; o->out[1][lane] = wide >> 32)

WORDS(DEFINE_WORD)
SATURATING(DEFINE_SATURATING)
CARRYING(DEFINE_CARRYING)
WIDE_WORDS(DEFINE_WIDE)
SIM_KERNEL(v_cndmask_b32, d = a ^ ((a ^ b) & -MASK_BIT))

/* Four masked sums, each one byte further into the first source. */
static void
v_mqsad_u32_u8(struct sim_operands *o)
{
   sim_foreach_lane(lane, o->lanes) {
      uint32_t sums[4];
      for (unsigned i = 0; i < 4; i++)
         sums[i] = sum_differences(WIDE(0) >> 8 * i, o->in[1][0][lane], true) + o->in[2][i][lane];
      for (unsigned i = 0; i < 4; i++)
         o->out[i][lane] = sums[i];
   }
}

#define ROW(name, ...)            {#name, name},
#define SATURATING_ROW(name, ...) {#name, name, SIM_SATURATES},

/* clang-format off */
static const struct sim_kernel kernels[] = {
   {"v_cndmask_b32", v_cndmask_b32, SIM_TAKES_BITS},
   WORDS(ROW)
   SATURATING(SATURATING_ROW)
   CARRYING(SATURATING_ROW)
   WIDE_WORDS(ROW)
   {"v_mqsad_u32_u8", v_mqsad_u32_u8},
   {"v_dot4c_i32_i8", v_dot4_i32_i8},
   {"v_pk_add_u16", v_add_nc_u16, SIM_SATURATES},
   {"v_pk_sub_u16", v_sub_nc_u16, SIM_SATURATES},
   {"v_pk_add_i16", v_add_nc_i16, SIM_SATURATES},
   {"v_pk_sub_i16", v_sub_nc_i16, SIM_SATURATES},
   {"v_pk_mad_u16", v_mad_u16, SIM_SATURATES},
   {"v_pk_mad_i16", v_mad_i16, SIM_SATURATES},
   {"v_pk_mul_lo_u16", v_mul_lo_u16},
   {"v_pk_lshlrev_b16", v_lshlrev_b16},
   {"v_pk_lshrrev_b16", v_lshrrev_b16},
   {"v_pk_ashrrev_i16", v_ashrrev_i16},
   {"v_pk_min_u16", v_min_u16},
   {"v_pk_max_u16", v_max_u16},
   {"v_pk_min_i16", v_min_i16},
   {"v_pk_max_i16", v_max_i16},
};
/* clang-format on */

const struct sim_kernel *
sim_find_integer_kernel(const char *name)
{
   return SIM_FIND_ROW(kernels, name);
}
