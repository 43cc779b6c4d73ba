/* SPDX-License-Identifier: MIT */

#include "lab/io/json.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "lab/io/console.h"

#define BLANKS          " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

#define PIECE_SIZE       4096
#define ROOM_FOR_A_PIECE (2 << 20)

static void
release(void *document)
{
   json_object_put(document);
}

json_object *
json_document(struct lf_context *ctx, const char *format, int version)
{
   json_object *document = json_object_new_object();
   if (!document)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");

   lf_defer(ctx, release, document);
   json_add_string(document, "format", format);
   json_add_number(document, "version", version);
   return document;
}

/* Documents are built before anything is written, so ending here leaves no part of one. */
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

static void
free_tokener(void *tokener)
{
   json_tokener_free(tokener);
}

const char *
json_skip_blanks(const char *text)
{
   text += strspn(text, BLANKS);
   if (lf_has_prefix(text, BYTE_ORDER_MARK))
      text += strlen(BYTE_ORDER_MARK);
   return text + strspn(text, BLANKS);
}

static size_t
line_of(struct lf_bytes text, size_t at)
{
   size_t line = 1;
   for (size_t i = 0; i < LF_MIN(at, text.size); i++)
      line += text.data[i] == '\n';
   return line;
}

static json_object *
parse_value(struct lf_context *ctx, struct lf_bytes text, size_t *at)
{
   const char *whole = (const char *)text.data, *start = json_skip_blanks(whole + *at);
   json_tokener *tokener = json_tokener_new();
   if (!tokener)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   lf_defer(ctx, free_tokener, tokener);

   json_object *value = NULL;
   size_t end = start - whole;
   do {
      /* json-c crashes if some of its small allocations fail, so there must be room for them.
       * It takes the failure of others for an error of syntax, and only errno tells.
       */
      void *volatile room = malloc(ROOM_FOR_A_PIECE);
      if (!room)
         lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
      free(room);

      errno = 0;
      value =
         json_tokener_parse_ex(tokener, whole + end, (int)LF_MIN(text.size + 1 - end, PIECE_SIZE));
      end += json_tokener_get_parse_end(tokener);
      if (errno == ENOMEM) {
         json_object_put(value);
         lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
      }
   } while (json_tokener_get_error(tokener) == json_tokener_continue && end <= text.size);

   lf_defer(ctx, release, value);
   if (!value)
      lf_malformed(ctx, "line %zu: the file is not whole JSON: %s", line_of(text, end),
                   json_tokener_error_desc(json_tokener_get_error(tokener)));

   *at = json_skip_blanks(whole + LF_MIN(end, text.size)) - whole;
   if (*at < text.size && whole[*at] != '{')
      lf_malformed(ctx, "line %zu: something that is not JSON follows the JSON",
                   line_of(text, *at));
   return value;
}

json_object *
json_parse_document(struct lf_context *ctx, struct lf_bytes text, size_t *at, const char *format,
                    int version)
{
   json_object *document = parse_value(ctx, text, at);
   const char *found =
      json_object_is_type(document, json_type_object) ? json_string(document, "format") : NULL;

   if (!found || strcmp(found, format) != 0)
      lf_malformed(ctx, "the JSON's format is not \"%s\"", format);
   if (json_number(document, "version") < 1 || json_number(document, "version") > version)
      lf_unsupported(ctx, "the file is of version %lld, and this Leapfrog reads up to version %d",
                     (long long)json_number(document, "version"), version);
   return document;
}
