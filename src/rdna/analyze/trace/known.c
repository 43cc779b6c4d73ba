/* SPDX-License-Identifier: MIT */

/* Works out scalar code on what is known when the shader is translated: user data,
 * constants and the program counter. A register may be one of a few numbers, or one of a few
 * words that were loaded. Of any other, the low bits may be known, and they give the stride of a
 * table of descriptors.
 */

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

#include "rdna/analyze/trace/trace.h"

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
unknown(uint32_t value, uint32_t num_bits)
{
   num_bits = LF_MIN(num_bits, LF_MAX_LOW_BITS);
   return (struct lf_known){LF_UNKNOWN, num_bits, .value = value & ((1u << num_bits) - 1)};
}

static uint32_t
count_low_zeros(uint32_t value)
{
   return value ? __builtin_ctz(value) : 32;
}

struct lf_known
lf_low_bits(const struct lf_follower *f, struct lf_known known)
{
   if (known.kind != LF_NUMBER)
      return known.kind == LF_LOADED ? unknown(0, 0) : unknown(known.value, known.count);

   const uint32_t first = lf_known_choice(f, known, 0);
   uint32_t differences = 0;
   for (uint32_t i = 1; i < known.count; i++)
      differences |= first ^ lf_known_choice(f, known, i);
   return unknown(first, count_low_zeros(differences));
}

/* `otherwise` is for a set that is empty or too large. */
static struct lf_known
one_of(struct lf_follower *f, const struct choices *set, struct lf_known otherwise)
{
   if (!set->count || set->count > LF_MAX_CHOICES)
      return otherwise;
   if (set->count == 1)
      return lf_known_number(set->numbers[0]);

   lf_append(f->ctx, &f->choices, set->numbers, set->count);
   return (struct lf_known){LF_NUMBER, set->count, .value = f->choices.count - set->count};
}

static struct lf_known
either(struct lf_follower *f, struct lf_known a, struct lf_known b)
{
   struct choices set = {0};

   for (uint32_t i = 0; a.kind && a.kind == b.kind && i < a.count + b.count; i++)
      add_choice(&set, i < a.count ? lf_known_choice(f, a, i) : lf_known_choice(f, b, i - a.count));
   if (set.count && set.count == a.count)
      return a;

   const struct lf_known x = lf_low_bits(f, a), y = lf_low_bits(f, b);
   const uint32_t same = count_low_zeros(x.value ^ y.value);
   struct lf_known both = one_of(f, &set, unknown(x.value, LF_MIN(same, LF_MIN(x.count, y.count))));
   if (both.kind)
      both.kind = a.kind;
   return both;
}

bool
lf_known_join(struct lf_follower *f, struct lf_known *into, struct lf_known other)
{
   const struct lf_known old = *into;

   if (old.kind != other.kind || old.count != other.count || old.value != other.value)
      *into = either(f, old, other);
   into->is_code = old.is_code || other.is_code;
   into->is_written = old.is_written || other.is_written;
   into->is_user_data = old.is_user_data && other.is_user_data;
   into->base_kind =
      old.base_kind == other.base_kind && old.base == other.base ? old.base_kind : LF_UNKNOWN;
   into->base = old.base;
   into->changed = into->kind == LF_LOADED ? old.changed | other.changed : 0;
   return into->kind != old.kind || into->count != old.count || into->changed != old.changed ||
          into->is_code != old.is_code || into->base_kind != old.base_kind ||
          into->is_user_data != old.is_user_data || into->is_written != old.is_written;
}

