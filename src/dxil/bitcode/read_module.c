/* SPDX-License-Identifier: MIT */

/* Reads a module's globals, metadata and names. Bodies are only located. */

#include <string.h>

#include "dxil/bitcode/ir.h"

enum {
   MODULE_VERSION = 1,
   MODULE_TRIPLE = 2,
   MODULE_GLOBAL = 7,
   MODULE_FUNCTION = 8,
   MODULE_OLD_ALIAS = 9,
   MODULE_ALIAS = 14,
};

enum {
   METADATA_STRING = 1,
   METADATA_VALUE = 2,
   METADATA_NODE = 3,
   METADATA_NAME = 4,
   METADATA_DISTINCT_NODE = 5,
   METADATA_KIND = 6,
   METADATA_NAMED_NODE = 10,
};

#define SYMBOL_OF_VALUE 1

struct attribute_group {
   uint64_t id;
   uint32_t flags;
};

struct reader {
   struct lf_ir_module m;
   lf_u32_vec definitions; /* the functions that have bodies, in order */
   uint32_t num_bodies;
   LF_VEC(struct attribute_group) groups;
   lf_u32_vec attribute_lists; /* what each says, as lf_ir_attribute flags */
};

static struct lf_ir_metadata
read_children(struct lf_context *ctx, const struct lf_bc_entry *record, uint32_t bias)
{
   uint32_t *children = lf_new(ctx, uint32_t, record->count);
   for (uint32_t i = 0; i < record->count; i++)
      children[i] = record->operands[i] + bias;
   return (struct lf_ir_metadata){.num_children = record->count, .children = children};
}

const struct lf_ir_metadata *
lf_ir_child(const struct lf_ir_module *m, const struct lf_ir_metadata *node, uint32_t index)
{
   static const struct lf_ir_metadata nothing;

   /* Any number of nodes may share a long one. */
   lf_spend(m->ctx, 4);
   if (index >= node->num_children || !node->children[index])
      return &nothing;
   if (node->children[index] > m->metadata.count)
      lf_malformed(m->ctx, "the metadata names node %u, which it does not define",
                   node->children[index] - 1);
   return &m->metadata.data[node->children[index] - 1];
}

static void
read_attachment_kind(struct lf_ir_module *m, const char *name, uint64_t number)
{
   static const char *const names[] = {
      [LF_IR_PRECISE] = "dx.precise",
      [LF_IR_BRANCH_HINTS] = "dx.controlflow.hints",
      [LF_IR_LOOP_HINTS] = "llvm.loop",
   };
   for (size_t i = 0; i < LF_ARRAY_SIZE(names); i++) {
      if (!strcmp(names[i], name))
         m->attachment_kinds[i] = number + 1;
   }
}

static void
read_metadata(struct lf_ir_module *m, struct lf_bc_block *block)
{
   const char *name = "";

   for (struct lf_bc_entry record; lf_bc_next_record(block, &record);) {
      struct lf_ir_metadata node = {0};

      switch (record.code) {
      case METADATA_NAME:
         name = lf_bc_string(block, &record, 0);
         continue;
      case METADATA_NAMED_NODE:
         lf_push(m->ctx, &m->named_metadata,
                 (struct lf_ir_named_metadata){name, read_children(m->ctx, &record, 1)});
         continue;
      case METADATA_KIND:
         read_attachment_kind(m, lf_bc_string(block, &record, 1), lf_bc_operand(block, &record, 0));
         continue;
      case METADATA_STRING:
         node.string = lf_bc_string(block, &record, 0);
         break;
      case METADATA_VALUE:
         node.is_value = true;
         node.value = lf_bc_operand(block, &record, 1);
         break;
      case METADATA_NODE:
      case METADATA_DISTINCT_NODE:
         node = read_children(m->ctx, &record, 0);
         break;
      default:
         /* Debug information, which only takes up a number. */
         break;
      }
      lf_push(m->ctx, &m->metadata, node);
   }
}

static void
read_symbols(struct lf_ir_module *m, struct lf_bc_block *block)
{
   for (struct lf_bc_entry record; lf_bc_next_record(block, &record);) {
      if (record.code == SYMBOL_OF_VALUE && lf_bc_operand(block, &record, 0) < m->values.count)
         m->values.data[record.operands[0]].name = lf_bc_string(block, &record, 1);
   }
}

/* Windows has no memmem(). */
static bool
contains(const char *text, size_t size, const char *part, size_t part_size)
{
   for (size_t at = 0; at + part_size <= size; at++) {
      if (!memcmp(text + at, part, part_size))
         return true;
   }
   return false;
}

/* In a group's record, an attribute with a value is two strings that end in 0. */
static void
read_attribute_groups(struct reader *r, struct lf_bc_block *block)
{
#define ATTRIBUTE(text, flag)  \
   {                           \
      text, sizeof(text), flag \
   }
   static const struct {
      const char *text;
      size_t size;
      uint32_t flag;
   } known[] = {
      ATTRIBUTE("waveops-include-helper-lanes", LF_IR_WAVES_INCLUDE_HELPERS),
      ATTRIBUTE("fp32-denorm-mode\0preserve", LF_IR_KEEPS_DENORMALS),
      ATTRIBUTE("fp32-denorm-mode\0ftz", LF_IR_FLUSHES_DENORMALS),
   };
#undef ATTRIBUTE

   for (struct lf_bc_entry record; lf_bc_next_record(block, &record);) {
      const char *text = lf_bc_string(block, &record, 0);
      struct attribute_group group = {lf_bc_operand(block, &record, 0), 0};
      for (size_t i = 0; i < LF_ARRAY_SIZE(known); i++)
         group.flags |=
            contains(text, record.count, known[i].text, known[i].size) ? known[i].flag : 0;
      if (group.flags)
         lf_push(r->m.ctx, &r->groups, group);
   }
}

