/* SPDX-License-Identifier: MIT */

#include "cli/ab.h"

#include <sched.h>
#include <string.h>

static const char help[] =
   "Usage: leapfrog ab PATH... [-s A,B...] [--gpu CHIP] [-j N] [--timeout SECONDS]\n"
   "\n"
   "Compiles each shader in RADV under each structurizer, and compares the statistics.\n"
   "A folder means the shaders under it. No GPU is needed.\n"
   "\n"
   "  -s A,B...          mesa, levels, dispatch, source or plugins' paths (mesa,levels).\n"
   "                     The others are compared with the first\n"
   "  --gpu CHIP         the chip to simulate (" DEFAULT_GPU ")\n"
   "  -j N               how many shaders to compile at once (one for each core)\n"
   "  --timeout SECONDS  how long one compile may take (120)\n"
   "\n"
   "Example: leapfrog ab examples -s mesa,levels,dispatch --gpu gfx1201\n";

static unsigned
count_cores(void)
{
   cpu_set_t cores;
   return sched_getaffinity(0, sizeof(cores), &cores) ? 1 : CPU_COUNT(&cores);
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {
      {"structurizer", required_argument, NULL, 's'},
      {"gpu", required_argument, NULL, 'G'},
      {"jobs", required_argument, NULL, 'j'},
      {"timeout", required_argument, NULL, 'T'},
      {0},
   };
   struct experiment e = {.gpu = DEFAULT_GPU};
   unsigned num_workers = count_cores(), seconds = 120;
   char *names = NULL;

   for (int option; (option = next_option(args, ":s:j:", options)) != -1;) {
      if (option == 's')
         names = names ? lf_format(ctx, "%s,%s", names, optarg) : optarg;
      else if (option == 'G')
         e.gpu = choose_gpu(args, optarg);
      else if (option == 'j')
         num_workers = parse_number(args, "-j", optarg, 1, 256);
      else
         seconds = parse_number(args, "--timeout", optarg, 1, 1000000);
   }

   for (names = names ? names : lf_format(ctx, "mesa,levels"); names;)
      lf_push(ctx, &e.structurizers, choose_structurizer(ctx, args, strsep(&names, ",")));
   const bool is_complete = find_all_shaders(ctx, args, &e.paths);
   require_driver(ctx);

   measure(ctx, &e, num_workers, seconds);
   return print_report(ctx, &e) && is_complete ? STATUS_DONE : STATUS_FAILED;
}

const struct command ab_command = {"ab", "Compare structurizers by what RADV makes of shaders",
                                   help, run};
