/* SPDX-License-Identifier: MIT */

/* Reads the dx.* metadata, whose layout is in DXC's docs/DXIL.rst. */

#include "dxil/shader/shader.h"

#include <string.h>

#include "dxil/bitcode/container.h"
#include "dxil/shader/metadata.h"

enum {
   PROPERTY_FLAGS = 0,
   PROPERTY_GEOMETRY = 1,
   PROPERTY_DOMAIN = 2,
   PROPERTY_HULL = 3,
   PROPERTY_GROUP_SIZE = 4,
   PROPERTY_STAGE = 8,
   PROPERTY_MESH = 9,
   PROPERTY_AMPLIFICATION = 10,
   PROPERTY_WAVE_SIZE = 11,
   PROPERTY_WAVE_SIZE_RANGE = 23,
};

#define ELEMENT_STREAM 0

#define FLAG_EARLY_TESTS   (1ull << 3)
#define FLAG_NATIVE_16_BIT (1ull << 23)

#define MAX_SIGNATURE_ROWS 32
#define MAX_ELEMENTS       (4 * MAX_SIGNATURE_ROWS * LF_DXIL_MAX_STREAMS)
#define MAX_CONTROL_POINTS 32

/* The name in a shader model, and ours. */
static const char *const stage_names[][2] = {
   [LF_DXIL_PIXEL] = {"ps", "pixel"},
   [LF_DXIL_VERTEX] = {"vs", "vertex"},
   [LF_DXIL_GEOMETRY] = {"gs", "geometry"},
   [LF_DXIL_HULL] = {"hs", "hull"},
   [LF_DXIL_DOMAIN] = {"ds", "domain"},
   [LF_DXIL_COMPUTE] = {"cs", "compute"},
   [LF_DXIL_LIBRARY] = {"lib", "library"},
   [LF_DXIL_RAY_GENERATION] = {NULL, "ray generation"},
   [LF_DXIL_INTERSECTION] = {NULL, "intersection"},
   [LF_DXIL_ANY_HIT] = {NULL, "any-hit"},
   [LF_DXIL_CLOSEST_HIT] = {NULL, "closest-hit"},
   [LF_DXIL_MISS] = {NULL, "miss"},
   [LF_DXIL_CALLABLE] = {NULL, "callable"},
   [LF_DXIL_MESH] = {"ms", "mesh"},
   [LF_DXIL_AMPLIFICATION] = {"as", "amplification"},
   [LF_DXIL_NODE] = {NULL, "node"},
};

const char *
lf_dxil_stage_name(enum lf_dxil_stage stage)
{
   return stage_names[stage][1];
}

const char *
lf_dxil_plain_name(struct lf_context *ctx, const char *name)
{
   return lf_format(ctx, "%.*s", LF_IR_PLAIN_NAME(name));
}

static lf_node
find_named(const struct lf_ir_module *m, const char *name)
{
   for (uint32_t i = 0; i < m->named_metadata.count; i++) {
      if (!strcmp(m->named_metadata.data[i].name, name))
         return &m->named_metadata.data[i].node;
   }
   return NULL;
}

static lf_node
named(const struct lf_ir_module *m, const char *name)
{
   const lf_node node = find_named(m, name);
   if (!node)
      lf_malformed(m->ctx, "the bitcode is not DXIL: it has no %s", name);
   return node;
}

/* DXC has called them in each entry point of a library since its version 1.6. Before, it left
 * that to the linker. A library that no validator has seen has the version 0.0.
 */
static bool
calls_constructors(const struct lf_ir_module *m)
{
   const lf_node list = find_named(m, "dx.valver");
   const lf_node version = list ? lf_ir_child(m, list, 0) : NULL;
   return version && (lf_node_number(m, version, 0) != 1 || lf_node_number(m, version, 1) >= 6);
}

