/* SPDX-License-Identifier: MIT */

/* The options. Each is implemented, or only permits something, or sends the shader to the real
 * library. docs/vkd3d-proton.md has the table.
 */

#include <string.h>

#include "dxil_spv/steps.h"
#include "dxil_spv/thread.h"

#define UNSWIZZLED 0xe4

#define ROW(TYPE, name) [DXIL_SPV_OPTION_##TYPE] = {#TYPE, sizeof(dxil_spv_option_##name)}

static const struct {
   const char *name;
   size_t size;
} types[] = {
   ROW(SHADER_DEMOTE_TO_HELPER, shader_demote_to_helper),
   ROW(DUAL_SOURCE_BLENDING, dual_source_blending),
   ROW(OUTPUT_SWIZZLE, output_swizzle),
   ROW(RASTERIZER_SAMPLE_COUNT, rasterizer_sample_count),
   ROW(ROOT_CONSTANT_INLINE_UNIFORM_BLOCK, root_constant_inline_uniform_block),
   ROW(BINDLESS_CBV_SSBO_EMULATION, bindless_cbv_ssbo_emulation),
   ROW(PHYSICAL_STORAGE_BUFFER, physical_storage_buffer),
   ROW(SBT_DESCRIPTOR_SIZE_LOG2, sbt_descriptor_size_log2),
   ROW(SSBO_ALIGNMENT, ssbo_alignment),
   ROW(TYPED_UAV_READ_WITHOUT_FORMAT, typed_uav_read_without_format),
   ROW(SHADER_SOURCE_FILE, shader_source_file),
   ROW(BINDLESS_TYPED_BUFFER_OFFSETS, bindless_typed_buffer_offsets),
   ROW(BINDLESS_OFFSET_BUFFER_LAYOUT, bindless_offset_buffer_layout),
   ROW(STORAGE_INPUT_OUTPUT_16BIT, storage_input_output_16bit),
   ROW(DESCRIPTOR_QA, descriptor_qa),
   ROW(MIN_PRECISION_NATIVE_16BIT, min_precision_native_16bit),
   ROW(SHADER_I8_DOT, shader_i8_dot),
   ROW(SHADER_RAY_TRACING_PRIMITIVE_CULLING, shader_ray_tracing_primitive_culling),
   ROW(INVARIANT_POSITION, invariant_position),
   ROW(SCALAR_BLOCK_LAYOUT, scalar_block_layout),
   ROW(BARYCENTRIC_KHR, barycentric_khr),
   ROW(ROBUST_PHYSICAL_CBV_LOAD, robust_physical_cbv_load),
   ROW(ARITHMETIC_RELAXED_PRECISION, arithmetic_relaxed_precision),
   ROW(PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING, physical_address_descriptor_indexing),
   ROW(FORCE_SUBGROUP_SIZE, force_subgroup_size),
   ROW(DENORM_PRESERVE_SUPPORT, denorm_preserve_support),
   ROW(STRICT_HELPER_LANE_WAVE_OPS, strict_helper_lane_wave_ops),
   ROW(SUBGROUP_PARTITIONED_NV, subgroup_partitioned_nv),
   ROW(DEAD_CODE_ELIMINATE, dead_code_eliminate),
   ROW(PRECISE_CONTROL, precise_control),
   ROW(SAMPLE_GRAD_OPTIMIZATION_CONTROL, sample_grad_optimization_control),
   ROW(OPACITY_MICROMAP, opacity_micromap),
   ROW(BRANCH_CONTROL, branch_control),
   ROW(SUBGROUP_PROPERTIES, subgroup_properties),
   ROW(DESCRIPTOR_HEAP_ROBUSTNESS, descriptor_heap_robustness),
   ROW(COMPUTE_SHADER_DERIVATIVES_NV, compute_shader_derivatives_nv),
   ROW(QUAD_CONTROL_RECONVERGENCE, quad_control_reconvergence),
   ROW(RAW_ACCESS_CHAINS_NV, raw_access_chains_nv),
   ROW(DRIVER_VERSION, driver_version),
   ROW(COMPUTE_SHADER_DERIVATIVES, compute_shader_derivatives),
   ROW(INSTRUCTION_INSTRUMENTATION, instruction_instrumentation),
   ROW(SHADER_QUIRK, shader_quirk),
   ROW(EXTENDED_ROBUSTNESS, extended_robustness),
   ROW(MAX_TESS_FACTOR, max_tess_factor),
   ROW(VULKAN_MEMORY_MODEL, vulkan_memory_model),
   ROW(FLOAT8_SUPPORT, float8_support),
   ROW(NVAPI, nvapi),
   ROW(EXTENDED_NON_SEMANTIC, extended_non_semantic),
   ROW(VIEW_INSTANCING, view_instancing),
   ROW(MIXED_FLOAT_DOT_PRODUCT, mixed_float_dot_product),
   ROW(COMPUTE_SHADER_DERIVATIVES_QUAD, compute_shader_derivatives_quad),
};

