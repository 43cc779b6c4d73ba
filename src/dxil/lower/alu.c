/* SPDX-License-Identifier: MIT */

/* LLVM's own arithmetic, comparisons and casts, with D3D's meaning wherever
 * SPIR-V leaves the result undefined.
 */

#include "dxil/lower/instructions.h"

enum {
   BINARY_ADD,
   BINARY_SUB,
   BINARY_MUL,
   BINARY_UDIV,
   BINARY_SDIV,
   BINARY_UREM,
   BINARY_SREM,
   BINARY_SHL,
   BINARY_LSHR,
   BINARY_ASHR,
   BINARY_AND,
   BINARY_OR,
   BINARY_XOR,
};

enum {
   COMPARE_FALSE = 0,
   COMPARE_ORDERED = 7,
   COMPARE_UNORDERED = 8,
   COMPARE_TRUE = 15,
   COMPARE_EQUAL = 32,
   COMPARE_NOT_EQUAL = 33,
   COMPARE_FIRST_SIGNED = 38,
};

enum {
   CAST_TRUNCATE,
   CAST_ZERO_EXTEND,
   CAST_SIGN_EXTEND,
   CAST_FLOAT_TO_UNSIGNED,
   CAST_FLOAT_TO_SIGNED,
   CAST_UNSIGNED_TO_FLOAT,
   CAST_SIGNED_TO_FLOAT,
   CAST_FLOAT_TRUNCATE,
   CAST_FLOAT_EXTEND,
   CAST_BITS = 11,
};

static const struct {
   SpvOp on_integers, on_floats, on_bools;
} binary_ops[] = {
   [BINARY_ADD] = {SpvOpIAdd, SpvOpFAdd, SpvOpLogicalNotEqual},
   [BINARY_SUB] = {SpvOpISub, SpvOpFSub, SpvOpLogicalNotEqual},
   [BINARY_MUL] = {SpvOpIMul, SpvOpFMul, SpvOpLogicalAnd},
   [BINARY_UDIV] = {SpvOpUDiv, SpvOpNop, SpvOpNop},
   [BINARY_SDIV] = {SpvOpSDiv, SpvOpFDiv, SpvOpNop},
   [BINARY_UREM] = {SpvOpUMod, SpvOpNop, SpvOpNop},
   [BINARY_SREM] = {SpvOpSRem, SpvOpFRem, SpvOpNop},
   [BINARY_SHL] = {SpvOpShiftLeftLogical, SpvOpNop, SpvOpNop},
   [BINARY_LSHR] = {SpvOpShiftRightLogical, SpvOpNop, SpvOpNop},
   [BINARY_ASHR] = {SpvOpShiftRightArithmetic, SpvOpNop, SpvOpNop},
   [BINARY_AND] = {SpvOpBitwiseAnd, SpvOpNop, SpvOpLogicalAnd},
   [BINARY_OR] = {SpvOpBitwiseOr, SpvOpNop, SpvOpLogicalOr},
   [BINARY_XOR] = {SpvOpBitwiseXor, SpvOpNop, SpvOpLogicalNotEqual},
};

/* By LLVM's predicate. */
static const SpvOp compare_ops[] = {
   [1] = SpvOpFOrdEqual,
   SpvOpFOrdGreaterThan,
   SpvOpFOrdGreaterThanEqual,
   SpvOpFOrdLessThan,
   SpvOpFOrdLessThanEqual,
   SpvOpFOrdNotEqual,
   [9] = SpvOpFUnordEqual,
   SpvOpFUnordGreaterThan,
   SpvOpFUnordGreaterThanEqual,
   SpvOpFUnordLessThan,
   SpvOpFUnordLessThanEqual,
   SpvOpFUnordNotEqual,
   [COMPARE_EQUAL] = SpvOpIEqual,
   SpvOpINotEqual,
   SpvOpUGreaterThan,
   SpvOpUGreaterThanEqual,
   SpvOpULessThan,
   SpvOpULessThanEqual,
   SpvOpSGreaterThan,
   SpvOpSGreaterThanEqual,
   SpvOpSLessThan,
   SpvOpSLessThanEqual,
};

static _Noreturn void
bad_operator(struct lf_lowering *l)
{
   lf_malformed(l->ctx, "the bitcode applies operator %u to a type that it does not take",
                l->instruction->variant);
}

static struct lf_scalar_value
operand(struct lf_lowering *l, uint32_t index, enum lf_scalar type)
{
   return lf_get_scalar(l, l->instruction->operands[index], type);
}

/* Vulkan leaves OpSRem undefined for negative operands. */
static uint32_t
signed_remainder(struct lf_emitter *e, enum lf_scalar type, uint32_t left, uint32_t right)
{
   const uint32_t quotient = lf_op(e, SpvOpSDiv, type, left, right);
   return lf_op(e, SpvOpISub, type, left, lf_op(e, SpvOpIMul, type, quotient, right));
}

