/* SPDX-License-Identifier: MIT */

/* A loop that starts with a test for its exit, as `for` and `while` do, needs no guard. Whatever
 * it makes after that test is different at the first exit, and so already leaves by a phi.
 */

#include "spirv/apply/guards.h"

static bool
is_pointer(const struct lf_spv_module *module, const uint32_t *definition)
{
   return lf_spv_opcode(lf_spv_op(definition))->result_word == 2 &&
          lf_spv_op(lf_spv_definition(module, definition[1])) == SpvOpTypePointer;
}

static bool
may_write_through_pointers(SpvOp op)
{
   return op != SpvOpLoad && op != SpvOpAccessChain && op != SpvOpInBoundsAccessChain &&
          op != SpvOpArrayLength;
}

/* By block: it may write a variable, or another block uses a result of it that is no phi. */
static const bool *
find_productive(struct lf_context *ctx, const struct lf_spv_function *function)
{
   const struct lf_spv_module *module = function->module;
   bool *is_productive = lf_new(ctx, bool, function->graph.num_blocks);
   lf_u32_vec words = {0};

   for (uint32_t block = 0; block < function->graph.num_blocks; block++) {
      lf_spv_foreach(instruction, function->blocks[block].label,
                     function->blocks[block].terminator + 1) {
         const SpvOp op = lf_spv_op(instruction);

         words.count = 0;
         if (op == SpvOpSwitch)
            lf_push(ctx, &words, 1);
         else if (!lf_spv_is_debug_info(module, instruction))
            lf_spv_find_operands(ctx, instruction, &words);
         is_productive[block] |= op == SpvOpFunctionCall;

         for (uint32_t i = 0; i < words.count; i++) {
            const uint32_t id = instruction[words.data[i]];
            if (id >= module->bound || !module->definitions[id])
               continue;

            const uint32_t *definition = lf_spv_definition(module, id),
                           home = function->block_of[id];
            is_productive[block] |=
               may_write_through_pointers(op) && is_pointer(module, definition);
            if (home < function->graph.num_blocks && home != block &&
                lf_spv_op(definition) != SpvOpPhi && lf_spv_op(definition) != SpvOpLabel)
               is_productive[home] = true;
         }
      }
   }
   return is_productive;
}

/* Whether the arm of an IF that starts there does nothing but break. */
static bool
only_breaks(const struct lf_op *op)
{
   while (op->kind == LF_OP_SET)
      op++;
   return op->kind == LF_OP_BREAK;
}

static bool
starts_with_its_exit(const struct lf_spv_function *function, const struct lf_plan *plan,
                     const bool *is_productive, uint32_t loop)
{
   const struct lf_op *ops = plan->ops;
   uint32_t at = loop + 1;

   while (ops[at].kind == LF_OP_BLOCK && !is_productive[ops[at].a])
      at++;
   if (ops[at].kind != LF_OP_IF)
      return false;

   /* The driver removes the test of `while (true)`. */
   const uint32_t condition = function->blocks[ops[at].a].terminator[1];
   if (condition >= function->module->bound || function->block_of[condition] != ops[at].a)
      return false;

   const uint32_t divider = lf_plan_divider(plan, at, 0);
   return only_breaks(&ops[at + 1]) ||
          (ops[divider].kind == LF_OP_ELSE && only_breaks(&ops[divider + 1]));
}

const bool *
lf_spv_choose_guards(struct lf_context *ctx, const struct lf_spv_function *function,
                     const struct lf_plan *plan)
{
   const bool *is_productive = find_productive(ctx, function);
   bool *needs_guard = lf_new(ctx, bool, plan->num_ops);

   for (uint32_t at = 0; at < plan->num_ops; at++)
      needs_guard[at] = plan->ops[at].kind == LF_OP_LOOP &&
                        !starts_with_its_exit(function, plan, is_productive, at);
   return needs_guard;
}
