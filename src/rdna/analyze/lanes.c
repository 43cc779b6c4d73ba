/* SPDX-License-Identifier: MIT */

/* Decides whether each lane can run on its own, on a host with any subgroup size.
 *
 * Such a lane has only its own bit of a mask, and takes a branch on EXEC by that bit.
 * That is exact unless the program looks at other lanes: by an instruction for that,
 * by taking a mask as a number, by a vote, through LDS without a barrier, or by using
 * what changed while the lane was inactive. This follows what a lane knows of each
 * register, and objects to the first use of anything that it does not.
 */

#include "rdna/analyze/lanes.h"

#include <string.h>

#define MAX_STATE_BYTES (1 << 28)

/* After the registers comes what has not happened to LDS since the last barrier. */
enum {
   NO_LOAD = 1 << 0,
   NO_STORE = 1 << 1,
   NO_ATOMIC = 1 << 2,
   NO_ACCESS = NO_LOAD | NO_STORE | NO_ATOMIC,
};

/* Of a VGPR: v_writelane has put nothing in it that the lane does not know. */
#define IS_WHOLE LF_HAS_NUMBER

struct checker {
   struct lf_rdna_program *p;
   uint32_t mask_size, lds;
   uint8_t *now;

   const struct lf_rdna_instr *instr;
   const char *objection;
};

static void
require(struct checker *c, bool condition, const char *cause)
{
   if (!condition && !c->objection)
      c->objection = lf_rdna_remark(c->p->ctx, c->instr, cause);
}

static uint8_t
flags_of(const struct checker *c, const struct lf_rdna_operand *operand, uint32_t word)
{
   const uint64_t ones = operand->size == 2 ? UINT64_MAX : UINT32_MAX,
                  value = operand->value & ones;

   if (operand->size && operand->reg != LF_CONSTANT)
      return c->now[lf_register_index(c->p, operand->reg + word)];
   if (operand->size != c->mask_size)
      return LF_HAS_ALL;
   return LF_HAS_ALL | (!value ? LF_IS_EVEN | LF_IS_WITHIN : value == ones ? LF_IS_EVEN : 0);
}

static uint8_t
common_flags(const struct checker *c, const struct lf_rdna_operand *operand)
{
   uint8_t flags = UINT8_MAX;
   for (uint32_t i = 0; i < operand->size; i++)
      flags &= flags_of(c, operand, i);
   return flags;
}

static uint8_t
bit_flags(const struct checker *c, uint32_t word)
{
   return c->mask_size == 1 ? LF_HAS_BIT : word ? LF_HAS_HIGH_BIT : LF_HAS_LOW_BIT;
}

static void
set_flags(struct checker *c, const struct lf_rdna_operand *operand, uint32_t word, uint8_t flags)
{
   if (operand->reg != LF_CONSTANT)
      c->now[lf_register_index(c->p, operand->reg + word)] = flags;
}

static void
set_all(struct checker *c, const struct lf_rdna_operand *operand, uint8_t flags)
{
   for (uint32_t i = 0; i < operand->size; i++)
      set_flags(c, operand, i, flags);
}

static void
set_mask(struct checker *c, const struct lf_rdna_operand *operand, uint8_t even)
{
   for (uint32_t i = 0; i < operand->size; i++)
      set_flags(c, operand, i, bit_flags(c, i) | even | LF_IS_WITHIN);
}

static bool
has_own_bit(const struct checker *c, const struct lf_rdna_operand *mask)
{
   bool has_it = mask->size == c->mask_size;
   for (uint32_t i = 0; i < mask->size; i++)
      has_it &= (flags_of(c, mask, i) & bit_flags(c, i)) != 0;
   return has_it;
}

/* Whether a lane can tell from its own bit, which it does unless it has the number. */
static bool
can_test_for_zero(const struct checker *c, struct lf_rdna_step *step,
                  const struct lf_rdna_operand *operand)
{
   const uint8_t flags = common_flags(c, operand);
   step->tests_own_bit = !(flags & LF_HAS_NUMBER);
   return !step->tests_own_bit ||
          (has_own_bit(c, operand) && flags & LF_IS_EVEN && flags & LF_IS_WITHIN);
}

static uint8_t
combine(const struct checker *c, uint32_t word)
{
   const struct lf_rdna_op *op = c->instr->op;
   const bool swaps = op->flags & LF_SWAPS;
   const uint8_t a = flags_of(c, &c->instr->sources[swaps], word);
   uint8_t b = c->instr->sources[1].size ? flags_of(c, &c->instr->sources[!swaps], word) : a;

   if (op->kind == LF_S_SELECT)
      return c->now[LF_SCC] & LF_HAS_NUMBER ? a & b : 0;
   if (op->flags & LF_INVERTS_SECOND)
      b &= ~LF_IS_WITHIN;

   const uint8_t flags =
      (a & b) | (op->calculation == SpvOpBitwiseAnd ? (a | b) & LF_IS_WITHIN : 0);
   return op->flags & LF_INVERTS ? flags & ~LF_IS_WITHIN : flags;
}

