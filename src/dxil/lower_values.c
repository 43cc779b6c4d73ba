/* SPDX-License-Identifier: MIT */

/* Types, constants, and the table of what each LLVM value has become. */

#include <string.h>

#include "dxil/lower.h"

#define MAX_INLINED_VALUES (16u << 20)

uint32_t
lf_type(struct lf_lowering *l, enum lf_scalar scalar)
{
   static const SpvCapability capabilities[] = {
      [LF_I8] = SpvCapabilityInt8,     [LF_I16] = SpvCapabilityInt16,
      [LF_I64] = SpvCapabilityInt64,   [LF_F16] = SpvCapabilityFloat16,
      [LF_F64] = SpvCapabilityFloat64,
   };

   uint32_t *type = &l->scalar_types[scalar];
   if (*type)
      return *type;

   if (capabilities[scalar])
      lf_spv_capability(&l->b, capabilities[scalar]);
   if (scalar == LF_BOOL)
      *type = lf_spv_bool_type(&l->b);
   else if (lf_is_float(scalar))
      *type = lf_spv_float_type(&l->b, lf_scalar_bits(scalar));
   else
      *type = lf_spv_uint_type(&l->b, lf_scalar_bits(scalar));
   return *type;
}

uint32_t
lf_vector_type(struct lf_lowering *l, enum lf_scalar scalar, uint32_t count)
{
   return lf_spv_vector_type(&l->b, lf_type(l, scalar), count);
}

uint32_t
lf_numbers_type(struct lf_lowering *l, enum lf_dxil_numbers numbers)
{
   if (numbers == LF_NUMBERS_SIGNED)
      return lf_spv_global(&l->b, SpvOpTypeInt, 0, LF_WORDS(32, 1));
   return lf_type(l, numbers == LF_NUMBERS_FLOAT ? LF_F32 : LF_I32);
}

enum lf_scalar
lf_integer_of_size(enum lf_scalar scalar)
{
   return lf_is_float(scalar) ? scalar - LF_F16 + LF_I16 : scalar;
}

const struct lf_ir_type *
lf_pointee(struct lf_lowering *l, uint32_t pointer_type)
{
   const struct lf_ir_type *type = lf_ir_type(l->ir, pointer_type);
   if (type->kind != LF_IR_POINTER)
      lf_malformed(l->ctx, "a payload is not passed by a pointer");
   return lf_ir_type(l->ir, type->parts[0]);
}

static _Noreturn void
refuse_width(struct lf_lowering *l, const struct lf_ir_type *type)
{
   lf_unsupported(l->ctx, "%u-bit integers are not supported, only those of up to 64 bits",
                  type->count);
}

enum lf_scalar
lf_scalar_of(struct lf_lowering *l, const struct lf_ir_type *type)
{
   if (type->kind == LF_IR_VECTOR && l->component != LF_WHOLE_VALUE)
      type = lf_ir_type(l->ir, type->parts[0]);
   if (type->scalar)
      return type->scalar;
   if (type->kind == LF_IR_INTEGER)
      refuse_width(l, type);
   lf_malformed(l->ctx, "the bitcode has something else where a number must be");
}

uint32_t
lf_constant(struct lf_lowering *l, enum lf_scalar scalar, uint64_t bits)
{
   if (scalar == LF_BOOL)
      return lf_spv_bool(&l->b, bits & 1);

   bits &= UINT64_MAX >> (64 - lf_scalar_bits(scalar));
   const uint32_t words[2] = {bits, bits >> 32};
   return lf_spv_global(&l->b, SpvOpConstant, lf_type(l, scalar), words,
                        lf_scalar_bits(scalar) == 64 ? 2 : 1);
}

