/* SPDX-License-Identifier: MIT */

/* Reads the dx.* metadata, whose layout is in DXC's docs/DXIL.rst. */

#include "dxil/shader.h"

#include <string.h>

enum {
   PROPERTY_FLAGS = 0,
   PROPERTY_GROUP_SIZE = 4,
   PROPERTY_WAVE_SIZE = 11,
   PROPERTY_WAVE_SIZE_RANGE = 23,
};

enum {
   RESOURCE_ELEMENT_TYPE = 0,
   RESOURCE_STRIDE = 1,
};

enum {
   COMPONENT_I16 = 2,
   COMPONENT_I32 = 4,
   COMPONENT_F16 = 8,
   COMPONENT_F64 = 10,
   COMPONENT_UNORM_F32 = 14,
};

#define FLAG_EARLY_TESTS   (1ull << 3)
#define FLAG_NATIVE_16_BIT (1ull << 23)

#define MAX_SIGNATURE_ROWS 32

typedef const struct lf_ir_metadata *node_t;

/* What a null or missing operand reads as: an empty list. */
static const struct lf_ir_metadata nothing;

static node_t
child(const struct lf_ir_module *m, node_t node, uint32_t index)
{
   if (index >= node->num_children || !node->children[index])
      return &nothing;
   if (node->children[index] > m->metadata.count)
      lf_malformed(m->ctx, "the metadata names node %u, which it does not define",
                   node->children[index] - 1);
   return &m->metadata.data[node->children[index] - 1];
}

static uint64_t
number(const struct lf_ir_module *m, node_t node, uint32_t index)
{
   node = child(m, node, index);
   if (!node->is_value)
      lf_malformed(m->ctx, "the metadata lacks a number that DXIL requires");
   return lf_ir_number(m, node->value);
}

static const char *
string(const struct lf_ir_module *m, node_t node, uint32_t index)
{
   node = child(m, node, index);
   return node->string ? node->string : "";
}

/* In a list of tags and values: the index of the tag's value, or 0. */
static uint32_t
find_tag(const struct lf_ir_module *m, node_t list, uint32_t tag)
{
   for (uint32_t i = 0; i + 1 < list->num_children; i += 2) {
      if (number(m, list, i) == tag)
         return i + 1;
   }
   return 0;
}

static uint64_t
tagged_number(const struct lf_ir_module *m, node_t list, uint32_t tag)
{
   const uint32_t index = find_tag(m, list, tag);
   return index ? number(m, list, index) : 0;
}

static node_t
first_named(const struct lf_ir_module *m, const char *name)
{
   for (uint32_t i = 0; i < m->named_metadata.count; i++) {
      if (!strcmp(m->named_metadata.data[i].name, name))
         return child(m, &m->named_metadata.data[i].node, 0);
   }
   lf_malformed(m->ctx, "the bitcode is not DXIL: it has no %s", name);
}

static enum lf_dxil_stage
read_stage(const struct lf_ir_module *m)
{
   static const char *const stages[][2] = {
      [LF_DXIL_PIXEL] = {"ps"},
      [LF_DXIL_VERTEX] = {"vs"},
      [LF_DXIL_COMPUTE] = {"cs"},
      {"gs", "geometry shaders"},
      {"hs", "hull shaders"},
      {"ds", "domain shaders"},
      {"ms", "mesh shaders"},
      {"as", "amplification shaders"},
      {"lib", "libraries (ray tracing and work graphs)"},
   };

   const char *name = string(m, first_named(m, "dx.shaderModel"), 0);
   for (size_t i = 0; i < LF_ARRAY_SIZE(stages); i++) {
      if (strcmp(stages[i][0], name) != 0)
         continue;
      if (stages[i][1])
         lf_unsupported(m->ctx, "%s are not supported: only compute, vertex and pixel shaders are",
                        stages[i][1]);
      return i;
   }
   lf_malformed(m->ctx, "\"%s\" is no kind of shader", name);
}

/* DXC splits 64-bit components into pairs of unsigned words. */
static enum lf_dxil_numbers
numbers_of(uint64_t component)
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

