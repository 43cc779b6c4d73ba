/* SPDX-License-Identifier: MIT */

#include "dxil/values/products.h"

#include "dxil/values/values.h"

#define MAX_TERMS 8

/* The factors stay in registers until the sum, so it must be within so many instructions. */
#define MAX_DISTANCE 48

enum {
   OP_MULTIPLY_ADD = 46,
   OP_DOT_2 = 54,
   OP_DOT_4 = 56,
};

/* LLVM's numbers. */
struct term {
   uint32_t left, right;
   bool is_negative;
};

struct sum {
   struct term terms[MAX_TERMS];
   uint32_t count;
};

uint32_t
lf_multiply_add(struct lf_lowering *l, enum lf_scalar type, uint32_t a, uint32_t b, uint32_t addend)
{
   const bool is_float = lf_is_float(type);
   const uint32_t product = lf_arithmetic(l, is_float ? SpvOpFMul : SpvOpIMul, type, a, b);
   return addend ? lf_arithmetic(l, is_float ? SpvOpFAdd : SpvOpIAdd, type, product, addend)
                 : product;
}

static bool
is_one(const struct lf_lowering *l, uint32_t value, enum lf_scalar type)
{
   const struct lf_ir_value *source = lf_ir_value(l->ir, value);
   return source->kind == LF_IR_NUMBER && source->bits == (type == LF_F16 ? 0x3c00 : 0x3f800000);
}

/* Two shaders that compute one position must agree, whatever else they do with its terms. */
static bool
may_reorder(const struct lf_lowering *l)
{
   return !l->instruction->is_precise &&
          !lf_is_in(l, LF_IN_PRIMITIVES | LF_IN(VERTEX) | LF_IN(MESH));
}

/* It starts from a term with a factor of 1, which needs no multiplication. */
uint32_t
lf_dot(struct lf_lowering *l, enum lf_scalar type, const uint32_t *left, const uint32_t *right,
       uint32_t count)
{
   uint32_t first = 0, sum = 0;

   for (uint32_t i = 0; i < count && may_reorder(l); i++) {
      if (is_one(l, left[i], type) || is_one(l, right[i], type))
         first = i;
   }
   for (uint32_t i = 0; i < count; i++) {
      const uint32_t k = (first + i) % count;
      const uint32_t a = lf_get_scalar(l, left[k], type).id;
      sum = lf_multiply_add(l, type, a, lf_get_scalar(l, right[k], type).id, sum);
   }
   return sum;
}

/* The instruction that makes the value, if the current one may do its work instead. */
static const struct lf_ir_instruction *
absorbable(struct lf_lowering *l, uint32_t value)
{
   const struct lf_facts *facts = lf_facts_of(l, value);

   if (!facts->maker || !facts->is_inexact || facts->num_uses != 1 ||
       facts->maker < l->block_start || facts->maker >= l->instruction ||
       l->instruction - facts->maker > MAX_DISTANCE)
      return NULL;
   return facts->maker;
}

static bool
add_term(struct lf_lowering *l, struct sum *sum, enum lf_scalar type, struct term term)
{
   if (sum->count == MAX_TERMS || is_one(l, term.left, type) || is_one(l, term.right, type))
      return false;
   sum->terms[sum->count++] = term;
   return true;
}

/* Returns false unless the value is nothing but products. They are listed from the last. */
static bool
find_terms(struct lf_lowering *l, struct sum *sum, enum lf_scalar type, uint32_t value,
           bool is_negative)
{
   struct term rest[MAX_TERMS];

   sum->count = 0;
   rest[0] = (struct term){.left = value, .is_negative = is_negative};
   for (uint32_t count = 1; count;) {
      const struct term part = rest[--count];
      const struct lf_ir_instruction *maker = absorbable(l, part.left);
      if (!maker || count + 2 > MAX_TERMS)
         return false;

      const uint32_t *operands = maker->operands;
      const uint64_t opcode = maker->opcode == LF_IR_CALL ? lf_ir_number(l->ir, operands[1]) : 0;
      uint32_t length = 1;

      if (opcode == OP_MULTIPLY_ADD) {
         rest[count++] = (struct term){.left = operands[4], .is_negative = part.is_negative};
      } else if (opcode >= OP_DOT_2 && opcode <= OP_DOT_4) {
         length = opcode - OP_DOT_2 + 2;
      } else if (opcode || maker->variant > LF_IR_MUL) {
         return false;
      } else if (maker->variant != LF_IR_MUL) {
         rest[count++] = (struct term){.left = operands[0], .is_negative = part.is_negative};
         rest[count++] = (struct term){
            .left = operands[1], .is_negative = part.is_negative != (maker->variant == LF_IR_SUB)};
         continue;
      }

      operands += opcode ? 2 : 0;
      for (uint32_t i = length; i-- > 0;) {
         if (!add_term(l, sum, type,
                       (struct term){operands[i], operands[length + i], part.is_negative}))
            return false;
      }
   }
   return true;
}

static uint32_t
signed_operand(struct lf_lowering *l, enum lf_scalar type, uint32_t value, bool is_negative)
{
   const uint32_t id = lf_get_scalar(l, value, type).id;
   return is_negative ? lf_op(l->e, SpvOpFNegate, type, id) : id;
}

uint32_t
lf_fuse_sum(struct lf_lowering *l, enum lf_scalar type)
{
   const uint32_t *operands = l->instruction->operands;
   const bool subtracts = l->instruction->variant == LF_IR_SUB;
   struct sum sums[2];

   if (!may_reorder(l) || type == LF_F64 || l->component != LF_WHOLE_VALUE)
      return 0;

   for (uint32_t i = 0; i < 2; i++) {
      if (!find_terms(l, &sums[i], type, operands[i], i && subtracts))
         sums[i].count = 0;
   }

   /* A driver fuses a single product by itself. */
   if (sums[0].count == 1 || sums[1].count == 1 || !(sums[0].count + sums[1].count))
      return 0;

   const uint32_t which = !sums[0].count || (sums[1].count && operands[1] > operands[0]);
   uint32_t result = signed_operand(l, type, operands[!which], !which && subtracts);
   for (uint32_t i = sums[which].count; i-- > 0;) {
      const struct term *term = &sums[which].terms[i];
      const uint32_t left = signed_operand(l, type, term->left, term->is_negative);
      result = lf_multiply_add(l, type, left, lf_get_scalar(l, term->right, type).id, result);
   }
   return result;
}
