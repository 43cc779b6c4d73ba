/* SPDX-License-Identifier: MIT */

/* What the metadata, or a handle's annotation, says of a resource. */

#include "dxil/metadata.h"
#include "dxil/shader.h"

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

/* Only the symbol's type has the number: it leads to a struct that starts with the texel. */
static uint32_t
count_channels(const struct lf_ir_module *m, lf_node symbol)
{
   const struct lf_ir_type *type = symbol->is_value ? lf_ir_value(m, symbol->value)->type : NULL;
   while (type && (type->kind == LF_IR_POINTER || type->kind == LF_IR_ARRAY)) {
      lf_spend(m->ctx, 1);
      type = lf_ir_type(m, type->parts[0]);
   }
   if (!type || type->kind != LF_IR_STRUCT || !type->count)
      return 0;

   const struct lf_ir_type *texel = lf_ir_type(m, type->parts[0]);
   return texel->num_leaves * (lf_scalar_bits(texel->leaf) == 64 ? 2 : 1);
}

static struct lf_dxil_resource
read_resource(const struct lf_ir_module *m, lf_node node, enum lf_register_class register_class)
{
   struct lf_dxil_resource resource = {
      .register_class = register_class,
      .id = lf_node_number(m, node, 0),
      .symbol = symbol_of(m, lf_ir_child(m, node, 1)),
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
                                 : count_channels(m, lf_ir_child(m, node, 1));
      resource.size = lf_tagged_number(m, tags, TAG_STRIDE);
      resource.is_coherent = is_uav && lf_node_number(m, node, 7);
      resource.is_rasterizer_ordered = is_uav && lf_node_number(m, node, 9);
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
assign_register(struct lf_context *ctx, const struct lf_dxil_program *program,
                struct lf_dxil_resource *resource)
{
   resource->first_register = 0;
   for (bool has_moved = true; has_moved;) {
      has_moved = false;
      lf_spend(ctx, program->resources.count);
      for (uint32_t i = 0; i < program->resources.count; i++) {
         const struct lf_dxil_resource *other = &program->resources.data[i];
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

void
lf_dxil_read_resources(const struct lf_ir_module *m, lf_node lists, struct lf_dxil_program *program)
{
   for (uint32_t number = 0; number < 4; number++) {
      const lf_node list = lf_ir_child(m, lists, number);
      for (uint32_t i = 0; i < list->num_children; i++) {
         lf_push(m->ctx, &program->resources,
                 read_resource(m, lf_ir_child(m, list, i), lf_dxil_register_class(m->ctx, number)));
         if (program->is_library && lf_top(&program->resources).space == UNASSIGNED)
            lf_top(&program->resources).space = 0;
      }
   }

   for (uint32_t i = 0; i < program->resources.count && program->is_library; i++) {
      if (program->resources.data[i].first_register == UNASSIGNED)
         assign_register(m->ctx, program, &program->resources.data[i]);
   }
}
