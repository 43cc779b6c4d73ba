# SPDX-License-Identifier: MIT
# The Vulkan layer. It needs Vulkan's headers, but not its loader.

layer_sources = files(
  'core/blake3.c',
  'core/chain.c',
  'core/dispatch.c',
  'core/settings.c',
  'loader.c',
  'shaders/caches.c',
  'shaders/code.c',
  'shaders/isolate.c',
  'shaders/modules.c',
  'shaders/objects.c',
  'shaders/pipelines.c',
  'shaders/properties.c',
  'timing/batches.c',
  'timing/marks.c',
  'timing/names.c',
  'timing/submissions.c',
  'timing/timer.c',
)

liblayer = shared_module(
  'VkLayer_LEAPFROG_structurize',
  layer_sources,
  file_sources,
  include_directories : inc,
  link_with : libcore,
  dependencies : [dep_spirv_headers, dep_vulkan_headers, dependency('dl'), dependency('threads')],
  gnu_symbol_visibility : 'hidden',
  install : true,
)

# Builds for 64 and for 32 bits share a folder of manifests. A manifest's path is relative, so that
# an installation can be moved.
bits = (8 * cc.sizeof('void *')).to_string()
layer_manifest_dir = get_option('datadir') / 'vulkan/explicit_layer.d'
layer_folder = run_command(
  relative_path,
  get_option('prefix') / get_option('libdir'),
  get_option('prefix') / layer_manifest_dir,
  check : true,
).stdout().strip()

library = 'libVkLayer_LEAPFROG_structurize.so'
manifest = 'VkLayer_LEAPFROG_structurize.@0@.json'.format(bits)
configure_file(
  input : 'manifest.json.in',
  output : manifest,
  configuration : {'LIBRARY' : './' + library, 'BITS' : bits},
)
install_data(
  configure_file(
    input : 'manifest.json.in',
    output : 'manifest.installed',
    configuration : {'LIBRARY' : './' + layer_folder / library, 'BITS' : bits},
  ),
  rename : manifest,
  install_dir : layer_manifest_dir,
)
