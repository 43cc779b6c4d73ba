/* SPDX-License-Identifier: MIT */

/* Runs as JSON: save.c writes them, and load.c reads them. docs/ab.md has the format. */

#ifndef LF_LAB_EXPERIMENT_SAVED_H
#define LF_LAB_EXPERIMENT_SAVED_H

#include "lab/experiment/compare.h"
#include "lab/fossil/archive.h"
#include "lab/io/json.h"

#define SAVED_RUN_FORMAT  "leapfrog-ab"
#define SAVED_RUN_VERSION 1
#define NUM_ITEM_TAGS     (LF_FOSSIL_RAY_TRACING + 1)

extern const char *const item_kinds[NUM_ITEM_TAGS]; /* NULL for a tag that no item has */

json_object *save_run(const struct experiment *e, const comparison_vec *comparisons);

bool is_saved_run(struct lf_bytes bytes);

/* The bytes may hold several, one after another. A baseline is loaded after all the items. */
void load_runs(struct lf_context *ctx, struct experiment *e, struct lf_bytes bytes,
               bool is_baseline);

#endif
