# SPDX-License-Identifier: MIT

rdna_sources = files(
  'code.c',
  'decode.c',
  'inactive.c',
  'known.c',
  'lanes.c',
  'lower.c',
  'lower_alu.c',
  'lower_format.c',
  'lower_math.c',
  'lower_memory.c',
  'lower_registers.c',
  'masks.c',
  'opcodes.c',
  'resources.c',
  'spills.c',
  'trace.c',
)
