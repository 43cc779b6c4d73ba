/* SPDX-License-Identifier: MIT */

/* libleapfrog turns DXIL and RDNA2 into SPIR-V, and gives SPIR-V structured control flow.
 *
 * - Any thread may call any function at any time. The library has no state, prints
 *   nothing and never exits.
 * - A function that fails returns NULL, and fills in `error` unless that is NULL.
 * - A result is read-only, does not point into the arguments, and goes to lf_free().
 * - Later versions add fields at the end of structs. So the caller starts its own
 *   structs as zeros with `size` set, and results list theirs by pointer.
 *
 * docs/library.md has an example.
 */

#ifndef LEAPFROG_LEAPFROG_H
#define LEAPFROG_LEAPFROG_H

#include <stddef.h>

#include "error.h"
#include "plugin.h"
#include "root.h"

#ifdef LF_BUILDING_SHARED
#define LF_API __attribute__((visibility("default")))
#else
#define LF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Bytes of any alignment. A size of 0 leaves an optional one out. */
struct lf_blob {
   const void *data;
   size_t size;
};

/* Such as "0.1.0". */
LF_API const char *lf_version(void);

/* Takes any result, or NULL. A pipeline's shaders last until the pipeline is freed. */
LF_API void lf_free(const void *result);

/* Translating */

enum lf_structurizer_kind {
   LF_STRUCTURIZER_LEVELS = 0,
   LF_STRUCTURIZER_DISPATCH = 1, /* keeps no convergence */
   LF_STRUCTURIZER_PLUGIN = 2,
   LF_STRUCTURIZER_NONE = 3, /* what is translated has SPV_FROG_unstructured_control_flow */
};

enum lf_register_class {
   LF_REGISTER_B = 0,
   LF_REGISTER_T = 1,
   LF_REGISTER_U = 2,
   LF_REGISTER_S = 3,
   LF_REGISTER_COUNTER = 4,     /* the counter of a u register */
   LF_NUM_REGISTER_CLASSES = 5, /* for good */
};

enum lf_option_flags {
   LF_OPTION_SHIFTS = 1 << 0,   /* `shifts` counts */
   LF_OPTION_HEAP_SET = 1 << 1, /* `heap_set` counts */
};

/* NULL stands for the defaults, as do zeros after `size`. */
struct lf_options {
   size_t size;           /* sizeof(struct lf_options) */
   uint32_t flags;        /* enum lf_option_flags */
   uint32_t structurizer; /* enum lf_structurizer_kind */
   const struct lf_plugin *plugin;

   /* For DXIL: see docs/dxil.md. */
   uint32_t shifts[LF_NUM_REGISTER_CLASSES];
   uint32_t heap_set;
   struct lf_blob root_signature, local_root_signature;
   struct lf_blob previous_stage; /* of a pixel shader */
   const char *entry_point;       /* the only one of a library's to translate */
   uint32_t root_path;            /* LF_ROOT_PUSH_CONSTANTS or LF_ROOT_BOUND */
   uint32_t heap_size;            /* of each heap binding's array. 0 is unbounded */

   /* If this is not NULL, the code is RDNA2. */
   const struct lf_rdna2_options *rdna2;
};

/* Bytes at an address of the guest's. It never grows. */
struct lf_region {
   uint64_t address;
   struct lf_blob bytes;
};

/* See docs/rdna.md. A size of 0 stands for the default that is given there. */
struct lf_rdna2_options {
   size_t size; /* sizeof(struct lf_rdna2_options) */
   const uint32_t *user_data;
   uint64_t address; /* of the program */
   const struct lf_region *fetch_shaders;
   const struct lf_region *memory; /* what scalar loads are known to find */
   uint32_t num_user_data, num_fetch_shaders, num_memory;
   uint32_t wave_size, local_size, scratch_size, lds_size;
   uint32_t uses_subgroups; /* 1 runs each wave as one subgroup, even if it need not be */
};

/* It never grows, so that you can make one for lf_reflect(). */
struct lf_shader {
   const uint32_t *words;          /* SPIR-V */
   size_t size;                    /* in bytes */
   const struct lf_origin *origin; /* what SPIR-V does not keep of DXIL or RDNA2, or NULL */
};

/* Takes DXIL, as a container or as bare bitcode, or RDNA2 machine code. */
LF_API const struct lf_shader *lf_translate(const void *code, size_t size,
                                            const struct lf_options *options,
                                            struct lf_error *error);

/* Takes SPIR-V, structured or not. Of the options only the structurizer counts. */
LF_API const struct lf_shader *lf_structurize(const void *spirv, size_t size,
                                              const struct lf_options *options,
                                              struct lf_error *error);

/* Reflecting */

enum lf_binding_kind {
   /* Up to the input attachment, these have the numbers of VkDescriptorType. */
   LF_BINDING_SAMPLER = 0,
   LF_BINDING_COMBINED_SAMPLER = 1,
   LF_BINDING_SAMPLED_IMAGE = 2,
   LF_BINDING_STORAGE_IMAGE = 3,
   LF_BINDING_UNIFORM_TEXELS = 4,
   LF_BINDING_STORAGE_TEXELS = 5,
   LF_BINDING_UNIFORM_BUFFER = 6,
   LF_BINDING_STORAGE_BUFFER = 7,
   LF_BINDING_INPUT_ATTACHMENT = 10,
   LF_BINDING_ACCELERATION_STRUCTURE = 11,
   /* These have no descriptor. */
   LF_BINDING_ROOT_CONSTANTS = 12,
   LF_BINDING_ROOT_DESCRIPTOR = 13,
};

