/* SPDX-License-Identifier: MIT */

/* An entry point: its function, what its stage adds around it, and its execution modes. */

#ifndef LF_DXIL_LOWER_ENTRY_POINT_H
#define LF_DXIL_LOWER_ENTRY_POINT_H

#include "dxil/lower/function.h"

/* `l` has its shader, and what all entry points share. This sets up the rest. */
void lf_lower_entry_point(struct lf_lowering *l, const struct lf_binder *binder,
                          struct lf_findings *findings);

#endif
