/* SPDX-License-Identifier: MIT */

#include "cli/input_options.h"
#include "lab/input/shader.h"
#include "lab/radv/radv.h"
#include "lab/translate/dot.h"
#include "spirv/apply/transform.h"

static const char help[] =
   "Usage: leapfrog compile FILE -o OUT [-s STRUCTURIZER] [--emit FORM] [--gpu CHIP]\n"
   "\n"
   "Translates one shader. FILE and OUT may be - for standard input and output.\n"
   "\n"
   "  -s NAME          mesa, levels (the default), dispatch, source or a plugin's path\n"
   "  --emit FORM      spirv         structured SPIR-V for any driver (the default)\n"
   "                   unstructured  SPIR-V before structurizing\n"
   "                   nir, isa      what RADV makes of it\n"
   "                   dot           the graph and its structure, for Graphviz\n"
   "  --gpu CHIP       the chip for nir and isa (" DEFAULT_GPU ")\n"
   "\n" INPUT_HELP "\n"
   "Example: leapfrog compile examples/blur.dxil -o blur.spv\n";

enum form {
   FORM_SPIRV,
   FORM_UNSTRUCTURED,
   FORM_NIR,
   FORM_ISA,
   FORM_DOT,
};

struct job {
   const char *input, *output, *gpu;
   struct choice structurizer;
   enum form form;
   struct input_options input_options;
   struct lf_spv_module module;
};

static struct lf_bytes
draw(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct job *job = data;
   struct lf_spv_module module = job->module;
   module.ctx = ctx;

   const struct lf_structurizer structurizer = load_structurizer(ctx, &job->structurizer);
   return draw_module(ctx, &module, &structurizer);
}

static struct lf_bytes
translate(struct lf_context *ctx, struct job *job)
{
   if (job->form == FORM_UNSTRUCTURED) {
      const lf_u32_vec words = lf_spv_unstructure(ctx, &job->module);
      return lf_spv_bytes(&words);
   }

   if (job->form == FORM_NIR || job->form == FORM_ISA) {
      require_driver(ctx, DRIVER_RADV);

      struct worker *worker = worker_create(ctx, "the driver", 0);
      const struct radv_request request = {job->form == FORM_NIR ? ASK_NIR : ASK_ISA};
      ask_radv(ctx, worker, &job->structurizer, job->gpu, request,
               lf_spv_module_bytes(&job->module), (struct lf_bytes){0});
      return worker_receive(ctx, worker);
   }

   if (job->form == FORM_SPIRV)
      return structured_spirv(ctx, &job->structurizer, &job->module, 0);
   if (job->structurizer.is_source)
      return draw_module(ctx, &job->module, NULL);

   require_structurizer(ctx, &job->structurizer);
   return needs_isolation(&job->structurizer)
             ? run_isolated(ctx, job->structurizer.name, 0, draw, job)
             : draw(ctx, (struct lf_bytes){0}, job);
}

static void
compile(struct lf_context *ctx, void *data)
{
   struct job *job = data;
   struct lf_origin facts = {0};

   job->module = parse_shader(ctx, read_input(ctx, job->input), &job->input_options, &facts);
   write_output(ctx, job->output, translate(ctx, job));
   if (facts.rdna.needs_subgroups)
      report_error(job->input,
                   lf_format(ctx, "note: each wave of %u lanes must run as one subgroup, since %s",
                             job->input_options.rdna.wave_size, facts.rdna.needs_subgroups));
}

static enum form
parse_form(const struct arguments *args, const char *name)
{
   static const char *const names[] = {"spirv", "unstructured", "nir", "isa", "dot"};
   return parse_name(args, "--emit", name, names, LF_ARRAY_SIZE(names));
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {
      {"output", required_argument, NULL, 'o'},
      {"structurizer", required_argument, NULL, 's'},
      {"emit", required_argument, NULL, 'E'},
      {"gpu", required_argument, NULL, 'G'},
      INPUT_OPTIONS,
      {0},
   };
   struct job job = {.gpu = DEFAULT_GPU, .input_options = DEFAULT_INPUT_OPTIONS};
   const char *name = "levels";

   for (int option; (option = next_option(args, ":o:s:", options)) != -1;) {
      if (option == 'o')
         job.output = optarg;
      else if (option == 's')
         name = optarg;
      else if (option == 'E')
         job.form = parse_form(args, optarg);
      else if (option == 'G')
         job.gpu = choose_gpu(args, optarg);
      else
         take_input_option(ctx, args, option, &job.input_options);
   }
   if (args->count - optind != 1)
      usage_error(args, "name one file to compile");
   if (!job.output)
      usage_error(args, "name the output with -o");
   job.input = args->values[optind];
   protect_input(args, job.input, job.output);
   job.structurizer = choose_structurizer(ctx, args, name);

   struct lf_error error;
   if (lf_try(&error, compile, &job))
      return STATUS_DONE;

   report_error(job.input, error.status == LF_ERROR_BAD_PLAN
                              ? lf_format(ctx, "%s made a wrong plan: %s", name, error.message)
                              : error.message);
   return STATUS_FAILED;
}

const struct command compile_command = {
   "compile", "Translate one shader to SPIR-V, NIR, ISA or a picture", help, run};
