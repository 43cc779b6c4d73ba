/* SPDX-License-Identifier: MIT */

#include "dxil/interface/cells.h"

#include "dxil/interface/builtins.h"
#include "dxil/interface/views.h"
#include "dxil/values/scalars.h"

#define MAX_TESS_FACTOR 64

static uint32_t
row_index(struct lf_emitter *e, const struct lf_stage_variable *variable, struct lf_cell cell)
{
   const uint32_t last = variable->num_rows - 1;
   if (!cell.row_id)
      return lf_uint(e, variable->is_reversed ? last - cell.row : cell.row);
   return variable->is_reversed ? lf_op(e, SpvOpISub, LF_I32, lf_uint(e, last), cell.row_id)
                                : cell.row_id;
}

/* The channel that a swizzle fills from that column. */
static uint32_t
channel_of(uint8_t swizzle, uint32_t column)
{
   for (uint32_t channel = 0; swizzle && channel < 4; channel++) {
      if ((swizzle >> 2 * channel & 3u) == column)
         return channel;
   }
   return column;
}

static uint32_t
column_index(struct lf_emitter *e, const struct lf_stage_variable *variable, struct lf_cell cell)
{
   if (!variable->swizzles)
      return lf_uint(e, cell.column);
   if (!cell.row_id || variable->num_rows == 1)
      return lf_uint(
         e, channel_of(variable->swizzles[LF_MIN(cell.row, variable->num_rows - 1)], cell.column));

   uint32_t channels = 0;
   for (uint32_t row = 0; row < variable->num_rows; row++)
      channels |= channel_of(variable->swizzles[row], cell.column) << 2 * row;
   return lf_op(e, SpvOpBitFieldUExtract, LF_I32, lf_uint(e, channels),
                lf_op(e, SpvOpIMul, LF_I32, cell.row_id, lf_uint(e, 2)), lf_uint(e, 2));
}

uint32_t
lf_cell_pointer(struct lf_lowering *l, const struct lf_stage_variable *variable,
                struct lf_cell cell)
{
   struct lf_emitter *e = l->e;
   const uint32_t columns = cell.element->columns;
   uint32_t words[4] = {variable->variable}, count = 1;

   if (!variable->variable)
      lf_unsupported(l->ctx, "%s is not supported there in a %s shader", cell.element->name,
                     lf_dxil_stage_name(l->shader->stage));
   if (variable->is_arrayed)
      words[count++] = cell.vertex ? cell.vertex : lf_uint(e, 0);

   if (!variable->length && !cell.row_id) {
      words[count++] = lf_uint(e, variable->first_scalar + cell.row * columns + cell.column);
   } else if (!variable->length) {
      const uint32_t start = lf_op(e, SpvOpIMul, LF_I32, cell.row_id, lf_uint(e, columns));
      words[count++] =
         lf_op(e, SpvOpIAdd, LF_I32, start, lf_uint(e, variable->first_scalar + cell.column));
   } else {
      if (variable->num_rows > 1)
         words[count++] = row_index(e, variable, cell);
      if (variable->length > 1)
         words[count++] = column_index(e, variable, cell);
   }

   if (count == 1)
      return variable->variable;
   const uint32_t type =
      variable->is_bool ? lf_type(e, LF_BOOL) : lf_numbers_type(e, variable->numbers);
   return lf_value_from(e, SpvOpAccessChain, lf_spv_pointer_type(&e->b, variable->storage, type),
                        words, count);
}

/* A cell of an element that is in two variables, as each of them would have it. */
struct split_cell {
   struct lf_cell first, last;
   uint32_t is_in_first, is_in_last; /* ids */
};

