# SPDX-License-Identifier: MIT

cli_sources = files(
  'ab.c',
  'arguments.c',
  'compile.c',
  'exec.c',
  'fuzz.c',
  'info.c',
  'input_options.c',
  'main.c',
  'pipeline.c',
  'reduce.c',
  'run.c',
  'workload_options.c',
)
