/* SPDX-License-Identifier: MIT */

/* Finds what a lane misses while it is inactive.
 *
 * A lane on its own takes s_cbranch_execz where its wave might not, and so passes by
 * scalar code, which ignores EXEC. From each instruction that may turn the lane off,
 * this follows every way up to one that may turn it on again.
 *
 * Compilers see to it that a lane's results do not depend on whether its wave took
 * such a branch. They do leave scalars that differ by it, which only the lanes that
 * were active go on to use. No check of the code can tell that in general, so it is
 * trusted, unless there is a sign of the opposite: the scalar had been given a value
 * for the other case, or is stepped by a loop that the lane has left.
 */

#include <string.h>

#include "rdna/analyze/lanes.h"

#define MAX_WORK (1ull << 28)

/* A register has the value that another had at the start, or one of these. */
enum {
   NEW_MASK = 0x7ffe,
   NEW_NUMBER = 0x7fff,
   ORIGIN = 0x7fff,
   IS_CLEAR = 0x8000, /* with any of them: the lane's bit is 0 */
};

struct state {
   bool has_branched; /* on some way */
   bool has_guessed;  /* on some way, a number that only active lanes know */
   bool is_guarded;   /* on all ways, by a branch that an inactive lane may take */
   uint16_t registers[];
};

struct walk {
   struct lf_context *ctx, *scratch;
   const struct lf_rdna_program *p;
   struct lf_losses out;
   uint32_t count, mask_size;
   uint64_t work;

   struct state *now, **at_start; /* by block */
   lf_u32_vec pending, reached;
   const struct lf_rdna_step *start;
   bool is_stepped[LF_NUM_SCALARS]; /* by arithmetic on itself */
   bool has_looped;                 /* through its start */
   const struct lf_rdna_instr *end; /* one that turns lanes on by no saved mask */
   bool has_other_end;
};

static size_t
state_size(const struct walk *w)
{
   return sizeof(struct state) + w->count * sizeof(uint16_t);
}

static void
object(struct walk *w, const struct lf_rdna_instr *instr, const char *cause)
{
   if (!w->out.objection)
      w->out.objection = lf_rdna_remark(w->p->ctx, instr, cause);
}

static uint16_t
read_word(const struct walk *w, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (lf_is_scalar(operand))
      return w->now->registers[operand->reg + word];
   return NEW_NUMBER | ((uint32_t)(operand->value >> 32 * word) ? 0 : IS_CLEAR);
}

static void
write_all(struct walk *w, const struct lf_rdna_operand *operand, uint16_t value)
{
   for (uint32_t i = 0; i < operand->size && operand->reg != LF_CONSTANT; i++)
      w->now->registers[lf_register_index(w->p, operand->reg + i)] = value;
}

static uint16_t
combine(const struct walk *w, const struct lf_rdna_instr *instr, uint32_t word)
{
   const struct lf_rdna_op *op = instr->op;
   const bool swaps = op->flags & LF_SWAPS;
   const uint16_t a = read_word(w, &instr->sources[swaps], word),
                  b = read_word(w, &instr->sources[!swaps], word);
   const bool is_b_clear = b & IS_CLEAR && !(op->flags & LF_INVERTS_SECOND);
   const bool is_clear =
      op->calculation == SpvOpBitwiseAnd ? a & IS_CLEAR || is_b_clear : a & IS_CLEAR && is_b_clear;
   const bool is_number = (a & ORIGIN) == NEW_NUMBER && (b & ORIGIN) == NEW_NUMBER;

   if (!op->flags)
      return a;
   return (is_number ? NEW_NUMBER : NEW_MASK) |
          (is_clear && !(op->flags & LF_INVERTS) ? IS_CLEAR : 0);
}

static void
apply_step(struct walk *w, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const enum lf_rdna_kind kind = instr->op->kind;
   uint16_t *registers = w->now->registers;
   const bool is_of_mask =
      kind == LF_S_LOGIC && (lf_is_exec(&instr->sources[0]) || lf_is_exec(&instr->sources[1]));

   w->now->has_branched |= kind == LF_S_SELECT || (kind == LF_S_BRANCH && instr->sources[0].size) ||
                           (kind == LF_V_READ_LANE && step->spill == LF_NONE);

   for (uint32_t i = 0; i < 2 && kind == LF_S_ALU && lf_is_scalar(&instr->result); i++)
      w->is_stepped[instr->result.reg] |=
         (read_word(w, &instr->sources[i], 0) & ORIGIN) == instr->result.reg;

   if (kind == LF_S_LOGIC || kind == LF_S_SAVE_EXEC) {
      for (uint32_t i = 0; i < instr->result.size; i++) {
         const uint16_t value = combine(w, instr, i);
         if (lf_is_scalar(&instr->result))
            registers[instr->result.reg + i] = kind == LF_S_LOGIC ? value : registers[LF_EXEC + i];
         if (kind == LF_S_SAVE_EXEC)
            registers[LF_EXEC + i] = value;
      }
   } else if (kind == LF_V_READ_LANE && step->spill != LF_NONE) {
      write_all(w, &instr->result, registers[step->spill]);
   } else {
      write_all(w, &instr->result, kind == LF_V_COMPARE ? NEW_MASK | IS_CLEAR : NEW_NUMBER);
      write_all(w, &instr->carry, NEW_MASK | IS_CLEAR);
   }

   if (kind == LF_V_WRITE_LANE && step->spill != LF_NONE)
      registers[step->spill] = read_word(w, &instr->sources[0], 0);
   if (lf_writes_scc(instr->op))
      registers[LF_SCC] = is_of_mask ? NEW_MASK : NEW_NUMBER;
}

