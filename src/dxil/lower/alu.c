/* SPDX-License-Identifier: MIT */

/* LLVM's own arithmetic and comparisons, with D3D's meaning wherever
 * SPIR-V leaves the result undefined.
 */

#include "dxil/lower/instructions.h"
#include "dxil/values/floats.h"
#include "dxil/values/integers.h"
#include "dxil/values/products.h"

enum {
   COMPARE_FALSE = 0,
   COMPARE_ORDERED = 7,
   COMPARE_UNORDERED = 8,
   COMPARE_TRUE = 15,
   COMPARE_FIRST_SIGNED = 38,
};

static const struct {
   SpvOp on_integers, on_floats, on_bools;
} binary_ops[] = {
   [LF_IR_ADD] = {SpvOpIAdd, SpvOpFAdd, SpvOpLogicalNotEqual},
   [LF_IR_SUB] = {SpvOpISub, SpvOpFSub, SpvOpLogicalNotEqual},
   [LF_IR_MUL] = {SpvOpIMul, SpvOpFMul, SpvOpLogicalAnd},
   [LF_IR_UDIV] = {SpvOpUDiv, SpvOpNop, SpvOpNop},
   [LF_IR_SDIV] = {SpvOpSDiv, SpvOpFDiv, SpvOpNop},
   [LF_IR_UREM] = {SpvOpUMod, SpvOpNop, SpvOpNop},
   [LF_IR_SREM] = {SpvOpSRem, SpvOpFRem, SpvOpNop},
   [LF_IR_SHL] = {SpvOpShiftLeftLogical, SpvOpNop, SpvOpNop},
   [LF_IR_LSHR] = {SpvOpShiftRightLogical, SpvOpNop, SpvOpNop},
   [LF_IR_ASHR] = {SpvOpShiftRightArithmetic, SpvOpNop, SpvOpNop},
   [LF_IR_AND] = {SpvOpBitwiseAnd, SpvOpNop, SpvOpLogicalAnd},
   [LF_IR_OR] = {SpvOpBitwiseOr, SpvOpNop, SpvOpLogicalOr},
   [LF_IR_XOR] = {SpvOpBitwiseXor, SpvOpNop, SpvOpLogicalNotEqual},
};

/* By LLVM's predicate. */
static const SpvOp compare_ops[] = {
   [1] = SpvOpFOrdEqual,        SpvOpFOrdGreaterThan,     SpvOpFOrdGreaterThanEqual,
   SpvOpFOrdLessThan,           SpvOpFOrdLessThanEqual,   SpvOpFOrdNotEqual,
   [9] = SpvOpFUnordEqual,      SpvOpFUnordGreaterThan,   SpvOpFUnordGreaterThanEqual,
   SpvOpFUnordLessThan,         SpvOpFUnordLessThanEqual, SpvOpFUnordNotEqual,
   [LF_IR_EQUAL] = SpvOpIEqual, SpvOpINotEqual,           SpvOpUGreaterThan,
   SpvOpUGreaterThanEqual,      SpvOpULessThan,           SpvOpULessThanEqual,
   SpvOpSGreaterThan,           SpvOpSGreaterThanEqual,   SpvOpSLessThan,
   SpvOpSLessThanEqual,
};

_Noreturn void
lf_bad_operator(struct lf_lowering *l)
{
   lf_malformed(l->ctx, "the bitcode applies operator %u to a type that it does not take",
                l->instruction->variant);
}

/* Vulkan leaves OpSRem undefined for negative operands. */
static uint32_t
signed_remainder(struct lf_emitter *e, enum lf_scalar type, uint32_t left, uint32_t right)
{
   const uint32_t quotient = lf_op(e, SpvOpSDiv, type, left, right);
   return lf_op(e, SpvOpISub, type, left, lf_op(e, SpvOpIMul, type, quotient, right));
}

/* One from 2 to 2^30. */
static bool
is_power_of_two(uint32_t number)
{
   return number > 1 && number <= INT32_MAX && !(number & (number - 1));
}

