/* SPDX-License-Identifier: MIT */

/* What a module's dx.* metadata says. The enums have DXIL's numbers. */

#ifndef LF_DXIL_SHADER_SHADER_H
#define LF_DXIL_SHADER_SHADER_H

#include "dxil/shader/resources.h"

/* Sets of stages. */
#define LF_IN(stage) (1u << LF_DXIL_##stage)
enum {
   LF_IN_GROUPS = LF_IN(COMPUTE) | LF_IN(MESH) | LF_IN(AMPLIFICATION),
   LF_IN_QUADS = LF_IN_GROUPS | LF_IN(PIXEL),
   LF_IN_HITS = LF_IN(INTERSECTION) | LF_IN(ANY_HIT) | LF_IN(CLOSEST_HIT),
   LF_IN_RAYS = LF_IN_HITS | LF_IN(MISS),
   LF_IN_RAY_TRACING = LF_IN_RAYS | LF_IN(RAY_GENERATION) | LF_IN(CALLABLE),
   LF_IN_TRACERS = LF_IN(RAY_GENERATION) | LF_IN(CLOSEST_HIT) | LF_IN(MISS),
   LF_IN_PRIMITIVES = LF_IN(GEOMETRY) | LF_IN(HULL) | LF_IN(DOMAIN),
};

enum lf_dxil_semantic {
   LF_SV_NONE = 0,
   LF_SV_VERTEX_ID = 1,
   LF_SV_INSTANCE_ID = 2,
   LF_SV_POSITION = 3,
   LF_SV_RENDER_TARGET_ARRAY_INDEX = 4,
   LF_SV_VIEWPORT_ARRAY_INDEX = 5,
   LF_SV_CLIP_DISTANCE = 6,
   LF_SV_CULL_DISTANCE = 7,
   LF_SV_PRIMITIVE_ID = 10,
   LF_SV_SAMPLE_INDEX = 12,
   LF_SV_IS_FRONT_FACE = 13,
   LF_SV_COVERAGE = 14,
   LF_SV_TARGET = 16,
   LF_SV_DEPTH = 17,
   LF_SV_DEPTH_LESS_EQUAL = 18,
   LF_SV_DEPTH_GREATER_EQUAL = 19,
   LF_SV_STENCIL_REF = 20,
   LF_SV_TESS_FACTOR = 25,
   LF_SV_INSIDE_TESS_FACTOR = 26,
   LF_SV_BARYCENTRICS = 28,
   LF_SV_SHADING_RATE = 29,
   LF_SV_CULL_PRIMITIVE = 30,
};

enum lf_dxil_interpolation {
   LF_INTERPOLATE_CONSTANT = 1,
   LF_INTERPOLATE_LINEAR,
   LF_INTERPOLATE_CENTROID,
   LF_INTERPOLATE_NO_PERSPECTIVE,
   LF_INTERPOLATE_NO_PERSPECTIVE_CENTROID,
   LF_INTERPOLATE_SAMPLE,
   LF_INTERPOLATE_NO_PERSPECTIVE_SAMPLE,
};

struct lf_dxil_element {
   const char *name;
   enum lf_dxil_semantic semantic;
   uint32_t semantic_index;
   enum lf_dxil_numbers numbers;
   enum lf_dxil_interpolation interpolation;
   uint32_t rows, columns, first_row, first_column;
   uint32_t stream;
};

struct lf_dxil_signature {
   uint32_t count;
   struct lf_dxil_element *elements;
};

enum lf_dxil_domain {
   LF_DOMAIN_ISOLINES = 1,
   LF_DOMAIN_TRIANGLES,
   LF_DOMAIN_QUADS,
};

#define LF_DXIL_MAX_STREAMS 4
#define LF_DXIL_MESH_LINES  1

/* An entry point. */
struct lf_dxil_shader {
   const char *name;         /* in the SPIR-V */
   const char *mangled_name; /* in the metadata */
   enum lf_dxil_stage stage;
   uint32_t attributes; /* enum lf_ir_attribute */
   uint32_t function;   /* LF_NONE for a hull shader that hands its control points on as they are */

   /* The third has a patch's constants, or a mesh shader's outputs for each primitive. */
   struct lf_dxil_signature inputs, outputs, third;

   uint32_t group_size[3];
   uint32_t wave_sizes[3]; /* the least, the most and the preferred one, or 0 */
   bool has_early_tests;

   /* How many the stage takes, and the most that it gives. */
   uint32_t num_input_vertices, num_output_vertices, num_output_primitives;
   uint32_t num_input_points; /* of a patch, as declared. The pipeline may have more */

   /* In DXIL's numbers, which differ from stage to stage. */
   uint32_t input_primitive, output_primitive, partitioning;

   uint32_t num_instances, streams; /* of a geometry shader; a bit for each stream */
   enum lf_dxil_domain domain;
   uint32_t patch_function, max_factor_bits;
};

struct lf_dxil_program {
   const char *kind; /* such as "ps" or "lib" */
   uint32_t major, minor;
   bool is_library;
   bool calls_constructors; /* its entry points set the static variables themselves */
   bool has_native_16_bit;  /* otherwise half and i16 take 32 bits in a buffer */

   lf_dxil_resource_vec resources;
   LF_VEC(struct lf_dxil_shader) shaders;
};

/* The stage before a pixel shader, whose outputs say where its inputs are. */
struct lf_dxil_link {
   struct lf_dxil_shader shader;
};

struct lf_dxil_program lf_dxil_read_program(const struct lf_ir_module *module);

/* The same from a file, whose code is not read. */
struct lf_dxil_program lf_dxil_peek(struct lf_context *ctx, struct lf_bytes bytes);

const struct lf_dxil_link *lf_dxil_read_link(struct lf_context *ctx, struct lf_bytes bytes);

/* Up to the last row that the stream uses. */
uint32_t lf_count_rows(const struct lf_dxil_signature *signature, uint32_t stream);

bool lf_has_semantic(const struct lf_dxil_signature *signature, enum lf_dxil_semantic semantic);

/* Of each primitive of a mesh shader. */
static inline uint32_t
lf_mesh_corners(const struct lf_dxil_shader *shader)
{
   return shader->output_primitive == LF_DXIL_MESH_LINES ? 2 : 3;
}

const char *lf_dxil_stage_name(enum lf_dxil_stage stage);

/* Without the decorations of C++. */
const char *lf_dxil_plain_name(struct lf_context *ctx, const char *name);

#endif
