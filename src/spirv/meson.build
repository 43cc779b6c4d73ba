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
if cc.has_header_symbol('spirv/unified1/spirv.h', 'SpvOpTypeHitObjectEXT', args : spirv_args)
  spirv_args += '-DLF_HAS_HIT_OBJECTS'
endif
dep_spirv_headers = declare_dependency(compile_args : spirv_args)

spirv_sources = files(
  'apply/apply.c',
  'apply/apply_exits.c',
  'apply/apply_values.c',
  'apply/guards.c',
  'apply/layout.c',
  'apply/rewriter.c',
  'apply/share.c',
  'apply/ssa.c',
  'apply/transform.c',
  'emit/builder.c',
  'emit/emitter.c',
  'emit/features.c',
  'emit/idioms.c',
  'module/function.c',
  'module/grammar.c',
  'module/limits.c',
  'module/module.c',
  'module/traits.c',
  'reflect/needs.c',
  'reflect/reflect.c',
)

# As an input, the grammar could not be in the project of which this is a subproject.
spirv_sources += custom_target(
  'grammar_tables.h',
  input : 'module/grammar_tables.py',
  output : 'grammar_tables.h',
  depfile : 'grammar_tables.d',
  command : [
    python,
    '@INPUT@',
    spirv_include / 'spirv/unified1/spirv.core.grammar.json',
    '@OUTPUT@',
    '@DEPFILE@',
  ],
)
