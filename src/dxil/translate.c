/* SPDX-License-Identifier: MIT */

/* From a DXIL file to a module of unstructured SPIR-V. */

#include <string.h>

#include "base/text.h"
#include "dxil/binding/callback.h"
#include "dxil/binding/rooted.h"
#include "dxil/bitcode/print.h"
#include "dxil/dxil.h"
#include "dxil/interface/handles.h"
#include "dxil/lower/entry_point.h"

#define SPIRV_MINOR_VERSION 5

struct translation {
   struct lf_context *ctx, *scratch;
   const struct lf_dxil_options *options;
   struct lf_dxil_facts *facts;

   struct lf_ir_module ir;
   struct lf_dxil_program program;
   const struct lf_binder *binder;
   struct lf_handles handles;
};

static bool
is_wanted(const struct lf_dxil_options *options, const struct lf_dxil_shader *shader)
{
   return !options->entry_point || !strcmp(options->entry_point, shader->name) ||
          !strcmp(options->entry_point, shader->mangled_name);
}

static void
check_entry_points(struct lf_context *ctx, const struct lf_dxil_program *program,
                   const struct lf_dxil_options *options)
{
   struct lf_text names = {ctx};
   uint32_t count = 0;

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
      if (is_wanted(options, shader) && options->lowering.previous &&
          shader->stage != LF_DXIL_PIXEL)
         lf_fail(ctx, LF_ERROR_USAGE, "only a pixel shader takes a previous stage");
      count += is_wanted(options, shader);
      lf_print(&names, "%s%s", i ? ", " : "", shader->name);
   }
   if (count > 1 && options->lowering.layer.entry_name)
      lf_fail(ctx, LF_ERROR_USAGE, "entry_name needs one entry point to be chosen from %s",
              names.chars.data);
   if (!count)
      lf_fail(ctx, LF_ERROR_USAGE, "there is no entry point %s, only %s", options->entry_point,
              names.chars.data);
}

