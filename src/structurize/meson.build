# SPDX-License-Identifier: MIT

structurize_sources = files(
  'dispatch.c',
  'dominators.c',
  'flow.c',
  'forward.c',
  'graph.c',
  'levels.c',
  'levels_emit.c',
  'loops.c',
  'phis.c',
  'pin.c',
  'plan.c',
  'plugin.c',
  'structurize.c',
  'tidy.c',
  'verify.c',
  'verify_convergence.c',
)
