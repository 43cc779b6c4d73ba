/* SPDX-License-Identifier: MIT */

#include "dxil/bitcode/ir.h"

enum {
   TYPE_COUNT = 1,
   TYPE_VOID = 2,
   TYPE_FLOAT = 3,
   TYPE_DOUBLE = 4,
   TYPE_INTEGER = 7,
   TYPE_POINTER = 8,
   TYPE_HALF = 10,
   TYPE_ARRAY = 11,
   TYPE_VECTOR = 12,
   TYPE_METADATA = 16,
   TYPE_ANONYMOUS_STRUCT = 18,
   TYPE_STRUCT_NAME = 19,
   TYPE_NAMED_STRUCT = 20,
   TYPE_FUNCTION = 21,
};

#define POINTER_SIZE 4

const struct lf_ir_type *
lf_ir_type(const struct lf_ir_module *m, uint64_t number)
{
   if (number >= m->types.count)
      lf_malformed(m->ctx, "the bitcode uses type %llu, which it does not define",
                   (unsigned long long)number);
   return &m->types.data[number];
}

static struct lf_ir_type
scalar_type(enum lf_ir_type_kind kind, uint64_t bits)
{
   struct lf_ir_type type = {.kind = kind, .count = bits, .num_leaves = 1};
   for (enum lf_scalar scalar = LF_BOOL; scalar <= LF_F64; scalar++) {
      if (lf_scalar_bits(scalar) == bits && lf_is_float(scalar) == (kind == LF_IR_FLOAT))
         type.scalar = type.leaf = scalar;
   }
   if (!type.scalar && bits && bits < 64)
      type.scalar = type.leaf = bits < 32 ? LF_I32 : LF_I64;
   if (type.scalar)
      type.size = type.alignment = type.smallest = (lf_scalar_bits(type.scalar) + 7) / 8;
   return type;
}

static const uint32_t *
read_parts(struct lf_bc_block *block, const struct lf_bc_entry *record, uint32_t first,
           uint32_t count)
{
   uint32_t *parts = lf_new(block->stream->ctx, uint32_t, count);
   for (uint32_t i = 0; i < count; i++)
      parts[i] = lf_bc_operand(block, record, first + i);
   return parts;
}

static uint32_t
align_size(uint64_t size, uint32_t alignment)
{
   alignment = LF_MAX(alignment, 1);
   return LF_MIN((size + alignment - 1) / alignment * alignment, UINT32_MAX);
}

static void
lay_out(struct lf_ir_module *m, struct lf_ir_type *type)
{
   const bool is_struct = type->kind == LF_IR_STRUCT;
   const uint32_t num_parts = is_struct ? type->count : 1;
   uint32_t *offsets = lf_new(m->ctx, uint32_t, num_parts);

   type->offsets = offsets;
   type->smallest = sizeof(uint64_t);
   for (uint32_t i = 0; i < num_parts; i++) {
      const struct lf_ir_type *part = lf_ir_type(m, type->parts[i]);
      offsets[i] = align_size(type->size, part->alignment);
      type->size = align_size(offsets[i] + (uint64_t)part->size * (is_struct ? 1 : type->count), 1);
      type->alignment = LF_MAX(type->alignment, part->alignment);
      type->smallest = LF_MIN(type->smallest, part->smallest);
      type->has_pointers |= part->has_pointers;
   }
   type->size = align_size(type->size, type->alignment);
}

/* Only a pointer may name a later type, so no type contains itself. */
static struct lf_ir_type
aggregate_type(struct lf_ir_module *m, enum lf_ir_type_kind kind, uint64_t count,
               const uint32_t *parts)
{
   struct lf_ir_type type = {.kind = kind, .count = LF_MIN(count, UINT32_MAX), .parts = parts};
   const bool is_struct = kind == LF_IR_STRUCT;

   for (uint32_t i = 0; i < (is_struct ? type.count : 1); i++) {
      const struct lf_ir_type *part = lf_ir_type(m, parts[i]);
      const uint64_t leaves =
         type.num_leaves + (uint64_t)part->num_leaves * (is_struct ? 1 : type.count);
      type.num_leaves = LF_MIN(leaves, UINT32_MAX);
      if (i == 0)
         type.leaf = part->leaf;
      else if (lf_scalar_bits(part->leaf) != lf_scalar_bits(type.leaf))
         type.leaf = LF_NOT_SCALAR;
   }
   if (!type.num_leaves)
      type.leaf = LF_NOT_SCALAR;
   lay_out(m, &type);
   return type;
}

