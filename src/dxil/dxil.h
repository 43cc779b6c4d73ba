/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_DXIL_H
#define LF_DXIL_DXIL_H

#include "base/bytes.h"
#include "leapfrog/leapfrog.h"

#define LF_DEFAULT_HEAP_SET 7

/* A register's space is its descriptor set. Its binding is
 * register * LF_NUM_REGISTER_CLASSES + class, or with shifts, register + shift.
 */
struct lf_dxil_options {
   bool has_shifts;
   uint32_t shifts[LF_NUM_REGISTER_CLASSES];

   bool has_heap_set;
   uint32_t heap_set;
   uint32_t heap_size; /* or 0 for no bound */

   bool has_robust_arrays, keeps_waterfall_exits;

   /* The UAV that carries NVIDIA's intrinsics, whatever its structure. */
   bool has_nvidia_slot;
   uint32_t nvidia_register, nvidia_space;

   enum lf_root_path root_path;

   /* For LF_ROOT_OFFSET: the location of the varying that has the offset, or LF_NONE. */
   uint32_t offset_location;

   /* These are used where they are not NULL. */
   const struct lf_root_signature *root_signature, *local_root_signature;
   const char *entry_point;             /* the one of a library's to translate */
   const struct lf_dxil_link *previous; /* the stage before a pixel shader */
};

enum lf_dxil_source {
   LF_SOURCE_BINDING, /* one of its own */
   LF_SOURCE_HEAP,    /* by an index that the shader computes */
   LF_SOURCE_TABLE,   /* in the heap too, by an index among the root arguments */
   LF_SOURCE_CONSTANTS,
   LF_SOURCE_ADDRESS,
};

/* Where a resource that the shader uses has gone. */
struct lf_dxil_placement {
   const char *name;
   const char *register_name; /* such as "t2, space1"; "" for the heap */
   enum lf_register_class register_class;
   uint32_t register_number, register_space;
   uint32_t num_channels; /* of a texel, or 0 if that is not known */
   enum lf_dxil_source source;
   uint32_t variable; /* the SPIR-V id of its descriptors, or 0 */
   bool is_local;     /* its root argument is in the shader record */
   uint32_t offset;   /* of that argument, in bytes */
};

struct lf_dxil_loop {
   const char *function;
   uint32_t header; /* the block's number in the function */
};

/* What SPIR-V does not keep. */
struct lf_dxil_facts {
   const char *model; /* such as "ps_6_0" */
   LF_VEC(struct lf_dxil_placement) placements;
   LF_VEC(const char *) operations;             /* in the order of their opcodes */
   LF_VEC(struct lf_dxil_loop) ambiguous_loops; /* waterfall loops: see waterfall.c */
   bool reads_root_arguments;                   /* the global ones */
   bool reads_start_instance;
   bool takes_derivatives; /* explicit ones */
};

/* Whether the bytes start as a container or as bare bitcode does. */
bool lf_is_dxil(struct lf_bytes bytes);

/* The result is unstructured SPIR-V 1.5. Its entry point is "main", unless it is
 * a library's. `facts` may be NULL.
 */
lf_u32_vec lf_dxil_to_spirv(struct lf_context *ctx, struct lf_bytes bytes,
                            const struct lf_dxil_options *options, struct lf_dxil_facts *facts);

/* From any container that has one, or from the bare part. */
const struct lf_root_signature *lf_read_root_signature(struct lf_context *ctx,
                                                       struct lf_bytes bytes);
bool lf_is_local_root_signature(const struct lf_root_signature *signature);

struct lf_root_layout lf_root_signature_layout(const struct lf_root_signature *signature);

/* A shader's outputs. */
const struct lf_dxil_link *lf_dxil_read_link(struct lf_context *ctx, struct lf_bytes bytes);

/* pipeline.c: docs/root-offsets.md has the rules. */

#define LF_MAX_VARYINGS 64

struct lf_dxil_stage_result {
   const char *stage; /* its name, or NULL for an empty blob */
   lf_u32_vec words;  /* unstructured */
   struct lf_dxil_facts facts;
};

struct lf_dxil_pipeline {
   struct lf_dxil_stage_result *stages; /* in the state's order */
   struct lf_root_layout layout;
   enum lf_root_path path;
   enum lf_fallback fallback;
   const char *reason;
   uint32_t location;
};

/* `*culprit` is the shader that a failure is about, or LF_NONE. */
struct lf_dxil_pipeline lf_dxil_translate_pipeline(struct lf_context *ctx,
                                                   const struct lf_pipeline_state *state,
                                                   const struct lf_dxil_options *options,
                                                   uint32_t *culprit);

#endif
