/* SPDX-License-Identifier: MIT */

/* The variables of phis.h, as SPIR-V.
 *
 * A read gives a promise, which lf_spv_ssa_id() turns into an id once
 * everything has been solved. A promise may be written to a variable.
 */

#ifndef LF_SPIRV_APPLY_SSA_H
#define LF_SPIRV_APPLY_SSA_H

#include "spirv/apply/layout.h"
#include "spirv/apply/rewriter.h"
#include "structurize/graph/phis.h"

struct lf_spv_ssa;

struct lf_spv_ssa *lf_spv_ssa_create(struct lf_context *ctx, struct lf_spv_rewriter *rewriter,
                                     const struct lf_spv_layout *layout);

/* `origin` is the input's id for the value, or 0 for a selector. The read of a phi's variable
 * gives that very id wherever an instruction has to be made for it.
 */
uint32_t lf_spv_ssa_variable(struct lf_spv_ssa *ssa, enum lf_lifetime lifetime, uint32_t type,
                             uint32_t origin);

/* Each variable's writes must come in the order of their nodes. */
void lf_spv_ssa_write(struct lf_spv_ssa *ssa, uint32_t variable, uint32_t node, uint32_t value);
uint32_t lf_spv_ssa_read(struct lf_spv_ssa *ssa, uint32_t variable, uint32_t node);

/* Adds a conversion of the input's `value` to the end of a node, and returns its id. */
uint32_t lf_spv_ssa_convert(struct lf_spv_ssa *ssa, uint32_t node, SpvOp op, uint32_t type,
                            uint32_t value);

void lf_spv_ssa_solve(struct lf_spv_ssa *ssa);

/* Takes a promise or an id. */
uint32_t lf_spv_ssa_id(const struct lf_spv_ssa *ssa, uint32_t value);

/* Write what the solution needs at the start and at the end of a node. */
void lf_spv_ssa_emit_start(const struct lf_spv_ssa *ssa, uint32_t node, const uint32_t *labels);
void lf_spv_ssa_emit_end(const struct lf_spv_ssa *ssa, uint32_t node);

#endif
