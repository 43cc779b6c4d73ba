/* SPDX-License-Identifier: MIT */

#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/input_options.h"
#include "lab/io/json.h"
#include "lab/io/output.h"
#include "lab/translate/pipeline.h"

#define FORMAT_VERSION 1

static const char help[] =
   "Usage: leapfrog pipeline SHADER... [-o FOLDER] [--root-signature FILE] [--json]\n"
   "\n"
   "Translates the DXIL of a pipeline's stages together, so that a draw's root arguments\n"
   "come through its base instance. If they cannot, it says why, and they come from a\n"
   "bound address.\n"
   "\n"
   "  -o FOLDER              write each stage's SPIR-V there, such as vertex.spv\n"
   "  -s NAME                mesa, levels (the default), dispatch or a plugin's path\n"
   "  --json                 print JSON instead of text\n"
   "  --root-signature FILE  instead of the one that the shaders embed\n" BINDING_HELP
   "  --instance-data        some vertex input advances by the instance\n"
   "  --emulated-rasterizer  the rasterizer's mode takes extra draws\n"
   "  --allow-derivatives    take the offset path even if the pixel shader has derivatives\n"
   "  --no-varying           rather fall back than pass the offset to the pixel shader\n"
   "  --one-draw-per-wave    no wave has pixels of two draws, so their offset is uniform\n"
   "  --locations N          how many varying locations the device has (32)\n"
   "  --location N           pass the offset in this one, such as 49 for Metal\n"
   "\n"
   "Example: leapfrog pipeline examples/renderer/tiles-{vertex,pixel}.dxil -o tiles\n";

/* Beyond those of the input, each of these has its lf_pipeline_flags added. */
#define OPTION_FLAG 0x1000

struct job {
   struct lf_pipeline_state state;
   struct input_options options;
   const char *structurizer, *folder;
   bool as_json;
};

static void
take_options(struct lf_context *ctx, const struct arguments *args, struct job *job)
{
   static const struct option options[] = {
      {"output", required_argument, NULL, 'o'},
      {"structurizer", required_argument, NULL, 's'},
      {"json", no_argument, NULL, 'J'},
      {"locations", required_argument, NULL, 'L'},
      {"location", required_argument, NULL, OPTION_FLAG + LF_PIPELINE_FIXED_LOCATION},
      {"instance-data", no_argument, NULL, OPTION_FLAG + LF_PIPELINE_INSTANCE_DATA},
      {"emulated-rasterizer", no_argument, NULL, OPTION_FLAG + LF_PIPELINE_EMULATED_RASTERIZER},
      {"allow-derivatives", no_argument, NULL, OPTION_FLAG + LF_PIPELINE_ALLOW_DERIVATIVES},
      {"no-varying", no_argument, NULL, OPTION_FLAG + LF_PIPELINE_NO_VARYING},
      {"one-draw-per-wave", no_argument, NULL, OPTION_FLAG + LF_PIPELINE_ONE_DRAW_PER_WAVE},
      BINDING_OPTIONS,
      {0},
   };

   for (int option; (option = next_option(args, ":o:s:", options)) != -1;) {
      if (option == 'o')
         job->folder = optarg;
      else if (option == 's')
         job->structurizer = optarg;
      else if (option == 'J')
         job->as_json = true;
      else if (option == 'L')
         job->state.num_locations = parse_number(args, "--locations", optarg, 1, LF_MAX_VARYINGS);
      else if (option > OPTION_FLAG)
         job->state.flags |= option - OPTION_FLAG;
      else
         take_input_option(ctx, args, option, &job->options);

      if (option == OPTION_FLAG + LF_PIPELINE_FIXED_LOCATION)
         job->state.location = parse_number(args, "--location", optarg, 0, LF_MAX_VARYINGS - 1);
   }
   if (optind == args->count)
      usage_error(args, "name the pipeline's shaders");
}

static void
print_text(const struct lf_pipeline *pipeline)
{
   if (pipeline->path == LF_ROOT_BOUND)
      printf("path      bound, since %s\n", pipeline->reason);
   else if (pipeline->location == LF_NONE)
      printf("path      offset, which no pixel shader needs\n");
   else
      printf("path      offset, which the pixel shader gets in location %u\n", pipeline->location);

   printf("block     %u bytes", pipeline->layout->size);
   for (uint32_t i = 0; i < pipeline->layout->num_parameters; i++)
      printf("%s %u", i ? "," : ", with the parameters at", pipeline->layout->offsets[i]);
   putchar('\n');
}

static void
print_json(struct lf_context *ctx, const struct lf_pipeline *pipeline)
{
   static const char *const fallbacks[] = {
      [LF_FALLBACK_NO_VERTEX_SHADER] = "no-vertex-shader",
      [LF_FALLBACK_TESSELLATION] = "tessellation",
      [LF_FALLBACK_GEOMETRY] = "geometry",
      [LF_FALLBACK_INSTANCE_DATA] = "instance-data",
      [LF_FALLBACK_EMULATED_RASTERIZER] = "emulated-rasterizer",
      [LF_FALLBACK_START_INSTANCE] = "start-instance",
      [LF_FALLBACK_DERIVATIVES] = "derivatives",
      [LF_FALLBACK_NO_LOCATION] = "no-location",
   };
   json_object *document = json_document(ctx, "leapfrog-pipeline", FORMAT_VERSION);

   json_add_string(document, "path", pipeline->path == LF_ROOT_OFFSET ? "offset" : "bound");
   if (pipeline->fallback) {
      json_add_string(document, "fallback", fallbacks[pipeline->fallback]);
      json_add_string(document, "reason", pipeline->reason);
   }
   if (pipeline->location != LF_NONE)
      json_add_number(document, "location", pipeline->location);
   json_add_number(document, "block_size", pipeline->layout->size);

   json_object *offsets = json_add_array(document, "parameter_offsets");
   for (uint32_t i = 0; i < pipeline->layout->num_parameters; i++)
      json_add_number(offsets, NULL, pipeline->layout->offsets[i]);
   write_output(ctx, "-", json_text(ctx, document, true));
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   struct job job = {.structurizer = "levels"};

   take_options(ctx, args, &job);
   const struct choice choice = choose_structurizer(ctx, args, job.structurizer);
   if (choice.is_source)
      usage_error(args, "DXIL needs a structurizer, and `source` is none");
   if (job.folder && !strcmp(job.folder, "-"))
      usage_error(args, "-o takes a folder, since each stage is a file");

   const path_vec paths = remaining_paths(ctx, args);
   const struct translated_pipeline result =
      translate_pipeline(ctx, &paths, job.state, &job.options, &choice);

   if (job.folder)
      make_folder(ctx, job.folder);
   for (uint32_t i = 0; job.folder && i < paths.count; i++)
      write_output(ctx, lf_format(ctx, "%s/%s.spv", job.folder, result.pipeline->stage_names[i]),
                   result.modules[i]);

   if (job.as_json)
      print_json(ctx, result.pipeline);
   else
      print_text(result.pipeline);
   return STATUS_DONE;
}

const struct command pipeline_command = {
   "pipeline", "Translate a pipeline, with root arguments through the base instance", help, run};
