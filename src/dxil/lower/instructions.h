/* SPDX-License-Identifier: MIT */

/* LLVM's own instructions. Each function lowers the current one. */

#ifndef LF_DXIL_LOWER_INSTRUCTIONS_H
#define LF_DXIL_LOWER_INSTRUCTIONS_H

#include "dxil/values/values.h"

static inline struct lf_scalar_value
lf_operand(struct lf_lowering *l, uint32_t index, enum lf_scalar type)
{
   return lf_get_scalar(l, l->instruction->operands[index], type);
}

/* alu.c */

_Noreturn void lf_bad_operator(struct lf_lowering *l);
void lf_lower_binary(struct lf_lowering *l);
void lf_lower_compare(struct lf_lowering *l);

/* cast.c */

void lf_lower_cast(struct lf_lowering *l);

/* vector.c */

/* Calls `lower` once, or if the operand is a vector once for each component. */
void lf_lower_components(struct lf_lowering *l, uint32_t operand,
                         void (*lower)(struct lf_lowering *l));
void lf_lower_extract(struct lf_lowering *l);
void lf_lower_extract_element(struct lf_lowering *l);
void lf_lower_insert_element(struct lf_lowering *l);
void lf_lower_shuffle(struct lf_lowering *l);

/* memory.c */

void lf_lower_alloca(struct lf_lowering *l);
void lf_lower_gep(struct lf_lowering *l);
void lf_lower_pointer_cast(struct lf_lowering *l);
void lf_lower_load(struct lf_lowering *l);
void lf_lower_store(struct lf_lowering *l);
void lf_lower_atomic(struct lf_lowering *l);
void lf_lower_compare_exchange(struct lf_lowering *l);

#endif
