/* SPDX-License-Identifier: MIT */

/* Takes a lane's values through the instructions of a node. */

#include "rdna/analyze/lanes/lanes.h"
#include "rdna/decode/descriptor.h"

#define ALL_ONES         (LF_SYMBOL - 1)
#define SYMBOLS_FOR_STEP 64

/* A comparison of two integers, as `a < b` or as `a == b`. */
struct question {
   uint32_t form;
   uint64_t operands[2]; /* a constant, or a value above those */
};

struct stepper {
   struct lf_prover *prover;
   enum lf_company company;
   uint32_t *cells;
   uint8_t *is_even;
   uint32_t half, is_active;

   const struct lf_rdna_step *step;
   const struct lf_rdna_instr *instr;
   uint32_t number, num_symbols; /* of the step */

   /* The node's last one, and its answer. */
   struct question question;
   uint32_t answer;
};

struct scalar {
   uint32_t number, bit;
   bool is_even;
};

/* A step gives the same symbols each time. A detour may come round to the steps just before it,
 * which is why it has its own.
 */
static uint32_t
new_symbol(struct stepper *s)
{
   const uint32_t step = 2 * s->number + (s->company != LF_TOGETHER);

   assert(s->num_symbols < SYMBOLS_FOR_STEP);
   return LF_SYMBOL + 2 * (s->prover->num_cells + step * SYMBOLS_FOR_STEP + s->num_symbols++);
}

/* The first if it is a difference, and otherwise the second. */
static uint32_t
worse(uint32_t a, uint32_t b)
{
   return lf_differs(a) ? a : b;
}

/* The result of a calculation whose worst source is that. */
static uint32_t
derive(struct stepper *s, uint32_t source)
{
   if (!lf_differs(source))
      return new_symbol(s);
   return source % LF_NUM_CAUSES == LF_IS_MASK ? lf_difference(s->number, LF_TAKES_MASK) : source;
}

static uint32_t
invert(uint32_t bit)
{
   return lf_differs(bit) ? bit : bit ^ 1;
}

static uint32_t
both(struct stepper *s, uint32_t a, uint32_t b)
{
   if (!a || !b || (!lf_differs(a) && a == invert(b)))
      return 0;
   if (a == 1 || b == 1 || a == b)
      return a == 1 ? b : a;
   return worse(worse(a, b), new_symbol(s));
}

static uint32_t
one_of_two(struct stepper *s, uint32_t a, uint32_t b)
{
   if (lf_differs(worse(a, b)))
      return worse(a, b);
   return a <= 1 || b <= 1 || (a ^ b) <= 1 ? a ^ b : new_symbol(s);
}

static struct scalar
of_number(struct stepper *s, uint32_t number)
{
   return (struct scalar){number,
                          !number || number == ALL_ONES ? !!number : worse(number, new_symbol(s))};
}

static struct scalar
get_scalar(const struct stepper *s, uint32_t scalar)
{
   const uint32_t cell = s->prover->cell_of_scalar[scalar];
   const bool is_exec = scalar - LF_EXEC < s->prover->mask_size;

   return (struct scalar){s->cells[cell], s->cells[s->prover->num_scalars + cell],
                          is_exec ? s->is_active == 1 : s->is_even[cell]};
}

static void
set_scalar(struct stepper *s, uint32_t scalar, struct scalar value)
{
   const uint32_t cell = s->prover->cell_of_scalar[scalar];

   s->cells[cell] = value.number;
   s->cells[s->prover->num_scalars + cell] = value.bit;
   s->is_even[cell] = value.is_even;
}

static uint32_t
get_scc(const struct stepper *s)
{
   const struct scalar scc = get_scalar(s, LF_SCC);
   return scc.bit == 1 ? 1 : scc.number;
}

static void
set_scc(struct stepper *s, struct lf_outcome outcome)
{
   set_scalar(s, LF_SCC, (struct scalar){outcome.in_wave, outcome.alone});
}

static struct scalar
read_word(struct stepper *s, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (lf_is_scalar(operand) && operand->reg == LF_SCC)
      return of_number(s, word ? 0 : get_scc(s));
   if (lf_is_scalar(operand))
      return get_scalar(s, operand->reg + word);

   const uint64_t ones = operand->size == 2 ? UINT64_MAX : UINT32_MAX,
                  value = operand->value & ones;
   const uint32_t bits = value >> 32 * word;
   const bool is_small = bits + LF_SYMBOL / 2 < LF_SYMBOL;
   struct scalar constant = of_number(s, is_small ? bits & ALL_ONES : new_symbol(s));

   constant.is_even = !value || value == ones;
   return constant;
}

