/* SPDX-License-Identifier: MIT */

/* From a DXIL file to a module of unstructured SPIR-V. */

#include "dxil/lower.h"

#include <string.h>

#include "base/text.h"
#include "dxil/container.h"
#include "dxil/ops.h"

#define SPIRV_MINOR_VERSION 5

uint32_t
lf_declare(struct lf_lowering *l, SpvStorageClass storage, uint32_t type)
{
   lf_push(l->ctx, &l->interface, lf_spv_variable(&l->b, storage, type));
   return lf_top(&l->interface);
}

uint32_t
lf_declare_local(struct lf_lowering *l, uint32_t type)
{
   const uint32_t pointer = lf_spv_pointer_type(&l->b, SpvStorageClassFunction, type);
   const uint32_t variable = lf_spv_id(&l->b);
   lf_spv_write(l->ctx, &l->locals, SpvOpVariable,
                LF_WORDS(pointer, variable, SpvStorageClassFunction));
   return variable;
}

uint32_t
lf_declare_private(struct lf_lowering *l, uint32_t type, uint32_t initializer)
{
   lf_push(l->ctx, &l->interface,
           lf_spv_initialized_variable(&l->b, SpvStorageClassPrivate, type, initializer));
   return lf_top(&l->interface);
}

static bool
is_wanted(const struct lf_dxil_options *options, const struct lf_dxil_shader *shader)
{
   return !options->entry_point || !strcmp(options->entry_point, shader->name);
}

static void
check_entry_points(struct lf_context *ctx, const struct lf_dxil_program *program,
                   const struct lf_dxil_options *options)
{
   struct lf_text names = {ctx};
   bool has_any = false;

   if (!program->shaders.count)
      lf_unsupported(
         ctx, "the library has no shader, only functions or subobjects: link it into one that has");

   for (uint32_t i = 0; i < program->shaders.count; i++) {
      const struct lf_dxil_shader *shader = &program->shaders.data[i];
      if (is_wanted(options, shader) && shader->stage == LF_DXIL_NODE)
         lf_unsupported(ctx, "work graphs are not supported, and %s is a node of one",
                        shader->name);
      if (is_wanted(options, shader) && shader->stage == LF_DXIL_GEOMETRY &&
          !shader->num_input_vertices)
         lf_unsupported(ctx, "Vulkan has no geometry shaders that take patches");
      if (is_wanted(options, shader) && options->previous && shader->stage != LF_DXIL_PIXEL)
         lf_fail(ctx, LF_ERROR_USAGE, "only a pixel shader takes a previous stage");
      has_any |= is_wanted(options, shader);
      lf_print(&names, "%s%s", i ? ", " : "", shader->name);
   }
   if (!has_any)
      lf_fail(ctx, LF_ERROR_USAGE, "there is no entry point %s, only %s", options->entry_point,
              names.chars.data);
}

static void
mark_nvidia_slot(struct lf_dxil_program *program, const struct lf_dxil_options *options)
{
   for (uint32_t i = 0; i < program->resources.count && options->has_nvidia_slot; i++) {
      struct lf_dxil_resource *resource = &program->resources.data[i];
      if (resource->register_class == LF_REGISTER_U && resource->space == options->nvidia_space &&
          resource->first_register == options->nvidia_register)
         resource->vendor = LF_VENDOR_NVIDIA;
   }
}

/* A plain buffer that is seen as texels has words. */
static uint32_t
count_channels(const struct lf_binding *binding)
{
   if (lf_is_plain_buffer(binding->resource))
      return 1;
   return binding->has_mixed_channels ? 0 : binding->resource->num_channels;
}

