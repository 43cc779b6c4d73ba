/* SPDX-License-Identifier: MIT */

/* Usage: verify GRAPH_TEXT [merge HEADER BLOCK] [KIND A B]...
 *
 * Puts a plan, given as numbers, through the checks that every plan gets. With `merge`
 * the graph declares a loop, and the plan replaces that of `levels` once the pins are out.
 */

#include <stdlib.h>
#include <string.h>

#include "lab/graphs/graphs.h"
#include "structurize/levels/levels.h"
#include "structurize/structurize.h"
#include "tool.h"

static struct lf_graph parsed;
static char **numbers;

static void
plan_as_given(struct lf_context *ctx, const void *data, const struct lf_graph *graph,
              const struct lf_source *source, lf_op_vec *ops)
{
   for (char **op = numbers; op[0] && op[1] && op[2]; op += 3)
      lf_emit(ctx, ops, strtoul(op[0], NULL, 10), strtoul(op[1], NULL, 10),
              strtoul(op[2], NULL, 10));
}

static void
replace_plan(struct lf_context *ctx, struct lf_plan *plan)
{
   lf_op_vec ops = {0};
   plan_as_given(ctx, NULL, &parsed, NULL, &ops);
   *plan = lf_plan_create(ctx, &parsed, &ops);
}

static void
run(struct lf_context *ctx, void *data)
{
   char **args = data;
   struct lf_structurizer given = {"given", true, plan_as_given};
   uint32_t *loop_merges = NULL;

   parsed = lf_parse_graph(ctx, (struct lf_bytes){(const uint8_t *)args[0], strlen(args[0])});
   numbers = args + 1;
   if (numbers[0] && !strcmp(numbers[0], "merge")) {
      loop_merges = lf_new_unset(ctx, parsed.num_blocks);
      loop_merges[strtoul(numbers[1], NULL, 10)] = strtoul(numbers[2], NULL, 10);
      numbers += 3;
      given.plan = lf_levels_structurizer.plan;
      given.refine = replace_plan;
   }
   lf_plan_graph(ctx, &given, &parsed, &(struct lf_source){loop_merges});
}

int
main(int argc, char **argv)
{
   return argc < 2 ? 2 : run_tool(run, argv);
}
