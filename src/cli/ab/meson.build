# SPDX-License-Identifier: MIT

cli_sources += files(
  'ab.c',
  'checks.c',
  'compare.c',
  'csv.c',
  'experiment.c',
  'html.c',
  'inputs.c',
  'load.c',
  'measure.c',
  'outputs.c',
  'progress.c',
  'report.c',
  'saved.c',
  'time.c',
)

cli_sources += custom_target(
  'page.h',
  input : ['embed.py', 'page.html', 'page.css', 'diff.js', 'pictures.js', 'page.js'],
  output : 'page.h',
  command : [python, '@INPUT@', '@OUTPUT@'],
)
