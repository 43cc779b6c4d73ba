/* SPDX-License-Identifier: MIT */

/* Shrinks a graph or shader on which a structurizer fails. */

#ifndef LF_LAB_FUZZ_REDUCE_H
#define LF_LAB_FUZZ_REDUCE_H

#include "lab/fuzz/checker.h"

struct reduction {
   uint32_t blocks_before, blocks_after;
   struct lf_error error; /* how the small graph fails */
   struct lf_bytes text;  /* that graph, with the error as a comment */
};

/* Fails if the input passes. The checker must have been started. */
struct reduction reduce_input(struct lf_context *ctx, struct checker *checker,
                              struct lf_bytes input);

#endif
