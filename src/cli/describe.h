/* SPDX-License-Identifier: MIT */

#ifndef LF_CLI_DESCRIBE_H
#define LF_CLI_DESCRIBE_H

#include "cli/input.h"
#include "cli/json.h"

/* Adds what `leapfrog info` reports to the object. */
void describe_shader(struct lf_context *ctx, struct lf_bytes bytes,
                     const struct input_options *options, json_object *out);

#endif
