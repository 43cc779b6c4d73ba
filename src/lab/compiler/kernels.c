/* SPDX-License-Identifier: MIT */

#include "lab/compiler/kernels.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "lab/compiler/measures.h"
#include "lab/compiler/stages.h"
#include "lab/vulkan/statistics.h"
#include "spirv/reflect/reflect.h"

#define STRUCTURIZER_VARIABLE "MESA_SPIRV_STRUCTURIZER"
#define LIBCLC_VARIABLE       "LEAPFROG_LIBCLC"

static uint32_t
address_bits(struct lf_context *ctx, const struct lf_spv_module *module)
{
   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      if (lf_spv_op(instruction) != SpvOpMemoryModel)
         continue;
      if (instruction[1] == SpvAddressingModelPhysical32)
         return 32;
      if (instruction[1] == SpvAddressingModelPhysical64)
         return 64;
   }
   lf_malformed(ctx, "OpenCL needs the addressing model Physical32 or Physical64");
}

/* Without their NIR. */
static kernel_vec
find_kernels(struct lf_context *ctx, const struct lf_spv_module *module)
{
   const struct lf_reflection reflection = lf_spv_reflect(ctx, module);
   kernel_vec kernels = {0};

   for (uint32_t i = 0; i < reflection.entry_points.count; i++)
      lf_push(ctx, &kernels, (struct kernel){reflection.entry_points.data[i].name});
   if (!kernels.count)
      lf_push(ctx, &kernels, (struct kernel){0});
   return kernels;
}

static void
set_structurizer(const char *name)
{
   if (name)
      setenv(STRUCTURIZER_VARIABLE, name, true);
   else
      unsetenv(STRUCTURIZER_VARIABLE);
}

/* The NIR lasts as long as the context. Under `auto` the worker's driver must not see the variable
 * that names the structurizer, so it is set only for the call.
 */
static struct nir_shader *
translate(struct lf_context *ctx, const struct kernel_compiler *compiler,
          const struct lf_spv_module *module, const char *kernel, struct lf_opencl_failure *failure)
{
   const uint32_t bits = address_bits(ctx, module);
   const struct lf_opencl_source source = {module->words, module->end - module->words, bits, kernel,
                                           compiler->libclc[bits == 64]};
   const char *of_driver = getenv(STRUCTURIZER_VARIABLE);

   of_driver = of_driver ? lf_format(ctx, "%s", of_driver) : NULL;
   set_structurizer(compiler->structurizer);
   struct nir_shader *nir = compiler->calls->translate(&source, failure);
   set_structurizer(of_driver);

   if (nir)
      lf_defer(ctx, compiler->calls->destroy, nir);
   return nir;
}

static struct nir_shader *
require_nir(struct lf_context *ctx, const struct kernel_compiler *compiler,
            const struct lf_spv_module *module, const char *kernel)
{
   struct lf_opencl_failure failure;
   struct nir_shader *nir = translate(ctx, compiler, module, kernel, &failure);

   if (!nir)
      lf_fail(ctx, LF_ERROR_DRIVER, "spirv_to_nir refuses %s at byte %zu: %s%s",
              kernel ? lf_format(ctx, "the kernel %s", kernel) : "the library", failure.offset,
              failure.needs_libclc ? "libclc has no function " : "", failure.message);
   return nir;
}

/* A store does not keep an LF_ERROR_IO, so the kernel is tried again once libclc is there. */
static const char *
find_libclc(struct lf_context *ctx, uint32_t bits, const char *function)
{
   static const char *const usual[] = {"/usr/lib/clc", "/usr/lib64/clc", "/usr/share/clc"};
   const char *file = bits == 64 ? "spirv64-mesa3d-.spv" : "spirv-mesa3d-.spv";
   const char *given = getenv(LIBCLC_VARIABLE);

   for (size_t i = 0; i < LF_ARRAY_SIZE(usual); i++) {
      const char *path = lf_format(ctx, "%s/%s", given && *given ? given : usual[i], file);
      if (!access(path, R_OK))
         return path;
   }
   lf_fail(ctx, LF_ERROR_IO,
           "the built-in function %s needs libclc: install its %s, or name that file's folder "
           "in " LIBCLC_VARIABLE,
           function, file);
}

