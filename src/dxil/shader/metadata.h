/* SPDX-License-Identifier: MIT */

/* Reading the lists of DXIL's metadata. */

#ifndef LF_DXIL_SHADER_METADATA_H
#define LF_DXIL_SHADER_METADATA_H

#include "dxil/bitcode/ir.h"

typedef const struct lf_ir_metadata *lf_node;

static inline uint64_t
lf_node_number(const struct lf_ir_module *m, lf_node list, uint32_t index)
{
   const lf_node node = lf_ir_child(m, list, index);
   if (!node->is_value)
      lf_malformed(m->ctx, "the metadata lacks a number that DXIL requires");
   return lf_ir_number(m, node->value);
}

static inline const char *
lf_node_string(const struct lf_ir_module *m, lf_node list, uint32_t index)
{
   const lf_node node = lf_ir_child(m, list, index);
   return node->string ? node->string : "";
}

/* In a list of tags and values: the tag's value, or an empty list. */
static inline lf_node
lf_tagged_node(const struct lf_ir_module *m, lf_node list, uint32_t tag)
{
   uint32_t i = 0;
   while (i + 1 < list->num_children && lf_node_number(m, list, i) != tag)
      i += 2;
   return lf_ir_child(m, list, i + 1);
}

static inline uint64_t
lf_tagged_number(const struct lf_ir_module *m, lf_node list, uint32_t tag)
{
   const lf_node node = lf_tagged_node(m, list, tag);
   return node->is_value ? lf_ir_number(m, node->value) : 0;
}

#endif
