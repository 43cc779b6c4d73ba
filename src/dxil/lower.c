/* SPDX-License-Identifier: MIT */

/* From a DXIL file to a module of unstructured SPIR-V. */

#include "dxil/lower.h"

#include "dxil/container.h"

static void
begin_module(struct lf_lowering *l)
{
   lf_u32_vec *imports = &l->b.sections[LF_SPV_IMPORTS];

   l->entry_point = lf_spv_id(&l->b);
   l->glsl = lf_spv_id(&l->b);
   lf_spv_begin_shader(&l->b);
   lf_spv_write(l->ctx, imports, SpvOpExtInstImport, &l->glsl, 1);
   lf_spv_extend_string(l->ctx, imports, 0, "GLSL.std.450");
}

static void
declare_entry_point(struct lf_lowering *l)
{
   static const SpvExecutionModel models[] = {
      [LF_DXIL_PIXEL] = SpvExecutionModelFragment,
      [LF_DXIL_VERTEX] = SpvExecutionModelVertex,
      [LF_DXIL_COMPUTE] = SpvExecutionModelGLCompute,
   };
   const struct lf_dxil_shader *shader = l->shader;

   lf_spv_entry_point(&l->b, models[shader->stage], l->entry_point, l->interface.data,
                      l->interface.count);
   if (shader->stage == LF_DXIL_COMPUTE) {
      const uint32_t *size = shader->group_size;
      lf_spv_add(&l->b, LF_SPV_MODES, SpvOpExecutionMode,
                 LF_WORDS(l->entry_point, SpvExecutionModeLocalSize, size[0], size[1], size[2]));
   } else if (shader->stage == LF_DXIL_PIXEL) {
      lf_execution_mode(l, SpvExecutionModeOriginUpperLeft);
      if (shader->has_early_tests)
         lf_execution_mode(l, SpvExecutionModeEarlyFragmentTests);
   }
}

/* NoContraction alone lets a driver fold x * 0, and compute one position in two ways. */
static void
keep_precise_results(struct lf_lowering *l)
{
   bool has_any = false;
   for (enum lf_scalar type = LF_F16; type <= LF_F64; type++) {
      if (!l->has_precise[type])
         continue;
      has_any = true;
      lf_spv_capability(&l->b, SpvCapabilitySignedZeroInfNanPreserve);
      lf_spv_extension(&l->b, "SPV_KHR_float_controls");
      lf_spv_add(
         &l->b, LF_SPV_MODES, SpvOpExecutionMode,
         LF_WORDS(l->entry_point, SpvExecutionModeSignedZeroInfNanPreserve, lf_scalar_bits(type)));
   }

   for (uint32_t i = 0; i < l->builtins.count && has_any; i++) {
      if (l->builtins.data[i].builtin == SpvBuiltInPosition)
         lf_spv_decorate(&l->b, l->builtins.data[i].variable, LF_WORDS(SpvDecorationInvariant));
   }
}

lf_u32_vec
lf_dxil_to_spirv(struct lf_context *ctx, struct lf_bytes bytes,
                 const struct lf_dxil_options *options)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct lf_ir_module ir = lf_ir_read_module(scratch, lf_dxil_find_bitcode(ctx, bytes));
   const struct lf_dxil_shader shader = lf_dxil_read_shader(&ir);
   lf_ir_read_body(&ir, shader.function);

   struct lf_lowering l = {
      .ctx = scratch,
      .options = options,
      .ir = &ir,
      .shader = &shader,
      .b = lf_spv_builder_create(scratch, 1),
      .values = lf_new(scratch, struct lf_lowered, ir.values.count),
      .bindings = lf_new(scratch, struct lf_binding, shader.resources.count),
   };
   for (uint32_t i = 0; i < shader.resources.count; i++)
      l.bindings[i].resource = &shader.resources.data[i];

   begin_module(&l);
   lf_declare_signatures(&l);
   lf_lower_function(&l);
   lf_finish_bindings(&l);
   keep_precise_results(&l);
   declare_entry_point(&l);

   const lf_u32_vec words = lf_spv_finish(ctx, &l.b);
   lf_scratch_free(scratch);
   return words;
}