/* `option` as the struct of that name. */
#define AS(name) ((const dxil_spv_option_##name *)option)

dxil_spv_bool
dxil_spv_converter_supports_option(dxil_spv_option type)
{
   return type < LF_ARRAY_SIZE(types) && types[type].size;
}

dxil_spv_result
dxil_spv_converter_add_option(dxil_spv_converter converter, const dxil_spv_option_base *option)
{
   if (!dxil_spv_converter_supports_option(option->type)) {
      lf_tell(DXIL_SPV_LOG_LEVEL_ERROR, "option %u is not known", option->type);
      return DXIL_SPV_ERROR_UNSUPPORTED_FEATURE;
   }

   void *copy = lf_converter_copy(converter, option, types[option->type].size);
   if (copy && option->type == DXIL_SPV_OPTION_OUTPUT_SWIZZLE) {
      dxil_spv_option_output_swizzle *own = copy;
      own->swizzles =
         lf_converter_copy(converter, own->swizzles, own->swizzle_count * sizeof(unsigned));
   } else if (copy && option->type == DXIL_SPV_OPTION_SHADER_SOURCE_FILE) {
      dxil_spv_option_shader_source_file *own = copy;
      own->name = own->name ? lf_converter_copy(converter, own->name, strlen(own->name) + 1) : NULL;
   }
   if (!converter->is_out_of_memory)
      lf_record(converter, (struct lf_recorded){.kind = LF_ADD_OPTION, .data = copy});
   return converter->is_out_of_memory ? DXIL_SPV_ERROR_OUT_OF_MEMORY : DXIL_SPV_SUCCESS;
}

static const dxil_spv_option_base *
last_option(dxil_spv_converter converter, dxil_spv_option type)
{
   const dxil_spv_option_base *found = NULL;
   for (const struct lf_recorded *call = converter->calls; call; call = call->next) {
      if (call->kind == LF_ADD_OPTION && ((const dxil_spv_option_base *)call->data)->type == type)
         found = call->data;
   }
   return found;
}

const char *
lf_source_name(dxil_spv_converter converter)
{
   const dxil_spv_option_base *option = last_option(converter, DXIL_SPV_OPTION_SHADER_SOURCE_FILE);
   return option ? AS(shader_source_file)->name : NULL;
}

static void
set_bit(uint32_t *bits, uint32_t bit, bool is_set)
{
   *bits = is_set ? *bits | bit : *bits & ~bit;
}

/* Each of these returns false if the option is not one of its own. */

