/* SPDX-License-Identifier: MIT */

#include "lab/saved/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void
refuse_field(const struct place *at, json_object *value, const char *key, const char *wanted)
{
   if (!value)
      lf_malformed(at->ctx, "%s lacks a \"%s\"", at->name, key);
   lf_malformed(at->ctx, "in %s, \"%s\" is %.40s, which is not %s", at->name, key,
                json_object_to_json_string(value), wanted);
}

const char *
as_text(const struct place *at, json_object *value, const char *key)
{
   if (!json_object_is_type(value, json_type_string))
      refuse_field(at, value, key, "text");
   return json_object_get_string(value);
}

/* Some programs write every number as a real one. */
uint64_t
as_number(const struct place *at, json_object *value, const char *key)
{
   const double real = json_object_get_double(value);

   if (!json_is_number(value) || real < 0 || real >= 0x1p63 || real != floor(real))
      refuse_field(at, value, key, "a whole number, 0 or more");
   return json_object_get_int64(value);
}

const char *
text_of(const struct place *at, const json_object *object, const char *key)
{
   return as_text(at, json_member(object, key), key);
}

const char *
optional_text(const struct place *at, const json_object *object, const char *key)
{
   return json_member(object, key) ? text_of(at, object, key) : NULL;
}

uint64_t
number_of(const struct place *at, const json_object *object, const char *key)
{
   return as_number(at, json_member(object, key), key);
}

bool
flag_of(const struct place *at, const json_object *object, const char *key)
{
   if (!json_object_is_type(json_member(object, key), json_type_boolean))
      refuse_field(at, json_member(object, key), key, "true or false");
   return json_object_get_boolean(json_member(object, key));
}

bool
optional_flag(const struct place *at, const json_object *object, const char *key)
{
   return json_member(object, key) && flag_of(at, object, key);
}

size_t
length_of(const struct place *at, const json_object *object, const char *key)
{
   if (!json_object_is_type(json_member(object, key), json_type_array))
      refuse_field(at, json_member(object, key), key, "an array");
   return json_count(object, key);
}

uint64_t
hash_of(const struct place *at, const json_object *object, const char *key)
{
   const char *text = text_of(at, object, key);
   const size_t length = strspn(text, "0123456789abcdefABCDEF");

   if (!length || length > 2 * sizeof(uint64_t) || text[length])
      refuse_field(at, json_member(object, key), key, "a hexadecimal hash");
   return strtoull(text, NULL, 16);
}

void
add_hash(json_object *parent, const char *key, uint64_t hash)
{
   char text[2 * sizeof(hash) + 1];

   snprintf(text, sizeof(text), "%016" PRIx64, hash);
   json_add_string(parent, key, text);
}
