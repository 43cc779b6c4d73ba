/* SPDX-License-Identifier: MIT */

/* An instruction's operands and its result. */

#ifndef LF_DXIL_VALUES_VALUES_H
#define LF_DXIL_VALUES_VALUES_H

#include "dxil/values/lowering.h"
#include "dxil/values/scalars.h"

/* These fail unless the type is of that kind. */
const struct lf_ir_type *lf_pointee(struct lf_lowering *l, uint32_t pointer_type);
enum lf_scalar lf_scalar_of(struct lf_lowering *l, const struct lf_ir_type *type);

bool lf_is_handle_type(struct lf_lowering *l, const struct lf_ir_type *type);

/* A constant is lowered on its first use. */
const struct lf_lowered *lf_get_any(struct lf_lowering *l, uint32_t value);

/* These fail unless the value is of that kind. `type` may be LF_NOT_SCALAR for any. */
const struct lf_lowered *lf_get(struct lf_lowering *l, uint32_t value, enum lf_lowered_kind kind);
struct lf_scalar_value lf_get_scalar(struct lf_lowering *l, uint32_t value, enum lf_scalar type);
struct lf_scalar_value lf_get_component(struct lf_lowering *l, uint32_t vector, uint32_t component,
                                        enum lf_scalar type);
struct lf_pointer lf_get_pointer(struct lf_lowering *l, uint32_t value);

/* The result of the current instruction. */
struct lf_lowered *lf_result(struct lf_lowering *l, enum lf_lowered_kind kind);
struct lf_scalar_value *lf_result_members(struct lf_lowering *l, uint32_t count);
void lf_set_result(struct lf_lowering *l, enum lf_scalar type, uint32_t id);
void lf_set_scalar(struct lf_lowering *l, struct lf_scalar_value value);
void lf_set_member(struct lf_lowering *l, uint32_t member, enum lf_scalar type, uint32_t id);
/* Gives 0 for what an operation has not set of its result. */
void lf_complete_result(struct lf_lowering *l);
bool lf_is_member_used(struct lf_lowering *l, uint32_t member);

/* Floating-point arithmetic that is kept as written if the instruction is precise. */
uint32_t lf_arithmetic(struct lf_lowering *l, SpvOp op, enum lf_scalar scalar, uint32_t left,
                       uint32_t right);

#endif
