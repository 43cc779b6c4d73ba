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
   bool is_arrayed;         /* its first index is a vertex or a primitive */
   uint32_t length;         /* of each row's vector, or 0 if the variable is an array of scalars */
   uint32_t first_scalar;   /* in such an array */
   uint32_t num_rows;       /* of the element that it holds */
   bool is_reversed;        /* its last row comes first */
   const uint8_t *swizzles; /* of render targets, by row, or NULL */
};

/* A variable that has a copy of some columns of a row, for stream output alone. */
struct lf_stream_copy {
   uint32_t variable;
   uint32_t row, first_column, num_columns;
};

/* Later stages read a system value from its location where Vulkan hides the built-in. */
struct lf_stage_element {
   struct lf_stage_variable located, builtin;
   struct lf_stage_variable last_rows; /* those that do not follow the rows of `located` */
   LF_VEC(struct lf_stream_copy) copies;
};

/* The variables of each element of the shader's three signatures. */
struct lf_signatures {
   struct lf_stage_element *inputs, *outputs, *third;
   uint32_t free_location; /* the first after all outputs */
};

static inline struct lf_varying
lf_describe_varying(const struct lf_dxil_element *element, enum lf_varying_kind kind)
{
   return (struct lf_varying){
      .semantic = element->name,
      .semantic_index = element->semantic_index,
      .kind = kind,
      .first_row = element->first_row,
      .num_rows = element->rows,
      .first_column = element->first_column,
      .num_columns = element->columns,
      .stream = element->stream,
   };
}

void lf_declare_signatures(struct lf_lowering *l);

#endif
