/* SPDX-License-Identifier: MIT */

#include "lab/translate/describe.h"

#include <inttypes.h>

#include "lab/io/result.h"
#include "spirv/emit/features.h"
#include "spirv/module/function.h"
#include "spirv/reflect/reflect.h"
#include "structurize/graph/loops.h"

/* Of all of a module's functions. */
struct shape {
   uint32_t functions, blocks, edges, switches, convergent_blocks;
   uint32_t loops, irreducible_loops, loop_depth;
};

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

static struct shape
measure_shape(struct lf_context *ctx, const struct lf_spv_module *module)
{
   const lf_spv_function_vec functions = lf_spv_read_functions(ctx, module);
   struct shape shape = {0};

   for (uint32_t i = 0; i < functions.count; i++)
      add_graph(ctx, &functions.data[i], &shape);
   return shape;
}

/* In D3D's words. */
static const char *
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
add_entry_points(const struct lf_shader_info *info, json_object *list)
{
   for (uint32_t i = 0; i < info->num_entry_points; i++) {
      const struct lf_entry_info *entry = info->entry_points[i];
      json_object *out = json_add_object(list, NULL);

      json_add_string(out, "name", entry->name);
      json_add_string(out, "stage", stage_name(entry->stage));
      add_numbers(out, "group_size", entry->group_size, 3);
      add_numbers(out, "wave_size", entry->wave_sizes, 2);
   }
}

static void
add_binding(const struct lf_binding_info *binding, enum lf_root_path path, json_object *out)
{
   static const char *const kinds[] = {
      [LF_BINDING_SAMPLER] = "sampler",
      [LF_BINDING_COMBINED_SAMPLER] = "combined image sampler",
      [LF_BINDING_SAMPLED_IMAGE] = "sampled image",
      [LF_BINDING_STORAGE_IMAGE] = "storage image",
      [LF_BINDING_UNIFORM_TEXELS] = "uniform texel buffer",
      [LF_BINDING_STORAGE_TEXELS] = "storage texel buffer",
      [LF_BINDING_UNIFORM_BUFFER] = "uniform buffer",
      [LF_BINDING_STORAGE_BUFFER] = "storage buffer",
      [LF_BINDING_INPUT_ATTACHMENT] = "input attachment",
      [LF_BINDING_ACCELERATION_STRUCTURE] = "acceleration structure",
      [LF_BINDING_ROOT_CONSTANTS] = "root constants",
      [LF_BINDING_ROOT_DESCRIPTOR] = "root descriptor",
   };

   json_add_string(out, "name", binding->name);
   if (*binding->register_name)
      json_add_string(out, "register", binding->register_name);
   json_add_string(out, "kind", kinds[binding->kind]);
   if (binding->kind < LF_BINDING_ROOT_CONSTANTS) {
      json_add_number(out, "set", binding->set);
      json_add_number(out, "binding", binding->binding);
      json_add_number(out, "count", binding->count);
   }
   if (binding->num_descriptor_words) {
      json_object *words = json_add_array(out, "descriptor");
      for (uint32_t i = 0; i < binding->num_descriptor_words; i++)
         json_add_number(words, NULL, binding->descriptor[i]);
   }
   if (binding->root_offset != LF_NONE)
      json_add_number(out,
                      binding->is_local                ? "record_offset"
                      : path == LF_ROOT_PUSH_CONSTANTS ? "push_offset"
                                                       : "block_offset",
                      binding->root_offset);
}

static void
add_strings(json_object *list, const char *const *strings, uint32_t count)
{
   for (uint32_t i = 0; i < count; i++)
      json_add_string(list, NULL, strings[i]);
}

static void
add_features(struct lf_context *ctx, const struct lf_shader_info *info, json_object *list)
{
   bool *is_listed = lf_new(ctx, bool, UINT16_MAX + 1);

   add_strings(list, info->features, info->num_features);
   for (uint32_t i = 0; i < info->num_capabilities; i++) {
      const uint32_t capability = info->capabilities[i];
      if (!lf_spv_feature(capability) && !is_listed[capability & UINT16_MAX])
         json_add_string(list, NULL, lf_format(ctx, "SPIR-V capability %u", capability));
      is_listed[capability & UINT16_MAX] = true;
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
add_rdna_facts(struct lf_context *ctx, const struct lf_shader_info *info, json_object *out)
{
   json_object *calls = json_add_array(out, "calls");
   for (uint32_t i = 0; i < info->num_calls; i++) {
      json_object *call = json_add_object(calls, NULL);
      json_add_string(call, "site", lf_format(ctx, "0x%" PRIx64, info->calls[i]->site));
      json_add_string(call, "target", lf_format(ctx, "0x%" PRIx64, info->calls[i]->target));
      json_add_number(call, "depth", info->calls[i]->depth);
      json_add_bool(call, "fetch", info->calls[i]->is_fetch);
   }

   json_add_number(out, "scratch", info->scratch_size);
   json_add_number(out, "lds", info->lds_size);
   if (info->runs_as_waves)
      json_add_string(out, "runs_as_waves", info->runs_as_waves);
   if (info->needs_subgroups)
      json_add_string(out, "needs_subgroups", info->needs_subgroups);
}

void
describe_shader(struct lf_context *ctx, struct lf_bytes bytes, const struct input_options *options,
                json_object *out)
{
   const struct lf_shader shader = read_shader(ctx, bytes, options);
   struct lf_error error;
   const struct lf_shader_info *info = take_result(ctx, lf_reflect(&shader, &error), &error);
   const struct lf_spv_module module = lf_spv_parse(ctx, shader_bytes(&shader));
   const struct shape shape = measure_shape(lf_bounded_create(ctx, "measuring the graph"), &module);

   const char *version =
      lf_format(ctx, "%u.%u", module.words[1] >> 16 & 0xff, module.words[1] >> 8 & 0xff);
   if (options->is_rdna) {
      add_language(out, "RDNA2", lf_format(ctx, "wave%u", wave_size_of(options)));
      add_rdna_facts(ctx, info, out);
   } else if (info->model) {
      add_language(out, "DXIL", info->model);
   } else {
      add_language(out, lf_is_spirv(bytes) ? "SPIR-V" : "text graph", version);
   }

   json_add_string(out, "environment", module.is_opencl ? "OpenCL" : "Vulkan");
   json_add_bool(out, "structured", !module.is_unstructured);
   add_entry_points(info, json_add_array(out, "entry_points"));

   json_object *bindings = json_add_array(out, "bindings");
   for (uint32_t i = 0; i < info->num_bindings; i++)
      add_binding(info->bindings[i], options->general.root_path, json_add_object(bindings, NULL));

   json_object *features = json_add_array(out, "features");
   if (!module.is_opencl)
      add_features(ctx, info, features);
   add_shape(&shape, json_add_object(out, "graph"));
   add_strings(json_add_array(out, "operations"), info->operations, info->num_operations);

   json_object *loops = json_add_array(out, "ambiguous_loops");
   for (uint32_t i = 0; i < info->num_ambiguous_loops; i++) {
      json_object *loop = json_add_object(loops, NULL);
      json_add_string(loop, "function", info->ambiguous_loops[i]->function);
      json_add_number(loop, "block", info->ambiguous_loops[i]->block);
      json_add_bool(loop, "exits_kept", options->general.flags & LF_OPTION_KEEP_WATERFALL_EXITS);
   }
}