struct lf_known
lf_known_operand(const struct lf_follower *f, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (lf_is_scalar(operand) && word >= operand->size)
      return lf_known_number(0);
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
   value.is_written = true;
   if (lf_is_scalar(operand)) {
      f->now.scalars[operand->reg + word] = value;
      f->tags[operand->reg + word] = ++f->num_tags;
   }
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
   case SpvOpShiftRightArithmetic:
      *out = (uint32_t)((int32_t)a >> b % 32);
      return true;
   case SpvOpBitReverse:
      *out = 0;
      for (unsigned i = 0; i < 32; i++)
         *out |= (a >> i & 1) << (31 - i);
      return true;
   case SpvOpBitFieldUExtract:
      *out = a >> b % 32 & ((1ull << LF_MIN(b >> 16 & 0x7f, 32)) - 1);
      return true;
   case LF_CALC_GLSL + GLSLstd450UMin:
   case LF_CALC_GLSL + GLSLstd450UMax:
      *out = (a < b) == (op->then == SpvOpULessThan) ? a : b;
      return true;
   case LF_CALC_GLSL + GLSLstd450SMin:
   case LF_CALC_GLSL + GLSLstd450SMax:
      *out = ((int32_t)a < (int32_t)b) == (op->then == SpvOpSLessThan) ? a : b;
      return true;
   case LF_CALC_FIELD_MASK:
      *out = (uint32_t)(((1ull << a % 32) - 1) << b % 32);
      return true;
   case LF_CALC_PACK:
      *out = (a >> 16 * (op->argument & 1) & 0xffff) | (b >> 8 * (op->argument & 2) & 0xffff) << 16;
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

   if (value.kind == LF_NUMBER || !lf_is_one_number(other) || op->flags & LF_INVERTS_SECOND ||
       (!is_or && op->calculation != SpvOpBitwiseAnd))
      return value;
   for (uint32_t bits = mask; set.count <= LF_MAX_CHOICES; bits = (bits - 1) & mask) {
      add_choice(&set, bits);
      if (!bits)
         break;
   }
   return one_of(f, &set, value);
}

static uint32_t
known_zeros(struct lf_known low)
{
   return LF_MIN(count_low_zeros(low.value), low.count);
}

static struct lf_known
calculate_low_bits(const struct lf_follower *f, const struct lf_rdna_op *op, struct lf_known first,
                   struct lf_known second)
{
   const struct lf_known a = lf_low_bits(f, first), b = lf_low_bits(f, second);
   const uint32_t count = LF_MIN(a.count, b.count);
   uint64_t value;

   if (op->flags & (LF_TAKES_CARRY | LF_INVERTS | LF_INVERTS_SECOND) ||
       !calculate(op, a.value, b.value, 0, &value))
      return unknown(0, 0);

   switch (op->calculation) {
   case SpvOpShiftLeftLogical:
      return lf_is_one_number(second) ? unknown(value, a.count + b.value % 32) : unknown(0, 0);
   case LF_CALC_SHIFT_ADD:
      return unknown(value, LF_MIN(a.count + op->argument, b.count));
   case SpvOpIMul:
      return unknown(value, LF_MAX(count, known_zeros(a) + known_zeros(b)));
   case SpvOpBitwiseAnd:
      return unknown(value, LF_MAX(count, LF_MAX(known_zeros(a), known_zeros(b))));
   case SpvOpBitwiseOr:
   case SpvOpIAdd:
   case SpvOpISub:
      return unknown(value, count);
   default:
      return unknown(0, 0);
   }
}

/* The bits of a loaded word that the operation may change, if the other source is that number. */
static uint32_t
bits_changed(const struct lf_rdna_op *op, bool is_first, struct lf_known other)
{
   const bool is_plain = lf_is_one_number(other) && !(op->flags & (LF_INVERTS | LF_INVERTS_SECOND));

   if (op->calculation == LF_CALC_PACK)
      return is_first && !(op->argument & 1) ? 0xffff0000 : UINT32_MAX;
   if (is_plain && !is_first &&
       (op->calculation == LF_CALC_BIT_CLEAR || op->calculation == LF_CALC_BIT_SET))
      return 1u << other.value % 32;
   if (is_plain && op->calculation == SpvOpBitwiseOr)
      return other.value;
   return is_plain && op->calculation == SpvOpBitwiseAnd ? ~other.value : UINT32_MAX;
}

/* Either base would do for a sum. User data is the likelier pointer, and the larger of two words.
 */
static void
keep_base(struct lf_known *sum, struct lf_known a, struct lf_known b)
{
   const bool takes_first =
      a.base_kind == b.base_kind ? a.base > b.base : !b.base_kind || a.base_kind == LF_NUMBER;

   sum->base = takes_first ? a.base : b.base;
   sum->base_kind = takes_first ? a.base_kind : b.base_kind;
   if ((a.base_kind == LF_LOADED && b.base_kind == LF_LOADED) ||
       (lf_is_one_number(*sum) && sum->value < sum->base))
      sum->base_kind = LF_UNKNOWN;
}

