/* SPDX-License-Identifier: MIT */

/* Translates the files of a pipeline's stages together. */

#ifndef LF_LAB_TRANSLATE_PIPELINE_H
#define LF_LAB_TRANSLATE_PIPELINE_H

#include "lab/driver/driver.h"
#include "lab/input/shader.h"
#include "lab/io/files.h"

struct translated_pipeline {
   const struct lf_pipeline *pipeline;
   struct lf_bytes *modules; /* structured, in the order of the paths */
};

/* The files become the state's shaders. A failure is blamed on the file that it is about. */
struct translated_pipeline translate_pipeline(struct lf_context *ctx, const path_vec *paths,
                                              struct lf_pipeline_state state,
                                              const struct input_options *options,
                                              const struct choice *structurizer);

#endif
