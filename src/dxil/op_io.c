/* SPDX-License-Identifier: MIT */

/* Loads from and stores to the elements of signatures. */

#include "dxil/ops.h"

enum signature {
   INPUTS,
   OUTPUTS,
   THIRD,
};

uint32_t
lf_element_pointer(struct lf_lowering *l, const struct lf_call *call,
                   const struct lf_dxil_element *element, const struct lf_stage_variable *variable,
                   uint32_t vertex)
{
   const uint32_t row = call->args[1], column = lf_arg_choice(l, call, 2, element->columns);
   uint32_t words[4] = {variable->variable}, count = 1;

   if (!variable->variable)
      lf_unsupported(l->ctx, "%s is not supported there in a %s shader", element->name,
                     lf_dxil_stage_name(l->shader->stage));
   if (variable->is_arrayed)
      words[count++] = vertex ? vertex : lf_uint(l, 0);

   if (!variable->length && lf_arg_is_constant(l, call, 1)) {
      words[count++] = lf_uint(l, variable->first_scalar +
                                     lf_arg_constant(l, call, 1) * element->columns + column);
   } else if (!variable->length) {
      const uint32_t start = lf_op(l, SpvOpIMul, LF_I32, row, lf_uint(l, element->columns));
      words[count++] =
         lf_op(l, SpvOpIAdd, LF_I32, start, lf_uint(l, variable->first_scalar + column));
   } else {
      if (element->rows > 1)
         words[count++] = row;
      if (variable->length > 1)
         words[count++] = lf_uint(l, column);
   }

   if (count == 1)
      return variable->variable;
   const uint32_t type =
      variable->is_bool ? lf_type(l, LF_BOOL) : lf_numbers_type(l, variable->numbers);
   return lf_spv_value(&l->b, SpvOpAccessChain, lf_spv_pointer_type(&l->b, variable->storage, type),
                       words, count);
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
load_element(struct lf_lowering *l, const struct lf_call *call, bool needs_vertex, uint32_t vertex)
{
   const struct lf_stage_element *variables;
   const struct lf_dxil_element *element = find_element(l, call, &variables);
   const struct lf_stage_variable *variable =
      variables->located.variable ? &variables->located : &variables->builtin;
   const uint32_t pointer = lf_element_pointer(l, call, element, variable, vertex);

   if (needs_vertex && !variable->is_arrayed)
      lf_unsupported(l->ctx, "%s cannot be read at a vertex", element->name);

   const uint32_t value =
      variable->is_bool
         ? lf_op(l, SpvOpSelect, LF_I32, lf_op(l, SpvOpLoad, LF_BOOL, pointer),
                 lf_uint(l, UINT32_MAX), lf_uint(l, 0))
         : lf_spv_value(&l->b, SpvOpLoad, lf_numbers_type(l, variable->numbers), &pointer, 1);
   return lf_from_stored(l, adjust_input(l, element->semantic, call->args[2], value),
                         variable->numbers, call->type);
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
store_in(struct lf_lowering *l, const struct lf_call *call, const struct lf_dxil_element *element,
         const struct lf_stage_variable *variable, uint32_t vertex)
{
   uint32_t value =
      lf_to_stored(l, (struct lf_scalar_value){call->type, call->args[3]}, variable->numbers);

   if (variable->is_bool)
      value = lf_op(l, SpvOpINotEqual, LF_BOOL, value, lf_uint(l, 0));

   /* NaN must stay, as it culls the patch. */
   if (!variable->length && l->shader->stage == LF_DXIL_HULL && call->op->detail == THIRD) {
      const uint32_t most = lf_constant(l, LF_F32, l->shader->max_factor_bits);
      value = lf_op(l, SpvOpSelect, LF_F32, lf_op(l, SpvOpFOrdGreaterThan, LF_BOOL, value, most),
                    most, value);
   }
   lf_do(l, SpvOpStore, lf_element_pointer(l, call, element, variable, vertex), value);
}

static void
lower_store(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_stage_element *variables;
   const struct lf_dxil_element *element = find_element(l, call, &variables);
   uint32_t vertex = call->count > 4 ? call->args[4] : 0;

   if (l->shader->stage == LF_DXIL_HULL && call->op->detail == OUTPUTS)
      vertex = lf_load_builtin(l, SpvBuiltInInvocationId, lf_type(l, LF_I32));
   if (variables->located.variable)
      store_in(l, call, element, &variables->located, vertex);
   if (variables->builtin.variable || !variables->located.variable)
      store_in(l, call, element, &variables->builtin, vertex);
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
