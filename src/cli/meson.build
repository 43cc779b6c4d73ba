# SPDX-License-Identifier: MIT

cli_sources = files(
  'ab.c',
  'arguments.c',
  'checker_options.c',
  'compile.c',
  'exec.c',
  'fuzz.c',
  'info.c',
  'input_options.c',
  'main.c',
  'pipeline.c',
  'radv_worker.c',
  'reduce.c',
  'run.c',
  'workload_options.c',
)
