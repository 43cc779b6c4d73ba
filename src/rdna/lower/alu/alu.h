/* SPDX-License-Identifier: MIT */

/* The instructions that touch no memory. */

#ifndef LF_RDNA_LOWER_ALU_ALU_H
#define LF_RDNA_LOWER_ALU_ALU_H

#include "rdna/lower/state/state.h"

void lf_rdna_lower_scalar(struct lf_rdna_lowering *l);
void lf_rdna_lower_vector(struct lf_rdna_lowering *l);
void lf_rdna_lower_lanes(struct lf_rdna_lowering *l);
void lf_rdna_lower_by_halves(struct lf_rdna_lowering *l);

/* missing.c: for a draw's waves. The first gives `missing` its arrays. The second is
 * lf_rdna_lower_vector() for an EXEC that may have such lanes.
 */
void lf_rdna_make_missing_lanes(struct lf_rdna_lowering *l);
void lf_rdna_lower_with_missing_lanes(struct lf_rdna_lowering *l);

/* The rest is for this folder. */

/* operands.c. Integers of up to 32 bits are words, and a half is widened to a float. */

/* The type that a letter of the opcode table stands for. That of a pair is its halves'. */
enum lf_scalar lf_rdna_type(char letter);

/* An operand whose first word is `word`, with its modifiers: as its bits, or as its value. */
uint32_t lf_rdna_bits_of(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                         uint32_t word);
uint32_t lf_rdna_value_of(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                          uint32_t word);

static inline uint32_t
lf_rdna_read(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand)
{
   return lf_rdna_value_of(l, operand, lf_rdna_get_word(l, operand, 0));
}

/* One half of a pair, as an operand of its own. */
struct lf_rdna_operand lf_rdna_half_of(const struct lf_rdna_lowering *l,
                                       const struct lf_rdna_operand *pair, bool is_high);

/* The register's content once the value is written to the operand's part of it. */
uint32_t lf_rdna_place(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                       uint32_t value, uint32_t old);
void lf_rdna_write(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                   uint32_t value);

/* By the current float mode. */
enum lf_half_rules lf_rdna_half_rules(const struct lf_rdna_lowering *l, bool is_result);

/* The calculations of the opcode table, on the current instruction's sources or on others in their
 * place. They have the hardware's results where SPIR-V's are undefined.
 */
uint32_t lf_rdna_calculate(struct lf_rdna_lowering *l, uint32_t calculation, const uint32_t v[3]);
uint32_t lf_rdna_calculate_floats(struct lf_rdna_lowering *l, uint32_t calculation,
                                  const uint32_t v[3]);

/* floats.c. `bits` are those of a half, of a float, or of a double's high word with its lowest bit
 * set if the low word has any.
 */
uint32_t lf_rdna_is_of_class(struct lf_emitter *e, char type, uint32_t bits, uint32_t classes);

/* division.c: v_div_scale_f32, which also gives a condition, and the two that follow it. */
uint32_t lf_rdna_scale_for_division(struct lf_emitter *e, const uint32_t v[3], uint32_t *is_scaled);
uint32_t lf_rdna_finish_division(struct lf_emitter *e, const uint32_t v[3], uint32_t is_scaled);
uint32_t lf_rdna_fix_quotient(struct lf_emitter *e, const uint32_t v[3]);

/* integers.c: takes the sum or difference of the two values, and `carry` if it is not 0. Returns
 * the carry out.
 */
uint32_t lf_rdna_add_carry(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t carry,
                           uint32_t *result);
uint32_t lf_rdna_overflows(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t result);

/* lanes.c: the first source as DPP or a permute has it. `is_written` becomes a condition, or 0. */
uint32_t lf_rdna_move_source(struct lf_rdna_lowering *l, uint32_t *is_written);

#endif
