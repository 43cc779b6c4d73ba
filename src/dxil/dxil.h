/* SPDX-License-Identifier: MIT */

/* Translates DXIL to unstructured SPIR-V. Each folder uses only those below it:
 *
 *    lower       walks the entry points, their functions and LLVM's instructions
 *    ops         the dx.op operations, in tables by opcode
 *    interface   what a shader shares with its pipeline: descriptors, inputs and outputs
 *    values      what each LLVM value has become, and variables
 *    binding     where each resource lives
 *    shader      what the metadata says
 *    bitcode     the container, and LLVM's module
 */

#ifndef LF_DXIL_DXIL_H
#define LF_DXIL_DXIL_H

#include "base/text.h"
#include "dxil/binding/registers.h"
#include "dxil/binding/root_signature.h"
#include "dxil/bitcode/container.h"
#include "dxil/shader/waterfall.h"
#include "dxil/values/options.h"

struct lf_dxil_options {
   struct lf_lowering_options lowering;

   struct lf_register_options registers;
   const struct lf_root_signature *root_signature, *local_root_signature; /* or NULL */

   /* The UAV that carries NVIDIA's intrinsics, whatever its structure. */
   bool has_nvidia_slot;
   uint32_t nvidia_register, nvidia_space;

   const char *entry_point; /* the only one of a library's to translate, or NULL */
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

/* What SPIR-V does not keep. */
struct lf_dxil_facts {
   const char *model; /* such as "ps_6_0" */
   LF_VEC(struct lf_dxil_placement) placements;
   LF_VEC(const char *) operations;             /* in the order of their opcodes */
   LF_VEC(struct lf_dxil_loop) ambiguous_loops; /* waterfall loops: see shader/waterfall.c */
   bool reads_root_arguments;                   /* the global ones */
   bool reads_start_instance;
   bool takes_derivatives;           /* explicit ones */
   uint32_t least_lanes, most_lanes; /* of a wave, that the shader seems to be written for, or 0 */
};

/* The result is unstructured SPIR-V 1.5. Its entry point is "main", unless it is
 * a library's. `facts` may be NULL.
 */
lf_u32_vec lf_dxil_to_spirv(struct lf_context *ctx, struct lf_bytes bytes,
                            const struct lf_dxil_options *options, struct lf_dxil_facts *facts);

/* The module as it is read, before anything is lowered. */
void lf_dxil_print(struct lf_text *out, struct lf_bytes bytes);

/* pipeline.c: docs/root-offsets.md has the rules. */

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
