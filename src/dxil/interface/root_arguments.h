/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_INTERFACE_ROOT_ARGUMENTS_H
#define LF_DXIL_INTERFACE_ROOT_ARGUMENTS_H

#include "dxil/binding/binder.h"
#include "dxil/values/lowering.h"

void lf_begin_root_arguments(struct lf_lowering *l, const struct lf_binder *binder);

/* The word at `index`, which is an id, of the global or the local arguments. */
uint32_t lf_load_root_word(struct lf_lowering *l, bool is_local, uint32_t index);
/* The index of the first descriptor of the table that the place is in. */
uint32_t lf_load_table_start(struct lf_lowering *l, const struct lf_resource_place *place);

uint32_t lf_load_root_address(struct lf_lowering *l, const struct lf_resource_place *place);

#endif