static void
check_logic(struct checker *c, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = c->instr;
   const bool saves = instr->op->kind == LF_S_SAVE_EXEC;
   const struct lf_rdna_operand result = lf_rdna_logic_result(instr);

   for (uint32_t i = 0; i < result.size; i++) {
      const uint8_t flags = combine(c, i);
      if (saves)
         set_flags(c, &instr->result, i, c->now[LF_EXEC + i]);
      set_flags(c, &result, i, flags);
   }
   if (lf_writes_scc(instr->op)) {
      const bool is_known = can_test_for_zero(c, step, &result);
      c->now[LF_SCC] = is_known ? LF_HAS_ALL : 0;

      /* A branch on this is one on EXEC. */
      if (!is_known && lf_is_exec(&result) && result.size == c->mask_size)
         c->now[LF_SCC] = LF_IS_WITHIN;
   }
}

static void
check_scalar(struct checker *c)
{
   const struct lf_rdna_instr *instr = c->instr;
   uint8_t flags = instr->op->flags & LF_TAKES_CARRY ? c->now[LF_SCC] : LF_HAS_ALL;

   for (uint32_t i = 0; i < LF_NUM_SOURCES; i++)
      flags &= common_flags(c, &instr->sources[i]);
   flags = flags & LF_HAS_NUMBER || instr->op->kind >= LF_S_GET_PC ? LF_HAS_ALL : 0;

   set_all(c, &instr->result, flags);
   if (lf_writes_scc(instr->op))
      c->now[LF_SCC] = flags;
}

static void
check_branch(struct checker *c, struct lf_rdna_step *step)
{
   const struct lf_rdna_operand *source = &c->instr->sources[0];

   if (c->instr->op->kind != LF_S_BRANCH)
      require(c, common_flags(c, source) & LF_HAS_NUMBER,
              "has a target that depends on other lanes");
   else if (source->reg == LF_SCC)
      require(c, c->now[LF_SCC] & (LF_HAS_NUMBER | LF_IS_WITHIN), "depends on other lanes");
   else
      require(c, can_test_for_zero(c, step, source), "is a vote of the lanes");
   check_scalar(c);
}

static void
check_lane(struct checker *c, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = c->instr;
   const uint8_t source = flags_of(c, &instr->sources[0], 0);

   if (step->spill == LF_NONE)
      require(c, common_flags(c, &instr->sources[1]) & LF_HAS_NUMBER,
              "picks its lane by other lanes");

   if (instr->op->kind == LF_V_WRITE_LANE) {
      if (step->spill != LF_NONE)
         c->now[step->spill] = source;
      set_all(c, &instr->result, flags_of(c, &instr->result, 0) & source & IS_WHOLE);
   } else if (step->spill != LF_NONE) {
      set_all(c, &instr->result, c->now[step->spill]);
   } else {
      const bool is_even = !instr->sources[1].size && source & LF_IS_EVEN && source & IS_WHOLE;
      set_all(c, &instr->result, is_even ? LF_HAS_ALL : 0);
      require(c, is_even, "reads another lane");
   }
}

static void
check_lds(struct checker *c)
{
   const enum lf_rdna_kind kind = c->instr->op->kind;
   const uint8_t own = kind == LF_DS_LOAD ? NO_LOAD : kind == LF_DS_STORE ? NO_STORE : NO_ATOMIC;

   require(c, (c->now[c->lds] | own) == NO_ACCESS,
           "follows another kind of access to LDS without a barrier");
   c->now[c->lds] &= ~own;
}

static void
check_vector(struct checker *c, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = c->instr;
   const enum lf_rdna_kind kind = instr->op->kind;
   const bool only_moves =
      step->buffer == LF_SCRATCH ||
      (instr->op->calculation == SpvOpCopyObject && lf_is_vgpr(&instr->sources[0]));
   uint8_t even = kind <= LF_V_COMPARE && kind != LF_V_COUNT_LANES ? LF_IS_EVEN : 0;

   for (uint32_t i = 0; i < LF_NUM_SOURCES; i++) {
      const struct lf_rdna_operand *source = &instr->sources[i];
      const uint8_t flags = common_flags(c, source);

      if (source->type == 'm')
         require(c, has_own_bit(c, source), "takes a mask that depends on other lanes");
      else if (step->buffer != LF_SCRATCH || i != LF_FROM_RESOURCE)
         require(
            c, flags & LF_HAS_NUMBER || (only_moves && lf_is_vgpr(source) && i != LF_FROM_ADDRESS),
            "takes a number that depends on other lanes");
      if (source->type == 'm' || lf_is_vgpr(source))
         even &= flags;
   }
   if (kind >= LF_DS_LOAD && kind <= LF_DS_ATOMIC)
      check_lds(c);

   if (instr->result.part || instr->result.type == 'h')
      even &= common_flags(c, &instr->result);
   if (kind == LF_V_COMPARE)
      set_mask(c, &instr->result, even);
   else
      set_all(c, &instr->result, IS_WHOLE | even);
   set_mask(c, &instr->carry, even);
}

