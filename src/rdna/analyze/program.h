/* SPDX-License-Identifier: MIT */

/* A program as a graph, with a copy of each callee for each call. */

#ifndef LF_RDNA_ANALYZE_PROGRAM_H
#define LF_RDNA_ANALYZE_PROGRAM_H

#include "leapfrog/plugin.h"
#include "rdna/analyze/request.h"
#include "rdna/decode/isa.h"

#define LF_SCRATCH (LF_NONE - 1)

/* An instruction in one copy. */
struct lf_rdna_step {
   const struct lf_rdna_instr *instr;

   /* A lane that v_writelane fills and v_readlane reads is a scalar of its own, numbered
    * from LF_NUM_SCALARS. Otherwise LF_NONE.
    */
   uint32_t spill;

   /* A place; LF_SCRATCH; or LF_NONE for a scalar load that finds `words`. */
   uint32_t buffer;
   const uint8_t *words;
   uint32_t scratch_address; /* the lane's, or LF_NONE if it varies */
   uint32_t last_word;       /* of the descriptor, if the instruction takes its format from that */

   /* If it writes EXEC: for each scalar, whether it has one value here on whichever way,
    * and whether nothing has read that yet.
    */
   bool *is_constant, *is_unread;
   bool enables_all;

   /* It asks whether a mask is zero, and a lane on its own must go by its bit. */
   bool tests_own_bit;
};

/* A branch's successors are its target and then the next block. Those of a call or a
 * jump are told apart by their addresses.
 */
struct lf_rdna_block {
   uint64_t address;
   LF_VEC(struct lf_rdna_step) steps;
   lf_u32_vec successors;
};

/* An address; or with a parent, an offset in the buffer that is named at that place. */
struct lf_rdna_place {
   uint32_t parent;
   uint64_t address;
};

struct lf_rdna_program {
   struct lf_context *ctx;
   const struct lf_rdna_options *options;
   struct lf_rdna_facts *facts;

   LF_VEC(struct lf_rdna_block) blocks; /* in reverse post-order */
   LF_VEC(struct lf_rdna_place) places;
   uint32_t num_scalars; /* with the spills */
   bool is_vertex_shader;

   uint32_t scratch_size; /* up to the highest fixed address */
   bool indexes_scratch;

   bool *holds_masks; /* by scalar */
};

void lf_rdna_trace(struct lf_rdna_program *program, struct lf_bytes code);

/* Returns NULL, having filled in what a lane needs to run on its own, or says why none can. */
const char *lf_rdna_separate_lanes(struct lf_rdna_program *program);

#endif
