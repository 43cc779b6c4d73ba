/* SPDX-License-Identifier: MIT */

/* An experiment is items by sides. An item is a shader or an archive's pipeline, and a
 * side is a structurizer on a chip, or on the device that runs things.
 */

#ifndef LF_LAB_EXPERIMENT_EXPERIMENT_H
#define LF_LAB_EXPERIMENT_EXPERIMENT_H

#include "base/table.h"
#include "base/text.h"
#include "lab/io/files.h"
#include "lab/radv/radv.h"

/* What is known of a whole item. RADV's statistics are of each executable. */
enum figure {
   FIGURE_SELECTORS,
   FIGURE_BYPASSES,
   FIGURE_DEPTH,
   FIGURE_STRUCTURIZE_TIME, /* the times are in nanoseconds */
   FIGURE_COMPILE_TIME,
   FIGURE_GPU_TIME,
   NUM_FIGURES,
};

/* The amounts among the statistics, and then the figures. */
#define NUM_MEASURES    (LF_NUM_AMOUNTS + NUM_FIGURES)
#define MEASURE(figure) (LF_NUM_AMOUNTS + (figure))

struct outcome {
   bool is_known;
   const char *error;   /* NULL if it has figures */
   const char *dispute; /* how its output differs from the first side's, or NULL */

   uint64_t figures[NUM_FIGURES];
   uint64_t gpu_margin; /* half of the 95% confidence interval of its time */
   const struct radv_row *rows;
   uint32_t num_rows;
   struct lf_bytes details; /* for the HTML report */
};

struct item {
   const char *path;
   uint64_t tag;    /* in its archive, or 0 for a shader */
   uint64_t hash;   /* the archive's for it, or that of the file's content */
   path_vec copies; /* other files that have it */

   bool is_live;      /* it is to be measured, and is not only in a saved run */
   const char *error; /* why it cannot be */
   size_t size;
   struct lf_bytes bytes; /* if the file cannot be read again */

   bool is_outside_baseline; /* it belongs to a shard that the baseline lacks */

   LF_VEC(struct outcome) outcomes; /* by side, as far as any is known */
};

struct side {
   const char *name, *gpu;
   const struct choice *choice; /* NULL if it comes from a saved run */
   bool is_run;                 /* `gpu` names a device, and it has only a GPU time */
   bool is_baseline;
};

struct experiment {
   struct lf_context *ctx;
   LF_VEC(struct side) sides;
   LF_VEC(struct item) items;
   struct lf_table index;   /* from a tag and a hash to that item */
   struct lf_text archives; /* their paths, as lf_archive_set_create() takes them */

   uint32_t shard, num_shards;
   uint32_t num_saved_shards;
   lf_u32_vec saved_shards; /* those of them that have been read, from 1 */

   unsigned num_workers, seconds, mebibytes, repeats;
   bool was_interrupted;
   bool lacks_input;      /* a path that the user gave led to nothing that could be read */
   bool has_stale_result; /* a saved result stands in for one that ran out of time or memory */
};

/* Each of these adds it if it is not there. */
uint32_t find_side(struct experiment *e, struct side side);
struct outcome *outcome_of(struct experiment *e, struct item *item, uint32_t side);

/* NULL if there is none and `path` is NULL. The next call may move the items. */
struct item *find_item(struct experiment *e, uint64_t tag, uint64_t hash, const char *path);

/* NULL unless it has been measured, and for the second, unless it has figures. */
const struct outcome *known_outcome(const struct item *item, uint32_t side);
const struct outcome *good_outcome(const struct item *item, uint32_t side);

uint64_t mix_hash(uint64_t hash);
uint32_t shard_of(uint64_t hash, uint32_t num_shards); /* from 0 */
struct lf_bytes item_bytes(struct lf_context *ctx, const struct item *item);
const char *item_name(struct lf_context *ctx, const struct item *item);
const char *side_name(struct lf_context *ctx, const struct side *side);

#endif
