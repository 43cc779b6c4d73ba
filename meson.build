# SPDX-License-Identifier: MIT

project(
  'leapfrog',
  'c',
  version : '0.1.0',
  license : 'MIT',
  meson_version : '>= 0.62',
  default_options : ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  cc.get_supported_arguments(
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wvla',
    # Rows of tables leave out their last fields, and callbacks share a signature.
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language : 'c',
)

python = find_program('python3')
dep_dl = dependency('dl')
dep_json = dependency('json-c', include_type : 'system')
dep_m = cc.find_library('m')
dep_spirv_headers = dependency('SPIRV-Headers', include_type : 'system')
dep_zlib = dependency('zlib')
dep_vulkan = dependency('vulkan', version : '>= 1.3.226')

inc = include_directories('include', 'src')

subdir('src/base')
subdir('src/structurize')
subdir('src/spirv')
subdir('src/dxil')
subdir('src/rdna')
subdir('src/fuzz')

dep_core = declare_dependency(
  link_with : static_library(
    'core',
    base_sources,
    structurize_sources,
    spirv_sources,
    dxil_sources,
    rdna_sources,
    fuzz_sources,
    include_directories : inc,
    dependencies : [dep_dl, dep_spirv_headers],
  ),
  include_directories : inc,
  dependencies : dep_spirv_headers,
)

subdir('src/vulkan')
subdir('src/fossil')
subdir('src/cli')

leapfrog = executable(
  'leapfrog',
  cli_sources,
  fossil_sources,
  c_args : [
    '-DLF_VERSION="@0@"'.format(meson.project_version()),
    '-DLF_DRIVER_DIR="@0@"'.format(get_option('driver_dir')),
  ],
  dependencies : [dep_core, dep_device, dep_json, dep_m, dep_zlib],
)

if get_option('tests')
  subdir('tests')
endif
