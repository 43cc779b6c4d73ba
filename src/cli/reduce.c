/* SPDX-License-Identifier: MIT */

#include <stdio.h>
#include <string.h>

#include "cli/checker_options.h"
#include "cli/commands.h"
#include "lab/fuzz/reduce.h"
#include "lab/io/console.h"
#include "lab/io/output.h"

static const char help[] =
   "Usage: leapfrog reduce FILE [-o OUT] [-s STRUCTURIZER] [--run | --cpu] [--simulate]\n"
   "\n"
   "Shrinks a graph or shader on which a structurizer fails to a small text graph that\n"
   "fails in the same way. Every command takes such a graph as input.\n"
   "\n" CHECKER_HELP "  -o OUT             where to write the graph (standard output)\n"
   "\n"
   "Example: leapfrog reduce failures/seed-12.graph -s ./my.so -o small.graph\n";

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {
      CHECKER_OPTIONS, {"output", required_argument, NULL, 'o'}, {0}};
   struct checker checker = {0};
   const char *output = "-";

   for (int option; (option = next_option(args, ":s:o:", options)) != -1;) {
      if (option == 'o')
         output = optarg;
      else
         take_checker_option(args, option, &checker);
   }
   if (args->count - optind != 1)
      usage_error(args, "name one graph or shader");

   const char *input = args->values[optind];
   protect_input(args, input, output);
   finish_checker_options(ctx, args, &checker);

   blame(input);
   const struct reduction r = reduce_input(ctx, &checker, read_input(ctx, input));
   write_output(ctx, output, r.text);
   blame(NULL);

   if (strcmp(output, "-") != 0)
      printf("%u blocks -> %u: %s\n", r.blocks_before, r.blocks_after, r.error.message);
   return STATUS_DONE;
}

const struct command reduce_command = {
   "reduce", "Shrink a graph or shader on which a structurizer fails", help, run};
