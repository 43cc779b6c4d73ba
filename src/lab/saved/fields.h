/* SPDX-License-Identifier: MIT */

/* Reads the members of a saved run's objects. A figure that is missing or is no number is an error:
 * taken as 0, it would pass a threshold.
 */

#ifndef LF_LAB_SAVED_FIELDS_H
#define LF_LAB_SAVED_FIELDS_H

#include "lab/io/json.h"

/* What is being read, for messages. */
struct place {
   struct lf_context *ctx;
   const char *name;
};

/* `wanted` says what the value should have been. */
_Noreturn void refuse_field(const struct place *at, json_object *value, const char *key,
                            const char *wanted);

/* These take the value, and its key for messages. Text lasts as long as its value. */
const char *as_text(const struct place *at, json_object *value, const char *key);
uint64_t as_number(const struct place *at, json_object *value, const char *key);

/* These take the object. */
const char *text_of(const struct place *at, const json_object *object, const char *key);
const char *optional_text(const struct place *at, const json_object *object, const char *key);
uint64_t number_of(const struct place *at, const json_object *object, const char *key);
bool flag_of(const struct place *at, const json_object *object, const char *key);
bool optional_flag(const struct place *at, const json_object *object, const char *key);
size_t length_of(const struct place *at, const json_object *object, const char *key);
uint64_t hash_of(const struct place *at, const json_object *object, const char *key);

/* As text, since JSON's readers round large numbers. */
void add_hash(json_object *parent, const char *key, uint64_t hash);

#endif
