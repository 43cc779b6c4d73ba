/* SPDX-License-Identifier: MIT */

#include "dxil/interface/side_tables.h"

#define ENTRY_WORDS 2

/* A list of those that are declared. */
struct lf_side_tables {
   uint32_t set, binding, variable;
   struct lf_side_tables *next;
};

static uint32_t
variable_of(struct lf_lowering *l, const struct lf_side_table *table)
{
   struct lf_emitter *e = l->e;

   for (const struct lf_side_tables *known = l->side_tables; known; known = known->next) {
      lf_spend(l->ctx, 1);
      if (known->set == table->set && known->binding == table->binding)
         return known->variable;
   }

   const uint32_t type = lf_spv_block_type(&e->b, lf_vector_type(e, LF_I32, ENTRY_WORDS),
                                           ENTRY_WORDS * sizeof(uint32_t), 0);
   const struct lf_side_tables entry = {table->set, table->binding,
                                        lf_declare(e, SpvStorageClassStorageBuffer, type),
                                        l->side_tables};
   lf_spv_name(&e->b, entry.variable, "side_table");
   lf_decorate(e, entry.variable, SpvDecorationDescriptorSet, table->set);
   lf_decorate(e, entry.variable, SpvDecorationBinding, table->binding);
   lf_decorate(e, entry.variable, SpvDecorationNonWritable);
   l->side_tables = lf_copy(l->ctx, &entry, sizeof(entry));
   return entry.variable;
}

uint32_t
lf_load_entry(struct lf_lowering *l, const struct lf_side_table *table, uint32_t index)
{
   struct lf_emitter *e = l->e;
   const uint32_t variable = variable_of(l, table), type = lf_vector_type(e, LF_I32, ENTRY_WORDS);
   const uint32_t first =
      lf_op(e, SpvOpIMul, LF_I32, index ? index : lf_uint(e, 0), lf_uint(e, table->stride));
   const uint32_t entry = lf_op(e, SpvOpIAdd, LF_I32, first, lf_uint(e, table->offset));

   return lf_value(
      e, SpvOpLoad, type,
      lf_access(e, SpvStorageClassStorageBuffer, type, variable, lf_uint(e, 0), entry));
}

struct lf_view_range
lf_load_range(struct lf_lowering *l, const struct lf_side_table *table, uint32_t index)
{
   const uint32_t entry = lf_load_entry(l, table, index);
   const uint32_t start = lf_op(l->e, SpvOpCompositeExtract, LF_I32, entry, 0);
   return (struct lf_view_range){start, lf_op(l->e, SpvOpCompositeExtract, LF_I32, entry, 1)};
}

uint32_t
lf_index_in_range(struct lf_emitter *e, struct lf_view_range range, uint32_t index,
                  uint32_t outside)
{
   return lf_op(e, SpvOpSelect, LF_I32, lf_op(e, SpvOpULessThan, LF_BOOL, index, range.length),
                lf_op(e, SpvOpIAdd, LF_I32, index, range.start), lf_uint(e, outside));
}
