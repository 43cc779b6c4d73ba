# SPDX-License-Identifier: MIT

executable('draws', 'draws.c', dependencies : dep_renderer)
executable('convert', 'convert.c', dependencies : [dep_support, dep_dxil_spv])
executable('frames', 'frames.c', dependencies : [dep_support, dep_device])
executable('pipelines', 'pipelines.c', dependencies : [dep_support, dep_device])
