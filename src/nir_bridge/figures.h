/* SPDX-License-Identifier: MIT */

/* What the driver tells `ab` of each function that it structurizes. It writes one of
 * these to the file descriptor that the variable names.
 */

#ifndef LF_NIR_BRIDGE_FIGURES_H
#define LF_NIR_BRIDGE_FIGURES_H

#include <stdint.h>

#define LF_FIGURES_VARIABLE "LEAPFROG_FIGURES_FD"

/* If this is true, a structurizer's failure is the driver's: no other takes over. */
#define LF_NO_FALLBACK_VARIABLE "LEAPFROG_NO_FALLBACK"

/* As MESA_SPIRV_STRUCTURIZER: `mesa`, but through the hook, which takes the figures. */
#define LF_MEASURED_MESA "nir_lower_goto_ifs"

struct lf_figures {
   uint64_t nanoseconds; /* of the thread's CPU time */
   uint32_t selectors;
   uint32_t bypasses; /* tests of a selector, just after a loop, that break or continue */
   uint32_t depth;
};

#endif
