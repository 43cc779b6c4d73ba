/* SPDX-License-Identifier: MIT */

/* Vulkan's barriers are for a whole group, but each wave goes its own way. So an emulated group has
 * the invocations of only one wave, and its waves take turns on them. Each runs to its end or to
 * its next s_barrier, which is therefore passed only when all have come to it or ended.
 *
 *    start --> ... --> s_barrier --> next <-- s_endpgm
 *      ^                              |  save the registers, and take the next wave's
 *      +---- or after its barrier ----+
 */

#include "rdna/lower/stages.h"

/* Where a wave has stopped. The barriers follow. */
enum {
   AT_START,
   AT_END,
   FIRST_BARRIER,
};

void
lf_rdna_begin_turns(struct lf_rdna_lowering *l, struct lf_rdna_turns *turns)
{
   struct lf_emitter *e = l->e;

   l->wave = lf_declare_private(e, lf_type(e, LF_I32), lf_uint(e, 0));
   turns->stop = lf_declare_local(e, lf_type(e, LF_I32));
   turns->start = lf_new_id(e);
   turns->next = lf_new_id(e);
   lf_continue_at(e, turns->start);
}

static void
hand_over(struct lf_emitter *e, const struct lf_rdna_turns *turns, uint32_t stop)
{
   lf_do(e, SpvOpStore, turns->stop, lf_uint(e, stop));
   lf_do(e, SpvOpBranch, turns->next);
}

void
lf_rdna_yield(struct lf_rdna_lowering *l, struct lf_rdna_turns *turns)
{
   hand_over(l->e, turns, FIRST_BARRIER + turns->resumes.count);
   lf_push(l->ctx, &turns->resumes, lf_new_id(l->e));
   lf_start_block(l->e, lf_top(&turns->resumes));
}

void
lf_rdna_end_turn(struct lf_rdna_lowering *l, struct lf_rdna_turns *turns)
{
   hand_over(l->e, turns, AT_END);
}

/* Gives a variable the value of the wave `to`, and keeps that of the wave `from`. */
static void
exchange(struct lf_rdna_lowering *l, uint32_t variable, uint32_t from, uint32_t to)
{
   struct lf_emitter *e = l->e;

   if (!l->saves_waves) {
      lf_do(e, SpvOpStore, variable, lf_uint(e, 0));
      return;
   }

   const uint32_t saved = lf_rdna_declare_zeros(l, l->num_turns);
   lf_do(e, SpvOpStore, lf_rdna_point_into(l, saved, from), lf_op(e, SpvOpLoad, LF_I32, variable));
   lf_do(e, SpvOpStore, variable, lf_op(e, SpvOpLoad, LF_I32, lf_rdna_point_into(l, saved, to)));
}

void
lf_rdna_finish_turns(struct lf_rdna_lowering *l, struct lf_rdna_turns *turns)
{
   struct lf_emitter *e = l->e;
   const uint32_t num_ended = lf_declare_private(e, lf_type(e, LF_I32), lf_uint(e, 0));
   const uint32_t skip = lf_new_id(e), done = lf_new_id(e), go_on = lf_new_id(e);

   /* The group is done once all its waves in a row are at their end. */
   lf_start_block(e, turns->next);
   const uint32_t count =
      lf_choose(e, lf_is(e, SpvOpIEqual, lf_op(e, SpvOpLoad, LF_I32, turns->stop), AT_END),
                lf_with(e, SpvOpIAdd, lf_op(e, SpvOpLoad, LF_I32, num_ended), 1), lf_uint(e, 0));
   lf_do(e, SpvOpStore, num_ended, count);
   lf_do(e, SpvOpBranchConditional, lf_is(e, SpvOpIEqual, count, l->num_turns), done, go_on);

   lf_start_block(e, go_on);
   const uint32_t from = lf_op(e, SpvOpLoad, LF_I32, l->wave);
   const uint32_t to = lf_with(e, SpvOpUMod, lf_with(e, SpvOpIAdd, from, 1), l->num_turns);
   lf_do(e, SpvOpStore, l->wave, to);
   exchange(l, turns->stop, from, to);
   for (uint32_t i = 0; i < l->num_cells; i++) {
      if (l->cells[i].variable)
         exchange(l, l->cells[i].variable, from, to);
   }

   if (l->saves_waves) {
      const uint32_t stop = lf_op(e, SpvOpLoad, LF_I32, turns->stop), position = lf_position(e);

      lf_do(e, SpvOpSwitch, stop, skip, AT_START, turns->start);
      for (uint32_t i = 0; i < turns->resumes.count; i++)
         lf_extend(e, position, FIRST_BARRIER + i, turns->resumes.data[i]);
      lf_start_block(e, skip);
   }
   lf_do(e, SpvOpBranch, l->saves_waves ? turns->next : turns->start);

   lf_start_block(e, done);
   lf_do_alone(e, SpvOpReturn);
}
