/* SPDX-License-Identifier: MIT */

/* Reads JSON a value at a time, so that a file may be of any size. The caller walks the outer
 * objects and arrays, and json-c parses what is in them.
 */

#ifndef LF_LAB_IO_JSON_READER_H
#define LF_LAB_IO_JSON_READER_H

#include <stdio.h>

#include "lab/io/json.h"

struct json_reader;

/* Both last as long as the context. */
struct json_reader *json_read_file(struct lf_context *ctx, const char *path);
struct json_reader *json_read_bytes(struct lf_context *ctx, struct lf_bytes bytes);

/* Steps into the next of the objects that follow one another in the file. False at its end. */
bool json_enter_document(struct json_reader *reader);

/* Steps into the next value if that is an array. */
bool json_enter_array(struct json_reader *reader);

/* Each steps to the next value, or out at the end of the object or array. */
const char *json_next_key(struct lf_context *ctx, struct json_reader *reader, bool is_first);
bool json_next_element(struct json_reader *reader, bool is_first);

/* It lasts as long as the context. NULL is JSON's null. */
json_object *json_read_value(struct lf_context *ctx, struct json_reader *reader);

struct json_position {
   off_t offset;
   size_t line;
};

struct json_position json_tell(const struct json_reader *reader);
void json_seek(struct json_reader *reader, struct json_position position);

/* For a small text that is one value. */
json_object *json_parse(struct lf_context *ctx, struct lf_bytes text);

/* A byte order mark counts as blank. */
const char *json_skip_blanks(const char *text);

#endif
