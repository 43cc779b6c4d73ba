# SPDX-License-Identifier: MIT

rdna_sources = files(
  'analyze/code.c',
  'analyze/inactive.c',
  'analyze/known.c',
  'analyze/lanes.c',
  'analyze/masks.c',
  'analyze/resources.c',
  'analyze/spills.c',
  'analyze/trace.c',
  'decode/decode.c',
  'decode/opcodes.c',
  'decode/other_opcodes.c',
  'lower/alu.c',
  'lower/format.c',
  'lower/math.c',
  'lower/memory.c',
  'lower/module.c',
  'lower/registers.c',
  'rdna.c',
)
