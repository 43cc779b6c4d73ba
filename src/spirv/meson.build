# SPDX-License-Identifier: MIT

spirv_include = get_option('spirv_headers')
spirv_args = []
if spirv_include == ''
  spirv_include = dependency('SPIRV-Headers').get_variable('includedir')
endif
if spirv_include != '/usr/include'
  spirv_args += '-isystem' + spirv_include
endif

if not cc.has_header_symbol('spirv/unified1/spirv.h', 'SpvOpUntypedVariableKHR', args : spirv_args)
  spirv_args += '-DLF_OLD_SPIRV_HEADERS'
endif
dep_spirv_headers = declare_dependency(compile_args : spirv_args)

spirv_sources = files(
  'apply.c',
  'apply_exits.c',
  'apply_values.c',
  'builder.c',
  'emit/emitter.c',
  'emit/idioms.c',
  'features.c',
  'function.c',
  'grammar.c',
  'layout.c',
  'limits.c',
  'module.c',
  'needs.c',
  'reflect.c',
  'rewriter.c',
  'ssa.c',
  'traits.c',
  'transform.c',
)

spirv_sources += custom_target(
  'grammar_tables.h',
  input : [
    'grammar_tables.py',
    spirv_include / 'spirv/unified1/spirv.core.grammar.json',
  ],
  output : 'grammar_tables.h',
  command : [python, '@INPUT@', '@OUTPUT@'],
)