static void
note_facts(struct lf_context *ctx, const struct lf_lowering *l, struct lf_dxil_facts *facts)
{
   facts->reads_root_arguments |= l->root_arguments[0] != 0;
   facts->reads_start_instance |= l->reads_start_instance;
   facts->takes_derivatives |= l->takes_derivatives;

   for (uint32_t i = 0; i < l->ambiguous_loops.count; i++) {
      const struct lf_dxil_loop *loop = &l->ambiguous_loops.data[i];
      lf_spend(l->ctx, strlen(loop->function));
      lf_push(ctx, &facts->ambiguous_loops,
              (struct lf_dxil_loop){lf_dxil_plain_name(ctx, loop->function), loop->header});
   }

   for (uint32_t i = 0; i < l->bindings.count; i++) {
      const struct lf_binding *binding = l->bindings.data[i];
      if (!binding->is_used)
         continue;

      lf_spend(l->ctx, strlen(binding->resource->name));
      struct lf_dxil_placement placement = {
         .name = lf_format(ctx, "%s", binding->resource->name),
         .register_name =
            binding->source == LF_SOURCE_HEAP ? "" : lf_dxil_register_name(ctx, binding->resource),
         .register_class = binding->resource->register_class,
         .register_number = binding->resource->first_register,
         .register_space = binding->resource->space,
         .num_channels = count_channels(binding),
         .source = binding->source,
         .is_local = binding->is_local,
         .offset = binding->range ? 4 * binding->range->word : 0,
      };

      for (enum lf_view view = 0; view < LF_VIEW_COUNTER && !placement.variable; view++)
         placement.variable = binding->variables[view];
      if (placement.variable || binding->source > LF_SOURCE_TABLE)
         lf_push(ctx, &facts->placements, placement);

      if (binding->variables[LF_VIEW_COUNTER]) {
         placement.name =
            lf_format(ctx, "%s%scounter", placement.name, *placement.name ? "'s " : "");
         placement.variable = binding->variables[LF_VIEW_COUNTER];
         placement.register_class = LF_REGISTER_COUNTER;
         lf_push(ctx, &facts->placements, placement);
      }
   }
}

/* `module` has what all entry points share. */
static struct lf_lowering
lower_shader(struct lf_lowering *module, const struct lf_dxil_shader *shader)
{
   struct lf_lowering l = *module;
   l.shader = shader;
   l.entry_point = lf_spv_id(&l.b);
   l.globals = lf_new(l.ctx, struct lf_lowered, l.ir->values.count);

   for (uint32_t i = 0; i < l.program->resources.count; i++) {
      lf_push(l.ctx, &l.bindings, lf_new(l.ctx, struct lf_binding, 1));
      lf_top(&l.bindings)->resource = &l.program->resources.data[i];
      lf_top(&l.bindings)->number = i;
   }

   lf_declare_signatures(&l);
   lf_lower_entry_point(&l);
   lf_finish_bindings(&l);
   lf_check_placements(&l);

   module->b = l.b;
   module->num_inlined_values = l.num_inlined_values;
   return l;
}

/* One attempt, which starts from `module`. */
static lf_u32_vec
lower_module(struct lf_context *ctx, struct lf_lowering module, struct lf_dxil_facts *facts)
{
   const struct lf_dxil_program *program = module.program;
   const char *operations[LF_NUM_OPCODES] = {0};

   module.operations = operations;
   module.b = lf_spv_builder_create(module.ctx, 1);
   lf_spv_begin_shader(&module.b, SPIRV_MINOR_VERSION);
   lf_spv_extension(&module.b, LF_SPV_UNSTRUCTURED);
   module.glsl = lf_spv_import(&module.b, "GLSL.std.450");

   if (facts)
      *facts = (struct lf_dxil_facts){
         lf_format(ctx, "%s_%u_%u", program->kind, program->major, program->minor)};

   for (uint32_t i = 0; i < program->shaders.count; i++) {
      if (!is_wanted(module.options, &program->shaders.data[i]))
         continue;
      const struct lf_lowering l = lower_shader(&module, &program->shaders.data[i]);
      if (facts)
         note_facts(ctx, &l, facts);
   }

   for (size_t i = 0; i < LF_NUM_OPCODES && facts; i++) {
      if (operations[i])
         lf_push(ctx, &facts->operations, operations[i]);
   }
   return module.choices->were_incomplete ? (lf_u32_vec){0} : lf_spv_finish(ctx, &module.b);
}

lf_u32_vec
lf_dxil_to_spirv(struct lf_context *ctx, struct lf_bytes bytes,
                 const struct lf_dxil_options *options, struct lf_dxil_facts *facts)
{
   struct lf_context *scratch = lf_bounded_create(ctx, "translating the DXIL");
   struct lf_ir_module ir = lf_ir_read_module(scratch, lf_dxil_find_bitcode(ctx, bytes));
   struct lf_dxil_program program = lf_dxil_read_program(&ir);
   check_entry_points(scratch, &program, options);
   mark_nvidia_slot(&program, options);

   struct lf_choices choices = {0};
   const struct lf_lowering module = {
      .ctx = scratch,
      .options = options,
      .ir = &ir,
      .program = &program,
      .choices = &choices,
      .has_waves = lf_may_have_waves(&ir, &program),
      .component = LF_WHOLE_VALUE,
   };

   /* handle_choice.c says why it may take more than one attempt. */
   lf_u32_vec words;
   do {
      choices.num_taken = 0;
      choices.were_incomplete = false;
      words = lower_module(ctx, module, facts);
   } while (choices.were_incomplete);

   lf_scratch_free(scratch);
   return words;
}
