/* SPDX-License-Identifier: MIT */

/* Writes a program as SPIR-V. Each register is a private variable of 32 bits.
 *
 * In a subgroup, scalars and masks are as the wave has them. A lane on its own keeps
 * its bit of a mask in a second variable, a boolean, and the mask's number is not used.
 */

#ifndef LF_RDNA_LOWER_H
#define LF_RDNA_LOWER_H

#include <spirv/unified1/GLSL.std.450.h>

#include "rdna/program.h"
#include "spirv/builder.h"

#define LF_NUM_EXPORT_TARGETS 64

/* What a block has loaded from a variable, or is yet to store. */
struct lf_rdna_cell {
   uint32_t variable, value;
   bool is_changed;
};

struct lf_rdna_lowering {
   struct lf_context *ctx;
   const struct lf_rdna_program *program;
   struct lf_spv_builder b;
   bool in_subgroup, has_barrier, has_floats;

   uint32_t glsl, bool_type, uint_type, float_type;
   uint32_t lane, label;
   lf_u32_vec interface;
   const struct lf_rdna_instr *instr;

   struct lf_rdna_cell *cells; /* the scalars, their bits, and then the VGPRs */
   lf_u32_vec used_cells;

   uint32_t *binding_of; /* by place */
   lf_u32_vec buffers;   /* by binding */
   uint32_t buffer_type, scratch, lds, exports[LF_NUM_EXPORT_TARGETS];
};

/* A value of that type from the operands, and the same for the commonest types. */
#define lf_value(l, op, type, ...) lf_spv_value(&(l)->b, op, type, LF_WORDS(__VA_ARGS__))
#define lf_int(l, op, ...)         lf_value(l, op, (l)->uint_type, __VA_ARGS__)
#define lf_test(l, op, ...)        lf_value(l, op, (l)->bool_type, __VA_ARGS__)
#define lf_extended(l, name, type, ...) \
   lf_value(l, SpvOpExtInst, type, (l)->glsl, GLSLstd450##name, __VA_ARGS__)
#define lf_code(l, op, ...) lf_spv_add(&(l)->b, LF_SPV_CODE, op, LF_WORDS(__VA_ARGS__))
#define lf_number(l, value) lf_spv_uint(&(l)->b, value)

/* lower_registers.c */

uint32_t lf_rdna_variable(struct lf_rdna_lowering *l, SpvStorageClass storage, uint32_t type,
                          uint32_t initial);
uint32_t lf_rdna_type(struct lf_rdna_lowering *l, char letter);
uint32_t lf_rdna_float(struct lf_rdna_lowering *l, float value);
uint32_t lf_rdna_extract(struct lf_rdna_lowering *l, uint32_t value, uint32_t first, uint32_t count,
                         bool is_signed);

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

/* lower_math.c: of the current instruction's sources, or of others in their place. */
uint32_t lf_rdna_calculate(struct lf_rdna_lowering *l, uint32_t calculation,
                           const uint32_t values[3]);

/* lower_alu.c */
void lf_rdna_lower_alu(struct lf_rdna_lowering *l, const struct lf_rdna_step *step);

/* lower_memory.c */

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

/* lower_format.c */
void lf_rdna_load_format(struct lf_rdna_lowering *l, const struct lf_rdna_step *step,
                         const struct lf_rdna_access *access, uint32_t *results);
void lf_rdna_check_stored_format(struct lf_rdna_lowering *l, const struct lf_rdna_step *step);

#endif
