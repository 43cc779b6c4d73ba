# SPDX-License-Identifier: MIT
# The programs that the tests drive. tests/run.py runs the tests.

executable(
  'runner',
  files('tools/draw.c', 'tools/resources.c', 'tools/runner.c', 'tools/scene.c', 'tools/trace.c'),
  dependencies : [dep_support, dep_device],
)
executable('cache', 'tools/cache.c', dependencies : [dep_support, dep_device])
executable('decode', 'tools/decode.c', dependencies : dep_support)
executable('programs', 'rdna/programs.c', dependencies : dep_m)
executable('replay', 'tools/replay.c', dependencies : dep_renderer)
executable('verify', 'tools/verify.c', dependencies : dep_support)

shared_module('sweep', '../examples/plugin/sweep.c', name_prefix : '', include_directories : inc_public)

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
