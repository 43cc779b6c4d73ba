/* SPDX-License-Identifier: MIT */

#include "lab/compiler/details.h"

#include <zlib.h>

#include "lab/compiler/stages.h"
#include "lab/driver/structurizer.h"
#include "lab/io/json.h"
#include "spirv/module/function.h"
#include "spirv/reflect/reflect.h"

/* A block is its flags, and then its successors. */
static void
add_graph(const struct lf_graph *graph, json_object *blocks)
{
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      json_object *row = json_add_array(blocks, NULL);
      json_add_number(row, NULL, graph->flags[block]);
      lf_foreach_edge(edge, graph, block)
         json_add_number(row, NULL, graph->successors[edge]);
   }
}

static void
add_plan(const struct lf_plan *plan, json_object *ops)
{
   for (uint32_t at = 0; at < plan->num_ops; at++) {
      json_object *row = json_add_array(ops, NULL);
      json_add_number(row, NULL, plan->ops[at].kind);
      json_add_number(row, NULL, plan->ops[at].a);
      json_add_number(row, NULL, plan->ops[at].b);
   }
}

/* Only an entry point has any. */
static void
add_stages(const struct lf_reflection *reflection, const struct lf_spv_function *function,
           json_object *out)
{
   uint32_t stages = 0;
   for (uint32_t i = 0; i < reflection->entry_points.count; i++) {
      const struct lf_entry_point *entry = &reflection->entry_points.data[i];
      if (entry->function == lf_spv_result(function->start))
         stages |= 1u << stage_of_model(entry->stage);
   }
   save_stages(stages, out);
}

static void
add_functions(struct lf_context *ctx, const struct choice *choice, struct lf_bytes shader,
              json_object *list)
{
   const struct lf_spv_module module = lf_spv_parse(ctx, shader);
   const lf_spv_function_vec functions = lf_spv_read_functions(ctx, &module);
   const struct lf_reflection reflection = lf_spv_reflect(ctx, &module);

   for (uint32_t i = 0; i < functions.count; i++) {
      const struct lf_spv_function function = functions.data[i];
      if (!has_branches(&function))
         continue;

      json_object *out = json_add_object(list, NULL);
      const char *name = lf_spv_function_name(ctx, &function);
      if (name)
         json_add_string(out, "name", name);
      add_stages(&reflection, &function, out);
      add_graph(&function.graph, json_add_array(out, "graph"));
      if (!choice->is_source) {
         const struct lf_structurizer structurizer =
            lf_as_in_driver(load_structurizer(ctx, choice));
         const struct lf_plan plan =
            lf_plan_graph(ctx, &structurizer, &function.graph, &function.source);
         add_plan(&plan, json_add_array(out, "plan"));
      }
   }
}

struct lf_bytes
describe_changes(struct lf_context *ctx, const struct choice *structurizer,
                 const struct lf_bytes *shaders, uint32_t num_shaders,
                 const struct listings *listings)
{
   json_object *document = json_document(ctx, "leapfrog-details", 1);
   json_object *functions = json_add_array(document, "functions");

   for (uint32_t i = 0; i < num_shaders; i++)
      add_functions(ctx, structurizer, shaders[i], functions);
   json_add_string(document, "nir", listings->nir);
   json_add_string(document, "isa", listings->isa);
   if (listings->counts)
      json_add_shared(document, "counts", listings->counts);
   if (listings->traced_aco)
      add_origins(ctx, listings, document);

   const struct lf_bytes text = json_text(ctx, document, false);
   uLongf size = compressBound(text.size);
   uint8_t *packed = lf_new(ctx, uint8_t, size);
   if (compress(packed, &size, text.data, text.size) != Z_OK)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   return (struct lf_bytes){packed, size};
}
