/* SPDX-License-Identifier: MIT */

/* libleapfrog turns DXIL and RDNA2 into SPIR-V, and gives SPIR-V structured control flow.
 *
 * - Any thread may call any function at any time. The library has no state, prints
 *   nothing and never exits.
 * - A function that fails returns NULL, and fills in `error` unless that is NULL.
 * - A result is read-only, does not point into the arguments, and must be freed with lf_free().
 * - Later versions add fields at the end of structs. Initialize each struct that you
 *   pass in to zeros, and set its `size`. For the same reason, a list of structs in a
 *   result is an array of pointers.
 *
 * docs/library.md has an example.
 */

#ifndef LEAPFROG_LEAPFROG_H
#define LEAPFROG_LEAPFROG_H

#include <stddef.h>

#include "error.h"
#include "plugin.h"
#include "root.h"

#if defined(LF_BUILDING_SHARED) && defined(_WIN32)
#define LF_API __declspec(dllexport)
#elif defined(LF_BUILDING_SHARED)
#define LF_API __attribute__((visibility("default")))
#else
#define LF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Bytes of any alignment. Where a blob is optional, a size of 0 means that it is absent. */
struct lf_blob {
   const void *data;
   size_t size;
};

/* Returns the library's version, such as "0.1.0". */
LF_API const char *lf_version(void);

/* Frees any result, and accepts NULL. A pipeline's shaders last until the pipeline is freed. */
LF_API void lf_free(const void *result);

/* Takes the `driverInfo` of VkPhysicalDeviceDriverProperties. Returns NULL unless the driver takes
 * SPV_FROG_unstructured_control_flow. Otherwise returns its structurizer, as a static string:
 * "mesa", "levels", "dispatch", "plugin", or "other" for one that this version does not know.
 */
LF_API const char *lf_driver_structurizer(const char *driver_info);

/* Translating */

/* Later versions may add kinds. */
enum lf_code_kind {
   LF_CODE_UNKNOWN = 0, /* also for RDNA2, which has no header */
   LF_CODE_DXIL = 1,
   LF_CODE_SPIRV = 2,
};

/* Looks only at the first bytes, so the code may still turn out to be malformed. */
LF_API enum lf_code_kind lf_identify(const void *code, size_t size);

enum lf_structurizer_kind {
   LF_STRUCTURIZER_LEVELS = 0,
   LF_STRUCTURIZER_DISPATCH = 1, /* may change the results of wave operations and derivatives */
   LF_STRUCTURIZER_PLUGIN = 2,
   LF_STRUCTURIZER_NONE = 3, /* the output is unstructured: SPV_FROG_unstructured_control_flow */
};

enum lf_register_class {
   LF_REGISTER_B = 0,
   LF_REGISTER_T = 1,
   LF_REGISTER_U = 2,
   LF_REGISTER_S = 3,
   LF_REGISTER_COUNTER = 4,     /* the counter of a u register */
   LF_NUM_REGISTER_CLASSES = 5, /* fixed: it sizes an array in the ABI */
};

enum lf_option_flags {
   LF_OPTION_SHIFTS = 1 << 0,   /* use `shifts` instead of the default bindings */
   LF_OPTION_HEAP_SET = 1 << 1, /* put the heaps in `heap_set` */

   /* Reads past the end of a constant table or local array give 0, and writes do nothing. */
   LF_OPTION_ROBUST_ARRAYS = 1 << 2,
   /* Wave operations that follow an ambiguous exit from a waterfall loop run in the loop. */
   LF_OPTION_KEEP_WATERFALL_EXITS = 1 << 3,
   /* The UAV at `nvidia_register` and `nvidia_space` carries NVIDIA's intrinsics. */
   LF_OPTION_NVIDIA_SLOT = 1 << 4,
   /* The structurizer puts an always-taken if around each loop whose results the lavapipe of
    * Mesa 23.2 and earlier would otherwise lose.
    */
   LF_OPTION_GUARD_LOOPS = 1 << 5,
};

struct lf_layer;