static void
change_exec(struct checker *c, const lf_loss_vec *losses)
{
   const struct lf_rdna_operand exec = {LF_EXEC, c->mask_size};
   require(c, has_own_bit(c, &exec), "makes EXEC depend on other lanes");

   for (uint32_t i = 0; i < losses->count; i++)
      c->now[losses->data[i].index] &= ~losses->data[i].flags;
   for (uint32_t i = 0; i < c->p->num_scalars; i++)
      c->now[i] &= i == LF_SCC && lf_writes_scc(c->instr->op) ? UINT8_MAX : ~LF_IS_WITHIN;
   set_mask(c, &exec, LF_IS_EVEN);
}

static void
check_step(struct checker *c, struct lf_rdna_step *step, const lf_loss_vec *losses)
{
   const enum lf_rdna_kind kind = step->instr->op->kind;
   c->instr = step->instr;

   if (kind == LF_S_BARRIER)
      c->now[c->lds] = NO_ACCESS;
   else if (kind >= LF_S_LOGIC && kind <= LF_S_SELECT)
      check_logic(c, step);
   else if (kind < LF_S_BRANCH)
      check_scalar(c);
   else if (kind <= LF_S_END)
      check_branch(c, step);
   else if (kind < LF_V_ALU)
      check_lane(c, step);
   else
      check_vector(c, step);

   if (lf_writes_exec(step->instr))
      change_exec(c, losses);
}

/* Returns whether that took anything away. */
static bool
pass_on(const struct checker *c, uint8_t *into)
{
   uint8_t lost = 0;
   for (uint32_t i = 0; i <= c->lds; i++) {
      lost |= into[i] & ~c->now[i];
      into[i] &= c->now[i];
   }
   return lost;
}

/* The lane takes this edge only while it is inactive. Its wave may as well come by the
 * other way, so what the registers hold on this one is of no use to it.
 */
static bool
is_skip(const struct lf_rdna_block *block, uint32_t edge)
{
   const struct lf_rdna_instr *last = lf_top(&block->steps).instr;
   return last->op->kind == LF_S_BRANCH && lf_is_exec(&last->sources[0]) &&
          edge == !(last->op->flags & LF_INVERTS);
}

static bool *
find_other_ways(struct lf_context *ctx, const struct lf_rdna_program *p)
{
   bool *has_other_way = lf_new(ctx, bool, p->blocks.count);
   for (uint32_t i = 0; i < p->blocks.count; i++) {
      const lf_u32_vec *next = &p->blocks.data[i].successors;
      for (uint32_t k = 0; k < next->count; k++)
         has_other_way[next->data[k]] |= next->data[k] > i && !is_skip(&p->blocks.data[i], k);
   }
   return has_other_way;
}

static void
check_program(struct checker *c, uint8_t *at_start, const struct lf_losses *losses,
              const bool *has_other_way)
{
   const size_t size = c->lds + 1;

   for (bool has_changed = true; has_changed && !c->objection;) {
      has_changed = false;
      for (uint32_t i = 0; i < c->p->blocks.count; i++) {
         const struct lf_rdna_block *block = &c->p->blocks.data[i];

         lf_spend(c->p->ctx,
                  size * (1 + block->successors.count) / 4 + 16 * (size_t)block->steps.count);
         memcpy(c->now, at_start + i * size, size);
         for (uint32_t k = 0; k < block->steps.count; k++) {
            check_step(c, &block->steps.data[k], &losses->by_step[i][k]);
         }
         for (uint32_t k = 0; k < block->successors.count; k++) {
            const uint32_t next = block->successors.data[k];
            if (!is_skip(block, k) || !has_other_way[next])
               has_changed |= pass_on(c, at_start + next * size) && next <= i;
         }
      }
   }
}

const char *
lf_rdna_separate_lanes(struct lf_rdna_program *p)
{
   struct checker c = {p, p->options->wave_size / 32, p->num_scalars + LF_NUM_VGPRS};
   const size_t size = c.lds + 1;

   assert(p->blocks.count);
   if (size * p->blocks.count > MAX_STATE_BYTES)
      return "the program is too large to look into";

   struct lf_context *ctx = lf_scratch_create(p->ctx);
   const struct lf_losses losses = lf_find_losses(ctx, p);
   uint8_t *at_start =
      memset(lf_new(ctx, uint8_t, size * p->blocks.count), UINT8_MAX, size * p->blocks.count);

   c.now = memset(lf_new(ctx, uint8_t, size), LF_HAS_ALL, size);
   c.objection = losses.objection;
   set_mask(&c, &(struct lf_rdna_operand){LF_EXEC, c.mask_size}, LF_IS_EVEN);
   pass_on(&c, at_start);

   check_program(&c, at_start, &losses, find_other_ways(ctx, p));
   lf_find_masks(p);
   lf_scratch_free(ctx);
   return c.objection;
}
