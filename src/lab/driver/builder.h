/* SPDX-License-Identifier: MIT */

/* Runs the scripts of setup/ that build Mesa. They tell the user of their progress, and of the
 * cause of a failure.
 */

#ifndef LF_LAB_DRIVER_BUILDER_H
#define LF_LAB_DRIVER_BUILDER_H

#include "base/context.h"

/* The path of a file, given from the folder of this program. */
const char *beside_program(struct lf_context *ctx, const char *path);

/* In a checkout, builds one of our drivers if it is missing or out of date. Elsewhere it does
 * nothing.
 */
void build_driver(struct lf_context *ctx, const char *name, bool is_32_bit);

/* Builds a driver from a user's tree, and returns the folder that it is in. */
const char *build_tree(struct lf_context *ctx, const char *tree, const char *name,
                       bool needs_patches);

#endif
