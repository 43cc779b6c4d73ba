/* SPDX-License-Identifier: MIT */

#include "cli/commands.h"
#include "lab/compiler/compiler.h"

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   serve_compiler(args->count > 1 ? args->values[1] : "source",
                  args->count > 2 ? args->values[2] : "");
   return STATUS_DONE;
}

const struct command compiler_worker_command = {.name = COMPILER_WORKER_COMMAND, .run = run};
