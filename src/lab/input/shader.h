/* SPDX-License-Identifier: MIT */

/* Turns any file that a command takes as a shader into SPIR-V. */

#ifndef LF_LAB_INPUT_SHADER_H
#define LF_LAB_INPUT_SHADER_H

#include "leapfrog/leapfrog.h"
#include "spirv/module/module.h"

typedef LF_VEC(struct lf_region) region_vec;

/* The library's options, while their arrays still grow. All zeros is the defaults. */
struct input_options {
   struct lf_options general;
   const char *previous_path; /* of its previous stage */

   bool is_rdna, has_rdna_option;
   struct lf_rdna2_options rdna;
   LF_VEC(struct lf_rdna2_register) registers;
   LF_VEC(uint64_t) targets;
   lf_u32_vec user_data;
   region_vec fetch_shaders, memory;
};

static inline uint32_t
wave_size_of(const struct input_options *options)
{
   return options->rdna.wave_size ? options->rdna.wave_size : LF_RDNA_DEFAULT_WAVE_SIZE;
}

/* As the library takes them, for translating without a structurizer. */
struct lf_options library_options(struct lf_context *ctx, const struct input_options *options);

/* By its first bytes. */
bool is_shader(struct lf_bytes bytes);

/* Fails unless it is a kind of shader that goes with the options. */
void check_input(struct lf_context *ctx, struct lf_bytes bytes,
                 const struct input_options *options);

/* DXIL and RDNA2 become unstructured SPIR-V, and a text graph becomes its probe. SPIR-V stays as
 * it is, and is not checked yet. `options` may be NULL.
 */
struct lf_shader read_shader(struct lf_context *ctx, struct lf_bytes bytes,
                             const struct input_options *options);

/* The same, for a caller that looks at the instructions. It takes the default options. */
struct lf_spv_module parse_shader(struct lf_context *ctx, struct lf_bytes bytes);

#endif
