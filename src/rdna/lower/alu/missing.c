/* SPDX-License-Identifier: MIT */

/* A draw's subgroup may have fewer invocations than a wave has lanes, and cannot be given more. A
 * reduction still calculates in all lanes:
 *
 *    s_or_saveexec_b64 s[0:1], -1
 *    v_cndmask_b32 v1, 0, v0, s[0:1]
 *    v_or_b32 v1, v1, v1 row_mirror
 *    ...
 *    v_readlane_b32 s2, v1, 63
 *
 * So each invocation has all the missing lanes of such a VGPR in an array, and runs the instruction
 * for them in a loop. In a full wave that loop has nothing to do.
 */

#include "rdna/lower/alu/alu.h"

void
lf_rdna_make_missing_lanes(struct lf_rdna_lowering *l)
{
   lf_foreach_block(block, l->program) {
      lf_foreach_step(step, block) {
         const struct lf_rdna_instr *instr = step->instr;
         const enum lf_rdna_kind kind = instr->op->kind;

         if (kind != LF_V_WRITE_LANE &&
             (kind < LF_V_ALU || kind == LF_EXPORT || !step->has_missing_lanes))
            continue;
         if (kind > LF_V_COUNT_LANES || kind == LF_V_CARRY || instr->result.size != 1)
            lf_rdna_refuse(
               l->ctx, instr,
               "may be run by lanes that a draw has not launched, which is not translated");
         if (!l->missing[instr->result.reg - LF_VGPR])
            l->missing[instr->result.reg - LF_VGPR] =
               lf_rdna_declare_zeros(l, l->program->options->wave_size);
      }
   }
   l->moved = lf_rdna_declare_zeros(l, l->program->options->wave_size);
}

struct loop {
   uint32_t header, after;
   uint32_t lane;
};

/* Over the lanes of that mask. */
static struct loop
begin_loop(struct lf_rdna_lowering *l, const uint32_t lanes[2])
{
   struct lf_emitter *e = l->e;
   struct loop loop = {lf_new_id(e)};
   uint32_t left[2] = {0};

   for (uint32_t i = 0; i < l->mask_size; i++)
      lf_rdna_put_result(l, i, lanes[i]);
   lf_continue_at(e, loop.header);
   for (uint32_t i = 0; i < l->mask_size; i++)
      left[i] = lf_rdna_get_result(l, i);

   loop.lane = lf_lowest_bit(e, left, l->mask_size);
   loop.after = lf_begin_if(e, lf_is(e, SpvOpINotEqual, loop.lane, UINT32_MAX));
   for (uint32_t i = 0; i < l->mask_size; i++)
      lf_rdna_put_result(
         l, i,
         lf_choose(e, lf_is(e, SpvOpUGreaterThanEqual, loop.lane, 32 * i),
                   lf_op(e, SpvOpBitwiseAnd, LF_I32, left[i], lf_with(e, SpvOpISub, left[i], 1)),
                   left[i]));
   return loop;
}

static void
end_loop(struct lf_emitter *e, const struct loop *loop)
{
   lf_do(e, SpvOpBranch, loop->header);
   lf_start_block(e, loop->after);
}

/* All lanes read before any writes, so results that cross lanes wait in an array of their own. */
void
lf_rdna_lower_with_missing_lanes(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_operand exec = lf_rdna_exec(l);
   const uint32_t own_lane = l->lane, array = l->missing[l->instr->result.reg - LF_VGPR];
   const bool crosses = lf_crosses_lanes(l->instr);
   uint32_t lanes[2] = {0};

   lf_rdna_load_operands(l);
   for (uint32_t i = 0; i < l->mask_size; i++)
      lanes[i] = lf_op(e, SpvOpBitwiseAnd, LF_I32, lf_rdna_get_word(l, &exec, i),
                       lf_op(e, SpvOpNot, LF_I32, l->launched[i]));

   struct loop loop = begin_loop(l, lanes);
   l->lane = loop.lane;
   l->missing_result = crosses ? l->moved : array;
   lf_rdna_lower_vector(l);
   l->lane = own_lane;
   l->missing_result = 0;
   end_loop(e, &loop);

   lf_rdna_lower_vector(l);
   if (!crosses)
      return;

   loop = begin_loop(l, lanes);
   lf_do(e, SpvOpStore, lf_rdna_point_into(l, array, loop.lane),
         lf_op(e, SpvOpLoad, LF_I32, lf_rdna_point_into(l, l->moved, loop.lane)));
   end_loop(e, &loop);
}
