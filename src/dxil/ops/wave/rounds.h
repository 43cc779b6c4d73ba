/* SPDX-License-Identifier: MIT */

/* Runs the code of each ambiguous exit as if it were in its loop. Every round stamps its lanes,
 * and the exit's code runs once for each stamp:
 *
 *    round: stamp = first(stamp) + 1          gate: if (first(stamp) != stamp) goto gate
 *                                                   the code, up to its last wave operation
 *                                                   if (false) goto gate
 *
 * The last edge is never taken. It keeps the code in the gate's loop, as DXC's does before a break.
 */

#ifndef LF_DXIL_OPS_WAVE_ROUNDS_H
#define LF_DXIL_OPS_WAVE_ROUNDS_H

#include "dxil/shader/waterfall.h"
#include "dxil/values/lowering.h"

/* For the current function, whose analysis must outlast the result. */
struct lf_rounds *lf_rounds_create(struct lf_lowering *l, const struct lf_waterfalls *waterfalls);

/* Blocks are lowered in reverse post-order. These are called after a block's phis, after each of
 * its other instructions, and before its terminator.
 */
void lf_rounds_begin_block(struct lf_rounds *rounds, uint32_t block);
void lf_rounds_end_instruction(struct lf_rounds *rounds,
                               const struct lf_ir_instruction *instruction);
void lf_rounds_end_block(struct lf_rounds *rounds, uint32_t block);

#endif