static struct split_cell
split(struct lf_emitter *e, const struct lf_stage_element *variables, struct lf_cell cell)
{
   const uint32_t row = cell.row_id ? cell.row_id : lf_uint(e, cell.row);
   const uint32_t boundary = lf_uint(e, variables->located.num_rows), zero = lf_uint(e, 0);
   const uint32_t beyond = lf_op(e, SpvOpISub, LF_I32, row, boundary);
   struct split_cell out = {cell, cell, lf_op(e, SpvOpULessThan, LF_BOOL, row, boundary)};

   out.is_in_last = lf_op(e, SpvOpLogicalNot, LF_BOOL, out.is_in_first);
   out.first.row_id = lf_op(e, SpvOpSelect, LF_I32, out.is_in_first, row, zero);
   out.last.row_id = lf_op(e, SpvOpSelect, LF_I32, out.is_in_first, zero, beyond);
   return out;
}

/* D3D's ids do not count the draw's base, and its w is not a reciprocal. */
static uint32_t
adjust_input(struct lf_lowering *l, enum lf_dxil_semantic semantic, uint32_t column, uint32_t value)
{
   struct lf_emitter *e = l->e;

   if (semantic == LF_SV_VERTEX_ID || semantic == LF_SV_INSTANCE_ID) {
      const SpvBuiltIn base =
         semantic == LF_SV_VERTEX_ID ? SpvBuiltInBaseVertex : SpvBuiltInBaseInstance;
      return lf_op(e, SpvOpISub, LF_I32, value, lf_load_builtin(l, base, lf_type(e, LF_I32)));
   }
   if (semantic == LF_SV_POSITION && column == 3 && l->shader->stage == LF_DXIL_PIXEL)
      return lf_op(e, SpvOpFDiv, LF_F32, lf_float(e, LF_F32, 1), value);
   return value;
}

static uint32_t
load_from(struct lf_lowering *l, const struct lf_stage_variable *variable, struct lf_cell cell,
          enum lf_scalar type)
{
   struct lf_emitter *e = l->e;
   const uint32_t pointer = lf_cell_pointer(l, variable, cell);
   const uint32_t value =
      variable->is_bool ? lf_op(e, SpvOpSelect, LF_I32, lf_op(e, SpvOpLoad, LF_BOOL, pointer),
                                lf_uint(e, UINT32_MAX), lf_uint(e, 0))
                        : lf_value(e, SpvOpLoad, lf_numbers_type(e, variable->numbers), pointer);
   return lf_from_stored(e, adjust_input(l, cell.element->semantic, cell.column, value),
                         variable->numbers, type);
}

uint32_t
lf_load_cell(struct lf_lowering *l, const struct lf_stage_element *variables, struct lf_cell cell,
             enum lf_scalar type)
{
   if (!variables->last_rows.variable)
      return load_from(l, variables->located.variable ? &variables->located : &variables->builtin,
                       cell, type);

   const struct split_cell cells = split(l->e, variables, cell);
   const uint32_t first = load_from(l, &variables->located, cells.first, type);
   const uint32_t last = load_from(l, &variables->last_rows, cells.last, type);
   return lf_op(l->e, SpvOpSelect, type, cells.is_in_first, first, last);
}

/* NaN must stay, as it culls the patch. */
static uint32_t
limit_factor(struct lf_lowering *l, uint32_t value)
{
   struct lf_emitter *e = l->e;
   float limit;

   memcpy(&limit, &l->shader->max_factor_bits, sizeof(limit));
   if (l->options->layer.max_tess_factor)
      limit = LF_MIN(limit, (float)l->options->layer.max_tess_factor);

   /* Where the domain shader reads this same variable, leave the usual limit to the tessellator. */
   if (limit >= MAX_TESS_FACTOR && lf_layer_asks(l, LF_LAYER_PLAIN_TESSELLATION))
      return value;

   const uint32_t most = lf_float(e, LF_F32, limit);
   return lf_op(e, SpvOpSelect, LF_F32, lf_op(e, SpvOpFOrdGreaterThan, LF_BOOL, value, most), most,
                value);
}