static struct lf_known
calculate_all(struct lf_follower *f, const struct lf_rdna_op *op, struct lf_known first,
              struct lf_known second, struct choices *carries)
{
   const struct lf_known a = bits_that_matter(f, op, first, second),
                         b = bits_that_matter(f, op, second, first);
   const struct lf_known scc =
      op->flags & LF_TAKES_CARRY ? f->now.scalars[LF_SCC] : lf_known_number(0);
   const uint32_t count = a.kind == LF_NUMBER && b.kind == LF_NUMBER ? a.count * b.count : 0;
   struct choices set = {0};

   lf_spend(f->ctx, (uint64_t)count * LF_MAX_CHOICES);
   for (uint32_t i = 0; i < count * (lf_is_one_number(scc) ? 1 : 2); i++) {
      const uint32_t right = lf_known_choice(f, b, i / a.count % b.count);
      uint64_t result;
      if (!calculate(op, lf_known_choice(f, a, i % a.count),
                     op->flags & LF_INVERTS_SECOND ? ~right : right,
                     lf_is_one_number(scc) ? scc.value : i / count, &result))
         break;
      add_choice(&set, op->flags & LF_INVERTS ? ~result : result);
      add_choice(carries, result >> 32 != 0);
   }

   struct lf_known result = one_of(f, &set, calculate_low_bits(f, op, first, second));
   result.is_code = first.is_code || second.is_code;
   if (op->calculation == SpvOpIAdd || op->calculation == LF_CALC_SHIFT_ADD)
      keep_base(&result, op->calculation == SpvOpIAdd ? first : unknown(0, 0), second);
   return result;
}

static struct lf_known
find_result(struct lf_follower *f, struct lf_rdna_step *step, uint32_t word,
            struct choices *carries)
{
   const struct lf_rdna_instr *instr = step->instr;
   const struct lf_rdna_op *op = instr->op;
   const bool swaps = op->flags & LF_SWAPS;
   struct lf_known v[] = {lf_known_operand(f, &instr->sources[0], word),
                          lf_known_operand(f, &instr->sources[1], word)};

   step->passes_on[word] = 0;
   if (op->kind >= LF_S_GET_PC)
      return (struct lf_known){LF_NUMBER, 1, .is_code = true,
                               .value = (instr->address + instr->length) >> 32 * word};
   if (op->kind == LF_S_ALU && (instr->sources[0].size == 2 || instr->result.size == 2))
      return (struct lf_known){.is_code = v[0].is_code};

   if (op->kind == LF_S_SELECT || (op->kind == LF_S_LOGIC && !op->flags)) {
      if (op->kind == LF_S_SELECT)
         lf_known_join(f, &v[0], v[1]);
      if (v[0].kind == LF_LOADED)
         step->passes_on[word] = op->kind == LF_S_SELECT ? 3 : 1;
      return v[0];
   }

   /* Programs change only the high half of a descriptor's word. */
   for (unsigned i = 0; i < 2 && op->kind != LF_S_SAVE_EXEC; i++) {
      v[i].changed |= v[i].kind == LF_LOADED ? bits_changed(op, !i, v[!i]) : 0;
      if (v[i].kind == LF_LOADED && !(v[i].changed & 0xffff)) {
         step->passes_on[word] = 1 << i;
         v[i].base_kind = LF_UNKNOWN;
         return v[i];
      }
   }
   return calculate_all(f, op, v[swaps], v[!swaps], carries);
}