uint32_t
lf_float(struct lf_lowering *l, enum lf_scalar scalar, double value)
{
   const float single = (float)value;
   uint64_t wide;
   uint32_t narrow;
   memcpy(&wide, &value, sizeof(wide));
   memcpy(&narrow, &single, sizeof(narrow));

   if (scalar != LF_F16)
      return lf_constant(l, scalar, scalar == LF_F64 ? wide : narrow);

   /* Zero, an infinity or a normal number. */
   const uint32_t exponent = narrow >> 23 & 0xff;
   const uint32_t rebiased = exponent == 0 ? 0 : exponent == 0xff ? 0x1f : exponent - 127 + 15;
   return lf_constant(l, scalar, (narrow >> 16 & 0x8000) | rebiased << 10 | (narrow >> 13 & 0x3ff));
}

uint32_t
lf_vector(struct lf_lowering *l, uint32_t scalar_type, const uint32_t *ids, uint32_t count)
{
   if (count == 1)
      return ids[0];
   return lf_spv_value(&l->b, SpvOpCompositeConstruct,
                       lf_spv_vector_type(&l->b, scalar_type, count), ids, count);
}

uint32_t
lf_bitcast(struct lf_lowering *l, struct lf_scalar_value value, enum lf_scalar to)
{
   if (lf_scalar_bits(value.type) != lf_scalar_bits(to))
      lf_unsupported(l->ctx, "reading %u-bit data as %u-bit data is not supported",
                     lf_scalar_bits(value.type), lf_scalar_bits(to));
   return value.type == to ? value.id : lf_op(l, SpvOpBitcast, to, value.id);
}

uint32_t
lf_extend_sign(struct lf_lowering *l, struct lf_scalar_value value)
{
   if (!value.odd_width)
      return value.id;

   const uint32_t spare = lf_uint(l, lf_scalar_bits(value.type) - value.odd_width);
   const uint32_t raised = lf_op(l, SpvOpShiftLeftLogical, value.type, value.id, spare);
   return lf_op(l, SpvOpShiftRightArithmetic, value.type, raised, spare);
}

struct lf_scalar_value
lf_narrow(struct lf_lowering *l, struct lf_scalar_value value)
{
   if (value.odd_width)
      value.id = lf_op(l, SpvOpBitwiseAnd, value.type, value.id,
                       lf_constant(l, value.type, (1ull << value.odd_width) - 1));
   return value;
}

void
lf_split_words(struct lf_lowering *l, uint32_t id, uint32_t words[2])
{
   const uint32_t pair = lf_spv_value(&l->b, SpvOpBitcast, lf_vector_type(l, LF_I32, 2), &id, 1);
   for (uint32_t i = 0; i < 2; i++)
      words[i] = lf_op(l, SpvOpCompositeExtract, LF_I32, pair, i);
}

uint32_t
lf_join_words(struct lf_lowering *l, enum lf_scalar type, uint32_t low, uint32_t high)
{
   return lf_op(l, SpvOpBitcast, type, lf_vector(l, lf_type(l, LF_I32), LF_WORDS(low, high)));
}

uint32_t
lf_from_stored(struct lf_lowering *l, uint32_t id, enum lf_dxil_numbers numbers, enum lf_scalar to)
{
   const enum lf_scalar word = lf_is_float(to) ? LF_F32 : LF_I32;
   if (lf_scalar_bits(to) == 64)
      lf_unsupported(l->ctx, "64-bit texels and stage variables are not supported");

   if (lf_numbers_type(l, numbers) != lf_type(l, word))
      id = lf_op(l, SpvOpBitcast, word, id);
   if (to == LF_BOOL)
      return lf_op(l, SpvOpINotEqual, LF_BOOL, id, lf_uint(l, 0));
   return to == word ? id : lf_op(l, lf_is_float(to) ? SpvOpFConvert : SpvOpUConvert, to, id);
}

