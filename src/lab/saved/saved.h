/* SPDX-License-Identifier: MIT */

/* Runs as JSON: save.c writes them, and load.c reads them. docs/saved-runs.md has the format. */

#ifndef LF_LAB_SAVED_SAVED_H
#define LF_LAB_SAVED_SAVED_H

#include "lab/experiment/compare.h"
#include "lab/fossil/archive.h"
#include "lab/io/json_reader.h"
#include "lab/saved/sides.h"

#define SAVED_RUN_FORMAT  "leapfrog-ab"
#define SAVED_RUN_VERSION 1
#define NUM_ITEM_TAGS     (LF_FOSSIL_RAY_TRACING + 1)

extern const char *const item_kinds[NUM_ITEM_TAGS]; /* NULL for a tag that no item has */

/* Gives the text a piece at a time. */
void save_run(const struct experiment *e, const comparison_vec *comparisons, enum audience audience,
              void (*put)(void *data, const char *text), void *data);

/* The parts of that. A store has no baseline, and in place of a result that it keeps apart, an
 * object with neither "error" nor "executables".
 */
json_object *save_header(struct lf_context *ctx, const struct experiment *e,
                         enum audience audience);
json_object *save_item(struct lf_context *ctx, const struct experiment *e, const struct item *item,
                       enum audience audience);

/* Whether a store keeps that result apart, by the side's key and the hash of the file. */
bool is_keyed(const struct experiment *e, const struct item *item, uint32_t side);

/* By its first bytes. */
bool is_saved_run(struct lf_bytes start);

/* The file may hold several, one after another. A baseline is loaded after all the items.
 * `has_begun` is set once the file is known to be a saved run.
 */
void load_runs(struct lf_context *ctx, struct experiment *e, struct json_reader *reader,
               bool is_baseline, bool *has_begun);

/* Loads one run in parts: its sides, then each item, and then the rest of its header. */
struct loader {
   struct lf_context *ctx;
   struct experiment *e;
   bool is_baseline;

   /* Gives a result that is kept apart, or NULL. `side` counts among the run's own. */
   json_object *(*find_result)(struct lf_context *ctx, void *data, uint32_t side, uint32_t tag,
                               uint64_t hash);
   void *data;

   lf_u32_vec sides; /* ours for each of the run's, or LF_NONE */
   LF_VEC(path_vec) required;
   size_t num_items;
};

void load_sides(struct loader *l, const json_object *header);
void load_item(struct lf_context *scratch, struct loader *l, const json_object *json);
void finish_loading(const struct loader *l, const json_object *header);

#endif
