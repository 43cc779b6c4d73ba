/* SPDX-License-Identifier: MIT */

/* Reads the metadata on instructions: `precise`, and the hints on loops and branches. */

#include <string.h>

#include "dxil/bitcode/ir.h"
#include "leapfrog/plugin.h"

enum {
   HINT_BRANCH = 1,
   HINT_FLATTEN = 2,
};

/* The node names itself and its kind, and then lists numbers. */
static uint32_t
read_branch_hints(const struct lf_ir_module *m, const struct lf_ir_metadata *node)
{
   for (uint32_t i = 0; i < node->num_children; i++) {
      const struct lf_ir_metadata *hint = lf_ir_child(m, node, i);
      if (hint->is_value && lf_ir_number(m, hint->value) == HINT_BRANCH)
         return LF_BLOCK_DONT_FLATTEN;
      if (hint->is_value && lf_ir_number(m, hint->value) == HINT_FLATTEN)
         return LF_BLOCK_FLATTEN;
   }
   return 0;
}

static uint32_t
read_loop_hints(const struct lf_ir_module *m, const struct lf_ir_metadata *node)
{
   for (uint32_t i = 0; i < node->num_children; i++) {
      const char *name = lf_ir_child(m, lf_ir_child(m, node, i), 0)->string;
      if (name && !strcmp(name, "llvm.loop.unroll.disable"))
         return LF_BLOCK_DONT_UNROLL;
      if (name &&
          (!strcmp(name, "llvm.loop.unroll.full") || !strcmp(name, "llvm.loop.unroll.count")))
         return LF_BLOCK_UNROLL;
   }
   return 0;
}

/* A record is an instruction's number, and pairs of a kind and a node. */
void
lf_ir_read_attachments(struct lf_ir_module *m, struct lf_bc_block *block)
{
   for (struct lf_bc_entry record; lf_bc_next_record(block, &record);) {
      if (record.count % 2 == 0 || record.operands[0] >= m->body->instructions.count)
         continue;

      struct lf_ir_instruction *instruction = &m->body->instructions.data[record.operands[0]];
      for (uint32_t i = 1; i < record.count; i += 2) {
         const uint64_t kind = record.operands[i] + 1, node = record.operands[i + 1];
         if (kind == m->attachment_kinds[LF_IR_PRECISE])
            instruction->is_precise = true;
         else if (kind == m->attachment_kinds[LF_IR_BRANCH_HINTS] && node < m->metadata.count)
            instruction->hints |= read_branch_hints(m, &m->metadata.data[node]);
         else if (kind == m->attachment_kinds[LF_IR_LOOP_HINTS] && node < m->metadata.count)
            instruction->hints |= read_loop_hints(m, &m->metadata.data[node]);
      }
   }
}
