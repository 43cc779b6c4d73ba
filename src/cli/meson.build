# SPDX-License-Identifier: MIT

cli_sources = files(
  'ab.c',
  'ab_measure.c',
  'ab_report.c',
  'arguments.c',
  'checker.c',
  'compile.c',
  'describe.c',
  'dot.c',
  'driver.c',
  'dxil_options.c',
  'exec.c',
  'fuzz.c',
  'info.c',
  'input.c',
  'json.c',
  'main.c',
  'output.c',
  'radv_worker.c',
  'reduce.c',
  'worker.c',
)

subdir('ab')