static void
read_attribute_lists(struct reader *r, struct lf_bc_block *block)
{
   for (struct lf_bc_entry record; lf_bc_next_record(block, &record);) {
      uint32_t flags = 0;
      lf_spend(r->m.ctx, (uint64_t)record.count * r->groups.count);
      for (uint32_t i = 0; i < record.count; i++) {
         for (uint32_t k = 0; k < r->groups.count; k++)
            flags |= r->groups.data[k].id == record.operands[i] ? r->groups.data[k].flags : 0;
      }
      lf_push(r->m.ctx, &r->attribute_lists, flags);
   }
}

static void
read_block(struct reader *r, struct lf_bc_block *block)
{
   struct lf_ir_module *m = &r->m;

   if (block->kind == LF_IR_BLOCK_TYPES) {
      lf_ir_read_types(m, block);
   } else if (block->kind == LF_IR_BLOCK_CONSTANTS) {
      lf_ir_read_constants(m, block);
   } else if (block->kind == LF_IR_BLOCK_METADATA) {
      read_metadata(m, block);
   } else if (block->kind == LF_IR_BLOCK_SYMBOLS) {
      read_symbols(m, block);
   } else if (block->kind == LF_IR_BLOCK_ATTRIBUTE_GROUPS) {
      read_attribute_groups(r, block);
   } else if (block->kind == LF_IR_BLOCK_ATTRIBUTES) {
      read_attribute_lists(r, block);
   } else if (block->kind == LF_IR_BLOCK_FUNCTION) {
      if (r->num_bodies == r->definitions.count)
         lf_malformed(m->ctx, "the bitcode has more bodies than functions");
      struct lf_ir_body *body = lf_new(m->ctx, struct lf_ir_body, 1);
      body->source = *block;
      body->function = r->definitions.data[r->num_bodies++];
      m->values.data[body->function].body = body;
   }
}

static void
read_global(struct reader *r, struct lf_bc_block *block, const struct lf_bc_entry *record)
{
   struct lf_ir_module *m = &r->m;
   const uint64_t third = lf_bc_operand(block, record, 2), flags = record->operands[1];
   struct lf_ir_value value = {.type = lf_ir_type(m, record->operands[0]), .name = ""};

   /* Older writers give the pointer's type where newer ones give the pointee's. */
   if (record->code == MODULE_GLOBAL && (flags & 2)) {
      value.address_space = flags >> 2;
   } else if (value.type->kind == LF_IR_POINTER) {
      value.address_space = value.type->count;
      value.type = lf_ir_type(m, value.type->parts[0]);
   }

   if (record->code == MODULE_GLOBAL) {
      value.kind = LF_IR_GLOBAL;
      value.bits = third;
   } else {
      value.kind = LF_IR_FUNCTION;
      if (value.type->kind != LF_IR_FUNCTION_TYPE)
         lf_malformed(m->ctx, "a function of the bitcode does not have a function's type");
      if (lf_bc_operand(block, record, 4) - 1 < r->attribute_lists.count)
         value.attributes = r->attribute_lists.data[record->operands[4] - 1];
      if (!third)
         lf_push(m->ctx, &r->definitions, m->values.count);
   }
   lf_push(m->ctx, &m->values, value);
}

static void
read_record(struct reader *r, struct lf_bc_block *block, const struct lf_bc_entry *record)
{
   struct lf_context *ctx = r->m.ctx;

   if (record->code == MODULE_GLOBAL || record->code == MODULE_FUNCTION) {
      read_global(r, block, record);
   } else if (record->code == MODULE_VERSION && lf_bc_operand(block, record, 0) != 1) {
      lf_unsupported(ctx, "this is LLVM bitcode, but not that of LLVM 3.7, which DXIL is");
   } else if (record->code == MODULE_TRIPLE &&
              strncmp(lf_bc_string(block, record, 0), "dxil", 4) != 0) {
      lf_unsupported(ctx, "this is LLVM bitcode for %s, not DXIL", lf_bc_string(block, record, 0));
   } else if (record->code == MODULE_ALIAS || record->code == MODULE_OLD_ALIAS) {
      lf_malformed(ctx, "the bitcode has an alias, which DXIL does not allow");
   }
}

static struct lf_ir_module
read_module(struct lf_context *ctx, struct lf_bytes bitcode, bool widens_halves)
{
   struct reader r = {.m = {.ctx = ctx, .widens_halves = widens_halves}};
   struct lf_bc_block block = lf_bc_open(ctx, bitcode, LF_IR_BLOCK_MODULE);

   for (struct lf_bc_entry entry; lf_bc_next(&block, &entry);) {
      if (entry.is_block)
         read_block(&r, &entry.block);
      else
         read_record(&r, &block, &entry);
   }
   return r.m;
}

struct lf_ir_module
lf_ir_read_module(struct lf_context *ctx, struct lf_bytes bitcode)
{
   return read_module(ctx, bitcode, false);
}

struct lf_ir_module
lf_ir_read_widened(struct lf_context *ctx, struct lf_bytes bitcode)
{
   return read_module(ctx, bitcode, true);
}
