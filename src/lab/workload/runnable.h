/* SPDX-License-Identifier: MIT */

/* The options that say how a compute shader is run, which `run` and `ab` take. */

#ifndef LF_LAB_WORKLOAD_RUNNABLE_H
#define LF_LAB_WORKLOAD_RUNNABLE_H

#include "lab/input/shader.h"
#include "lab/run/race.h"

enum {
   OPTION_BUFFER = 0x200,
   OPTION_TEXTURE,
   OPTION_SAMPLER,
   OPTION_SCENE,
   OPTION_FILL,
   OPTION_GROUPS,
   OPTION_PUSH,
   OPTION_DEVICE,
   OPTION_CPU,
};

/* clang-format off */
#define WORKLOAD_OPTIONS                                 \
   {"buffer", required_argument, NULL, OPTION_BUFFER},   \
   {"texture", required_argument, NULL, OPTION_TEXTURE}, \
   {"sampler", required_argument, NULL, OPTION_SAMPLER}, \
   {"scene", required_argument, NULL, OPTION_SCENE},     \
   {"fill", required_argument, NULL, OPTION_FILL},       \
   {"groups", required_argument, NULL, OPTION_GROUPS},   \
   {"push", required_argument, NULL, OPTION_PUSH},       \
   {"device", required_argument, NULL, OPTION_DEVICE},   \
   {"cpu", no_argument, NULL, OPTION_CPU}

#define WORKLOAD_HELP                                                                            \
   "  --buffer [NAME=]FILE   a buffer's content. FILE may be zeros:BYTES or random:BYTES, and\n" \
   "                         for a typed buffer follow FORMAT and a colon. NAME is a register\n" \
   "                         (u1, or u1,space2), a variable's name, SET.BINDING or heap, and\n"  \
   "                         may end in [INDEX] or .counter. Buffers without names take the\n"   \
   "                         other bindings in order\n"                                          \
   "  --texture NAME=FILE    a texture. FILE is DDS, or W[xH[xD]][,FORMAT]:TEXELS, with any\n"   \
   "                         of ,layers=N ,levels=N and ,samples=N before the colon. TEXELS\n"   \
   "                         is a file, zeros or random\n"                                       \
   "  --sampler NAME=STATE   a sampler, such as linear,wrap or point,clamp,less\n"               \
   "  --scene NAME=FILE      an acceleration structure's triangles, nine floats each\n"          \
   "  --fill zeros|random    make up whatever is not given\n"                                    \
   "  --groups X[,Y[,Z]]     how many groups to dispatch (1)\n"                                  \
   "  --push FILE            the push constants\n"                                               \
   "  --device N             which of this machine's Vulkan devices (0)\n"                       \
   "  --cpu                  the patched lavapipe instead\n"
/* clang-format on */

enum content_source {
   CONTENT_NONE,
   CONTENT_FILE,
   CONTENT_ZEROS,
   CONTENT_RANDOM,
};

/* What one --buffer, --texture, --sampler or --scene gives. What it leaves open is zero. */
struct supply {
   int option;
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

/* Takes `optarg`. */
void take_workload_option(struct lf_context *ctx, const struct arguments *args, int option,
                          struct workload_options *options);

/* Splits NAME=REST. Without a name, or if all of it is a file, `name` is set to NULL. */
const char *split_name(struct lf_context *ctx, const char *text, const char **name);

struct runnable {
   struct lf_spv_module module;
   struct lf_workload workload;
   LF_VEC(struct variable) variables; /* as in the workload: in the order of their bindings */
   LF_VEC(const char *) notes; /* for the user: the formats that were assumed, and idle options */
};

struct runnable prepare_to_run(struct lf_context *ctx, struct lf_bytes shader,
                               const struct input_options *input_options,
                               const struct workload_options *options);

/* The index of the workload's resource that -o means. `name` may be NULL. */
uint32_t find_output(struct lf_context *ctx, const struct runnable *runnable, const char *name);

/* dds.c */

bool is_dds(struct lf_bytes file);

/* Sets the texture's format, shape and content. */
void read_dds(struct lf_context *ctx, struct lf_bytes file, struct supply *texture);

struct lf_bytes write_dds(struct lf_context *ctx, const struct lf_resource *texture,
                          struct lf_bytes content);

/* For a worker: it changes the environment. */
const struct lf_device *open_chosen_device(struct lf_context *ctx,
                                           const struct workload_options *options);

#endif