static bool
is_inactive(const struct walk *w)
{
   return w->now->registers[LF_EXEC] & w->now->registers[LF_EXEC + w->mask_size - 1] & IS_CLEAR;
}

/* Turning on lanes that no saved mask has is a vote, unless every way does it. */
static void
note_end(struct walk *w, const struct lf_rdna_instr *instr)
{
   bool restores = instr->op->kind == LF_S_END || instr->op->kind == LF_S_SET_PC;
   for (uint32_t i = 0; i < 2; i++)
      restores |= lf_is_scalar(&instr->sources[i]) && !lf_is_exec(&instr->sources[i]);

   w->has_other_end |= restores || (w->end && w->end != instr);
   w->end = restores ? w->end : instr;
   if (w->end && w->has_other_end)
      object(w, w->end, "is run or not by which lanes are active");
}

static void
note_losses(struct walk *w, const struct lf_rdna_step *step, lf_loss_vec *losses)
{
   for (uint32_t i = 0; i < w->count; i++) {
      const uint32_t origin = w->now->registers[i] & ORIGIN;
      if (origin == i || i == LF_EXEC || i == LF_EXEC + 1 ||
          (i < LF_NUM_SCALARS && step->is_constant[i]))
         continue;
      if (i == LF_SCC && lf_writes_scc(step->instr->op))
         continue;

      if (w->now->has_guessed && origin == NEW_NUMBER && i < w->p->num_scalars)
         lf_push(w->ctx, losses, (struct lf_loss){i, UINT8_MAX});

      const bool is_skipped = w->now->has_branched && i < LF_NUM_SCALARS &&
                              (w->start->is_unread[i] || (w->has_looped && w->is_stepped[i]));
      const uint8_t lost = !is_skipped ? 0 : origin == NEW_NUMBER ? LF_HAS_ALL : LF_HAS_NUMBER;
      const bool stays_even = !is_skipped && origin == NEW_NUMBER && i < w->p->num_scalars;
      if (!stays_even)
         lf_push(w->ctx, losses, (struct lf_loss){i, lost | LF_IS_EVEN});
   }
}

static void
pass_on(struct walk *w, uint32_t block)
{
   struct state *state = w->at_start[block];
   bool has_changed = !state || (w->now->has_branched && !state->has_branched) ||
                      (state->is_guarded && !w->now->is_guarded);

   if (!state) {
      state = w->at_start[block] = lf_copy(w->scratch, w->now, state_size(w));
      lf_push(w->ctx, &w->reached, block);
   }

   state->has_branched |= w->now->has_branched;
   has_changed |= w->now->has_guessed && !state->has_guessed;
   state->has_guessed |= w->now->has_guessed;
   state->is_guarded &= w->now->is_guarded;
   for (uint32_t i = 0; i < w->count; i++) {
      const uint16_t old = state->registers[i], a = old & ORIGIN, b = w->now->registers[i] & ORIGIN;
      state->registers[i] =
         (a == b ? a : LF_MAX(LF_MAX(a, b), NEW_MASK)) | (old & w->now->registers[i] & IS_CLEAR);
      has_changed |= state->registers[i] != old;
   }
   if (has_changed)
      lf_push(w->ctx, &w->pending, block);
}

/* A callee turns on other lanes just to save or load their registers. Returns the step
 * that puts EXEC back if this one begins that, and otherwise 0.
 */
static uint32_t
end_of_saving(const struct lf_rdna_block *block, uint32_t first)
{
   const struct lf_rdna_instr *begin = block->steps.data[first].instr;

   for (uint32_t i = first + 1; i < block->steps.count && begin->op->kind == LF_S_SAVE_EXEC; i++) {
      const struct lf_rdna_step *step = &block->steps.data[i];
      const struct lf_rdna_op *op = step->instr->op;
      if (lf_writes_exec(step->instr))
         return op->kind == LF_S_LOGIC && !op->flags &&
                      step->instr->sources[0].reg == begin->result.reg
                   ? i
                   : 0;
      if (op->kind >= LF_V_ALU && step->buffer != LF_SCRATCH &&
          (op->calculation != SpvOpCopyObject || !lf_is_vgpr(&step->instr->sources[0])))
         return 0;
   }
   return 0;
}

