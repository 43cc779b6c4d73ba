/* SPDX-License-Identifier: MIT */

/* Short runs of instructions that both front ends need. */

#ifndef LF_SPIRV_EMIT_IDIOMS_H
#define LF_SPIRV_EMIT_IDIOMS_H

#include "spirv/emit/emitter.h"

/* A vector of those scalars. With a count of 1, the scalar itself. */
uint32_t lf_vector(struct lf_emitter *e, enum lf_scalar scalar, const uint32_t *ids,
                   uint32_t count);

/* Between 64 bits and two words, the low one first. */
void lf_split_words(struct lf_emitter *e, uint32_t id, uint32_t words[2]);
uint32_t lf_join_words(struct lf_emitter *e, enum lf_scalar type, uint32_t low, uint32_t high);

/* 1 if the condition holds, and else 0. */
uint32_t lf_bool_to_word(struct lf_emitter *e, uint32_t condition);

/* `mask`, `first` and `count` are numbers, not ids. */
uint32_t lf_mask_bits(struct lf_emitter *e, uint32_t word, uint32_t mask);
uint32_t lf_bit_field(struct lf_emitter *e, uint32_t word, uint32_t first, uint32_t count,
                      bool is_signed);

/* `index` is an id, of a number below 32. */
uint32_t lf_has_bit(struct lf_emitter *e, uint32_t word, uint32_t index);

/* Of a number that is one word or two. Without a set bit, the lowest is all ones. */
uint32_t lf_count_bits(struct lf_emitter *e, const uint32_t *words, uint32_t count);
uint32_t lf_lowest_bit(struct lf_emitter *e, const uint32_t *words, uint32_t count);

/* Keeps a driver from fusing the instruction with another. Returns its result again. */
uint32_t lf_as_written(struct lf_emitter *e, uint32_t result);

uint32_t lf_either_is_nan(struct lf_emitter *e, uint32_t a, uint32_t b);

/* The low 16 bits of a word, as a float of 32. */
uint32_t lf_unpack_half(struct lf_emitter *e, uint32_t word);

/* Clamps to the integer's range and gives 0 for NaN, as D3D and AMD's hardware do. */
uint32_t lf_float_to_integer(struct lf_emitter *e, uint32_t value, enum lf_scalar from,
                             enum lf_scalar to, bool is_signed);

/* An atomic that orders no other access. It gives the old value. */
uint32_t lf_relaxed_atomic(struct lf_emitter *e, SpvOp op, enum lf_scalar type, SpvScope scope,
                           uint32_t pointer, uint32_t value);

/* Operations of a subgroup. The scope is added to the operands. */
uint32_t lf_group_op(struct lf_emitter *e, SpvCapability capability, SpvOp op, enum lf_scalar type,
                     const uint32_t *operands, size_t count);
uint32_t lf_ballot_op(struct lf_emitter *e, SpvOp op, enum lf_scalar type, const uint32_t *operands,
                      size_t count);
/* A vector of four words. */
uint32_t lf_ballot(struct lf_emitter *e, uint32_t condition);
uint32_t lf_read_lane(struct lf_emitter *e, enum lf_scalar type, uint32_t value, uint32_t lane);
uint32_t lf_read_first_lane(struct lf_emitter *e, enum lf_scalar type, uint32_t value);

#endif
