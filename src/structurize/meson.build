# SPDX-License-Identifier: MIT

structurize_sources = files(
  'dispatch.c',
  'dominators.c',
  'exits.c',
  'flow.c',
  'forward.c',
  'graph.c',
  'levels.c',
  'levels_emit.c',
  'levels_narrow.c',
  'loops.c',
  'phis.c',
  'pin.c',
  'plan.c',
  'plugin.c',
  'split.c',
  'structurize.c',
  'tidy.c',
  'verify.c',
  'verify_convergence.c',
)

load_sources = files('load.c')
