/* SPDX-License-Identifier: MIT */

/* For D3D12 layers: say where a shader's resources and varyings are, what the pipeline does with
 * it, and what the device has. The rules at the top of leapfrog.h hold here too.
 *
 * docs/layers.md has an example.
 */

#ifndef LEAPFROG_LAYER_H
#define LEAPFROG_LAYER_H

#include "leapfrog.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These two have DXIL's numbers. */

enum lf_dxil_stage {
   LF_DXIL_PIXEL = 0,
   LF_DXIL_VERTEX = 1,
   LF_DXIL_GEOMETRY = 2,
   LF_DXIL_HULL = 3,
   LF_DXIL_DOMAIN = 4,
   LF_DXIL_COMPUTE = 5,
   LF_DXIL_LIBRARY = 6, /* no entry point has this stage */
   LF_DXIL_RAY_GENERATION = 7,
   LF_DXIL_INTERSECTION = 8,
   LF_DXIL_ANY_HIT = 9,
   LF_DXIL_CLOSEST_HIT = 10,
   LF_DXIL_MISS = 11,
   LF_DXIL_CALLABLE = 12,
   LF_DXIL_MESH = 13,
   LF_DXIL_AMPLIFICATION = 14,
   LF_DXIL_NODE = 15,
};

enum lf_dxil_shape {
   LF_SHAPE_1D = 1,
   LF_SHAPE_2D = 2,
   LF_SHAPE_2D_MS = 3,
   LF_SHAPE_3D = 4,
   LF_SHAPE_CUBE = 5,
   LF_SHAPE_1D_ARRAY = 6,
   LF_SHAPE_2D_ARRAY = 7,
   LF_SHAPE_2D_MS_ARRAY = 8,
   LF_SHAPE_CUBE_ARRAY = 9,
   LF_SHAPE_TYPED_BUFFER = 10,
   LF_SHAPE_RAW_BUFFER = 11,
   LF_SHAPE_STRUCTURED_BUFFER = 12,
   LF_SHAPE_CONSTANT_BUFFER = 13,
   LF_SHAPE_SAMPLER = 14,
   LF_SHAPE_TEXTURE_BUFFER = 15, /* a request calls it a typed buffer */
   LF_SHAPE_ACCELERATION_STRUCTURE = 16,
   LF_SHAPE_FEEDBACK_2D = 17,
   LF_SHAPE_FEEDBACK_2D_ARRAY = 18,
};

/* Resources */

#define LF_DXIL_UNBOUNDED UINT32_MAX

struct lf_resource_request {
   const char *name;        /* or "" */
   uint32_t stage;          /* enum lf_dxil_stage */
   uint32_t register_class; /* enum lf_register_class, but never LF_REGISTER_COUNTER */
   uint32_t shape;          /* enum lf_dxil_shape */
   uint32_t size;           /* in bytes: of a constant buffer, or a structured buffer's element */

   /* These are 0, 0, 0 and LF_DXIL_UNBOUNDED if the shader indexes a heap. */
   uint32_t id; /* DXIL's number for it among the resources of its class */
   uint32_t space, first_register, count;

   bool is_in_heap; /* ResourceDescriptorHeap or SamplerDescriptorHeap */
   bool is_counter; /* the request is for the UAV's counter */
};

enum lf_dxil_source {
   LF_SOURCE_BINDING = 0,   /* a binding of its own */
   LF_SOURCE_HEAP = 1,      /* an array, at the index that the shader gives to a heap */
   LF_SOURCE_TABLE = 2,     /* an array, from an index among the root arguments on */
   LF_SOURCE_CONSTANTS = 3, /* its content is among the root arguments */
   LF_SOURCE_ADDRESS = 4,   /* its device address is, as two words */
};

/* An entry for each descriptor of an array, in a storage buffer. An entry is two words, and that
 * of descriptor `i` is entry number `i * stride + offset`.
 */
struct lf_side_table {
   uint32_t set, binding;
   uint32_t stride; /* 0 if there is no table */
   uint32_t offset;
};

struct lf_resource_place {
   uint32_t source; /* enum lf_dxil_source */

   /* Of a descriptor. Besides the kind that is filled in, a constant buffer may be a storage
    * buffer, and a raw or structured buffer or a counter may be texels of R32_UINT.
    */
   uint32_t kind; /* enum lf_binding_kind */
   uint32_t set, binding;
   bool is_array;   /* otherwise the shader's index is ignored */
   uint32_t length; /* of that array, or 0 if it is unbounded */

   /* Of a root argument. A local one is in the shader record. */
   bool is_local;
   uint32_t first_word;
   uint32_t num_words;    /* of constants. Those beyond read as 0 */
   uint32_t table_shift;  /* the argument is the table's first index times 2 to this power */
   uint32_t table_offset; /* from the start of the table to the resource's first descriptor */

