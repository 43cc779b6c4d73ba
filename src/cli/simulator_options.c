/* SPDX-License-Identifier: MIT */

#include "cli/simulator_options.h"

void
take_simulator_option(const struct arguments *args, int option, struct simulator_options *options)
{
   if (option == OPTION_WAVE)
      options->wave_size = parse_wave_size(args, optarg);
   else if (option == OPTION_STEPS)
      options->max_steps = parse_number(args, "--steps", optarg, 1, INT64_MAX);
   else
      options->is_on = true;
}

void
check_simulator_options(const struct arguments *args, const struct simulator_options *options,
                        const char *gpu)
{
   if (!options->is_on && (options->max_steps || options->wave_size || gpu))
      usage_error(args, "%s needs --simulate",
                  options->max_steps ? "--steps"
                  : gpu              ? "--gpu"
                                     : "--wave");
   if (gpu && !can_simulate(gpu))
      usage_error(
         args,
         "--simulate runs the code of RDNA2 chips, such as navi21 and vangogh, and %s is not one",
         gpu);
}
