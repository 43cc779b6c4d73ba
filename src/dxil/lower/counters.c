/* SPDX-License-Identifier: MIT */

/* LLVM writes a counted loop with its test last:
 *
 *    i = phi [first, before], [next, latch];  ...  next = i + step;  br next < end
 */

#include "dxil/lower/counters.h"

#define SEVERAL (UINT32_MAX - 1)

/* So many blocks may lie between the test and the header. */
#define MAX_LATCH_BLOCKS 4

struct counter {
   uint32_t first, step, next;
};

/* Gives 0 for anything but a constant that is positive as a signed number. */
static uint32_t
positive_constant(const struct lf_lowering *l, uint32_t value)
{
   const struct lf_ir_value *source = lf_ir_value(l->ir, value);
   return source->kind == LF_IR_NUMBER && source->bits <= INT32_MAX ? source->bits : 0;
}

/* The most that `next` is when the block branches to `target`, or UINT32_MAX. */
static uint32_t
bound_on_edge(struct lf_lowering *l, const struct counter *counter, uint32_t from, uint32_t target)
{
   const struct lf_ir_body *body = l->ir->body;
   const struct lf_ir_block *block = &body->blocks.data[from];
   const struct lf_ir_instruction *branch =
      &body->instructions.data[block->first_instruction + block->num_instructions - 1];
   const uint32_t *targets = body->targets.data + block->first_target;

   if (branch->opcode != LF_IR_BRANCH || block->num_targets != 2 || targets[0] == targets[1])
      return UINT32_MAX;

   const struct lf_ir_instruction *test = lf_facts_of(l, branch->operands[0])->maker;
   if (!test || test->opcode != LF_IR_COMPARE || test->operands[0] != counter->next)
      return UINT32_MAX;

   const uint32_t end = positive_constant(l, test->operands[1]);
   if (end <= counter->first || (uint64_t)end + counter->step > INT32_MAX)
      return UINT32_MAX;

   const bool holds = targets[0] == target;
   if (test->variant == (holds ? LF_IR_NOT_EQUAL : LF_IR_EQUAL))
      return (end - counter->first) % counter->step ? UINT32_MAX : end - counter->step;
   return holds && (test->variant == LF_IR_UNSIGNED_LESS || test->variant == LF_IR_SIGNED_LESS)
             ? end - 1
             : UINT32_MAX;
}

/* `round` is the place among the phi's operands of what comes round the loop. */
static uint32_t
bound_of_phi(struct lf_lowering *l, const uint32_t *parents, uint32_t header,
             const struct lf_ir_instruction *phi, uint32_t round)
{
   const uint32_t first = phi->operands[2 - round];
   const struct lf_ir_instruction *sum = lf_facts_of(l, phi->operands[round])->maker;
   if (!sum || !lf_ir_adds_constant(l->ir, sum) || sum->operands[0] != phi->result)
      return UINT32_MAX;

   const struct counter counter = {positive_constant(l, first),
                                   positive_constant(l, sum->operands[1]), sum->result};
   const struct lf_ir_value *start = lf_ir_value(l->ir, first);
   if (!counter.step || !lf_ir_is_number(start) || start->kind == LF_IR_UNDEF ||
       start->bits != counter.first)
      return UINT32_MAX;

   uint32_t bound = UINT32_MAX, target = header, from = phi->operands[round + 1];
   for (uint32_t i = 0; i < MAX_LATCH_BLOCKS && from < l->ir->body->blocks.count; i++) {
      bound = LF_MIN(bound, bound_on_edge(l, &counter, from, target));
      if (from == header)
         break;
      target = from;
      from = parents[from];
   }
   return bound;
}

/* Each block's only predecessor, or something that is no block. */
static uint32_t *
find_parents(struct lf_lowering *l)
{
   const struct lf_ir_body *body = l->ir->body;
   uint32_t *parents = lf_new_unset(l->ctx, body->blocks.count);

   for (uint32_t from = 0; from < body->blocks.count; from++) {
      const struct lf_ir_block *block = &body->blocks.data[from];
      for (uint32_t i = 0; i < block->num_targets; i++) {
         uint32_t *parent = &parents[body->targets.data[block->first_target + i]];
         *parent = *parent == UINT32_MAX ? from : SEVERAL;
      }
   }
   return parents;
}

void
lf_bound_counters(struct lf_lowering *l)
{
   const struct lf_ir_body *body = l->ir->body;
   const uint32_t *parents = find_parents(l);

   for (uint32_t block = 0; block < body->blocks.count; block++) {
      const struct lf_ir_instruction *phi =
         &body->instructions.data[body->blocks.data[block].first_instruction];

      for (; phi->opcode == LF_IR_PHI; phi++) {
         if (phi->num_operands != 4 || phi->type->scalar != LF_I32 || lf_ir_odd_width(phi->type))
            continue;
         lf_facts_of(l, phi->result)->headroom = ~LF_MIN(bound_of_phi(l, parents, block, phi, 0),
                                                         bound_of_phi(l, parents, block, phi, 2));
      }
   }
}
