/* SPDX-License-Identifier: MIT */

/* Finds the files of the sides' inputs, and the names by which they pair. */

#ifndef LF_LAB_MEASURE_PAIRING_H
#define LF_LAB_MEASURE_PAIRING_H

#include "lab/input/dumps.h"

struct input_file {
   const char *path;
   const char *name; /* NULL if there is only one input */
   uint32_t input;
   bool is_given; /* and not found in a folder */
   struct dump_role dump;
};

typedef LF_VEC(struct input_file) input_file_vec;

/* Returns false if it has reported a folder with no shaders. */
bool find_input_files(struct lf_context *ctx, const path_vec *inputs, uint32_t num_inputs,
                      input_file_vec *files);

#endif
