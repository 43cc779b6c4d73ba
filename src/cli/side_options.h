/* SPDX-License-Identifier: MIT */

/* The options that say what `ab` compares. */

#ifndef LF_CLI_SIDE_OPTIONS_H
#define LF_CLI_SIDE_OPTIONS_H

#include "cli/arguments.h"
#include "lab/measure/lineup.h"

enum {
   OPTION_SIDE = 0x300,
   OPTION_GPU,
   OPTION_ENV,
   OPTION_MESA,
   OPTION_DRIVER,
   OPTION_INPUT,
};

/* clang-format off */
#define SIDE_OPTIONS                                    \
   {"side", required_argument, NULL, OPTION_SIDE},      \
   {"structurizer", required_argument, NULL, 's'},      \
   {"gpu", required_argument, NULL, OPTION_GPU},        \
   {"env", required_argument, NULL, OPTION_ENV},        \
   {"mesa", required_argument, NULL, OPTION_MESA},      \
   {"driver", required_argument, NULL, OPTION_DRIVER},  \
   {"input", required_argument, NULL, OPTION_INPUT}

#define SIDE_HELP                                                                                \
   "  --side LABEL           start a side. The next six options belong to the last side, or\n"   \
   "                         to all if they come first. The others are compared with the first\n"\
   "  -s A,B...              mesa, levels, dispatch, source or plugins' paths. Without --side,\n"\
   "                         each is a side (mesa,levels)\n"                                     \
   "  --gpu CHIP,...         the chips to simulate (" DEFAULT_GPU "), such as gfx1201, or a630 for\n" \
   "                         Turnip; or " REAL_GPU " for the machine's own\n"                    \
   "  --env NAME=VALUE       a variable for the driver, such as ACO_DEBUG=noopt\n"               \
   "  --mesa TREE            build the driver from this checkout of Mesa, as it is now\n"        \
   "  --driver MANIFEST      any Vulkan driver that reports statistics\n"                        \
   "  --input PATH           the side's own shaders, which pair with the others' by name\n"
/* clang-format on */

/* Takes `optarg`, and returns false if the option is none of those. */
bool take_side_option(struct lf_context *ctx, const struct arguments *args, int option,
                      struct lineup *lineup);

/* Takes the arguments after the options, fills in the defaults, and checks that the sides make
 * sense together.
 */
void finish_side_options(struct lf_context *ctx, const struct arguments *args,
                         struct lineup *lineup);

/* Whether a driver may report statistics that are not known beforehand. */
bool has_other_drivers(const struct plan *plan);

#endif