static bool
apply_to_device(uint32_t *features, const dxil_spv_option_base *option)
{
   switch (option->type) {
   case DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER:
      set_bit(features, LF_DEVICE_DEMOTE, AS(shader_demote_to_helper)->supported);
      return true;
   case DXIL_SPV_OPTION_PHYSICAL_STORAGE_BUFFER:
      set_bit(features, LF_DEVICE_ADDRESSES, AS(physical_storage_buffer)->enable);
      return true;
   case DXIL_SPV_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT:
      set_bit(features, LF_DEVICE_READ_WITHOUT_FORMAT,
              AS(typed_uav_read_without_format)->supported);
      return true;
   case DXIL_SPV_OPTION_SHADER_I8_DOT:
      set_bit(features, LF_DEVICE_INTEGER_DOT_PRODUCT, AS(shader_i8_dot)->supported);
      return true;
   case DXIL_SPV_OPTION_SHADER_RAY_TRACING_PRIMITIVE_CULLING:
      set_bit(features, LF_DEVICE_PRIMITIVE_CULLING,
              AS(shader_ray_tracing_primitive_culling)->supported);
      return true;
   case DXIL_SPV_OPTION_BARYCENTRIC_KHR:
      set_bit(features, LF_DEVICE_BARYCENTRICS, AS(barycentric_khr)->supported);
      return true;
   case DXIL_SPV_OPTION_OPACITY_MICROMAP:
      set_bit(features, LF_DEVICE_OPACITY_MICROMAPS, AS(opacity_micromap)->enabled);
      return true;
   case DXIL_SPV_OPTION_DENORM_PRESERVE_SUPPORT:
      set_bit(features, LF_DEVICE_DENORMALS_16,
              AS(denorm_preserve_support)->supports_float16_denorm_preserve);
      set_bit(features, LF_DEVICE_DENORMALS_64,
              AS(denorm_preserve_support)->supports_float64_denorm_preserve);
      return true;
   case DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES_NV:
      set_bit(features, LF_DEVICE_DERIVATIVES_NV, AS(compute_shader_derivatives_nv)->supported);
      return true;
   case DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES:
      set_bit(features, LF_DEVICE_DERIVATIVES_NV, AS(compute_shader_derivatives)->supports_nv);
      set_bit(features, LF_DEVICE_DERIVATIVES_KHR, AS(compute_shader_derivatives)->supports_khr);
      return true;
   case DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES_QUAD:
      set_bit(features, LF_DEVICE_DERIVATIVE_QUADS,
              AS(compute_shader_derivatives_quad)->supports_quad);
      return true;

   /* These tell of something that a translator may use, and that we have no use for. */
   case DXIL_SPV_OPTION_DRIVER_VERSION:
   case DXIL_SPV_OPTION_SCALAR_BLOCK_LAYOUT:
   case DXIL_SPV_OPTION_SUBGROUP_PARTITIONED_NV:
   case DXIL_SPV_OPTION_SUBGROUP_PROPERTIES:
   case DXIL_SPV_OPTION_RAW_ACCESS_CHAINS_NV:
   case DXIL_SPV_OPTION_FLOAT8_SUPPORT:
   case DXIL_SPV_OPTION_MIXED_FLOAT_DOT_PRODUCT:
      return true;
   default:
      return false;
   }
}

static bool
apply_to_bindings(struct lf_binding_rules *rules, const dxil_spv_option_base *option)
{
   switch (option->type) {
   case DXIL_SPV_OPTION_BINDLESS_CBV_SSBO_EMULATION:
      rules->has_constants_in_storage = AS(bindless_cbv_ssbo_emulation)->enable;
      return true;
   case DXIL_SPV_OPTION_SBT_DESCRIPTOR_SIZE_LOG2:
      rules->resource_shift = AS(sbt_descriptor_size_log2)->size_log2_srv_uav_cbv;
      rules->sampler_shift = AS(sbt_descriptor_size_log2)->size_log2_sampler;
      return true;
   case DXIL_SPV_OPTION_SSBO_ALIGNMENT:
      rules->storage_alignment = AS(ssbo_alignment)->alignment;
      return true;
   case DXIL_SPV_OPTION_BINDLESS_TYPED_BUFFER_OFFSETS:
      rules->has_typed_ranges = AS(bindless_typed_buffer_offsets)->enable;
      return true;
   case DXIL_SPV_OPTION_BINDLESS_OFFSET_BUFFER_LAYOUT:
      rules->storage_range = AS(bindless_offset_buffer_layout)->untyped_offset;
      rules->typed_range = AS(bindless_offset_buffer_layout)->typed_offset;
      rules->range_stride = AS(bindless_offset_buffer_layout)->stride;
      return rules->range_stride != 0;
   case DXIL_SPV_OPTION_PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING:
      rules->address_stride = AS(physical_address_descriptor_indexing)->element_stride;
      rules->address_offset = AS(physical_address_descriptor_indexing)->element_offset;
      return rules->address_stride != 0;
   default:
      return false;
   }
}