uint32_t
lf_to_stored(struct lf_lowering *l, struct lf_scalar_value value, enum lf_dxil_numbers numbers)
{
   const enum lf_scalar word = lf_is_float(value.type) ? LF_F32 : LF_I32;
   uint32_t id = value.id;
   if (lf_scalar_bits(value.type) == 64)
      lf_unsupported(l->ctx, "64-bit texels and stage variables are not supported");

   if (value.type == LF_BOOL)
      id = lf_op(l, SpvOpSelect, LF_I32, id, lf_uint(l, 1), lf_uint(l, 0));
   else if (value.type == LF_F16)
      id = lf_op(l, SpvOpFConvert, word, id);
   else if (value.type != word)
      id = lf_op(l, numbers == LF_NUMBERS_SIGNED ? SpvOpSConvert : SpvOpUConvert, word, id);

   const uint32_t stored = lf_numbers_type(l, numbers);
   return stored == lf_type(l, word) ? id : lf_spv_value(&l->b, SpvOpBitcast, stored, &id, 1);
}

uint32_t
lf_arithmetic(struct lf_lowering *l, SpvOp op, enum lf_scalar scalar, uint32_t left, uint32_t right)
{
   const uint32_t id = lf_op(l, op, scalar, left, right);
   if (l->instruction->is_precise && lf_is_float(scalar)) {
      lf_spv_decorate(&l->b, id, LF_WORDS(SpvDecorationNoContraction));
      l->has_precise[scalar] = true;
   }
   return id;
}

struct lf_lowered *
lf_entry(struct lf_lowering *l, uint32_t value)
{
   if (value < l->ir->values.count)
      return &l->globals[value];
   if (value >= lf_ir_num_values(l->ir))
      lf_malformed(l->ctx, "the bitcode uses value %u, which it does not define", value);
   return &l->values[value - l->ir->values.count];
}

static struct lf_scalar_value
lower_number(struct lf_lowering *l, const struct lf_ir_value *source, const struct lf_ir_type *type,
             uint64_t bits)
{
   const uint32_t id = source->kind == LF_IR_UNDEF && !lf_ir_odd_width(type)
                          ? lf_spv_undef(&l->b, lf_type(l, type->scalar))
                          : lf_constant(l, type->scalar, bits);
   return (struct lf_scalar_value){type->scalar, id, lf_ir_odd_width(type)};
}

static void
lower_constant(struct lf_lowering *l, uint32_t value, struct lf_lowered *out)
{
   const struct lf_ir_value *source = lf_ir_value(l->ir, value);

   if (source->kind == LF_IR_GLOBAL || source->type->kind == LF_IR_POINTER) {
      out->pointer = lf_constant_pointer(l, value);
      out->kind = LF_LOWERED_POINTER;
   } else if (source->type->has_pointers || lf_is_handle_type(l, source->type)) {
      out->handle = lf_null_handle();
      out->kind = LF_LOWERED_HANDLE;
   } else if (lf_ir_is_number(source)) {
      out->scalar = lower_number(l, source, source->type, source->bits);
      out->kind = LF_LOWERED_SCALAR;
   } else if (source->type->kind == LF_IR_INTEGER && !source->type->scalar) {
      refuse_width(l, source->type);
   } else {
      const uint64_t *bits = lf_constant_leaves(l, value, source->type);
      out->num_members = source->type->num_leaves;
      out->members = lf_new(l->ctx, struct lf_scalar_value, out->num_members);
      for (uint32_t i = 0, offset; i < out->num_members; i++)
         out->members[i] =
            lower_number(l, source, lf_ir_leaf(l->ir, source->type, i, &offset), bits[i]);
      out->is_nested = out->num_members != source->type->count;
      out->kind = LF_LOWERED_STRUCT;
   }
}

const struct lf_lowered *
lf_get_any(struct lf_lowering *l, uint32_t value)
{
   struct lf_lowered *lowered = lf_entry(l, value);
   if (lowered->kind != LF_LOWERED_NOT_YET)
      return lowered;
   if (lf_ir_value(l->ir, value)->kind == LF_IR_RESULT)
      lf_malformed(l->ctx, "value %u of the bitcode is used where it is not defined", value);
   lower_constant(l, value, lowered);
   return lowered;
}

