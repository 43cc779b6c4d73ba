/* SPDX-License-Identifier: MIT */

/* The options that say how RADV's code is simulated, which `run`, `ab`, `fuzz` and `reduce` take.
 */

#ifndef LF_CLI_SIMULATOR_OPTIONS_H
#define LF_CLI_SIMULATOR_OPTIONS_H

#include "cli/input_options.h"
#include "lab/simulator/simulation.h"

enum {
   OPTION_SIMULATE = 0x500,
   OPTION_STEPS,
};

/* --wave is among INPUT_OPTIONS, and so a command that lacks those adds WAVE_OPTION. */
/* clang-format off */
#define SIMULATOR_OPTIONS                              \
   {"simulate", no_argument, NULL, OPTION_SIMULATE},   \
   {"steps", required_argument, NULL, OPTION_STEPS}

#define WAVE_OPTION {"wave", required_argument, NULL, OPTION_WAVE}
/* clang-format on */

static inline bool
is_simulator_option(int option)
{
   return option == OPTION_SIMULATE || option == OPTION_STEPS || option == OPTION_WAVE;
}

/* Takes `optarg`. */
void take_simulator_option(const struct arguments *args, int option,
                           struct simulator_options *options);

/* It is a usage error if the options do not go together, or with that chip, which may be NULL. */
void check_simulator_options(const struct arguments *args, const struct simulator_options *options,
                             const char *gpu);

#endif