/* The lane's bit of a mask, with the number of its worse word. */
static struct scalar
read_mask(struct stepper *s, const struct lf_rdna_operand *mask)
{
   struct scalar own = read_word(s, mask, mask->size == 2 ? s->half : 0);

   if (mask->size == 2) {
      const struct scalar other = read_word(s, mask, !s->half);
      own.number = worse(own.number, worse(other.number, own.number | other.number));
      own.is_even &= other.is_even;
   }
   return own;
}

/* Whether the operand is not zero. */
static struct lf_outcome
test(struct stepper *s, const struct lf_rdna_operand *operand)
{
   const struct scalar value = read_mask(s, operand);

   if (!s->step->tests_own_bit) {
      const uint32_t result = value.number < LF_SYMBOL ? !!value.number : derive(s, value.number);
      return (struct lf_outcome){result, result};
   }

   const bool is_unanimous =
      value.is_even && s->step->tests_only_active && s->is_active == 1 && s->company == LF_TOGETHER;
   if (value.bit == 1 || !value.number || is_unanimous || lf_differs(value.bit))
      return (struct lf_outcome){value.bit, value.bit};
   return (struct lf_outcome){lf_difference(s->number, LF_VOTES), value.bit};
}

static struct scalar
select_word(struct stepper *s, struct scalar a, struct scalar b)
{
   const uint32_t scc = get_scc(s);
   struct scalar result = scc ? a : b;

   if (scc > 1 && a.number != b.number)
      result.number = worse(scc, worse(worse(a.number, b.number), new_symbol(s)));
   if (scc > 1 && a.bit != b.bit)
      result.bit = worse(scc, worse(worse(a.bit, b.bit), new_symbol(s)));
   result.is_even = a.is_even && b.is_even;
   return result;
}

static struct scalar
combine(struct stepper *s, uint32_t word)
{
   const struct lf_rdna_op *op = s->instr->op;
   const bool swaps = op->flags & LF_SWAPS;
   struct scalar a = read_word(s, &s->instr->sources[swaps], word);

   if (op->calculation == SpvOpCopyObject && !op->flags)
      return a;

   struct scalar b = read_word(s, &s->instr->sources[!swaps], word);
   if (op->kind == LF_S_SELECT)
      return select_word(s, a, b);

   b.bit = op->flags & LF_INVERTS_SECOND ? invert(b.bit) : b.bit;
   a.bit = op->calculation == SpvOpBitwiseAnd  ? both(s, a.bit, b.bit)
           : op->calculation == SpvOpBitwiseOr ? invert(both(s, invert(a.bit), invert(b.bit)))
                                               : one_of_two(s, a.bit, b.bit);
   return (struct scalar){worse(worse(a.number, b.number), new_symbol(s)),
                          op->flags & LF_INVERTS ? invert(a.bit) : a.bit, a.is_even && b.is_even};
}

static void
run_logic(struct stepper *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   const struct lf_rdna_operand result = lf_rdna_logic_result(instr);
   struct scalar values[2];

   for (uint32_t i = 0; i < result.size; i++) {
      values[i] = combine(s, i);
      values[i].is_even &= result.size == s->prover->mask_size;
   }
   for (uint32_t i = 0; i < result.size; i++) {
      struct scalar saved =
         instr->op->flags & LF_SAVES_NEW ? values[i] : get_scalar(s, LF_EXEC + i);
      saved.is_even &= result.size == s->prover->mask_size;
      if (instr->op->kind == LF_S_SAVE_EXEC && lf_is_scalar(&instr->result))
         set_scalar(s, instr->result.reg + i, saved);
      set_scalar(s, result.reg + i, values[i]);
   }

   /* The mask that is tested is now EXEC, which has nothing to say of the lanes that it lost. */
   if (lf_writes_exec(instr))
      s->is_active = 0;
   if (lf_writes_scc(instr->op))
      set_scc(s, test(s, &result));
}

static uint32_t
worst_number(struct stepper *s, const struct lf_rdna_operand *operand)
{
   uint32_t worst = 0;

   for (uint32_t i = 0; i < operand->size && operand->reg != LF_CONSTANT; i++)
      worst = worse(worst, lf_is_vgpr(operand)
                              ? s->cells[s->prover->cell_of_vgpr[operand->reg - LF_VGPR + i]]
                           : operand->reg == LF_SCC ? get_scc(s)
                                                    : get_scalar(s, operand->reg + i).number);
   return worst;
}

