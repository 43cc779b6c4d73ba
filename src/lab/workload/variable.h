/* SPDX-License-Identifier: MIT */

/* From supplies and a shader to a workload:
 *
 *    dds.c       reads and writes texture files
 *    usage.c     lists the shader's variables, and how it uses them
 *    names.c     finds the variables that a supply names
 *    content.c   makes a resource of a supply, in the shape that a variable asks for
 *    floats.c    finds the floats among the constants, for random ones
 *    bind.c      gives each element of each variable a view of a resource
 *
 * Variables that share a binding see the same resources. So do all those of the heap.
 */

#ifndef LF_LAB_WORKLOAD_VARIABLE_H
#define LF_LAB_WORKLOAD_VARIABLE_H

#include "lab/workload/runnable.h"

/* As many as D3D's largest heap has, rounded up. */
#define MAX_ELEMENTS (1u << 20)

struct variable {
   struct lf_descriptor descriptor;

   /* From DXIL. Otherwise NULL and zeros. */
   const struct lf_binding_info *dxil;
   uint32_t num_channels; /* of a texel, or 0 if that is not known */
   bool is_in_heap, is_counter;

   lf_u32_vec elements; /* those that the shader is sure to mean: it has them as constants */
   bool is_indexed;     /* it picks others at run time */
   bool compares;       /* it takes part in a depth comparison */
};

static inline bool
is_array(const struct variable *variable)
{
   return variable->descriptor.count != 1;
}

static inline bool
share_binding(const struct variable *a, const struct variable *b)
{
   return a->descriptor.set == b->descriptor.set && a->descriptor.binding == b->descriptor.binding;
}

/* usage.c */

void list_variables(struct lf_context *ctx, struct runnable *runnable,
                    const struct lf_reflection *reflection, const struct lf_shader_info *info);

/* names.c */

/* What a name stands for. */
struct target {
   const struct variable *variable; /* the first, or NULL if there is none */
   uint32_t element;                /* or LF_NONE for all */
   bool is_heap;                    /* all the heap's bindings, and not that of the variable */
};

/* Among the variables that take that kind. NUM_SUPPLY_KINDS stands for all but samplers. */
struct target find_target(struct lf_context *ctx, const struct runnable *runnable, const char *name,
                          enum supply_kind kind);

bool is_target(struct target target, const struct variable *variable);

/* The kind of supply that gives its resource or, if it is a sampler, its state. */
enum supply_kind supply_kind_of(const struct variable *variable);

bool takes_supply(const struct variable *variable, enum supply_kind kind);

/* As a user would write it. `element` may be LF_NONE for all. */
const char *element_name(struct lf_context *ctx, const struct variable *variable, uint32_t element);

/* content.c */

/* What --fill gives that variable. */
struct supply made_up_supply(const struct variable *variable, enum supply_kind kind,
                             enum content_source source);

/* Fills in all but the name and random data, as the variable sees it. Returns NULL, or why the
 * supply does not suit the variable.
 */
const char *describe_resource(struct lf_context *ctx, const struct supply *supply,
                              const struct variable *variable, struct lf_resource *resource);

/* The same bytes for the same seed. `is_float` is by word, or NULL if only the format tells. */
const uint8_t *random_content(struct lf_context *ctx, const struct lf_resource *resource,
                              uint64_t seed, const bool *is_float);

/* floats.c */

/* By word of a block of that many bytes: whether the shader takes it as a float of 32 bits. */
const bool *find_floats(struct lf_context *ctx, const struct lf_spv_module *module,
                        uint32_t variable, size_t size);

#endif
