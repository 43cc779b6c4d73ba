/* SPDX-License-Identifier: MIT */

/* What the files that follow a program's scalar code share. */

#ifndef LF_RDNA_ANALYZE_TRACE_H
#define LF_RDNA_ANALYZE_TRACE_H

#include "rdna/analyze/program.h"

/* code.c: the program, or a fetch shader. Each has its own record of what is where. */

struct lf_rdna_code {
   struct lf_rdna_region region;
   uint8_t *marks;                /* by word */
   struct lf_rdna_instr **instrs; /* by word */
   bool was_split;                /* a block has started within an earlier one */
};

struct lf_rdna_code lf_rdna_code_create(struct lf_context *ctx, struct lf_rdna_region region);

/* Starts a block at the address, which `from` leads to, and decodes all that branches
 * reach from there. What follows a call is left until something returns to it.
 */
void lf_rdna_explore(struct lf_rdna_program *program, struct lf_rdna_code *code, uint64_t address,
                     const struct lf_rdna_instr *from);

bool lf_rdna_starts_block(const struct lf_rdna_code *code, uint64_t address);

static inline uint32_t
lf_rdna_word(const struct lf_rdna_code *code, uint64_t address)
{
   return (address - code->region.address) / sizeof(uint32_t);
}

static inline uint64_t
lf_rdna_target(const struct lf_rdna_instr *instr)
{
   return instr->address + instr->length + instr->offset;
}

static inline bool
lf_rdna_ends_block(const struct lf_rdna_instr *instr)
{
   return instr->op->kind >= LF_S_BRANCH && instr->op->kind <= LF_S_END;
}

/* known.c */

#define LF_MAX_CHOICES 16

/* All zeros is a value that is not known. */
struct lf_known {
   uint32_t value; /* the number; for several, where they start in `choices`; or a place */
   uint8_t count;  /* of the numbers that it may be */
   bool is_loaded; /* from that place */
   bool is_code;   /* it may come from the program counter */
   bool is_user_data;
   bool is_unread; /* on any way since it was written, and so it is meant for later */
};

/* A lane that v_writelane has filled, in a VGPR or in its copy in scratch memory. */
struct lf_known_lane {
   uint32_t holder; /* the VGPR's number, or LF_VGPR + LF_NUM_VGPRS + the word of scratch */
   uint32_t lane, spill;
   struct lf_known value;
};

struct lf_known_state {
   struct lf_known scalars[LF_NUM_SCALARS];
   LF_VEC(struct lf_known_lane) lanes;
};

struct lf_follower {
   struct lf_context *ctx;
   struct lf_rdna_program *program;
   const struct lf_rdna_region *code;

   lf_u32_vec choices;
   lf_u32_vec spills; /* what each is of */
   uint32_t depth;    /* of calls */
   struct lf_known_state now;
};

static inline struct lf_known
lf_known_number(uint32_t number)
{
   return (struct lf_known){number, 1};
}

static inline uint32_t
lf_known_choice(const struct lf_follower *f, struct lf_known known, uint32_t index)
{
   return known.count == 1 ? known.value : f->choices.data[known.value + index];
}

struct lf_known lf_known_operand(const struct lf_follower *f, const struct lf_rdna_operand *operand,
                                 uint32_t word);
void lf_known_set(struct lf_follower *f, const struct lf_rdna_operand *operand, uint32_t word,
                  struct lf_known value);

/* Makes `into` allow for the other value too. Returns whether that changed it. */
bool lf_known_join(struct lf_follower *f, struct lf_known *into, struct lf_known other);

void lf_follow_scalar(struct lf_follower *f, const struct lf_rdna_instr *instr);

/* spills.c */

void lf_follow_lanes(struct lf_follower *f, struct lf_rdna_step *step);

/* Takes f->now into the state. Returns whether that changed it. */
bool lf_join_lanes(struct lf_follower *f, struct lf_known_state *into);

/* resources.c */

void lf_follow_memory(struct lf_follower *f, struct lf_rdna_step *step);

#endif
