/* SPDX-License-Identifier: MIT */

/* A wave's state in SPIR-V. Each lane is an invocation, and each register a private variable.
 *
 * Where the lanes of a wave run together, they all take the wave's branches, and have its scalars
 * and masks. A lane on its own keeps its bit of a mask in a second variable, a boolean, and the
 * mask's number is not used.
 */

#ifndef LF_RDNA_LOWER_STATE_STATE_H
#define LF_RDNA_LOWER_STATE_STATE_H

#include "base/table.h"
#include "rdna/analyze/program.h"
#include "spirv/emit/idioms.h"

#define LF_MAX_RESULTS 16

/* Masks in scalars that no program can name: the lanes that a wave started with, and those that a
 * call to an unknown target has stopped.
 */
#define LF_STARTED 116
#define LF_STOPPED 118

enum lf_rdna_mode {
   LF_APART,
   LF_IN_SUBGROUP,
   LF_EMULATED, /* the group has the invocations of one wave, and they meet in shared memory */
};

/* What a block has loaded from a variable, or is yet to store. */
struct lf_rdna_cell {
   uint32_t variable, value;
   bool is_changed;

   /* The value of a VGPR is only for the active lanes, until EXEC changes. The others have `old`,
    * or if that is 0 what the variable has.
    */
   bool is_partial;
   uint32_t old;
};

struct lf_rdna_lowering {
   struct lf_context *ctx;
   const struct lf_rdna_program *program;
   struct lf_emitter *e;
   enum lf_rdna_mode mode;
   uint32_t mask_size, num_invocations; /* the second is of the host's group */
   bool has_barrier, has_floats, has_doubles;

   const struct lf_rdna_step *step;
   const struct lf_rdna_instr *instr;
   uint32_t index; /* the built-in that the lane follows from */
   uint32_t lane;
   uint32_t is_active; /* or 0 if it has not been worked out since EXEC changed */

   /* registers.c */
   struct lf_rdna_cell *cells;
   uint32_t num_cells;
   lf_u32_vec used_cells;
   struct lf_table constants, low_zeros; /* by id */
   uint32_t results[LF_MAX_RESULTS];

   /* wave.c */
   uint32_t exchange, parity;
   uint32_t first_invocation, launched[2]; /* of the wave in a subgroup of a draw */
   uint32_t missing[LF_NUM_VGPRS];         /* arrays for the lanes that were not launched, or 0 */
   uint32_t moved;                         /* one more such array */
   uint32_t missing_result;                /* while `lane` is one of those, where its result goes */

   /* Where the waves of a group take turns: a variable with the current one, and their number. */
   uint32_t wave, num_turns;
   bool saves_waves; /* they change at barriers too */

   struct lf_rdna_memory *memory;
};

/* registers.c */

struct lf_rdna_scalar {
   uint32_t value;
   uint32_t bit;               /* 0 if it follows from the value */
   uint32_t resource, element; /* its origin, or 0 */
};

void lf_rdna_make_cells(struct lf_rdna_lowering *l);

struct lf_rdna_scalar lf_rdna_get_scalar(struct lf_rdna_lowering *l, uint32_t scalar);
void lf_rdna_set_scalar(struct lf_rdna_lowering *l, uint32_t scalar, struct lf_rdna_scalar value);

static inline void
lf_rdna_set_word(struct lf_rdna_lowering *l, uint32_t scalar, uint32_t value)
{
   lf_rdna_set_scalar(l, scalar, (struct lf_rdna_scalar){value});
}

/* Of a VGPR, this is right only in active lanes. */
uint32_t lf_rdna_get_word(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                          uint32_t word);
uint32_t lf_rdna_get_bit(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                         uint32_t word);
uint32_t lf_rdna_get_mask(struct lf_rdna_lowering *l, const struct lf_rdna_operand *mask);

/* These two are for all lanes, and the third for the active ones. */
uint32_t lf_rdna_get_whole_vgpr(struct lf_rdna_lowering *l, uint32_t reg);
void lf_rdna_set_whole_vgpr(struct lf_rdna_lowering *l, uint32_t reg, uint32_t value);
void lf_rdna_set_vgpr(struct lf_rdna_lowering *l, uint32_t reg, uint32_t value);

/* Inactive lanes get 0. */
void lf_rdna_set_mask(struct lf_rdna_lowering *l, const struct lf_rdna_operand *mask,
                      uint32_t condition);

uint32_t lf_rdna_is_active(struct lf_rdna_lowering *l);
uint32_t lf_rdna_is_nonzero(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                            bool by_own_bit);