/* An inactive lane cannot work out what is the same for all active ones. */
static void
check_guard(struct walk *w, const struct lf_rdna_block *block, uint32_t index)
{
   const struct lf_rdna_step *step = &block->steps.data[index];
   const struct lf_rdna_op *op = step->instr->op;
   const struct lf_rdna_operand *source = &step->instr->sources[0];
   const bool branches = op->kind == LF_S_BRANCH && source->size;
   const bool takes_scc =
      (branches && source->reg == LF_SCC) || op->kind == LF_S_SELECT || op->flags & LF_TAKES_CARRY;

   w->now->is_guarded |=
      branches &&
      (lf_is_exec(source) || (source->reg == LF_SCC && index && lf_writes_exec(step[-1].instr)));
   if (w->now->is_guarded)
      return;

   const bool guesses = (takes_scc && w->now->registers[LF_SCC] == NEW_MASK) ||
                        (op->kind == LF_V_READ_LANE && step->spill == LF_NONE);
   w->now->has_guessed |= guesses;
   if (branches && (guesses || source->reg == LF_VCC))
      object(w, step->instr, "is also run by lanes that are inactive");
}

static void
walk_block(struct walk *w, uint32_t index, uint32_t first)
{
   const struct lf_rdna_block *block = &w->p->blocks.data[index];

   w->work += block->steps.count + w->count;
   lf_spend(w->ctx, block->steps.count - first + w->count / 8);
   for (uint32_t i = first, saves_until = 0; i < block->steps.count; i++) {
      const struct lf_rdna_step *step = &block->steps.data[i];

      saves_until = LF_MAX(saves_until, end_of_saving(block, i));
      check_guard(w, block, i);
      apply_step(w, step);
      w->has_looped |= step == w->start;
      if (step->instr->op->kind == LF_S_BARRIER && w->now->has_branched)
         object(w, step->instr, "may be skipped by lanes that are inactive");
      if (i >= saves_until && !is_inactive(w)) {
         note_end(w, step->instr);
         note_losses(w, step, &w->out.by_step[index][i]);
         return;
      }
   }

   if (!block->successors.count)
      note_end(w, lf_top(&block->steps).instr);
   for (uint32_t i = 0; i < block->successors.count; i++)
      pass_on(w, block->successors.data[i]);
}

static void
walk_from(struct walk *w, uint32_t block, uint32_t step)
{
   w->scratch = lf_scratch_create(w->ctx);
   w->start = &w->p->blocks.data[block].steps.data[step];
   w->end = NULL;
   w->has_looped = w->has_other_end = false;
   memset(w->is_stepped, 0, sizeof(w->is_stepped));
   w->now->has_branched = w->now->has_guessed = w->now->is_guarded = false;
   for (uint32_t i = 0; i < w->count; i++)
      w->now->registers[i] = i | (i - LF_EXEC < w->mask_size ? IS_CLEAR : 0);

   walk_block(w, block, step + 1);
   while (w->pending.count && !w->out.objection) {
      const uint32_t next = lf_pop(&w->pending);
      memcpy(w->now, w->at_start[next], state_size(w));
      walk_block(w, next, 0);
      if (w->work > MAX_WORK)
         object(w, w->p->blocks.data[block].steps.data[step].instr,
                "is in too large a program to look into");
   }

   while (w->reached.count)
      w->at_start[lf_pop(&w->reached)] = NULL;
   lf_scratch_free(w->scratch);
}

static bool
may_turn_off(const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const bool adds_lanes = instr->op->calculation == SpvOpBitwiseOr &&
                           instr->op->flags == LF_SETS_NONZERO &&
                           (lf_is_exec(&instr->sources[0]) || lf_is_exec(&instr->sources[1]));
   return lf_writes_exec(instr) && !step->enables_all && !adds_lanes;
}

struct lf_losses
lf_find_losses(struct lf_context *ctx, const struct lf_rdna_program *p)
{
   struct walk w = {
      .ctx = ctx,
      .p = p,
      .out.by_step = lf_new(ctx, lf_loss_vec *, p->blocks.count),
      .count = p->num_scalars + LF_NUM_VGPRS,
      .mask_size = p->options->wave_size / 32,
      .at_start = lf_new(ctx, struct state *, p->blocks.count),
   };
   w.now = lf_alloc(ctx, 1, state_size(&w));

   for (uint32_t i = 0; i < p->blocks.count; i++)
      w.out.by_step[i] = lf_new(ctx, lf_loss_vec, p->blocks.data[i].steps.count);

   for (uint32_t i = 0; i < p->blocks.count; i++) {
      const struct lf_rdna_block *block = &p->blocks.data[i];
      for (uint32_t k = 0; k < block->steps.count && !w.out.objection; k++) {
         if (end_of_saving(block, k))
            k = end_of_saving(block, k);
         else if (may_turn_off(&block->steps.data[k]))
            walk_from(&w, i, k);
      }
   }
   return w.out;
}
