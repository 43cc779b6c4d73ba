/* SPDX-License-Identifier: MIT */

#include <stdio.h>

#include "cli/commands.h"
#include "cli/simulator_options.h"
#include "cli/workload_options.h"
#include "lab/execute/execute.h"
#include "lab/io/console.h"

static const char help[] =
   "Usage: leapfrog run FILE [-s STRUCTURIZER] [RESOURCE]... [--groups N] [-o [NAME=]OUT]...\n"
   "       leapfrog run FILE --simulate [--wave 32|64] [--gpu CHIP] ...\n"
   "\n"
   "Runs a compute shader once on any Vulkan device, as structured SPIR-V, or executes the\n"
   "code that RADV makes of it in a simulator.\n"
   "\n"
   "  -s NAME                mesa, levels (the default), dispatch, source or a plugin's path\n"
   "  -o [NAME=]OUT          save that buffer or texture afterwards, or without a name the last.\n"
   "                         A texture is saved as DDS if OUT ends in .dds\n" WORKLOAD_HELP
   "  --simulate             no device, but RADV's code in the simulator\n"
   "  --wave 32|64           with --simulate, the wave size (RADV's choice)\n"
   "  --gpu CHIP             with --simulate, the RDNA2 chip (" DEFAULT_GPU ")\n"
   "  --steps N              with --simulate, how many instructions a group may execute\n"
   "                         (10000000)\n"
   "  --timeout SECONDS      how long it may take (120)\n"
   "\n" INPUT_HELP "\n"
   "Example: leapfrog run tests/cases/programs/p0003.dxil --cpu --groups 4 \\\n"
   "            --buffer u0=tests/cases/input.bin --buffer u1=zeros:4096 -o u1=out.bin\n";

struct request {
   struct input_options input_options;
   struct execution job;
   const char *structurizer;
};

static void
parse_arguments(struct lf_context *ctx, const struct arguments *args, struct request *r)
{
   static const struct option options[] = {
      {"output", required_argument, NULL, 'o'},
      {"structurizer", required_argument, NULL, 's'},
      {"timeout", required_argument, NULL, 'T'},
      {"gpu", required_argument, NULL, 'G'},
      SIMULATOR_OPTIONS,
      WORKLOAD_OPTIONS,
      INPUT_OPTIONS,
      {0},
   };
   struct execution *job = &r->job;
   bool names_device = false;

   for (int option; (option = next_option(args, ":o:s:", options)) != -1;) {
      names_device |= option == OPTION_DEVICE || option == OPTION_CPU;
      if (option == 'o') {
         struct output output = {0};
         output.path = split_name(ctx, optarg, &output.name);
         lf_push(ctx, &job->outputs, output);
      } else if (option == 's') {
         r->structurizer = optarg;
      } else if (option == 'T') {
         job->seconds = parse_number(args, "--timeout", optarg, 1, 1000000);
      } else if (option == 'G') {
         job->gpu = choose_gpu(args, optarg);
      } else if (is_simulator_option(option)) {
         take_simulator_option(args, option, &job->simulator);
      } else if (option >= OPTION_BUFFER) {
         take_workload_option(ctx, args, option, &job->options);
      } else {
         take_input_option(ctx, args, option, &r->input_options);
      }
   }

   /* The waves of machine code are simulated at their own size. */
   r->input_options.rdna.wave_size = job->simulator.wave_size;
   if (r->input_options.is_rdna && !job->simulator.is_on)
      job->simulator.wave_size = 0;
   check_simulator_options(args, &job->simulator, job->gpu);
   if (job->simulator.is_on && names_device)
      usage_error(args, "--simulate needs no device: leave out --device and --cpu");

   if (args->count - optind != 1)
      usage_error(args, "name one shader to run");
   for (uint32_t i = 0; i < job->outputs.count; i++)
      protect_input(args, args->values[optind], job->outputs.data[i].path);
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   struct request r = {.job.seconds = 120, .structurizer = "levels"};
   struct execution *job = &r.job;

   parse_arguments(ctx, args, &r);
   job->structurizer = choose_structurizer(ctx, args, r.structurizer);

   blame(args->values[optind]);
   job->runnable =
      prepare_to_run(ctx, read_input(ctx, args->values[optind]), &r.input_options, &job->options);
   for (uint32_t i = 0; i < job->outputs.count; i++)
      job->outputs.data[i].resource = find_output(ctx, &job->runnable, job->outputs.data[i].name);
   const char *summary = execute(ctx, job);
   blame(NULL);

   save_outputs(ctx, job);
   for (uint32_t i = 0; i < job->runnable.notes.count; i++)
      fprintf(stderr, "%s\n", job->runnable.notes.data[i]);
   fputs(summary, stderr);
   return STATUS_DONE;
}

const struct command run_command = {
   "run", "Run a compute shader on buffers and textures from files", help, run};
