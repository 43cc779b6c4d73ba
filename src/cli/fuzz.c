/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <stdio.h>

#include "cli/checker_options.h"
#include "cli/commands.h"
#include "lab/fuzz/campaign.h"

static const char help[] =
   "Usage: leapfrog fuzz [-s STRUCTURIZER] [--seed N] [--count N] [--blocks N]\n"
   "                     [--run | --cpu] [--simulate]\n"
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
         take_checker_option(args, option, &c->checker);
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
   finish_checker_options(ctx, args, &c.checker);
   run_campaign(ctx, &c);

   printf("%s: %" PRIu64 " of %" PRIu64 " graphs pass\n", c.checker.choice.name, c.passed,
          c.passed + c.failed);
   if (c.checker.simulator.is_on)
      printf("%" PRIu64 " of them have an exit and were simulated\n", c.checker.num_simulated);
   return c.failed ? STATUS_FAILED : STATUS_DONE;
}

const struct command fuzz_command = {"fuzz", "Check a structurizer on random graphs", help, run};
