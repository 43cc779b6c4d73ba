# SPDX-License-Identifier: MIT
# dxil-spirv's C interface, over the library.

dxil_spv_sources = files(
  'blob.c',
  'converter.c',
  'forward.c',
  'options.c',
  'real.c',
  'resources.c',
  'run.c',
  'settings.c',
  'thread.c',
  'varyings.c',
)
dxil_spv_options = {
  'include_directories' : inc,
  'dependencies' : host_machine.system() == 'windows' ? [] : dependency('dl'),
  'gnu_symbol_visibility' : 'hidden',
}

# Both kinds have the whole library in them.
libdxil_spv = static_library(
  'leapfrog-dxil-spv',
  dxil_spv_sources,
  link_whole : libcore,
  pic : true,
  install : kind != 'shared' and not meson.is_subproject(),
  kwargs : dxil_spv_options,
)
if kind != 'static'
  libdxil_spv = shared_library(
    'leapfrog-dxil-spv',
    dxil_spv_sources,
    c_args : '-DLF_BUILDING_DXIL_SPV',
    link_args : host_machine.system() == 'windows' ? ['-static-libgcc'] : [],
    link_with : libcore,
    version : meson.project_version(),
    install : not meson.is_subproject(),
    kwargs : dxil_spv_options,
  )
endif
dep_dxil_spv = declare_dependency(link_with : libdxil_spv, include_directories : inc_dxil_spv)
