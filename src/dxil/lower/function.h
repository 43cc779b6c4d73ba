/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_LOWER_FUNCTION_H
#define LF_DXIL_LOWER_FUNCTION_H

#include "dxil/ops/call.h"

/* What is learnt of the code, in all entry points. */
struct lf_findings {
   const char *operations[LF_NUM_OPCODES]; /* by opcode: the names of those that are used */
   LF_VEC(struct lf_dxil_loop) ambiguous_loops;
};

/* Lowers a function from the current block on, with its calls inlined. Unless its returns
 * `end_shader`, they lead to a new block.
 */
void lf_lower_function(struct lf_lowering *l, struct lf_findings *findings, uint32_t function,
                       const struct lf_lowered *args, bool end_shader);

/* An lf_locator, whose data is the lowering: the function, the block and the instruction. */
void lf_locate_instruction(const void *data, char *out, size_t size);

#endif
