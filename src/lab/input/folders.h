/* SPDX-License-Identifier: MIT */

/* Finds the shaders that a command's paths stand for. */

#ifndef LF_LAB_INPUT_FOLDERS_H
#define LF_LAB_INPUT_FOLDERS_H

#include "lab/io/files.h"

/* Adds each of the given paths to `found`, or for a folder the shaders under it, in the order of
 * their names. Returns false if it has reported a folder with none.
 */
bool find_all_shaders(struct lf_context *ctx, const path_vec *given, bool takes_archives,
                      path_vec *found);

#endif
