/* SPDX-License-Identifier: MIT */

#include "nir_bridge/opencl/compiler.h"

#include "nir_spirv.h"
#include "util/memstream.h"

#include "nir_bridge/opencl/optimize.h"

#define NO_CLC_FUNCTION "Can't find clc function "

/* A message is a heading, with assertions the place in Mesa's source, and then the cause. */
static void
keep_cause(void *data, enum nir_spirv_debug_level level, size_t offset, const char *message)
{
   struct lf_opencl_failure *failure = data;
   if (level != NIR_SPIRV_DEBUG_LEVEL_ERROR)
      return;

   const char *cause = message;
   do {
      cause += strcspn(cause, "\n");
      cause += strspn(cause, "\n ");
   } while (!strncmp(cause, "In file ", strlen("In file ")));

   failure->offset = offset;
   failure->needs_libclc = !strncmp(cause, NO_CLC_FUNCTION, strlen(NO_CLC_FUNCTION));
   if (failure->needs_libclc)
      cause += strlen(NO_CLC_FUNCTION);
   snprintf(failure->message, sizeof(failure->message), "%.*s", (int)strcspn(cause, "\n"), cause);
}

/* The options are Rusticl's, for a device that has every capability and asks for no lowering. */
static nir_shader *
translate(const struct lf_opencl_source *source, struct lf_opencl_failure *failure)
{
   static const nir_shader_compiler_options nir_options;
   const bool is_wide = source->address_bits == 64;
   const nir_address_format global =
      is_wide ? nir_address_format_64bit_global : nir_address_format_32bit_global;
   const nir_address_format offset =
      is_wide ? nir_address_format_32bit_offset_as_64bit : nir_address_format_32bit_offset;
   const struct spirv_to_nir_options options = {
      .environment = NIR_SPIRV_OPENCL,
      .create_library = !source->kernel,
      .clc_shader = source->libclc,
      .float_controls_execution_mode = FLOAT_CONTROLS_DENORM_FLUSH_TO_ZERO_FP32,
      .printf = true,
      .constant_addr_format = global,
      .global_addr_format = global,
      .shared_addr_format = offset,
      .temp_addr_format = offset,
      .debug = {keep_cause, failure},
      .skip_os_break_in_debug_build = true,
   };

   *failure = (struct lf_opencl_failure){"its header is not valid"};
   glsl_type_singleton_init_or_ref();
   nir_shader *shader = spirv_to_nir(source->words, source->num_words, NULL, 0, MESA_SHADER_KERNEL,
                                     source->kernel ? source->kernel : "", &options, &nir_options);
   if (!shader)
      glsl_type_singleton_decref();
   return shader;
}

static void
destroy(void *shader)
{
   ralloc_free(shader);
   glsl_type_singleton_decref();
}

static uint64_t
hash_code(nir_function_impl *impl)
{
   struct u_memstream stream;
   char *text = NULL;
   size_t size = 0;
   blake3_hash hash;
   uint64_t start;

   if (u_memstream_open(&stream, &text, &size)) {
      nir_print_function_body(impl, u_memstream_get(&stream));
      u_memstream_close(&stream);
   }
   _mesa_blake3_compute(text, size, hash);
   free(text);
   memcpy(&start, hash, sizeof(start));
   return start;
}

/* Constants and undefined values are operands to a GPU, so they are not counted. */
static struct lf_opencl_function
describe_function(nir_function_impl *impl)
{
   struct lf_opencl_function out = {impl->function->name, hash_code(impl)};

   nir_foreach_block(block, impl) {
      out.ifs += nir_block_get_following_if(block) != NULL;
      out.loops += nir_block_get_following_loop(block) != NULL;
      nir_foreach_instr(instr, block) {
         out.phis += instr->type == nir_instr_type_phi;
         out.instructions +=
            instr->type != nir_instr_type_load_const && instr->type != nir_instr_type_undef;
      }
   }
   return out;
}

static const struct lf_opencl_function *
list_functions(nir_shader *shader, uint32_t *count)
{
   struct lf_opencl_function *functions =
      ralloc_array(shader, struct lf_opencl_function, exec_list_length(&shader->functions));

   *count = 0;
   nir_foreach_function_impl(impl, shader)
      functions[(*count)++] = describe_function(impl);
   return functions;
}

static const char *
print(nir_shader *shader)
{
   return nir_shader_as_str(shader, shader);
}

PUBLIC const struct lf_opencl_compiler lf_opencl_compiler = {
   .translate = translate,
   .optimize = lf_opencl_optimize,
   .list_functions = list_functions,
   .print = print,
   .destroy = destroy,
};
