/* SPDX-License-Identifier: MIT */

#ifndef LF_SPIRV_MODULE_LIMITS_H
#define LF_SPIRV_MODULE_LIMITS_H

#include "base/context.h"

/* Fails with LF_ERROR_LIMIT if a module that we wrote is beyond one of SPIR-V's
 * universal limits. The builder checks those of ids and of an instruction's length,
 * and lf_plan_graph() that of nesting.
 */
void lf_spv_check_limits(struct lf_context *ctx, const lf_u32_vec *words);

#endif
