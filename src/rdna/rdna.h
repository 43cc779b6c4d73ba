/* SPDX-License-Identifier: MIT */

/* Translates RDNA2 machine code, in three steps that each have a folder:
 *
 *    decode    bytes to instructions
 *    analyze   follows branches and calls, finds the resources, and decides whether each lane can
 *              run on its own
 *    lower     writes the blocks as SPIR-V
 */

#ifndef LF_RDNA_RDNA_H
#define LF_RDNA_RDNA_H

#include "rdna/analyze/request.h"

/* The result is unstructured SPIR-V 1.3. The program's exports tell its stage. */
lf_u32_vec lf_rdna_to_spirv(struct lf_context *ctx, struct lf_bytes code,
                            const struct lf_rdna_options *options, struct lf_rdna_facts *facts);

#endif
