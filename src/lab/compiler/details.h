/* SPDX-License-Identifier: MIT */

/* What the HTML report shows of one shader under one structurizer. */

#ifndef LF_LAB_COMPILER_DETAILS_H
#define LF_LAB_COMPILER_DETAILS_H

#include "base/bytes.h"
#include "lab/compiler/origins.h"
#include "lab/driver/driver.h"

/* JSON, compressed by zlib. */
struct lf_bytes describe_changes(struct lf_context *ctx, const struct choice *structurizer,
                                 const struct lf_bytes *shaders, uint32_t num_shaders,
                                 const struct listings *listings);

#endif
