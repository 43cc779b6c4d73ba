/* SPDX-License-Identifier: MIT */

#include "cli/commands.h"
#include "lab/radv/radv.h"

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   serve_radv(args->count > 1 ? args->values[1] : "source");
   return STATUS_DONE;
}

const struct command radv_worker_command = {.name = RADV_WORKER_COMMAND, .run = run};