const struct lf_ir_type *
lf_ir_leaf(const struct lf_ir_module *m, const struct lf_ir_type *type, uint32_t index,
           uint32_t *offset)
{
   for (*offset = 0; !type->scalar;) {
      const struct lf_ir_type *part = lf_ir_type(m, type->parts[0]);
      lf_spend(m->ctx, type->kind == LF_IR_STRUCT ? 2 * (uint64_t)type->count : 2);
      if (type->kind == LF_IR_STRUCT) {
         uint32_t member = 0;
         for (; index >= part->num_leaves; part = lf_ir_type(m, type->parts[++member]))
            index -= part->num_leaves;
         *offset += type->offsets[member];
      } else {
         *offset += index / part->num_leaves * part->size;
         index %= part->num_leaves;
      }
      type = part;
   }
   return type;
}

static struct lf_ir_type
read_type(struct lf_ir_module *m, struct lf_bc_block *block, const struct lf_bc_entry *record)
{
   switch (record->code) {
   case TYPE_VOID:
      return (struct lf_ir_type){.kind = LF_IR_VOID};
   case TYPE_METADATA:
      return (struct lf_ir_type){.kind = LF_IR_METADATA_TYPE};
   case TYPE_HALF: {
      struct lf_ir_type type = scalar_type(LF_IR_FLOAT, m->widens_halves ? 32 : 16);
      type.is_widened = m->widens_halves;
      return type;
   }
   case TYPE_FLOAT:
      return scalar_type(LF_IR_FLOAT, 32);
   case TYPE_DOUBLE:
      return scalar_type(LF_IR_FLOAT, 64);
   case TYPE_INTEGER:
      return scalar_type(LF_IR_INTEGER, lf_bc_operand(block, record, 0));
   case TYPE_POINTER:
      return (struct lf_ir_type){.kind = LF_IR_POINTER,
                                 .count = record->count > 1 ? record->operands[1] : 0,
                                 .parts = read_parts(block, record, 0, 1),
                                 .size = POINTER_SIZE,
                                 .alignment = POINTER_SIZE,
                                 .has_pointers = true};
   case TYPE_ARRAY:
   case TYPE_VECTOR:
      return aggregate_type(m, record->code == TYPE_ARRAY ? LF_IR_ARRAY : LF_IR_VECTOR,
                            lf_bc_operand(block, record, 0), read_parts(block, record, 1, 1));
   case TYPE_ANONYMOUS_STRUCT:
   case TYPE_NAMED_STRUCT:
      lf_bc_operand(block, record, 0);
      return aggregate_type(m, LF_IR_STRUCT, record->count - 1,
                            read_parts(block, record, 1, record->count - 1));
   case TYPE_FUNCTION:
      lf_bc_operand(block, record, 1);
      return (struct lf_ir_type){.kind = LF_IR_FUNCTION_TYPE,
                                 .count = record->count - 2,
                                 .parts = read_parts(block, record, 1, record->count - 1)};
   default:
      return (struct lf_ir_type){.kind = LF_IR_OTHER_TYPE};
   }
}

void
lf_ir_read_types(struct lf_ir_module *m, struct lf_bc_block *block)
{
   /* Values point into the table, so it must not move. */
   if (m->types.count)
      lf_malformed(m->ctx, "the bitcode has two tables of types");

   for (struct lf_bc_entry record; lf_bc_next_record(block, &record);) {
      if (record.code != TYPE_COUNT && record.code != TYPE_STRUCT_NAME)
         lf_push(m->ctx, &m->types, read_type(m, block, &record));
   }
}