/* To get the defaults, pass NULL, or leave every field except `size` zero. */
struct lf_options {
   size_t size;           /* sizeof(struct lf_options) */
   uint32_t flags;        /* enum lf_option_flags */
   uint32_t structurizer; /* enum lf_structurizer_kind */
   const struct lf_plugin *plugin;

   /* For DXIL: see docs/dxil.md. */
   uint32_t shifts[LF_NUM_REGISTER_CLASSES];
   uint32_t heap_set;
   struct lf_blob root_signature, local_root_signature;
   struct lf_blob previous_stage; /* for a pixel shader: the DXIL of the stage before it */
   const char *entry_point;       /* for a DXIL library: translate only this shader */
   uint32_t root_path;            /* LF_ROOT_PUSH_CONSTANTS or LF_ROOT_BOUND */
   uint32_t heap_size;            /* the length of each heap's arrays, or 0 for unbounded */

   /* If this is not NULL, the code is RDNA2. */
   const struct lf_rdna2_options *rdna2;

   uint32_t nvidia_register, nvidia_space;

   /* The bytes that translating may hold at once, and likewise structurizing, or 0 for 768 MiB.
    * A shader that needs more fails with LF_ERROR_LIMIT.
    */
   size_t max_memory;

   const struct lf_layer *layer; /* for DXIL: see layer.h. It may be NULL */
};

/* Bytes at an address in the emulated machine. Later versions will not add fields. */
struct lf_region {
   uint64_t address;
   struct lf_blob bytes;
};

#define LF_RDNA_MAX_USER_DATA      32 /* words */
#define LF_RDNA_MAX_LOCAL_SIZE     1024
#define LF_RDNA_MAX_LDS_SIZE       65536
#define LF_RDNA_MAX_SCRATCH_SIZE   (1 << 20)
#define LF_RDNA_DEFAULT_WAVE_SIZE  32
#define LF_RDNA_DEFAULT_LOCAL_SIZE 64

/* A hardware register, by its name in docs/rdna.md. Later versions will not add fields. */
struct lf_rdna2_register {
   const char *name;
   uint32_t value;
};

/* See docs/rdna.md. A wave, local, scratch or LDS size of 0 selects the default given there. */
struct lf_rdna2_options {
   size_t size; /* sizeof(struct lf_rdna2_options) */
   const uint32_t *user_data;
   uint64_t address; /* where the program is in the emulated machine */
   const struct lf_region *fetch_shaders;
   const struct lf_region *memory; /* memory whose content is known to scalar loads */
   uint32_t num_user_data, num_fetch_shaders, num_memory;
   uint32_t wave_size, local_size, scratch_size, lds_size;
   uint32_t uses_subgroups; /* 1 runs each wave as one subgroup, even if it need not be */

   /* The subgroup sizes that the device lets a compute pipeline require, ORed together. Lanes that
    * must run together use a subgroup if one of these fits, and otherwise shared memory.
    */
   uint32_t subgroup_sizes;
   uint32_t local_size_y, local_size_z; /* 0 is 1. `local_size` is along x */
   uint32_t set;                        /* of the bindings. Each stage of a draw needs its own */
   uint32_t num_registers, num_targets;
   const struct lf_rdna2_register *registers;
   const uint64_t *targets; /* where a call or a jump may go, if that cannot be worked out */
};

/* Later versions will not add fields, so you can fill one in yourself for lf_reflect(). */
struct lf_shader {
   const uint32_t *words;          /* SPIR-V */
   size_t size;                    /* in bytes */
   const struct lf_origin *origin; /* opaque: facts about the DXIL or RDNA2 source, or NULL */
};

/* Takes DXIL, as a container or as bare bitcode, or RDNA2 machine code. */
LF_API const struct lf_shader *lf_translate(const void *code, size_t size,
                                            const struct lf_options *options,
                                            struct lf_error *error);

/* Takes SPIR-V, structured or not. Only `max_memory` and the choice of structurizer are used. */
LF_API const struct lf_shader *lf_structurize(const void *spirv, size_t size,
                                              const struct lf_options *options,
                                              struct lf_error *error);

/* Takes SPIR-V, and replaces its merge instructions with SPV_FROG_unstructured_control_flow.
 * It fails if that would change which lanes run a wave operation together.
 */
