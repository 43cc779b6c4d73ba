/* SPDX-License-Identifier: MIT */

/* Works out scalar code on what is known when the shader is translated: user data,
 * constants and the program counter. A register may be one of a few numbers.
 */

#include "rdna/analyze/trace.h"

struct choices {
   uint32_t numbers[LF_MAX_CHOICES];
   uint32_t count; /* over LF_MAX_CHOICES if there are too many */
};

static void
add_choice(struct choices *set, uint32_t number)
{
   for (uint32_t i = 0; i < LF_MIN(set->count, LF_MAX_CHOICES); i++) {
      if (set->numbers[i] == number)
         return;
   }
   if (set->count < LF_MAX_CHOICES)
      set->numbers[set->count] = number;
   set->count++;
}

static struct lf_known
one_of(struct lf_follower *f, const struct choices *set, bool is_code)
{
   if (!set->count || set->count > LF_MAX_CHOICES)
      return (struct lf_known){.is_code = is_code};
   if (set->count == 1)
      return (struct lf_known){set->numbers[0], 1, .is_code = is_code};

   lf_append(f->ctx, &f->choices, set->numbers, set->count);
   return (struct lf_known){f->choices.count - set->count, set->count, .is_code = is_code};
}

bool
lf_known_join(struct lf_follower *f, struct lf_known *into, struct lf_known other)
{
   const struct lf_known old = *into;

   if (old.value != other.value || old.count != other.count || old.is_loaded != other.is_loaded) {
      struct choices set = {0};
      for (uint32_t i = 0; old.count && other.count && i < old.count + other.count; i++)
         add_choice(&set, i < old.count ? lf_known_choice(f, old, i)
                                        : lf_known_choice(f, other, i - old.count));
      if (!set.count || set.count != old.count)
         *into = one_of(f, &set, false);
   }
   into->is_code = old.is_code || other.is_code;
   into->is_user_data = old.is_user_data && other.is_user_data;
   into->is_unread = old.is_unread && other.is_unread;
   return into->is_unread != old.is_unread || into->count != old.count ||
          into->is_loaded != old.is_loaded || into->is_code != old.is_code ||
          into->is_user_data != old.is_user_data;
}

struct lf_known
lf_known_operand(const struct lf_follower *f, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (lf_is_scalar(operand))
      return f->now.scalars[operand->reg + word];
   return lf_is_vgpr(operand) ? (struct lf_known){0}
                              : lf_known_number(word < 2 ? operand->value >> 32 * word : 0);
}

void
lf_known_set(struct lf_follower *f, const struct lf_rdna_operand *operand, uint32_t word,
             struct lf_known value)
{
   value.is_user_data = false;
   value.is_unread = true;
   if (lf_is_scalar(operand))
      f->now.scalars[operand->reg + word] = value;
}

/* The result, with a carry out above it. False if the operation is not one that
 * addresses and descriptors are made with.
 */
static bool
calculate(const struct lf_rdna_op *op, uint64_t a, uint64_t b, uint32_t carry, uint64_t *out)
{
   switch (op->calculation) {
   case SpvOpCopyObject:
      *out = a;
      return op->kind == LF_S_LOGIC;
   case SpvOpBitwiseAnd:
      *out = a & b;
      return true;
   case SpvOpBitwiseOr:
      *out = a | b;
      return true;
   case SpvOpBitwiseXor:
      *out = a ^ b;
      return true;
   case SpvOpIAdd:
      *out = a + b + carry;
      return true;
   case SpvOpISub:
      *out = a - b - carry;
      return true;
   case SpvOpIMul:
      *out = a * b;
      return true;
   case SpvOpShiftLeftLogical:
      *out = a << b % 32;
      return true;
   case SpvOpShiftRightLogical:
      *out = a >> b % 32;
      return true;
   case LF_CALC_SHIFT_ADD:
      *out = (a << op->argument) + b;
      return true;
   case LF_CALC_BIT_CLEAR:
   case LF_CALC_BIT_SET:
      *out = op->calculation == LF_CALC_BIT_SET ? b | 1u << a % 32 : b & ~(1u << a % 32);
      return true;
   default:
      return false;
   }
}

