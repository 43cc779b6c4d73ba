/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_LOWER_USES_H
#define LF_DXIL_LOWER_USES_H

#include "dxil/values/lowering.h"

/* Before the current function is lowered, notes for each value what makes it, which of its members
 * are used, and how. An operation then loads no more than it must.
 */
void lf_note_uses(struct lf_lowering *l);

#endif
