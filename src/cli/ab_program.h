/* SPDX-License-Identifier: MIT */

/* `ab --program`, which has options of its own. */

#ifndef LF_CLI_AB_PROGRAM_H
#define LF_CLI_AB_PROGRAM_H

#include "cli/arguments.h"

/* clang-format off */
#define PROGRAM_HELP                                                                             \
   "With --program, it runs a Vulkan program on each side in turn, through the layer, and\n"     \
   "compares the GPU's time for each frame. That takes --side, -s, --env, --mesa, --driver,\n"   \
   "--cpu, --repeat (5 runs), --timeout (600), --top, --threshold P, --json, --html and:\n"      \
   "  --program              the words after -- are the program\n"                               \
   "  --pipelines            also time each pipeline, in further runs, and rank them\n"          \
   "  --skip N               leave out the first N frames (10, or half of them)\n"
/* clang-format on */

bool names_program(const struct arguments *args);
int run_ab_program(struct lf_context *ctx, const struct arguments *args);

#endif
