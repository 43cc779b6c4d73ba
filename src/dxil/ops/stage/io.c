/* SPDX-License-Identifier: MIT */

/* Loads from and stores to the elements of signatures. */

#include "dxil/interface/builtins.h"
#include "dxil/ops/call.h"

enum signature {
   INPUTS,
   OUTPUTS,
   THIRD,
};

/* The row's detail is the signature. */
static const struct lf_dxil_element *
find_element(struct lf_lowering *l, const struct lf_call *call,
             const struct lf_stage_element **variables)
{
   const struct lf_dxil_signature *signatures[] = {&l->shader->inputs, &l->shader->outputs,
                                                   &l->shader->third};
   const struct lf_stage_element *declared[] = {l->signatures->inputs, l->signatures->outputs,
                                                l->signatures->third};

   /* A domain shader's inputs are the hull's outputs, and may be called so. */
   const enum signature which = call->op->detail == OUTPUTS && call->op->signature[0] != 'v' &&
                                      l->shader->stage == LF_DXIL_DOMAIN
                                   ? INPUTS
                                   : call->op->detail;
   const uint32_t index = lf_arg_choice(l, call, 0, signatures[which]->count);
   *variables = &declared[which][index];
   return &signatures[which]->elements[index];
}

static uint32_t
load_element(struct lf_lowering *l, const struct lf_call *call, bool needs_vertex, uint32_t vertex)
{
   const struct lf_stage_element *variables;
   const struct lf_dxil_element *element = find_element(l, call, &variables);

   if (needs_vertex && !variables->located.is_arrayed)
      lf_unsupported(l->ctx, "%s cannot be read at a vertex", element->name);
   return lf_load_cell(l, variables, lf_cell_of(l, call, element, vertex), call->type);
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
         ? lf_uint(l->e, lf_arg_constant(l, call, 3))
         : lf_op(l->e, SpvOpUConvert, LF_I32, lf_get_scalar(l, call->values[3], LF_I8).id);
   lf_set_result(l, call->type, load_element(l, call, true, vertex));
}

static void
lower_store(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_stage_element *variables;
   const struct lf_dxil_element *element = find_element(l, call, &variables);
   uint32_t vertex = call->count > 4 ? call->args[4] : 0;

   if (element->semantic == LF_SV_POSITION && !lf_arg_is_constant(l, call, 3))
      l->needs.precise_position |= !lf_facts_of(l, call->values[3])->is_inexact;
   if (l->shader->stage == LF_DXIL_HULL && call->op->detail == OUTPUTS)
      vertex = lf_load_builtin(l, SpvBuiltInInvocationId, lf_type(l->e, LF_I32));
   lf_store_cell(l, variables, lf_cell_of(l, call, element, vertex),
                 (struct lf_scalar_value){call->type, call->args[3]});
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

const struct lf_op_table lf_io_ops = {rows, LF_ARRAY_SIZE(rows)};