static uint32_t
number_in(const struct lf_ir_module *m, lf_node list, uint32_t index, uint32_t least, uint32_t most,
          const char *what)
{
   const uint64_t number = lf_node_number(m, list, index);
   if (number < least || number > most)
      lf_malformed(m->ctx, "the metadata gives %llu for %s", (unsigned long long)number, what);
   return number;
}

static uint32_t
function_at(const struct lf_ir_module *m, lf_node list)
{
   if (!lf_ir_child(m, list, 0)->is_value)
      lf_malformed(m->ctx, "the metadata names no function for an entry point");
   return lf_ir_child(m, list, 0)->value;
}

static struct lf_dxil_signature
read_signature(const struct lf_ir_module *m, lf_node list)
{
   struct lf_dxil_signature signature = {
      list->num_children, lf_new(m->ctx, struct lf_dxil_element, list->num_children)};

   for (uint32_t i = 0; i < signature.count; i++) {
      const lf_node node = lf_ir_child(m, list, i);
      struct lf_dxil_element *element = &signature.elements[i];
      *element = (struct lf_dxil_element){
         .name = lf_node_string(m, node, 1),
         .numbers = lf_dxil_numbers_of(lf_node_number(m, node, 2)),
         .semantic = lf_node_number(m, node, 3),
         .semantic_index = lf_node_number(m, lf_ir_child(m, node, 4), 0),
         .interpolation = lf_node_number(m, node, 5),
         .rows = lf_node_number(m, node, 6),
         .columns = lf_node_number(m, node, 7),
         .first_row = lf_node_number(m, node, 8),
         .first_column = lf_node_number(m, node, 9),
         .stream = lf_tagged_number(m, lf_ir_child(m, node, 10), ELEMENT_STREAM),
      };
      if (lf_node_number(m, node, 0) != i || i >= MAX_ELEMENTS ||
          element->rows - 1 >= MAX_SIGNATURE_ROWS || element->columns - 1 >= 4 ||
          element->stream >= LF_DXIL_MAX_STREAMS)
         lf_malformed(m->ctx, "element %u of a signature has no valid shape", i);
   }
   return signature;
}

uint32_t
lf_count_rows(const struct lf_dxil_signature *signature, uint32_t stream)
{
   uint32_t rows = 0;
   for (uint32_t i = 0; i < signature->count; i++) {
      const struct lf_dxil_element *element = &signature->elements[i];
      if (element->stream == stream && element->first_row < MAX_SIGNATURE_ROWS)
         rows = LF_MAX(rows, element->first_row + element->rows);
   }
   return rows;
}

bool
lf_has_semantic(const struct lf_dxil_signature *signature, enum lf_dxil_semantic semantic)
{
   for (uint32_t i = 0; i < signature->count; i++) {
      if (signature->elements[i].semantic == semantic)
         return true;
   }
   return false;
}

static void
read_group_size(const struct lf_ir_module *m, lf_node sizes, struct lf_dxil_shader *shader)
{
   for (uint32_t i = 0; i < 3; i++)
      shader->group_size[i] = number_in(m, sizes, i, 1, 1024, "numthreads");
}