/* A load that the descriptor's bounds do not make safe must have the same address in both runs. */
static void
check_address(struct stepper *s, uint32_t worst)
{
   const struct lf_rdna_operand *resource = &s->instr->sources[LF_FROM_RESOURCE];

   if (!s->step->use || s->step->use->is_scratch || s->company == LF_ONLY_IN_WAVE)
      return;
   if (resource->size == 2)
      lf_object(s->prover, derive(s, worst));
   lf_object(s->prover, derive(s, worst_number(s, resource)));
   if (s->instr->op->kind >= LF_IMAGE_SAMPLE)
      lf_object(s->prover, derive(s, worst_number(s, &s->instr->sources[LF_FROM_SAMPLER])));
}

static void
run_scalar(struct stepper *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   uint32_t worst = instr->op->flags & LF_TAKES_CARRY ? get_scc(s) : 0;

   for (uint32_t i = 0; i < LF_NUM_SOURCES && instr->op->kind < LF_S_GET_PC; i++)
      worst = worse(worst, worst_number(s, &instr->sources[i]));
   check_address(s, worst);

   for (uint32_t i = 0; i < instr->result.size && lf_is_scalar(&instr->result); i++)
      set_scalar(s, instr->result.reg + i, of_number(s, derive(s, worst)));
   if (lf_writes_scc(instr->op)) {
      const uint32_t scc = derive(s, worst);
      set_scc(s, (struct lf_outcome){scc, scc});
   }
}

static void
compare_mask(struct stepper *s)
{
   const struct lf_outcome outcome = test(s, &s->instr->sources[0]);
   const uint32_t opposite = invert(outcome.in_wave);

   set_scc(s, s->instr->op->calculation == SpvOpIEqual ? (struct lf_outcome){opposite, opposite}
                                                       : outcome);
}

static void
run_lane(struct stepper *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   const uint32_t spill = s->step->spill;
   struct scalar value;

   if (instr->op->kind == LF_V_WRITE_LANE) {
      const uint32_t cell = s->prover->cell_of_vgpr[instr->result.reg - LF_VGPR];
      value = read_word(s, &instr->sources[0], 0);
      value.is_even &= s->prover->mask_size == 1;
      s->cells[cell] =
         derive(s, worse(s->cells[cell], worse(value.number, worst_number(s, &instr->sources[1]))));
      s->is_even[cell] = false;
      if (spill != LF_NONE)
         set_scalar(s, spill, value);
      return;
   }

   if (spill != LF_NONE) {
      value = get_scalar(s, spill);
   } else {
      const bool is_own = !instr->sources[1].size && s->is_active == 1 &&
                          s->company == LF_TOGETHER && lf_is_vgpr(instr->sources) &&
                          s->is_even[s->prover->cell_of_vgpr[instr->sources[0].reg - LF_VGPR]];
      value = of_number(s, is_own ? derive(s, worst_number(s, &instr->sources[0]))
                                  : lf_difference(s->number, LF_READS_LANE));
   }
   if (lf_is_scalar(&instr->result))
      set_scalar(s, instr->result.reg, value);
}

/* `value` is what an active lane gets. */
static void
set_vector(struct stepper *s, uint32_t cell, uint32_t value, bool is_even)
{
   if (s->is_active == 1)
      s->cells[cell] = value;
   else if (s->is_active && s->cells[cell] != value)
      s->cells[cell] = derive(s, worse(s->is_active, worse(value, s->cells[cell])));
   s->is_even[cell] = is_even && s->is_active == 1;
}

static uint32_t
cell_of(const struct stepper *s, const struct lf_rdna_operand *vgprs, uint32_t word)
{
   return s->prover->cell_of_vgpr[vgprs->reg - LF_VGPR + word];
}

static void
move(struct stepper *s)
{
   const uint32_t to = cell_of(s, &s->instr->result, 0),
                  from = cell_of(s, &s->instr->sources[0], 0);
   const uint32_t old = s->cells[to];
   const bool was_even = s->is_even[to];

   set_vector(s, to, s->cells[from], s->is_even[from]);
   if (s->instr->op->kind == LF_V_SWAP)
      set_vector(s, from, old, was_even);
}

/* A whole word at a fixed address has a cell of its own. Any other access may be of any word,
 * except one in which a register is saved. The last cell stands for all of those words.
 */
