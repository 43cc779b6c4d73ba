/* SPDX-License-Identifier: MIT */

/* The options that say how a graph is checked, which `fuzz` and `reduce` take. */

#ifndef LF_CLI_CHECKER_OPTIONS_H
#define LF_CLI_CHECKER_OPTIONS_H

#include "cli/simulator_options.h"
#include "lab/fuzz/checker.h"

// clang-format off
#define CHECKER_OPTIONS                               \
   {"structurizer", required_argument, NULL, 's'},    \
   {"run", no_argument, NULL, 'R'},                   \
   {"cpu", no_argument, NULL, 'C'},                   \
   {"gpu", required_argument, NULL, 'G'},             \
   SIMULATOR_OPTIONS,                                 \
   WAVE_OPTION,                                       \
   {"timeout", required_argument, NULL, 'T'}
// clang-format on

#define CHECKER_HELP                                                                          \
   "  -s NAME            mesa, levels (the default), dispatch or a plugin's path\n"           \
   "  --run              also run the structured SPIR-V on this machine's Vulkan device\n"    \
   "  --cpu              also run on the patched lavapipe, both that SPIR-V and the\n"        \
   "                     unstructured one, which the driver structurizes\n"                   \
   "  --simulate         also have RADV structurize and compile it, and simulate that code\n" \
   "  --wave 32|64       with --simulate, only that wave size\n"                              \
   "  --gpu CHIP         with --simulate, the RDNA2 chip (" DEFAULT_GPU ")\n"                 \
   "  --steps N          with --simulate, how many instructions a group may execute\n"        \
   "  --timeout SECONDS  how long a plugin or a run may take for one graph (60)\n"

/* Takes one of CHECKER_OPTIONS. */
void take_checker_option(const struct arguments *args, int option, struct checker *checker);

/* Finds the structurizer that the options name, and starts the checker. */
void finish_checker_options(struct lf_context *ctx, const struct arguments *args,
                            struct checker *checker);

#endif
