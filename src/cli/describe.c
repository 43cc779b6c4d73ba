/* SPDX-License-Identifier: MIT */

#include "cli/describe.h"

#include <inttypes.h>
#include <string.h>

#include "spirv/features.h"
#include "spirv/function.h"
#include "spirv/reflect.h"
#include "structurize/loops.h"

static void
add_graph(struct lf_context *ctx, const struct lf_spv_function *function, struct shape *shape)
{
   const struct lf_graph *graph = &function->graph;
   const struct lf_loops loops = lf_find_loops(ctx, graph);
   uint32_t *depths = lf_new(ctx, uint32_t, graph->num_blocks);

   shape->functions++;
   shape->blocks += graph->num_blocks;
   shape->edges += lf_num_edges(graph);
   for (uint32_t i = 0; i < graph->num_blocks; i++) {
      const uint32_t block = loops.order[i], outer = loops.outer[block];
      depths[block] = (outer == LF_NONE ? 0 : depths[outer]) + loops.is_header[block];
      shape->loop_depth = LF_MAX(shape->loop_depth, depths[block]);
      shape->loops += loops.is_header[block];
      shape->irreducible_loops += loops.is_header[block] && loops.is_irreducible[block];
      shape->switches += lf_spv_op(function->blocks[block].terminator) == SpvOpSwitch;
      shape->convergent_blocks += (graph->flags[block] & LF_BLOCK_CONVERGENT) != 0;
   }
}

struct shape
measure_shape(struct lf_context *ctx, const struct lf_spv_module *module)
{
   uint32_t *block_of = lf_new_unset(ctx, module->bound);
   struct shape shape = {0};

   lf_spv_foreach(instruction, module->functions, module->end) {
      if (lf_spv_op(instruction) != SpvOpFunction)
         continue;
      const struct lf_spv_function function =
         lf_spv_read_function(ctx, module, instruction, block_of);
      if (function.graph.num_blocks)
         add_graph(ctx, &function, &shape);
   }
   return shape;
}

const char *
stage_name(SpvExecutionModel stage)
{
   static const char *const first[] = {"vertex", "hull",    "domain", "geometry",
                                       "pixel",  "compute", "kernel"};
   static const char *const rays[] = {"ray generation", "intersection", "any hit",
                                      "closest hit",    "miss",         "callable"};

   if (stage < LF_ARRAY_SIZE(first))
      return first[stage];
   if (lf_is_ray_tracing(stage))
      return rays[stage - SpvExecutionModelRayGenerationKHR];
   if (stage == SpvExecutionModelTaskEXT || stage == SpvExecutionModelTaskNV)
      return "amplification";
   return stage == SpvExecutionModelMeshEXT || stage == SpvExecutionModelMeshNV ? "mesh"
                                                                                : "unknown";
}

static void
add_numbers(json_object *parent, const char *key, const uint32_t *numbers, size_t count)
{
   json_object *array = numbers[0] ? json_add_array(parent, key) : NULL;
   for (size_t i = 0; i < count && array; i++)
      json_add_number(array, NULL, numbers[i]);
}

static void
add_entry_points(const struct lf_reflection *reflection, json_object *list)
{
   for (uint32_t i = 0; i < reflection->entry_points.count; i++) {
      const struct lf_entry_point *entry = &reflection->entry_points.data[i];
      json_object *out = json_add_object(list, NULL);
      json_add_string(out, "name", entry->name);
      json_add_string(out, "stage", stage_name(entry->stage));
      add_numbers(out, "group_size", entry->group_size, 3);
      add_numbers(out, "wave_size", entry->wave_sizes, 2);
   }
}

/* Takes the last item back if an earlier one says the same. */
static void
drop_repeat(json_object *list)
{
   const size_t last = json_object_array_length(list) - 1;
   for (size_t i = 0; i < last; i++) {
      if (json_object_equal(json_object_array_get_idx(list, i),
                            json_object_array_get_idx(list, last))) {
         json_object_array_del_idx(list, last, 1);
         return;
      }
   }
}

static void
add_descriptor(const struct lf_descriptor *descriptor, json_object *out)
{
   static const char *const kinds[] = {
      [LF_DESCRIPTOR_SAMPLER] = "sampler",
      [LF_DESCRIPTOR_COMBINED_SAMPLER] = "combined image sampler",
      [LF_DESCRIPTOR_SAMPLED_IMAGE] = "sampled image",
      [LF_DESCRIPTOR_STORAGE_IMAGE] = "storage image",
      [LF_DESCRIPTOR_UNIFORM_TEXELS] = "uniform texel buffer",
      [LF_DESCRIPTOR_STORAGE_TEXELS] = "storage texel buffer",
      [LF_DESCRIPTOR_UNIFORM_BUFFER] = "uniform buffer",
      [LF_DESCRIPTOR_STORAGE_BUFFER] = "storage buffer",
      [LF_DESCRIPTOR_INPUT_ATTACHMENT] = "input attachment",
      [LF_DESCRIPTOR_ACCELERATION_STRUCTURE] = "acceleration structure",
   };
   json_add_string(out, "kind", kinds[descriptor->kind]);
   json_add_number(out, "set", descriptor->set);
   json_add_number(out, "binding", descriptor->binding);
   json_add_number(out, "count", descriptor->count);
}