/* A resource that the shader uses. Several may share a binding. What one lacks is LF_NONE. */
struct lf_binding_info {
   const char *name; /* or "" */
   uint32_t kind;    /* enum lf_binding_kind */
   uint32_t set, binding;
   uint32_t count; /* 0 for an unbounded array */
   bool is_writable;

   /* From DXIL. */
   const char *register_name; /* such as "t2, space1", or "" */
   uint32_t register_class, register_number, register_space;
   uint32_t root_offset; /* of its root argument, in bytes */
   bool is_local;        /* that argument is in the shader record */

   /* From RDNA2: the buffer starts at `address`, or with a parent, where the pointer or
    * descriptor says that is `address` bytes into that binding.
    */
   uint32_t parent;
   uint64_t address;
};

struct lf_entry_info {
   const char *name;
   uint32_t stage;         /* SPIR-V's execution model */
   uint32_t group_size[3]; /* or zeros */
   uint32_t wave_sizes[3]; /* the least, the most and the preferred subgroup size, or zeros */
};

struct lf_shader_info {
   const struct lf_entry_info *const *entry_points;
   const struct lf_binding_info *const *bindings;
   const uint32_t *capabilities; /* SPIR-V's */
   /* Vulkan's names for the features, properties and extensions that the device must have.
    * From SPIR-V input, those of a capability that neither DXIL nor RDNA2 needs may be missing.
    */
   const char *const *features;
   uint32_t num_entry_points, num_bindings, num_capabilities, num_features;
   bool has_push_constants;
   /* From RDNA2: why each wave must be one subgroup, or NULL. */
   const char *needs_subgroups;
};

/* Says what a pipeline must provide for a shader. */
LF_API const struct lf_shader_info *lf_reflect(const struct lf_shader *shader,
                                               struct lf_error *error);

/* Root blocks: see docs/root-offsets.md. */

struct lf_root_layout {
   uint32_t size; /* of a block in bytes, a multiple of 16 */
   uint32_t num_parameters;
   const uint32_t *offsets; /* of each parameter's argument, in bytes */
};

/* Takes a serialized root signature, or a container that has one. */
LF_API const struct lf_root_layout *lf_lay_out_root(const void *root_signature, size_t size,
                                                    struct lf_error *error);

enum lf_pipeline_flags {
   LF_PIPELINE_INSTANCE_DATA = 1 << 0,       /* some vertex input advances by the instance */
   LF_PIPELINE_EMULATED_RASTERIZER = 1 << 1, /* the caller issues extra draws for it */
   LF_PIPELINE_ALLOW_DERIVATIVES = 1 << 2,   /* LF_FALLBACK_DERIVATIVES does not apply */
   LF_PIPELINE_FIXED_LOCATION = 1 << 3,      /* `location` counts */
   LF_PIPELINE_NO_VARYING = 1 << 4,          /* take no location, and rather fall back */
};

struct lf_pipeline_state {
   size_t size;                   /* sizeof(struct lf_pipeline_state) */
   const struct lf_blob *shaders; /* DXIL, in any order. Empty ones are passed over */
   uint32_t num_shaders;
   uint32_t flags;         /* enum lf_pipeline_flags */
   uint32_t num_locations; /* that the device has for varyings. 0 is 32 */
   uint32_t location;      /* the one to use, whatever `num_locations` says */
};

/* Why a pipeline keeps LF_ROOT_BOUND. Later versions may add reasons. */
enum lf_fallback {
   LF_FALLBACK_NONE = 0,
   LF_FALLBACK_NO_VERTEX_SHADER = 1,
   LF_FALLBACK_TESSELLATION = 2,
   LF_FALLBACK_GEOMETRY = 3,
   LF_FALLBACK_INSTANCE_DATA = 4,
   LF_FALLBACK_EMULATED_RASTERIZER = 5,
   LF_FALLBACK_START_INSTANCE = 6,
   LF_FALLBACK_DERIVATIVES = 7,
   LF_FALLBACK_NO_LOCATION = 8,
};

struct lf_pipeline {
   const struct lf_shader *const *shaders; /* in the state's order, with NULL for an empty one */
   uint32_t num_shaders;
   enum lf_root_path path;    /* LF_ROOT_OFFSET or LF_ROOT_BOUND */
   enum lf_fallback fallback; /* the lowest that applies */
   uint32_t location;         /* of the varying that has the offset, or LF_NONE */
   const char *reason;        /* the fallback in words, or "" */
   const struct lf_root_layout *layout;
};

/* Translates a pipeline's shaders together, on the offset path if it can take that. Without
 * a root signature in the options, it takes the one that its shaders embed. The options'
 * `root_path` and `previous_stage` do not count.
 */
LF_API const struct lf_pipeline *lf_translate_pipeline(const struct lf_pipeline_state *state,
                                                       const struct lf_options *options,
                                                       struct lf_error *error);

/* The compute shader that does what a struct lf_patch says. It needs bufferDeviceAddress. */
LF_API const struct lf_shader *lf_patch_shader(struct lf_error *error);

#ifdef __cplusplus
}
#endif

#endif
