/* SPDX-License-Identifier: MIT */

/* An experiment is items by sides. An item is a shader or an archive's pipeline, and a
 * side is a structurizer on a chip, or on the device that runs things.
 */

#ifndef LF_LAB_EXPERIMENT_EXPERIMENT_H
#define LF_LAB_EXPERIMENT_EXPERIMENT_H

#include <signal.h>

#include "base/table.h"
#include "base/text.h"
#include "lab/fossil/archive.h"
#include "lab/input/shader.h"
#include "lab/io/json.h"
#include "lab/radv/radv.h"
#include "lab/workload/runnable.h"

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

/* experiment.c */

/* Each of these adds it if it is not there. */
uint32_t find_side(struct experiment *e, struct side side);
struct outcome *outcome_of(struct experiment *e, struct item *item, uint32_t side);

/* NULL if there is none and `path` is NULL. The next call may move the items. */
struct item *find_item(struct experiment *e, uint64_t tag, uint64_t hash, const char *path);

/* NULL unless it has been measured, and for the second, unless it has figures. */
const struct outcome *known_outcome(const struct item *item, uint32_t side);
const struct outcome *good_outcome(const struct item *item, uint32_t side);

uint64_t mix_hash(uint64_t hash);
struct lf_bytes item_bytes(struct lf_context *ctx, const struct item *item);
const char *item_name(struct lf_context *ctx, const struct item *item);
const char *side_name(struct lf_context *ctx, const struct side *side);

/* inputs.c: adds the shaders, pipelines and saved runs that the remaining arguments stand for. */
void add_inputs(struct experiment *e, const struct arguments *args);

/* progress.c */

extern volatile sig_atomic_t is_interrupted;
void catch_interruption(void);

struct progress {
   const char *label;
   uint32_t done, total;
   double start, shown;
};

/* It shows only on a terminal. */
struct progress start_progress(const char *label, uint32_t total);
void show_progress(struct progress *progress);
void end_progress(void);

/* measure.c */

void compile_items(struct experiment *e);

/* time.c */

void time_items(struct experiment *e, const struct choice *choices, uint32_t num_choices,
                const struct workload_options *options);

/* compare.c */

struct total {
   uint64_t before, after;
   uint64_t down, up; /* the sums of the decreases and of the increases */

   /* For a time: after over before, and its 95% confidence interval, or NaN. */
   double ratio, low, high;
};

struct pair {
   const struct item *item;
   const struct radv_row *before, *after;
};

struct comparison {
   uint32_t before, after; /* sides. They are one if there is nothing to compare with */
   uint32_t num_items;     /* that both have */
   uint32_t num_rows;
   struct total totals[NUM_MEASURES], affected_totals[LF_NUM_AMOUNTS];
   LF_VEC(struct pair) affected; /* by their change of instructions, the most helped first */
   LF_VEC(struct pair) unpaired; /* executables that only one side has. The totals count them */
};

typedef LF_VEC(struct comparison) comparison_vec;

comparison_vec compare_sides(const struct experiment *e);
const char *measure_name(uint32_t measure);
bool is_same_code(const struct radv_row *a, const struct radv_row *b);
double growth(const struct pair *pair); /* of instructions, as a fraction */

/* Half of the 95% confidence interval of the numbers' mean. NaN for fewer than two. */
double margin_of_mean(const double *numbers, uint32_t count);

/* By how much the measure got worse, as a fraction. For a time, the least that is certain.
 * NaN if that is not known.
 */
double regression(const struct experiment *e, const struct comparison *comparison,
                  uint32_t measure);

static inline bool
is_time(uint32_t measure)
{
   return measure >= MEASURE(FIGURE_STRUCTURIZE_TIME);
}

/* measure.c: for the most changed items first, until they take `budget` bytes. */
void fetch_details(struct experiment *e, const comparison_vec *comparisons, size_t budget);

/* checks.c */

struct threshold {
   uint32_t measure;
   double percent;
};

typedef LF_VEC(struct threshold) threshold_vec;

/* Fails if the saved shards were not all made with the same structurizers and chips. */
void check_shards(const struct experiment *e);

/* Says what the comparisons lack, and which thresholds they break. */
bool passes_checks(const struct experiment *e, const comparison_vec *comparisons,
                   const threshold_vec *thresholds, bool has_baseline);

/* report.c */

void print_report(const struct experiment *e, const comparison_vec *comparisons);

/* Returns whether there were any. */
bool report_failures(const struct experiment *e);

/* saved.c */

#define SAVED_RUN_FORMAT  "leapfrog-ab"
#define SAVED_RUN_VERSION 1
#define NUM_ITEM_TAGS     (LF_FOSSIL_RAY_TRACING + 1)

extern const char *const item_kinds[NUM_ITEM_TAGS]; /* NULL for a tag that no item has */

json_object *save_run(const struct experiment *e, const comparison_vec *comparisons);

/* load.c */

bool is_saved_run(struct lf_bytes bytes);

/* The bytes may hold several, one after another. */
void load_runs(struct lf_context *ctx, struct experiment *e, struct lf_bytes bytes,
               bool is_baseline);

/* outputs.c */

/* Each may be NULL. */
struct outputs {
   const char *json, *html, *csv;
};

/* Fails on what would go wrong in writing them, so that a long run does not end in that. */
void check_outputs(struct lf_context *ctx, const struct arguments *args,
                   const struct outputs *outputs);

/* Forgets those that would replace a file, and says so. Returns whether there were any. */
bool spare_old_outputs(struct lf_context *ctx, struct outputs *outputs, const char *reason);

/* csv.c */
void write_csv(const struct experiment *e, const char *folder);

/* html.c */
void write_html(const struct experiment *e, const comparison_vec *comparisons, const char *path);

#endif
