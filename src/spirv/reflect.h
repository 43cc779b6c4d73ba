/* SPDX-License-Identifier: MIT */

/* What a pipeline must provide for a module. */

#ifndef LF_SPIRV_REFLECT_H
#define LF_SPIRV_REFLECT_H

#include "spirv/module.h"

enum lf_descriptor_kind {
   LF_DESCRIPTOR_SAMPLER,
   LF_DESCRIPTOR_COMBINED_SAMPLER,
   LF_DESCRIPTOR_SAMPLED_IMAGE,
   LF_DESCRIPTOR_STORAGE_IMAGE,
   LF_DESCRIPTOR_UNIFORM_TEXELS,
   LF_DESCRIPTOR_STORAGE_TEXELS,
   LF_DESCRIPTOR_UNIFORM_BUFFER,
   LF_DESCRIPTOR_STORAGE_BUFFER,
   LF_DESCRIPTOR_INPUT_ATTACHMENT,
   LF_DESCRIPTOR_ACCELERATION_STRUCTURE,
};

struct lf_descriptor {
   uint32_t variable, set, binding;
   uint32_t count; /* 0 for an unbounded array */
   enum lf_descriptor_kind kind;
};

enum lf_number_kind {
   LF_NUMBER_UNUSED,
   LF_NUMBER_FLOAT,
   LF_NUMBER_SIGNED,
   LF_NUMBER_UNSIGNED,
};

#define LF_MAX_LOCATIONS 32

/* Of the module's first entry point. */
struct lf_reflection {
   SpvExecutionModel stage;
   const char *entry_point;

   LF_VEC(struct lf_descriptor) descriptors; /* several may share a binding */
   bool has_push_constants;

   /* By location: a vertex shader's inputs, or a pixel shader's outputs. */
   enum lf_number_kind locations[LF_MAX_LOCATIONS];
   bool has_second_source; /* an output for dual-source blending */
};

struct lf_reflection lf_spv_reflect(struct lf_context *ctx, const struct lf_spv_module *module);

#endif
