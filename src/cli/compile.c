/* SPDX-License-Identifier: MIT */

#include "cli/commands.h"
#include "cli/input_options.h"
#include "lab/io/console.h"
#include "lab/io/output.h"
#include "lab/translate/forms.h"

static const char help[] =
   "Usage: leapfrog compile FILE -o OUT [-s STRUCTURIZER] [--emit FORM] [--gpu CHIP]\n"
   "\n"
   "Translates one shader. FILE and OUT may be - for standard input and output.\n"
   "\n"
   "  -s NAME          mesa, levels (the default), dispatch, source or a plugin's path\n"
   "  --emit FORM      spirv         structured SPIR-V for any driver (the default)\n"
   "                   unstructured  SPIR-V before structurizing\n"
   "                   nir, isa      what RADV makes of it. OpenCL has only nir\n"
   "                   dot           the graph and its structure, for Graphviz\n"
   "                   plan          the graph, its structure and its selectors, as text\n"
   "                   dxil          the DXIL as it is read, before it is lowered\n"
   "  --gpu CHIP       the chip for nir and isa (" DEFAULT_GPU ")\n"
   "  --wave 32|64     the wave size for nir and isa (the driver's choice)\n"
   "\n" INPUT_HELP "\n"
   "Example: leapfrog compile examples/blur.dxil -o blur.spv\n";

struct job {
   const char *input, *output;
   struct form_request request;
};

static void
compile(struct lf_context *ctx, void *data)
{
   const struct job *job = data;
   const struct form_answer answer = make_form(ctx, read_input(ctx, job->input), &job->request);

   write_output(ctx, job->output, answer.bytes);
   if (answer.needs_subgroups)
      report_error(job->input,
                   lf_format(ctx, "note: each wave of %u lanes must run as one subgroup, since %s",
                             wave_size_of(&job->request.input_options), answer.needs_subgroups));
}

static enum form
parse_form(const struct arguments *args, const char *name)
{
   static const char *const names[] = {"spirv", "unstructured", "nir", "isa",
                                       "dot",   "plan",         "dxil"};
   return parse_name(args, "--emit", name, names, LF_ARRAY_SIZE(names));
}

/* --wave describes machine code that is read. Otherwise it is for the driver, if there is one. */
static void
assign_wave_size(struct form_request *request)
{
   struct input_options *input = &request->input_options;

   if (input->is_rdna || (request->form != FORM_NIR && request->form != FORM_ISA)) {
      input->rdna.wave_size = request->wave_size;
      input->has_rdna_option |= request->wave_size != 0;
      request->wave_size = 0;
   }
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
   struct job job = {.request.gpu = DEFAULT_GPU};
   const char *name = "levels";

   for (int option; (option = next_option(args, ":o:s:", options)) != -1;) {
      if (option == 'o')
         job.output = optarg;
      else if (option == 's')
         name = optarg;
      else if (option == 'E')
         job.request.form = parse_form(args, optarg);
      else if (option == 'G')
         job.request.gpu = choose_gpu(args, optarg);
      else if (option == OPTION_WAVE)
         job.request.wave_size = parse_wave_size(args, optarg);
      else
         take_input_option(ctx, args, option, &job.request.input_options);
   }
   assign_wave_size(&job.request);
   if (args->count - optind != 1)
      usage_error(args, "name one file to compile");
   if (!job.output)
      usage_error(args, "name the output with -o");
   job.input = args->values[optind];
   protect_input(args, job.input, job.output);
   job.request.structurizer = choose_structurizer(ctx, args, name);

   struct lf_error error;
   if (lf_try(&error, compile, &job))
      return STATUS_DONE;

   report_error(job.input, error.status == LF_ERROR_BAD_PLAN
                              ? lf_format(ctx, "%s made a wrong plan: %s", name, error.message)
                              : error.message);
   return STATUS_FAILED;
}

const struct command compile_command = {
   "compile", "Translate one shader to SPIR-V, NIR or ISA, or show its structure", help, run};
