/* SPDX-License-Identifier: MIT */

/* What the user gives a compute shader to run on, before any shader is known. */

#ifndef LF_LAB_WORKLOAD_SUPPLY_H
#define LF_LAB_WORKLOAD_SUPPLY_H

#include "lab/run/workload.h"

enum supply_kind {
   SUPPLY_BUFFER,
   SUPPLY_TEXTURE,
   SUPPLY_SAMPLER,
   SUPPLY_SCENE,
   NUM_SUPPLY_KINDS,
};

/* The option that gives it, for messages. */
static inline const char *
option_name(enum supply_kind kind)
{
   static const char *const names[] = {"--buffer", "--texture", "--sampler", "--scene"};
   return names[kind];
}

enum content_source {
   CONTENT_NONE,
   CONTENT_FILE,
   CONTENT_ZEROS,
   CONTENT_RANDOM,
};

/* What one --buffer, --texture, --sampler or --scene gives. What it leaves open is zero. */
struct supply {
   enum supply_kind kind;
   bool is_given; /* and not made up by --fill */
   const char *name;

   enum content_source source;
   struct lf_bytes content; /* only a file has data */
   const struct lf_format *format;
   uint32_t extent[3], layers, levels, samples;

   struct lf_sampler_state sampler;
};

struct workload_options {
   LF_VEC(struct supply) supplies;
   enum content_source fill;
   uint32_t groups[3]; /* 0 stands for 1 */
   struct lf_bytes push_constants;
   uint32_t device;
   bool is_lavapipe;
};

#endif
