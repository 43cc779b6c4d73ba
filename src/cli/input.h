/* SPDX-License-Identifier: MIT */

#ifndef LF_CLI_INPUT_H
#define LF_CLI_INPUT_H

#include "dxil/dxil.h"
#include "spirv/module.h"

/* Any kind of shader, as SPIR-V. The kind is read from the bytes. "-" is standard
 * input. `options` may be NULL.
 */
struct lf_spv_module read_shader(struct lf_context *ctx, const char *path,
                                 const struct lf_dxil_options *options);

typedef LF_VEC(const char *) path_vec;

/* Adds the path, or if it is a folder the shaders under it, in the order of their names. */
void find_shaders(struct lf_context *ctx, const char *path, path_vec *paths);

#endif
