/* SPDX-License-Identifier: MIT */

#ifndef LF_LAB_TRANSLATE_DESCRIBE_H
#define LF_LAB_TRANSLATE_DESCRIBE_H

#include "lab/input/shader.h"
#include "lab/io/json.h"

/* Adds what `leapfrog info` reports to the object. */
void describe_shader(struct lf_context *ctx, struct lf_bytes bytes,
                     const struct input_options *options, json_object *out);

#endif
