/* SPDX-License-Identifier: MIT */

/* Declares SPIR-V's built-in variables, each with what it needs. */

#ifndef LF_DXIL_INTERFACE_BUILTINS_H
#define LF_DXIL_INTERFACE_BUILTINS_H

#include "dxil/values/lowering.h"

/* The variable, or 0 if it has not been declared. */
uint32_t lf_find_builtin(const struct lf_lowering *l, SpvStorageClass storage, SpvBuiltIn builtin);

/* These declare the variable unless it exists. */
uint32_t lf_declare_builtin(struct lf_lowering *l, SpvStorageClass storage, SpvBuiltIn builtin,
                            uint32_t type);
uint32_t lf_load_builtin(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t type);

uint32_t lf_lane_index(struct lf_lowering *l);
uint32_t lf_is_helper(struct lf_lowering *l);

/* Has a group's threads form quads as D3D's do. Returns false if its size allows none. */
bool lf_form_quads(struct lf_lowering *l);

#endif
