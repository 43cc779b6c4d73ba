/* SPDX-License-Identifier: MIT */

/* What the user has asked to measure, and the sides that this comes to. */

#ifndef LF_LAB_MEASURE_LINEUP_H
#define LF_LAB_MEASURE_LINEUP_H

#include "lab/compiler/compiler.h"
#include "lab/experiment/side.h"
#include "lab/workload/supply.h"

/* What --gpu takes for the driver's own device, with no chip simulated. */
#define REAL_GPU "real"

/* The options after one --side, or those before the first. Only the latter have several
 * structurizers or chips.
 */
struct side_options {
   const char *label;
   LF_VEC(struct choice) choices;
   path_vec gpus;
   path_vec environment, inputs;
   const char *tree, *manifest;
};

struct lineup {
   struct side_options common;
   LF_VEC(struct side_options) sides;

   bool runs;
   struct workload_options workload;
   struct simulation_settings simulation;

   const char *baseline; /* the path of a saved run or a store, or NULL */
   const char *store;    /* or NULL */
   bool keeps_listings;  /* of all items, in the store */
};

struct recipe {
   struct choice choice;
   struct compiler compiler;
   const char *tree;
   uint32_t input;                          /* which of an item's forms it takes */
   const struct workload_options *workload; /* if the side runs on a device */
};

struct planned_side {
   struct side side;
   struct recipe *recipe;
   uint32_t group; /* the index of the side that it is compared with */
};

struct plan {
   LF_VEC(struct planned_side) sides; /* by group, and those that run last */
   LF_VEC(path_vec) inputs;           /* each once */
   bool groups_structurizers;         /* each has a group of its own on each chip */
};

/* It looks at no driver, so the sides lack what only a driver can say. */
struct plan plan_sides(struct lf_context *ctx, const struct lineup *lineup);

/* With --run and without --simulate, it compiles only for the chips that are named. */
bool compiles(const struct lineup *lineup);

#endif
