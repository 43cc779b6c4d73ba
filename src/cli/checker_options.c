/* SPDX-License-Identifier: MIT */

#include "cli/checker_options.h"

void
take_checker_option(const struct arguments *args, int option, struct checker *checker)
{
   if (option == 's')
      checker->choice.name = optarg;
   else if (option == 'T')
      checker->seconds = parse_number(args, "--timeout", optarg, 1, 1000000);
   else if (option == 'G')
      checker->gpu = choose_gpu(args, optarg);
   else if (is_simulator_option(option))
      take_simulator_option(args, option, &checker->simulator);
   else
      checker->runs = true;
   checker->on_lavapipe |= option == 'C';
}

void
finish_checker_options(struct lf_context *ctx, const struct arguments *args,
                       struct checker *checker)
{
   check_simulator_options(args, &checker->simulator, checker->gpu);
   checker->choice =
      choose_structurizer(ctx, args, checker->choice.name ? checker->choice.name : "levels");
   if (checker->choice.is_source)
      usage_error(args, "`source` is no structurizer, so there is nothing to check");
   checker_start(ctx, checker);
}