static void
set_mode(struct lf_follower *f, const struct lf_rdna_instr *instr)
{
   enum {
      MODE = 1,
      FLAT_SCRATCH_LOW = 20,
      FLAT_SCRATCH_HIGH,
      FLOAT_MODE_BITS = 8
   };
   const bool has_source = instr->sources[0].size;
   const uint32_t id = has_source ? instr->immediate & 0x3f : MODE,
                  first = has_source ? instr->immediate >> 6 & 0x1f : instr->op->argument,
                  count = has_source ? (instr->immediate >> 11) + 1 : 4;
   const struct lf_known value =
      has_source ? lf_known_operand(f, &instr->sources[0], 0) : lf_known_number(instr->immediate);
   struct lf_known *mode = &f->now.scalars[LF_MODE];

   if (id == FLAT_SCRATCH_LOW || id == FLAT_SCRATCH_HIGH)
      return;
   if (id != MODE || first + count > FLOAT_MODE_BITS)
      lf_rdna_refuse(f->ctx, instr, "sets more than the float mode, which is not translated");

   const uint32_t mask = ((1u << count) - 1) << first;
   struct choices set = {0};
   for (uint32_t i = 0; i < mode->count && mode->kind == LF_NUMBER && lf_is_one_number(value); i++)
      add_choice(&set, (lf_known_choice(f, *mode, i) & ~mask) | (value.value << first & mask));
   *mode = one_of(f, &set, unknown(0, 0));
}

/* ACO swaps two registers with three XORs. Returns the result's tag. */
static uint32_t
unmix(struct lf_follower *f, struct lf_rdna_step *step, uint32_t word, struct lf_known *result)
{
   const struct lf_rdna_operand *sources = step->instr->sources;
   const uint32_t tags[] = {f->tags[sources[0].reg + word], f->tags[sources[1].reg + word]};
   const struct lf_mixture *end = f->mixtures + LF_ARRAY_SIZE(f->mixtures);

   step->passes_on[word] = 3;
   for (const struct lf_mixture *m = f->mixtures; m < end; m++) {
      for (uint32_t i = 0; i < 4; i++) {
         if (m->tag == tags[i / 2] && m->tags[i % 2] == tags[!(i / 2)]) {
            *result = m->values[!(i % 2)];
            return m->tags[!(i % 2)];
         }
      }
   }

   const struct lf_mixture mixture = {
      ++f->num_tags,
      {tags[0], tags[1]},
      {lf_known_operand(f, &sources[0], word), lf_known_operand(f, &sources[1], word)}};
   memmove(f->mixtures + 1, f->mixtures, sizeof(f->mixtures) - sizeof(mixture));
   f->mixtures[0] = mixture;
   return mixture.tag;
}

static bool
may_swap(const struct lf_rdna_instr *instr)
{
   return instr->op->kind == LF_S_LOGIC && instr->op->calculation == SpvOpBitwiseXor &&
          !(instr->op->flags & LF_INVERTS) && lf_is_scalar(&instr->result) &&
          instr->sources[0].reg < LF_EXEC && instr->sources[1].reg < LF_EXEC &&
          (instr->result.reg == instr->sources[0].reg ||
           instr->result.reg == instr->sources[1].reg);
}

void
lf_follow_scalar(struct lf_follower *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const bool sets_exec = instr->op->kind == LF_S_SAVE_EXEC;
   struct lf_known results[2];
   uint32_t tags[2] = {0};
   struct choices carries = {0};

   if (instr->op->kind == LF_S_SET_MODE)
      set_mode(f, instr);
   for (uint32_t i = 0; i < instr->result.size; i++) {
      results[i] = find_result(f, step, i, &carries);
      tags[i] = may_swap(instr) ? unmix(f, step, i, &results[i]) : 0;
   }

   for (uint32_t i = 0; i < instr->result.size; i++) {
      const bool saves_old = sets_exec && !(instr->op->flags & LF_SAVES_NEW);
      lf_known_set(f, &instr->result, i, saves_old ? f->now.scalars[LF_EXEC + i] : results[i]);
      if (tags[i])
         f->tags[instr->result.reg + i] = tags[i];
      if (sets_exec)
         f->now.scalars[LF_EXEC + i] = results[i];
   }
   if (!lf_writes_scc(instr->op))
      return;
   if (!(instr->op->flags & LF_SETS_CARRY) || carries.count != 1)
      f->now.scalars[LF_SCC] = (struct lf_known){LF_NUMBER, 2, .value = LF_EITHER_BIT};
   else
      f->now.scalars[LF_SCC] = lf_known_number(carries.numbers[0]);
}
