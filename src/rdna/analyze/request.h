/* SPDX-License-Identifier: MIT */

/* What the caller says of a program, and what it learns of it. */

#ifndef LF_RDNA_ANALYZE_REQUEST_H
#define LF_RDNA_ANALYZE_REQUEST_H

#include "leapfrog/leapfrog.h"
#include "rdna/analyze/settings.h"
#include "rdna/decode/region.h"

#define LF_MAX_DESCRIPTOR_WORDS 8

typedef LF_VEC(struct lf_rdna_region) lf_rdna_region_vec;
typedef LF_VEC(uint64_t) lf_address_vec;

struct lf_rdna_options {
   uint32_t wave_size, group_size[3];
   lf_u32_vec user_data;
   uint64_t address; /* of the program */
   struct lf_rdna_settings settings;

   lf_rdna_region_vec fetch_shaders;
   lf_rdna_region_vec memory; /* what scalar loads are known to find */
   lf_address_vec targets;    /* where a call or a jump may go, if that cannot be worked out */

   uint32_t set;            /* of the bindings */
   uint32_t scratch_size;   /* of a lane, if its addresses there vary. 0 is 4,096 */
   uint32_t lds_size;       /* 0 is what the settings say, or else 32,768 */
   uint32_t subgroup_sizes; /* that the host can give a compute shader, as a mask */
   bool uses_subgroups;     /* even if the program can do without */
};

static inline uint32_t
lf_rdna_lds_size(const struct lf_rdna_options *options)
{
   const uint32_t units = lf_rdna_setting(&options->settings, LF_COMPUTE_PGM_RSRC2, 15, 9);
   return options->lds_size ? options->lds_size : units ? 512 * units : 32768;
}

/* A call has an entry for each copy of it, and for each target. */
struct lf_rdna_call {
   uint64_t site, target;
   uint32_t depth; /* 1 for a call of the program's own */
   bool is_fetch;
};

/* Where a resource is. Without a parent, it starts at `address`. With one, its pointer or
 * descriptor is `address` bytes into that buffer, plus a multiple of `stride` if that is not 0.
 */
struct lf_rdna_place {
   uint32_t parent;
   uint32_t stride;
   uint64_t address;

   /* The descriptor of an image or a sampler that has no parent. If a parent has only the low word
    * of a pointer, the second of two is its high word.
    */
   uint32_t words[LF_MAX_DESCRIPTOR_WORDS], num_words;
};

struct lf_rdna_facts {
   LF_VEC(struct lf_rdna_call) calls;
   LF_VEC(struct lf_rdna_place) bindings; /* their parents are bindings too */
   uint32_t scratch_size, lds_size;

   /* The last binding tells of a call that went to none of the targets. */
   bool has_stop_flag;

   /* Why the lanes of a wave run together, or NULL if each runs on its own. */
   const char *runs_as_waves;
   bool needs_subgroups; /* and does not emulate them */
};

#endif
