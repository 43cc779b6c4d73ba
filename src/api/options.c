/* SPDX-License-Identifier: MIT */

#include "api/options.h"

#include "spirv/apply/transform.h"

#define KNOWN_FLAGS       (2 * LF_OPTION_GUARD_LOOPS - 1)
#define KNOWN_LAYER_FLAGS (2 * LF_LAYER_FORGIVING - 1)
#define MAX_ROOT_WORDS    (1u << 14)

struct lf_options
lf_take_options(struct lf_context *ctx, const struct lf_options *given)
{
   struct lf_options options = {0};
   if (given)
      lf_take_struct(ctx, "lf_options", &options, sizeof(options),
                     LF_END_OF(struct lf_options, rdna2), given);

   if (options.flags & ~KNOWN_FLAGS || options.structurizer > LF_STRUCTURIZER_NONE)
      lf_unsupported(
         ctx, "the options have a flag or a structurizer that is newer than Leapfrog " LF_VERSION);
   if ((options.structurizer == LF_STRUCTURIZER_PLUGIN) != (options.plugin != NULL))
      lf_fail(ctx, LF_ERROR_USAGE, "a plugin and LF_STRUCTURIZER_PLUGIN go together");

   lf_set_max_memory(ctx, options.max_memory);
   return options;
}

static const struct lf_root_signature *
take_root_signature(struct lf_context *ctx, const char *name, struct lf_blob blob, bool is_local)
{
   if (!blob.size)
      return NULL;

   const struct lf_root_signature *signature =
      lf_read_root_signature(lf_scratch_about(ctx, name), lf_take_blob(ctx, name, blob));
   if (signature->is_local != is_local)
      lf_fail(ctx, LF_ERROR_USAGE, "%s is a %s one", name, is_local ? "global" : "local");
   return signature;
}

static bool
is_permutation(uint8_t swizzle)
{
   uint32_t seen = 0;
   for (uint32_t i = 0; i < 4; i++)
      seen |= 1u << (swizzle >> 2 * i & 3);
   return seen == 15;
}

/* Features that are newer than this version are of no use to it, and do no harm. */
static struct lf_layer
take_layer(struct lf_context *ctx, const struct lf_layer *given)
{
   struct lf_layer layer = {0};
   lf_take_struct(ctx, "lf_layer", &layer, sizeof(layer), LF_END_OF(struct lf_layer, source_name),
                  given);

   if (layer.flags & ~KNOWN_LAYER_FLAGS || layer.view_id > LF_VIEW_ID_IN_BUFFER)
      lf_unsupported(ctx,
                     "the layer has a flag or a view_id that is newer than Leapfrog " LF_VERSION);
   if (LF_MAX(layer.num_root_words, layer.num_local_root_words) > MAX_ROOT_WORDS)
      lf_fail(ctx, LF_ERROR_USAGE, "the layer has more than %u words of root arguments",
              MAX_ROOT_WORDS);
   for (uint32_t i = 0; i < LF_MAX_TARGETS; i++) {
      if (layer.swizzles[i] && !is_permutation(layer.swizzles[i]))
         lf_fail(ctx, LF_ERROR_USAGE, "the swizzle of target %u must name each channel once", i);
   }
   return layer;
}

struct lf_dxil_options
lf_take_dxil_options(struct lf_context *ctx, const struct lf_options *options)
{
   struct lf_dxil_options out = {
      .registers.has_shifts = options->flags & LF_OPTION_SHIFTS,
      .registers.has_heap_set = options->flags & LF_OPTION_HEAP_SET,
      .registers.heap_set = options->heap_set,
      .registers.heap_size = options->heap_size,
      .lowering.has_robust_arrays = options->flags & LF_OPTION_ROBUST_ARRAYS,
      .lowering.keeps_waterfall_exits = options->flags & LF_OPTION_KEEP_WATERFALL_EXITS,
      .has_nvidia_slot = options->flags & LF_OPTION_NVIDIA_SLOT,
      .nvidia_register = options->nvidia_register,
      .nvidia_space = options->nvidia_space,
      .root_signature = take_root_signature(ctx, "root_signature", options->root_signature, false),
      .local_root_signature =
         take_root_signature(ctx, "local_root_signature", options->local_root_signature, true),
      .entry_point = options->entry_point,
   };

   if (options->layer) {
      out.lowering.layer = take_layer(ctx, options->layer);
      out.lowering.missing_features = ~out.lowering.layer.features;
   }

   for (size_t i = 0; i < LF_NUM_REGISTER_CLASSES; i++) {
      out.registers.shifts[i] = options->shifts[i];
      if (out.registers.shifts[i] && !out.registers.has_shifts)
         lf_fail(ctx, LF_ERROR_USAGE, "shifts need LF_OPTION_SHIFTS");
   }
   if (out.registers.heap_set && !out.registers.has_heap_set)
      lf_fail(ctx, LF_ERROR_USAGE, "heap_set needs LF_OPTION_HEAP_SET");
   if ((out.nvidia_register || out.nvidia_space) && !out.has_nvidia_slot)
      lf_fail(ctx, LF_ERROR_USAGE, "nvidia_register and nvidia_space need LF_OPTION_NVIDIA_SLOT");
   return out;
}

