/* SPDX-License-Identifier: MIT */

/* The options that say how a compute shader is run, which `run` and `ab` take. */

#ifndef LF_CLI_WORKLOAD_OPTIONS_H
#define LF_CLI_WORKLOAD_OPTIONS_H

#include "cli/arguments.h"
#include "lab/workload/supply.h"

enum {
   OPTION_BUFFER = 0x200, /* the first four are in the order of enum supply_kind */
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

/* Takes `optarg`. */
void take_workload_option(struct lf_context *ctx, const struct arguments *args, int option,
                          struct workload_options *options);

/* Splits NAME=REST. Without a name, or if all of it is a file, `name` is set to NULL. */
const char *split_name(struct lf_context *ctx, const char *text, const char **name);

#endif
