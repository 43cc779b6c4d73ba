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
   bool precise_position;        /* it may be the result of precise arithmetic */
   bool coherent_uavs, ordered_views, quads;
   bool root_arguments; /* the global ones */
   bool start_instance, derivatives;
   bool quad_votes;
   bool lane_reads;      /* WaveReadLaneAt, of a lane that is not a constant */
   uint8_t ballot_words; /* a bit for each that is read */
};

/* To group-shared memory: see forgiving.h. `label` is 0 before the first. */
struct lf_last_access {
   uint32_t label, opcode;
   bool has_barrier; /* the shader has one somewhere */
};

struct lf_range {
   bool is_number; /* it is no NaN. Otherwise nothing is known */
   float least, most;
};

/* What is known of a value of the current function, besides what it has become. */
struct lf_facts {
   /* Before it is lowered: see lower/uses.h. */
   const struct lf_ir_instruction *maker; /* or NULL */
   uint32_t num_uses;
   uint32_t reach;     /* how far from it the indices are that add a constant to it */
   bool is_index;      /* an operation takes it as a place in a buffer */
   bool follows_input; /* it is computed from one of the stage's inputs */

   bool is_widened; /* it is a min16float in 32 bits: see lower/relaxed.h */
   bool is_inexact; /* it has been lowered as arithmetic that is not precise */

   struct lf_range range; /* of a 32-bit float: see floats.h */

   /* Of a word that holds a half and nothing else: the half's id, in one of these. */
   uint32_t low_half, high_half;

   /* Of a 32-bit integer: see integers.h. */
   bool is_sum;       /* of its maker's two operands */
   uint32_t zeros;    /* the bits that are certainly 0 */
   uint32_t headroom; /* how far at least it is below UINT32_MAX */
};

struct lf_lowering {
   struct lf_context *ctx;
   struct lf_emitter *e;
   const struct lf_lowering_options *options;
   struct lf_ir_module *ir;
   const struct lf_dxil_program *program;
   const struct lf_dxil_shader *shader;

   struct lf_lowered *globals, *values; /* the module's, and those of the current function */
   struct lf_facts *facts; /* one for all of the former, and one for each of the latter */
   uint32_t num_values;    /* so far, in all entry points */

   const struct lf_ir_instruction *instruction; /* the current one */
   const struct lf_ir_instruction *block_start; /* the first of its block */
   uint32_t component;                          /* of a vector, or LF_WHOLE_VALUE */
   bool steers_loop; /* the instruction's result may decide when a loop ends */

   uint32_t payload_global; /* what DispatchMesh sends, plus one */
   struct lf_memory *task_payload;
   struct lf_needs needs;
   struct lf_last_access last_shared_access;

   /* Each of these belongs to the file of its name. */
   struct lf_builtins *builtins;
   struct lf_signatures *signatures;
   struct lf_root_arguments *root_arguments;
   struct lf_descriptors *descriptors;
   struct lf_handles *handles;
   struct lf_side_tables *side_tables;
   struct lf_views *views;
   struct lf_ops *ops;
};

static inline bool
lf_is_in(const struct lf_lowering *l, uint32_t stages)
{
   return stages >> l->shader->stage & 1;
}

/* Whether the layer has any of those enum lf_layer_flags. */
static inline bool
lf_layer_asks(const struct lf_lowering *l, uint32_t flags)
{
   return l->options->layer.flags & flags;
}

/* These take enum lf_device_features. Without a layer, both are false. */

static inline bool
lf_device_has(const struct lf_lowering *l, uint32_t features)
{
   return l->options->layer.features & features;
}

static inline bool
lf_device_lacks(const struct lf_lowering *l, uint32_t features)
{
   return (l->options->missing_features & features) == features;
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

static inline struct lf_facts *
lf_facts_of(struct lf_lowering *l, uint32_t value)
{
   if (value < l->ir->values.count)
      return &l->facts[0];
   return &l->facts[lf_entry(l, value) - l->values + 1];
}

/* From zero, of a signed number. */
static inline uint32_t
lf_distance(uint32_t number)
{
   return LF_MIN(number, -number);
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
