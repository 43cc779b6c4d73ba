/* SPDX-License-Identifier: MIT */

/* Tests a structurizer on a graph, for `fuzz` and `reduce`. */

#ifndef LF_LAB_FUZZ_CHECKER_H
#define LF_LAB_FUZZ_CHECKER_H

#include "lab/driver/driver.h"
#include "lab/driver/worker.h"
#include "leapfrog/plugin.h"

struct checker {
   struct choice choice; /* not `source` */
   bool runs, on_lavapipe;
   unsigned seconds;

   struct worker *worker; /* NULL if nothing can crash */
};

/* Fails if nothing can be checked, as when there is no device. */
void checker_start(struct lf_context *ctx, struct checker *checker);

/* Returns false, with `error` set, if the graph fails. */
bool check_graph(struct checker *checker, const struct lf_graph *graph, struct lf_error *error);

#endif
