/* SPDX-License-Identifier: MIT */

/* Runs a user's program once. */

#ifndef LF_LAB_PROGRAM_PROCESS_H
#define LF_LAB_PROGRAM_PROCESS_H

#include "base/context.h"

struct ending {
   const char *failure; /* such as "exited with status 1", or NULL */
   bool has_hung;
   const char *output; /* the last lines that it printed */
   double seconds;
};

/* `prepare` runs in the new process, before the program. At the time limit, or on Ctrl-C, the
 * program is killed with all that it has started.
 */
struct ending run_program(struct lf_context *ctx, char *const *command, unsigned seconds,
                          void (*prepare)(struct lf_context *ctx, void *data), void *data);

#endif
