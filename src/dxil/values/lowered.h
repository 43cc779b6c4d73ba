/* SPDX-License-Identifier: MIT */

/* What an LLVM value becomes. Only scalars become SPIR-V values, and every integer is unsigned
 * there, as LLVM's have no sign. What a struct, a pointer or a handle stands for is remembered,
 * and is looked up again at each use.
 */

#ifndef LF_DXIL_VALUES_LOWERED_H
#define LF_DXIL_VALUES_LOWERED_H

#include "dxil/shader/resources.h"
#include "spirv/emit/idioms.h"

#define LF_MAX_MEMBERS 8 /* of the struct that an operation gives */
#define LF_ALL_MEMBERS UINT8_MAX

struct lf_scalar_value {
   enum lf_scalar type;
   uint32_t id;
   uint8_t odd_width; /* of an integer that is narrower than `type`, whose other bits are 0 */
};

/* A variable, as a flat array of scalars of one size, or a library's resource. */
struct lf_memory {
   uint32_t variable;
   SpvStorageClass storage;
   enum lf_scalar element;
   uint32_t length;  /* in elements */
   uint32_t granule; /* the bytes that pointers into it count in: an element, or a part of one */
   const struct lf_dxil_resource *resource; /* if it is a library's resource, and no variable */

   /* The handles that are stored in it are in a second variable: see interface/handles.c. */
   struct lf_choice *choice;
   uint32_t handles;
};

/* It points at the sum of the three. The ids may be 0. */
struct lf_pointer {
   struct lf_memory *memory;
   uint32_t index;
   uint32_t offset;    /* a number */
   uint32_t offset_id; /* takes its place after a phi */
};

/* The resources that can reach a phi, a select or a variable: see interface/handles.c. */
struct lf_choice {
   lf_u32_vec resources;                     /* their numbers, or one that stands for the heap */
   const struct lf_dxil_resource *heap_kind; /* if all its handles to a heap are of one kind */
   bool is_read;
};

struct lf_handle {
   struct lf_binding *binding; /* NULL for one from a heap, until it is annotated */
   uint32_t index;             /* the id of the index into an array of descriptors, or 0 */
   bool is_non_uniform;
   bool is_from_loop; /* so lanes that leave that in different rounds may have different ones */

   /* In place of a binding, where the resource is known only at run time. */
   bool is_annotated;
   uint32_t which; /* the id of the resource's number */
   const struct lf_choice *choice;
   const struct lf_dxil_resource *kind; /* as which it reads the heap, or NULL */
};

enum lf_lowered_kind {
   LF_LOWERED_NOT_YET,
   LF_LOWERED_SCALAR,
   LF_LOWERED_STRUCT, /* or a vector, or any aggregate: a list of scalars */
   LF_LOWERED_POINTER,
   LF_LOWERED_HANDLE,
   LF_LOWERED_QUERY,
};

struct lf_lowered {
   enum lf_lowered_kind kind;
   uint8_t members_used; /* a bit for each member of a struct that is extracted */
   bool escapes;         /* a ray query that is used as a number */
   union {
      struct lf_scalar_value scalar;
      struct {
         struct lf_scalar_value *members;
         uint32_t num_members;
         const struct lf_ir_type *nested_type; /* if its members are not that type's own */
      };
      struct lf_pointer pointer;
      struct lf_handle handle;
      struct {
         uint32_t variable, flags;
      } query;
   };
};

#endif
