/* SPDX-License-Identifier: MIT */

/* The caller's options, checked and in the form that the passes take. */

#ifndef LF_API_OPTIONS_H
#define LF_API_OPTIONS_H

#include "api/result.h"
#include "structurize/structurize.h"

struct lf_options lf_take_options(struct lf_context *ctx, const struct lf_options *given);
struct lf_dxil_options lf_take_dxil_options(struct lf_context *ctx,
                                            const struct lf_options *options);
struct lf_rdna_options lf_take_rdna_options(struct lf_context *ctx,
                                            const struct lf_rdna2_options *given);

/* The module as the options' structurizer makes it. */
struct lf_bytes lf_apply_structurizer(struct lf_context *ctx, const struct lf_options *options,
                                      struct lf_bytes spirv);

#endif
