# SPDX-License-Identifier: MIT

spirv_sources = files(
  'apply.c',
  'apply_exits.c',
  'apply_values.c',
  'builder.c',
  'features.c',
  'function.c',
  'grammar.c',
  'layout.c',
  'module.c',
  'reflect.c',
  'rewriter.c',
  'ssa.c',
  'transform.c',
)

spirv_sources += custom_target(
  'grammar_tables.h',
  input : [
    'grammar_tables.py',
    dep_spirv_headers.get_variable('includedir') / 'spirv/unified1/spirv.core.grammar.json',
  ],
  output : 'grammar_tables.h',
  command : [python, '@INPUT@', '@OUTPUT@'],
)
