/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"

static const char help[] =
   "Usage: leapfrog exec [-s STRUCTURIZER] [--all] [--gpu CHIP | --cpu] -- COMMAND...\n"
   "\n"
   "Runs a Vulkan program on the patched RADV, on this machine's AMD GPU. The exit\n"
   "status is the program's.\n"
   "\n"
   "  -s NAME     mesa, levels (the default), dispatch, source or a plugin's path\n"
   "  --all       structurize structured modules afresh too\n"
   "  --gpu CHIP  simulate a chip: pipelines compile, and nothing runs\n"
   "  --cpu       run on the patched lavapipe instead\n"
   "\n"
   "Example: leapfrog exec -s mesa --all --cpu -- vkcube\n";

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {
      {"structurizer", required_argument, NULL, 's'},
      {"all", no_argument, NULL, 'A'},
      {"gpu", required_argument, NULL, 'G'},
      {"cpu", no_argument, NULL, 'C'},
      {0},
   };
   struct driver_setup setup = {0};
   const char *name = "levels";

   for (int option; (option = next_option(args, "+:s:", options)) != -1;) {
      if (option == 's')
         name = optarg;
      else if (option == 'A')
         setup.takes_all = true;
      else if (option == 'G')
         setup.gpu = choose_gpu(args, optarg);
      else
         setup.is_lavapipe = true;
   }
   if (setup.gpu && setup.is_lavapipe)
      usage_error(args, "--gpu and --cpu exclude each other");
   if (optind == args->count)
      usage_error(args, "name a program to run");

   const struct choice choice = choose_structurizer(ctx, args, name);
   if (choice.is_source && setup.takes_all)
      usage_error(args, "--all needs a structurizer, and `source` is none");
   setup.structurizer = &choice;
   setup.may_fall_back = true;
   select_driver(ctx, &setup);
   if (!setup.gpu && !setup.is_lavapipe && !has_amd_gpu())
      fputs("leapfrog: this machine seems to have no AMD GPU: --gpu simulates one, and --cpu runs "
            "on lavapipe\n",
            stderr);

   execvp(args->values[optind], args->values + optind);
   lf_fail(ctx, LF_ERROR_IO, "cannot run %s: %s", args->values[optind], strerror(errno));
}

const struct command exec_command = {"exec", "Run a Vulkan program on the patched driver", help,
                                     run};
