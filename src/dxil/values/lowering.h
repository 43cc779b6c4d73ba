/* SPDX-License-Identifier: MIT */

/* The state of lowering one entry point. Calls are inlined, and each entry point has variables
 * of its own.
 */

#ifndef LF_DXIL_VALUES_LOWERING_H
#define LF_DXIL_VALUES_LOWERING_H

#include "dxil/values/lowered.h"
#include "dxil/values/options.h"

#define LF_WHOLE_VALUE        UINT32_MAX
#define LF_MAX_INLINED_VALUES (16u << 20)

/* What the code has turned out to need, for the modes and decorations that are written last. */
struct lf_needs {
   bool precise[LF_NUM_SCALARS]; /* by type: some arithmetic on it is precise */
   bool coherent_uavs, ordered_views, quads;
   bool root_arguments; /* the global ones */
   bool start_instance, derivatives;
};

struct lf_lowering {
   struct lf_context *ctx;
   struct lf_emitter *e;
   const struct lf_lowering_options *options;
   struct lf_ir_module *ir;
   const struct lf_dxil_program *program;
   const struct lf_dxil_shader *shader;

   struct lf_lowered *globals, *values; /* the module's, and those of the current function */
   uint32_t num_values;                 /* so far, in all entry points */

   const struct lf_ir_instruction *instruction; /* the current one */
   uint32_t component;                          /* of a vector, or LF_WHOLE_VALUE */
   bool steers_loop; /* the instruction's result may decide when a loop ends */

   uint32_t payload_global; /* what DispatchMesh sends, plus one */
   struct lf_memory *task_payload;
   struct lf_needs needs;

   /* Each of these belongs to the file of its name. */
   struct lf_builtins *builtins;
   struct lf_signatures *signatures;
   struct lf_root_arguments *root_arguments;
   struct lf_descriptors *descriptors;
   struct lf_handles *handles;
   struct lf_ops *ops;
};

static inline bool
lf_is_in(const struct lf_lowering *l, uint32_t stages)
{
   return stages >> l->shader->stage & 1;
}

/* A value's entry in the table, whether or not it has been lowered. */
static inline struct lf_lowered *
lf_entry(struct lf_lowering *l, uint32_t value)
{
   if (value < l->ir->values.count)
      return &l->globals[value];
   if (value >= lf_ir_num_values(l->ir))
      lf_malformed(l->ctx, "the bitcode uses value %u, which it does not define", value);
   return &l->values[value - l->ir->values.count];
}

/* Bounds the tables, which calls can make grow exponentially. */
static inline void
lf_count_values(struct lf_lowering *l, uint32_t count)
{
   if (count > LF_MAX_INLINED_VALUES - l->num_values)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "with its calls inlined, the shader has more than %u values",
              LF_MAX_INLINED_VALUES);
   l->num_values += count;
}

#endif
