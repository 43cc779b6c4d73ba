/* SPDX-License-Identifier: MIT */

/* Takes results as they arrive, and finds those that the store has already. */

#ifndef LF_LAB_MEASURE_RESULTS_H
#define LF_LAB_MEASURE_RESULTS_H

#include "lab/experiment/experiment.h"
#include "lab/io/json.h"

/* In all of these, `context` says what else the result depends on, and may be NULL. */

/* Whether the side has yet to measure the item. */
bool awaits_result(const struct experiment *e, const struct item *item, uint32_t side);

/* The store's result, if it still holds, or NULL. */
json_object *find_valid_result(struct lf_context *ctx, const struct experiment *e,
                               const struct item *item, uint32_t side, const char *context);

/* Makes such a result the item's outcome. */
void reuse_result(struct lf_context *ctx, struct experiment *e, struct item *item, uint32_t side,
                  json_object *result);

/* These two also write to the store, so they must not be called inside an lf_try() of their own. */
void add_result(struct experiment *e, struct item *item, uint32_t side, struct outcome outcome,
                const char *context);
void add_failure(struct experiment *e, struct item *item, uint32_t side,
                 const struct lf_error *error, const char *context);

#endif