static void
access_scratch(struct stepper *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   const struct lf_rdna_operand *data = &instr->sources[LF_FROM_DATA];
   const uint32_t address = s->step->use->scratch_address, first = s->prover->first_slot,
                  any = s->prover->num_cells - 1;
   const bool has_cells = address % 4 == 0 && instr->op->types[0] == 'i' &&
                          address / 4 + instr->op->count <= any - first;
   const bool is_flat = instr->op->encoding == LF_FLAT_SCRATCH;
   uint32_t worst = worse(worst_number(s, data), worst_number(s, &instr->sources[LF_FROM_ADDRESS]));

   if (address == LF_NONE)
      worst = worse(worst,
                    worst_number(s, &instr->sources[is_flat ? LF_FROM_RESOURCE : LF_FROM_OFFSET]));
   if (lf_keeps_result(instr))
      worst = worse(worst, worst_number(s, &instr->result));

   for (uint32_t i = 0; i < instr->op->count && has_cells; i++) {
      const uint32_t slot = first + address / 4 + i,
                     vgpr = cell_of(s, data->size ? data : &instr->result, i);
      const uint32_t value = s->cells[data->size ? vgpr : slot];
      set_vector(s, data->size ? slot : vgpr, s->company == LF_TOGETHER ? derive(s, value) : value,
                 false);
   }
   for (uint32_t i = 0; i < instr->result.size && !has_cells; i++)
      set_vector(s, cell_of(s, &instr->result, i), derive(s, worse(worst, s->cells[any])), false);
   if (!data->size || !s->is_active || (has_cells && s->step->use->is_save))
      return;

   /* This gives each word a symbol that no register has, since only a detour copies those. */
   if (s->company != LF_TOGETHER)
      worst = worse(worst, lf_difference(s->number, LF_IS_SKIPPED));
   for (uint32_t i = has_cells ? any : first; i <= any; i++)
      s->cells[i] = worse(s->cells[i], worse(worst, LF_SYMBOL + 2 * i + 1));
}

/* Whether lanes that give it the same operands get the same result. */
static bool
treats_lanes_alike(const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const enum lf_rdna_kind kind = instr->op->kind;

   if (lf_crosses_lanes(instr) || kind == LF_V_COUNT_LANES || kind == LF_V_INTERPOLATE ||
       instr->op->flags & LF_HAS_NO_ADDRESS)
      return false;
   if (kind == LF_BUFFER_LOAD && instr->op->encoding != LF_GLOBAL)
      return step->use->known_words & 8 && !lf_field_of(step->use->words[3], LF_ADDS_LANE);
   return kind <= LF_V_COMPARE || !instr->sources[LF_FROM_DATA].size;
}

/* The worst of what it reads, and whether all of that is even. */
static struct scalar
read_sources(struct stepper *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   const struct lf_rdna_operand *mask = NULL;
   struct scalar all = {.is_even = treats_lanes_alike(s->step)};
   uint16_t registers[LF_MAX_READS];

   for (uint32_t i = lf_rdna_list_reads(instr, registers); i--;) {
      const uint32_t cell =
         registers[i] >= LF_VGPR ? s->prover->cell_of_vgpr[registers[i] - LF_VGPR] : LF_NONE;
      if (cell != LF_NONE) {
         all.number = worse(all.number, s->cells[cell]);
         all.is_even &= s->is_even[cell];
      }
   }
   for (const struct lf_rdna_operand *source = instr->sources;
        source < instr->sources + LF_NUM_SOURCES; source++) {
      if (source->size && source->type == 'm')
         mask = source;
      else if (lf_is_scalar(source))
         all.number = worse(all.number, worst_number(s, source));
   }

   if (mask) {
      const struct scalar own = read_mask(s, mask);
      if (instr->op->kind == LF_V_SELECT && own.bit <= 1 && !lf_keeps_result(instr))
         all.number = worst_number(s, &instr->sources[own.bit]);
      all.number = worse(all.number, own.bit);
      all.is_even &= own.is_even;
   }
   if (lf_crosses_lanes(instr))
      all.number = lf_difference(s->number, LF_READS_LANE);
   return all;
}

/* LLVM compares twice to get a condition and its opposite, and may put that of `x < 6` as `5 < x`.
 * The opcode's low bits say whether it holds for less, for equal and for greater.
 */