   /* For a counter or an acceleration structure: device addresses that stand in for the
    * descriptors. A counter whose address is 0 gives 0.
    */
   struct lf_side_table addresses;

   /* For a buffer that is not a constant buffer: where its view starts in the descriptor, and how
    * long it is. That is in bytes for a storage buffer, and otherwise in texels.
    */
   struct lf_side_table ranges;
};

/* Varyings */

enum lf_varying_kind {
   LF_VARYING_VERTEX_INPUT = 0,
   LF_VARYING_INPUT = 1,
   LF_VARYING_OUTPUT = 2,
};

/* An element of a signature. */
struct lf_varying {
   const char *semantic;
   uint32_t semantic_index; /* of its first row */
   uint32_t kind;           /* enum lf_varying_kind */
   uint32_t first_row, num_rows, first_column, num_columns;
   uint32_t stream;
};

struct lf_varying_place {
   uint32_t location, component;
   bool is_per_primitive; /* can be changed only for a pixel shader's input */
};

/* Where stream output writes one row of an element. */
struct lf_capture {
   bool is_captured;
   uint32_t buffer;
   uint32_t offset, stride;            /* in bytes */
   uint32_t first_column, num_columns; /* within the element */
};

/* The pipeline and the device */

enum lf_layer_flags {
   LF_LAYER_ROOT_IN_BUFFER = 1 << 0, /* root arguments are in a uniform buffer, not pushed */
   LF_LAYER_DUAL_SOURCE = 1 << 1,    /* SV_Target1 is the second source of target 0 */
   LF_LAYER_INVARIANT_POSITION = 1 << 2,
   LF_LAYER_ALL_PRECISE = 1 << 3,
   LF_LAYER_WIDE_MINIMUM = 1 << 4,    /* min16float is computed in 32 bits */
   LF_LAYER_RELAXED_MINIMUM = 1 << 5, /* likewise, and is marked RelaxedPrecision */
   LF_LAYER_NO_HINTS = 1 << 6,        /* leave out the shader's [loop], [branch] and the like */
   LF_LAYER_RECONVERGE = 1 << 7,      /* ask for maximal reconvergence, if the device has it */

   /* Between a hull and a domain shader, each row of a control point is at its location, system
    * value or not. A patch's constants follow from `patch_location` on, and its factors are only
    * in the built-ins. This is how dxil-spirv links them.
    */
   LF_LAYER_PLAIN_TESSELLATION = 1 << 8,

   LF_LAYER_FEEDS_RASTERIZER = 1 << 9,   /* no other stage comes between */
   LF_LAYER_VIEW_VIEWPORTS = 1 << 10,    /* see `viewports_constant` */
   LF_LAYER_EMULATES_FEEDBACK = 1 << 11, /* feedback maps are in vkd3d-proton's encoding */
   LF_LAYER_NO_NVIDIA_GUESS = 1 << 12,   /* only LF_OPTION_NVIDIA_SLOT names NVAPI's UAV */
   LF_LAYER_FORGIVING = 1 << 13,         /* put up with the mistakes that D3D12's drivers do */
};

/* docs/layers.md says what happens to a shader if the device lacks one. */
enum lf_device_features {
   LF_DEVICE_DEMOTE = 1 << 0,
   LF_DEVICE_ADDRESSES = 1 << 1,
   LF_DEVICE_READ_WITHOUT_FORMAT = 1 << 2,
   LF_DEVICE_INTEGER_DOT_PRODUCT = 1 << 3,
   LF_DEVICE_BARYCENTRICS = 1 << 4,
   LF_DEVICE_PRIMITIVE_CULLING = 1 << 5,
   LF_DEVICE_DERIVATIVES_KHR = 1 << 6, /* these two: computeDerivativeGroupLinear */
   LF_DEVICE_DERIVATIVES_NV = 1 << 7,
   LF_DEVICE_DERIVATIVE_QUADS = 1 << 8,
   LF_DEVICE_DENORMALS_16 = 1 << 9,
   LF_DEVICE_DENORMALS_64 = 1 << 10,
   LF_DEVICE_QUAD_CONTROL = 1 << 11,
   LF_DEVICE_MAXIMAL_RECONVERGENCE = 1 << 12,
   LF_DEVICE_OPACITY_MICROMAPS = 1 << 13,
   LF_DEVICE_REORDERING = 1 << 14,
};

/* What SV_ViewID is. */
enum lf_view_id {
   LF_VIEW_ID_INDEX = 0, /* Vulkan's view index */
   LF_VIEW_ID_ZERO = 1,

   /* Two bits for each view index, in the specialization constant `view_ids_constant`. */
   LF_VIEW_ID_MAPPED = 2,

