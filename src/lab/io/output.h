/* SPDX-License-Identifier: MIT */

/* Writing files. */

#ifndef LF_LAB_IO_OUTPUT_H
#define LF_LAB_IO_OUTPUT_H

#include <stdio.h>

#include "base/bytes.h"

/* It may be there already. */
void make_folder(struct lf_context *ctx, const char *path);

/* The file appears whole or not at all. "-" is standard output. */
void write_output(struct lf_context *ctx, const char *path, struct lf_bytes bytes);

/* The same in pieces. Unless it is finished before the context ends, no file appears. */
struct output_file {
   struct lf_context *ctx;
   const char *path, *target;
   FILE *stream;
};

struct output_file *open_output(struct lf_context *ctx, const char *path);
void put_output(struct output_file *out, struct lf_bytes bytes);
void finish_output(struct output_file *out);

static inline void
put_text(struct output_file *out, const char *text)
{
   put_output(out, lf_string_bytes(text));
}

#endif
