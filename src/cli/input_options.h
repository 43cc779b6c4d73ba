/* SPDX-License-Identifier: MIT */

/* The options that say how an input is translated, which several commands take. */

#ifndef LF_CLI_INPUT_OPTIONS_H
#define LF_CLI_INPUT_OPTIONS_H

#include "cli/arguments.h"
#include "lab/input/shader.h"

enum {
   OPTION_SHIFT = 0x100,
   OPTION_HEAP_SET,
   OPTION_HEAP_SIZE,
   OPTION_ROOT_SIGNATURE,
   OPTION_ENTRY,
   OPTION_PREVIOUS,
   OPTION_ROOT_BLOCK,
   OPTION_ROBUST_ARRAYS,
   OPTION_KEEP_WATERFALL_EXITS,
   OPTION_NVIDIA_SLOT,

   OPTION_FROM,
   OPTION_WAVE,
   OPTION_LOCAL_SIZE,
   OPTION_USER_DATA,
   OPTION_ADDRESS,
   OPTION_FETCH,
   OPTION_MEMORY,
   OPTION_SCRATCH,
   OPTION_LDS,
   OPTION_SET,
   OPTION_REGISTER,
   OPTION_TARGETS,
   OPTION_SUBGROUP_SIZES,
   OPTION_SUBGROUPS,
};

/* clang-format off */
#define BINDING_OPTIONS                                                                         \
   {"shift", required_argument, NULL, OPTION_SHIFT},                                            \
   {"heap-set", required_argument, NULL, OPTION_HEAP_SET},                                      \
   {"heap-size", required_argument, NULL, OPTION_HEAP_SIZE},                                    \
   {"robust-arrays", no_argument, NULL, OPTION_ROBUST_ARRAYS},                                  \
   {"keep-waterfall-exits", no_argument, NULL, OPTION_KEEP_WATERFALL_EXITS},                    \
   {"nvidia-slot", required_argument, NULL, OPTION_NVIDIA_SLOT},                                \
   {"root-signature", required_argument, NULL, OPTION_ROOT_SIGNATURE}

#define INPUT_OPTIONS                                                                           \
   BINDING_OPTIONS,                                                                             \
   {"entry", required_argument, NULL, OPTION_ENTRY},                                            \
   {"previous", required_argument, NULL, OPTION_PREVIOUS},                                      \
   {"root-block", no_argument, NULL, OPTION_ROOT_BLOCK},                                        \
   {"from", required_argument, NULL, OPTION_FROM},                                              \
   {"wave", required_argument, NULL, OPTION_WAVE},                                              \
   {"local-size", required_argument, NULL, OPTION_LOCAL_SIZE},                                  \
   {"user-data", required_argument, NULL, OPTION_USER_DATA},                                    \
   {"address", required_argument, NULL, OPTION_ADDRESS},                                        \
   {"fetch", required_argument, NULL, OPTION_FETCH},                                            \
   {"memory", required_argument, NULL, OPTION_MEMORY},                                          \
   {"scratch", required_argument, NULL, OPTION_SCRATCH},                                        \
   {"lds", required_argument, NULL, OPTION_LDS},                                                \
   {"set", required_argument, NULL, OPTION_SET},                                                \
   {"register", required_argument, NULL, OPTION_REGISTER},                                      \
   {"targets", required_argument, NULL, OPTION_TARGETS},                                        \
   {"subgroup-sizes", required_argument, NULL, OPTION_SUBGROUP_SIZES},                          \
   {"subgroups", no_argument, NULL, OPTION_SUBGROUPS}

#define BINDING_HELP                                                                            \
   "  --shift CLASS=N        bind registers at their number plus N. CLASS is b, t, u, s or\n"   \
   "                         counter. With any shift, the other classes have a shift of 0\n"    \
   "  --heap-set N           the descriptor set of the heaps (7, or the next that is free)\n"   \
   "  --heap-size N          give their arrays this length, instead of none\n"                  \
   "  --robust-arrays        read 0 past a table or a local array, and drop writes there\n"     \
   "  --keep-waterfall-exits run the wave operations after an ambiguous loop inside it\n"       \
   "  --nvidia-slot uN[,spaceM]\n"                                                              \
   "                         the UAV of NVIDIA's intrinsics, if its structure is not NVAPI's\n"

#define INPUT_HELP                                                                              \
   "For DXIL:\n"                                                                                \
   "  --root-signature FILE  take resources from push constants and the heap, as FILE's root\n" \
   "                         signature says. FILE may be the shader. A local one may follow\n"  \
   "  --root-block           take them from a root block instead, whose address is the push\n"  \
   "                         constants\n"                                                       \
   BINDING_HELP                                                                                 \
   "  --entry NAME           take only this entry point of a library\n"                         \
   "  --previous FILE        link a pixel shader by semantic to this stage, as it must be\n"    \
   "                         to a mesh shader with outputs for each primitive\n"                \
   "\n"                                                                                         \
   "For RDNA2 machine code. Addresses and user data may start with 0x:\n"                       \
   "  --from rdna2           FILE is that, and starts with the program\n"                       \
   "  --wave 32|64           the lanes of a wave (32)\n"                                        \
   "  --local-size X[,Y[,Z]] the lanes of a group (64)\n"                                       \
   "  --user-data W0,W1,...  the words in s0 and up\n"                                          \
   "  --address ADDRESS      where the program is (0)\n"                                        \
   "  --fetch ADDRESS=FILE   a fetch shader that it may call\n"                                 \
   "  --memory ADDRESS=FILE  what scalar loads will find there, such as descriptors\n"          \
   "  --scratch BYTES        a lane's scratch memory, if it is indexed (4096)\n"                \
   "  --lds BYTES            a group's LDS (32768)\n"                                           \
   "  --set N                the descriptor set of the bindings (0)\n"                          \
   "  --register NAME=VALUE  a hardware register, such as SPI_PS_INPUT_ADDR\n"                  \
   "  --targets A0,A1,...    where a call may go, if that cannot be worked out\n"               \
   "  --subgroup-sizes N,... those that the device has. Unless one fits, a compute shader\n"    \
   "                         whose lanes must run together does that in shared memory\n"        \
   "  --subgroups            run each wave as one subgroup, even if it need not be\n"
/* clang-format on */

uint32_t parse_wave_size(const struct arguments *args, const char *text);

/* Takes `optarg`. */
void take_input_option(struct lf_context *ctx, const struct arguments *args, int option,
                       struct input_options *options);

#endif
