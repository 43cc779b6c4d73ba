/* SPDX-License-Identifier: MIT */

/* What a module's dx.* metadata says. The enums have DXIL's numbers. */

#ifndef LF_DXIL_SHADER_H
#define LF_DXIL_SHADER_H

#include "dxil/dxil.h"
#include "dxil/ir.h"

enum lf_dxil_stage {
   LF_DXIL_PIXEL,
   LF_DXIL_VERTEX,
   LF_DXIL_COMPUTE,
};

enum lf_dxil_shape {
   LF_SHAPE_1D = 1,
   LF_SHAPE_2D,
   LF_SHAPE_2D_MS,
   LF_SHAPE_3D,
   LF_SHAPE_CUBE,
   LF_SHAPE_1D_ARRAY,
   LF_SHAPE_2D_ARRAY,
   LF_SHAPE_2D_MS_ARRAY,
   LF_SHAPE_CUBE_ARRAY,
   LF_SHAPE_TYPED_BUFFER,
   LF_SHAPE_RAW_BUFFER,
   LF_SHAPE_STRUCTURED_BUFFER,
   LF_SHAPE_CONSTANT_BUFFER,
   LF_SHAPE_SAMPLER,
   LF_SHAPE_TEXTURE_BUFFER,
   LF_SHAPE_ACCELERATION_STRUCTURE,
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

/* How texels and stage variables are held, which is always in 32 bits. */
enum lf_dxil_numbers {
   LF_NUMBERS_UNSIGNED,
   LF_NUMBERS_SIGNED,
   LF_NUMBERS_FLOAT,
};

#define LF_DXIL_UNBOUNDED UINT32_MAX

struct lf_dxil_resource {
   enum lf_register_class register_class;
   enum lf_dxil_shape shape;
   const char *name;
   uint32_t id, space, first_register, count;

   enum lf_dxil_numbers numbers; /* of a typed one */
   uint32_t size;                /* of a constant buffer, or of a structured buffer's element */
   bool is_coherent, is_rasterizer_ordered;
};

struct lf_dxil_element {
   const char *name;
   enum lf_dxil_semantic semantic;
   uint32_t semantic_index;
   enum lf_dxil_numbers numbers;
   enum lf_dxil_interpolation interpolation;
   uint32_t rows, columns, first_row, first_column;
};

struct lf_dxil_signature {
   uint32_t count;
   struct lf_dxil_element *elements;
};

struct lf_dxil_shader {
   enum lf_dxil_stage stage;
   uint32_t function;
   uint32_t group_size[3];
   bool has_early_tests;
   bool has_native_16_bit; /* otherwise half and i16 take 32 bits in a buffer */

   LF_VEC(struct lf_dxil_resource) resources;
   struct lf_dxil_signature inputs, outputs;
};

struct lf_dxil_shader lf_dxil_read_shader(const struct lf_ir_module *module);

/* The class that DXIL gives this number. */
enum lf_register_class lf_dxil_register_class(struct lf_context *ctx, uint64_t number);

#endif
