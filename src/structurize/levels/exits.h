/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_LEVELS_EXITS_H
#define LF_STRUCTURIZE_LEVELS_EXITS_H

#include "structurize/graph/loops.h"

/* Moves the blocks that had better run before a loop's `break` into that loop, by
 * changing loops->outer.
 */
void lf_keep_exits(struct lf_context *ctx, const struct lf_graph *graph, struct lf_loops *loops,
                   bool is_structured);

#endif
