/* SPDX-License-Identifier: MIT */

/* Building JSON with json-c, and looking into it. */

#ifndef LF_LAB_IO_JSON_H
#define LF_LAB_IO_JSON_H

#include <json.h>

#include "base/bytes.h"

/* An empty object that lasts as long as the context. */
json_object *json_create(struct lf_context *ctx);

/* The same, but it starts with its format and version. */
json_object *json_document(struct lf_context *ctx, const char *format, int version);

/* Each adds to an object, or with a `key` of NULL to an array. */
json_object *json_add_object(json_object *parent, const char *key);
json_object *json_add_array(json_object *parent, const char *key);
void json_add_number(json_object *parent, const char *key, int64_t number);
void json_add_real(json_object *parent, const char *key, double number);   /* null unless finite */
void json_add_amount(json_object *parent, const char *key, double number); /* whole if it can be */
void json_add_null(json_object *parent, const char *key);
void json_add_bool(json_object *parent, const char *key, bool value);

/* Bytes that are not UTF-8 become question marks. */
void json_add_string(json_object *parent, const char *key, const char *text);

/* A missing member reads as NULL, 0 or an empty array. */
static inline json_object *
json_member(const json_object *object, const char *key)
{
   return json_object_object_get(object, key);
}

static inline bool
json_is_number(const json_object *value)
{
   return json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
}

const char *json_string(const json_object *object, const char *key);
int64_t json_number(const json_object *object, const char *key);
size_t json_count(const json_object *object, const char *key);
json_object *json_item(const json_object *object, const char *key, size_t index);

struct lf_bytes json_text(struct lf_context *ctx, json_object *document, bool is_laid_out);

/* Has the value, which may be NULL, freed with the context. */
json_object *json_own(struct lf_context *ctx, json_object *value);

/* Adds a value that is also owned elsewhere. */
void json_add_shared(json_object *parent, const char *key, json_object *value);

/* Replaces the bytes that are not UTF-8. */
char *as_utf8(char *text);

#endif
