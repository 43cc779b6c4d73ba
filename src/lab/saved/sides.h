/* SPDX-License-Identifier: MIT */

/* A side as JSON, and merging the sides of several runs. */

#ifndef LF_LAB_SAVED_SIDES_H
#define LF_LAB_SAVED_SIDES_H

#include "lab/saved/outcome.h"

void save_side(const struct experiment *e, const struct side *side, enum audience audience,
               json_object *out);

/* `required` gets the statistics that each of its executables must have. */
struct side load_side(const struct place *at, struct experiment *e, const json_object *json,
                      path_vec *required);

/* Takes what the side's "driver" has. */
void load_driver(const struct place *at, struct experiment *e, const json_object *json,
                 struct side *side);

/* Adds the side, or joins it with the one that has its label and chip. Fails if the results of the
 * two do not belong in one total.
 */
uint32_t merge_side(struct lf_context *ctx, struct experiment *e, const struct side *side);

/* Calls a side mixed if measuring has left it a saved result that has another key. */
void mark_leftovers(struct experiment *e);

#endif
