/* SPDX-License-Identifier: MIT */

/* Usage: verify GRAPH_TEXT [KIND A B]...
 *
 * Puts a plan, given as numbers, through the checks that every plan gets.
 */

#include <stdlib.h>
#include <string.h>

#include "fuzz/graphs.h"
#include "structurize/structurize.h"
#include "tool.h"

static char **numbers;

static void
plan_as_given(struct lf_context *ctx, const struct lf_graph *graph, lf_op_vec *ops)
{
   for (char **op = numbers; op[0] && op[1] && op[2]; op += 3)
      lf_emit(ctx, ops, strtoul(op[0], NULL, 10), strtoul(op[1], NULL, 10),
              strtoul(op[2], NULL, 10));
}

static void
run(struct lf_context *ctx, void *data)
{
   char **args = data;
   const struct lf_graph graph =
      lf_parse_graph(ctx, (struct lf_bytes){(const uint8_t *)args[0], strlen(args[0])});
   numbers = args + 1;
   lf_plan_graph(ctx, &(struct lf_structurizer){"given", true, plan_as_given}, &graph, NULL);
}

int
main(int argc, char **argv)
{
   return argc < 2 ? 2 : run_tool(run, argv);
}
