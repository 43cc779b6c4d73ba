/* SPDX-License-Identifier: MIT */

/* A store is two things. It is a cache of results and listings, each under the key of its side and
 * the hash of its shader, from which nothing is ever dropped. And it is a saved run: that of the
 * last command, whose items point into the cache.
 */

#ifndef LF_LAB_STORE_STORE_H
#define LF_LAB_STORE_STORE_H

#include "lab/experiment/experiment.h"
#include "lab/store/database.h"

/* Merges the store's run into the experiment, as load_runs() does. */
void load_store(struct lf_context *ctx, struct experiment *e, const char *path, bool is_baseline);

/* Opens `e->store`, and makes the experiment its run. Other shards of the same run stay. If
 * nothing has compiled yet, an older run stays too, until confirm_run().
 */
void begin_run(struct experiment *e, const char *path);

/* The following need `e->store`. */

/* For when a shader has compiled. */
void confirm_run(struct experiment *e);

/* The result that it has for the side's file, as JSON, or NULL. */
struct json_object *find_result(struct lf_context *ctx, const struct experiment *e,
                                const struct item *item, uint32_t side);

/* Writes the outcome at once. A listing for an earlier one is dropped. */
void keep_result(struct experiment *e, struct item *item, uint32_t side);

void keep_listing(const struct experiment *e, const struct item *item, uint32_t side,
                  struct lf_bytes listing);

/* This looks in every store that the side was read from too. The data is NULL if none has it. */
struct lf_bytes find_listing(struct lf_context *ctx, const struct experiment *e,
                             const struct item *item, uint32_t side);

#endif
