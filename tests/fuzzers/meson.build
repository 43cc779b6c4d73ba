# SPDX-License-Identifier: MIT

fuzzer_args = get_option('libfuzzer') ? ['-fsanitize=fuzzer'] : []
fuzzer_sources = files('target.c') + (get_option('libfuzzer') ? [] : files('main.c'))

foreach name : ['bitcode', 'container', 'graph', 'rdna2', 'root_signature', 'spirv']
  executable(
    name,
    name + '.c',
    fuzzer_sources,
    c_args : '-DHLSL_FOLDER="@0@"'.format(meson.project_source_root() / 'tests/hlsl'),
    link_args : fuzzer_args,
    dependencies : dep_support,
  )
endforeach

executable(
  'foz',
  'foz.c',
  fuzzer_sources,
  fossil_sources,
  link_args : fuzzer_args,
  dependencies : [dep_support, dep_json, dep_zlib, dep_vulkan.partial_dependency(compile_args : true)],
)