/* A shift rounds down, so a negative number is raised first. */
static uint32_t
divide_by_shifting(struct lf_emitter *e, SpvOp op, uint32_t left, uint32_t shift)
{
   const uint32_t sign =
      shift == 1 ? left : lf_op(e, SpvOpShiftRightArithmetic, LF_I32, left, lf_uint(e, 31));
   const uint32_t bias = lf_op(e, SpvOpShiftRightLogical, LF_I32, sign, lf_uint(e, 32 - shift));
   const uint32_t raised = lf_op(e, SpvOpIAdd, LF_I32, left, bias);

   if (op == SpvOpSDiv)
      return lf_op(e, SpvOpShiftRightArithmetic, LF_I32, raised, lf_uint(e, shift));
   return lf_op(e, SpvOpISub, LF_I32, left, lf_mask_bits(e, raised, UINT32_MAX << shift));
}

/* HLSL packs two halves as f32tof16(a) | f32tof16(b) << 16. Returns 0 for anything else. */
static uint32_t
join_halves(struct lf_lowering *l)
{
   const struct lf_ir_instruction *instruction = l->instruction;
   const struct lf_facts *left = lf_facts_of(l, instruction->operands[0]),
                         *right = lf_facts_of(l, instruction->operands[1]);
   const struct lf_ir_value *count = lf_ir_value(l->ir, instruction->operands[1]);

   if (instruction->variant == LF_IR_SHL && count->kind == LF_IR_NUMBER && count->bits == 16)
      lf_facts_of(l, instruction->result)->high_half = left->low_half;
   if (instruction->variant != LF_IR_OR && instruction->variant != LF_IR_ADD)
      return 0;

   const uint32_t halves[] = {left->low_half ? left->low_half : right->low_half,
                              left->high_half ? left->high_half : right->high_half};
   if (!halves[0] || !halves[1])
      return 0;
   return lf_op(l->e, SpvOpBitcast, LF_I32, lf_vector(l->e, LF_F16, halves, 2));
}

/* D3D12's drivers make `a` of a / b * b and of a * b / b unless those are precise, and games count
 * on that where b is 0. Returns 0 for anything else.
 */
static uint32_t
cancel(struct lf_lowering *l, enum lf_scalar type)
{
   const struct lf_ir_instruction *outer = l->instruction;
   const bool multiplies = outer->variant == LF_IR_MUL;

   for (uint32_t i = 0; i <= multiplies && !outer->is_precise; i++) {
      const struct lf_ir_instruction *inner = lf_facts_of(l, outer->operands[i])->maker;
      if (!inner || inner->opcode != LF_IR_BINARY || inner->is_precise ||
          inner->variant != (multiplies ? LF_IR_SDIV : LF_IR_MUL))
         continue;

      for (uint32_t k = multiplies; k < 2; k++) {
         if (inner->operands[k] == outer->operands[!i])
            return lf_get_scalar(l, inner->operands[!k], type).id;
      }
   }
   return 0;
}

static void
learn_float(struct lf_lowering *l)
{
   const uint32_t variant = l->instruction->variant;
   const struct lf_range left = lf_range_of(l, l->instruction->operands[0]),
                         right = lf_range_of(l, l->instruction->operands[1]);

   lf_set_range(l, variant == LF_IR_MUL
                      ? lf_range_product(left, right)
                      : lf_range_sum(left, variant == LF_IR_SUB ? lf_range_negated(right) : right));
}

