/* SPDX-License-Identifier: MIT */

/* How Fossilize's JSON maps onto Vulkan's structures. generate_schema.py writes the tables. */

#ifndef LF_LAB_FOSSIL_SCHEMA_H
#define LF_LAB_FOSSIL_SCHEMA_H

#include <vulkan/vulkan.h>

#include "lab/fossil/archive.h"

enum lf_value_kind {
   LF_VALUE_INTEGER,
   LF_VALUE_FLOAT,
   LF_VALUE_STRING,
   LF_VALUE_BASE64, /* its length goes where an array's count does */
   LF_VALUE_HANDLE,
   LF_VALUE_STRUCT,
   LF_VALUE_LIST, /* a struct that is only an array, and is written as that */
};

enum lf_field_form {
   LF_FIELD_PLAIN,
   LF_FIELD_POINTER,
   LF_FIELD_ARRAY, /* a pointer, with a count */
   LF_FIELD_FIXED, /* an array inside the struct */
};

#define LF_NO_COUNT UINT16_MAX

struct lf_field {
   const char *key; /* NULL after the last */
   enum lf_field_form form;
   enum lf_value_kind kind;
   uint16_t offset, size; /* the size is of one value */
   uint16_t count;        /* the offset of an array's, or the length of a fixed one */
   const struct lf_schema *schema;
   enum lf_fossil_tag tag; /* of a handle */
};

#define LF_NO_TYPE VK_STRUCTURE_TYPE_APPLICATION_INFO

struct lf_schema {
   VkStructureType type;
   size_t size;
   const struct lf_field *fields;
};

/* A kind of entry. Its JSON has the key, and under that the entry's hash. */
struct lf_fossil_kind {
   enum lf_fossil_tag tag;
   const char *key;
   const struct lf_schema *schema;
};

/* An extension's features that are recorded. Each field is a flag, in the structure's order. */
struct lf_fossil_features {
   const char *extension;
   const struct lf_schema *schema;
};

/* Each ends with a NULL. */
extern const struct lf_fossil_kind lf_fossil_kinds[];
extern const struct lf_schema *const lf_fossil_chained[]; /* what a pNext may lead to */
extern const struct lf_fossil_features lf_fossil_features[];

/* Of VK_EXT_descriptor_heap and VK_KHR_maintenance5, which our oldest headers lack. */
#define LF_HEAP_MAPPINGS  1000135006
#define LF_CREATE_FLAGS_2 1000470005
struct lf_create_flags_2 {
   VkStructureType sType;
   const void *pNext;
   uint64_t flags;
};

#endif
