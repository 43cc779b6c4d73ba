/* SPDX-License-Identifier: MIT */

/* Translates shaders through dxil-spirv's C interface as vkd3d-proton does on RADV, and prints the
 * processor's time for each in nanoseconds, or "failed". bench/dxil_spv.py runs it.
 *
 *    convert OUTPUT_FOLDER FILE...
 *
 * A file has no root signature, so this makes up a usual one: b0 is a root descriptor, and each
 * class of registers has a table.
 */

#include <stdio.h>
#include <time.h>

#include "base/file.h"
#include "dxil_spirv_c.h"

#define NUM_ROUNDS      3
#define DESCRIPTOR_SIZE 32
#define RADV            3 /* its VkDriverId */

/* With descriptor buffers, all descriptors but the samplers are in one mutable binding. */
enum {
   SAMPLER_SET,
   RESOURCE_SET,
};

enum {
   ADDRESS_BINDING,
   RESOURCE_BINDING,
};

static dxil_spv_vulkan_binding
in_heap(const dxil_spv_d3d_binding *from, dxil_spv_resource_class table)
{
   const bool is_sampler = table == DXIL_SPV_RESOURCE_CLASS_SAMPLER;
   const bool has_register = from->register_index != UINT32_MAX;
   dxil_spv_vulkan_binding to = {
      .set = is_sampler ? SAMPLER_SET : RESOURCE_SET,
      .binding = is_sampler ? 0 : RESOURCE_BINDING,
      .root_constant_index = has_register ? table : UINT32_MAX,
      .bindless = {has_register ? from->register_index + 64 * from->register_space : 0, true},
   };

   if (from->kind == DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE)
      to.binding = ADDRESS_BINDING;
   if (from->alignment || from->kind == DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE)
      to.descriptor_type = DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO;
   return to;
}

static dxil_spv_bool
remap_srv(void *user, const dxil_spv_d3d_binding *from, dxil_spv_srv_vulkan_binding *to)
{
   to->buffer_binding = in_heap(from, DXIL_SPV_RESOURCE_CLASS_SRV);
   return true;
}

static dxil_spv_bool
remap_uav(void *user, const dxil_spv_uav_d3d_binding *from, dxil_spv_uav_vulkan_binding *to)
{
   to->buffer_binding = to->counter_binding =
      in_heap(&from->d3d_binding, DXIL_SPV_RESOURCE_CLASS_UAV);
   to->counter_binding.binding = ADDRESS_BINDING;
   to->counter_binding.descriptor_type = DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_IDENTITY;
   return true;
}

static dxil_spv_bool
remap_cbv(void *user, const dxil_spv_d3d_binding *from, dxil_spv_cbv_vulkan_binding *to)
{
   to->push_constant = false;
   to->vulkan.uniform_binding =
      from->register_index || from->register_space || from->range_size != 1
         ? in_heap(from, DXIL_SPV_RESOURCE_CLASS_CBV)
         : (dxil_spv_vulkan_binding){.descriptor_type =
                                        DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS};
   return true;
}

static dxil_spv_bool
remap_sampler(void *user, const dxil_spv_d3d_binding *from, dxil_spv_vulkan_binding *to)
{
   *to = in_heap(from, DXIL_SPV_RESOURCE_CLASS_SAMPLER);
   return true;
}

