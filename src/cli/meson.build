# SPDX-License-Identifier: MIT

cli_sources = files(
  'ab.c',
  'ab_measure.c',
  'ab_report.c',
  'arguments.c',
  'checker.c',
  'compile.c',
  'dot.c',
  'driver.c',
  'exec.c',
  'fuzz.c',
  'input.c',
  'main.c',
  'output.c',
  'radv_worker.c',
  'reduce.c',
  'worker.c',
)
