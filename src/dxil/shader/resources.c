/* SPDX-License-Identifier: MIT */

/* What the metadata, or a handle's annotation, says of a resource. */

#include "dxil/shader/resources.h"

#include "dxil/shader/metadata.h"

enum {
   TAG_ELEMENT_TYPE = 0,
   TAG_STRIDE = 1,
};

enum {
   COMPONENT_I16 = 2,
   COMPONENT_I32 = 4,
   COMPONENT_F16 = 8,
   COMPONENT_F64 = 10,
   COMPONENT_UNORM_F32 = 14,
};

enum {
   ANNOTATED_UAV = 1 << 12,
   ANNOTATED_ORDERED = 1 << 13,
   ANNOTATED_COHERENT = 1 << 14,
};

#define UNASSIGNED UINT32_MAX

#define AMD_SPACE 2147420894

/* NVIDIA's NvShaderExtnStruct: integers, and then floats as padding. */
#define NVIDIA_WORDS        64
#define NVIDIA_INTEGERS     36 /* in its oldest version; later ones have one more */
#define NVIDIA_FIRST_VECTOR 3  /* a member */

/* DXC splits 64-bit components into pairs of unsigned words. */
enum lf_dxil_numbers
lf_dxil_numbers_of(uint64_t component)
{
   if (component == COMPONENT_I16 || component == COMPONENT_I32)
      return LF_NUMBERS_SIGNED;
   if (component >= COMPONENT_F16 && component <= COMPONENT_UNORM_F32 && component != COMPONENT_F64)
      return LF_NUMBERS_FLOAT;
   return LF_NUMBERS_UNSIGNED;
}

enum lf_register_class
lf_dxil_register_class(struct lf_context *ctx, uint64_t number)
{
   static const enum lf_register_class classes[] = {LF_REGISTER_T, LF_REGISTER_U, LF_REGISTER_B,
                                                    LF_REGISTER_S};
   if (number >= LF_ARRAY_SIZE(classes))
      lf_malformed(ctx, "there is no class of resource with the number %llu",
                   (unsigned long long)number);
   return classes[number];
}

const char *
lf_dxil_register_name(struct lf_context *ctx, const struct lf_dxil_resource *resource)
{
   const char *name =
      lf_format(ctx, "%c%u", "btus"[resource->register_class], resource -> first_register);
   return resource->space ? lf_format(ctx, "%s, space%u", name, resource->space) : name;
}

bool
lf_is_same_kind(const struct lf_dxil_resource *a, const struct lf_dxil_resource *b)
{
   return a->register_class == b->register_class && a->shape == b->shape &&
          a->numbers == b->numbers && a->size == b->size && a->is_coherent == b->is_coherent &&
          a->is_rasterizer_ordered == b->is_rasterizer_ordered;
}

static enum lf_dxil_shape
shape_of(uint64_t number)
{
   return number == LF_SHAPE_TEXTURE_BUFFER ? LF_SHAPE_TYPED_BUFFER : number;
}

struct lf_dxil_resource
lf_dxil_describe_resource(uint32_t basic, uint32_t detail)
{
   struct lf_dxil_resource resource = {
      .register_class = basic & ANNOTATED_UAV ? LF_REGISTER_U : LF_REGISTER_T,
      .shape = shape_of(basic & UINT8_MAX),
      .name = "ResourceDescriptorHeap",
      .count = LF_DXIL_UNBOUNDED,
      .is_coherent = basic & ANNOTATED_COHERENT,
      .is_rasterizer_ordered = basic & ANNOTATED_ORDERED,
   };

   if (resource.shape == LF_SHAPE_SAMPLER) {
      resource.register_class = LF_REGISTER_S;
      resource.name = "SamplerDescriptorHeap";
   } else if (resource.shape == LF_SHAPE_CONSTANT_BUFFER) {
      resource.register_class = LF_REGISTER_B;
      resource.size = detail;
   } else if (resource.shape == LF_SHAPE_STRUCTURED_BUFFER) {
      resource.size = detail;
   } else if ((basic & UINT8_MAX) <= LF_SHAPE_TYPED_BUFFER) {
      resource.numbers = lf_dxil_numbers_of(detail & UINT8_MAX);
      resource.num_channels = detail >> 8 & UINT8_MAX;
   }
   return resource;
}

/* Shader model 6.6 casts the global to the resource's own type. */
static uint32_t
symbol_of(const struct lf_ir_module *m, lf_node node)
{
   if (!node->is_value)
      return 0;
   const struct lf_ir_value *value = lf_ir_value(m, node->value);
   return 1 + (value->kind == LF_IR_CONSTANT_CAST ? value->parts[0] : node->value);
}

/* Only the declared type has the number: it is a struct that starts with the texel. */
static uint32_t
count_channels(const struct lf_ir_module *m, const struct lf_ir_type *type)
{
   if (!type || type->kind != LF_IR_STRUCT || !type->count)
      return 0;

   const struct lf_ir_type *texel = lf_ir_type(m, type->parts[0]);
   return texel->num_leaves * (lf_scalar_bits(texel->leaf) == 64 ? 2 : 1);
}

static const struct lf_ir_type *
declared_type(const struct lf_ir_module *m, lf_node node)
{
   const struct lf_ir_value *value = node->is_value ? lf_ir_value(m, node->value) : NULL;
   const struct lf_ir_type *type = value ? value->type : NULL;

   if (type && type->kind == LF_IR_POINTER && value->kind != LF_IR_GLOBAL)
      type = lf_ir_type(m, type->parts[0]);
   while (type && type->kind == LF_IR_ARRAY)
      type = lf_ir_type(m, type->parts[0]);
   return type;
}

