/* SPDX-License-Identifier: MIT */

/* Writes a program as SPIR-V. Each register is a private variable of 32 bits.
 *
 * In a subgroup, scalars and masks are as the wave has them. A lane on its own keeps
 * its bit of a mask in a second variable, a boolean, and the mask's number is not used.
 */

#ifndef LF_RDNA_LOWER_LOWER_H
#define LF_RDNA_LOWER_LOWER_H

#include "rdna/analyze/program.h"
#include "spirv/emit/idioms.h"

#define LF_NUM_EXPORT_TARGETS 64

/* What a block has loaded from a variable, or is yet to store. */
struct lf_rdna_cell {
   uint32_t variable, value;
   bool is_changed;
};

struct lf_rdna_lowering {
   struct lf_context *ctx;
   const struct lf_rdna_program *program;
   struct lf_emitter *e;
   bool in_subgroup, has_barrier, has_floats;

   uint32_t lane;
   const struct lf_rdna_instr *instr;

   struct lf_rdna_cell *cells; /* the scalars, their bits, and then the VGPRs */
   lf_u32_vec used_cells;

   uint32_t *binding_of; /* by place */
   lf_u32_vec buffers;   /* by binding */
   uint32_t buffer_type, scratch, lds, exports[LF_NUM_EXPORT_TARGETS];
};

/* registers.c */

/* The type that a letter of the opcode table stands for. */
enum lf_scalar lf_rdna_type(char letter);

uint32_t lf_rdna_get_word(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                          uint32_t word);
uint32_t lf_rdna_get_bit(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                         uint32_t word);

/* `bit` is 0 if it follows from the value. */
void lf_rdna_set_scalar(struct lf_rdna_lowering *l, uint32_t scalar, uint32_t value, uint32_t bit);
void lf_rdna_get_scalar(struct lf_rdna_lowering *l, uint32_t scalar, uint32_t *value,
                        uint32_t *bit);
void lf_rdna_set_vgpr(struct lf_rdna_lowering *l, uint32_t reg, uint32_t value, uint32_t condition);

/* An operand with its modifiers, as its bits or as a value of its type. A mask is a boolean. */
uint32_t lf_rdna_read_bits(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand);
uint32_t lf_rdna_read(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand);
void lf_rdna_write(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                   uint32_t value);

uint32_t lf_rdna_is_active(struct lf_rdna_lowering *l);
uint32_t lf_rdna_is_nonzero(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                            bool by_own_bit);

/* Stores what the block has changed. */
void lf_rdna_flush(struct lf_rdna_lowering *l);

/* math.c: of the current instruction's sources, or of others in their place. */
uint32_t lf_rdna_calculate(struct lf_rdna_lowering *l, uint32_t calculation,
                           const uint32_t values[3]);

/* alu.c */
void lf_rdna_lower_alu(struct lf_rdna_lowering *l, const struct lf_rdna_step *step);

/* memory.c */

/* A lane's access, to which an offset in bytes may be added. */
struct lf_rdna_access {
   SpvStorageClass storage;
   uint32_t variable;
   uint32_t address;
   uint32_t condition;
   uint32_t position,
      limit; /* what the bounds check compares, with the offset added to the first */
};

/* `type` is the letter of an element. */
uint32_t lf_rdna_load(struct lf_rdna_lowering *l, const struct lf_rdna_access *access,
                      uint32_t offset, char type);
void lf_rdna_lower_memory(struct lf_rdna_lowering *l, const struct lf_rdna_step *step);
void lf_rdna_decorate_buffers(struct lf_rdna_lowering *l);

/* format.c */
void lf_rdna_load_format(struct lf_rdna_lowering *l, const struct lf_rdna_step *step,
                         const struct lf_rdna_access *access, uint32_t *results);
void lf_rdna_check_stored_format(struct lf_rdna_lowering *l, const struct lf_rdna_step *step);

#endif
