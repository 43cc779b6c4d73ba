/* SPDX-License-Identifier: MIT */

/* Texture files. */

#ifndef LF_LAB_WORKLOAD_DDS_H
#define LF_LAB_WORKLOAD_DDS_H

#include "lab/workload/supply.h"

bool is_dds(struct lf_bytes file);

/* Sets the texture's format, shape and content. */
void read_dds(struct lf_context *ctx, struct lf_bytes file, struct supply *texture);

struct lf_bytes write_dds(struct lf_context *ctx, const struct lf_resource *texture,
                          struct lf_bytes content);

#endif