static inline struct lf_rdna_operand
lf_rdna_exec(const struct lf_rdna_lowering *l)
{
   return (struct lf_rdna_operand){LF_EXEC, l->mask_size, 'm'};
}

/* Loads all that the instruction reads. A register must not first be loaded under a branch. */
void lf_rdna_load_operands(struct lf_rdna_lowering *l);

/* Stores what the block has changed. */
void lf_rdna_flush(struct lf_rdna_lowering *l);

/* Variables that take words out of branches. */
void lf_rdna_put_result(struct lf_rdna_lowering *l, uint32_t index, uint32_t value);
uint32_t lf_rdna_get_result(struct lf_rdna_lowering *l, uint32_t index);

/* What the block has shown of a word: the program's constant that it is, and its low zero bits. */
bool lf_rdna_is_constant(struct lf_rdna_lowering *l, uint32_t id, uint32_t *value);
uint32_t lf_rdna_low_zeros(struct lf_rdna_lowering *l, uint32_t id);
void lf_rdna_note_low_zeros(struct lf_rdna_lowering *l, uint32_t id, uint32_t count);

/* wave.c. With lanes apart, what comes from another lane is never used. */

void lf_rdna_ballot(struct lf_rdna_lowering *l, uint32_t condition, uint32_t words[2]);
uint32_t lf_rdna_shuffle(struct lf_rdna_lowering *l, uint32_t value, uint32_t lane);
uint32_t lf_rdna_read_lane(struct lf_rdna_lowering *l, uint32_t reg, uint32_t lane);

/* That lane's bit of a mask that is given as numbers. */
uint32_t lf_rdna_has_lane(struct lf_rdna_lowering *l, const uint32_t words[2], uint32_t lane);

/* Orders the accesses to memory of the wave's lanes, or of all the group's. */
void lf_rdna_wait(struct lf_rdna_lowering *l, bool is_for_group);

/* A private array of words, such as one for each lane, and a pointer into it. */
uint32_t lf_rdna_declare_zeros(struct lf_rdna_lowering *l, uint32_t length);
uint32_t lf_rdna_point_into(struct lf_rdna_lowering *l, uint32_t array, uint32_t index);

/* numbers.c. A half is the low 16 bits of a word. Hosts round halves as they like, and may flush
 * them, so its conversions work on the bits.
 */

enum lf_half_rules {
   LF_HALF_TO_NEAREST = 0,
   LF_HALF_TO_ZERO = 1 << 0,
   LF_HALF_FLUSHES = 1 << 1,
};

uint32_t lf_widen_half(struct lf_emitter *e, uint32_t word, enum lf_half_rules rules);
uint32_t lf_narrow_to_half(struct lf_emitter *e, uint32_t value, enum lf_half_rules rules);

uint32_t lf_clamp_to_short(struct lf_emitter *e, uint32_t word, bool is_signed);

/* Clamps a float between `least` and 1, scales it, and rounds it to a word. NaN gives 0. */
uint32_t lf_normalized_integer(struct lf_emitter *e, uint32_t value, uint32_t least,
                               uint32_t scale);

static inline uint32_t
lf_as_float(struct lf_emitter *e, uint32_t word)
{
   return lf_op(e, SpvOpBitcast, LF_F32, word);
}

static inline uint32_t
lf_as_word(struct lf_emitter *e, uint32_t value)
{
   return lf_op(e, SpvOpBitcast, LF_I32, value);
}

/* Only images and outputs need this. Other integers have no sign. */
static inline uint32_t
lf_signed_word_type(struct lf_emitter *e)
{
   return lf_compound_type(e, SpvOpTypeInt, 32, true);
}

/* Operations on a word and a number. */

static inline uint32_t
lf_with(struct lf_emitter *e, SpvOp op, uint32_t word, uint32_t number)
{
   return lf_op(e, op, LF_I32, word, lf_uint(e, number));
}

static inline uint32_t
lf_is(struct lf_emitter *e, SpvOp comparison, uint32_t word, uint32_t number)
{
   return lf_op(e, comparison, LF_BOOL, word, lf_uint(e, number));
}

/* Either may be 0 for true. */
static inline uint32_t
lf_both(struct lf_emitter *e, uint32_t a, uint32_t b)
{
   return a && b ? lf_op(e, SpvOpLogicalAnd, LF_BOOL, a, b) : a | b;
}

#define lf_choose(e, condition, a, b) lf_op(e, SpvOpSelect, LF_I32, condition, a, b)

#endif