static bool
apply_swizzles(struct lf_layer *layer, const dxil_spv_option_output_swizzle *option)
{
   for (uint32_t i = 0; i < LF_MIN(option->swizzle_count, LF_MAX_TARGETS); i++) {
      if (!option->swizzles[i] || option->swizzles[i] > UINT8_MAX)
         return false;
      layer->swizzles[i] = option->swizzles[i] == UNSWIZZLED ? 0 : option->swizzles[i];
   }
   return true;
}

static bool
apply_to_pipeline(struct lf_layer *layer, const dxil_spv_option_base *option)
{
   switch (option->type) {
   case DXIL_SPV_OPTION_DUAL_SOURCE_BLENDING:
      set_bit(&layer->flags, LF_LAYER_DUAL_SOURCE, AS(dual_source_blending)->enabled);
      return true;
   case DXIL_SPV_OPTION_OUTPUT_SWIZZLE:
      return apply_swizzles(layer, AS(output_swizzle));
   case DXIL_SPV_OPTION_RASTERIZER_SAMPLE_COUNT:
      *(AS(rasterizer_sample_count)->spec_constant ? &layer->sample_count_constant
                                                   : &layer->sample_count) =
         AS(rasterizer_sample_count)->sample_count;
      return AS(rasterizer_sample_count)->spec_constant || layer->sample_count;
   case DXIL_SPV_OPTION_ROOT_CONSTANT_INLINE_UNIFORM_BLOCK:
      set_bit(&layer->flags, LF_LAYER_ROOT_IN_BUFFER,
              AS(root_constant_inline_uniform_block)->enable);
      layer->root_set = AS(root_constant_inline_uniform_block)->desc_set;
      layer->root_binding = AS(root_constant_inline_uniform_block)->binding;
      return true;
   case DXIL_SPV_OPTION_INVARIANT_POSITION:
      set_bit(&layer->flags, LF_LAYER_INVARIANT_POSITION, AS(invariant_position)->enabled);
      return true;
   case DXIL_SPV_OPTION_MAX_TESS_FACTOR:
      layer->max_tess_factor = AS(max_tess_factor)->max_tess_factor;
      return true;
   case DXIL_SPV_OPTION_SHADER_SOURCE_FILE:
      layer->source_name = AS(shader_source_file)->name;
      return true;
   case DXIL_SPV_OPTION_VIEW_INSTANCING: /* apply_views() needs the descriptors too */
      return true;
   default:
      return false;
   }
}

static void
apply_hints(struct lf_layer *layer, const dxil_spv_option_branch_control *option)
{
   set_bit(&layer->flags, LF_LAYER_NO_HINTS, !option->use_shader_metadata);
   layer->default_hints = (option->force_loop     ? LF_BLOCK_DONT_UNROLL
                           : option->force_unroll ? LF_BLOCK_UNROLL
                                                  : 0) |
                          (option->force_branch    ? LF_BLOCK_DONT_FLATTEN
                           : option->force_flatten ? LF_BLOCK_FLATTEN
                                                   : 0);
}

