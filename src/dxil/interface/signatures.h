/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_INTERFACE_SIGNATURES_H
#define LF_DXIL_INTERFACE_SIGNATURES_H

#include "dxil/values/lowering.h"

/* Where an element of a signature is. */
struct lf_stage_variable {
   uint32_t variable; /* or 0 */
   SpvStorageClass storage;
   enum lf_dxil_numbers numbers;
   bool is_bool;
   bool is_arrayed;       /* its first index is a vertex or a primitive */
   uint32_t length;       /* of each row's vector, or 0 if the variable is an array of scalars */
   uint32_t first_scalar; /* in such an array */
   uint32_t num_rows;     /* of the element that it holds */
   bool is_reversed;      /* its last row comes first */
};

/* Later stages read a system value from its location where Vulkan hides the built-in. */
struct lf_stage_element {
   struct lf_stage_variable located, builtin;
   struct lf_stage_variable last_rows; /* those of a patch's constants that `located` lacks */
};

/* The variables of each element of the shader's three signatures. */
struct lf_signatures {
   struct lf_stage_element *inputs, *outputs, *third;
};

void lf_declare_signatures(struct lf_lowering *l);

#endif
