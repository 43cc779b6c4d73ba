/* SPDX-License-Identifier: MIT */

/* Graphs and plans as text, for people. docs/debugging.md explains it. */

#ifndef LF_STRUCTURIZE_PRINT_H
#define LF_STRUCTURIZE_PRINT_H

#include "base/text.h"
#include "structurize/plan/plan.h"

/* The blocks, as the lines of a text graph. `labels` has their SPIR-V ids, or is NULL. */
void lf_print_blocks(struct lf_text *out, const struct lf_graph *graph, const uint32_t *labels);

/* The ops, and for each test of a selector, the edges that it tells apart. */
void lf_print_plan(struct lf_text *out, const struct lf_graph *graph, const struct lf_plan *plan);

#endif
