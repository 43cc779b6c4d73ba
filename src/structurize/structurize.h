/* SPDX-License-Identifier: MIT */

#ifndef LF_STRUCTURIZE_STRUCTURIZE_H
#define LF_STRUCTURIZE_STRUCTURIZE_H

#include "structurize/plan/structurizer.h"

extern const struct lf_structurizer lf_dispatch_structurizer;

/* `levels` or `dispatch`; NULL for any other name. */
const struct lf_structurizer *lf_builtin_structurizer(const char *name);

/* `name` is for messages, and is not copied. A plugin that is loaded stays so. */
struct lf_structurizer lf_adopt_plugin(struct lf_context *ctx, const char *name,
                                       const struct lf_plugin *plugin);
struct lf_structurizer lf_load_plugin(struct lf_context *ctx, const char *name, const char *path);

/* The structurizer, with what plugin.h promises for the driver. */
struct lf_structurizer lf_as_in_driver(struct lf_structurizer structurizer);

/* The plugin that it was made of, or NULL. */
const struct lf_plugin *lf_plugin_of(const struct lf_structurizer *structurizer);

/* lf_make_plan(), which here fails if the plan is too deep. `source` may be NULL. */
struct lf_plan lf_plan_graph(struct lf_context *ctx, const struct lf_structurizer *structurizer,
                             const struct lf_graph *graph, const struct lf_source *source);

#endif
