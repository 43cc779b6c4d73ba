/* SPDX-License-Identifier: MIT */

/* A side is one way to compile or to run the shaders. This is what reports say of it. */

#ifndef LF_LAB_EXPERIMENT_SIDE_H
#define LF_LAB_EXPERIMENT_SIDE_H

#include "lab/compiler/measures.h"
#include "lab/io/files.h"

/* The structurizer of a side that names none. */
#define AUTO_STRUCTURIZER "auto"

enum driver_fact {
   FACT_NAME,
   FACT_VERSION,
   FACT_INFO,
   FACT_DEVICE,
   FACT_BUILD, /* a checksum of its library */
   FACT_MANIFEST,
   FACT_TREE,
   FACT_ORIGIN,
   NUM_FACTS,
};

struct side {
   /* These four tell it from the other sides. */
   const char *label;
   const char *gpu; /* a simulated chip, or the name of a real device */
   bool is_run;     /* it has only a GPU time */
   bool is_baseline;

   const char *group; /* it is compared with the first side of its group */
   const char *structurizer;
   bool is_structurized_first;
   path_vec environment, inputs;

   /* Each may be NULL. The first release recorded none of the following. */
   const char *facts[NUM_FACTS];
   bool has_assertions;
   const char *key;    /* a hash of all that makes its results, but for the shader */
   bool is_mixed;      /* some results were merged in from a side with another key */
   bool had_other_key; /* in a saved run, whose results this run is to replace */

   const struct recipe *recipe; /* how to measure more, or NULL if it is only from saved runs */

   /* How many executables it has had, and how many results have had each measure. */
   uint32_t num_rows, counts[MAX_MEASURES];
};

/* Whether the driver structurized, and so reported the figures of plans. */
bool has_plans(const struct side *side);

/* Both name it for the user. The second adds the chip. */
const char *side_name(struct lf_context *ctx, const struct side *side);
const char *side_title(struct lf_context *ctx, const struct side *side);

/* One line with its structurizer, driver, build and environment. */
const char *describe_side(struct lf_context *ctx, const struct side *side);

/* NULL if results of the two may be summed, or else what they differ in. */
const char *find_difference(const struct side *a, const struct side *b);

bool are_same_texts(const path_vec *a, const path_vec *b);

#endif