#define OPTION(name, TYPE, ...)   \
   dxil_spv_converter_add_option( \
      c, &(dxil_spv_option_##name){{DXIL_SPV_OPTION_##TYPE}, __VA_ARGS__}.base)

static void
set_up(dxil_spv_converter c)
{
   OPTION(ssbo_alignment, SSBO_ALIGNMENT, 1);
   OPTION(physical_storage_buffer, PHYSICAL_STORAGE_BUFFER, true);
   OPTION(physical_address_descriptor_indexing, PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING,
          DESCRIPTOR_SIZE / 8, 0);
   OPTION(driver_version, DRIVER_VERSION, RADV, 1);
   OPTION(subgroup_properties, SUBGROUP_PROPERTIES, 32, 64);
   OPTION(shader_demote_to_helper, SHADER_DEMOTE_TO_HELPER, true);
   OPTION(typed_uav_read_without_format, TYPED_UAV_READ_WITHOUT_FORMAT, true);
   OPTION(shader_i8_dot, SHADER_I8_DOT, true);
   OPTION(scalar_block_layout, SCALAR_BLOCK_LAYOUT, true, true);
   OPTION(barycentric_khr, BARYCENTRIC_KHR, true);
   OPTION(shader_ray_tracing_primitive_culling, SHADER_RAY_TRACING_PRIMITIVE_CULLING, true);
   OPTION(min_precision_native_16bit, MIN_PRECISION_NATIVE_16BIT, true);
   OPTION(quad_control_reconvergence, QUAD_CONTROL_RECONVERGENCE, true, true);
   OPTION(compute_shader_derivatives, COMPUTE_SHADER_DERIVATIVES, false, true);
   OPTION(compute_shader_derivatives_quad, COMPUTE_SHADER_DERIVATIVES_QUAD, true);
   OPTION(denorm_preserve_support, DENORM_PRESERVE_SUPPORT, true, true);

   dxil_spv_converter_set_root_descriptor_count(c, 1);
   dxil_spv_converter_set_root_constant_word_count(c, 4);
   dxil_spv_converter_set_srv_remapper(c, remap_srv, NULL);
   dxil_spv_converter_set_uav_remapper(c, remap_uav, NULL);
   dxil_spv_converter_set_cbv_remapper(c, remap_cbv, NULL);
   dxil_spv_converter_set_sampler_remapper(c, remap_sampler, NULL);
}

/* Returns no bytes if it fails. */
static struct lf_bytes
convert(struct lf_context *ctx, struct lf_bytes code)
{
   dxil_spv_parsed_blob blob = NULL;
   dxil_spv_converter c = NULL;
   dxil_spv_compiled_spirv spirv = {0};

   dxil_spv_begin_thread_allocator_context();
   if (!dxil_spv_parse_dxil_blob(code.data, code.size, &blob) &&
       !dxil_spv_create_converter(blob, &c)) {
      set_up(c);
      if (!dxil_spv_converter_run(c))
         dxil_spv_converter_get_compiled_spirv(c, &spirv);
   }

   const struct lf_bytes copy = {spirv.size ? lf_copy(ctx, spirv.data, spirv.size) : NULL,
                                 spirv.size};
   dxil_spv_converter_free(c);
   dxil_spv_parsed_blob_free(blob);
   dxil_spv_end_thread_allocator_context();
   return copy;
}

static long long
now(void)
{
   struct timespec time;
   clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
   return time.tv_sec * 1000000000ll + time.tv_nsec;
}

static void
measure(struct lf_context *ctx, const char *input, const char *output)
{
   const struct lf_bytes code = lf_read_file(ctx, input);
   struct lf_bytes spirv;
   long long shortest = INT64_MAX;

   for (unsigned i = 0; i < NUM_ROUNDS; i++) {
      const long long start = now();
      spirv = convert(ctx, code);
      const long long time = now() - start;
      shortest = LF_MIN(shortest, time);
   }
   if (!spirv.size) {
      puts("failed");
      return;
   }

   FILE *file = fopen(output, "wb");
   const bool is_whole = file && fwrite(spirv.data, spirv.size, 1, file);
   if (!file || fclose(file) || !is_whole)
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s", output);
   printf("%lld\n", shortest);
}

static void
run(struct lf_context *ctx, void *data)
{
   char **args = data;

   for (unsigned i = 0; args[1 + i]; i++) {
      struct lf_context *scratch = lf_scratch_create(ctx);
      measure(scratch, args[1 + i], lf_format(scratch, "%s/%u.spv", args[0], i));
      lf_scratch_free(scratch);
   }
}

int
main(int argc, char **argv)
{
   struct lf_error error = {.message = "usage: convert OUTPUT_FOLDER FILE..."};
   if (argc > 2 && lf_try(&error, run, argv + 1))
      return 0;
   fprintf(stderr, "%s\n", error.message);
   return 1;
}
