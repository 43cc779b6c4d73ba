/* SPDX-License-Identifier: MIT */

/* The options that say how a compute shader is run, which `run` and `ab` take. */

#ifndef LF_CLI_WORKLOAD_H
#define LF_CLI_WORKLOAD_H

#include "cli/input.h"
#include "vulkan/race.h"

enum {
   OPTION_BUFFER = 0x200,
   OPTION_GROUPS,
   OPTION_PUSH,
   OPTION_DEVICE,
   OPTION_CPU,
};

/* clang-format off */
#define WORKLOAD_OPTIONS                               \
   {"buffer", required_argument, NULL, OPTION_BUFFER}, \
   {"groups", required_argument, NULL, OPTION_GROUPS}, \
   {"push", required_argument, NULL, OPTION_PUSH},     \
   {"device", required_argument, NULL, OPTION_DEVICE}, \
   {"cpu", no_argument, NULL, OPTION_CPU}

#define WORKLOAD_HELP                                                                          \
   "  --buffer [NAME=]FILE   a buffer's content; FILE may be zeros:BYTES. NAME is a register\n" \
   "                         (u1, or u1,space2), a variable's name or SET.BINDING. Buffers\n"   \
   "                         without names take the other bindings in order\n"                  \
   "  --groups X[,Y[,Z]]     how many groups to dispatch (1)\n"                                 \
   "  --push FILE            the push constants\n"                                              \
   "  --device N             which of this machine's Vulkan devices (0)\n"                      \
   "  --cpu                  the patched lavapipe instead\n"
/* clang-format on */

struct named_buffer {
   const char *name; /* or NULL */
   struct lf_bytes content;
};

struct workload_options {
   LF_VEC(struct named_buffer) buffers;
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

/* A shader, with the buffers that it has in the order of their bindings. */
struct runnable {
   struct lf_spv_module module;
   struct lf_origin facts;
   struct lf_reflection reflection;
   LF_VEC(struct lf_descriptor) bindings;
   struct lf_workload workload;
};

/* A named buffer that the shader lacks is passed over. */
struct runnable prepare_to_run(struct lf_context *ctx, struct lf_bytes shader,
                               const struct input_options *input_options,
                               const struct workload_options *options);

/* The index of the buffer with that name, or LF_NONE. */
uint32_t find_buffer(const struct runnable *runnable, const char *name);
const char *buffer_name(const struct runnable *runnable, uint32_t index);

/* For a worker: it changes the environment. */
const struct lf_device *open_chosen_device(struct lf_context *ctx,
                                           const struct workload_options *options);

#endif