static void
mark_nvidia_slot(struct lf_dxil_program *program, const struct lf_dxil_options *options)
{
   for (uint32_t i = 0; i < program->resources.count; i++) {
      struct lf_dxil_resource *resource = &program->resources.data[i];
      if (resource->vendor == LF_VENDOR_NVIDIA &&
          (options->lowering.layer.flags & LF_LAYER_NO_NVIDIA_GUESS))
         resource->vendor = LF_VENDOR_NONE;
      if (options->has_nvidia_slot && resource->register_class == LF_REGISTER_U &&
          resource->space == options->nvidia_space &&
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
note_binding(struct lf_context *ctx, const struct lf_binding *binding, struct lf_dxil_facts *facts)
{
   const struct lf_dxil_resource *resource = binding->resource;
   struct lf_dxil_placement placement = {
      .name = lf_format(ctx, "%s", resource->name),
      .register_name = binding->is_in_heap ? "" : lf_dxil_register_name(ctx, resource),
      .register_class = resource->register_class,
      .register_number = resource->first_register,
      .register_space = resource->space,
      .num_channels = count_channels(binding),
      .source = binding->place.source,
      .is_local = binding->place.is_local,
      .offset = sizeof(uint32_t) * binding->place.first_word,
   };

   for (enum lf_view view = 0; view < LF_VIEW_COUNTER && !placement.variable; view++)
      placement.variable = binding->variables[view];
   if (placement.variable || placement.source > LF_SOURCE_TABLE)
      lf_push(ctx, &facts->placements, placement);

   if (binding->variables[LF_VIEW_COUNTER]) {
      placement.name = lf_format(ctx, "%s%scounter", placement.name, *placement.name ? "'s " : "");
      placement.variable = binding->variables[LF_VIEW_COUNTER];
      placement.register_class = LF_REGISTER_COUNTER;
      lf_push(ctx, &facts->placements, placement);
   }
}

/* A small group may be taken for one wave, and a ballot's first word for all of it. Reading any
 * lane is slower in a wave of 64.
 */
static void
note_wave_sizes(const struct lf_lowering *l, struct lf_dxil_facts *facts)
{
   const uint32_t *size = l->shader->group_size, threads = size[0] * size[1] * size[2];
   const bool has_waves = lf_spv_has_capability(&l->e->b, SpvCapabilityGroupNonUniform);

   if (l->needs.lane_reads || (l->shader->stage == LF_DXIL_COMPUTE &&
                               ((has_waves && threads <= 32) || l->needs.ballot_words == 1)))
      facts->most_lanes = 32;
   if (has_waves && threads == 32 && size[0] == 32)
      facts->least_lanes = 32;
}

static void
note_entry_point(struct lf_context *ctx, const struct lf_lowering *l, struct lf_dxil_facts *facts)
{
   facts->reads_root_arguments |= l->needs.root_arguments;
   facts->reads_start_instance |= l->needs.start_instance;
   facts->takes_derivatives |= l->needs.derivatives;
   note_wave_sizes(l, facts);

   for (uint32_t i = 0; i < l->descriptors->bindings.count; i++) {
      const struct lf_binding *binding = l->descriptors->bindings.data[i];
      if (binding->is_used) {
         lf_spend(l->ctx, strlen(binding->resource->name));
         note_binding(ctx, binding, facts);
      }
   }
}

static void
note_findings(const struct translation *t, const struct lf_findings *findings)
{
   for (size_t i = 0; i < LF_NUM_OPCODES; i++) {
      if (findings->operations[i])
         lf_push(t->ctx, &t->facts->operations, findings->operations[i]);
   }
   for (uint32_t i = 0; i < findings->ambiguous_loops.count; i++) {
      const struct lf_dxil_loop *loop = &findings->ambiguous_loops.data[i];
      lf_spend(t->scratch, strlen(loop->function));
      lf_push(t->ctx, &t->facts->ambiguous_loops,
              (struct lf_dxil_loop){lf_dxil_plain_name(t->ctx, loop->function), loop->header});
   }
}

static const struct lf_binder *
make_binder(struct lf_context *ctx, const struct lf_dxil_program *program,
            const struct lf_dxil_options *options)
{
   const struct lf_root_signature *global = options->root_signature;
   const struct lf_root_signature *local = options->local_root_signature;
   lf_u32_vec *sets = lf_new(ctx, lf_u32_vec, 1);

   *sets = lf_sets_of_registers(ctx, global, local, &program->resources);
   const struct lf_binder *binder = lf_root_binder(
      ctx, global, local, lf_register_binder(ctx, &options->registers, &program->resources, sets));
   return options->lowering.layer.place_resource
             ? lf_callback_binder(ctx, &options->lowering.layer, binder)
             : binder;
}

/* One attempt, which starts the facts afresh. */
static struct lf_emitter *
lower_module(struct translation *t)
{
   const struct lf_dxil_program *program = &t->program;
   struct lf_emitter *e = lf_emitter_create(t->scratch, SPIRV_MINOR_VERSION, LF_UNSTRUCTURED);
   struct lf_findings findings = {0};

   *t->facts = (struct lf_dxil_facts){
      lf_format(t->ctx, "%s_%u_%u", program->kind, program->major, program->minor)};
   if (t->options->lowering.layer.source_name)
      lf_spv_source_file(&e->b, t->options->lowering.layer.source_name);
   t->handles.num_taken = 0;
   t->handles.were_incomplete = false;

   for (uint32_t i = 0, num_values = 0; i < program->shaders.count; i++) {
      if (!is_wanted(t->options, &program->shaders.data[i]))
         continue;

      struct lf_lowering l = {
         .ctx = t->scratch,
         .e = e,
         .options = &t->options->lowering,
         .ir = &t->ir,
         .program = program,
         .shader = &program->shaders.data[i],
         .num_values = num_values,
         .component = LF_WHOLE_VALUE,
         .handles = &t->handles,
      };
      lf_set_locator(t->scratch, lf_locate_instruction, &l);
      lf_lower_entry_point(&l, t->binder, &findings);
      lf_set_locator(t->scratch, NULL, NULL);

      note_entry_point(t->ctx, &l, t->facts);
      num_values = l.num_values;
   }
   note_findings(t, &findings);
   return e;
}

static bool
has_halves(const struct lf_ir_module *ir)
{
   for (uint32_t i = 0; i < ir->types.count; i++) {
      if (ir->types.data[i].scalar == LF_F16)
         return true;
   }
   return false;
}

/* Only the metadata, which comes after the types, says whether a half is a min16float. */
static void
read_program(struct translation *t, struct lf_bytes bitcode)
{
   const uint32_t flags = t->options->lowering.layer.flags;

   t->ir = lf_ir_read_module(t->scratch, bitcode);
   t->program = lf_dxil_read_program(&t->ir);
   if ((flags & (LF_LAYER_WIDE_MINIMUM | LF_LAYER_RELAXED_MINIMUM)) &&
       !t->program.has_native_16_bit && has_halves(&t->ir)) {
      t->ir = lf_ir_read_widened(t->scratch, bitcode);
      t->program = lf_dxil_read_program(&t->ir);
   }
   t->ir.is_all_precise = flags & LF_LAYER_ALL_PRECISE;
}

lf_u32_vec
lf_dxil_to_spirv(struct lf_context *ctx, struct lf_bytes bytes,
                 const struct lf_dxil_options *options, struct lf_dxil_facts *facts)
{
   struct lf_dxil_facts unwanted;
   struct translation t = {ctx, lf_bounded_create(ctx, "translating the DXIL"), options,
                           facts ? facts : &unwanted};

   read_program(&t, lf_dxil_find_bitcode(ctx, bytes));
   check_entry_points(t.scratch, &t.program, options);
   mark_nvidia_slot(&t.program, options);
   t.binder = make_binder(t.scratch, &t.program, options);

   /* interface/handles.c says why it may take more than one attempt. */
   struct lf_emitter *e;
   do
      e = lower_module(&t);
   while (t.handles.were_incomplete);

   const lf_u32_vec words = lf_spv_finish(ctx, &e->b);
   lf_scratch_free(t.scratch);
   return words;
}

void
lf_dxil_print(struct lf_text *out, struct lf_bytes bytes)
{
   struct lf_context *scratch = lf_bounded_create(out->ctx, "printing the DXIL");
   struct lf_ir_module ir = lf_ir_read_module(scratch, lf_dxil_find_bitcode(scratch, bytes));
   struct lf_text text = {scratch};

   lf_ir_print(&text, &ir);
   lf_print(out, "%s", text.chars.data);
   lf_scratch_free(scratch);
}
