/* SPDX-License-Identifier: MIT */

#include "dxil/lower/choice.h"

#include "dxil/interface/handles.h"
#include "dxil/values/values.h"

uint32_t
lf_num_parts(const struct lf_lowered *value)
{
   switch (value->kind) {
   case LF_LOWERED_STRUCT:
      return value->num_members;
   case LF_LOWERED_POINTER:
      return 2;
   case LF_LOWERED_HANDLE:
      return value->handle.choice ? 2 : 1;
   default:
      return 1;
   }
}

static struct lf_scalar_value
part_of(struct lf_lowering *l, const struct lf_lowered *value, uint32_t part)
{
   uint32_t id = 0, otherwise = 0;

   if (value->kind == LF_LOWERED_SCALAR)
      return value->scalar;
   if (value->kind == LF_LOWERED_STRUCT)
      return value->members[part];

   if (value->kind == LF_LOWERED_HANDLE) {
      id = part ? lf_which_resource(l, &value->handle) : value->handle.index;
   } else if (part == 0) {
      id = value->pointer.index;
   } else {
      id = value->pointer.offset_id;
      otherwise = value->pointer.offset;
   }
   return (struct lf_scalar_value){LF_I32, id ? id : lf_uint(l->e, otherwise)};
}

struct lf_scalar_value
lf_get_part(struct lf_lowering *l, const struct lf_lowered *value, const struct lf_lowered *model,
            uint32_t part)
{
   if (value->kind != model->kind || value->kind == LF_LOWERED_QUERY ||
       (value->kind == LF_LOWERED_STRUCT && value->num_members != model->num_members))
      lf_malformed(l->ctx, "the bitcode chooses between values of different types");
   if (value->kind == LF_LOWERED_POINTER && value->pointer.memory != model->pointer.memory)
      lf_unsupported(l->ctx, "choosing between two variables at run time is not supported");

   const struct lf_scalar_value scalar = part_of(l, value, part);
   if (!scalar.id || scalar.type != part_of(l, model, part).type)
      lf_malformed(l->ctx, "the bitcode chooses between values of different types");
   return scalar;
}

struct lf_choice *
lf_offer(struct lf_lowering *l, struct lf_choice *choice, const struct lf_lowered *value)
{
   if (value->kind != LF_LOWERED_HANDLE)
      return choice;

   choice = choice ? choice : lf_next_choice(l);
   lf_offer_handle(l, choice, &value->handle);
   return choice;
}

struct lf_lowered
lf_value_like(struct lf_lowering *l, const struct lf_lowered *model, struct lf_choice *choice)
{
   struct lf_lowered value = *model;
   if (value.kind == LF_LOWERED_HANDLE)
      value.handle = lf_chosen_handle(l, choice);
   if (value.kind == LF_LOWERED_STRUCT) {
      value.members = lf_new(l->ctx, struct lf_scalar_value, value.num_members);
      for (uint32_t i = 0; i < value.num_members; i++)
         value.members[i] = model->members[i];
   }
   return value;
}

void
lf_set_part(struct lf_lowering *l, struct lf_lowered *value, uint32_t part, uint32_t id)
{
   if (value->kind == LF_LOWERED_SCALAR) {
      value->scalar.id = id;
   } else if (value->kind == LF_LOWERED_STRUCT) {
      value->members[part].id = id;
   } else if (value->kind == LF_LOWERED_POINTER) {
      *(part ? &value->pointer.offset_id : &value->pointer.index) = id;
      value->pointer.offset = 0;
   } else if (part) {
      value->handle.which = id;
   } else {
      lf_set_chosen_index(l, &value->handle, id);
   }
}

void
lf_lower_select(struct lf_lowering *l)
{
   const uint32_t *operands = l->instruction->operands;
   const struct lf_lowered *first = lf_get_any(l, operands[1]),
                           *second = lf_get_any(l, operands[2]);
   struct lf_lowered result =
      lf_value_like(l, first, lf_offer(l, lf_offer(l, NULL, first), second));

   for (l->component = 0; l->component < lf_num_parts(&result); l->component++) {
      const struct lf_scalar_value a = lf_get_part(l, first, first, l->component);
      const struct lf_scalar_value b = lf_get_part(l, second, first, l->component);
      lf_set_part(
         l, &result, l->component,
         lf_op(l->e, SpvOpSelect, a.type, lf_get_scalar(l, operands[0], LF_BOOL).id, a.id, b.id));
   }
   l->component = LF_WHOLE_VALUE;
   *lf_result(l, result.kind) = result;
}

struct lf_lowered
lf_join_values(struct lf_lowering *l, uint32_t label, const lf_arrival_vec *arrivals)
{
   struct lf_emitter *e = l->e;
   struct lf_choice *choice = NULL;

   lf_start_block(e, label);
   if (arrivals->count < 2)
      return arrivals->count ? arrivals->data[0].value : (struct lf_lowered){0};

   for (uint32_t i = 0; i < arrivals->count; i++)
      choice = lf_offer(l, choice, &arrivals->data[i].value);

   const struct lf_lowered *model = &arrivals->data[0].value;
   struct lf_lowered result = lf_value_like(l, model, choice);
   for (uint32_t part = 0; part < lf_num_parts(&result); part++) {
      const uint32_t start = lf_position(e),
                     type = lf_type(e, lf_get_part(l, model, model, part).type);
      lf_set_part(l, &result, part, lf_value_from(e, SpvOpPhi, type, NULL, 0));
      for (uint32_t i = 0; i < arrivals->count; i++) {
         const struct lf_arrival *arrival = &arrivals->data[i];
         lf_extend(e, start, lf_get_part(l, &arrival->value, model, part).id, arrival->label);
      }
   }
   return result;
}