static bool
apply_to_code(struct lf_options *options, struct lf_layer *layer,
              const dxil_spv_option_base *option)
{
   switch (option->type) {
   case DXIL_SPV_OPTION_MIN_PRECISION_NATIVE_16BIT:
      set_bit(&layer->flags, LF_LAYER_WIDE_MINIMUM, !AS(min_precision_native_16bit)->enabled);
      return true;
   case DXIL_SPV_OPTION_ARITHMETIC_RELAXED_PRECISION:
      set_bit(&layer->flags, LF_LAYER_RELAXED_MINIMUM, AS(arithmetic_relaxed_precision)->enabled);
      return true;
   case DXIL_SPV_OPTION_PRECISE_CONTROL:
      set_bit(&layer->flags, LF_LAYER_ALL_PRECISE, AS(precise_control)->force_precise);
      return AS(precise_control)->force_precise || !AS(precise_control)->propagate_precise;
   case DXIL_SPV_OPTION_BRANCH_CONTROL:
      apply_hints(layer, AS(branch_control));
      return true;
   case DXIL_SPV_OPTION_QUAD_CONTROL_RECONVERGENCE:
      set_bit(&layer->features, LF_DEVICE_QUAD_CONTROL,
              AS(quad_control_reconvergence)->supports_quad_control);
      set_bit(&layer->features, LF_DEVICE_MAXIMAL_RECONVERGENCE,
              AS(quad_control_reconvergence)->supports_maximal_reconvergence);
      set_bit(&layer->flags, LF_LAYER_RECONVERGE,
              AS(quad_control_reconvergence)->force_maximal_reconvergence);
      return true;
   case DXIL_SPV_OPTION_EXTENDED_ROBUSTNESS:
      set_bit(&options->flags, LF_OPTION_ROBUST_ARRAYS,
              AS(extended_robustness)->robust_alloca ||
                 AS(extended_robustness)->robust_constant_lut);
      return !AS(extended_robustness)->robust_group_shared;
   case DXIL_SPV_OPTION_NVAPI:
      if (AS(nvapi)->enabled) {
         options->flags |= LF_OPTION_NVIDIA_SLOT;
         options->nvidia_register = AS(nvapi)->register_index;
         options->nvidia_space = AS(nvapi)->register_space;
      }
      return true;
   default:
      return false;
   }
}

/* Of those that we do not implement. */
static bool
is_switched_off(const dxil_spv_option_base *option)
{
   switch (option->type) {
   case DXIL_SPV_OPTION_STORAGE_INPUT_OUTPUT_16BIT:
      return !AS(storage_input_output_16bit)->supported;
   case DXIL_SPV_OPTION_DESCRIPTOR_QA:
      return !AS(descriptor_qa)->enabled;
   case DXIL_SPV_OPTION_ROBUST_PHYSICAL_CBV_LOAD:
      return !AS(robust_physical_cbv_load)->enabled;
   case DXIL_SPV_OPTION_FORCE_SUBGROUP_SIZE:
      return !AS(force_subgroup_size)->forced_value;
   case DXIL_SPV_OPTION_STRICT_HELPER_LANE_WAVE_OPS:
      return AS(strict_helper_lane_wave_ops)->enable;
   case DXIL_SPV_OPTION_DEAD_CODE_ELIMINATE:
      return !AS(dead_code_eliminate)->enabled;
   case DXIL_SPV_OPTION_SAMPLE_GRAD_OPTIMIZATION_CONTROL:
      return !AS(sample_grad_optimization_control)->enabled;
   case DXIL_SPV_OPTION_DESCRIPTOR_HEAP_ROBUSTNESS:
      return !AS(descriptor_heap_robustness)->enabled;
   case DXIL_SPV_OPTION_INSTRUCTION_INSTRUMENTATION:
      return !AS(instruction_instrumentation)->enabled;
   case DXIL_SPV_OPTION_SHADER_QUIRK:
      return !AS(shader_quirk)->quirk;
   case DXIL_SPV_OPTION_VULKAN_MEMORY_MODEL:
      return !AS(vulkan_memory_model)->enabled;
   case DXIL_SPV_OPTION_EXTENDED_NON_SEMANTIC:
      return !AS(extended_non_semantic)->enabled;
   default:
      return false;
   }
}

static void
apply_option(dxil_spv_converter converter, const dxil_spv_option_base *option)
{
   const bool is_quirk = option->type == DXIL_SPV_OPTION_SHADER_QUIRK;

   if ((!is_quirk && option != last_option(converter, option->type)) || is_switched_off(option) ||
       apply_to_device(&converter->layer.features, option) ||
       apply_to_bindings(&converter->rules, option) ||
       apply_to_pipeline(&converter->layer, option) ||
       apply_to_code(&converter->options, &converter->layer, option))
      return;

   if (is_quirk)
      lf_give_up(converter, "the game's quirk %u is not implemented", AS(shader_quirk)->quirk);
   else
      lf_give_up(converter, "the option %s is not implemented as it is set",
                 types[option->type].name);
}

