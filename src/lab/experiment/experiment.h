/* SPDX-License-Identifier: MIT */

/* An experiment is items by sides. An item is a shader or an archive's pipeline. */

#ifndef LF_LAB_EXPERIMENT_EXPERIMENT_H
#define LF_LAB_EXPERIMENT_EXPERIMENT_H

#include "base/table.h"
#include "base/text.h"
#include "lab/experiment/side.h"
#include "lab/experiment/values.h"

/* One of a pipeline's executables. */
struct row {
   const char *name;
   const uint8_t *values; /* packed */
   uint64_t hashes[NUM_HASHES];
   uint32_t subgroup_size;
   uint16_t stages;
   bool has_hash[NUM_HASHES];
};

/* A file that stands for an item. */
struct form {
   const char *path;
   uint64_t hash; /* the archive's for the pipeline, or that of the file's content */
   size_t size;
   const uint8_t *content; /* if the file cannot be read again */
   const char *error;      /* why it cannot be read at all */

   /* Besides the hash and the side, what a result depends on. Or NULL. */
   const char *context;

   const struct dumped *dumped; /* or NULL */
};

/* What vkd3d-proton's dump has for a shader's bytecode. The form's hash covers the root signature
 * and the entry point too.
 */
struct dumped {
   const char *bytecode;    /* its path. The form's own has ":ENTRY_POINT" after that, if any */
   const char *entry_point; /* or NULL */
   bool has_root_signature;

   struct form module; /* what vkd3d-proton made of it */
   bool is_unstructured;
};

struct outcome {
   const char *error;       /* NULL if it has values */
   const char *dispute;     /* how its output differs from the first side's, or NULL */
   const struct form *form; /* what was measured, if that is not the item's own file */
   const char *conditions;  /* under which a store may give it again, or NULL for any */

   /* With --simulate, one of these is set: a checksum of the outputs, or why there are none. */
   const char *output, *not_simulated;

   const uint8_t *values; /* of the whole item, packed */
   const struct row *rows;
   uint32_t num_rows;

   uint32_t sitting; /* the Unix time at which the run with a store that measured it began, or 0 */
   bool is_known;
   bool is_fresh; /* it needs no measuring: this run has made it, or has found it in its store */
};

struct item {
   /* Where the sides have files of their own, this is the first of them, and its hash is of the
    * name that they share.
    */
   struct form own;
   struct form *forms; /* then those, by input. One that is missing has no path */
   path_vec copies;    /* other files that have it */

   struct outcome *outcomes; /* by side, as far as any is known */
   uint32_t num_outcomes;

   uint8_t tag;              /* in its archive, or 0 for a shader */
   bool is_live;             /* it is to be measured, and is not only in a saved run */
   bool is_outside_baseline; /* it belongs to a shard that the baseline lacks */
};

/* A store that may have listings for a side. */
struct listing_source {
   uint32_t side;
   struct store *store;
   int64_t id; /* of the side, in that store */
};

struct experiment {
   struct lf_context *ctx;
   struct lf_context *scratch; /* for one result at a time. Whoever uses it frees it */
   LF_VEC(struct side) sides;
   LF_VEC(struct item) items;
   LF_VEC(struct measure) measures; /* the known ones first */
   struct lf_table index;           /* from a tag and a hash to that item */
   struct lf_text archives;         /* their paths, as lf_archive_set_create() takes them */
   uint64_t archives_hash;          /* of all that they hold */

   path_vec texts; /* those that many results share */
   struct lf_table text_index;

   struct store *store; /* of --db, or NULL */
   uint32_t sitting;
   uint32_t num_reused, num_measured; /* of the results that this run has asked for */
   LF_VEC(struct listing_source) listing_sources;

   uint32_t shard, num_shards;
   uint64_t inputs_hash; /* of the shaders of all shards */
   uint32_t num_saved_shards;
   lf_u32_vec saved_shards; /* those of them that have been read, from 1 */

   unsigned num_workers, seconds, mebibytes, repeats;
   bool was_interrupted;
   bool has_unfinished_store; /* one that was read awaited results, which another may have */
   bool lacks_input;          /* a path that the user gave led to nothing that could be read */
   bool has_stale_result;     /* a saved result stands in for one that ran out of time or memory */
};

/* With the default limits. */
struct experiment create_experiment(struct lf_context *ctx);

/* The side that has the same label, chip and kind, or LF_NONE. */
uint32_t find_side(const struct experiment *e, const struct side *side);

/* Adds it if it is not there. The search starts at `hint`. */
uint32_t add_measure(struct experiment *e, const char *name, bool is_of_item, uint32_t hint);

/* By the name that a user typed, or LF_NONE. */
uint32_t find_measure(const struct experiment *e, const char *name);

/* A copy that lasts as long as the experiment, and is made once. NULL stays NULL. */
const char *keep_text(struct experiment *e, const char *text);

/* NULL if there is none and `path` is NULL. The next call may move the items. */
struct item *find_item(struct experiment *e, uint64_t tag, uint64_t hash, const char *path);

/* The next call may move the item's outcomes. */
struct outcome *outcome_of(struct experiment *e, struct item *item, uint32_t side);

/* NULL unless it has been measured, and for the second, unless it has values. */
const struct outcome *known_outcome(const struct item *item, uint32_t side);
const struct outcome *good_outcome(const struct item *item, uint32_t side);

/* The file that the side has measured or will measure. */
const struct form *form_of(const struct item *item, uint32_t side);

/* How many items the side has no outcome for. */
uint32_t count_unknown(const struct experiment *e, uint32_t side, bool counts_live);

/* The error of a side whose input has no file for an item. */
#define NO_SUCH_FILE "its input has no file of that name"

/* If the error says that a side cannot take a shader by design, the reason. Otherwise NULL. */
const char *reason_to_leave_out(const char *error);

uint64_t mix_hash(uint64_t hash);
uint64_t hash_bytes(struct lf_bytes bytes);
uint32_t shard_of(uint64_t hash, uint32_t num_shards); /* from 0 */
const char *item_name(struct lf_context *ctx, const struct item *item);

/* The start of its path: its folder, or for a pipeline its archive or the game's folder. */
const char *item_group(struct lf_context *ctx, const struct item *item);

#endif
