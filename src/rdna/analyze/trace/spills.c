/* SPDX-License-Identifier: MIT */

/* Follows the scalars that a compiler keeps in the lanes of a VGPR, such as a link.
 *
 * A callee that needs the same VGPR saves all its lanes to scratch memory, and loads
 * them again before it returns. So each depth of calls has spills of its own, and
 * such a copy only passes on which of them a lane has. A callee that uses the VGPR
 * for data saves just the active lanes, and is trusted to change no others.
 */

#include "rdna/analyze/trace/trace.h"

#define FIRST_IN_SCRATCH (LF_VGPR + LF_NUM_VGPRS)
#define MAX_SPILLS       4096

/* A spill's key is made of its depth, its VGPR and its lane. */
#define KEY_VGPR  64
#define KEY_DEPTH (KEY_VGPR * FIRST_IN_SCRATCH)

static void
forget(struct lf_follower *f, uint32_t first_holder, uint32_t count, uint32_t lane, uint32_t spill)
{
   uint32_t kept = 0;
   for (uint32_t i = 0; i < f->now.lanes.count; i++) {
      const struct lf_known_lane *known = &f->now.lanes.data[i];
      if (known->spill != spill &&
          (known->holder - first_holder >= count || (lane != LF_NONE && known->lane != lane)))
         f->now.lanes.data[kept++] = *known;
   }
   f->now.lanes.count = kept;
}

static void
replace(struct lf_follower *f, uint32_t to, uint32_t from, uint32_t count, bool is_copy)
{
   bool has_all_lanes = true;
   for (uint32_t i = 0; i < f->program->options->wave_size / 32; i++)
      has_all_lanes &= lf_is_one_number(f->now.scalars[LF_EXEC + i]) &&
                       f->now.scalars[LF_EXEC + i].value == UINT32_MAX;

   forget(f, to, count, LF_NONE, LF_NONE);
   for (uint32_t i = 0, end = f->now.lanes.count; i < end && is_copy; i++) {
      struct lf_known_lane known = f->now.lanes.data[i];
      const uint32_t home = f->spills.data[known.spill - LF_NUM_SCALARS] % KEY_DEPTH / KEY_VGPR;
      const bool is_saving = to >= FIRST_IN_SCRATCH
                                ? known.holder == home
                                : from >= FIRST_IN_SCRATCH && known.holder + to - from == home;
      if (known.holder - from < count && (has_all_lanes || is_saving)) {
         known.holder += to - from;
         lf_push(f->ctx, &f->now.lanes, known);
      }
   }
}

static const struct lf_known_lane *
find_lane(const struct lf_follower *f, uint32_t holder, uint32_t lane)
{
   for (uint32_t i = 0; i < f->now.lanes.count; i++) {
      if (f->now.lanes.data[i].holder == holder && f->now.lanes.data[i].lane == lane)
         return &f->now.lanes.data[i];
   }
   return NULL;
}

static bool
has_spills(const struct lf_follower *f, const struct lf_rdna_operand *vgpr)
{
   for (uint32_t i = 0; i < f->now.lanes.count && vgpr->size == 1; i++) {
      if (f->now.lanes.data[i].holder == vgpr->reg)
         return true;
   }
   return false;
}

static uint32_t
lane_of(const struct lf_follower *f, const struct lf_rdna_instr *instr)
{
   const struct lf_known lane = lf_known_operand(f, &instr->sources[1], 0);
   return instr->sources[1].size && lf_is_one_number(lane)
             ? lane.value % f->program->options->wave_size
             : LF_NONE;
}

static uint32_t
spill_for(struct lf_follower *f, uint32_t vgpr, uint32_t lane)
{
   const uint32_t key = f->depth * KEY_DEPTH + vgpr * KEY_VGPR + lane;
   uint32_t index = 0;

   while (index < f->spills.count && f->spills.data[index] != key)
      index++;
   lf_spend(f->ctx, index / 2);
   if (index == MAX_SPILLS)
      lf_fail(f->ctx, LF_ERROR_LIMIT, "the program keeps over %u scalars in lanes", MAX_SPILLS);
   if (index == f->spills.count)
      lf_push(f->ctx, &f->spills, key);
   return LF_NUM_SCALARS + index;
}

static void
write_lane(struct lf_follower *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const uint32_t lane = lane_of(f, instr);

   step->spill = lane == LF_NONE ? LF_NONE : spill_for(f, instr->result.reg, lane);
   forget(f, instr->result.reg, 1, lane, step->spill);
   if (lane != LF_NONE)
      lf_push(f->ctx, &f->now.lanes,
              (struct lf_known_lane){instr->result.reg, lane, step->spill,
                                     lf_known_operand(f, &instr->sources[0], 0)});
}

/* A store to an address that varies is taken to be to an array, and not to such a copy. */
static void
access_scratch(struct lf_follower *f, const struct lf_rdna_instr *instr, uint32_t address)
{
   const uint32_t holder = FIRST_IN_SCRATCH + address / 4;
   const bool is_copy = address % 4 == 0 && instr->op->types[0] == 'i';

   if (instr->op->kind == LF_BUFFER_LOAD)
      replace(f, instr->result.reg, holder, instr->op->count, is_copy);
   else if (address != LF_NONE)
      replace(f, holder, instr->sources[LF_FROM_DATA].reg, instr->op->count, is_copy);
}

void
lf_follow_lanes(struct lf_follower *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;

   lf_spend(f->ctx, f->now.lanes.count);
   if (instr->op->kind == LF_V_READ_LANE) {
      const struct lf_known_lane *known = find_lane(f, instr->sources[0].reg, lane_of(f, instr));
      step->spill = known ? known->spill : LF_NONE;

      lf_known_set(f, &instr->result, 0, known ? known->value : (struct lf_known){0});
   } else if (instr->op->kind == LF_V_WRITE_LANE) {
      write_lane(f, step);
   } else if (lf_uses_scratch(step)) {
      step->use->is_save = f->has_turned_lanes_on || has_spills(f, &instr->sources[LF_FROM_DATA]);
      access_scratch(f, instr, step->use->scratch_address);
   } else if (instr->op->kind == LF_V_SWAP) {
      forget(f, instr->result.reg, 1, LF_NONE, LF_NONE);
      forget(f, instr->sources[0].reg, 1, LF_NONE, LF_NONE);
   } else if (lf_is_vgpr(&instr->result)) {
      replace(f, instr->result.reg, instr->sources[0].reg, instr->result.size,
              lf_is_vector_copy(instr));
   }
}

bool
lf_join_lanes(struct lf_follower *f, struct lf_known_state *into)
{
   const uint32_t count = into->lanes.count;
   bool has_changed = false;

   into->lanes.count = 0;
   for (uint32_t i = 0; i < count; i++) {
      struct lf_known_lane known = into->lanes.data[i];
      const struct lf_known_lane *other = find_lane(f, known.holder, known.lane);
      if (other && other->spill == known.spill) {
         has_changed |= lf_known_join(f, &known.value, other->value);
         into->lanes.data[into->lanes.count++] = known;
      }
   }
   return has_changed || into->lanes.count != count;
}
