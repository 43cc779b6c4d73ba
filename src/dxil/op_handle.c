/* SPDX-License-Identifier: MIT */

/* Handles. One only remembers its resource and index: see bindings.c for the rest. */

#include "dxil/ops.h"

/* The call's last two arguments are the register and whether it is non-uniform. */
static void
make_handle(struct lf_lowering *l, const struct lf_call *call, struct lf_binding *binding)
{
   const struct lf_dxil_resource *resource = binding->resource;
   const uint32_t arg = call->count - 2;
   struct lf_handle handle = {.binding = binding};

   if (resource->is_rasterizer_ordered)
      lf_unsupported(l->ctx, "rasterizer-ordered views are not supported");
   if (resource->shape == LF_SHAPE_ACCELERATION_STRUCTURE)
      lf_unsupported(l->ctx, "acceleration structures and ray queries are not supported");
   if (resource->shape > LF_SHAPE_ACCELERATION_STRUCTURE)
      lf_unsupported(l->ctx, "sampler feedback is not supported");

   if (resource->count > 1 && lf_arg_is_constant(l, call, arg)) {
      handle.index = lf_uint(l, lf_arg_constant(l, call, arg) - resource->first_register);
   } else if (resource->count > 1) {
      handle.is_non_uniform = call->args[arg + 1];
      handle.index =
         lf_op(l, SpvOpISub, LF_I32, call->args[arg], lf_uint(l, resource->first_register));
      lf_mark_non_uniform(l, handle.index, handle.is_non_uniform);
      if (handle.is_non_uniform) {
         lf_spv_capability(&l->b, SpvCapabilityShaderNonUniform);
         lf_spv_extension(&l->b, "SPV_EXT_descriptor_indexing");
      }
   }
   lf_result(l, LF_LOWERED_HANDLE)->handle = handle;
}

static void
lower_create(struct lf_lowering *l, const struct lf_call *call)
{
   const enum lf_register_class class = lf_dxil_register_class(l->ctx, call->args[0]);

   for (uint32_t i = 0; i < l->shader->resources.count; i++) {
      const struct lf_dxil_resource *resource = l->bindings[i].resource;
      if (resource->register_class == class && resource->id == call->args[1]) {
         make_handle(l, call, &l->bindings[i]);
         return;
      }
   }
   lf_malformed(l->ctx, "a handle names a resource that the metadata does not have");
}

/* The first argument is a constant: the first and last register, the space and the class. */
static void
lower_create_from_binding(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_ir_value *range = lf_ir_value(l->ir, call->values[0]);
   uint64_t fields[4] = {0};

   if (range->kind != LF_IR_ZERO && (range->kind != LF_IR_AGGREGATE || range->num_parts != 4))
      lf_malformed(l->ctx, "a handle's binding is not a constant");
   for (uint32_t i = 0; i < range->num_parts; i++)
      fields[i] = lf_ir_number(l->ir, range->parts[i]);

   const enum lf_register_class class = lf_dxil_register_class(l->ctx, fields[3]);
   for (uint32_t i = 0; i < l->shader->resources.count; i++) {
      const struct lf_dxil_resource *resource = l->bindings[i].resource;
      if (resource->register_class == class && resource->first_register == fields[0] &&
          resource->space == fields[2]) {
         make_handle(l, call, &l->bindings[i]);
         return;
      }
   }
   lf_malformed(l->ctx, "a handle names a resource that the metadata does not have");
}

/* The metadata has already said what the annotation says. */
static void
lower_annotate(struct lf_lowering *l, const struct lf_call *call)
{
   lf_result(l, LF_LOWERED_HANDLE)->handle = *call->handles[0];
}

static void
refuse_heap(struct lf_lowering *l, const struct lf_call *call)
{
   lf_unsupported(l->ctx, "ResourceDescriptorHeap and SamplerDescriptorHeap are not supported");
}

static const struct lf_dxil_op rows[] = {
   [57] = {"CreateHandle", "hccic", lower_create},
   [216] = {"AnnotateHandle", "hhv", lower_annotate},
   [217] = {"CreateHandleFromBinding", "hvic", lower_create_from_binding},
   [218] = {"CreateHandleFromHeap", "hvvv", refuse_heap},
};

const struct lf_dxil_ops lf_handle_ops = {rows, LF_ARRAY_SIZE(rows)};
