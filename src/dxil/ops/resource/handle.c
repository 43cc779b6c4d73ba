/* SPDX-License-Identifier: MIT */

/* Handles. One only remembers its resource and index: see interface/descriptors.c for the rest. */

#include "dxil/interface/handles.h"
#include "dxil/ops/call.h"

/* The call's last two arguments are the register and whether it is non-uniform. */
static void
make_handle(struct lf_lowering *l, const struct lf_call *call, struct lf_binding *binding)
{
   const uint32_t arg = call->count - 2;
   const bool is_constant = lf_arg_is_constant(l, call, arg);
   const uint32_t offset =
      (is_constant ? lf_arg_constant(l, call, arg) : 0) - binding->resource->first_register;
   const struct lf_handle handle =
      lf_make_handle(l, binding, is_constant ? 0 : call->args[arg], offset, call->args[arg + 1]);
   lf_result(l, LF_LOWERED_HANDLE)->handle = handle;
}

static void
read_constant_struct(struct lf_lowering *l, uint32_t value, uint64_t *fields, uint32_t count)
{
   const struct lf_ir_value *constant = lf_ir_value(l->ir, value);
   if (constant->kind != LF_IR_ZERO &&
       (constant->kind != LF_IR_AGGREGATE || constant->num_parts != count))
      lf_malformed(l->ctx, "a handle's description is not a constant");
   for (uint32_t i = 0; i < count; i++)
      fields[i] = constant->num_parts ? lf_ir_number(l->ir, constant->parts[i]) : 0;
}

static void
lower_create(struct lf_lowering *l, const struct lf_call *call)
{
   const enum lf_register_class class = lf_dxil_register_class(l->ctx, call->args[0]);

   lf_spend(l->ctx, l->program->resources.count);
   for (uint32_t i = 0; i < l->program->resources.count; i++) {
      const struct lf_dxil_resource *resource = &l->program->resources.data[i];
      if (resource->register_class == class && resource->id == call->args[1]) {
         make_handle(l, call, lf_binding_of(l, resource));
         return;
      }
   }
   lf_malformed(l->ctx, "a handle names a resource that the metadata does not have");
}

/* The first argument is a constant: the first and last register, the space and the class. */
static void
lower_create_from_binding(struct lf_lowering *l, const struct lf_call *call)
{
   uint64_t fields[4];
   read_constant_struct(l, call->values[0], fields, LF_ARRAY_SIZE(fields));

   const enum lf_register_class class = lf_dxil_register_class(l->ctx, fields[3]);
   lf_spend(l->ctx, l->program->resources.count);
   for (uint32_t i = 0; i < l->program->resources.count; i++) {
      const struct lf_dxil_resource *resource = &l->program->resources.data[i];
      if (resource->register_class == class && resource->first_register == fields[0] &&
          resource->space == fields[2]) {
         make_handle(l, call, lf_binding_of(l, resource));
         return;
      }
   }
   lf_malformed(l->ctx, "a handle names a resource that the metadata does not have");
}

static void
lower_create_from_heap(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_handle handle = {NULL, call->args[0],
                              call->args[2] && !lf_arg_is_constant(l, call, 0)};
   if (handle.is_non_uniform)
      handle.index =
         lf_mark_non_uniform(l->e, lf_op(l->e, SpvOpCopyObject, LF_I32, handle.index), true);
   lf_result(l, LF_LOWERED_HANDLE)->handle = handle;
}

/* Loading the resource's global has made the handle. */
static void
lower_create_for_library(struct lf_lowering *l, const struct lf_call *call)
{
   const struct lf_handle handle = lf_get(l, call->values[0], LF_LOWERED_HANDLE)->handle;
   lf_result(l, LF_LOWERED_HANDLE)->handle = handle;
}

/* Only a heap's handle is not described by the metadata. */
static void
lower_annotate(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_handle handle = lf_get(l, call->values[0], LF_LOWERED_HANDLE)->handle;
   uint64_t fields[2];

   read_constant_struct(l, call->values[1], fields, LF_ARRAY_SIZE(fields));
   const struct lf_dxil_resource resource = lf_dxil_describe_resource(fields[0], fields[1]);
   if (handle.choice) {
      handle.is_annotated = true;
      handle.kind = lf_copy(l->ctx, &resource, sizeof(resource));
      l->needs.coherent_uavs |= resource.is_coherent;
   } else if (!handle.binding || handle.binding->is_in_heap) {
      handle.binding = lf_heap_binding(l, &resource);
   } else if (resource.is_coherent) {
      l->needs.coherent_uavs |= !handle.binding->resource->is_coherent;
   }
   lf_result(l, LF_LOWERED_HANDLE)->handle = handle;
}

static const struct lf_dxil_op rows[] = {
   [57] = {"CreateHandle", "hccic", lower_create},
   [160] = {"CreateHandleForLib", "hv", lower_create_for_library},
   [216] = {"AnnotateHandle", "hvv", lower_annotate},
   [217] = {"CreateHandleFromBinding", "hvic", lower_create_from_binding},
   [218] = {"CreateHandleFromHeap", "hicc", lower_create_from_heap},
};

const struct lf_op_table lf_handle_ops = {rows, LF_ARRAY_SIZE(rows)};
