/* SPDX-License-Identifier: MIT */

/* The numbers that `ab` compares. A driver may report others besides these. */

#ifndef LF_LAB_COMPILER_MEASURES_H
#define LF_LAB_COMPILER_MEASURES_H

#include "base/context.h"

#define MAX_MEASURES 127

/* Indices into known_measures. */
enum {
   MEASURE_MAX_WAVES,
   MEASURE_INSTRUCTIONS,
   MEASURE_CODE_SIZE,
   NUM_RADV_STATISTICS = 24,

   MEASURE_SELECTORS = NUM_RADV_STATISTICS,
   MEASURE_BYPASSES,
   MEASURE_DEPTH,
   MEASURE_STRUCTURIZE_TIME,
   MEASURE_COMPILE_TIME,
   MEASURE_GPU_TIME,
   MEASURE_GPU_MARGIN, /* half of the 95% confidence interval of that time */

   /* The simulator's. */
   MEASURE_EXECUTED,
   MEASURE_EXECUTED_VALU,
   MEASURE_EXECUTED_SALU,
   MEASURE_EXECUTED_VMEM,
   MEASURE_EXECUTED_SMEM,
   MEASURE_EXECUTED_LDS,
   MEASURE_EXECUTED_BRANCHES,
   MEASURE_ACTIVE_SHARE,
   MEASURE_REACHED_SHARE,
   MEASURE_LANES_ACTIVE,
   MEASURE_LANES_ISSUED,
   MEASURE_INSTRUCTIONS_REACHED,
   MEASURE_INSTRUCTIONS_DECODED,

   /* The OpenCL compiler's. */
   MEASURE_NIR_INSTRUCTIONS,
   MEASURE_NIR_PHIS,
   MEASURE_NIR_IFS,
   MEASURE_NIR_LOOPS,
};

/* Statistics that are no amounts. The first is of the code, and the second of the pipeline's key.
 */
enum {
   HASH_OF_CODE,
   HASH_OF_PIPELINE,
   NUM_HASHES
};

struct measure {
   const char *name;        /* as in Mesa's reports */
   const char *reported[2]; /* what drivers call it, if that differs */
   bool is_of_item;         /* and not of each executable */
   bool is_time;            /* in nanoseconds */
   bool is_more_better;
   bool is_hidden;
   bool is_of_aco; /* RADV gives 0 for it when LLVM compiles */

   /* If these are set it is not kept, but is the first as a percentage of the second. */
   uint8_t ratio_of[2];
};

extern const struct measure known_measures[], hash_measures[NUM_HASHES];
extern const uint32_t num_known_measures;

/* NULL if it is none of those. */
const struct measure *measure_reported_as(const char *name);

static inline bool
is_simulated(uint32_t measure)
{
   return measure >= MEASURE_EXECUTED && measure <= MEASURE_INSTRUCTIONS_DECODED;
}

static inline bool
is_of_nir(uint32_t measure)
{
   return measure >= MEASURE_NIR_INSTRUCTIONS && measure <= MEASURE_NIR_LOOPS;
}

/* A ratio is there wherever this one is. */
static inline uint32_t
kept_measure(const struct measure *measures, uint32_t measure)
{
   return measures[measure].ratio_of[1] ? measures[measure].ratio_of[1] : measure;
}

static inline const char *
reported_name(const struct measure *measure)
{
   return measure->reported[0] ? measure->reported[0] : measure->name;
}

#endif