static void
check_array(struct lf_context *ctx, const char *name, const void *array, uint32_t count)
{
   if (count && !array)
      lf_fail(ctx, LF_ERROR_USAGE, "%s has a count, but is NULL", name);
}

static lf_rdna_region_vec
take_regions(struct lf_context *ctx, const char *name, const struct lf_region *regions,
             uint32_t count)
{
   lf_rdna_region_vec out = {0};

   check_array(ctx, name, regions, count);
   for (uint32_t i = 0; i < count; i++)
      lf_push(
         ctx, &out,
         (struct lf_rdna_region){regions[i].address, lf_take_blob(ctx, name, regions[i].bytes)});
   return out;
}

struct lf_rdna_options
lf_take_rdna_options(struct lf_context *ctx, const struct lf_rdna2_options *given)
{
   struct lf_rdna2_options options = {0};
   lf_take_struct(ctx, "lf_rdna2_options", &options, sizeof(options),
                  LF_END_OF(struct lf_rdna2_options, uses_subgroups), given);

   struct lf_rdna_options out = {
      .wave_size = options.wave_size ? options.wave_size : LF_RDNA_DEFAULT_WAVE_SIZE,
      .group_size = {options.local_size ? options.local_size : LF_RDNA_DEFAULT_LOCAL_SIZE,
                     LF_MAX(options.local_size_y, 1), LF_MAX(options.local_size_z, 1)},
      .subgroup_sizes = options.subgroup_sizes,
      .set = options.set,
      .address = options.address,
      .fetch_shaders =
         take_regions(ctx, "fetch_shaders", options.fetch_shaders, options.num_fetch_shaders),
      .memory = take_regions(ctx, "memory", options.memory, options.num_memory),
      .scratch_size = options.scratch_size,
      .lds_size = options.lds_size,
      .uses_subgroups = options.uses_subgroups,
   };
   check_array(ctx, "user_data", options.user_data, options.num_user_data);
   lf_append(ctx, &out.user_data, options.user_data, options.num_user_data);

   check_array(ctx, "targets", options.targets, options.num_targets);
   for (uint32_t i = 0; i < options.num_targets; i++)
      lf_push(ctx, &out.targets, options.targets[i]);

   check_array(ctx, "registers", options.registers, options.num_registers);
   for (uint32_t i = 0; i < options.num_registers; i++) {
      if (!options.registers[i].name)
         lf_fail(ctx, LF_ERROR_USAGE, "a register has no name");
      lf_rdna_set(ctx, &out.settings, options.registers[i].name, options.registers[i].value);
   }
   return out;
}

const struct lf_structurizer *
lf_take_structurizer(struct lf_context *ctx, const struct lf_options *options)
{
   if (options->plugin) {
      const struct lf_structurizer adopted = lf_adopt_plugin(ctx, "the plugin", options->plugin);
      return lf_copy(ctx, &adopted, sizeof(adopted));
   }
   if (options->structurizer == LF_STRUCTURIZER_NONE)
      return NULL;
   return lf_builtin_structurizer(options->structurizer == LF_STRUCTURIZER_LEVELS ? "levels"
                                                                                  : "dispatch");
}

struct lf_bytes
lf_apply_structurizer(struct lf_context *ctx, const struct lf_options *options,
                      const lf_u32_vec *translated)
{
   const struct lf_structurizer *structurizer = lf_take_structurizer(ctx, options);
   if (!structurizer)
      return lf_spv_bytes(translated);

   const struct lf_spv_module module = lf_spv_parse(ctx, lf_spv_bytes(translated));
   const lf_u32_vec words =
      lf_spv_structurize(ctx, &module, structurizer, options->flags & LF_OPTION_GUARD_LOOPS);
   return lf_spv_bytes(&words);
}

struct lf_spv_module
lf_take_module(struct lf_context *ctx, struct lf_blob spirv)
{
   const struct lf_bytes bytes = lf_take_blob(ctx, "the module", spirv);

   if (lf_is_dxil(bytes))
      lf_fail(ctx, LF_ERROR_USAGE, "this is DXIL, which lf_translate() takes");
   return lf_spv_parse(ctx, bytes);
}
