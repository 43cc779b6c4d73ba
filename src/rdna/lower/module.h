/* SPDX-License-Identifier: MIT */

#ifndef LF_RDNA_LOWER_MODULE_H
#define LF_RDNA_LOWER_MODULE_H

#include "rdna/analyze/program.h"

/* Also completes the program's facts, with the buffers and the memory that it uses. */
lf_u32_vec lf_rdna_lower(struct lf_context *ctx, const struct lf_rdna_program *program);

/* The sizes of subgroup that can each be one of a compute shader's waves, as a mask. */
uint32_t lf_rdna_fitting_subgroups(const struct lf_rdna_program *program);

#endif
