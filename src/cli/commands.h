/* SPDX-License-Identifier: MIT */

/* Each command has a file of its own. */

#ifndef LF_CLI_COMMANDS_H
#define LF_CLI_COMMANDS_H

#include "cli/arguments.h"

extern const struct command ab_command, compile_command, exec_command, fuzz_command, info_command,
   pipeline_command, reduce_command, run_command, compiler_worker_command;

#endif
