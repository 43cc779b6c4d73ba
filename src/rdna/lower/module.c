/* SPDX-License-Identifier: MIT */

/* The module and its blocks. */

#include "rdna/lower/module.h"

#include "rdna/lower/alu/alu.h"
#include "rdna/lower/memory/memory.h"
#include "rdna/lower/stages.h"

#define SPIRV_MINOR_VERSION 3
#define MAX_SUBGROUP        128
#define DEPTH_BEFORE_SHADER 12 /* of DB_SHADER_CONTROL */

struct module {
   struct lf_rdna_lowering l;
   struct lf_rdna_interface interface;
   struct lf_rdna_turns turns;
   uint32_t first_label;
};

static void
lower_barrier(struct module *m)
{
   lf_rdna_wait(&m->l, true);
   if (m->l.saves_waves) {
      lf_rdna_flush(&m->l);
      lf_rdna_yield(&m->l, &m->turns);
   }
}

static void
lower_step(struct module *m, const struct lf_rdna_step *step)
{
   struct lf_rdna_lowering *l = &m->l;
   const struct lf_rdna_instr *instr = l->instr = step->instr;
   const enum lf_rdna_kind kind = instr->op->kind;

   l->step = step;
   if (l->program->stage != LF_RDNA_COMPUTE &&
       (kind == LF_S_BARRIER || (kind >= LF_DS_LOAD && kind <= LF_DS_COUNT)))
      lf_rdna_refuse(l->ctx, instr, "needs a group, which only a compute shader has");
   if (step->waits)
      lf_rdna_wait(l, false);

   if (step->writes_shared_vgpr) {
      lf_rdna_lower_by_halves(l);
   } else if (kind == LF_S_BARRIER) {
      lower_barrier(m);
   } else if (kind >= LF_S_LOGIC && kind <= LF_S_COMPARE) {
      lf_rdna_lower_scalar(l);
   } else if (kind >= LF_S_GET_PC && kind <= LF_S_END) {
      for (uint32_t i = 0; i < instr->result.size && lf_is_scalar(&instr->result); i++)
         lf_rdna_set_word(l, instr->result.reg + i,
                          lf_uint(l->e, (instr->address + instr->length) >> 32 * i));
   } else if (kind >= LF_V_ALU && kind <= LF_V_COMPARE) {
      (l->moved && step->has_missing_lanes ? lf_rdna_lower_with_missing_lanes
                                           : lf_rdna_lower_vector)(l);
   } else if (kind == LF_V_INTERPOLATE) {
      lf_rdna_lower_interpolation(l, &m->interface);
   } else if (kind >= LF_V_READ_LANE && kind <= LF_DS_PERMUTE) {
      lf_rdna_lower_lanes(l);
   } else if (kind == LF_EXPORT) {
      lf_rdna_lower_export(l, &m->interface);
   } else if (lf_is_image(kind)) {
      lf_rdna_lower_image(l);
   } else if (kind == LF_S_LOAD || kind >= LF_BUFFER_LOAD) {
      lf_rdna_lower_memory(l);
   }
}

/* A pixel is only killed here, so that it stays in its subgroup until then. */
static void
end_wave(struct module *m)
{
   struct lf_emitter *e = m->l.e;

   if (m->interface.is_live) {
      const uint32_t lives = lf_begin_if(
         e, lf_op(e, SpvOpLogicalNot, LF_BOOL, lf_op(e, SpvOpLoad, LF_BOOL, m->interface.is_live)));
      lf_do_alone(e, SpvOpKill);
      lf_start_block(e, lives);
   }
   if (m->l.num_turns > 1)
      lf_rdna_end_turn(&m->l, &m->turns);
   else
      lf_do_alone(e, SpvOpReturn);
}

/* The active lanes never become active again. After a call, any others go on at `next`. */
static void
stop_lanes(struct module *m, const uint32_t target[2], uint32_t next)
{
   struct lf_rdna_lowering *l = &m->l;
   struct lf_emitter *e = l->e;
   const uint32_t report[] = {lf_uint(e, 1),
                              lf_uint(e, l->instr->address - l->program->options->address),
                              target[0], target[1]};
   uint32_t are_left = lf_uint(e, 0);

   for (uint32_t i = 0; i < LF_ARRAY_SIZE(report); i++)
      lf_do(e, SpvOpStore, lf_rdna_point_at_stop_flag(l, i), report[i]);

   for (uint32_t i = 0; i < l->mask_size && next; i++) {
      const uint32_t stopped =
         lf_op(e, SpvOpBitwiseOr, LF_I32, lf_rdna_get_scalar(l, LF_STOPPED + i).value,
               lf_rdna_get_scalar(l, LF_EXEC + i).value);
      const uint32_t launched = lf_rdna_get_scalar(l, LF_STARTED + i).value;

      lf_rdna_set_word(l, LF_STOPPED + i, stopped);
      lf_rdna_set_word(l, LF_EXEC + i, lf_uint(e, 0));
      are_left =
         lf_op(e, SpvOpBitwiseOr, LF_I32, are_left,
               lf_op(e, SpvOpBitwiseAnd, LF_I32, launched, lf_op(e, SpvOpNot, LF_I32, stopped)));
   }
   lf_rdna_flush(l);

   if (next) {
      const uint32_t end = lf_new_id(e);
      lf_do(e, SpvOpBranchConditional, lf_is(e, SpvOpINotEqual, are_left, 0), next, end);
      lf_start_block(e, end);
   }
   end_wave(m);
}

