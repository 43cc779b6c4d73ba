# SPDX-License-Identifier: MIT

executable('draws', 'draws.c', dependencies : dep_renderer)
