/* SPDX-License-Identifier: MIT */

/* Mistakes that games ship with, because D3D12's drivers forgive them. Without LF_LAYER_FORGIVING
 * none of these functions changes anything.
 */

#ifndef LF_DXIL_VALUES_FORGIVING_H
#define LF_DXIL_VALUES_FORGIVING_H

#include "dxil/values/lowering.h"

/* Whether a constant buffer's handle is non-uniform without saying so, because its index comes
 * from one of the stage's inputs.
 */
bool lf_forgives_index(struct lf_lowering *l, uint32_t handle);

/* How many rows to declare for a constant buffer, which may be read beyond its HLSL's end. */
uint32_t lf_forgive_size(const struct lf_lowering *l, uint32_t num_rows);

/* For exp2 or log2 of `value`: x if `value` is the other of the two of x, or else LF_NONE. */
uint32_t lf_forgive_logarithm(struct lf_lowering *l, uint32_t opcode, uint32_t value);

/* Whether the operand of a square root is c - c * normalize(v).z, which only rounding can make
 * negative.
 */
bool lf_forgives_root(struct lf_lowering *l, uint32_t value);

/* Call it before the current instruction accesses `memory`. A small group that has no barrier
 * takes its threads to run in step.
 */
void lf_forgive_race(struct lf_lowering *l, const struct lf_memory *memory);

#endif