/* Few bits of a value that is not known may matter: those that an AND keeps or an OR lacks. */
static struct lf_known
bits_that_matter(struct lf_follower *f, const struct lf_rdna_op *op, struct lf_known value,
                 struct lf_known other)
{
   const bool is_or = op->calculation == SpvOpBitwiseOr;
   const uint32_t mask = is_or ? ~other.value : other.value;
   struct choices set = {0};

   if (value.count || other.count != 1 || op->flags & LF_INVERTS_SECOND ||
       (!is_or && op->calculation != SpvOpBitwiseAnd))
      return value;
   for (uint32_t bits = mask; set.count <= LF_MAX_CHOICES; bits = (bits - 1) & mask) {
      add_choice(&set, bits);
      if (!bits)
         break;
   }
   return one_of(f, &set, value.is_code);
}

static struct lf_known
calculate_all(struct lf_follower *f, const struct lf_rdna_instr *instr, uint32_t word,
              struct choices *carries)
{
   const struct lf_rdna_op *op = instr->op;
   const bool swaps = op->flags & LF_SWAPS;
   const struct lf_known first = lf_known_operand(f, &instr->sources[swaps], word);
   const struct lf_known second = lf_known_operand(f, &instr->sources[!swaps], word);
   const struct lf_known a = bits_that_matter(f, op, first, second),
                         b = bits_that_matter(f, op, second, first);
   const struct lf_known scc =
      op->flags & LF_TAKES_CARRY ? f->now.scalars[LF_SCC] : lf_known_number(0);
   struct choices set = {0};

   if (op->kind == LF_S_LOGIC && !op->flags)
      return first;

   lf_spend(f->ctx, (uint64_t)a.count * b.count * LF_MAX_CHOICES);
   for (uint32_t i = 0; i < a.count * b.count * (scc.count == 1 ? 1 : 2); i++) {
      const uint32_t right = lf_known_choice(f, b, i / a.count % b.count);
      uint64_t result;
      if (!calculate(op, lf_known_choice(f, a, i % a.count),
                     op->flags & LF_INVERTS_SECOND ? ~right : right,
                     scc.count == 1 ? scc.value : i / a.count / b.count, &result))
         break;
      add_choice(&set, op->flags & LF_INVERTS ? ~result : result);
      add_choice(carries, result >> 32 != 0);
   }
   return one_of(f, &set, a.is_code || b.is_code);
}

static struct lf_known
find_result(struct lf_follower *f, const struct lf_rdna_instr *instr, uint32_t word,
            struct choices *carries)
{
   const struct lf_rdna_op *op = instr->op;

   if (op->kind == LF_S_SELECT) {
      struct lf_known either = lf_known_operand(f, &instr->sources[0], word);
      lf_known_join(f, &either, lf_known_operand(f, &instr->sources[1], word));
      return either;
   }
   if (op->kind >= LF_S_GET_PC)
      return (struct lf_known){(instr->address + instr->length) >> 32 * word, 1, .is_code = true};
   if (op->kind == LF_S_ALU && instr->sources[0].size == 2)
      return (struct lf_known){.is_code = lf_known_operand(f, &instr->sources[0], word).is_code};
   return calculate_all(f, instr, word, carries);
}

void
lf_follow_scalar(struct lf_follower *f, const struct lf_rdna_instr *instr)
{
   struct lf_known results[2];
   struct choices carries = {0};

   for (uint32_t i = 0; i < instr->result.size; i++)
      results[i] = find_result(f, instr, i, &carries);

   for (uint32_t i = 0; i < instr->result.size; i++) {
      const bool saves = instr->op->kind == LF_S_SAVE_EXEC;
      lf_known_set(f, &instr->result, i, saves ? f->now.scalars[LF_EXEC + i] : results[i]);
      if (saves)
         f->now.scalars[LF_EXEC + i] = results[i];
   }
   if (lf_writes_scc(instr->op))
      f->now.scalars[LF_SCC] =
         instr->op->flags & LF_SETS_CARRY ? one_of(f, &carries, false) : (struct lf_known){0};
}
