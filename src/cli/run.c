/* SPDX-License-Identifier: MIT */

#include <stdio.h>

#include "cli/commands.h"
#include "cli/input_options.h"
#include "cli/workload_options.h"
#include "lab/driver/structurizer.h"
#include "lab/io/console.h"
#include "lab/workload/execute.h"

static const char help[] =
   "Usage: leapfrog run FILE [-s STRUCTURIZER] [RESOURCE]... [--groups N] [-o [NAME=]OUT]...\n"
   "\n"
   "Runs a compute shader once on any Vulkan device, as structured SPIR-V.\n"
   "\n"
   "  -s NAME                mesa, levels (the default), dispatch, source or a plugin's path\n"
   "  -o [NAME=]OUT          save that buffer or texture afterwards, or without a name the last.\n"
   "                         A texture is saved as DDS if OUT ends in .dds\n" WORKLOAD_HELP
   "  --timeout SECONDS      how long it may take (120)\n"
   "\n" INPUT_HELP "\n"
   "Example: leapfrog run tests/cases/programs/p0003.dxil --cpu --groups 4 \\\n"
   "            --buffer u0=tests/cases/input.bin --buffer u1=zeros:4096 -o u1=out.bin\n";

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {
      {"output", required_argument, NULL, 'o'},
      {"structurizer", required_argument, NULL, 's'},
      {"timeout", required_argument, NULL, 'T'},
      WORKLOAD_OPTIONS,
      INPUT_OPTIONS,
      {0},
   };
   struct input_options input_options = {0};
   struct execution job = {0};
   const char *name = "levels";
   unsigned seconds = 120;

   for (int option; (option = next_option(args, ":o:s:", options)) != -1;) {
      if (option == 'o') {
         struct output output = {0};
         output.path = split_name(ctx, optarg, &output.name);
         lf_push(ctx, &job.outputs, output);
      } else if (option == 's') {
         name = optarg;
      } else if (option == 'T') {
         seconds = parse_number(args, "--timeout", optarg, 1, 1000000);
      } else if (option >= OPTION_BUFFER) {
         take_workload_option(ctx, args, option, &job.options);
      } else {
         take_input_option(ctx, args, option, &input_options);
      }
   }
   if (args->count - optind != 1)
      usage_error(args, "name one shader to run");
   for (uint32_t i = 0; i < job.outputs.count; i++)
      protect_input(args, args->values[optind], job.outputs.data[i].path);

   const struct choice choice = choose_structurizer(ctx, args, name);

   blame(args->values[optind]);
   job.runnable =
      prepare_to_run(ctx, read_input(ctx, args->values[optind]), &input_options, &job.options);
   for (uint32_t i = 0; i < job.outputs.count; i++)
      job.outputs.data[i].resource = find_output(ctx, &job.runnable, job.outputs.data[i].name);
   job.structured =
      structured_spirv(ctx, &choice, lf_spv_module_bytes(&job.runnable.module), seconds);
   const uint8_t *answer = execute(ctx, &job, seconds);
   blame(NULL);

   const char *device_line = save_outputs(ctx, &job, answer);
   for (uint32_t i = 0; i < job.runnable.notes.count; i++)
      fprintf(stderr, "%s\n", job.runnable.notes.data[i]);
   fputs(device_line, stderr);
   return STATUS_DONE;
}

const struct command run_command = {
   "run", "Run a compute shader on buffers and textures from files", help, run};
