/* SPDX-License-Identifier: MIT */

/* What VKD3D_SHADER_DUMP_PATH leaves: each D3D12 shader as bytecode, and as the SPIR-V that
 * vkd3d-proton made of it.
 */

#ifndef LF_LAB_INPUT_DUMPS_H
#define LF_LAB_INPUT_DUMPS_H

#include "lab/io/files.h"
#include "spirv/module/module.h"

#define VKD3D_HASH_DIGITS 16

/* What one file is to a dump. All zeros is a shader by itself. */
struct dump_role {
   bool is_covered; /* it is no shader, or another file stands for its shader */

   /* If the file is a module that stands for a shader: */
   const char *bytecode;    /* the path of the DXIL or the shader model 5 that it was made of */
   const char *entry_point; /* if that is a library, or else NULL */
};

/* Goes by the names alone, and returns one role for each path. */
const struct dump_role *find_dump_roles(struct lf_context *ctx, const path_vec *paths);

/* The global root signature that vkd3d-proton has put in the module, or else the one that the DXIL
 * embeds. It is empty if there is neither.
 */
struct lf_bytes find_root_signature(struct lf_context *ctx, struct lf_bytes dxil,
                                    const struct lf_spv_module *module);

/* If the file's name is that many digits of a hash and then a dot, returns that dot. */
const char *skip_hash(const char *path, size_t digits);

#endif
