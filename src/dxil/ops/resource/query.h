/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_OPS_RESOURCE_QUERY_H
#define LF_DXIL_OPS_RESOURCE_QUERY_H

#include "dxil/ops/call.h"

/* Declares the array of queries, whose length is known only at the entry point's end. */
void lf_finish_queries(struct lf_lowering *l);

#endif
