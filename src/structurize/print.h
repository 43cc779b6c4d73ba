/* SPDX-License-Identifier: MIT */

/* Graphs and plans as text, for people. docs/debugging.md explains it. */

#ifndef LF_STRUCTURIZE_PRINT_H
#define LF_STRUCTURIZE_PRINT_H

#include "base/text.h"
#include "structurize/plan/plan.h"

#define LF_NUM_BLOCK_FLAGS 5

/* By the number of the flag's bit. */
extern const char *const lf_block_flag_names[LF_NUM_BLOCK_FLAGS];

/* A line of a text graph, without its end. The block's number is padded to `width`. */
void lf_print_block(struct lf_text *out, const struct lf_graph *graph, uint32_t block, int width);

/* The blocks, as the lines of a text graph. `labels` has their SPIR-V ids, and `loop_merges` is as
 * for lf_plan_graph(). Either may be NULL.
 */
void lf_print_blocks(struct lf_text *out, const struct lf_graph *graph, const uint32_t *labels,
                     const uint32_t *loop_merges);

/* The ops, and for each test of a selector, the edges that it tells apart. */
void lf_print_plan(struct lf_text *out, const struct lf_graph *graph, const struct lf_plan *plan);

#endif
