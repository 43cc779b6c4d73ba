/* SPDX-License-Identifier: MIT */

/* A program as a graph, with a copy of each callee for each call, and what is known of it. */

#ifndef LF_RDNA_ANALYZE_PROGRAM_H
#define LF_RDNA_ANALYZE_PROGRAM_H

#include "leapfrog/plugin.h"
#include "rdna/analyze/request.h"
#include "rdna/decode/isa.h"

enum lf_rdna_stage {
   LF_RDNA_COMPUTE,
   LF_RDNA_VERTEX,
   LF_RDNA_PIXEL,
};

struct lf_rdna_resource {
   struct lf_rdna_place place; /* its parent is a resource */
   struct lf_bytes table;      /* its content, if it lies in the code */
   bool is_written, is_coherent, has_descriptors;
};

/* The resources that an instruction's pointer or descriptor may be of. */
struct lf_rdna_choice {
   lf_u32_vec resources;
   bool is_loaded;  /* they have parents, and its first register's origin tells them apart */
   bool is_dynamic; /* there are several, or it is one of an array */
};

/* What is known of an instruction on memory or on an image. */
struct lf_rdna_use {
   struct lf_rdna_choice resource, sampler;

   /* The descriptor's first words, and a bit for each that is known. */
   uint32_t words[4], known_words;

   /* The guest's addresses that it may touch. */
   uint64_t start, end;

   bool is_moved; /* its base address is not where its one resource starts */
   bool is_scratch;
   bool is_save; /* it stores a VGPR that has spills, or does so for inactive lanes too */
   uint32_t scratch_address; /* the lane's, or LF_NONE if it varies */

   /* Of a scalar load: what it is known to find, or else by word the resource whose pointer or
    * descriptor starts there, or LF_NONE.
    */
   const uint8_t *found;
   uint32_t *loaded;

   uint32_t sighting; /* only for the tracer */
};

/* An instruction in one copy. */
struct lf_rdna_step {
   const struct lf_rdna_instr *instr;
   struct lf_rdna_use *use;

   /* A lane that v_writelane fills and v_readlane reads is a scalar of its own, numbered
    * from LF_NUM_SCALARS. Otherwise LF_NONE.
    */
   uint32_t spill;
   uint16_t float_mode; /* or LF_UNKNOWN_MODE */

   /* For each word of a scalar result, a bit for each source whose loaded word it passes on. */
   uint8_t passes_on[2];

   uint8_t barycentrics; /* of v_interp_p2_f32: a bit for each lf_pixel_input that it may take */

   bool tests_own_bit;      /* it asks whether a mask is zero */
   bool tests_only_active;  /* and that mask has no inactive lane */
   bool has_missing_lanes;  /* EXEC may have lanes that no invocation was launched for */
   bool is_active;          /* a lane on its own only comes here while it is active */
   bool writes_shared_vgpr; /* of which a wave's halves have the same words */
   bool waits;              /* for the other lanes' earlier accesses to memory */
};

#define LF_UNKNOWN_MODE 0x100

/* A branch's successors are its target and then the next block. Those of a call or a
 * jump are told apart by their addresses.
 */
struct lf_rdna_block {
   uint64_t address;
   LF_VEC(struct lf_rdna_step) steps;
   lf_u32_vec successors;

   /* It goes to one of the listed targets, or else stops the active lanes. For a call, the last
    * successor is where the other lanes then go on.
    */
   bool is_checked;
   bool waits_at_end;
};

struct lf_rdna_program {
   struct lf_context *ctx;
   const struct lf_rdna_options *options;
   struct lf_rdna_facts *facts;
   uint32_t local_size;

   LF_VEC(struct lf_rdna_block) blocks; /* in reverse post-order */
   LF_VEC(struct lf_rdna_resource) resources;
   uint32_t num_scalars; /* with the spills */
   enum lf_rdna_stage stage;

   uint32_t scratch_size; /* up to the highest fixed address */
   bool indexes_scratch;

   /* By scalar. An origin says which resource a loaded word is of, and which element. */
   bool *holds_masks, *needs_origin;

   /* An instruction that computes something in lanes that were not launched, or NULL. */
   const struct lf_rdna_instr *uses_missing_lanes;
};

#define lf_foreach_step(step, block)                        \
   for (struct lf_rdna_step * (step) = (block)->steps.data; \
        (step) < (block)->steps.data + (block)->steps.count; (step)++)

#define lf_foreach_block(block, program)                         \
   for (struct lf_rdna_block * (block) = (program)->blocks.data; \
        (block) < (program)->blocks.data + (program)->blocks.count; (block)++)

static inline bool
lf_uses_scratch(const struct lf_rdna_step *step)
{
   return step->use && step->use->is_scratch;
}

/* The passes, in their order. */

void lf_rdna_trace(struct lf_rdna_program *program, struct lf_bytes code);
void lf_rdna_find_origins(struct lf_rdna_program *program);
void lf_rdna_find_barycentrics(struct lf_rdna_program *program);
void lf_rdna_find_masks(struct lf_rdna_program *program);

/* Returns NULL, or says where the program writes one. Its lanes must then run together. */
const char *lf_rdna_find_shared_vgprs(struct lf_rdna_program *program);

/* Returns NULL, having filled in what a lane needs to run on its own, or says why none can. */
const char *lf_rdna_separate_lanes(struct lf_rdna_program *program);

/* Places the waits that keep a wave's accesses to memory in order. With lanes apart that may be
 * impossible, and it then says why.
 */
const char *lf_rdna_order_accesses(struct lf_rdna_program *program, bool are_apart);

/* flow.c: finds what may hold at each block, as `size` bytes of flags that are ORed where ways
 * meet. `visit` takes the flags through a block. Its last call for a block has the final ones.
 */
void lf_rdna_flow(const struct lf_rdna_program *program, const uint8_t *at_entry, size_t size,
                  void (*visit)(void *data, uint8_t *flags, struct lf_rdna_block *block),
                  void *data);

#endif
