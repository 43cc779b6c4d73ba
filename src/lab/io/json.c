/* SPDX-License-Identifier: MIT */

#include "lab/io/json.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "lab/io/console.h"

static void
release(void *document)
{
   json_object_put(document);
}

json_object *
json_own(struct lf_context *ctx, json_object *value)
{
   lf_defer(ctx, release, value);
   return value;
}

json_object *
json_create(struct lf_context *ctx)
{
   json_object *object = json_object_new_object();
   if (!object)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   return json_own(ctx, object);
}

json_object *
json_document(struct lf_context *ctx, const char *format, int version)
{
   json_object *document = json_create(ctx);

   json_add_string(document, "format", format);
   json_add_number(document, "version", version);
   return document;
}

/* The exit removes an output file that is not yet whole. */
static void
check_memory(bool has_succeeded)
{
   if (!has_succeeded) {
      report_error("leapfrog", "out of memory");
      exit(EXIT_FAILURE);
   }
}

/* NULL is JSON's null. */
static json_object *
attach(json_object *parent, const char *key, json_object *value)
{
   check_memory(
      !(key ? json_object_object_add(parent, key, value) : json_object_array_add(parent, value)));
   return value;
}

static json_object *
add(json_object *parent, const char *key, json_object *value)
{
   check_memory(value);
   return attach(parent, key, value);
}

void
json_add_null(json_object *parent, const char *key)
{
   attach(parent, key, NULL);
}

json_object *
json_add_object(json_object *parent, const char *key)
{
   return add(parent, key, json_object_new_object());
}

json_object *
json_add_array(json_object *parent, const char *key)
{
   return add(parent, key, json_object_new_array());
}

void
json_add_number(json_object *parent, const char *key, int64_t number)
{
   add(parent, key, json_object_new_int64(number));
}

void
json_add_real(json_object *parent, const char *key, double number)
{
   if (isfinite(number))
      add(parent, key, json_object_new_double(number));
   else
      json_add_null(parent, key);
}

void
json_add_amount(json_object *parent, const char *key, double number)
{
   if (number == floor(number) && fabs(number) < 0x1p63)
      json_add_number(parent, key, (int64_t)number);
   else
      json_add_real(parent, key, number);
}

void
json_add_shared(json_object *parent, const char *key, json_object *value)
{
   attach(parent, key, json_object_get(value));
}

void
json_add_bool(json_object *parent, const char *key, bool value)
{
   add(parent, key, json_object_new_boolean(value));
}

char *
as_utf8(char *text)
{
   static iconv_t decoder;
   if (!decoder)
      decoder = iconv_open("UTF-32LE", "UTF-8");
   check_memory((intptr_t)decoder != -1);

   char *at = text, unwanted[1024];
   for (size_t left = text ? strlen(text) : 0; left;) {
      char *out = unwanted;
      size_t room = sizeof(unwanted);
      if (iconv(decoder, &at, &left, &out, &room) == SIZE_MAX && errno != E2BIG)
         *at = '?';
   }
   return text;
}

void
json_add_string(json_object *parent, const char *key, const char *text)
{
   char *copy = as_utf8(strdup(text));
   add(parent, key, copy ? json_object_new_string(copy) : NULL);
   free(copy);
}

const char *
json_string(const json_object *object, const char *key)
{
   return json_object_get_string(json_member(object, key));
}

int64_t
json_number(const json_object *object, const char *key)
{
   return json_object_get_int64(json_member(object, key));
}

size_t
json_count(const json_object *object, const char *key)
{
   const json_object *array = json_member(object, key);
   return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *
json_item(const json_object *object, const char *key, size_t index)
{
   return json_object_array_get_idx(json_member(object, key), index);
}

struct lf_bytes
json_text(struct lf_context *ctx, json_object *document, bool is_laid_out)
{
   const int flags = (is_laid_out ? JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED : 0) |
                     JSON_C_TO_STRING_NOSLASHESCAPE;

   /* json-c leaves out what it has no memory for, and only errno tells. */
   errno = 0;
   const char *text = json_object_to_json_string_ext(document, flags);
   if (!text || errno == ENOMEM)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");

   text = lf_format(ctx, "%s\n", text);
   return lf_string_bytes(text);
}