/* It is known by its members, since a compiler may strip the names of types. */
static bool
has_nvidia_structure(const struct lf_ir_module *m, const struct lf_dxil_resource *resource)
{
   const struct lf_ir_type *type = resource->type;
   if (resource->shape != LF_SHAPE_STRUCTURED_BUFFER || !type || type->kind != LF_IR_STRUCT ||
       type->count != 1 || type->num_leaves != NVIDIA_WORDS || type->smallest != sizeof(uint32_t))
      return false;

   const struct lf_ir_type *element = lf_ir_type(m, type->parts[0]);
   if (element->kind != LF_IR_STRUCT || element->count <= NVIDIA_FIRST_VECTOR ||
       element->offsets[NVIDIA_FIRST_VECTOR] != NVIDIA_FIRST_VECTOR * sizeof(uint32_t) ||
       lf_ir_type(m, element->parts[NVIDIA_FIRST_VECTOR])->num_leaves != 4)
      return false;

   for (uint32_t i = 0, offset; i < NVIDIA_WORDS; i++) {
      const enum lf_scalar word = lf_ir_leaf(m, type, i, &offset)->scalar;
      if (i != NVIDIA_INTEGERS && word != (i < NVIDIA_INTEGERS ? LF_I32 : LF_F32))
         return false;
   }
   return true;
}

static struct lf_dxil_resource
read_resource(const struct lf_ir_module *m, lf_node node, enum lf_register_class register_class)
{
   struct lf_dxil_resource resource = {
      .register_class = register_class,
      .id = lf_node_number(m, node, 0),
      .symbol = symbol_of(m, lf_ir_child(m, node, 1)),
      .type = declared_type(m, lf_ir_child(m, node, 1)),
      .name = lf_node_string(m, node, 2),
      .space = lf_node_number(m, node, 3),
      .first_register = lf_node_number(m, node, 4),
      .count = lf_node_number(m, node, 5),
   };
   if (!resource.count)
      lf_malformed(m->ctx, "a resource has no registers");

   if (register_class == LF_REGISTER_S) {
      resource.shape = LF_SHAPE_SAMPLER;
   } else if (register_class == LF_REGISTER_B) {
      resource.shape = LF_SHAPE_CONSTANT_BUFFER;
      resource.size = lf_node_number(m, node, 6);
   } else {
      const bool is_uav = register_class == LF_REGISTER_U;
      const lf_node tags = lf_ir_child(m, node, is_uav ? 10 : 8);
      resource.shape = shape_of(lf_node_number(m, node, 6));
      resource.numbers = lf_dxil_numbers_of(lf_tagged_number(m, tags, TAG_ELEMENT_TYPE));
      resource.num_channels = lf_node_number(m, node, 6) == LF_SHAPE_TEXTURE_BUFFER
                                 ? 4
                                 : count_channels(m, resource.type);
      resource.size = lf_tagged_number(m, tags, TAG_STRIDE);
      resource.is_coherent = is_uav && lf_node_number(m, node, 7);
      resource.is_rasterizer_ordered = is_uav && lf_node_number(m, node, 9);
      if (is_uav && resource.space == AMD_SPACE)
         resource.vendor = LF_VENDOR_AMD;
      else if (is_uav && lf_node_number(m, node, 8) && has_nvidia_structure(m, &resource))
         resource.vendor = LF_VENDOR_NVIDIA;
   }
   return resource;
}

static uint64_t
end_of(const struct lf_dxil_resource *resource)
{
   return (uint64_t)resource->first_register + resource->count;
}

/* A library may leave registers to the linker. Like it, take the lowest that are free. */
static void
assign_register(struct lf_context *ctx, const lf_dxil_resource_vec *all,
                struct lf_dxil_resource *resource)
{
   resource->first_register = 0;
   for (bool has_moved = true; has_moved;) {
      has_moved = false;
      lf_spend(ctx, all->count);
      for (uint32_t i = 0; i < all->count; i++) {
         const struct lf_dxil_resource *other = &all->data[i];
         if (other == resource || other->register_class != resource->register_class ||
             other->space != resource->space || other->first_register == UNASSIGNED ||
             other->first_register >= end_of(resource) || resource->first_register >= end_of(other))
            continue;
         if (end_of(other) >= UNASSIGNED)
            lf_unsupported(ctx, "%s has no register, and none is free: give it one",
                           resource->name);
         resource->first_register = end_of(other);
         has_moved = true;
      }
   }
}

lf_dxil_resource_vec
lf_dxil_read_resources(const struct lf_ir_module *m, lf_node lists, bool is_library)
{
   lf_dxil_resource_vec all = {0};

   for (uint32_t number = 0; number < 4; number++) {
      const lf_node list = lf_ir_child(m, lists, number);
      for (uint32_t i = 0; i < list->num_children; i++) {
         lf_push(m->ctx, &all,
                 read_resource(m, lf_ir_child(m, list, i), lf_dxil_register_class(m->ctx, number)));
         if (is_library && lf_top(&all).space == UNASSIGNED)
            lf_top(&all).space = 0;
      }
   }

   for (uint32_t i = 0; i < all.count && is_library; i++) {
      if (all.data[i].first_register == UNASSIGNED)
         assign_register(m->ctx, &all, &all.data[i]);
   }
   return all;
}
