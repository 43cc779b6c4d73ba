/* SPDX-License-Identifier: MIT */

#ifndef LF_CLI_AB_H
#define LF_CLI_AB_H

#include "cli/driver.h"
#include "cli/input.h"
#include "vulkan/statistics.h"

struct outcome {
   const char *error; /* NULL if it compiled */
   struct lf_statistics statistics;
};

struct experiment {
   const char *gpu;
   LF_VEC(struct choice) structurizers; /* the first is the baseline */
   path_vec paths;
   struct outcome *outcomes;
};

static inline struct outcome *
outcome_of(const struct experiment *e, uint32_t structurizer, uint32_t shader)
{
   return &e->outcomes[(size_t)structurizer * e->paths.count + shader];
}

/* ab_measure.c: fills in the outcomes. */
void measure(struct lf_context *ctx, struct experiment *e, unsigned num_workers, unsigned seconds);

/* ab_report.c: returns whether every shader compiled under every structurizer. */
bool print_report(struct lf_context *ctx, const struct experiment *e);

#endif