/* The cases are offsets in the code, and no instruction has an odd one. */
static void
lower_jump(struct module *m, const struct lf_rdna_block *block, const uint32_t target[2])
{
   struct lf_emitter *e = m->l.e;
   const struct lf_rdna_program *p = m->l.program;
   const uint32_t *next = block->successors.data, base = p->options->address;
   const bool goes_on = block->is_checked && m->l.instr->result.size;
   const uint32_t count = block->successors.count - goes_on;
   const uint32_t otherwise = block->is_checked ? lf_new_id(e) : m->first_label + next[0];
   uint32_t offset = lf_with(e, SpvOpISub, target[0], base);

   if (block->is_checked) {
      const uint32_t high = lf_op(e, SpvOpISub, LF_I32, target[1],
                                  lf_bool_to_word(e, lf_is(e, SpvOpULessThan, target[0], base)));
      offset = lf_choose(
         e, lf_is(e, SpvOpIEqual, lf_mask_bits(e, high, UINT16_MAX), p->options->address >> 32),
         offset, lf_uint(e, 1));
   }

   const uint32_t start = lf_position(e);
   lf_do(e, SpvOpSwitch, offset, otherwise);
   for (uint32_t i = !block->is_checked; i < count; i++)
      lf_extend(e, start, p->blocks.data[next[i]].address - base, m->first_label + next[i]);

   if (block->is_checked) {
      lf_start_block(e, otherwise);
      stop_lanes(m, target, goes_on ? m->first_label + next[count] : 0);
   }
}

static void
lower_block(struct module *m, const struct lf_rdna_block *block)
{
   struct lf_rdna_lowering *l = &m->l;
   assert(block->steps.count && !l->used_cells.count);

   const struct lf_rdna_step *last = &lf_top(&block->steps);
   const struct lf_rdna_operand *source = &last->instr->sources[0];
   const uint32_t *next = block->successors.data;
   const bool chooses = block->successors.count > 1 || block->is_checked,
              branches = last->instr->op->kind == LF_S_BRANCH;
   uint32_t choice[2] = {0};

   /* A call may write its link over its target. */
   lf_foreach_step(step, block) {
      if (step == last && chooses && branches)
         choice[0] = lf_rdna_is_nonzero(l, source, step->tests_own_bit);
      for (uint32_t i = 0; i < 2 && step == last && chooses && !branches; i++)
         choice[i] = lf_rdna_get_word(l, source, i);
      lower_step(m, step);
   }
   lf_rdna_flush(l);
   if (block->waits_at_end)
      lf_rdna_wait(l, false);

   if (chooses && branches) {
      const bool if_zero = last->instr->op->flags & LF_INVERTS;
      lf_do(l->e, SpvOpBranchConditional, choice[0], m->first_label + next[if_zero],
            m->first_label + next[!if_zero]);
   } else if (chooses) {
      lower_jump(m, block, choice);
   } else if (block->successors.count) {
      lf_do(l->e, SpvOpBranch, m->first_label + next[0]);
   } else {
      end_wave(m);
   }
}

static void
survey(struct module *m)
{
   struct lf_rdna_lowering *l = &m->l;
   bool may_kill = false;

   lf_foreach_block(block, l->program) {
      lf_foreach_step(step, block) {
         l->saves_waves |= l->num_turns > 1 && step->instr->op->kind == LF_S_BARRIER;
         may_kill |= l->program->stage == LF_RDNA_PIXEL && lf_rdna_may_kill(l, step);
      }
   }
   if (may_kill) {
      const uint32_t type = lf_type(l->e, LF_BOOL);
      m->interface.is_live = lf_declare_private(l->e, type, lf_bool(l->e, true));
   }
   if (l->program->stage == LF_RDNA_PIXEL)
      lf_rdna_survey_attributes(l, &m->interface);
   if (l->program->stage != LF_RDNA_COMPUTE && l->mode != LF_APART &&
       l->program->uses_missing_lanes)
      lf_rdna_make_missing_lanes(l);
}

