/* SPDX-License-Identifier: MIT */

#include "lab/simulator/memory/atomics.h"

#include <stdio.h>

#include "base/text.h"
#include "lab/simulator/state/numbers.h"
#include "lab/simulator/state/wave.h"

static double
number(uint64_t bits, unsigned n)
{
   return n == 64 ? sim_double(bits) : sim_float(bits);
}

static uint64_t
bits_of(double value, unsigned n)
{
   return n == 64 ? sim_double_bits(value) : sim_float_bits((float)value);
}

/* clang-format off */
#define ATOMICS(X)                                                          \
   X(swap, 1, a)                                                            \
   X(wrxchg, 1, a)                                                          \
   X(add, 1, old + a)                                                       \
   X(sub, 1, old - a)                                                       \
   X(and, 1, old & a)                                                       \
   X(or, 1, old | a)                                                        \
   X(xor, 1, old ^ a)                                                       \
   X(umin, 1, a < old ? a : old)                                            \
   X(umax, 1, a > old ? a : old)                                            \
   X(smin, 1, sim_signed(a, n) < sim_signed(old, n) ? a : old)              \
   X(smax, 1, sim_signed(a, n) > sim_signed(old, n) ? a : old)              \
   X(inc, 1, old >= a ? 0 : old + 1)                                        \
   X(dec, 1, !old || old > a ? a : old - 1)                                 \
   X(fadd, 1, bits_of(number(old, n) + number(a, n), n))                    \
   X(fmin, 1, bits_of(sim_minimum(number(old, n), number(a, n)), n))        \
   X(fmax, 1, bits_of(sim_maximum(number(old, n), number(a, n)), n))        \
   X(cmpswap, 2, old == b ? a : old)                                        \
   X(fcmpswap, 2, number(old, n) == number(b, n) ? a : old)                 \
   X(cmpst, 2, old == a ? b : old)                                          \
   X(fcmpst, 2, number(old, n) == number(a, n) ? b : old)
/* clang-format on */

#define DEFINE(name, num_values, value)                                            \
   static uint64_t atomic_##name(uint64_t old, uint64_t a, uint64_t b, unsigned n) \
   {                                                                               \
      return value;                                                                \
   }
ATOMICS(DEFINE)

#define ROW(name, num_values, value) {#name, atomic_##name, num_values},
static const struct sim_atomic atomics[] = {ATOMICS(ROW)};

/* LDS has the type at the end, as in ds_min_rtn_i32, where the others have buffer_atomic_smin. */
const struct sim_atomic *
sim_find_atomic(const char *name)
{
   const bool is_lds = lf_has_prefix(name, "ds_");
   const char *word = is_lds ? name + strlen("ds_") : strstr(name, "atomic_") + strlen("atomic_");
   const char type = strrchr(name, '_')[1];
   char typed[16];

   snprintf(typed, sizeof(typed), "%c%.*s", type == 'i' ? 's' : type, (int)strcspn(word, "_"),
            word);
   const struct sim_atomic *found = is_lds ? SIM_FIND_ROW(atomics, typed) : NULL;
   return found ? found : SIM_FIND_ROW(atomics, typed + 1);
}
