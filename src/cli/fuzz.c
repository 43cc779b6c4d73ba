/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <stdio.h>

#include "lab/fuzz/checker.h"
#include "lab/graphs/graphs.h"

static const char help[] =
   "Usage: leapfrog fuzz [-s STRUCTURIZER] [--seed N] [--count N] [--blocks N] [--run | --cpu]\n"
   "\n"
   "Sends random graphs through a structurizer, and checks each plan with the verifier.\n"
   "\n" CHECKER_HELP
   "  --seed N           the first graph's seed; the next graph has the next (1)\n"
   "  --count N          how many graphs (1000)\n"
   "  --blocks N         the most blocks that a graph has (40)\n"
   "  --kind KIND        reducible, irreducible or any (the default)\n"
   "  --exhaustive N     instead, every graph of up to N blocks with up to two successors\n"
   "  -o FOLDER          save each graph that fails there, as text\n"
   "  --save-all         with -o, save those that pass too\n"
   "\n"
   "Example: leapfrog fuzz -s mesa --kind reducible --count 200 -o failures\n";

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

static void
try_next(struct lf_context *ctx, void *data)
{
   struct campaign *c = data;
   const bool is_exhaustive = c->enumerator.max_blocks;
   const uint64_t number = c->passed + c->failed + (is_exhaustive ? 1 : c->seed);
   const char *label = is_exhaustive ? "graph" : "seed";
   const struct lf_graph graph = is_exhaustive
                                    ? lf_next_graph(ctx, &c->enumerator)
                                    : lf_random_graph(ctx, number, c->max_blocks, c->kind);

   struct lf_error error;
   const bool passes = check_graph(&c->checker, &graph, &error);
   c->passed += passes;
   c->failed += !passes;

   if (!passes)
      report_error(lf_format(ctx, "%s %" PRIu64, label, number), error.message);
   if (c->folder && (!passes || c->saves_all))
      write_output(ctx, lf_format(ctx, "%s/%s-%" PRIu64 ".graph", c->folder, label, number),
                   lf_print_graph(ctx, &graph));
}

static enum lf_graph_kind
parse_kind(const struct arguments *args, const char *name)
{
   static const char *const names[] = {"any", "reducible", "irreducible"};
   return parse_name(args, "--kind", name, names, LF_ARRAY_SIZE(names));
}

static void
parse_arguments(const struct arguments *args, struct campaign *c)
{
   static const struct option options[] = {
      CHECKER_OPTIONS,
      {"seed", required_argument, NULL, 'S'},
      {"count", required_argument, NULL, 'N'},
      {"blocks", required_argument, NULL, 'B'},
      {"kind", required_argument, NULL, 'K'},
      {"exhaustive", required_argument, NULL, 'E'},
      {"output", required_argument, NULL, 'o'},
      {"save-all", no_argument, NULL, 'A'},
      {0},
   };

   for (int option; (option = next_option(args, ":s:o:", options)) != -1;) {
      if (option == 'S')
         c->seed = parse_number(args, "--seed", optarg, 0, INT64_MAX);
      else if (option == 'N')
         c->count = parse_number(args, "--count", optarg, 1, INT64_MAX);
      else if (option == 'B')
         c->max_blocks = parse_number(args, "--blocks", optarg, 1, LF_MAX_BLOCKS);
      else if (option == 'K')
         c->kind = parse_kind(args, optarg);
      else if (option == 'E')
         c->enumerator.max_blocks =
            parse_number(args, "--exhaustive", optarg, 1, LF_MAX_ENUMERATED_BLOCKS);
      else if (option == 'o')
         c->folder = optarg;
      else if (option == 'A')
         c->saves_all = true;
      else
         checker_option(&c->checker, args, option);
   }

   if (optind != args->count)
      usage_error(args, "it takes no file: `leapfrog reduce` checks one");
   if (c->saves_all && !c->folder)
      usage_error(args, "--save-all needs -o");
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   struct campaign c = {.seed = 1, .count = 1000, .max_blocks = 40};
   parse_arguments(args, &c);
   checker_start(ctx, &c.checker, args);

   if (c.folder)
      make_folder(ctx, c.folder);

   while (c.enumerator.max_blocks ? !c.enumerator.is_done : c.passed + c.failed < c.count) {
      struct lf_error error;
      if (!lf_try(&error, try_next, &c))
         lf_fail(ctx, error.status, "%s", error.message);
   }

   printf("%s: %" PRIu64 " of %" PRIu64 " graphs pass\n", c.checker.choice.name, c.passed,
          c.passed + c.failed);
   return c.failed ? STATUS_FAILED : STATUS_DONE;
}

const struct command fuzz_command = {"fuzz", "Check a structurizer on random graphs", help, run};
