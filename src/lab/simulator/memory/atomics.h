/* SPDX-License-Identifier: MIT */

#ifndef LF_LAB_SIMULATOR_MEMORY_ATOMICS_H
#define LF_LAB_SIMULATOR_MEMORY_ATOMICS_H

#include <stdint.h>

struct sim_atomic {
   const char *name;

   /* What memory holds afterwards. The values have `n` bits, and are in their registers' order. */
   uint64_t (*apply)(uint64_t old, uint64_t a, uint64_t b, unsigned n);
   uint32_t num_values;
};

/* By the name of an instruction of any kind of memory. NULL if there is none. */
const struct sim_atomic *sim_find_atomic(const char *name);

#endif
