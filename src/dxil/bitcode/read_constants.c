/* SPDX-License-Identifier: MIT */

#include "dxil/bitcode/ir.h"

enum {
   CONSTANT_SET_TYPE = 1,
   CONSTANT_NULL = 2,
   CONSTANT_UNDEF = 3,
   CONSTANT_INTEGER = 4,
   CONSTANT_FLOAT = 6,
   CONSTANT_AGGREGATE = 7,
   CONSTANT_CAST = 11,
   CONSTANT_GEP = 12,
   CONSTANT_INBOUNDS_GEP = 20,
   CONSTANT_DATA = 22,
};

static const struct lf_ir_value any_result = {.kind = LF_IR_RESULT};

const struct lf_ir_value *
lf_ir_value(const struct lf_ir_module *m, uint64_t number)
{
   if (number < m->values.count)
      return &m->values.data[number];
   if (number >= lf_ir_num_values(m))
      lf_malformed(m->ctx, "the bitcode uses value %llu, which it does not define",
                   (unsigned long long)number);

   const uint32_t place = number - m->values.count;
   return place < m->body->values.count ? &m->body->values.data[place] : &any_result;
}

bool
lf_ir_is_number(const struct lf_ir_value *value)
{
   return (value->kind == LF_IR_NUMBER || value->kind == LF_IR_ZERO ||
           value->kind == LF_IR_UNDEF) &&
          value->type->scalar != LF_NOT_SCALAR;
}

uint64_t
lf_ir_number(const struct lf_ir_module *m, uint64_t value)
{
   if (!lf_ir_is_number(lf_ir_value(m, value)))
      lf_malformed(m->ctx, "value %llu of the bitcode must be a constant, and is not",
                   (unsigned long long)value);
   return lf_ir_value(m, value)->bits;
}

/* The sign is the lowest bit, and "minus zero" is the most negative number. */
static uint64_t
decode_signed(uint64_t code)
{
   return code == 1 ? 1ull << 63 : code & 1 ? -(code >> 1) : code >> 1;
}

static void
set_number(struct lf_ir_value *value, uint64_t bits)
{
   value->kind = LF_IR_NUMBER;
   value->bits = value->type->count < 64 ? bits & ((1ull << value->type->count) - 1) : bits;
}

/* From the bits of a half to those of the same number as a float. */
static uint32_t
widen(uint32_t half)
{
   const uint32_t sign = (half & 0x8000) << 16, exponent = half >> 10 & 0x1f;
   const uint32_t fraction = half & 0x3ff;
   if (exponent)
      return sign | (exponent == 0x1f ? 0xff : exponent - 15 + 127) << 23 | fraction << 13;

   const float denormal = (float)fraction * 0x1p-24f;
   uint32_t bits;
   memcpy(&bits, &denormal, sizeof(bits));
   return sign | bits;
}

/* Takes every `stride`th operand from `first` on. */
static void
set_parts(struct lf_ir_module *m, struct lf_ir_value *value, enum lf_ir_value_kind kind,
          const struct lf_bc_entry *record, uint32_t first, uint32_t stride)
{
   uint64_t *parts = lf_new(m->ctx, uint64_t, record->count);
   const bool widens = kind == LF_IR_DATA && value->type->leaf == LF_F32 && !value->type->scalar &&
                       lf_ir_type(m, value->type->parts[0])->is_widened;

   for (uint32_t i = first; i < record->count; i += stride)
      parts[value->num_parts++] = widens ? widen(record->operands[i]) : record->operands[i];
   value->kind = kind;
   value->parts = parts;
}

static struct lf_ir_value
read_constant(struct lf_ir_module *m, struct lf_bc_block *block, const struct lf_bc_entry *record,
              const struct lf_ir_type *type)
{
   struct lf_ir_value value = {.kind = LF_IR_OTHER_CONSTANT, .type = type};

   switch (record->code) {
   case CONSTANT_NULL:
      value.kind = LF_IR_ZERO;
      break;
   case CONSTANT_UNDEF:
      value.kind = LF_IR_UNDEF;
      break;
   case CONSTANT_INTEGER:
      set_number(&value, decode_signed(lf_bc_operand(block, record, 0)));
      break;
   case CONSTANT_FLOAT:
      set_number(&value, lf_bc_operand(block, record, 0));
      if (type->is_widened)
         value.bits = widen(value.bits);
      break;
   case CONSTANT_AGGREGATE:
      set_parts(m, &value, LF_IR_AGGREGATE, record, 0, 1);
      break;
   case CONSTANT_DATA:
      set_parts(m, &value, LF_IR_DATA, record, 0, 1);
      break;
   case CONSTANT_CAST:
      lf_bc_operand(block, record, 2);
      set_parts(m, &value, LF_IR_CONSTANT_CAST, record, 2, 1);
      break;
   case CONSTANT_GEP:
   case CONSTANT_INBOUNDS_GEP: {
      /* The type pointed to, which may be left out, and then pairs of a type and a value. */
      const uint32_t first = record->count % 2;
      const struct lf_ir_type *pointer = lf_ir_type(m, lf_bc_operand(block, record, first));
      if (pointer->kind == LF_IR_POINTER) {
         value.bits = pointer->parts[0];
         set_parts(m, &value, LF_IR_CONSTANT_GEP, record, first + 1, 2);
      }
      break;
   }
   default:
      break;
   }
   return value;
}

static void
add_to_body(struct lf_ir_module *m, struct lf_ir_value constant)
{
   while (m->body->values.count < m->body->num_values)
      lf_push(m->ctx, &m->body->values, any_result);
   lf_push(m->ctx, &m->body->values, constant);
   m->body->num_values++;
}

void
lf_ir_read_constants(struct lf_ir_module *m, struct lf_bc_block *block)
{
   static const struct lf_ir_type default_type = {LF_IR_INTEGER, LF_I32, 32, NULL, 1,
                                                  LF_I32,        4,      4,  4};
   const struct lf_ir_type *type = &default_type;

   for (struct lf_bc_entry record; lf_bc_next_record(block, &record);) {
      if (record.code == CONSTANT_SET_TYPE)
         type = lf_ir_type(m, lf_bc_operand(block, &record, 0));
      else if (m->body)
         add_to_body(m, read_constant(m, block, &record, type));
      else
         lf_push(m->ctx, &m->values, read_constant(m, block, &record, type));
   }
}
