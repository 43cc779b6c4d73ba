# SPDX-License-Identifier: MIT

device_sources = files(
  'commands.c',
  'descriptors.c',
  'device.c',
  'dispatch.c',
  'format.c',
  'graphics_state.c',
  'pipeline.c',
  'program.c',
  'race.c',
  'resource.c',
  'samples.c',
  'scene.c',
  'statistics.c',
  'stubs.c',
)

dep_device = declare_dependency(
  link_with : static_library('device', device_sources, dependencies : [dep_support, dep_vulkan]),
  dependencies : dep_vulkan,
)
