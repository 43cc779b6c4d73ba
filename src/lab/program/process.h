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

struct launch {
   char *const *command;
   unsigned seconds;
   void (*prepare)(struct lf_context *ctx, void *data); /* in the new process, before the program */
   bool (*is_busy)(struct lf_context *ctx, void *data);
   void *data;
};

/* A launcher may end before what it has started. Those processes are awaited for a few seconds, and
 * then for as long as they are busy. At the time limit, or on Ctrl-C, all of them are killed.
 */
struct ending run_program(struct lf_context *ctx, const struct launch *launch);

#endif