/* The numbers of the last call that set it, or NULL. */
static const unsigned *
find_meta(dxil_spv_converter converter, dxil_spv_meta_descriptor meta)
{
   const unsigned *found = NULL;
   for (const struct lf_recorded *call = converter->calls; call; call = call->next) {
      if (call->kind == LF_SET_META && call->numbers[0] == meta)
         found = call->numbers[1] == DXIL_SPV_META_DESCRIPTOR_KIND_INVALID ? NULL : call->numbers;
   }
   return found;
}

/* Multiview chooses the layer itself, so a shader that writes one needs a draw for each view. */
static void
apply_views(dxil_spv_converter converter, const dxil_spv_option_view_instancing *views,
            const struct lf_export *entry)
{
   struct lf_layer *layer = &converter->layer;
   const unsigned *buffer =
      find_meta(converter, DXIL_SPV_META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_OFFSETS);

   set_bit(&layer->flags, LF_LAYER_FEEDS_RASTERIZER, views->last_pre_rasterization_stage);
   set_bit(&layer->flags, LF_LAYER_VIEW_VIEWPORTS,
           views->view_instance_to_viewport_spec_id != LF_NONE);
   layer->viewports_constant = views->view_instance_to_viewport_spec_id;

   if (find_meta(converter, DXIL_SPV_META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_MASK)) {
      lf_give_up(converter, "a mask of views is not implemented");
   } else if (!entry->writes_layer && views->view_index_to_view_instance_spec_id != LF_NONE) {
      layer->view_id = LF_VIEW_ID_MAPPED;
      layer->view_ids_constant = views->view_index_to_view_instance_spec_id;
   } else if (buffer && buffer[1] == DXIL_SPV_META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT) {
      layer->view_id = LF_VIEW_ID_IN_BUFFER;
      layer->view_set = buffer[2];
      layer->view_binding = buffer[3];
   } else {
      lf_give_up(converter, "view instancing has neither multiview nor a uniform buffer");
   }
}

void
lf_apply_options(dxil_spv_converter converter, const struct lf_export *entry)
{
   /* What the interface takes for granted without an option. */
   converter->layer = (struct lf_layer){
      .size = sizeof(struct lf_layer),
      .user = converter,
      .flags = LF_LAYER_PLAIN_TESSELLATION | LF_LAYER_EMULATES_FEEDBACK | LF_LAYER_NO_NVIDIA_GUESS |
               LF_LAYER_WIDE_MINIMUM | LF_LAYER_FORGIVING,
      .features = LF_DEVICE_DERIVATIVES_NV,
      .view_id = LF_VIEW_ID_ZERO,
      .entry_name = "main",
   };
   converter->rules = (struct lf_binding_rules){
      .storage_alignment = 16,
      .has_heap_view = find_meta(converter, DXIL_SPV_META_DESCRIPTOR_RAW_DESCRIPTOR_HEAP_VIEW),
      .range_stride = 1,
      .address_stride = 1,
   };
   converter->options = (struct lf_options){
      .size = sizeof(struct lf_options),
      .entry_point = entry->mangled_name,
      .layer = &converter->layer,
   };

   for (const struct lf_recorded *call = converter->calls; call; call = call->next) {
      if (call->kind == LF_ADD_OPTION)
         apply_option(converter, call->data);
      else if (call->kind >= LF_MAP_PARAMETER)
         lf_give_up(converter, "notes for debuggers are not implemented");
   }

   /* Relaxed precision is only for a min16float that is not computed in 16 bits. */
   if (!(converter->layer.flags & LF_LAYER_WIDE_MINIMUM))
      converter->layer.flags &= ~LF_LAYER_RELAXED_MINIMUM;

   const dxil_spv_option_base *option = last_option(converter, DXIL_SPV_OPTION_VIEW_INSTANCING);
   if (option && AS(view_instancing)->enabled)
      apply_views(converter, AS(view_instancing), entry);
}
