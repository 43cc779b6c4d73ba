/* SPDX-License-Identifier: MIT */

/* What a pipeline must provide for a module. */

#ifndef LF_SPIRV_REFLECT_REFLECT_H
#define LF_SPIRV_REFLECT_REFLECT_H

#include "leapfrog/leapfrog.h"
#include "spirv/module/module.h"

enum lf_number_kind {
   LF_NUMBER_UNUSED,
   LF_NUMBER_FLOAT,
   LF_NUMBER_SIGNED,
   LF_NUMBER_UNSIGNED,
};

/* The type of a texture or a typed buffer. */
struct lf_image_type {
   SpvDim dim;
   bool is_array, is_multisampled;
   enum lf_number_kind numbers;
   SpvImageFormat format;
};

struct lf_descriptor {
   const char *name; /* or "" */
   uint32_t variable, set, binding;
   uint32_t count; /* 0 for an unbounded array */
   enum lf_binding_kind kind;
   bool is_writable;
   struct lf_image_type image; /* zeros for other kinds */
};

#define LF_MAX_LOCATIONS 64

/* A stage's inputs or outputs, by location. */
struct lf_interface {
   enum lf_number_kind kinds[LF_MAX_LOCATIONS];
   uint64_t per_patch;
   bool has_second_source; /* an output for dual-source blending */
};

struct lf_entry_point {
   SpvExecutionModel stage;
   const char *name;
   uint32_t function;

   struct lf_interface inputs, outputs;
   uint64_t modes; /* a bit for each execution mode below 64 */
   bool has_callable_data;
   uint32_t num_output_vertices;
   uint32_t group_size[3]; /* 0 unless an execution mode gives it */
   uint32_t wave_sizes[3]; /* as in LF_SPV_WAVE_SIZE, or 0 */
};

struct lf_reflection {
   LF_VEC(struct lf_entry_point) entry_points;
   LF_VEC(struct lf_descriptor) descriptors; /* several may share a binding */
   lf_u32_vec capabilities;
   uint32_t push_constants; /* their variable, or 0 */
};

static inline bool
lf_has_mode(const struct lf_entry_point *entry, SpvExecutionMode mode)
{
   return entry->modes >> mode & 1;
}

static inline bool
lf_is_ray_tracing(SpvExecutionModel stage)
{
   return stage >= SpvExecutionModelRayGenerationKHR && stage <= SpvExecutionModelCallableKHR;
}

struct lf_reflection lf_spv_reflect(struct lf_context *ctx, const struct lf_spv_module *module);

typedef LF_VEC(const char *) lf_feature_vec;

/* The features, properties and extensions beyond plain Vulkan 1.3, each once. The names
 * are static. `writes` is whether any resource can be written, also by its address.
 */
lf_feature_vec lf_spv_needed_features(struct lf_context *ctx, const struct lf_spv_module *module,
                                      const struct lf_reflection *reflection, bool writes);

#endif