static void
read_stage_state(const struct lf_ir_module *m, lf_node properties, struct lf_dxil_shader *s)
{
   if (s->stage == LF_DXIL_COMPUTE) {
      read_group_size(m, lf_tagged_node(m, properties, PROPERTY_GROUP_SIZE), s);
   } else if (s->stage == LF_DXIL_AMPLIFICATION) {
      read_group_size(m, lf_ir_child(m, lf_tagged_node(m, properties, PROPERTY_AMPLIFICATION), 0),
                      s);
   } else if (s->stage == LF_DXIL_MESH) {
      const lf_node state = lf_tagged_node(m, properties, PROPERTY_MESH);
      read_group_size(m, lf_ir_child(m, state, 0), s);
      s->num_output_vertices = LF_MAX(number_in(m, state, 1, 0, 256, "the vertex count"), 1);
      s->num_output_primitives = LF_MAX(number_in(m, state, 2, 0, 256, "the primitive count"), 1);
      s->output_primitive = number_in(m, state, 3, 1, 2, "outputtopology");
   } else if (s->stage == LF_DXIL_GEOMETRY) {
      static const uint8_t vertices[] = {0, 1, 2, 3, 0, 0, 4, 6};
      const lf_node state = lf_tagged_node(m, properties, PROPERTY_GEOMETRY);
      s->input_primitive = lf_node_number(m, state, 0);
      s->num_input_vertices =
         s->input_primitive < LF_ARRAY_SIZE(vertices) ? vertices[s->input_primitive] : 0;
      s->num_output_vertices = LF_MAX(number_in(m, state, 1, 0, 1024, "maxvertexcount"), 1);
      s->streams = number_in(m, state, 2, 0, 15, "the streams");
      s->output_primitive = number_in(m, state, 3, 0, 5, "the output topology");
      s->num_instances = number_in(m, state, 4, 1, 32, "instance");
   } else if (s->stage == LF_DXIL_DOMAIN) {
      const lf_node state = lf_tagged_node(m, properties, PROPERTY_DOMAIN);
      s->domain = number_in(m, state, 0, LF_DOMAIN_ISOLINES, LF_DOMAIN_QUADS, "domain");
      s->num_input_points = lf_node_number(m, state, 1);
      s->num_input_vertices = MAX_CONTROL_POINTS;
   } else if (s->stage == LF_DXIL_HULL) {
      const lf_node state = lf_tagged_node(m, properties, PROPERTY_HULL);
      s->patch_function = function_at(m, state);
      s->num_input_points = lf_node_number(m, state, 1);
      s->num_input_vertices = MAX_CONTROL_POINTS;
      s->num_output_vertices =
         LF_MAX(number_in(m, state, 2, 0, MAX_CONTROL_POINTS, "outputcontrolpoints"), 1);
      s->domain = number_in(m, state, 3, LF_DOMAIN_ISOLINES, LF_DOMAIN_QUADS, "domain");
      s->partitioning = number_in(m, state, 4, 1, 4, "partitioning");
      s->output_primitive = number_in(m, state, 5, 1, 4, "outputtopology");
      s->max_factor_bits = lf_node_number(m, state, 6);
   }
}

static void
read_wave_sizes(const struct lf_ir_module *m, lf_node properties, uint32_t sizes[3])
{
   lf_node list = lf_tagged_node(m, properties, PROPERTY_WAVE_SIZE_RANGE);
   if (!list->num_children)
      list = lf_tagged_node(m, properties, PROPERTY_WAVE_SIZE);

   for (uint32_t i = 0; i < LF_MIN(list->num_children, 3); i++)
      sizes[i] = number_in(m, list, i, 0, 128, "WaveSize");
   sizes[1] = LF_MAX(sizes[0], sizes[1]);
}

static struct lf_dxil_shader
read_shader(const struct lf_ir_module *m, lf_node entry, enum lf_dxil_stage stage)
{
   const lf_node signatures = lf_ir_child(m, entry, 2), properties = lf_ir_child(m, entry, 4);
   struct lf_dxil_shader shader = {
      .name = "main",
      .mangled_name = lf_node_string(m, entry, 1),
      .stage = stage,
      .inputs = read_signature(m, lf_ir_child(m, signatures, 0)),
      .outputs = read_signature(m, lf_ir_child(m, signatures, 1)),
      .third = read_signature(m, lf_ir_child(m, signatures, 2)),
      .has_early_tests = lf_tagged_number(m, properties, PROPERTY_FLAGS) & FLAG_EARLY_TESTS,
   };

   if (stage == LF_DXIL_LIBRARY) {
      const uint64_t number = lf_tagged_number(m, properties, PROPERTY_STAGE);
      if (number >= LF_ARRAY_SIZE(stage_names) || number == LF_DXIL_LIBRARY)
         lf_malformed(m->ctx, "an entry point of the library is of no known stage");
      shader.stage = number;
      shader.name = lf_dxil_plain_name(m->ctx, lf_node_string(m, entry, 1));
   }

   const lf_node function = lf_ir_child(m, entry, 0);
   const bool has_body = function->is_value && lf_ir_value(m, function->value)->body;
   shader.function = shader.stage == LF_DXIL_HULL && !has_body ? LF_NONE : function_at(m, entry);
   read_stage_state(m, properties, &shader);
   read_wave_sizes(m, properties, shader.wave_sizes);
   shader.attributes =
      lf_ir_value(m, shader.function == LF_NONE ? shader.patch_function : shader.function)
         ->attributes;
   return shader;
}

