/* SPDX-License-Identifier: MIT */

/* Loads from and stores to the elements of signatures. */

#include "dxil/ops.h"

enum signature {
   INPUTS,
   OUTPUTS,
   THIRD,
};

struct lf_cell
lf_cell_of(struct lf_lowering *l, const struct lf_call *call, const struct lf_dxil_element *element,
           uint32_t vertex)
{
   const bool is_constant = lf_arg_is_constant(l, call, 1);
   return (struct lf_cell){element, vertex, is_constant ? 0 : call->args[1],
                           is_constant ? lf_arg_constant(l, call, 1) : 0,
                           lf_arg_choice(l, call, 2, element->columns)};
}

static uint32_t
row_index(struct lf_lowering *l, const struct lf_stage_variable *variable, struct lf_cell cell)
{
   const uint32_t last = variable->num_rows - 1;
   if (!cell.row_id)
      return lf_uint(l, variable->is_reversed ? last - cell.row : cell.row);
   return variable->is_reversed ? lf_op(l, SpvOpISub, LF_I32, lf_uint(l, last), cell.row_id)
                                : cell.row_id;
}

uint32_t
lf_cell_pointer(struct lf_lowering *l, const struct lf_stage_variable *variable,
                struct lf_cell cell)
{
   const uint32_t columns = cell.element->columns;
   uint32_t words[4] = {variable->variable}, count = 1;

   if (!variable->variable)
      lf_unsupported(l->ctx, "%s is not supported there in a %s shader", cell.element->name,
                     lf_dxil_stage_name(l->shader->stage));
   if (variable->is_arrayed)
      words[count++] = cell.vertex ? cell.vertex : lf_uint(l, 0);

   if (!variable->length && !cell.row_id) {
      words[count++] = lf_uint(l, variable->first_scalar + cell.row * columns + cell.column);
   } else if (!variable->length) {
      const uint32_t start = lf_op(l, SpvOpIMul, LF_I32, cell.row_id, lf_uint(l, columns));
      words[count++] =
         lf_op(l, SpvOpIAdd, LF_I32, start, lf_uint(l, variable->first_scalar + cell.column));
   } else {
      if (variable->num_rows > 1)
         words[count++] = row_index(l, variable, cell);
      if (variable->length > 1)
         words[count++] = lf_uint(l, cell.column);
   }

   if (count == 1)
      return variable->variable;
   const uint32_t type =
      variable->is_bool ? lf_type(l, LF_BOOL) : lf_numbers_type(l, variable->numbers);
   return lf_spv_value(&l->b, SpvOpAccessChain, lf_spv_pointer_type(&l->b, variable->storage, type),
                       words, count);
}

/* A cell of an element that is in two variables, as each of them would have it. */
struct split_cell {
   struct lf_cell first, last;
   uint32_t is_in_first, is_in_last; /* ids */
};

static struct split_cell
split(struct lf_lowering *l, const struct lf_stage_element *variables, struct lf_cell cell)
{
   const uint32_t row = cell.row_id ? cell.row_id : lf_uint(l, cell.row);
   const uint32_t boundary = lf_uint(l, variables->located.num_rows), zero = lf_uint(l, 0);
   const uint32_t beyond = lf_op(l, SpvOpISub, LF_I32, row, boundary);
   struct split_cell out = {cell, cell, lf_op(l, SpvOpULessThan, LF_BOOL, row, boundary)};

   out.is_in_last = lf_op(l, SpvOpLogicalNot, LF_BOOL, out.is_in_first);
   out.first.row_id = lf_op(l, SpvOpSelect, LF_I32, out.is_in_first, row, zero);
   out.last.row_id = lf_op(l, SpvOpSelect, LF_I32, out.is_in_first, zero, beyond);
   return out;
}