const struct lf_lowered *
lf_get(struct lf_lowering *l, uint32_t value, enum lf_lowered_kind kind)
{
   const struct lf_lowered *lowered = lf_get_any(l, value);
   if (lowered->kind != kind)
      lf_malformed(l->ctx, "value %u of the bitcode is used as something that it is not", value);
   return lowered;
}

struct lf_scalar_value
lf_get_scalar(struct lf_lowering *l, uint32_t value, enum lf_scalar type)
{
   const struct lf_lowered *lowered = lf_get_any(l, value);
   struct lf_scalar_value scalar = {0};

   if (lowered->kind == LF_LOWERED_SCALAR)
      scalar = lowered->scalar;
   else if (lowered->kind == LF_LOWERED_STRUCT && l->component < lowered->num_members)
      scalar = lowered->members[l->component];

   if (!scalar.id || (type != LF_NOT_SCALAR && scalar.type != type))
      lf_malformed(l->ctx, "value %u of the bitcode does not have the type that its use needs",
                   value);
   return scalar;
}

struct lf_lowered *
lf_result(struct lf_lowering *l, enum lf_lowered_kind kind)
{
   if (l->instruction->result == LF_IR_NO_RESULT)
      lf_malformed(l->ctx, "an instruction of the bitcode that gives a value has the type void");

   struct lf_lowered *result = lf_entry(l, l->instruction->result);
   result->kind = kind;
   return result;
}

struct lf_scalar_value *
lf_result_members(struct lf_lowering *l, uint32_t count)
{
   struct lf_lowered *result = lf_result(l, LF_LOWERED_STRUCT);
   if (!result->members) {
      lf_count_values(l, count);
      result->members = lf_new(l->ctx, struct lf_scalar_value, count);
      result->num_members = count;
   }
   return result->members;
}

void
lf_set_scalar(struct lf_lowering *l, struct lf_scalar_value value)
{
   if (l->component == LF_WHOLE_VALUE)
      lf_result(l, LF_LOWERED_SCALAR)->scalar = value;
   else
      lf_result_members(l, LF_MAX_MEMBERS)[l->component] = value;
}

void
lf_set_result(struct lf_lowering *l, enum lf_scalar type, uint32_t id)
{
   lf_set_scalar(l, (struct lf_scalar_value){type, id});
}

void
lf_set_member(struct lf_lowering *l, uint32_t member, enum lf_scalar type, uint32_t id)
{
   lf_result_members(l, LF_MAX_MEMBERS)[member] = (struct lf_scalar_value){type, id};
}

void
lf_complete_result(struct lf_lowering *l)
{
   const struct lf_ir_type *type = l->instruction->type;
   if (l->instruction->result == LF_IR_NO_RESULT)
      return;

   if (type->kind != LF_IR_STRUCT) {
      const enum lf_scalar scalar = lf_scalar_of(l, type);
      if (lf_entry(l, l->instruction->result)->kind == LF_LOWERED_NOT_YET)
         lf_set_result(l, scalar, lf_constant(l, scalar, 0));
      return;
   }

   struct lf_scalar_value *members = lf_result_members(l, LF_MAX_MEMBERS);
   const uint32_t count = LF_MIN(type->count, LF_MAX_MEMBERS);
   lf_result(l, LF_LOWERED_STRUCT)->num_members = count;
   for (uint32_t i = 0; i < count; i++) {
      const enum lf_scalar scalar = lf_scalar_of(l, lf_ir_type(l->ir, type->parts[i]));
      if (!members[i].id)
         members[i] = (struct lf_scalar_value){scalar, lf_constant(l, scalar, 0)};
   }
}

bool
lf_is_member_used(struct lf_lowering *l, uint32_t member)
{
   return lf_entry(l, l->instruction->result)->members_used >> member & 1;
}

void
lf_count_values(struct lf_lowering *l, uint32_t count)
{
   if (count > MAX_INLINED_VALUES - l->num_inlined_values)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "with its calls inlined, the shader has more than %u values",
              MAX_INLINED_VALUES);
   l->num_inlined_values += count;
}