static uint32_t
compare(struct stepper *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   const bool is_signed = instr->op->opcode < 0xc0, is_less = instr->op->opcode & 1,
              is_greater = instr->op->opcode & 4;
   const bool asks_for_equal = is_less == is_greater;
   struct question q = {asks_for_equal ? 2 : is_signed};
   bool inverts = asks_for_equal ? is_less : instr->op->opcode & 2;

   for (uint32_t i = 0; i < 2; i++) {
      const struct lf_rdna_operand *source = &instr->sources[i];
      if (source->type != 'i' || source->part)
         return new_symbol(s);
      q.operands[asks_for_equal ? i : i ^ is_greater ^ inverts] =
         source->reg == LF_CONSTANT ? (uint32_t)source->value
                                    : 1ull << 32 | worst_number(s, source);
   }
   if (!asks_for_equal && q.operands[0] <= UINT32_MAX &&
       q.operands[0] != (is_signed ? INT32_MAX : UINT32_MAX)) {
      q = (struct question){q.form, {q.operands[1], (uint32_t)(q.operands[0] + 1)}};
      inverts = !inverts;
   }

   if (!s->answer || q.form != s->question.form || q.operands[0] != s->question.operands[0] ||
       q.operands[1] != s->question.operands[1])
      s->answer = new_symbol(s);
   s->question = q;
   return s->answer ^ inverts;
}

static void
run_vector(struct stepper *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   const enum lf_rdna_kind kind = instr->op->kind;
   const struct lf_rdna_operand *mask = kind == LF_V_COMPARE ? &instr->result : &instr->carry;
   const struct scalar all = s->is_active ? read_sources(s) : (struct scalar){0};
   const bool has_effect = kind == LF_EXPORT || kind == LF_DS_COUNT ||
                           (kind >= LF_BUFFER_LOAD && instr->sources[LF_FROM_DATA].size);

   if (has_effect)
      lf_object(s->prover, derive(s, all.number));
   if (s->is_active)
      check_address(s, all.number);

   for (uint32_t i = 0; i < instr->result.size && lf_is_vgpr(&instr->result); i++)
      set_vector(s, cell_of(s, &instr->result, i), derive(s, all.number), all.is_even);

   const uint32_t condition = kind == LF_V_COMPARE && s->is_active && !lf_differs(all.number)
                                 ? compare(s)
                                 : derive(s, all.number);
   const uint32_t of_others = lf_difference(s->number, LF_IS_MASK);
   for (uint32_t i = 0; i < mask->size && lf_is_scalar(mask); i++) {
      const uint32_t bit = i == s->half ? both(s, s->is_active, condition) : of_others;
      set_scalar(s, mask->reg + i,
                 (struct scalar){of_others, bit, all.is_even && s->is_active == 1});
   }
}

static struct lf_outcome
decide(struct stepper *s)
{
   const struct lf_rdna_operand *source = &s->instr->sources[0];

   if (s->instr->op->kind != LF_S_BRANCH) {
      const uint32_t target = derive(s, worst_number(s, source));
      return (struct lf_outcome){target, target};
   }
   if (source->reg == LF_SCC)
      return (struct lf_outcome){get_scc(s), get_scalar(s, LF_SCC).bit};
   return test(s, source);
}

static void
run_step(struct stepper *s)
{
   const enum lf_rdna_kind kind = s->instr->op->kind;

   if (kind >= LF_S_LOGIC && kind <= LF_S_SELECT)
      run_logic(s);
   else if (kind == LF_S_COMPARE && s->step->tests_own_bit)
      compare_mask(s);
   else if (kind < LF_V_READ_LANE)
      run_scalar(s);
   else if (kind < LF_V_ALU)
      run_lane(s);
   else if (kind == LF_V_SWAP || lf_is_vector_copy(s->instr))
      move(s);
   else if (lf_uses_scratch(s->step))
      access_scratch(s);
   else
      run_vector(s);
}

struct lf_outcome
lf_run_node(struct lf_prover *prover, struct lf_node *node, struct lf_lane *lane,
            enum lf_company company)
{
   struct stepper s = {prover,      company,
                       lane->cells, lf_evenness(prover, lane),
                       lane->half,  lf_exec_bit(prover, lane)};
   struct lf_outcome outcome = {0};

   prover->work += 16 * (uint64_t)node->num_steps;
   node->may_be_inactive |= s.is_active != 1 && company != LF_ONLY_IN_WAVE;

   for (uint32_t i = 0; i < node->num_steps; i++) {
      s.step = &node->steps[i];
      s.instr = s.step->instr;
      s.number = node->first_step + i;
      s.num_symbols = 0;
      if (i + 1 == node->num_steps && node->successors.count > 1)
         outcome = decide(&s);
      run_step(&s);
   }
   return outcome;
}
