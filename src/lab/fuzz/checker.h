/* SPDX-License-Identifier: MIT */

/* Tests a structurizer on a graph, for `fuzz` and `reduce`. */

#ifndef LF_LAB_FUZZ_CHECKER_H
#define LF_LAB_FUZZ_CHECKER_H

#include "lab/driver/driver.h"
#include "lab/driver/worker.h"
#include "lab/simulator/simulation.h"
#include "leapfrog/plugin.h"

struct checker {
   struct choice choice; /* not `source` */
   bool runs, on_lavapipe;
   struct simulator_options simulator; /* without a wave size it takes both */
   const char *gpu;                    /* that is simulated, or NULL for the default */
   unsigned seconds;

   struct worker *worker; /* NULL if nothing can crash */
   struct worker *radv;
   bool keeps_convergence;
   uint64_t num_simulated; /* a graph without an exit is only verified */
};

/* Fails if nothing can be checked, as when there is no device. */
void checker_start(struct lf_context *ctx, struct checker *checker);

/* Returns false, with `error` set, if the graph fails. */
bool check_graph(struct checker *checker, const struct lf_graph *graph, struct lf_error *error);

#endif
