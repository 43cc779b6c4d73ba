/* SPDX-License-Identifier: MIT */

/* Fills in the results of an experiment whose items are known. */

#ifndef LF_LAB_MEASURE_MEASURE_H
#define LF_LAB_MEASURE_MEASURE_H

#include "lab/experiment/experiment.h"
#include "lab/measure/lineup.h"

/* Adds the items of the plan's inputs. If none needs measuring, the store's run joins them. */
void gather_items(struct experiment *e, const struct lineup *lineup, const struct plan *plan);

/* Whether there is anything to measure, and not only saved runs to show. */
bool has_work(const struct experiment *e);

/* Ctrl-C ends it early, with what is known by then. */
void measure_experiment(struct experiment *e, const struct lineup *lineup, const struct plan *plan);

/* How to resume, or NULL if this run was not interrupted. Without a store it makes one for that. */
const char *prepare_to_resume(struct experiment *e);

#endif
