/* SPDX-License-Identifier: MIT */

#include "rdna/lower/alu/alu.h"

static void
set_scc(struct lf_rdna_lowering *l, uint32_t condition)
{
   lf_rdna_set_word(l, LF_SCC, lf_bool_to_word(l->e, condition));
}

static uint32_t
get_scc(struct lf_rdna_lowering *l)
{
   return lf_rdna_is_nonzero(l, &(struct lf_rdna_operand){LF_SCC, 1}, false);
}

/* On a word, or on a lane's bit of it. */
static uint32_t
apply_logic(struct lf_rdna_lowering *l, bool is_bit, uint32_t word)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   const enum lf_scalar type = is_bit ? LF_BOOL : LF_I32;
   const SpvOp invert = is_bit ? SpvOpLogicalNot : SpvOpNot;
   const SpvOp combine = !is_bit                              ? op->calculation
                         : op->calculation == SpvOpBitwiseAnd ? SpvOpLogicalAnd
                         : op->calculation == SpvOpBitwiseOr  ? SpvOpLogicalOr
                                                              : SpvOpLogicalNotEqual;
   uint32_t v[2];

   for (uint32_t i = 0; i < 2; i++)
      v[op->flags & LF_SWAPS ? !i : i] =
         (is_bit ? lf_rdna_get_bit : lf_rdna_get_word)(l, &l->instr->sources[i], word);

   if (op->kind == LF_S_SELECT)
      return lf_op(e, SpvOpSelect, type, get_scc(l), v[0], v[1]);
   if (op->flags & LF_INVERTS_SECOND)
      v[1] = lf_op(e, invert, type, v[1]);
   if (op->calculation != SpvOpCopyObject)
      v[0] = lf_op(e, combine, type, v[0], v[1]);
   return op->flags & LF_INVERTS ? lf_op(e, invert, type, v[0]) : v[0];
}

/* Three XORs swap the origins as they do the values. */
static uint32_t
either_origin(struct lf_rdna_lowering *l, uint32_t a, uint32_t b)
{
   return l->instr->op->kind == LF_S_SELECT ? lf_choose(l->e, get_scc(l), a, b)
                                            : lf_op(l->e, SpvOpBitwiseXor, LF_I32, a, b);
}

/* Only the origin of that word of the result. */
static struct lf_rdna_scalar
pass_origin_on(struct lf_rdna_lowering *l, uint32_t word)
{
   const struct lf_rdna_instr *instr = l->instr;
   const uint32_t sources = l->step->passes_on[word];

   if (!sources || !lf_is_scalar(&instr->result) ||
       !l->program->needs_origin[instr->result.reg + word])
      return (struct lf_rdna_scalar){0};

   struct lf_rdna_scalar a = lf_rdna_get_scalar(l, instr->sources[sources == 2].reg + word);
   if (sources == 3) {
      const struct lf_rdna_scalar b = lf_rdna_get_scalar(l, instr->sources[1].reg + word);
      a.resource = either_origin(l, a.resource, b.resource);
      a.element = either_origin(l, a.element, b.element);
   }
   return (struct lf_rdna_scalar){.resource = a.resource, .element = a.element};
}

static void
lower_logic(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_instr *instr = l->instr;
   const struct lf_rdna_operand result = lf_rdna_logic_result(instr);
   struct lf_rdna_scalar values[2];

   for (uint32_t i = 0; i < result.size; i++) {
      values[i] = pass_origin_on(l, i);
      values[i].value = apply_logic(l, false, i);
      if (l->mode == LF_APART && l->program->holds_masks[result.reg + i])
         values[i].bit = apply_logic(l, true, i);
   }
   for (uint32_t i = 0; i < result.size; i++) {
      if (instr->op->kind == LF_S_SAVE_EXEC && lf_is_scalar(&instr->result))
         lf_rdna_set_scalar(l, instr->result.reg + i,
                            instr->op->flags & LF_SAVES_NEW ? values[i]
                                                            : lf_rdna_get_scalar(l, LF_EXEC + i));
      lf_rdna_set_scalar(l, result.reg + i, values[i]);
   }
   if (lf_writes_scc(instr->op))
      set_scc(l, lf_rdna_is_nonzero(l, &result, l->step->tests_own_bit));
}

static void
lower_comparison(struct lf_rdna_lowering *l, const uint32_t v[3])
{
   const struct lf_rdna_op *op = l->instr->op;
   const bool by_own_bit = l->mode == LF_APART && l->step->tests_own_bit;
   const uint32_t result = by_own_bit ? lf_rdna_get_mask(l, &l->instr->sources[0])
                                      : lf_rdna_calculate(l, op->calculation, v);
   const bool inverts = by_own_bit ? op->calculation == SpvOpIEqual : op->flags & LF_INVERTS;

   set_scc(l, inverts ? lf_op(l->e, SpvOpLogicalNot, LF_BOOL, result) : result);
}

static void
lower_arithmetic(struct lf_rdna_lowering *l, const uint32_t v[3])
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;
   const struct lf_rdna_op *op = instr->op;
   struct lf_rdna_scalar result = pass_origin_on(l, 0);

   result.value = lf_rdna_calculate(l, op->calculation, v);
   if (op->then)
      set_scc(l, lf_op(e, op->then, LF_BOOL, v[0], v[1]));
   else if (op->flags & LF_SETS_CARRY)
      set_scc(l,
              lf_rdna_add_carry(l, v, op->flags & LF_TAKES_CARRY ? get_scc(l) : 0, &result.value));
   else if (op->flags & LF_SETS_OVERFLOW)
      set_scc(l, lf_rdna_overflows(l, v, result.value));
   else if (op->flags & LF_SETS_NONZERO)
      set_scc(l, lf_op(e, SpvOpINotEqual, LF_BOOL, result.value,
                       lf_constant(e, lf_rdna_type(op->types[0]), 0)));

   if (result.resource)
      lf_rdna_set_scalar(l, instr->result.reg, result);
   else
      lf_rdna_write(l, &instr->result, result.value);
}

void
lf_rdna_lower_scalar(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_instr *instr = l->instr;
   uint32_t v[3] = {0};

   if (instr->op->kind <= LF_S_SELECT) {
      lower_logic(l);
      return;
   }

   for (uint32_t i = 0; i < 2 && instr->sources[i].size; i++)
      v[i] = lf_rdna_read(l, &instr->sources[i]);
   if (instr->op->flags & LF_INVERTS_FIRST)
      v[0] = lf_op(l->e, SpvOpNot, lf_rdna_type(instr->sources[0].type), v[0]);
   (instr->op->kind == LF_S_COMPARE ? lower_comparison : lower_arithmetic)(l, v);
}