static enum lf_dxil_stage
stage_named(const struct lf_ir_module *m, const char *name)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(stage_names); i++) {
      if (stage_names[i][0] && !strcmp(stage_names[i][0], name))
         return i;
   }
   lf_malformed(m->ctx, "\"%s\" is no kind of shader", name);
}

/* A library's first entry is no shader. It has only the resources and the flags. */
struct lf_dxil_program
lf_dxil_read_program(const struct lf_ir_module *m)
{
   const lf_node model = lf_ir_child(m, named(m, "dx.shaderModel"), 0);
   const lf_node entries = named(m, "dx.entryPoints"), first = lf_ir_child(m, entries, 0);
   const enum lf_dxil_stage stage = stage_named(m, lf_node_string(m, model, 0));
   struct lf_dxil_program program = {
      .kind = stage_names[stage][0],
      .major = lf_node_number(m, model, 1),
      .minor = lf_node_number(m, model, 2),
      .is_library = stage == LF_DXIL_LIBRARY,
      .calls_constructors = stage == LF_DXIL_LIBRARY && calls_constructors(m),
      .has_native_16_bit =
         lf_tagged_number(m, lf_ir_child(m, first, 4), PROPERTY_FLAGS) & FLAG_NATIVE_16_BIT,
   };

   program.resources = lf_dxil_read_resources(m, lf_ir_child(m, first, 3), program.is_library);
   if (!program.is_library)
      lf_push(m->ctx, &program.shaders, read_shader(m, first, stage));

   for (uint32_t i = 1; i < entries->num_children && program.is_library; i++) {
      const lf_node entry = lf_ir_child(m, entries, i);
      struct lf_dxil_shader shader = read_shader(m, entry, stage);

      /* Overloads, and namesakes in other namespaces, keep their whole names. */
      lf_spend(m->ctx, program.shaders.count * (strlen(shader.name) + 1));
      for (uint32_t k = 0; k < program.shaders.count; k++) {
         if (!strcmp(program.shaders.data[k].name, shader.name))
            shader.name = lf_node_string(m, entry, 1) + (*lf_node_string(m, entry, 1) == '\1');
      }
      lf_push(m->ctx, &program.shaders, shader);
   }
   return program;
}

struct lf_dxil_program
lf_dxil_peek(struct lf_context *ctx, struct lf_bytes bytes)
{
   const struct lf_ir_module ir = lf_ir_read_module(lf_bounded_create(ctx, "reading the DXIL"),
                                                    lf_dxil_find_bitcode(ctx, bytes));
   return lf_dxil_read_program(&ir);
}

const struct lf_dxil_link *
lf_dxil_read_link(struct lf_context *ctx, struct lf_bytes bytes)
{
   const struct lf_dxil_program program = lf_dxil_peek(ctx, bytes);
   const uint32_t stages = LF_IN(VERTEX) | LF_IN(DOMAIN) | LF_IN(GEOMETRY) | LF_IN(MESH);
   if (program.is_library || !(stages >> program.shaders.data[0].stage & 1))
      lf_fail(ctx, LF_ERROR_USAGE,
              "only a vertex, domain, geometry or mesh shader comes before a pixel shader");

   struct lf_dxil_link *link = lf_new(ctx, struct lf_dxil_link, 1);
   link->shader = program.shaders.data[0];
   return link;
}