/* It only declares functions. Its code is in no figure, so results do not depend on its version. */
static void
load_libclc(struct lf_context *ctx, struct kernel_compiler *compiler, uint32_t bits,
            const char *function)
{
   const char *path = find_libclc(ctx, bits, function);
   struct lf_context *about = lf_scratch_about(ctx, path);
   const struct lf_spv_module module = lf_spv_parse(about, lf_read_file(about, path));

   if (!module.is_opencl || address_bits(about, &module) != bits)
      lf_fail(about, LF_ERROR_IO, "this is not an OpenCL library with addresses of %u bits", bits);
   compiler->libclc[bits == 64] =
      require_nir(lf_scratch_about(compiler->lasting, lf_format(compiler->lasting, "%s", path)),
                  compiler, &module, NULL);
}

static void
load_compiler(struct lf_context *ctx, struct kernel_compiler *compiler)
{
   if (!*compiler->path)
      lf_unsupported(ctx, NO_OPENCL_COMPILER);

   void *object = dlopen(compiler->path, RTLD_NOW);
   compiler->calls = object ? dlsym(object, LF_OPENCL_COMPILER_SYMBOL) : NULL;
   if (!compiler->calls)
      lf_fail(ctx, LF_ERROR_DRIVER, "cannot load the OpenCL compiler: %s", dlerror());
}

/* Only spirv_to_nir knows which of OpenCL's functions it takes from libclc, so this tries. */
void
prepare_kernels(struct lf_context *ctx, struct kernel_compiler *compiler,
                const struct lf_spv_module *module)
{
   const uint32_t bits = address_bits(ctx, module);
   const kernel_vec kernels = find_kernels(ctx, module);
   struct lf_context *scratch = lf_scratch_create(ctx);

   if (!compiler->calls)
      load_compiler(ctx, compiler);
   for (uint32_t i = 0; i < kernels.count && !compiler->libclc[bits == 64]; i++) {
      struct lf_opencl_failure failure;
      if (!translate(scratch, compiler, module, kernels.data[i].name, &failure) &&
          failure.needs_libclc)
         load_libclc(scratch, compiler, bits, failure.message);
      lf_scratch_free(scratch);
   }
}

kernel_vec
compile_kernels(struct lf_context *ctx, const struct kernel_compiler *compiler,
                const struct lf_spv_module *module)
{
   const kernel_vec kernels = find_kernels(ctx, module);

   for (uint32_t i = 0; i < kernels.count; i++) {
      kernels.data[i].nir = require_nir(ctx, compiler, module, kernels.data[i].name);
      if (!compiler->calls->optimize(kernels.data[i].nir))
         lf_malformed(ctx, "the kernel %s has recursion, which OpenCL forbids",
                      kernels.data[i].name);
   }
   return kernels;
}

static void
describe_function(struct lf_context *ctx, const char *name,
                  const struct lf_opencl_function *function, json_object *out)
{
   const uint32_t counts[] = {function->instructions, function->phis, function->ifs,
                              function->loops};

   json_add_string(out, "name", name);
   json_add_number(out, "subgroup_size", 0);
   save_stages(1u << STAGE_KERNEL, out);
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(counts); i++)
      json_add_number(out, known_measures[MEASURE_NIR_INSTRUCTIONS + i].name, counts[i]);
   json_add_string(out, hash_measures[HASH_OF_CODE].name,
                   lf_format(ctx, "%016" PRIx64, function->hash));
}

void
describe_kernels(struct lf_context *ctx, const struct kernel_compiler *compiler,
                 const kernel_vec *kernels, json_object *executables)
{
   for (const struct kernel *kernel = kernels->data; kernel < kernels->data + kernels->count;
        kernel++) {
      uint32_t count;
      const struct lf_opencl_function *functions =
         compiler->calls->list_functions(kernel->nir, &count);

      for (uint32_t i = 0; i < count; i++) {
         const char *name = kernel->name ? kernel->name : functions[i].name;
         describe_function(ctx, name ? name : lf_format(ctx, "function %u", i + 1), &functions[i],
                           json_add_object(executables, NULL));
      }
   }
}

const char *
list_kernels(struct lf_context *ctx, const struct kernel_compiler *compiler,
             const kernel_vec *kernels)
{
   struct lf_text text = {ctx};

   for (uint32_t i = 0; i < kernels->count; i++) {
      if (kernels->count > 1)
         lf_print(&text, LF_LISTING_HEADING "%s\n", kernels->data[i].name);
      lf_print(&text, "%s", compiler->calls->print(kernels->data[i].nir));
   }
   return text.chars.data;
}
