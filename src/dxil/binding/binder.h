/* SPDX-License-Identifier: MIT */

/* Where a resource lives. The lowering knows nothing of registers' bindings or of root
 * signatures: it asks a binder about each resource that a shader uses.
 *
 *    the lowering ── lf_resource_query ──▶ rooted.c ──▶ registers.c
 *                 ◀── lf_resource_place ──  the root      default or shifted bindings,
 *                                           signatures    and the heaps
 */

#ifndef LF_DXIL_BINDING_BINDER_H
#define LF_DXIL_BINDING_BINDER_H

#include "dxil/shader/shader.h"

enum lf_dxil_source {
   LF_SOURCE_BINDING,   /* a binding of its own */
   LF_SOURCE_HEAP,      /* the heap, at an index that the shader computes */
   LF_SOURCE_TABLE,     /* the heap too, from an index among the root arguments on */
   LF_SOURCE_CONSTANTS, /* its content is among the root arguments */
   LF_SOURCE_ADDRESS,   /* its address is */
};

/* A resource is asked about once for each kind of descriptor that its uses need. */
struct lf_resource_query {
   const struct lf_dxil_resource *resource;
   enum lf_dxil_stage stage;
   enum lf_binding_kind kind; /* the descriptor that would serve */
   bool is_counter;           /* the query is about the resource's counter */
   bool is_in_heap;           /* the shader indexes a heap, so the resource has no register */
};

struct lf_resource_place {
   enum lf_dxil_source source; /* the same in all answers about one resource */

   /* The lowering takes the kind that it asked for, and root constants or a root descriptor where
    * the source says so. It refuses any other, such as texels for a raw buffer.
    */
   enum lf_binding_kind kind;

   /* Of a descriptor. The shader's index is ignored unless the binding is an array. */
   uint32_t set, binding;
   bool is_array;
   uint32_t length; /* of that array, or 0 if it is unbounded */

   /* Of a root argument. A local one is in the shader record. */
   bool is_local;
   uint32_t first_word, num_words;
   uint32_t table_offset; /* from the start of the table to the resource's first descriptor */
};

struct lf_binder {
   /* Fails with the cause if the resource has no place. */
   struct lf_resource_place (*place)(const struct lf_binder *binder, struct lf_context *ctx,
                                     const struct lf_resource_query *query);

   uint32_t num_root_words, num_local_root_words;

   /* Names the options that can give two resources one binding, such as "the shifts". The lowering
    * then checks the bindings that it declares. NULL if no check is wanted.
    */
   const char *fallible_options;
};

#endif
