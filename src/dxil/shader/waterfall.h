/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_SHADER_WATERFALL_H
#define LF_DXIL_SHADER_WATERFALL_H

#include "dxil/bitcode/ir.h"

enum lf_call_kind {
   LF_CALL_PLAIN,
   LF_CALL_FUNCTION,
   LF_CALL_BARRIER,
   LF_CALL_WAVE,
   LF_CALL_PICKS_LANES, /* a wave operation by which a loop can take some lanes and not others */
};

typedef enum lf_call_kind (*lf_call_classifier)(void *data, const struct lf_ir_instruction *call);

struct lf_dxil_loop {
   const char *function;
   uint32_t header; /* the block's number in the function */
};

/* A block after a loop, whose code up to `last_wave` the source may have had in the loop. */
struct lf_ambiguous_exit {
   uint32_t header;
   uint32_t peeled; /* the block before the loop that ends its first round, or LF_NONE */
   uint32_t block;
   const struct lf_ir_instruction *last_wave;
};

struct lf_waterfalls {
   bool *is_in_loop;   /* by block */
   const bool *steers; /* by the body's values: whether one may decide when a loop ends */
   LF_VEC(struct lf_ambiguous_exit) exits;
};

/* Of the body at hand, whose reachable blocks are given. */
struct lf_waterfalls lf_find_waterfalls(const struct lf_ir_module *m, const lf_u32_vec *post_order,
                                        lf_call_classifier classify, void *data);

#endif