/* The row's detail is the signature. */
static const struct lf_dxil_element *
find_element(struct lf_lowering *l, const struct lf_call *call,
             const struct lf_stage_element **variables)
{
   const struct lf_dxil_signature *signatures[] = {&l->shader->inputs, &l->shader->outputs,
                                                   &l->shader->third};
   const struct lf_stage_element *declared[] = {l->inputs, l->outputs, l->third};

   /* A domain shader's inputs are the hull's outputs, and may be called so. */
   const enum signature which = call->op->detail == OUTPUTS && call->op->signature[0] != 'v' &&
                                      l->shader->stage == LF_DXIL_DOMAIN
                                   ? INPUTS
                                   : call->op->detail;
   const uint32_t index = lf_arg_choice(l, call, 0, signatures[which]->count);
   *variables = &declared[which][index];
   return &signatures[which]->elements[index];
}

/* D3D's ids do not count the draw's base, and its w is not a reciprocal. */
static uint32_t
adjust_input(struct lf_lowering *l, enum lf_dxil_semantic semantic, uint32_t column, uint32_t value)
{
   if (semantic == LF_SV_VERTEX_ID || semantic == LF_SV_INSTANCE_ID) {
      const SpvBuiltIn base =
         semantic == LF_SV_VERTEX_ID ? SpvBuiltInBaseVertex : SpvBuiltInBaseInstance;
      return lf_op(l, SpvOpISub, LF_I32, value, lf_load_builtin(l, base, lf_type(l, LF_I32)));
   }
   if (semantic == LF_SV_POSITION && column == 3 && l->shader->stage == LF_DXIL_PIXEL)
      return lf_op(l, SpvOpFDiv, LF_F32, lf_float(l, LF_F32, 1), value);
   return value;
}

static uint32_t
load_from(struct lf_lowering *l, const struct lf_stage_variable *variable, struct lf_cell cell,
          enum lf_scalar type)
{
   const uint32_t pointer = lf_cell_pointer(l, variable, cell);
   const uint32_t value =
      variable->is_bool
         ? lf_op(l, SpvOpSelect, LF_I32, lf_op(l, SpvOpLoad, LF_BOOL, pointer),
                 lf_uint(l, UINT32_MAX), lf_uint(l, 0))
         : lf_spv_value(&l->b, SpvOpLoad, lf_numbers_type(l, variable->numbers), &pointer, 1);
   return lf_from_stored(l, adjust_input(l, cell.element->semantic, cell.column, value),
                         variable->numbers, type);
}

static uint32_t
load_cell(struct lf_lowering *l, const struct lf_stage_element *variables, struct lf_cell cell,
          enum lf_scalar type)
{
   if (!variables->last_rows.variable)
      return load_from(l, variables->located.variable ? &variables->located : &variables->builtin,
                       cell, type);

   const struct split_cell cells = split(l, variables, cell);
   const uint32_t first = load_from(l, &variables->located, cells.first, type);
   const uint32_t last = load_from(l, &variables->last_rows, cells.last, type);
   return lf_op(l, SpvOpSelect, type, cells.is_in_first, first, last);
}

static uint32_t
load_element(struct lf_lowering *l, const struct lf_call *call, bool needs_vertex, uint32_t vertex)
{
   const struct lf_stage_element *variables;
   const struct lf_dxil_element *element = find_element(l, call, &variables);

   if (needs_vertex && !variables->located.is_arrayed)
      lf_unsupported(l->ctx, "%s cannot be read at a vertex", element->name);
   return load_cell(l, variables, lf_cell_of(l, call, element, vertex), call->type);
}

static void
lower_load(struct lf_lowering *l, const struct lf_call *call)
{
   const bool has_vertex = call->count > 3 && lf_is_in(l, LF_IN_PRIMITIVES);
   lf_set_result(l, call->type, load_element(l, call, false, has_vertex ? call->args[3] : 0));
}

static void
lower_load_at_vertex(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t vertex =
      lf_arg_is_constant(l, call, 3)
         ? lf_uint(l, lf_arg_constant(l, call, 3))
         : lf_op(l, SpvOpUConvert, LF_I32, lf_get_scalar(l, call->values[3], LF_I8).id);
   lf_set_result(l, call->type, load_element(l, call, true, vertex));
}

static void
store_in(struct lf_lowering *l, const struct lf_stage_variable *variable, struct lf_cell cell,
         struct lf_scalar_value given)
{
   const enum lf_dxil_semantic semantic = cell.element->semantic;
   uint32_t value = lf_to_stored(l, given, variable->numbers);

