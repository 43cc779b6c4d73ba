/* SPDX-License-Identifier: MIT */

#ifndef LF_SPIRV_MODULE_GRAMMAR_H
#define LF_SPIRV_MODULE_GRAMMAR_H

#include <spirv/unified1/spirv.h>

#include "base/context.h"

/* Debian 12's headers lack these. Its grammar then refuses the opcodes in an input. */
#ifdef LF_OLD_SPIRV_HEADERS
#define SpvCapabilityComputeDerivativeGroupLinearKHR SpvCapabilityComputeDerivativeGroupLinearNV
#define SpvCapabilityComputeDerivativeGroupQuadsKHR  SpvCapabilityComputeDerivativeGroupQuadsNV
#define SpvExecutionModeDerivativeGroupLinearKHR     SpvExecutionModeDerivativeGroupLinearNV
#define SpvExecutionModeDerivativeGroupQuadsKHR      SpvExecutionModeDerivativeGroupQuadsNV
#define SpvCapabilityQuadControlKHR                  5087
#define SpvExecutionModeQuadDerivativesKHR           5088
#define SpvExecutionModeRequireFullQuadsKHR          5089
#define SpvExecutionModeMaximallyReconvergesKHR      6023
#define SpvOpTypeUntypedPointerKHR                   4417
#define SpvOpUntypedVariableKHR                      4418
#define SpvOpUntypedAccessChainKHR                   4419
#define SpvOpUntypedInBoundsAccessChainKHR           4420
#define SpvOpUntypedPtrAccessChainKHR                4423
#endif

#define LF_SPV_HEADER_WORDS 5
#define LF_SPV_MAX_BOUND    0x3fffff
#define LF_SPV_UNSTRUCTURED "SPV_FROG_unstructured_control_flow"

/* An instruction of this set has no operands. The first two are for the loop that
 * their block heads, and the others for the branch that ends it.
 */
#define LF_SPV_HINTS        "NonSemantic.FROG.ControlFlowHints"
#define LF_SPV_NON_SEMANTIC "SPV_KHR_non_semantic_info"
enum lf_spv_hint {
   LF_SPV_HINT_UNROLL = 1,
   LF_SPV_HINT_DONT_UNROLL,
   LF_SPV_HINT_FLATTEN,
   LF_SPV_HINT_DONT_FLATTEN,
};

/* SPIR-V cannot ask for a subgroup size, so an OpSourceExtension does. It has the
 * least, the most and the preferred size (or 0), and the entry point's name.
 */
#define LF_SPV_WAVE_SIZE "LF_wave_size"

struct lf_spv_opcode {
   uint16_t opcode;
   uint8_t min_words;
   uint8_t result_word; /* which word of the instruction is its result, or 0 */
   bool is_convergent;
   const char *name;
   const char *pattern;
};

static inline SpvOp
lf_spv_op(const uint32_t *instruction)
{
   return instruction[0] & SpvOpCodeMask;
}

static inline bool
lf_spv_is_variable(const uint32_t *instruction)
{
   return lf_spv_op(instruction) == SpvOpVariable ||
          lf_spv_op(instruction) == SpvOpUntypedVariableKHR;
}

static inline uint32_t
lf_spv_length(const uint32_t *instruction)
{
   return instruction[0] >> SpvWordCountShift;
}

/* NULL if the grammar does not have it. */
const struct lf_spv_opcode *lf_spv_opcode(uint32_t opcode);

/* Appends the numbers of the words that are ids, but for the result and its
 * type. The instruction must be of a known kind, and not an OpSwitch.
 */
void lf_spv_find_operands(struct lf_context *ctx, const uint32_t *instruction, lf_u32_vec *out);

#endif
