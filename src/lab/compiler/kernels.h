/* SPDX-License-Identifier: MIT */

/* No Vulkan driver takes OpenCL's SPIR-V, so a worker gives it to the OpenCL compiler instead.
 * Each kernel is an executable. In a library, which has no kernel, each function is one.
 */

#ifndef LF_LAB_COMPILER_KERNELS_H
#define LF_LAB_COMPILER_KERNELS_H

#include "lab/io/json.h"
#include "nir_bridge/opencl/compiler.h"
#include "spirv/module/module.h"

/* The error of a side that has no OpenCL compiler. */
#define NO_OPENCL_COMPILER "only a Mesa with Leapfrog's patches compiles OpenCL"

/* What it loads stays for the worker's life. The caller sets the first three. */
struct kernel_compiler {
   struct lf_context *lasting;
   const char *path; /* of the shared object, or "" */
   const char *structurizer;

   const struct lf_opencl_compiler *calls;
   const struct nir_shader *libclc[2]; /* for addresses of 32 and of 64 bits */
};

struct kernel {
   const char *name; /* NULL for a library */
   struct nir_shader *nir;
};

typedef LF_VEC(struct kernel) kernel_vec;

/* Loads what the module needs, so that it is no part of a measurement. */
void prepare_kernels(struct lf_context *ctx, struct kernel_compiler *compiler,
                     const struct lf_spv_module *module);

/* They last as long as the context. */
kernel_vec compile_kernels(struct lf_context *ctx, const struct kernel_compiler *compiler,
                           const struct lf_spv_module *module);

/* Adds them to the executables of a result. */
void describe_kernels(struct lf_context *ctx, const struct kernel_compiler *compiler,
                      const kernel_vec *kernels, json_object *executables);

const char *list_kernels(struct lf_context *ctx, const struct kernel_compiler *compiler,
                         const kernel_vec *kernels);

#endif
