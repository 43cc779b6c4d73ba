/* SPDX-License-Identifier: MIT */

/* Finds the operands of the input's instructions in the structured function.
 *
 * A result whose node still dominates the use is used as it is. Otherwise it
 * goes through phis, unless it is an image, a sampler or a pointer, which no
 * driver takes through one. Those are made again at the use.
 */

#include "spirv/apply.h"

/* Valid modules have short chains. Only one that defines an id by itself has more. */
#define MAX_COPIES_PER_USE 4096

/* An instruction on its way into the draft. Its operands' places are in `found`
 * from `first_found` on, and those resolved so far in `values` from `first_value` on.
 */
struct lf_spv_copy {
   const uint32_t *instruction;
   uint32_t first_found, first_value;
};

static bool
is_opaque(const uint32_t *type)
{
   const SpvOp op = lf_spv_op(type);
   return op == SpvOpTypeImage || op == SpvOpTypeSampler || op == SpvOpTypeSampledImage ||
          op == SpvOpTypeAccelerationStructureKHR || op == SpvOpTypePointer ||
          op == SpvOpTypeUntypedPointerKHR;
}

static bool
can_be_made_again(const struct lf_spv_module *module, const uint32_t *instruction)
{
   switch ((uint32_t)lf_spv_op(instruction)) {
   case SpvOpAccessChain:
   case SpvOpInBoundsAccessChain:
   case SpvOpPtrAccessChain:
   case SpvOpUntypedAccessChainKHR:
   case SpvOpUntypedInBoundsAccessChainKHR:
   case SpvOpUntypedPtrAccessChainKHR:
   case SpvOpImageTexelPointer:
   case SpvOpSampledImage:
   case SpvOpImage:
   case SpvOpConvertUToAccelerationStructureKHR:
      return true;
   case SpvOpCopyObject:
   case SpvOpUndef:
      return is_opaque(lf_spv_definition(module, instruction[1]));
   case SpvOpLoad: {
      const uint32_t *pointer = lf_spv_type_of(module, instruction[3]);
      return lf_spv_length(pointer) > 2 && pointer[2] == SpvStorageClassUniformConstant;
   }
   default:
      return false;
   }
}

/* Returns 0 if the value has to be made again. */
static uint32_t
find_value(struct lf_spv_draft *d, uint32_t id)
{
   const struct lf_spv_function *function = d->function;
   const uint32_t *definition = lf_spv_definition(function->module, id);
   const uint32_t block = function->block_of[id];

   if (block == LF_NONE)
      return id;
   if (block == LF_SPV_DROPPED || definition < function->start || definition > function->end)
      lf_malformed(d->ctx, "%%%u is used where its definition cannot have run", id);

   const uint32_t home = d->layout.node_of[block];
   const SpvOp op = lf_spv_op(definition);
   if (op == SpvOpVariable || op == SpvOpUntypedVariableKHR ||
       lf_flow_dominates(&d->layout.flow, home, d->node))
      return id;
   if (can_be_made_again(function->module, definition))
      return 0;

   uint32_t *variable = &d->rewriter->variable_of[id];
   if (*variable == LF_NONE) {
      const uint32_t type = lf_spv_result(lf_spv_type_of(function->module, id));
      *variable = lf_spv_ssa_variable(d->ssa, LF_LIFETIME_RESULT, type, id);
      lf_spv_ssa_write(d->ssa, *variable, home, id);
   }
   return lf_spv_ssa_read(d->ssa, *variable, d->node);
}

static void
begin_copy(struct lf_spv_draft *d, const uint32_t *instruction)
{
   lf_push(d->ctx, &d->copies, (struct lf_spv_copy){instruction, d->found.count, d->values.count});
   lf_spv_find_operands(d->ctx, instruction, &d->found);
}

/* Returns where the instruction starts in the draft. */
static uint32_t
finish_copy(struct lf_spv_draft *d)
{
   const struct lf_spv_copy copy = lf_pop(&d->copies);
   const uint32_t start = d->words.count;

   lf_append(d->ctx, &d->words, copy.instruction, lf_spv_length(copy.instruction));
   while (d->found.count > copy.first_found) {
      const uint32_t word = start + lf_pop(&d->found), value = lf_pop(&d->values);
      if (d->words.data[word] != value)
         lf_push(d->ctx, &d->operands, word);
      d->words.data[word] = value;
   }
   return start;
}

/* Drafts an instruction after whatever must be made again for it. */
static uint32_t
copy_instruction(struct lf_spv_draft *d, const uint32_t *instruction, bool with_new_result)
{
   uint32_t num_copies = 0;

   begin_copy(d, instruction);
   for (;;) {
      const struct lf_spv_copy *copy = &lf_top(&d->copies);
      const uint32_t next = copy->first_found + (d->values.count - copy->first_value);

      if (next < d->found.count) {
         const uint32_t id = copy->instruction[d->found.data[next]];
         const uint32_t value = find_value(d, id);
         if (value)
            lf_push(d->ctx, &d->values, value);
         else if (num_copies++ < MAX_COPIES_PER_USE)
            begin_copy(d, lf_spv_definition(d->function->module, id));
         else
            lf_fail(d->ctx, LF_ERROR_LIMIT, "%%%u is made by too long a chain of pointers", id);
         continue;
      }

      const uint32_t start = finish_copy(d);
      if (!d->copies.count && !with_new_result)
         return 0;

      uint32_t *result = &d->words.data[start + 2];
      *result = lf_spv_id_like(d->rewriter, *result);
      if (!d->copies.count)
         return *result;
      lf_push(d->ctx, &d->values, *result);
   }
}

uint32_t
lf_spv_draft_use(struct lf_spv_draft *d, uint32_t id)
{
   const uint32_t value = find_value(d, id);
   return value ? value : copy_instruction(d, lf_spv_definition(d->function->module, id), true);
}

void
lf_spv_draft_copy(struct lf_spv_draft *d, const uint32_t *instruction)
{
   copy_instruction(d, instruction, false);
}
