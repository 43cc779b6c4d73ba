/* SPDX-License-Identifier: MIT */

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "lab/fuzz/checker.h"
#include "lab/graphs/graphs.h"
#include "lab/input/shader.h"
#include "spirv/module/function.h"
#include "structurize/plan/pin.h"

static const char help[] =
   "Usage: leapfrog reduce FILE [-o OUT] [-s STRUCTURIZER] [--run | --cpu]\n"
   "\n"
   "Shrinks a graph or shader on which a structurizer fails to a small text graph that\n"
   "fails in the same way. Every command takes such a graph as input.\n"
   "\n" CHECKER_HELP "  -o OUT             where to write the graph (standard output)\n"
   "\n"
   "Example: leapfrog reduce failures/seed-12.graph -s ./my.so -o small.graph\n";

struct reduction {
   struct checker checker;
   const char *input, *output;
   struct lf_error error; /* of the smallest graph so far */
};

/* Two messages say the same if only their numbers differ. */
static bool
say_the_same(const char *a, const char *b)
{
   for (;; a++, b++) {
      a += strspn(a, "0123456789");
      b += strspn(b, "0123456789");
      if (*a != *b || !*a)
         return *a == *b;
   }
}

static bool
fails_alike(const struct lf_graph *graph, void *data)
{
   struct reduction *r = data;
   struct lf_error error;
   if (check_graph(&r->checker, graph, &error) || !say_the_same(error.message, r->error.message))
      return false;
   r->error = error;
   return true;
}

static struct lf_graph
find_failing_graph(struct lf_context *ctx, struct reduction *r)
{
   const struct lf_bytes bytes = read_input(ctx, r->input);

   if (lf_is_graph_text(bytes)) {
      const struct lf_graph graph = lf_parse_graph(ctx, bytes);
      if (!check_graph(&r->checker, &graph, &r->error))
         return graph;
   } else {
      const struct lf_spv_module module = parse_shader(ctx, bytes, NULL, NULL);
      const lf_spv_function_vec functions = lf_spv_read_functions(ctx, &module);

      for (uint32_t i = 0; i < functions.count; i++) {
         struct lf_spv_function function = functions.data[i];
         if (function.loop_merges)
            function.graph = lf_pin_blocks(ctx, &function.graph, function.loop_merges, false).graph;
         if (!check_graph(&r->checker, &function.graph, &r->error))
            return function.graph;
      }
   }
   lf_unsupported(ctx, "%s does not fail on this graph, so there is nothing to reduce",
                  r->checker.choice.name);
}

static void
reduce(struct lf_context *ctx, struct reduction *r)
{
   const struct lf_graph large = find_failing_graph(ctx, r);
   const struct lf_graph small = lf_shrink_graph(ctx, large, fails_alike, r);
   const struct lf_bytes lines = lf_print_graph(ctx, &small);

   struct lf_text text = {.ctx = ctx};
   lf_print(&text, "%.*s# %s\n", (int)lines.size, lines.data, r->error.message);
   write_output(ctx, r->output, lf_text_bytes(&text));
   if (strcmp(r->output, "-") != 0)
      printf("%u blocks -> %u: %s\n", large.num_blocks, small.num_blocks, r->error.message);
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {
      CHECKER_OPTIONS, {"output", required_argument, NULL, 'o'}, {0}};
   struct reduction r = {.output = "-"};

   for (int option; (option = next_option(args, ":s:o:", options)) != -1;) {
      if (option == 'o')
         r.output = optarg;
      else
         checker_option(&r.checker, args, option);
   }
   if (args->count - optind != 1)
      usage_error(args, "name one graph or shader");
   r.input = args->values[optind];
   protect_input(args, r.input, r.output);
   checker_start(ctx, &r.checker, args);

   blame(r.input);
   reduce(ctx, &r);
   blame(NULL);
   return STATUS_DONE;
}

const struct command reduce_command = {
   "reduce", "Shrink a graph or shader on which a structurizer fails", help, run};
