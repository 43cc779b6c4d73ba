# SPDX-License-Identifier: MIT

cli_sources = files(
  'arguments.c',
  'checker.c',
  'compile.c',
  'describe.c',
  'dot.c',
  'driver.c',
  'exec.c',
  'folders.c',
  'fuzz.c',
  'info.c',
  'input.c',
  'input_options.c',
  'json.c',
  'main.c',
  'output.c',
  'pipeline.c',
  'radv_details.c',
  'radv_worker.c',
  'reduce.c',
  'run.c',
  'worker.c',
  'workload/bind.c',
  'workload/content.c',
  'workload/dds.c',
  'workload/names.c',
  'workload/options.c',
  'workload/usage.c',
)

subdir('ab')
