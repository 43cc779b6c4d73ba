/* SPDX-License-Identifier: MIT */

/* Shares out questions about items among workers. */

#ifndef LF_LAB_MEASURE_POOL_H
#define LF_LAB_MEASURE_POOL_H

#include "lab/compiler/compiler.h"
#include "lab/experiment/experiment.h"

struct task {
   struct item *item;
   uint32_t side;
   uint32_t phase; /* as phase_of() gives it */
   double weight;  /* the heaviest of a phase go first */
};

struct pool {
   struct experiment *e;
   enum question question;
   const char *label; /* for the progress bar */
   LF_VEC(struct task) tasks;

   /* Called when a task's turn comes, and may be NULL. */
   bool (*needs_worker)(struct pool *pool, const struct task *task);

   /* Gets the answer, or else the error. */
   void (*take)(struct pool *pool, const struct task *task, struct lf_bytes answer,
                const struct lf_error *error);
   void *data;
};

/* The first side of that one's group. A group's sides are worked on together. */
uint32_t phase_of(const struct experiment *e, uint32_t side);

/* It ends early if the user interrupts it. */
void run_pool(struct pool *pool);

#endif
