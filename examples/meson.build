# SPDX-License-Identifier: MIT

dep_renderer = declare_dependency(
  link_with : static_library(
    'renderer',
    files(
      'renderer/commands.c',
      'renderer/device.c',
      'renderer/layer.c',
      'renderer/pipelines.c',
      'renderer/tiles.c',
    ),
    dependencies : [dep_leapfrog, dep_m, dep_vulkan],
  ),
  include_directories : '.',
  dependencies : [dep_leapfrog, dep_vulkan],
)

executable('tiles', 'renderer/main.c', dependencies : dep_renderer)
