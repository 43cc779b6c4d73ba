/* SPDX-License-Identifier: MIT */

/* A program's resources. */

#ifndef LF_DXIL_SHADER_RESOURCES_H
#define LF_DXIL_SHADER_RESOURCES_H

#include "dxil/bitcode/ir.h"
#include "leapfrog/layer.h"

/* How texels and stage variables are held, which is always in 32 bits. */
enum lf_dxil_numbers {
   LF_NUMBERS_UNSIGNED,
   LF_NUMBERS_SIGNED,
   LF_NUMBERS_FLOAT,
};

enum lf_dxil_vendor {
   LF_VENDOR_NONE,
   LF_VENDOR_AMD,
   LF_VENDOR_NVIDIA,
};

struct lf_dxil_resource {
   enum lf_register_class register_class;
   enum lf_dxil_shape shape;
   const char *name;
   uint32_t id, space, first_register, count;
   uint32_t symbol;               /* in a library: the number of its global, plus one */
   const struct lf_ir_type *type; /* that it is declared with, without arrays, or NULL */
   enum lf_dxil_vendor vendor;    /* whose intrinsics it carries, in place of data */

   enum lf_dxil_numbers numbers; /* of a typed one */
   uint32_t num_channels;        /* of a typed one, or 0 if that is not known */
   uint32_t size;                /* of a constant buffer, or of a structured buffer's element */
   bool is_coherent, is_rasterizer_ordered;
};

typedef LF_VEC(struct lf_dxil_resource) lf_dxil_resource_vec;

static inline bool
lf_is_plain_buffer(const struct lf_dxil_resource *resource)
{
   return resource->shape == LF_SHAPE_RAW_BUFFER || resource->shape == LF_SHAPE_STRUCTURED_BUFFER;
}

static inline bool
lf_is_feedback_map(const struct lf_dxil_resource *resource)
{
   return resource->shape == LF_SHAPE_FEEDBACK_2D || resource->shape == LF_SHAPE_FEEDBACK_2D_ARRAY;
}

/* From the metadata's list for each class of register. */
lf_dxil_resource_vec lf_dxil_read_resources(const struct lf_ir_module *m,
                                            const struct lf_ir_metadata *lists, bool is_library);

/* From the two words with which shader model 6.6 describes a handle. */
struct lf_dxil_resource lf_dxil_describe_resource(uint32_t basic, uint32_t detail);

/* Whether one array of a heap can serve for both. */
bool lf_is_same_kind(const struct lf_dxil_resource *a, const struct lf_dxil_resource *b);

/* Such as "t2", or "t2, space1". */
const char *lf_dxil_register_name(struct lf_context *ctx, const struct lf_dxil_resource *resource);

enum lf_dxil_numbers lf_dxil_numbers_of(uint64_t component_type);

/* The class that DXIL gives this number. */
enum lf_register_class lf_dxil_register_class(struct lf_context *ctx, uint64_t number);

#endif
