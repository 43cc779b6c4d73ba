/* SPDX-License-Identifier: MIT */

/* Declares each resource's variables, on first use, and leads to their descriptors.
 *
 * A constant buffer is a uniform array of uvec4. A raw or structured buffer is a
 * storage array of integers, seen through one variable for each width.
 */

#ifndef LF_DXIL_INTERFACE_DESCRIPTORS_H
#define LF_DXIL_INTERFACE_DESCRIPTORS_H

#include "dxil/binding/binder.h"
#include "dxil/values/lowering.h"

/* The variables through which a resource is seen. They share its binding. */
enum lf_view {
   LF_VIEW_PLAIN,
   LF_VIEW_16_BIT,
   LF_VIEW_64_BIT,
   LF_VIEW_TEXEL_ATOMICS,
   LF_VIEW_ONE_CHANNEL, /* for loads from a typed UAV, on a device that needs to know the format */
   LF_VIEW_WORD_TEXELS, /* a raw or structured buffer as texels, which can report a tile's status */
   LF_VIEW_COUNTER,     /* has a binding of its own */
   LF_NUM_VIEWS,
};

/* A resource of the program, or all that the shader reads from a heap as one kind of resource. */
struct lf_binding {
   const struct lf_dxil_resource *resource;
   bool is_in_heap, is_used;
   bool has_mixed_channels;        /* in a heap: it stands for texels of different lengths */
   struct lf_resource_place place; /* once it is used */
   const struct lf_resource_place *texel_place, *counter_place; /* once those views are used */

   uint32_t variables[LF_NUM_VIEWS];
   uint32_t types[LF_NUM_VIEWS]; /* of one descriptor */
};

struct lf_descriptors {
   const struct lf_binder *binder;
   LF_VEC(struct lf_binding *) bindings; /* by resource, and then those of the heaps */
};

void lf_begin_descriptors(struct lf_lowering *l, const struct lf_binder *binder);
/* Adds the decorations that depend on all of the code, and checks the bindings. */
void lf_finish_descriptors(struct lf_lowering *l);

/* Of one of the program's resources. The first call asks the binder where it is. */
struct lf_binding *lf_binding_of(struct lf_lowering *l, const struct lf_dxil_resource *resource);
struct lf_binding *lf_heap_binding(struct lf_lowering *l, const struct lf_dxil_resource *kind);

const struct lf_resource_place *lf_place_of(struct lf_lowering *l, struct lf_binding *binding,
                                            enum lf_view view);

static inline bool
lf_is_texels(const struct lf_resource_place *place)
{
   return place->source < LF_SOURCE_CONSTANTS &&
          (place->kind == LF_BINDING_UNIFORM_TEXELS || place->kind == LF_BINDING_STORAGE_TEXELS);
}

/* The id of the handle's index among the view's descriptors, or 0 if those are no array. */
uint32_t lf_descriptor_index(struct lf_lowering *l, const struct lf_handle *handle,
                             enum lf_view view);

/* A pointer into a handle's buffer: to the element at `index`, which is a `type`. */
uint32_t lf_buffer_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                           uint32_t type, uint32_t index);
/* A pointer to one word of a constant buffer. */
uint32_t lf_word_pointer(struct lf_lowering *l, const struct lf_handle *handle, uint32_t row,
                         uint32_t column);
/* A pointer to the handle's image, sampler or block. */
uint32_t lf_descriptor_pointer(struct lf_lowering *l, const struct lf_handle *handle,
                               enum lf_view view);
uint32_t lf_load_descriptor(struct lf_lowering *l, const struct lf_handle *handle,
                            enum lf_view view);

/* Returns the id again. */
uint32_t lf_mark_non_uniform(struct lf_emitter *e, uint32_t id, bool is_non_uniform);

struct lf_image_shape {
   SpvDim dim;
   uint8_t num_axes;
   bool is_array, is_multisampled;
};

/* Fails unless the resource is a texture or a typed buffer. */
const struct lf_image_shape *lf_image_shape(struct lf_lowering *l,
                                            const struct lf_dxil_resource *resource);

#endif