static void
lower_binary(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t variant = l->instruction->variant;
   struct lf_scalar_value left = operand(l, 0, LF_NOT_SCALAR);
   const enum lf_scalar type = left.type;
   const struct lf_ir_value *constant = lf_ir_value(l->ir, l->instruction->operands[1]);
   const bool is_constant = lf_ir_is_number(constant);
   uint32_t right = operand(l, 1, type).id;

   if (variant >= LF_ARRAY_SIZE(binary_ops))
      bad_operator(l);
   const SpvOp op = type == LF_BOOL     ? binary_ops[variant].on_bools
                    : lf_is_float(type) ? binary_ops[variant].on_floats
                                        : binary_ops[variant].on_integers;
   if (op == SpvOpNop)
      bad_operator(l);

   if (variant == BINARY_SDIV || variant == BINARY_SREM || variant == BINARY_ASHR)
      left.id = lf_extend_sign(e, left);
   if (variant == BINARY_SDIV || variant == BINARY_SREM)
      right = lf_extend_sign(e, operand(l, 1, type));

   if (variant >= BINARY_SHL && variant <= BINARY_ASHR) {
      const uint32_t mask = lf_scalar_bits(type) - 1;
      right = is_constant ? lf_constant(e, type, constant->bits & mask)
                          : lf_op(e, SpvOpBitwiseAnd, type, right, lf_constant(e, type, mask));
   }

   uint32_t result = op == SpvOpSRem ? signed_remainder(e, type, left.id, right)
                                     : lf_arithmetic(l, op, type, left.id, right);

   if ((op == SpvOpUDiv || op == SpvOpUMod) && !(is_constant && constant->bits)) {
      const uint32_t by_zero = lf_op(e, SpvOpIEqual, LF_BOOL, right, lf_constant(e, type, 0));
      result = lf_op(e, SpvOpSelect, type, by_zero, lf_constant(e, type, UINT64_MAX), result);
   }
   lf_set_scalar(l, lf_narrow(e, (struct lf_scalar_value){type, result, left.odd_width}));
}

static uint32_t
extend_bool(struct lf_emitter *e, uint32_t id, enum lf_scalar to, bool is_signed)
{
   return lf_op(e, SpvOpSelect, to, id, lf_constant(e, to, is_signed ? UINT64_MAX : 1),
                lf_constant(e, to, 0));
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
      if (predicate <= COMPARE_NOT_EQUAL)
         return lf_op(e, predicate == COMPARE_EQUAL ? SpvOpLogicalEqual : SpvOpLogicalNotEqual,
                      LF_BOOL, left, right);
      left = extend_bool(e, left, LF_I32, predicate >= COMPARE_FIRST_SIGNED);
      right = extend_bool(e, right, LF_I32, predicate >= COMPARE_FIRST_SIGNED);
   }
   return lf_op(e, compare_ops[predicate], LF_BOOL, left, right);
}

static void
lower_compare(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t predicate = l->instruction->variant;
   struct lf_scalar_value left = operand(l, 0, LF_NOT_SCALAR), right = operand(l, 1, left.type);

   if (lf_is_float(left.type)
          ? predicate > COMPARE_TRUE
          : predicate < COMPARE_EQUAL || predicate >= LF_ARRAY_SIZE(compare_ops))
      bad_operator(l);
   if (predicate >= COMPARE_FIRST_SIGNED) {
      left.id = lf_extend_sign(e, left);
      right.id = lf_extend_sign(e, right);
   }
   lf_set_result(l, LF_BOOL, compare(e, predicate, left.type, left.id, right.id));
}

static uint32_t
cast_integer(struct lf_emitter *e, uint32_t variant, struct lf_scalar_value value,
             enum lf_scalar to)
{
   const bool is_signed = variant == CAST_SIGN_EXTEND || variant == CAST_SIGNED_TO_FLOAT;

   if (is_signed)
      value.id = lf_extend_sign(e, value);
   if (value.type == to)
      return value.id;
   if (lf_is_float(to) && value.type == LF_BOOL)
      return lf_op(e, SpvOpSelect, to, value.id, lf_float(e, to, is_signed ? -1 : 1),
                   lf_float(e, to, 0));
   if (lf_is_float(to))
      return lf_op(e, is_signed ? SpvOpConvertSToF : SpvOpConvertUToF, to, value.id);
   if (value.type == LF_BOOL)
      return extend_bool(e, value.id, to, is_signed);
   if (to != LF_BOOL)
      return lf_op(e, is_signed ? SpvOpSConvert : SpvOpUConvert, to, value.id);

   const uint32_t low_bit =
      lf_op(e, SpvOpBitwiseAnd, value.type, value.id, lf_constant(e, value.type, 1));
   return lf_op(e, SpvOpINotEqual, LF_BOOL, low_bit, lf_constant(e, value.type, 0));
}

static uint32_t
cast(struct lf_lowering *l, uint32_t variant, struct lf_scalar_value value, enum lf_scalar to)
{
   struct lf_emitter *e = l->e;

   if (variant == CAST_BITS)
      return lf_bitcast(e, value, to);
   if (variant > CAST_FLOAT_EXTEND || (value.type == to && lf_is_float(to)))
      bad_operator(l);

   if (!lf_is_float(value.type))
      return cast_integer(e, variant, value, to);
   if (lf_is_float(to))
      return lf_op(e, SpvOpFConvert, to, value.id);
   if (to != LF_BOOL)
      return lf_float_to_integer(e, value.id, value.type, to, variant == CAST_FLOAT_TO_SIGNED);

   const struct lf_scalar_value word = {LF_I32,
                                        lf_float_to_integer(e, value.id, value.type, LF_I32, true)};
   return cast_integer(e, CAST_TRUNCATE, word, to);
}

static void
lower_cast(struct lf_lowering *l)
{
   const struct lf_ir_type *type = l->instruction->type;
   const enum lf_scalar to = lf_scalar_of(l, type);
   const uint32_t id = cast(l, l->instruction->variant, operand(l, 0, LF_NOT_SCALAR), to);

   if (type->kind == LF_IR_VECTOR)
      type = lf_ir_type(l->ir, type->parts[0]);
   lf_set_scalar(l, lf_narrow(l->e, (struct lf_scalar_value){to, id, lf_ir_odd_width(type)}));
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

void
lf_lower_cast(struct lf_lowering *l)
{
   if (l->instruction->type->kind == LF_IR_POINTER)
      lf_lower_pointer_cast(l);
   else
      lf_lower_components(l, 0, lower_cast);
}
