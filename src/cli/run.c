/* SPDX-License-Identifier: MIT */

#include <stdio.h>
#include <string.h>

#include "cli/input_options.h"
#include "lab/driver/driver.h"
#include "lab/driver/worker.h"
#include "lab/input/shader.h"
#include "lab/workload/runnable.h"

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

struct output {
   const char *name, *path;
   uint32_t resource;
};

struct job {
   struct workload_options options;
   struct runnable runnable;
   struct lf_bytes structured;
   LF_VEC(struct output) outputs;
};

/* Answers with the outputs, and then a line for the user. */
static struct lf_bytes
execute(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct job *job = data;
   const struct lf_device *device = open_chosen_device(ctx, &job->options);
   const struct lf_spv_module module = lf_spv_parse(ctx, job->structured);
   const struct lf_bytes *resources =
      lf_race_run(lf_race_create(ctx, device, &job->runnable.workload, &module, 1), 0);
   const char *line = lf_format(ctx, "Ran on %s, whose subgroup size is %u.\n",
                                device->properties.deviceName, device->subgroup_size);

   size_t size = strlen(line);
   for (uint32_t i = 0; i < job->outputs.count; i++)
      size += resources[job->outputs.data[i].resource].size;
   if (size > UINT32_MAX)
      lf_fail(ctx, LF_ERROR_LIMIT, "the outputs are over 4 GiB together");

   uint8_t *answer = lf_new(ctx, uint8_t, size), *at = answer;
   for (uint32_t i = 0; i < job->outputs.count; i++)
      at = mempcpy(at, resources[job->outputs.data[i].resource].data,
                   resources[job->outputs.data[i].resource].size);
   mempcpy(at, line, strlen(line));
   return (struct lf_bytes){answer, size};
}

/* Returns the rest of the answer. No file is written unless all can be encoded. */
static const uint8_t *
save_outputs(struct lf_context *ctx, const struct job *job, const uint8_t *answer)
{
   struct lf_bytes *files = lf_new(ctx, struct lf_bytes, job->outputs.count);

   for (uint32_t i = 0; i < job->outputs.count; i++) {
      const struct output *output = &job->outputs.data[i];
      const struct lf_resource *resource = &job->runnable.workload.resources.data[output->resource];
      const char *suffix = strrchr(output->path, '.');

      files[i] = (struct lf_bytes){answer, resource->content.size};
      answer += files[i].size;
      if (resource->kind == LF_RESOURCE_TEXTURE && suffix && !strcasecmp(suffix, ".dds"))
         files[i] = write_dds(ctx, resource, files[i]);
   }
   for (uint32_t i = 0; i < job->outputs.count; i++)
      write_output(ctx, job->outputs.data[i].path, files[i]);
   return answer;
}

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
   struct input_options input_options = DEFAULT_INPUT_OPTIONS;
   struct job job = {0};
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
   job.structured = structured_spirv(ctx, &choice, &job.runnable.module, seconds);
   if (job.options.is_lavapipe)
      require_driver(ctx, DRIVER_LAVAPIPE);
   const uint8_t *answer = run_isolated(ctx, "the driver", seconds, execute, &job).data;
   blame(NULL);

   answer = save_outputs(ctx, &job, answer);
   for (uint32_t i = 0; i < job.runnable.notes.count; i++)
      fprintf(stderr, "%s\n", job.runnable.notes.data[i]);
   fputs((const char *)answer, stderr);
   return STATUS_DONE;
}

const struct command run_command = {
   "run", "Run a compute shader on buffers and textures from files", help, run};
