# SPDX-License-Identifier: MIT
# The programs that the tests drive. ci/test runs the tests.

executable(
  'runner',
  files('tools/draw.c', 'tools/resources.c', 'tools/runner.c', 'tools/scene.c', 'tools/trace.c'),
  dependencies : [dep_support, dep_device],
)
executable('cache', 'tools/cache.c', dependencies : [dep_support, dep_device])
executable('guest', 'tools/guest.c', dependencies : [dep_support, dep_device, dependency('threads')])
executable('ways', 'tools/ways.c', dependencies : [dep_support, dep_device, dependency('threads')])
executable('features', 'tools/features.c', dependencies : [dep_support, dep_device])
executable('decode', 'tools/decode.c', dependencies : dep_support)
executable('simulate', 'tools/simulate.c', dependencies : [dep_support, dep_machine])
executable('capture', 'tools/capture.c', 'tools/guest_bindings.c', dependencies : dep_lab)
executable('round_trip', 'tools/round_trip.c', 'tools/guest_bindings.c', dependencies : dep_lab)
executable('programs', 'rdna/programs.c', dependencies : dep_m)
executable('replay', 'tools/replay.c', dependencies : dep_renderer)

client = files('../examples/plugin/sweep.c', 'tools/client.c')
executable('api', 'tools/api.c', client, dependencies : dep_leapfrog)
executable('record', 'tools/record.c', client, dependencies : dep_leapfrog)
executable('guard_loops', 'tools/guard_loops.c', client, dependencies : dep_leapfrog)
executable('threads', 'tools/threads.c', client, dependencies : [dep_leapfrog, dependency('threads')])
executable(
  'starve',
  'tools/starve.c',
  client,
  include_directories : inc_public,
  link_with : libcore,
  link_args : '-Wl,--wrap=calloc,--wrap=realloc,--wrap=free',
)
shared_module('failing_malloc', 'tools/failing_malloc.c', name_prefix : '', dependencies : dependency('dl'))

executable('convert', 'tools/convert.c', dependencies : [dep_dxil_spv, dependency('threads')])
executable('layer', 'tools/layer.c', client, dependencies : dep_leapfrog)
shared_module(
  'stand_in',
  'tools/stand_in.c',
  dxil_spv_sources,
  name_prefix : '',
  c_args : ['-DLF_BUILDING_DXIL_SPV', '-Dgetenv=hidden_getenv'],
  link_args : '-Wl,-Bsymbolic',
  link_with : libcore,
  include_directories : [inc, inc_dxil_spv],
  dependencies : dependency('dl'),
)

executable('verify', 'tools/verify.c', dependencies : dep_support)

shared_module('sweep', '../examples/plugin/sweep.c', name_prefix : '', include_directories : inc_public)

libsweep = static_library(
  'sweep',
  '../examples/plugin/sweep.c',
  c_args : '-Dlf_plugin=sweep',
  include_directories : inc_public,
)
foreach name, flags : {'two_way' : '0', 'takes_switches' : 'LF_PLUGIN_TAKES_SWITCHES'}
  shared_module(
    name,
    'tools/two_way_plugin.c',
    name_prefix : '',
    c_args : '-DFLAGS=' + flags,
    link_with : libsweep,
    include_directories : inc_public,
  )
endforeach

shared_module(
  'refusal_in_driver',
  'tools/driver_only_fault.c',
  name_prefix : '',
  link_with : libsweep,
  include_directories : inc_public,
  dependencies : dependency('dl'),
)

foreach name, flag : {
  'crash' : '-DFAULT="crash"',
  'greed' : '-DFAULT="greed"',
  'hang' : '-DFAULT="hang"',
  'plan' : '-DFAULT="plan"',
  'refusal' : '-DFAULT="refusal"',
  'version' : '-DABI=99',
}
  shared_module(name, 'tools/faulty_plugin.c', name_prefix : '', c_args : flag, include_directories : inc_public)
endforeach

subdir('fuzzers')