static void
add_bindings(const struct lf_reflection *reflection, const struct lf_dxil_facts *facts,
             json_object *list)
{
   for (uint32_t i = 0; i < reflection->descriptors.count && !facts->model; i++) {
      json_object *out = json_add_object(list, NULL);
      json_add_string(out, "name", reflection->descriptors.data[i].name);
      add_descriptor(&reflection->descriptors.data[i], out);
   }

   for (uint32_t i = 0; i < facts->placements.count; i++) {
      const struct lf_dxil_placement *placement = &facts->placements.data[i];
      json_object *out = json_add_object(list, NULL);
      json_add_string(out, "name", placement->name);
      if (*placement->register_name)
         json_add_string(out, "register", placement->register_name);

      if (!placement->variable)
         json_add_string(out, "kind",
                         placement->source == LF_SOURCE_CONSTANTS ? "root constants"
                                                                  : "root descriptor");
      for (uint32_t k = 0; k < reflection->descriptors.count; k++) {
         if (reflection->descriptors.data[k].variable == placement->variable)
            add_descriptor(&reflection->descriptors.data[k], out);
      }
      if (placement->source >= LF_SOURCE_TABLE)
         json_add_number(out, placement->is_local ? "record_offset" : "push_offset",
                         placement->offset);
      drop_repeat(list);
   }
}

static void
add_features(struct lf_context *ctx, const struct lf_reflection *reflection, json_object *list)
{
   for (uint32_t i = 0; i < reflection->capabilities.count; i++) {
      const uint32_t capability = reflection->capabilities.data[i];
      const struct lf_spv_feature *feature = lf_spv_feature(capability);
      if (feature && !feature->name)
         continue;
      json_add_string(list, NULL,
                      feature ? feature->name : lf_format(ctx, "SPIR-V capability %u", capability));
      drop_repeat(list);
   }

   bool writes = false;
   for (uint32_t i = 0; i < reflection->descriptors.count; i++)
      writes |= reflection->descriptors.data[i].is_writable;

   for (uint32_t i = 0; i < reflection->entry_points.count; i++) {
      const struct lf_entry_point *entry = &reflection->entry_points.data[i];
      const char *names[] = {
         writes && entry->stage < SpvExecutionModelFragment ? "vertexPipelineStoresAndAtomics"
                                                            : NULL,
         writes && entry->stage == SpvExecutionModelFragment ? "fragmentStoresAndAtomics" : NULL,
         entry->wave_sizes[0] ? "subgroupSizeControl" : NULL,
         entry->stage == SpvExecutionModelTaskEXT ? "taskShader" : NULL};
      for (size_t k = 0; k < LF_ARRAY_SIZE(names); k++) {
         if (names[k]) {
            json_add_string(list, NULL, names[k]);
            drop_repeat(list);
         }
      }
   }
}

static void
add_shape(const struct shape *shape, json_object *out)
{
   json_add_number(out, "functions", shape->functions);
   json_add_number(out, "blocks", shape->blocks);
   json_add_number(out, "edges", shape->edges);
   json_add_number(out, "switches", shape->switches);
   json_add_number(out, "convergent_blocks", shape->convergent_blocks);
   json_add_number(out, "loops", shape->loops);
   json_add_number(out, "irreducible_loops", shape->irreducible_loops);
   json_add_number(out, "loop_depth", shape->loop_depth);
}

static void
add_language(json_object *out, const char *language, const char *model)
{
   json_add_string(out, "language", language);
   json_add_string(out, "model", model);
}

static void
add_rdna_facts(struct lf_context *ctx, const struct lf_rdna_facts *facts, json_object *out)
{
   json_object *calls = json_add_array(out, "calls");
   for (uint32_t i = 0; i < facts->calls.count; i++) {
      json_object *call = json_add_object(calls, NULL);
      json_add_string(call, "site", lf_format(ctx, "0x%" PRIx64, facts->calls.data[i].site));
      json_add_string(call, "target", lf_format(ctx, "0x%" PRIx64, facts->calls.data[i].target));
      json_add_number(call, "depth", facts->calls.data[i].depth);
      json_add_bool(call, "fetch", facts->calls.data[i].is_fetch);
   }

   json_add_number(out, "scratch", facts->scratch_size);
   json_add_number(out, "lds", facts->lds_size);
   if (facts->needs_subgroups)
      json_add_string(out, "needs_subgroups", facts->needs_subgroups);
}

void
describe_shader(struct lf_context *ctx, struct lf_bytes bytes, const struct input_options *options,
                json_object *out)
{
   struct input_facts facts = {0};
   const struct lf_spv_module module = parse_shader(ctx, bytes, options, &facts);
   const struct lf_reflection reflection = lf_spv_reflect(ctx, &module);
   const struct shape shape = measure_shape(ctx, &module);

   const char *version =
      lf_format(ctx, "%u.%u", module.words[1] >> 16 & 0xff, module.words[1] >> 8 & 0xff);
   if (options->is_rdna) {
      add_language(out, "RDNA2", options->rdna.wave_size == 32 ? "wave32" : "wave64");
      add_rdna_facts(ctx, &facts.rdna, out);
   } else if (facts.dxil.model) {
      add_language(out, "DXIL", facts.dxil.model);
   } else {
      add_language(out, lf_is_spirv(bytes) ? "SPIR-V" : "text graph", version);
   }

   json_add_bool(out, "structured", !module.is_unstructured);
   add_entry_points(&reflection, json_add_array(out, "entry_points"));
   add_bindings(&reflection, &facts.dxil, json_add_array(out, "bindings"));
   add_features(ctx, &reflection, json_add_array(out, "features"));
   add_shape(&shape, json_add_object(out, "graph"));

   json_object *operations = json_add_array(out, "operations");
   for (uint32_t i = 0; i < facts.dxil.operations.count; i++)
      json_add_string(operations, NULL, facts.dxil.operations.data[i]);
}
