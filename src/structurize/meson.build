# SPDX-License-Identifier: MIT

structurize_sources = files(
  'dispatch.c',
  'graph/dominators.c',
  'graph/flow.c',
  'graph/graph.c',
  'graph/loops.c',
  'graph/phis.c',
  'levels/cases.c',
  'levels/exits.c',
  'levels/forward.c',
  'levels/levels.c',
  'levels/levels_emit.c',
  'levels/levels_narrow.c',
  'levels/lifts.c',
  'plan/pin.c',
  'plan/plan.c',
  'plan/split.c',
  'plan/structurizer.c',
  'plan/tidy.c',
  'plan/verify.c',
  'plan/verify_convergence.c',
  'plugin.c',
  'print.c',
  'structurize.c',
)

load_sources = files('load.c')
