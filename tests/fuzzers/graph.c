/* SPDX-License-Identifier: MIT */

/* A text graph, which must read the same once it is printed, and then its probe. */

#include <stdlib.h>
#include <string.h>

#include "lab/graphs/graphs.h"
#include "lab/graphs/probe.h"
#include "structurize/structurize.h"
#include "target.h"

void
fuzz(struct lf_context *ctx, struct lf_bytes bytes)
{
   const struct lf_graph graph = lf_parse_graph(ctx, bytes);
   const struct lf_bytes text = lf_print_graph(ctx, &graph);
   const struct lf_graph again = lf_parse_graph(ctx, text);
   const struct lf_bytes other = lf_print_graph(ctx, &again);
   if (other.size != text.size || memcmp(other.data, text.data, text.size) != 0)
      abort();

   const struct lf_probe probe = lf_probe_create(ctx, &graph);
   const lf_u32_vec words = lf_probe_shader(ctx, &probe);
   lf_plan_graph(ctx, lf_builtin_structurizer("levels"), &graph, NULL);
   use_module(ctx, lf_spv_bytes(&words), &(struct lf_origin){0});
}