   if (variable->is_bool)
      value = lf_op(l, SpvOpINotEqual, LF_BOOL, value, lf_uint(l, 0));

   /* NaN must stay, as it culls the patch. */
   if (!variable->length &&
       (semantic == LF_SV_TESS_FACTOR || semantic == LF_SV_INSIDE_TESS_FACTOR)) {
      const uint32_t most = lf_constant(l, LF_F32, l->shader->max_factor_bits);
      value = lf_op(l, SpvOpSelect, LF_F32, lf_op(l, SpvOpFOrdGreaterThan, LF_BOOL, value, most),
                    most, value);
   }
   lf_do(l, SpvOpStore, lf_cell_pointer(l, variable, cell), value);
}

static void
store_cell(struct lf_lowering *l, const struct lf_stage_element *variables, struct lf_cell cell,
           struct lf_scalar_value value)
{
   if (variables->last_rows.variable) {
      const struct split_cell cells = split(l, variables, cell);
      uint32_t after = lf_begin_if(l, cells.is_in_first);
      store_in(l, &variables->located, cells.first, value);
      lf_end_if(l, after);

      after = lf_begin_if(l, cells.is_in_last);
      store_in(l, &variables->last_rows, cells.last, value);
      lf_end_if(l, after);
   } else if (variables->located.variable) {
      store_in(l, &variables->located, cell, value);
   }
   if (variables->builtin.variable || !variables->located.variable)
      store_in(l, &variables->builtin, cell, value);
}

static void
lower_store(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_stage_element *variables;
   const struct lf_dxil_element *element = find_element(l, call, &variables);
   uint32_t vertex = call->count > 4 ? call->args[4] : 0;

   if (l->shader->stage == LF_DXIL_HULL && call->op->detail == OUTPUTS)
      vertex = lf_load_builtin(l, SpvBuiltInInvocationId, lf_type(l, LF_I32));
   store_cell(l, variables, lf_cell_of(l, call, element, vertex),
              (struct lf_scalar_value){call->type, call->args[3]});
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
         store_cell(
            l, &l->outputs[output], target,
            (struct lf_scalar_value){LF_I32, load_cell(l, &l->inputs[input], source, LF_I32)});
   }
}

void
lf_pass_control_point(struct lf_lowering *l)
{
   const uint32_t vertex = lf_load_builtin(l, SpvBuiltInInvocationId, lf_type(l, LF_I32));
   for (uint32_t output = 0; output < l->shader->outputs.count; output++) {
      const struct lf_dxil_element *to = &l->shader->outputs.elements[output];
      lf_spend(l->ctx, (size_t)l->shader->inputs.count * to->rows * to->columns);
      for (uint32_t input = 0; input < l->shader->inputs.count; input++)
         pass_element(l, input, output, vertex);
   }
}

#define IN_TESSELLATION (LF_IN(HULL) | LF_IN(DOMAIN))

static const struct lf_dxil_op rows[] = {
   [4] = {"LoadInput", "Acici", lower_load, INPUTS},
   [5] = {"StoreOutput", "vcicA", lower_store, OUTPUTS, ~LF_IN(MESH)},
   [103] = {"LoadOutputControlPoint", "Acici", lower_load, OUTPUTS, IN_TESSELLATION},
   [104] = {"LoadPatchConstant", "Acic", lower_load, THIRD, IN_TESSELLATION},
   [106] = {"StorePatchConstant", "vcicA", lower_store, THIRD, LF_IN(HULL)},
   [137] = {"AttributeAtVertex", "Acicv", lower_load_at_vertex, INPUTS, LF_IN(PIXEL)},
   [171] = {"StoreVertexOutput", "vcicAi", lower_store, OUTPUTS, LF_IN(MESH)},
   [172] = {"StorePrimitiveOutput", "vcicAi", lower_store, THIRD, LF_IN(MESH)},
};

const struct lf_dxil_ops lf_io_ops = {rows, LF_ARRAY_SIZE(rows)};
