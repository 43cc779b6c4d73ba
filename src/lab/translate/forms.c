/* SPDX-License-Identifier: MIT */

#include "lab/translate/forms.h"

#include "lab/compiler/compiler.h"
#include "lab/driver/structurizer.h"
#include "lab/graphs/graphs.h"
#include "lab/io/result.h"
#include "lab/translate/dot.h"
#include "structurize/print.h"

struct job {
   const struct form_request *request;
   struct lf_bytes code;
};

static struct lf_bytes
dump_bytes(const struct lf_dump *dump)
{
   return (struct lf_bytes){(const uint8_t *)dump->text, dump->size};
}

static struct lf_bytes
print_dxil(struct lf_context *ctx, struct lf_bytes input, const struct input_options *options)
{
   struct lf_error error;

   check_input(ctx, input, options);
   if (lf_identify(input.data, input.size) != LF_CODE_DXIL)
      lf_unsupported(ctx, "--emit dxil prints the DXIL that is read, and this is not DXIL");
   return dump_bytes(take_result(ctx, lf_dump_dxil(input.data, input.size, &error), &error));
}

static struct lf_bytes
print_module_plans(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct job *job = data;
   const struct lf_options options = structurizer_options(ctx, &job->request->structurizer);
   struct lf_error error;

   return dump_bytes(
      take_result(ctx, lf_dump_plans(job->code.data, job->code.size, &options, &error), &error));
}

/* Not that of its probe, which has one more block and so other numbers. */
static struct lf_bytes
print_graph_plan(struct lf_context *parent, struct lf_bytes request, void *data)
{
   const struct job *job = data;
   const struct choice *choice = &job->request->structurizer;
   struct lf_context *ctx = lf_bounded_create(parent, "printing the plan");
   const struct lf_graph graph = lf_parse_graph(ctx, job->code);
   struct lf_text text = {ctx};

   lf_print_blocks(&text, &graph, NULL, NULL);
   if (!choice->is_source) {
      const struct lf_structurizer structurizer = load_structurizer(ctx, choice);
      const struct lf_plan plan = lf_plan_graph(ctx, &structurizer, &graph, NULL);
      lf_print_plan(&text, &graph, &plan);
   }
   return lf_text_bytes(&text);
}

static struct lf_bytes
draw(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct job *job = data;
   const struct lf_spv_module module = lf_spv_parse(ctx, job->code);
   if (job->request->structurizer.is_source)
      return draw_module(ctx, &module, NULL);

   const struct lf_structurizer structurizer = load_structurizer(ctx, &job->request->structurizer);
   return draw_module(ctx, &module, &structurizer);
}

static struct lf_bytes
unstructure(struct lf_context *ctx, const struct lf_shader *shader)
{
   struct lf_error error;

   /* What a front end has made is unstructured already. */
   if (!shader->origin)
      shader = take_result(ctx, lf_unstructure(shader->words, shader->size, &error), &error);
   return shader_bytes(shader);
}

static void
check_opencl(struct lf_context *ctx, struct lf_bytes spirv, const struct form_request *request)
{
   if (!lf_spv_parse(ctx, spirv).is_opencl)
      return;
   if (request->form == FORM_ISA)
      lf_unsupported(ctx, "this is OpenCL, which is compiled only as far as NIR: use --emit nir");
   if (request->wave_size)
      lf_unsupported(ctx, "this is OpenCL, whose NIR is for no particular chip: leave out --wave");
}

static struct lf_bytes
list_in_radv(struct lf_context *ctx, struct lf_bytes spirv, const struct form_request *request)
{
   const struct compile_request question = {request->form == FORM_NIR ? ASK_NIR : ASK_ISA,
                                            .wave_size = request->wave_size};
   const struct compiler compiler = {{.gpu = request->gpu, .structurizer = &request->structurizer}};
   struct worker *worker = worker_create(ctx, "the driver", 0);

   check_opencl(ctx, spirv, request);
   require_driver(ctx, driver_of_gpu(request->gpu));
   ask_compiler(ctx, worker, &compiler, question, (struct subject){spirv}, (struct lf_bytes){0});
   return worker_receive(ctx, worker);
}

static struct lf_bytes
convert(struct lf_context *ctx, const struct lf_shader *shader, const struct form_request *request)
{
   struct job job = {request, shader_bytes(shader)};

   switch (request->form) {
   case FORM_SPIRV:
      return structured_spirv(ctx, &request->structurizer, job.code, 0);
   case FORM_UNSTRUCTURED:
      return unstructure(ctx, shader);
   case FORM_DOT:
      return run_with_structurizer(ctx, &request->structurizer, 0, draw, &job);
   case FORM_PLAN:
      return run_with_structurizer(ctx, &request->structurizer, 0, print_module_plans, &job);
   default:
      return list_in_radv(ctx, job.code, request);
   }
}

struct form_answer
make_form(struct lf_context *ctx, struct lf_bytes input, const struct form_request *request)
{
   if (request->form == FORM_DXIL)
      return (struct form_answer){print_dxil(ctx, input, &request->input_options)};

   if (request->form == FORM_PLAN && lf_is_graph_text(input)) {
      check_input(ctx, input, &request->input_options);
      return (struct form_answer){run_with_structurizer(
         ctx, &request->structurizer, 0, print_graph_plan, &(struct job){request, input})};
   }

   const struct lf_shader shader = read_shader(ctx, input, &request->input_options);
   return (struct form_answer){convert(ctx, &shader, request), lf_needs_subgroups(&shader)};
}
