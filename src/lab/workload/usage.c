/* SPDX-License-Identifier: MIT */

/* Lists a shader's variables, and follows each to the instructions that use it. */

#include <stdlib.h>

#include "lab/workload/variable.h"

/* What is known of an id. */
struct value {
   struct variable *variable; /* that it is, points into or was loaded from */
   struct variable *sampler;  /* of a sampled image */
   bool is_whole_array, is_constant;
   uint32_t constant;
};

struct tracer {
   struct lf_context *ctx;
   const struct lf_spv_module *module;
   struct value *values; /* by id */
};

static int
compare_variables(const void *left, const void *right)
{
   const struct lf_descriptor *a = &((const struct variable *)left)->descriptor,
                              *b = &((const struct variable *)right)->descriptor;
   if (a->set != b->set)
      return a->set < b->set ? -1 : 1;
   if (a->binding != b->binding)
      return a->binding < b->binding ? -1 : 1;
   return a->variable < b->variable ? -1 : 1;
}

static struct value *
value_of(const struct tracer *t, uint32_t id)
{
   lf_spv_definition(t->module, id);
   return &t->values[id];
}

static void
note_index(const struct tracer *t, struct variable *variable, const struct value *index)
{
   if (index->is_constant)
      lf_push(t->ctx, &variable->elements, index->constant);
   else
      variable->is_indexed = true;
}

/* We lose sight of an array that is passed to a function, so any element may be used. */
static void
note_escape(const struct value *value)
{
   if (value->is_whole_array)
      value->variable->is_indexed = true;
}

static void
note_comparison(const struct value *image)
{
   if (image->variable)
      image->variable->compares = true;
   if (image->sampler)
      image->sampler->compares = true;
}

static void
trace(const struct tracer *t, const uint32_t *instruction)
{
   struct value *result = &t->values[lf_spv_result(instruction)];

   switch (lf_spv_op(instruction)) {
   case SpvOpConstant:
      *result = (struct value){.is_constant = true, .constant = instruction[3]};
      break;
   case SpvOpIAdd: {
      const struct value *a = value_of(t, instruction[3]), *b = value_of(t, instruction[4]);
      *result = (struct value){.is_constant = a->is_constant && b->is_constant,
                               .constant = a->constant + b->constant};
      break;
   }
   case SpvOpAccessChain:
   case SpvOpInBoundsAccessChain:
      *result = *value_of(t, instruction[3]);
      if (result->is_whole_array && lf_spv_length(instruction) > 4) {
         note_index(t, result->variable, value_of(t, instruction[4]));
         result->is_whole_array = false;
      }
      break;
   case SpvOpLoad:
      note_escape(value_of(t, instruction[3]));
      result->variable = value_of(t, instruction[3])->variable;
      break;
   case SpvOpCopyObject:
   case SpvOpImage:
      *result = *value_of(t, instruction[3]);
      break;
   case SpvOpSampledImage:
      *result = (struct value){value_of(t, instruction[3])->variable,
                               value_of(t, instruction[4])->variable};
      break;
   case SpvOpFunctionCall:
      for (uint32_t i = 4; i < lf_spv_length(instruction); i++)
         note_escape(value_of(t, instruction[i]));
      break;
   case SpvOpImageSampleDrefImplicitLod:
   case SpvOpImageSampleDrefExplicitLod:
   case SpvOpImageSampleProjDrefImplicitLod:
   case SpvOpImageSampleProjDrefExplicitLod:
   case SpvOpImageDrefGather:
   case SpvOpImageSparseSampleDrefImplicitLod:
   case SpvOpImageSparseSampleDrefExplicitLod:
   case SpvOpImageSparseDrefGather:
      note_comparison(value_of(t, instruction[3]));
      break;
   default:
      break;
   }
}

/* The library names only one variable for each use of a resource. The others share its binding. */
static void
note_resource(const struct tracer *t, struct runnable *r, const struct lf_binding_info *binding,
              const struct lf_variable_info *named)
{
   const struct variable *first = t->values[named->id].variable;

   for (struct variable *v = r->variables.data; first && v < r->variables.data + r->variables.count;
        v++) {
      if (v == first || (!v->dxil && share_binding(v, first))) {
         v->dxil = binding;
         v->num_channels = named->num_channels;
         v->is_in_heap = binding->is_in_heap;
         v->is_counter = binding->is_counter;
      }
   }
}

static void
note_dxil_binding(const struct tracer *t, struct runnable *r, const struct lf_binding_info *binding)
{
   if (binding->kind == LF_BINDING_ROOT_DESCRIPTOR)
      lf_unsupported(
         t->ctx,
         "%s is a root descriptor, whose address cannot be given: leave out --root-signature",
         binding->register_name);
   for (uint32_t i = 0; i < binding->num_variables; i++)
      note_resource(t, r, binding, binding->variables[i]);
}

void
list_variables(struct lf_context *ctx, struct runnable *r, const struct lf_reflection *reflection,
               const struct lf_shader_info *info)
{
   const struct tracer t = {ctx, &r->module, lf_new(ctx, struct value, r->module.bound)};

   for (uint32_t i = 0; i < reflection->descriptors.count; i++)
      lf_push(ctx, &r->variables, (struct variable){reflection->descriptors.data[i]});
   if (r->variables.count)
      qsort(r->variables.data, r->variables.count, sizeof(struct variable), compare_variables);

   for (uint32_t i = 0; i < r->variables.count; i++) {
      struct variable *v = &r->variables.data[i];
      t.values[v->descriptor.variable] = (struct value){v, .is_whole_array = is_array(v)};
      if (!is_array(v))
         lf_push(ctx, &v->elements, 0);
   }

   for (uint32_t i = 0; info->model && i < info->num_bindings; i++)
      note_dxil_binding(&t, r, info->bindings[i]);
   lf_spv_foreach(instruction, r->module.globals, r->module.end)
      trace(&t, instruction);
}
