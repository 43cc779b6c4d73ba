# SPDX-License-Identifier: MIT

fuzz_sources = files(
  'edges.c',
  'generate.c',
  'probe.c',
  'probe_shader.c',
  'shrink.c',
  'text.c',
)
