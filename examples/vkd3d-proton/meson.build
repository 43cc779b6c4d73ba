# SPDX-License-Identifier: MIT
# This takes the place of vkd3d-proton's subprojects/dxil-spirv: see docs/vkd3d-proton.md.

project('dxil-spirv', 'cpp', meson_version : '>= 0.63')

leapfrog = subproject(
  'leapfrog',
  default_options : [
    'default_library=static',
    'spirv_headers=' + meson.global_source_root() / 'khronos/SPIRV-Headers/include',
  ],
)

# vkd3d-proton gets the maths library only because dxil-spirv makes Meson link it as C++.
as_cpp = static_library('as-cpp', configure_file(output : 'empty.cpp', command : ['echo'], capture : true))

dxil_spirv_dep = declare_dependency(
  dependencies : leapfrog.get_variable('dep_dxil_spv'),
  link_with : as_cpp,
)
