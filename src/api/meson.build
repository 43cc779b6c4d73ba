# SPDX-License-Identifier: MIT

api_sources = files(
  'options.c',
  'patch_shader.c',
  'pipeline.c',
  'reflect.c',
  'result.c',
  'translate.c',
)
