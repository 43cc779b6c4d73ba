/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_STRUCTURIZE_H
#define LF_STRUCTURIZE_STRUCTURIZE_H

#include "structurize/plan/split.h"

struct lf_structurizer {
   const char *name;
   bool keeps_convergence;

   /* One of these makes the plan. */
   void (*plan)(struct lf_context *ctx, const struct lf_graph *graph,
                const struct lf_source *source, lf_op_vec *ops);
   const struct lf_plugin *plugin;

   /* Takes apart the switches that it should not see whole, or is NULL. */
   struct lf_split (*split)(struct lf_context *ctx, const struct lf_graph *graph,
                            const struct lf_source *source);

   /* Improves the tidied plan, or is NULL. */
   void (*refine)(struct lf_context *ctx, struct lf_plan *plan);

   /* It is shown no block with more than two successors. */
   bool needs_two_way_branches;
};

void lf_plan_dispatch(struct lf_context *ctx, const struct lf_graph *graph,
                      const struct lf_source *source, lf_op_vec *ops);

/* `levels` or `dispatch`; NULL for any other name. */
const struct lf_structurizer *lf_builtin_structurizer(const char *name);

/* `name` is for messages, and is not copied. A plugin that is loaded stays so. */
struct lf_structurizer lf_adopt_plugin(struct lf_context *ctx, const char *name,
                                       const struct lf_plugin *plugin);
struct lf_structurizer lf_load_plugin(struct lf_context *ctx, const char *name, const char *path);

/* The structurizer, with what plugin.h promises for the driver. */
struct lf_structurizer lf_as_in_driver(struct lf_structurizer structurizer);

void lf_run_plugin(struct lf_context *ctx, const struct lf_plugin *plugin,
                   const struct lf_graph *graph, lf_op_vec *ops);

/* Makes a plan, tidies it and verifies it. `source` may be NULL. */
struct lf_plan lf_plan_graph(struct lf_context *ctx, const struct lf_structurizer *structurizer,
                             const struct lf_graph *graph, const struct lf_source *source);

#endif
