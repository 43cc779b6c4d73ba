/* SPDX-License-Identifier: MIT */

/* Vectors and structs, which are lists of scalars. Libraries keep vectors in their
 * payloads and their functions' parameters, and shader model 6.9 keeps them everywhere.
 */

#include "dxil/lower/instructions.h"
#include "dxil/values/variables.h"

static const struct lf_lowered *
list_operand(struct lf_lowering *l, uint32_t index)
{
   return lf_get(l, l->instruction->operands[index], LF_LOWERED_STRUCT);
}

static struct lf_scalar_value
member_of(struct lf_lowering *l, const struct lf_lowered *list, uint64_t index)
{
   if (index >= list->num_members || !list->members[index].id)
      lf_malformed(l->ctx, "the bitcode extracts a member that does not exist");
   return list->members[index];
}

void
lf_lower_components(struct lf_lowering *l, uint32_t operand, void (*lower)(struct lf_lowering *l))
{
   const struct lf_lowered *value = lf_get_any(l, l->instruction->operands[operand]);
   if (value->kind != LF_LOWERED_STRUCT) {
      lower(l);
      return;
   }

   lf_result_members(l, value->num_members);
   for (l->component = 0; l->component < value->num_members; l->component++)
      lower(l);
   l->component = LF_WHOLE_VALUE;
}

void
lf_lower_extract(struct lf_lowering *l)
{
   const struct lf_lowered *list = list_operand(l, 0);
   const struct lf_ir_type *type = list->nested_type;
   const uint32_t member = l->instruction->variant;
   if (!type) {
      lf_set_scalar(l, member_of(l, list, member));
      return;
   }

   if (type->kind != LF_IR_STRUCT || member >= type->count)
      lf_unsupported(l->ctx, "extractvalue from an array of more than numbers is not supported");
   uint64_t first = 0;
   lf_spend(l->ctx, member);
   for (uint32_t i = 0; i < member; i++)
      first += lf_ir_type(l->ir, type->parts[i])->num_leaves;

   const struct lf_ir_type *part = lf_ir_type(l->ir, type->parts[member]);
   if (part->scalar) {
      lf_set_scalar(l, member_of(l, list, first));
      return;
   }
   struct lf_scalar_value *members = lf_result_members(l, part->num_leaves);
   lf_result(l, LF_LOWERED_STRUCT)->nested_type = part->num_leaves != part->count ? part : NULL;
   for (uint32_t i = 0; i < part->num_leaves; i++)
      members[i] = member_of(l, list, first + i);
}

static uint32_t
is_at(struct lf_lowering *l, uint32_t index_value, uint32_t position)
{
   const struct lf_scalar_value index = lf_get_scalar(l, index_value, LF_NOT_SCALAR);
   if (index.type == LF_BOOL || lf_is_float(index.type))
      lf_malformed(l->ctx, "the bitcode has an index that is not an integer");
   return lf_op(l->e, SpvOpIEqual, LF_BOOL, index.id, lf_constant(l->e, index.type, position));
}

void
lf_lower_extract_element(struct lf_lowering *l)
{
   const struct lf_lowered *vector = list_operand(l, 0);
   const uint32_t index = l->instruction->operands[1];
   const bool is_constant = lf_ir_is_number(lf_ir_value(l->ir, index));
   struct lf_scalar_value result =
      member_of(l, vector, is_constant ? lf_ir_number(l->ir, index) : 0);

   for (uint32_t i = 1; i < vector->num_members && !is_constant; i++)
      result.id = lf_op(l->e, SpvOpSelect, result.type, is_at(l, index, i),
                        member_of(l, vector, i).id, result.id);
   lf_set_scalar(l, result);
}

void
lf_lower_insert_element(struct lf_lowering *l)
{
   const struct lf_lowered *vector = list_operand(l, 0);
   const struct lf_scalar_value value =
      lf_get_scalar(l, l->instruction->operands[1], member_of(l, vector, 0).type);
   const uint32_t index = l->instruction->operands[2];
   struct lf_scalar_value *members = lf_result_members(l, vector->num_members);

   for (uint32_t i = 0; i < vector->num_members; i++) {
      members[i] = member_of(l, vector, i);
      if (!lf_ir_is_number(lf_ir_value(l->ir, index)))
         members[i].id =
            lf_op(l->e, SpvOpSelect, value.type, is_at(l, index, i), value.id, members[i].id);
      else if (lf_ir_number(l->ir, index) == i)
         members[i] = value;
   }
}

void
lf_lower_shuffle(struct lf_lowering *l)
{
   const struct lf_lowered *first = list_operand(l, 0), *second = list_operand(l, 1);
   const struct lf_ir_type *type = lf_ir_value(l->ir, l->instruction->operands[2])->type;
   if (!type)
      lf_malformed(l->ctx, "the mask of a shuffle is not a constant");

   const uint64_t *mask = lf_constant_leaves(l, l->instruction->operands[2], type);
   struct lf_scalar_value *members = lf_result_members(l, type->num_leaves);
   for (uint32_t i = 0; i < type->num_leaves; i++)
      members[i] = mask[i] < first->num_members
                      ? member_of(l, first, mask[i])
                      : member_of(l, second, mask[i] - first->num_members);
}