LF_API const struct lf_shader *lf_unstructure(const void *spirv, size_t size,
                                              struct lf_error *error);

/* Says why each wave of a shader from RDNA2 must run as one subgroup, or returns NULL. The text
 * lasts as long as the shader. Unlike lf_reflect(), this does not read the SPIR-V.
 */
LF_API const char *lf_needs_subgroups(const struct lf_shader *shader);

/* Debugging */

/* Text for people to read, whose form may change. docs/debugging.md explains it. */
struct lf_dump {
   const char *text; /* it ends with a zero byte */
   size_t size;      /* without that byte */
};

/* Prints the LLVM module in DXIL. The module must be readable, but need not be translatable. */
LF_API const struct lf_dump *lf_dump_dxil(const void *code, size_t size, struct lf_error *error);

/* Takes SPIR-V, and prints each function's graph and the plan that the options' structurizer
 * makes for it. With LF_STRUCTURIZER_NONE it prints only the graphs.
 */
LF_API const struct lf_dump *lf_dump_plans(const void *spirv, size_t size,
                                           const struct lf_options *options,
                                           struct lf_error *error);

/* Reflecting */

enum lf_binding_kind {
   /* Up to LF_BINDING_INPUT_ATTACHMENT, these have the values of VkDescriptorType. */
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

/* A SPIR-V variable through which the shader sees a resource. */
struct lf_variable_info {
   uint32_t id;
   uint32_t num_channels; /* of a texel as DXIL declares it, or 0 if that is not known */
};

/* A resource that the shader uses. Several resources may share a binding. A number that does not
 * apply to the resource is LF_NONE.
 */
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

   /* From RDNA2: if `parent` is LF_NONE, the resource starts at `address` in the emulated machine.
    * Otherwise the program loads its pointer or descriptor from the binding `parent`,
    * at the byte offset `address`.
    */
   uint32_t parent;
   uint64_t address;

   /* The shader may also see the resource through other variables of the same binding. */
   const struct lf_variable_info *const *variables;
   uint32_t num_variables;

   /* From DXIL. */
   bool is_in_heap; /* the binding is a heap's array, indexed by the shader or a root table */
   bool is_counter; /* the resource is a UAV's counter */

   /* From RDNA2. If `stride` is not 0 the binding is an array, and the descriptor of element i is
    * i times that many bytes further into the parent.
    */
   uint32_t stride;
   /* An image or a sampler that has no parent has its descriptor here. So does a buffer of whose
    * pointer the parent has only the low word: the second of two words is then its high word.
    */
   uint32_t num_descriptor_words;
   uint32_t descriptor[8];
   bool is_stop_flag; /* not the guest's: it tells of a call to an unknown target */
};

struct lf_entry_info {
   const char *name;
   uint32_t stage;         /* SPIR-V's execution model */
   uint32_t group_size[3]; /* or zeros */
   uint32_t wave_sizes[3]; /* the minimum, maximum and preferred subgroup size, or zeros */
};

/* A waterfall loop that DXIL leaves ambiguous: see docs/dxil.md. */
struct lf_loop_info {
   const char *function;
   uint32_t block; /* the number of the loop's header in that function */
};

/* A call in RDNA2. It is listed for each target, and for each path of calls that leads to it. */
struct lf_call_info {
   uint64_t site, target; /* addresses */
   uint32_t depth;        /* 1 for a call that the program itself makes */
   bool is_fetch;         /* the target is a fetch shader */
};

struct lf_shader_info {
   const struct lf_entry_info *const *entry_points;
   const struct lf_binding_info *const *bindings;
   const uint32_t *capabilities; /* SPIR-V's capabilities */
   /* Vulkan's names for the features, properties and extensions that the device must have.
    * For SPIR-V input the list may be incomplete: it may omit what a capability requires if
    * neither DXIL nor RDNA2 ever needs that capability.
    */
   const char *const *features;
   uint32_t num_entry_points, num_bindings, num_capabilities, num_features;
   bool has_push_constants;
   /* From RDNA2: why each wave must be one subgroup, or NULL. */
   const char *needs_subgroups;