uint32_t
lf_rdna_fitting_subgroups(const struct lf_rdna_program *p)
{
   uint32_t least = p->options->wave_size;

   if (p->local_size > least)
      return least;
   while (least > 4 && least / 2 >= p->local_size && !p->uses_missing_lanes)
      least /= 2;
   return 2 * MAX_SUBGROUP - least;
}

/* Waves that run together are whole, unless there is only one and it needs no more lanes. */
static void
size_group(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_program *p = l->program;
   const uint32_t wave_size = p->options->wave_size,
                  num_waves = (p->local_size + wave_size - 1) / wave_size;
   const uint32_t *sizes = p->options->group_size, fitting = lf_rdna_fitting_subgroups(p);

   l->num_turns = l->mode == LF_EMULATED ? num_waves : 1;
   l->num_invocations = l->mode == LF_APART || (num_waves == 1 && !p->uses_missing_lanes)
                           ? p->local_size
                           : num_waves / l->num_turns * wave_size;

   if (l->mode == LF_APART)
      lf_mode(l->e, SpvExecutionModeLocalSize, sizes[0], sizes[1], sizes[2]);
   else
      lf_mode(l->e, SpvExecutionModeLocalSize, l->num_invocations, 1, 1);
   if (l->mode == LF_IN_SUBGROUP)
      lf_spv_wave_sizes(
         &l->e->b, (uint32_t[]){fitting & -fitting, num_waves > 1 ? wave_size : MAX_SUBGROUP, 0},
         "main");
}

static void
declare_modes(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;

   if (l->program->stage == LF_RDNA_PIXEL)
      lf_mode(e, SpvExecutionModeOriginUpperLeft);
   if (l->program->stage == LF_RDNA_PIXEL &&
       lf_setting(l, LF_DB_SHADER_CONTROL, DEPTH_BEFORE_SHADER, 1))
      lf_mode(e, SpvExecutionModeEarlyFragmentTests);

   if (l->has_floats) {
      lf_spv_extension(&e->b, "SPV_KHR_float_controls");
      lf_require(e, SpvCapabilitySignedZeroInfNanPreserve);
      lf_mode(e, SpvExecutionModeSignedZeroInfNanPreserve, 32);
   }
   if (l->has_doubles)
      lf_mode(e, SpvExecutionModeSignedZeroInfNanPreserve, 64);
}

static void
lower_function(struct module *m)
{
   static const SpvExecutionModel models[] = {SpvExecutionModelGLCompute, SpvExecutionModelVertex,
                                              SpvExecutionModelFragment};
   struct lf_rdna_lowering *l = &m->l;
   struct lf_emitter *e = l->e;
   const struct lf_rdna_program *p = l->program;

   assert(p->blocks.count);
   lf_begin_entry_point(e);
   m->first_label = lf_new_id(e);
   for (uint32_t i = 1; i < p->blocks.count; i++)
      lf_new_id(e);

   if (p->stage == LF_RDNA_COMPUTE)
      size_group(l);
   survey(m);
   lf_rdna_find_lane(l);
   if (l->num_turns > 1)
      lf_rdna_begin_turns(l, &m->turns);
   lf_rdna_start_wave(l);
   for (uint32_t i = 0; i < l->mask_size && p->facts->has_stop_flag; i++)
      lf_rdna_set_word(l, LF_STARTED + i, lf_rdna_get_scalar(l, LF_EXEC + i).value);
   lf_rdna_flush(l);

   lf_do(e, SpvOpBranch, m->first_label);
   for (uint32_t i = 0; i < p->blocks.count; i++) {
      lf_start_block(e, m->first_label + i);
      lower_block(m, &p->blocks.data[i]);
   }
   if (l->num_turns > 1)
      lf_rdna_finish_turns(l, &m->turns);

   declare_modes(l);
   lf_end_entry_point(e, models[p->stage], "main");
}

lf_u32_vec
lf_rdna_lower(struct lf_context *ctx, const struct lf_rdna_program *program)
{
   struct lf_context *scratch = lf_scratch_create(program->ctx);
   const struct lf_rdna_facts *facts = program->facts;
   struct module m = {{
      .ctx = scratch,
      .program = program,
      .e = lf_emitter_create(scratch, SPIRV_MINOR_VERSION, LF_UNSTRUCTURED),
      .mode = !facts->runs_as_waves    ? LF_APART
              : facts->needs_subgroups ? LF_IN_SUBGROUP
                                       : LF_EMULATED,
      .mask_size = program->options->wave_size / 32,
   }};

   lf_rdna_make_cells(&m.l);
   lf_rdna_begin_bindings(&m.l);
   lower_function(&m);
   lf_rdna_end_bindings(&m.l);

   const lf_u32_vec words = lf_spv_finish(ctx, &m.l.e->b);
   lf_scratch_free(scratch);
   return words;
}
