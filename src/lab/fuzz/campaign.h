/* SPDX-License-Identifier: MIT */

/* Checks a structurizer on many graphs, random or enumerated. */

#ifndef LF_LAB_FUZZ_CAMPAIGN_H
#define LF_LAB_FUZZ_CAMPAIGN_H

#include "lab/fuzz/checker.h"
#include "lab/graphs/graphs.h"
#include "structurize/graph/limits.h"

struct campaign {
   struct checker checker;
   uint64_t seed, count;
   uint32_t max_blocks;
   enum lf_graph_kind kind;
   struct lf_enumerator enumerator;
   const char *folder;
   bool saves_all;

   uint64_t passed, failed;
};

/* Reports and counts the graphs that fail. The checker must have been started. */
void run_campaign(struct lf_context *ctx, struct campaign *campaign);

#endif
