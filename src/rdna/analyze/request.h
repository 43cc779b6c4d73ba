/* SPDX-License-Identifier: MIT */

/* What the caller says of a program, and what it learns of it. */

#ifndef LF_RDNA_ANALYZE_REQUEST_H
#define LF_RDNA_ANALYZE_REQUEST_H

#include "leapfrog/leapfrog.h"
#include "rdna/decode/region.h"

typedef LF_VEC(struct lf_rdna_region) lf_rdna_region_vec;

struct lf_rdna_options {
   uint32_t wave_size, local_size;
   lf_u32_vec user_data;
   uint64_t address; /* of the program */

   lf_rdna_region_vec fetch_shaders;
   lf_rdna_region_vec memory; /* what scalar loads are known to find */

   uint32_t scratch_size; /* of a lane, if its addresses there vary. 0 is 4,096 */
   uint32_t lds_size;     /* 0 is 32,768 */
   bool uses_subgroups;   /* even if the program can do without */
};

/* A call has an entry for each copy of it, and for each target. */
struct lf_rdna_call {
   uint64_t site, target;
   uint32_t depth; /* 1 for a call of the program's own */
   bool is_fetch;
};

/* Where a buffer starts: at `address`, or where the pointer or descriptor says that
 * is `address` bytes into another.
 */
struct lf_rdna_buffer {
   uint32_t parent; /* a binding, or LF_NONE */
   uint64_t address;
   bool is_written;
};

struct lf_rdna_facts {
   LF_VEC(struct lf_rdna_call) calls;
   LF_VEC(struct lf_rdna_buffer) buffers; /* by binding */
   uint32_t scratch_size, lds_size;

   /* Why each wave must be one subgroup, or NULL if any will do. */
   const char *needs_subgroups;
};

#endif