   /* For a draw per view: the low half of the first word of the uniform buffer at `view_set` and
    * `view_binding`. The high half is added to the render target's layer.
    */
   LF_VIEW_ID_IN_BUFFER = 3,
};

#define LF_MAX_TARGETS 8

struct lf_layer {
   size_t size; /* sizeof(struct lf_layer) */

   /* Each callback may be NULL. Its last argument is filled in with what the other options give,
    * and it changes what it wants. If it returns false, the translation fails. It is called on the
    * translating thread, and perhaps several times about one thing.
    */
   void *user;
   bool (*place_resource)(void *user, const struct lf_resource_request *request,
                          struct lf_resource_place *place);
   bool (*place_varying)(void *user, const struct lf_varying *varying,
                         struct lf_varying_place *place);
   bool (*place_capture)(void *user, const struct lf_varying *row, struct lf_capture *capture);

   uint32_t flags;    /* enum lf_layer_flags */
   uint32_t features; /* enum lf_device_features */

   /* How many words the root arguments have, unless a root signature says. */
   uint32_t num_root_words, num_local_root_words;
   uint32_t root_set, root_binding; /* with LF_LAYER_ROOT_IN_BUFFER */

   /* For each render target: two bits for each of its channels, from red up, that say which of
    * the shader's it gets. 0 stands for no change.
    */
   uint8_t swizzles[LF_MAX_TARGETS];

   uint32_t sample_count;          /* or 0 to read it from a specialization constant */
   uint32_t sample_count_constant; /* the id of that */

   uint32_t view_id; /* enum lf_view_id */
   uint32_t view_ids_constant, view_set, view_binding;
   uint32_t viewports_constant; /* has a byte for each SV_ViewID, to add to the viewport's index */

   uint32_t patch_location;  /* with LF_LAYER_PLAIN_TESSELLATION */
   uint32_t max_tess_factor; /* or 0 */
   uint32_t default_hints;   /* LF_BLOCK_* of plugin.h, for loops and branches that have none */

   const char *entry_name;  /* for the one entry point that is translated, or NULL */
   const char *source_name; /* goes into an OpSource, or NULL */
};

/* Games often take for granted that a wave has 32 lanes. Gives the least and the most lanes that a
 * translated DXIL shader seems to be written for, or 0 where it shows no such sign.
 */
LF_API void lf_suggest_wave_sizes(const struct lf_shader *shader, uint32_t *least, uint32_t *most);

/* What is in a DXIL file */

struct lf_export {
   const char *name;          /* as in the HLSL */
   const char *mangled_name;  /* `entry_point` of the options takes this too */
   uint32_t stage;            /* enum lf_dxil_stage */
   uint32_t group_size[3];    /* or zeros */
   uint32_t wave_sizes[3];    /* the minimum, maximum and preferred one, or zeros */
   uint32_t num_input_points; /* of a hull or domain shader's patch, or a geometry shader's input */
   uint32_t num_point_rows;   /* of a hull shader's outputs, or a domain shader's inputs */
   bool writes_layer;         /* SV_RenderTargetArrayIndex */
};

/* D3D12_STATE_SUBOBJECT_TYPE's numbers. */
enum lf_subobject_kind {
   LF_SUBOBJECT_CONFIG = 0, /* the first number is the flags */
   LF_SUBOBJECT_GLOBAL_ROOT_SIGNATURE = 1,
   LF_SUBOBJECT_LOCAL_ROOT_SIGNATURE = 2,
   LF_SUBOBJECT_ASSOCIATION = 8,      /* the names are a subobject's, and then the exports' */
   LF_SUBOBJECT_SHADER_CONFIG = 9,    /* the numbers are the sizes of payload and attributes */
   LF_SUBOBJECT_PIPELINE_CONFIG = 10, /* the first number is the depth of recursion */

   /* The first number is its type. The names are those of its any-hit, closest-hit and
    * intersection shaders, or "".
    */
   LF_SUBOBJECT_HIT_GROUP = 11,

   LF_SUBOBJECT_PIPELINE_CONFIG_1 = 12, /* the numbers are the depth of recursion and the flags */
};

struct lf_subobject {
   const char *name;
   uint32_t kind; /* enum lf_subobject_kind */
   uint32_t numbers[2];
   uint32_t num_names;
   const char *const *names;
   size_t offset, size; /* of a root signature, among the bytes that lf_inspect() was given */
};

struct lf_contents {
   const struct lf_export *const *exports; /* the entry points */
   const struct lf_subobject *const *subobjects;
   uint32_t num_exports, num_subobjects;
   bool is_library;
};

/* Takes DXIL, and reads none of its code. */
LF_API const struct lf_contents *lf_inspect(const void *code, size_t size, struct lf_error *error);

#ifdef __cplusplus
}
#endif

#endif
