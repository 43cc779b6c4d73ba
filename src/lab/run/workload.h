/* SPDX-License-Identifier: MIT */

/* One dispatch of a compute shader and all that it is given, described without a device.
 *
 *    variable --(for each element)--> view --> resource
 *
 * Several views of one resource see the same memory, and may differ in their formats.
 */

#ifndef LF_LAB_RUN_WORKLOAD_H
#define LF_LAB_RUN_WORKLOAD_H

#include "lab/run/format.h"

enum lf_resource_kind {
   LF_RESOURCE_BUFFER,
   LF_RESOURCE_TEXTURE,
   LF_RESOURCE_SCENE, /* an acceleration structure, whose content is triangles */
};

/* Three corners of three floats. */
#define LF_TRIANGLE_SIZE 36

struct lf_resource {
   const char *name; /* for messages */
   enum lf_resource_kind kind;
   struct lf_bytes content; /* NULL data means zeros */
   bool is_writable;
   bool is_shared; /* it stands in for many elements of an array */

   const struct lf_format *format; /* of a texture or a typed buffer */
   struct lf_texture_shape shape;
};

struct lf_sampler_state {
   VkFilter filter;
   VkSamplerAddressMode addressing;
   bool compares;
   VkCompareOp comparison;
};

struct lf_resource_view {
   enum lf_binding_kind kind;
   uint32_t resource; /* LF_NONE for a sampler, or for a null descriptor */
   const struct lf_format *format;
   struct lf_sampler_state sampler;
};

struct lf_bound_variable {
   const char *name; /* for messages */
   uint32_t id;
   enum lf_binding_kind kind;
   uint32_t length;
   uint32_t *views; /* by element */
};

struct lf_workload {
   uint32_t groups[3];
   struct lf_bytes push_constants; /* NULL data means zeros, and so do those beyond the size */
   LF_VEC(struct lf_resource) resources;
   LF_VEC(struct lf_resource_view) views;
   LF_VEC(struct lf_bound_variable) variables; /* all of the shader's that have a binding */
};

#endif