   /* From DXIL. Otherwise NULL and zeros. */
   const char *model;             /* such as "ps_6_0" */
   const char *const *operations; /* the names of its dx.op operations, in the order of opcodes */
   const struct lf_loop_info *const *ambiguous_loops;
   uint32_t num_operations, num_ambiguous_loops;
   bool reads_root_arguments; /* the shader reads arguments of the global root signature */

   /* From RDNA2. Otherwise NULL and zeros. */
   const struct lf_call_info *const *calls;
   uint32_t num_calls;
   uint32_t scratch_size, lds_size; /* bytes of scratch for each lane, and of LDS for each group */
   const char *runs_as_waves; /* why the lanes of a wave run together, or NULL if they run apart */
};

/* Says what a pipeline must provide for a shader. */
LF_API const struct lf_shader_info *lf_reflect(const struct lf_shader *shader,
                                               struct lf_error *error);

/* Root blocks: see docs/root-offsets.md. */

struct lf_root_layout {
   uint32_t size; /* of a block in bytes, a multiple of 16 */
   uint32_t num_parameters;
   const uint32_t *offsets; /* of each parameter's argument, in bytes */
   bool is_local;           /* the root signature is a local one, for ray tracing */
};

/* Takes a serialized root signature, or a container that has one. */
LF_API const struct lf_root_layout *lf_lay_out_root(const void *root_signature, size_t size,
                                                    struct lf_error *error);

enum lf_pipeline_flags {
   LF_PIPELINE_INSTANCE_DATA = 1 << 0,       /* some vertex input has per-instance data */
   LF_PIPELINE_EMULATED_RASTERIZER = 1 << 1, /* the caller emulates it with extra draws */
   LF_PIPELINE_ALLOW_DERIVATIVES = 1 << 2,   /* LF_FALLBACK_DERIVATIVES does not apply */
   LF_PIPELINE_FIXED_LOCATION = 1 << 3,      /* use `location` for the varying */
   LF_PIPELINE_NO_VARYING = 1 << 4,          /* fall back instead of adding a varying */

   /* The device never puts pixels of two draws in one wave. Pixel shaders then read root arguments
    * with scalar loads, and need subgroup ballots.
    */
   LF_PIPELINE_ONE_DRAW_PER_WAVE = 1 << 5,
};

/* The maximum of `num_locations`. `location` must be less than this. */
#define LF_MAX_VARYINGS 64

struct lf_pipeline_state {
   size_t size;                   /* sizeof(struct lf_pipeline_state) */
   const struct lf_blob *shaders; /* DXIL, in any order. Empty blobs are ignored */
   uint32_t num_shaders;
   uint32_t flags;         /* enum lf_pipeline_flags */
   uint32_t num_locations; /* the device's limit on varyings, or 0 for 32 */
   uint32_t location;      /* with LF_PIPELINE_FIXED_LOCATION; it may exceed that limit */
};

/* Why a pipeline takes LF_ROOT_BOUND instead of LF_ROOT_OFFSET. Later versions may add reasons. */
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
   enum lf_fallback fallback; /* if several reasons apply, the lowest value */
   uint32_t location;         /* of the varying that has the offset, or LF_NONE */
   const char *reason;        /* the fallback in words, or "" */
   const struct lf_root_layout *layout;
   const char *const *stage_names; /* such as "pixel", in the order of `shaders` */
};

/* Translates a pipeline's shaders together, for LF_ROOT_OFFSET if the pipeline allows it. If the
 * options have no root signature, the one that the shaders embed is used. The options'
 * `root_path` and `previous_stage` are ignored.
 */
LF_API const struct lf_pipeline *lf_translate_pipeline(const struct lf_pipeline_state *state,
                                                       const struct lf_options *options,
                                                       struct lf_error *error);

/* Returns the compute shader that patches the arguments of indirect draws. Its push constants
 * are a struct lf_patch. It needs bufferDeviceAddress.
 */
LF_API const struct lf_shader *lf_patch_shader(struct lf_error *error);

#ifdef __cplusplus
}
#endif

#endif