static struct lf_dxil_resource
read_resource(const struct lf_ir_module *m, node_t node, enum lf_register_class register_class)
{
   struct lf_dxil_resource resource = {
      .register_class = register_class,
      .id = number(m, node, 0),
      .name = string(m, node, 2),
      .space = number(m, node, 3),
      .first_register = number(m, node, 4),
      .count = number(m, node, 5),
   };
   if (!resource.count)
      lf_malformed(m->ctx, "a resource has no registers");

   if (register_class == LF_REGISTER_S) {
      resource.shape = LF_SHAPE_SAMPLER;
   } else if (register_class == LF_REGISTER_B) {
      resource.shape = LF_SHAPE_CONSTANT_BUFFER;
      resource.size = number(m, node, 6);
   } else {
      const bool is_uav = register_class == LF_REGISTER_U;
      const node_t tags = child(m, node, is_uav ? 10 : 8);
      resource.shape = number(m, node, 6);
      resource.numbers = numbers_of(tagged_number(m, tags, RESOURCE_ELEMENT_TYPE));
      resource.size = tagged_number(m, tags, RESOURCE_STRIDE);
      resource.is_coherent = is_uav && number(m, node, 7);
      resource.is_rasterizer_ordered = is_uav && number(m, node, 9);
   }

   if (resource.shape == LF_SHAPE_TEXTURE_BUFFER)
      resource.shape = LF_SHAPE_TYPED_BUFFER;
   return resource;
}

static struct lf_dxil_signature
read_signature(const struct lf_ir_module *m, node_t list)
{
   struct lf_dxil_signature signature = {
      list->num_children, lf_new(m->ctx, struct lf_dxil_element, list->num_children)};

   for (uint32_t i = 0; i < signature.count; i++) {
      const node_t node = child(m, list, i);
      struct lf_dxil_element *element = &signature.elements[i];
      *element = (struct lf_dxil_element){
         .name = string(m, node, 1),
         .numbers = numbers_of(number(m, node, 2)),
         .semantic = number(m, node, 3),
         .semantic_index = number(m, child(m, node, 4), 0),
         .interpolation = number(m, node, 5),
         .rows = number(m, node, 6),
         .columns = number(m, node, 7),
         .first_row = number(m, node, 8),
         .first_column = number(m, node, 9),
      };
      if (number(m, node, 0) != i || element->rows - 1 >= MAX_SIGNATURE_ROWS ||
          element->columns - 1 >= 4)
         lf_malformed(m->ctx, "element %u of a signature has no valid shape", i);
   }
   return signature;
}

static void
read_properties(const struct lf_ir_module *m, node_t properties, struct lf_dxil_shader *shader)
{
   const uint64_t flags = tagged_number(m, properties, PROPERTY_FLAGS);
   shader->has_early_tests = flags & FLAG_EARLY_TESTS;
   shader->has_native_16_bit = flags & FLAG_NATIVE_16_BIT;

   if (find_tag(m, properties, PROPERTY_WAVE_SIZE) ||
       find_tag(m, properties, PROPERTY_WAVE_SIZE_RANGE))
      lf_unsupported(m->ctx, "[WaveSize] is not supported");

   for (uint32_t i = 0; i < 3 && shader->stage == LF_DXIL_COMPUTE; i++) {
      shader->group_size[i] =
         number(m, child(m, properties, find_tag(m, properties, PROPERTY_GROUP_SIZE)), i);
      if (shader->group_size[i] - 1 >= 1024)
         lf_malformed(m->ctx, "numthreads has a size of %u", shader->group_size[i]);
   }
}

struct lf_dxil_shader
lf_dxil_read_shader(const struct lf_ir_module *m)
{
   struct lf_dxil_shader shader = {.stage = read_stage(m)};
   const node_t entry = first_named(m, "dx.entryPoints");

   if (!child(m, entry, 0)->is_value)
      lf_malformed(m->ctx, "the metadata names no entry point");
   shader.function = child(m, entry, 0)->value;
   shader.inputs = read_signature(m, child(m, child(m, entry, 2), 0));
   shader.outputs = read_signature(m, child(m, child(m, entry, 2), 1));
   read_properties(m, child(m, entry, 4), &shader);

   for (uint32_t class_number = 0; class_number < 4; class_number++) {
      const node_t list = child(m, child(m, entry, 3), class_number);
      for (uint32_t i = 0; i < list->num_children; i++)
         lf_push(m->ctx, &shader.resources,
                 read_resource(m, child(m, list, i), lf_dxil_register_class(m->ctx, class_number)));
   }
   return shader;
}
