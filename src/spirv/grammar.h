/* SPDX-License-Identifier: MIT */

#ifndef LF_SPIRV_GRAMMAR_H
#define LF_SPIRV_GRAMMAR_H

#include <spirv/unified1/spirv.h>

#include "base/context.h"

#define LF_SPV_HEADER_WORDS 5
#define LF_SPV_MAX_BOUND    0x3fffff
#define LF_SPV_UNSTRUCTURED "SPV_FROG_unstructured_control_flow"

struct lf_spv_opcode {
   uint16_t opcode;
   uint8_t min_words;
   bool is_convergent;
   const char *name;
   const char *pattern;
};

static inline SpvOp
lf_spv_op(const uint32_t *instruction)
{
   return instruction[0] & SpvOpCodeMask;
}

static inline uint32_t
lf_spv_length(const uint32_t *instruction)
{
   return instruction[0] >> SpvWordCountShift;
}

/* NULL if the grammar does not have it. */
const struct lf_spv_opcode *lf_spv_opcode(uint32_t opcode);

/* Which word of the instruction is its result, or 0. */
static inline uint32_t
lf_spv_result_word(const struct lf_spv_opcode *opcode)
{
   return opcode->pattern[0] == 't' ? 2 : opcode->pattern[0] == 'r';
}

/* Appends the numbers of the words that are ids, but for the result and its
 * type. The instruction must be of a known kind, and not an OpSwitch.
 */
void lf_spv_find_operands(struct lf_context *ctx, const uint32_t *instruction, lf_u32_vec *out);

#endif
