/* SPDX-License-Identifier: MIT */

#include "dxil/ops/wave/rounds.h"

struct lf_rounds {
   struct lf_emitter *e;
   const struct lf_waterfalls *waterfalls;
   uint32_t *stamps;       /* by header: the variable, or 0 */
   uint32_t *ended_rounds; /* by block that ends a peeled round: the same */
   uint32_t next;          /* among the ambiguous exits, which are in the order of the blocks */
   uint32_t gate;          /* the label of the one that is open, or 0 */
};

struct lf_rounds *
lf_rounds_create(struct lf_lowering *l, const struct lf_waterfalls *waterfalls)
{
   struct lf_rounds *rounds = lf_new(l->ctx, struct lf_rounds, 1);

   rounds->e = l->e;
   rounds->waterfalls = waterfalls;
   rounds->stamps = lf_new(l->ctx, uint32_t, l->ir->body->blocks.count);
   rounds->ended_rounds = lf_new(l->ctx, uint32_t, l->ir->body->blocks.count);

   for (uint32_t i = 0; i < waterfalls->exits.count; i++) {
      const struct lf_ambiguous_exit *exit = &waterfalls->exits.data[i];
      const uint32_t zero = lf_uint(l->e, 0);

      if (!rounds->stamps[exit->header])
         rounds->stamps[exit->header] = lf_declare_private(l->e, lf_type(l->e, LF_I32), zero);
      if (exit->peeled != LF_NONE)
         rounds->ended_rounds[exit->peeled] = rounds->stamps[exit->header];
   }
   return rounds;
}

static void
stamp_round(struct lf_emitter *e, uint32_t variable)
{
   if (!variable)
      return;

   const uint32_t first = lf_read_first_lane(e, LF_I32, lf_op(e, SpvOpLoad, LF_I32, variable));
   lf_do(e, SpvOpStore, variable, lf_op(e, SpvOpIAdd, LF_I32, first, lf_uint(e, 1)));
}

void
lf_rounds_begin_block(struct lf_rounds *rounds, uint32_t block)
{
   struct lf_emitter *e = rounds->e;
   const struct lf_ambiguous_exit *exits = rounds->waterfalls->exits.data;

   stamp_round(e, rounds->stamps[block]);
   if (rounds->next == rounds->waterfalls->exits.count || exits[rounds->next].block != block)
      return;

   const uint32_t stamp = lf_op(e, SpvOpLoad, LF_I32, rounds->stamps[exits[rounds->next].header]);
   const uint32_t code = lf_new_id(e);

   rounds->gate = lf_new_id(e);
   lf_continue_at(e, rounds->gate);
   lf_do(e, SpvOpBranchConditional,
         lf_op(e, SpvOpIEqual, LF_BOOL, lf_read_first_lane(e, LF_I32, stamp), stamp), code,
         rounds->gate);
   lf_start_block(e, code);
}

void
lf_rounds_end_instruction(struct lf_rounds *rounds, const struct lf_ir_instruction *instruction)
{
   struct lf_emitter *e = rounds->e;
   if (!rounds->gate || rounds->waterfalls->exits.data[rounds->next].last_wave != instruction)
      return;

   const uint32_t rest = lf_new_id(e);
   lf_do(e, SpvOpBranchConditional, lf_bool(e, true), rest, rounds->gate);
   lf_start_block(e, rest);
   rounds->gate = 0;
   rounds->next++;
}

void
lf_rounds_end_block(struct lf_rounds *rounds, uint32_t block)
{
   assert(!rounds->gate);
   stamp_round(rounds->e, rounds->ended_rounds[block]);
}
