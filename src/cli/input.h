/* SPDX-License-Identifier: MIT */

#ifndef LF_CLI_INPUT_H
#define LF_CLI_INPUT_H

#include "dxil/dxil.h"
#include "spirv/module.h"

/* "-" is standard input. */
struct lf_bytes read_input(struct lf_context *ctx, const char *path);

/* Any kind of shader, as SPIR-V. A text graph becomes its probe. `options` may be NULL. */
struct lf_spv_module parse_shader(struct lf_context *ctx, struct lf_bytes bytes,
                                  const struct lf_dxil_options *options);

typedef LF_VEC(const char *) path_vec;

/* Adds the path, or if it is a folder the shaders under it, in the order of their names. */
void find_shaders(struct lf_context *ctx, const char *path, path_vec *paths);

#endif
