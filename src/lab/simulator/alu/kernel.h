/* SPDX-License-Identifier: MIT */

/* A kernel is the arithmetic of a vector instruction, without its modifiers:
 *
 *    registers --> DPP --> byte or half --> abs, neg --> flush, widen a half --+
 *                                                                           kernel
 *    registers <-- byte or half <-- narrow, flush <-- clamp <-- omod <---------+
 *
 * So one kernel serves halves and floats: a float has over twice a half's bits, and rounding twice
 * then gives the same result as rounding once. A packed instruction runs a kernel for each half.
 */

#ifndef LF_LAB_SIMULATOR_ALU_KERNEL_H
#define LF_LAB_SIMULATOR_ALU_KERNEL_H

#include "lab/simulator/state/numbers.h"
#include "lab/simulator/state/wave.h"

#define SIM_MAX_SOURCES 3

struct sim_operands {
   const struct sim_lanes *lanes;

   /* A value of 64 bits is two vectors, the low one first. */
   sim_vector *in[SIM_MAX_SOURCES], *out;
   uint64_t mask_in, mask_out;

   uint32_t condition; /* of a comparison */
   bool clamps, keeps_half_denormals;
};

enum sim_kernel_flags {
   SIM_TAKES_BITS = 1 << 0,     /* its sources are neither flushed nor widened */
   SIM_ALWAYS_FLUSHES = 1 << 1, /* whatever the mode */
   SIM_SATURATES = 1 << 2,      /* it clamps its integer result itself */
};

struct sim_kernel {
   const char *name;
   void (*run)(struct sim_operands *o);
   uint32_t flags;
};

/* By an instruction's name. NULL if there is none. */
const struct sim_kernel *sim_find_integer_kernel(const char *name);
const struct sim_kernel *sim_find_float_kernel(const char *name);
const struct sim_kernel *sim_find_comparison(const char *name);

/* The relations for which a comparison holds, by the second word of a name like "cmp_lt_u32". */
uint32_t sim_condition_of(const char *name);

/* Fills in the first source as DPP has it, and returns the lanes that are then written. */
uint64_t sim_apply_dpp(const struct sim_wave *wave, const struct lf_rdna_instr *instr,
                       sim_vector moved);

static inline uint64_t
sim_wide(sim_vector *pair, size_t lane)
{
   return pair[0][lane] | (uint64_t)pair[1][lane] << 32;
}

static inline void
sim_set_wide(sim_vector *pair, size_t lane, uint64_t value)
{
   pair[0][lane] = value;
   pair[1][lane] = value >> 32;
}

/* Of a number with `n` bits. All ones if there is no other bit. */
static inline uint32_t
sim_leading_zeros(uint64_t value, unsigned n)
{
   return value ? __builtin_clzll(value) - (64 - n) : UINT32_MAX;
}

static inline uint32_t
sim_leading_signs(uint64_t value, unsigned n)
{
   return sim_leading_zeros(value >> (n - 1) ? ~value & sim_ones(n) : value, n);
}

/* Defines a kernel. In its statement, a, b and c are the low words of a lane's sources, and d that
 * of its result.
 */
#define SIM_KERNEL(name, ...)                                                      \
   static void name(struct sim_operands *o)                                        \
   {                                                                               \
      const uint32_t *first = *o->in[0], *second = *o->in[1], *third = *o->in[2];  \
      uint32_t *result = *o->out;                                                  \
      sim_foreach_lane(lane, o->lanes) {                                           \
         __attribute__((unused)) const uint32_t a = first[lane], b = second[lane], \
                                                c = third[lane];                   \
         uint32_t d;                                                               \
         __VA_ARGS__;                                                              \
         result[lane] = d;                                                         \
      }                                                                            \
   }

#endif
