/* SPDX-License-Identifier: MIT */

/* Loads and stores of the scalars of inputs and outputs. */

#ifndef LF_DXIL_INTERFACE_CELLS_H
#define LF_DXIL_INTERFACE_CELLS_H

#include "dxil/interface/signatures.h"

/* One scalar of an element of a signature. */
struct lf_cell {
   const struct lf_dxil_element *element;
   uint32_t vertex; /* an id, or 0 */
   uint32_t row_id; /* or 0, and then the row is `row` */
   uint32_t row, column;
};

uint32_t lf_cell_pointer(struct lf_lowering *l, const struct lf_stage_variable *variable,
                         struct lf_cell cell);
uint32_t lf_load_cell(struct lf_lowering *l, const struct lf_stage_element *variables,
                      struct lf_cell cell, enum lf_scalar type);
void lf_store_cell(struct lf_lowering *l, const struct lf_stage_element *variables,
                   struct lf_cell cell, struct lf_scalar_value value);

/* What a hull shader without a control-point function does. */
void lf_pass_control_point(struct lf_lowering *l);

#endif
