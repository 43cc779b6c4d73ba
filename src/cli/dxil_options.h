/* SPDX-License-Identifier: MIT */

/* The options that say how DXIL is translated, which several commands take. */

#ifndef LF_CLI_DXIL_OPTIONS_H
#define LF_CLI_DXIL_OPTIONS_H

#include "cli/cli.h"
#include "dxil/dxil.h"

enum {
   OPTION_SHIFT = 0x100,
   OPTION_HEAP_SET,
   OPTION_ROOT_SIGNATURE,
   OPTION_ENTRY,
   OPTION_PREVIOUS,
};

/* clang-format off */
#define DXIL_OPTIONS                                                   \
   {"shift", required_argument, NULL, OPTION_SHIFT},                   \
   {"heap-set", required_argument, NULL, OPTION_HEAP_SET},             \
   {"root-signature", required_argument, NULL, OPTION_ROOT_SIGNATURE}, \
   {"entry", required_argument, NULL, OPTION_ENTRY},                   \
   {"previous", required_argument, NULL, OPTION_PREVIOUS}

#define DXIL_HELP                                                                               \
   "For DXIL:\n"                                                                                \
   "  --root-signature FILE  take resources from push constants and the heap, as FILE's root\n" \
   "                         signature says. FILE may be the shader. A local one may follow\n"  \
   "  --shift CLASS=N        bind registers at their number plus N. CLASS is b, t, u, s or\n"   \
   "                         counter. With any shift, the other classes have a shift of 0\n"    \
   "  --heap-set N           the descriptor set of the heaps (7, or the next that is free)\n"   \
   "  --entry NAME           take only this entry point of a library\n"                         \
   "  --previous FILE        link a pixel shader by semantic to this stage, as it must be\n"    \
   "                         to a mesh shader with outputs for each primitive\n"
/* clang-format on */

/* Takes `optarg`. */
void take_dxil_option(struct lf_context *ctx, const struct arguments *args, int option,
                      struct lf_dxil_options *options);

#endif
