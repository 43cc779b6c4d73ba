/* SPDX-License-Identifier: MIT */

/* The OpenCL compiler is a shared object beside the drivers. It is the front of an OpenCL driver:
 * spirv_to_nir, the structurizer that MESA_SPIRV_STRUCTURIZER names, and NIR's optimizations.
 * This is what it shows to the program, which has none of Mesa's headers.
 */

#ifndef LF_NIR_BRIDGE_OPENCL_COMPILER_H
#define LF_NIR_BRIDGE_OPENCL_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct nir_shader;

struct lf_opencl_source {
   const uint32_t *words;
   size_t num_words;
   uint32_t address_bits; /* 32 or 64 */
   const char *kernel;    /* or NULL for a library */

   /* Declares the built-in functions that NIR has no instruction for. May be NULL. */
   const struct nir_shader *libclc;
};

struct lf_opencl_failure {
   char message[256];
   size_t offset;     /* of the instruction, in bytes */
   bool needs_libclc; /* then the message is the mangled name of the function that is missing */
};

struct lf_opencl_function {
   const char *name; /* or NULL */
   uint64_t hash;    /* of its code */
   uint32_t instructions, phis, ifs, loops;
};

struct lf_opencl_compiler {
   /* Returns NULL if it fails. */
   struct nir_shader *(*translate)(const struct lf_opencl_source *source,
                                   struct lf_opencl_failure *failure);

   /* A kernel becomes one function. A library keeps all of its own. Returns false for a kernel
    * with recursion.
    */
   bool (*optimize)(struct nir_shader *shader);

   /* What these two return lasts as long as the shader. A declaration is not listed. */
   const struct lf_opencl_function *(*list_functions)(struct nir_shader *shader, uint32_t *count);
   const char *(*print)(struct nir_shader *shader);

   void (*destroy)(void *shader);
};

/* The only symbol that it exports. */
#define LF_OPENCL_COMPILER_SYMBOL "lf_opencl_compiler"

#endif
