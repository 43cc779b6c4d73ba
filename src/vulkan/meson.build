# SPDX-License-Identifier: MIT

dep_device = declare_dependency(
  link_with : static_library(
    'device',
    files('commands.c', 'device.c', 'dispatch.c', 'pipeline.c', 'program.c', 'statistics.c'),
    dependencies : [dep_core, dep_vulkan],
  ),
  dependencies : dep_vulkan,
)
