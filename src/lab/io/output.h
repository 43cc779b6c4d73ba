/* SPDX-License-Identifier: MIT */

/* Writing files. */

#ifndef LF_LAB_IO_OUTPUT_H
#define LF_LAB_IO_OUTPUT_H

#include "base/bytes.h"

/* It may be there already. */
void make_folder(struct lf_context *ctx, const char *path);

/* The file appears whole or not at all. "-" is standard output. */
void write_output(struct lf_context *ctx, const char *path, struct lf_bytes bytes);

#endif
