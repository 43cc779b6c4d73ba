/* SPDX-License-Identifier: MIT */

/* Reading the files that the user names. */

#ifndef LF_LAB_IO_FILES_H
#define LF_LAB_IO_FILES_H

#include "base/bytes.h"

typedef LF_VEC(const char *) path_vec;

/* "-" is standard input. */
struct lf_bytes read_input(struct lf_context *ctx, const char *path);

/* A regular file of any size, for as long as the context lasts. No zero follows it. */
struct lf_bytes map_file(struct lf_context *ctx, const char *path);

struct file_start {
   uint8_t bytes[4096];
};

/* The first bytes, and then a zero. Their data is NULL unless it is a regular file that opens. */
struct lf_bytes peek_at_file(const char *path, struct file_start *start);

/* In either case of letters. */
bool has_suffix(const char *path, const char *suffix);

#endif
