/* SPDX-License-Identifier: MIT */

#include "lab/io/json_reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define BLANKS          " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

#define PIECE_SIZE       4096
#define ROOM_FOR_A_PIECE (2 << 20)

struct json_reader {
   struct lf_context *ctx;
   FILE *file; /* or NULL, if it reads `whole` */
   struct lf_bytes whole;
   json_tokener *tokener;

   struct json_position position; /* of `at` */
   const char *at, *end;
   char piece[PIECE_SIZE];
};

const char *
json_skip_blanks(const char *text)
{
   text += strspn(text, BLANKS);
   if (lf_has_prefix(text, BYTE_ORDER_MARK))
      text += strlen(BYTE_ORDER_MARK);
   return text + strspn(text, BLANKS);
}

static void
close_reader(void *data)
{
   struct json_reader *r = data;
   if (r->file)
      fclose(r->file);
   if (r->tokener)
      json_tokener_free(r->tokener);
}

struct json_reader *
json_read_bytes(struct lf_context *ctx, struct lf_bytes bytes)
{
   struct json_reader *r = lf_new(ctx, struct json_reader, 1);

   lf_defer(ctx, close_reader, r);
   r->ctx = ctx;
   r->whole = bytes;
   r->position.line = 1;
   r->tokener = json_tokener_new();
   if (!r->tokener)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   return r;
}

struct json_reader *
json_read_file(struct lf_context *ctx, const char *path)
{
   struct json_reader *r = json_read_bytes(ctx, (struct lf_bytes){0});

   r->file = fopen(path, "rbe");
   if (!r->file && errno == ENOMEM)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   if (!r->file)
      lf_fail(ctx, LF_ERROR_IO, "cannot open: %s", strerror(errno));
   return r;
}

/* Returns false at the end of the file. */
static bool
fill(struct json_reader *r)
{
   if (r->at < r->end)
      return true;

   if (r->file) {
      r->at = r->piece;
      r->end = r->at + fread(r->piece, 1, PIECE_SIZE, r->file);
      if (ferror(r->file))
         lf_fail(r->ctx, LF_ERROR_IO, "cannot read: %s", strerror(errno));
   } else {
      r->at = (const char *)r->whole.data + r->position.offset;
      r->end = r->at + LF_MIN(r->whole.size - r->position.offset, PIECE_SIZE);
   }
   return r->at < r->end;
}

static void
advance(struct json_reader *r, size_t count)
{
   const char *stop = r->at + count;

   for (const char *at = r->at; (at = memchr(at, '\n', stop - at)); at++)
      r->position.line++;
   r->position.offset += (off_t)count;
   r->at = stop;
}

/* The next character that is none of those, or EOF. */
static int
peek_after(struct json_reader *r, const char *skipped)
{
   while (fill(r) && *r->at && strchr(skipped, *r->at))
      advance(r, 1);
   return r->at < r->end ? (unsigned char)*r->at : EOF;
}

static bool
take(struct json_reader *r, char wanted)
{
   const bool is_there = peek_after(r, BLANKS) == wanted;
   advance(r, is_there);
   return is_there;
}

static _Noreturn void
refuse(const struct json_reader *r, enum json_tokener_error error)
{
   lf_malformed(r->ctx, "line %zu: the file is not whole JSON: %s", r->position.line,
                json_tokener_error_desc(r->at < r->end ? error : json_tokener_error_parse_eof));
}

bool
json_enter_document(struct json_reader *r)
{
   const bool is_first = !r->position.offset;

   if (peek_after(r, BLANKS BYTE_ORDER_MARK) == EOF && !is_first)
      return false;
   if (take(r, '{'))
      return true;
   if (is_first)
      refuse(r, json_tokener_error_parse_unexpected);
   lf_malformed(r->ctx, "line %zu: something that is not JSON follows the JSON", r->position.line);
}

bool
json_enter_array(struct json_reader *r)
{
   return take(r, '[');
}

/* Like json-c, this takes a comma after the last value. */
static bool
step(struct json_reader *r, bool is_first, char last, enum json_tokener_error error)
{
   const bool is_apart = is_first || take(r, ',');
   if (take(r, last))
      return false;
   if (!is_apart)
      refuse(r, error);
   return true;
}

const char *
json_next_key(struct lf_context *ctx, struct json_reader *r, bool is_first)
{
   if (!step(r, is_first, '}', json_tokener_error_parse_object_value_sep))
      return NULL;

   json_object *key = json_read_value(ctx, r);
   if (!json_object_is_type(key, json_type_string))
      refuse(r, json_tokener_error_parse_object_key_name);
   if (!take(r, ':'))
      refuse(r, json_tokener_error_parse_object_key_sep);
   return json_object_get_string(key);
}

bool
json_next_element(struct json_reader *r, bool is_first)
{
   return step(r, is_first, ']', json_tokener_error_parse_array);
}

json_object *
json_read_value(struct lf_context *ctx, struct json_reader *r)
{
   json_object *value;

   json_tokener_reset(r->tokener);
   do {
      if (!fill(r))
         refuse(r, json_tokener_error_parse_eof);

      /* json-c crashes if some of its small allocations fail, so there must be room for them.
       * It takes the failure of others for an error of syntax, and only errno tells.
       */
      void *volatile room = malloc(ROOM_FOR_A_PIECE);
      if (!room)
         lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
      free(room);

      errno = 0;
      value = json_tokener_parse_ex(r->tokener, r->at, (int)(r->end - r->at));
      if (errno == ENOMEM) {
         json_object_put(value);
         lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
      }
      advance(r, json_tokener_get_parse_end(r->tokener));
   } while (json_tokener_get_error(r->tokener) == json_tokener_continue);

   json_own(ctx, value);
   if (json_tokener_get_error(r->tokener) != json_tokener_success)
      refuse(r, json_tokener_get_error(r->tokener));
   return value;
}

struct json_position
json_tell(const struct json_reader *r)
{
   return r->position;
}

void
json_seek(struct json_reader *r, struct json_position position)
{
   if (r->file && fseeko(r->file, position.offset, SEEK_SET))
      lf_fail(r->ctx, LF_ERROR_IO, "cannot read: %s", strerror(errno));
   r->position = position;
   r->at = r->end;
}

json_object *
json_parse(struct lf_context *ctx, struct lf_bytes text)
{
   return json_read_value(ctx, json_read_bytes(ctx, text));
}