static void
store_in(struct lf_lowering *l, const struct lf_stage_variable *variable, struct lf_cell cell,
         struct lf_scalar_value given)
{
   struct lf_emitter *e = l->e;
   const enum lf_dxil_semantic semantic = cell.element->semantic;
   uint32_t value = lf_to_stored(e, given, variable->numbers);

   if (variable->is_bool)
      value = lf_op(e, SpvOpINotEqual, LF_BOOL, value, lf_uint(e, 0));

   if (variable->length == 0 &&
       (semantic == LF_SV_TESS_FACTOR || semantic == LF_SV_INSIDE_TESS_FACTOR))
      value = limit_factor(l, value);
   lf_do(e, SpvOpStore, lf_cell_pointer(l, variable, cell), value);
}

static void
store_copy(struct lf_lowering *l, const struct lf_stream_copy *copy, struct lf_cell cell,
           struct lf_scalar_value value)
{
   struct lf_emitter *e = l->e;
   const struct lf_stage_variable variable = {copy->variable, SpvStorageClassOutput,
                                              cell.element->numbers, .length = copy->num_columns};

   cell.column -= copy->first_column;
   if (cell.column >= copy->num_columns || (!cell.row_id && cell.row != copy->row))
      return;

   const uint32_t after =
      cell.row_id
         ? lf_begin_if(e, lf_op(e, SpvOpIEqual, LF_BOOL, cell.row_id, lf_uint(e, copy->row)))
         : 0;
   store_in(l, &variable, cell, value);
   if (after)
      lf_end_if(e, after);
}

void
lf_store_cell(struct lf_lowering *l, const struct lf_stage_element *variables, struct lf_cell cell,
              struct lf_scalar_value value)
{
   struct lf_emitter *e = l->e;

   if (variables->last_rows.variable) {
      const struct split_cell cells = split(e, variables, cell);
      uint32_t after = lf_begin_if(e, cells.is_in_first);
      store_in(l, &variables->located, cells.first, value);
      lf_end_if(e, after);

      after = lf_begin_if(e, cells.is_in_last);
      store_in(l, &variables->last_rows, cells.last, value);
      lf_end_if(e, after);
   } else if (variables->located.variable) {
      store_in(l, &variables->located, cell, value);
   }

   for (uint32_t i = 0; i < variables->copies.count; i++)
      store_copy(l, &variables->copies.data[i], cell, value);
   if (variables->builtin.variable || !variables->located.variable)
      store_in(l, &variables->builtin, cell, lf_move_to_view(l, cell.element->semantic, value));
}

/* Copies the scalars that an input and an output have in the same place of their signatures. */
static void
pass_element(struct lf_lowering *l, uint32_t input, uint32_t output, uint32_t vertex)
{
   const struct lf_dxil_element *from = &l->shader->inputs.elements[input];
   const struct lf_dxil_element *to = &l->shader->outputs.elements[output];

   for (uint32_t i = 0; i < to->rows * to->columns; i++) {
      const struct lf_cell target = {to, vertex, 0, i / to->columns, i % to->columns};
      const struct lf_cell source = {from, vertex, 0, to->first_row + target.row - from->first_row,
                                     to->first_column + target.column - from->first_column};
      if (source.row < from->rows && source.column < from->columns)
         lf_store_cell(l, &l->signatures->outputs[output], target,
                       (struct lf_scalar_value){
                          LF_I32, lf_load_cell(l, &l->signatures->inputs[input], source, LF_I32)});
   }
}

void
lf_pass_control_point(struct lf_lowering *l)
{
   const uint32_t vertex = lf_load_builtin(l, SpvBuiltInInvocationId, lf_type(l->e, LF_I32));
   for (uint32_t output = 0; output < l->shader->outputs.count; output++) {
      const struct lf_dxil_element *to = &l->shader->outputs.elements[output];
      lf_spend(l->ctx, (uint64_t)l->shader->inputs.count * to->rows * to->columns);
      for (uint32_t input = 0; input < l->shader->inputs.count; input++)
         pass_element(l, input, output, vertex);
   }
}
