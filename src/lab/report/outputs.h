/* SPDX-License-Identifier: MIT */

/* Keeps a slip of the hand from destroying a file. */

#ifndef LF_LAB_REPORT_OUTPUTS_H
#define LF_LAB_REPORT_OUTPUTS_H

#include "base/context.h"

/* Each may be NULL. */
struct outputs {
   const char *json, *html, *csv, *store;
};

/* Fails on what would go wrong in writing them, so that a long run does not end in that. Returns
 * NULL, or a message if the user seems to have named the wrong file.
 */
const char *check_outputs(struct lf_context *ctx, const struct outputs *outputs);

/* Forgets those that would replace a file, and says so. Returns whether there were any. */
bool spare_old_outputs(struct lf_context *ctx, struct outputs *outputs, const char *reason);

#endif
