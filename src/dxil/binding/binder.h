/* SPDX-License-Identifier: MIT */

/* Where a resource lives. The lowering knows nothing of registers' bindings or of root
 * signatures: it asks a binder about each resource that a shader uses.
 *
 *    the lowering ── lf_resource_query ──▶ callback.c ──▶ rooted.c ──▶ registers.c
 *                 ◀── lf_resource_place ──  a layer may    the root      default or shifted
 *                                           change it      signatures    bindings, and the heaps
 */

#ifndef LF_DXIL_BINDING_BINDER_H
#define LF_DXIL_BINDING_BINDER_H

#include "dxil/shader/shader.h"

/* A resource is asked about once for each kind of descriptor that its uses need. */
struct lf_resource_query {
   const struct lf_dxil_resource *resource;
   enum lf_dxil_stage stage;
   enum lf_binding_kind kind; /* the descriptor that would serve */
   bool is_counter;           /* the query is about the resource's counter */
   bool is_in_heap;           /* the shader indexes a heap, so the resource has no register */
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
