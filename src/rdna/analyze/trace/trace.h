/* SPDX-License-Identifier: MIT */

/* What the files that follow a program's scalar code share. */

#ifndef LF_RDNA_ANALYZE_TRACE_TRACE_H
#define LF_RDNA_ANALYZE_TRACE_TRACE_H

#include "rdna/analyze/program.h"

/* code.c: the program, or a fetch shader. Each has its own record of what is where. */

struct lf_rdna_code {
   struct lf_rdna_region region;
   uint8_t *marks;                /* by word */
   struct lf_rdna_instr **instrs; /* by word */
   bool *is_indexed;              /* by word: a scalar load there has more than one address */
   bool is_stale;                 /* what has been traced rests on something that proved wrong */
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

#define LF_EITHER_BIT   0 /* where the choices 0 and 1 are */
#define LF_MAX_LOW_BITS 6
#define LF_MAX_LOADED   16 /* words, by one instruction */

enum lf_known_kind {
   LF_UNKNOWN,
   LF_NUMBER,
   LF_LOADED, /* a choice is LF_MAX_LOADED times the load's sighting, plus the word */
};

/* All zeros is a value that is not known. */
struct lf_known {
   enum lf_known_kind kind : 8;
   uint8_t count; /* of its choices. If it is unknown, of the low bits that `value` has */
   bool is_code;  /* it may come from the program counter */
   bool is_user_data;
   bool is_written; /* it may not be what the register started with */

   /* It is a word of user data or a loaded word, plus something. That may be a pointer. */
   enum lf_known_kind base_kind : 8;
   uint32_t base;

   uint32_t value;   /* the choice, or for several where they start in `choices` */
   uint32_t changed; /* the bits that may differ from those that were loaded */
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

/* What is known of the scalar operands of an instruction on memory or on an image. */
struct lf_sighting {
   const struct lf_rdna_instr *instr;
   struct lf_rdna_use *use;
   const struct lf_rdna_region *code;
   struct lf_known resource[LF_MAX_DESCRIPTOR_WORDS], second[4]; /* an offset or a sampler */
};

/* The result of an XOR. A tag tells a value from the others that its block has seen. */
struct lf_mixture {
   uint32_t tag, tags[2];
   struct lf_known values[2];
};

struct lf_follower {
   struct lf_context *ctx;
   struct lf_rdna_program *program;
   struct lf_rdna_code *code;

   LF_VEC(struct lf_sighting) sightings;
   lf_u32_vec choices;
   lf_u32_vec spills; /* what each is of */
   uint32_t depth;    /* of calls */
   struct lf_known_state now;

   /* These are only about the current block. */
   bool has_turned_lanes_on; /* by a s_*_saveexec of a constant */
   uint32_t tags[LF_NUM_SCALARS], num_tags;
   struct lf_mixture mixtures[8];
};

static inline struct lf_known
lf_known_number(uint32_t number)
{
   return (struct lf_known){LF_NUMBER, 1, .value = number};
}

static inline bool
lf_is_one_number(struct lf_known known)
{
   return known.kind == LF_NUMBER && known.count == 1;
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

/* The same value as an unknown one, of which only the low bits are known. */
struct lf_known lf_low_bits(const struct lf_follower *f, struct lf_known known);

void lf_follow_scalar(struct lf_follower *f, struct lf_rdna_step *step);

/* spills.c */

void lf_follow_lanes(struct lf_follower *f, struct lf_rdna_step *step);

/* Takes f->now into the state. Returns whether that changed it. */
bool lf_join_lanes(struct lf_follower *f, struct lf_known_state *into);

/* loads.c */

void lf_follow_memory(struct lf_follower *f, struct lf_rdna_step *step);

/* Whether the value may be loaded from memory that the caller has given. */
bool lf_is_from_given_memory(const struct lf_follower *f, struct lf_known known);

/* Whether it may be loaded from a table in the code. */
bool lf_is_from_code(const struct lf_follower *f, struct lf_known known);

/* resources.c: fills in each step's use, once the sightings are final. */
void lf_find_resources(struct lf_follower *f);

/* targets.c: those that the caller lists, and those that the given memory has. */
lf_address_vec lf_list_targets(struct lf_context *ctx, const struct lf_rdna_options *options,
                               const struct lf_rdna_region *code);

#endif