static void
lower_binary(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t variant = l->instruction->variant;
   struct lf_scalar_value left = lf_operand(l, 0, LF_NOT_SCALAR);
   const enum lf_scalar type = left.type;
   const struct lf_ir_value *constant = lf_ir_value(l->ir, l->instruction->operands[1]);
   const bool is_constant = lf_ir_is_number(constant);
   uint32_t right = lf_operand(l, 1, type).id;

   if (variant >= LF_ARRAY_SIZE(binary_ops))
      lf_bad_operator(l);
   SpvOp op = type == LF_BOOL     ? binary_ops[variant].on_bools
              : lf_is_float(type) ? binary_ops[variant].on_floats
                                  : binary_ops[variant].on_integers;
   if (op == SpvOpNop)
      lf_bad_operator(l);

   const bool is_word = type == LF_I32 && !left.odd_width && l->component == LF_WHOLE_VALUE;
   if (is_word && lf_is_disjoint_or(l, l->instruction))
      op = SpvOpIAdd;

   if (variant == LF_IR_SDIV || variant == LF_IR_SREM || variant == LF_IR_ASHR)
      left.id = lf_extend_sign(e, left);
   if (variant == LF_IR_SDIV || variant == LF_IR_SREM)
      right = lf_extend_sign(e, lf_operand(l, 1, type));

   if (variant >= LF_IR_SHL && variant <= LF_IR_ASHR) {
      const uint32_t mask = lf_scalar_bits(type) - 1;
      right = is_constant ? lf_constant(e, type, constant->bits & mask)
                          : lf_op(e, SpvOpBitwiseAnd, type, right, lf_constant(e, type, mask));
   }

   const bool is_by_shift = is_word && is_constant && is_power_of_two(constant->bits);
   uint32_t result = 0;
   if ((op == SpvOpSDiv || op == SpvOpSRem) && is_by_shift)
      result = divide_by_shifting(e, op, left.id, __builtin_ctz((uint32_t)constant->bits));
   else if (op == SpvOpSRem)
      result = signed_remainder(e, type, left.id, right);
   else if (op == SpvOpFAdd || op == SpvOpFSub)
      result = lf_fuse_sum(l, type);
   else if (op == SpvOpFMul || op == SpvOpFDiv)
      result = cancel(l, type);
   else if (is_word)
      result = join_halves(l);
   if (!result)
      result = lf_arithmetic(l, op, type, left.id, right);

   if ((op == SpvOpUDiv || op == SpvOpUMod) && !(is_constant && constant->bits)) {
      const uint32_t by_zero = lf_op(e, SpvOpIEqual, LF_BOOL, right, lf_constant(e, type, 0));
      result = lf_op(e, SpvOpSelect, type, by_zero, lf_constant(e, type, UINT64_MAX), result);
   }
   lf_set_scalar(l, lf_narrow(e, (struct lf_scalar_value){type, result, left.odd_width}));
   if (is_word)
      lf_learn_integer(l);
   if (type == LF_F32 && variant <= LF_IR_MUL)
      learn_float(l);
}

static uint32_t
compare(struct lf_emitter *e, uint32_t predicate, enum lf_scalar type, uint32_t left,
        uint32_t right)
{
   if (predicate == COMPARE_FALSE || predicate == COMPARE_TRUE)
      return lf_bool(e, predicate == COMPARE_TRUE);

   if (predicate == COMPARE_ORDERED || predicate == COMPARE_UNORDERED) {
      const uint32_t either = lf_either_is_nan(e, left, right);
      return predicate == COMPARE_UNORDERED ? either : lf_op(e, SpvOpLogicalNot, LF_BOOL, either);
   }

   if (type == LF_BOOL) {
      if (predicate <= LF_IR_NOT_EQUAL)
         return lf_op(e, predicate == LF_IR_EQUAL ? SpvOpLogicalEqual : SpvOpLogicalNotEqual,
                      LF_BOOL, left, right);
      left = lf_extend_bool(e, left, LF_I32, predicate >= COMPARE_FIRST_SIGNED);
      right = lf_extend_bool(e, right, LF_I32, predicate >= COMPARE_FIRST_SIGNED);
   }
   return lf_op(e, compare_ops[predicate], LF_BOOL, left, right);
}

static void
lower_compare(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t predicate = l->instruction->variant;
   struct lf_scalar_value left = lf_operand(l, 0, LF_NOT_SCALAR),
                          right = lf_operand(l, 1, left.type);

   if (lf_is_float(left.type) ? predicate > COMPARE_TRUE
                              : predicate < LF_IR_EQUAL || predicate >= LF_ARRAY_SIZE(compare_ops))
      lf_bad_operator(l);
   if (predicate >= COMPARE_FIRST_SIGNED) {
      left.id = lf_extend_sign(e, left);
      right.id = lf_extend_sign(e, right);
   }
   lf_set_result(l, LF_BOOL, compare(e, predicate, left.type, left.id, right.id));
}

void
lf_lower_binary(struct lf_lowering *l)
{
   lf_lower_components(l, 0, lower_binary);
}

void
lf_lower_compare(struct lf_lowering *l)
{
   lf_lower_components(l, 0, lower_compare);
}
