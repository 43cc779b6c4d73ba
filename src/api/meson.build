# SPDX-License-Identifier: MIT

api_sources = files('options.c', 'reflect.c')

# These define what the shared library exports.
entry_sources = files('driver.c', 'dump.c', 'layer.c', 'patch_shader.c', 'pipeline.c', 'result.c', 'translate.c')
