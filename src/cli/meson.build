# SPDX-License-Identifier: MIT

cli_sources = files(
  'ab.c',
  'ab_program.c',
  'arguments.c',
  'checker_options.c',
  'compile.c',
  'compiler_worker.c',
  'exec.c',
  'fuzz.c',
  'info.c',
  'input_options.c',
  'main.c',
  'pipeline.c',
  'reduce.c',
  'report_options.c',
  'run.c',
  'side_options.c',
  'simulator_options.c',
  'workload_options.c',
)
