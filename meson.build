# SPDX-License-Identifier: MIT

project(
  'leapfrog',
  'c',
  version : '0.1.0',
  license : 'MIT',
  meson_version : '>= 0.62',
  default_options : [
    'b_ndebug=if-release',
    'buildtype=debugoptimized',
    'c_std=c11',
    'default_library=both',
    'warning_level=2',
  ],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DLF_VERSION="@0@"'.format(meson.project_version()),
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
relative_path = [python, '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]))']
inc = include_directories('include', 'src')
inc_public = include_directories('include')
inc_dxil_spv = include_directories('include/leapfrog/dxil_spv')

# The library, which needs only libc and SPIRV-Headers.

subdir('src/base')
subdir('src/structurize')
subdir('src/spirv')
subdir('src/dxil')
subdir('src/rdna')
subdir('src/api')

# Static, the library shows nothing outside what links it. So a layer's copy never meets a game's.
core_sources = base_sources + structurize_sources + spirv_sources + dxil_sources + rdna_sources
core_options = {
  'include_directories' : inc,
  'dependencies' : dep_spirv_headers,
  'gnu_symbol_visibility' : 'hidden',
}
kind = get_option('default_library')

libleapfrog = static_library(
  'leapfrog',
  core_sources,
  api_sources,
  entry_sources,
  pic : true,
  install : kind != 'shared' and not meson.is_subproject(),
  kwargs : core_options,
)

# The program and the tests use what the shared library hides.
libcore = libleapfrog

if kind != 'static'
  libleapfrog = shared_library(
    'leapfrog',
    entry_sources,
    c_args : '-DLF_BUILDING_SHARED',
    link_args : host_machine.system() == 'windows' ? ['-static-libgcc'] : [],
    link_with : libcore,
    version : meson.project_version(),
    install : true,
    kwargs : core_options,
  )
endif
dep_leapfrog = declare_dependency(link_with : libleapfrog, include_directories : inc_public)
meson.override_dependency('leapfrog', dep_leapfrog)

subdir('src/dxil_spv')

if not meson.is_subproject()
  install_subdir('include/leapfrog', install_dir : get_option('includedir'))
  import('pkgconfig').generate(
    name : 'leapfrog',
    libraries : ['-L${libdir}', '-lleapfrog'],
    description : 'DXIL and RDNA2 to SPIR-V, with structured control flow',
  )
  test(
    'example',
    executable('translate', 'examples/library/translate.c', dependencies : dep_leapfrog),
    args : [files('examples/blur.dxil'), 'blur.spv'],
  )
endif

# The layer.

layer = get_option('layer').disable_auto_if(meson.is_subproject())
layer = layer.require(host_machine.system() == 'linux', error_message : 'the layer needs Linux')
dep_vulkan_headers = dependency('vulkan', version : '>= 1.3.226', required : layer)
has_layer = dep_vulkan_headers.found()
if has_layer
  dep_vulkan_headers = dep_vulkan_headers.partial_dependency(compile_args : true, includes : true)
  subdir('src/layer')
endif

# The program.

tool = get_option('tool')
tool = tool.disable_auto_if(meson.is_subproject())
dep_json = dependency('json-c', include_type : 'system', required : tool)
dep_zlib = dependency('zlib', required : tool)
dep_sqlite = dependency('sqlite3', version : '>= 3.31', required : tool)
dep_vulkan = dependency('vulkan', version : '>= 1.3.226', required : tool)
has_tool = dep_json.found() and dep_zlib.found() and dep_sqlite.found() and dep_vulkan.found()
has_own_drivers = has_tool and get_option('drivers') and get_option('driver_dir') == ''

if has_tool
  dep_m = cc.find_library('m')

  subdir('src/lab')
  subdir('src/cli')

  dep_support = declare_dependency(
    link_with : static_library(
      'support',
      file_sources,
      load_sources,
      graph_sources,
      include_directories : inc,
      link_with : libcore,
      dependencies : [dependency('dl'), dep_spirv_headers],
    ),
    include_directories : inc,
    dependencies : dep_spirv_headers,
  )
  dep_device = declare_dependency(
    link_with : static_library('device', device_sources, dependencies : [dep_support, dep_vulkan]),
    dependencies : dep_vulkan,
  )

  dep_machine = declare_dependency(
    link_with : static_library('machine', machine_sources, dependencies : [dep_support, dep_m]),
    dependencies : dep_m,
  )

  # A relative folder starts from the program's own, so that an installation can be moved.
  private_dir = get_option('libdir') / 'leapfrog'
  data_dir = get_option('datadir') / 'leapfrog'
  from_program = {}
  foreach name, folder : {
    'private' : private_dir,
    'data' : data_dir,
    'layer' : get_option('datadir') / 'vulkan/explicit_layer.d',
  }
    path = run_command(
      relative_path,
      get_option('prefix') / folder,
      get_option('prefix') / get_option('bindir'),
      check : true,
    )
    from_program += {name : path.stdout().strip()}
  endforeach

  driver_dir = get_option('driver_dir')
  if has_own_drivers
    driver_dir = from_program['private'] / 'drivers'

    custom_target(
      'drivers',
      output : 'drivers',
      command : [find_program('setup/export-drivers'), '@OUTPUT@', get_option('drivers_32bit')],
      env : {'LEAPFROG_MESA_ASSERTS' : get_option('driver_asserts').to_string('1', '0')},
      build_always_stale : true,
      console : true,
      install : true,
      install_dir : private_dir,
    )
  endif

  under_lab = [dep_support, dep_device, dep_machine, dep_json, dep_m, dep_sqlite, dep_zlib]
  dep_lab = declare_dependency(
    link_with : static_library(
      'lab',
      lab_sources,
      fossil_sources,
      c_args : [
        '-DLF_DRIVER_DIR="@0@"'.format(driver_dir),
        '-DLF_DATA_DIR="@0@"'.format(from_program['data']),
        '-DLF_LAYER_DIR="@0@"'.format(from_program['layer']),
      ],
      dependencies : under_lab,
    ),
    dependencies : under_lab,
  )

  leapfrog = executable('leapfrog', cli_sources, dependencies : dep_lab, install : true)

  # What `ab --mesa` needs to build a user's tree.
  custom_target(
    'leapfrog-build-tree',
    input : 'setup/build-tree',
    output : 'leapfrog-build-tree',
    command : ['ln', '-sfr', '@INPUT@', '@OUTPUT@'],
    build_by_default : true,
  )
  foreach folder : ['setup', 'patches', 'include', 'src/base', 'src/structurize', 'src/nir_bridge']
    install_subdir(folder, install_dir : data_dir / folder, strip_directory : true)
  endforeach

  if meson.can_run_host_binaries()
    custom_target(
      'leapfrog.1',
      input : ['src/cli/manual.py', 'src/cli/manual.in'],
      output : 'leapfrog.1',
      command : [python, '@INPUT@', leapfrog, '@OUTPUT@'],
      install : true,
      install_dir : get_option('mandir') / 'man1',
    )
  endif
  install_data(
    'src/cli/completion.bash',
    rename : 'leapfrog',
    install_dir : get_option('datadir') / 'bash-completion/completions',
  )
endif

if get_option('tests')
  assert(has_tool and has_layer, 'the tests need json-c, SQLite, zlib and Vulkan')
  subdir('examples')
  subdir('bench')
  subdir('tests')
endif

summary({'program' : has_tool, 'layer' : has_layer, 'patched Mesa' : has_own_drivers}, bool_yn : true)
