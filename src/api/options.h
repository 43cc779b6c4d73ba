/* SPDX-License-Identifier: MIT */

/* The caller's options, checked and in the form that the passes take. */

#ifndef LF_API_OPTIONS_H
#define LF_API_OPTIONS_H

#include "api/result.h"
#include "structurize/structurize.h"

/* This also gives the context their limit on memory. */
struct lf_options lf_take_options(struct lf_context *ctx, const struct lf_options *given);
struct lf_dxil_options lf_take_dxil_options(struct lf_context *ctx,
                                            const struct lf_options *options);
struct lf_rdna_options lf_take_rdna_options(struct lf_context *ctx,
                                            const struct lf_rdna2_options *given);

/* NULL for LF_STRUCTURIZER_NONE. */
const struct lf_structurizer *lf_take_structurizer(struct lf_context *ctx,
                                                   const struct lf_options *options);

/* A front end's module, as the options' structurizer makes it. */
struct lf_bytes lf_apply_structurizer(struct lf_context *ctx, const struct lf_options *options,
                                      const lf_u32_vec *translated);

/* The caller's SPIR-V. */
struct lf_spv_module lf_take_module(struct lf_context *ctx, struct lf_blob spirv);

/* The arguments of a function that takes one shader. */
struct lf_request {
   struct lf_blob code;
   const struct lf_options *options;
};

#endif
