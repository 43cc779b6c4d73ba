/* SPDX-License-Identifier: MIT */

#ifndef LF_LAB_INPUT_SHADER_H
#define LF_LAB_INPUT_SHADER_H

#include "api/reflect.h"
#include "cli/cli.h"

struct input_options {
   struct lf_dxil_options dxil;
   struct lf_rdna_options rdna;
   bool is_rdna, has_rdna_option;
};

/* By its first bytes. */
bool is_shader(struct lf_bytes bytes);

/* "-" is standard input. */
struct lf_bytes read_input(struct lf_context *ctx, const char *path);

/* Any kind of shader, as SPIR-V. A text graph becomes its probe. The last two may be NULL. */
struct lf_spv_module parse_shader(struct lf_context *ctx, struct lf_bytes bytes,
                                  const struct input_options *options, struct lf_origin *facts);

typedef LF_VEC(const char *) path_vec;

/* folders.c */

struct file_start {
   uint8_t bytes[4096];
};

/* The first bytes, and then a zero. Their data is NULL unless it is a regular file that opens. */
struct lf_bytes peek_at_file(const char *path, struct file_start *start);

/* In either case of letters. */
bool has_suffix(const char *path, const char *suffix);

/* Adds each argument that is left, or for a folder the shaders under it, in the order of their
 * names. Returns false if it has reported a folder with none.
 */
bool find_all_shaders(struct lf_context *ctx, const struct arguments *args, bool takes_archives,
                      path_vec *paths);

#endif
