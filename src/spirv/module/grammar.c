/* SPDX-License-Identifier: MIT */

/* A pattern has a letter for each operand of an instruction:
 *
 *    t  the result's type     i  an id          s  a string
 *    r  the result            l  a literal      *  the rest repeats
 *    A, B, ...  a mask, whose bits each bring the operands in mask_patterns
 *
 * Words beyond the pattern are literals.
 */

#include "spirv/module/grammar.h"

#include "grammar_tables.h"

const struct lf_spv_opcode *
lf_spv_opcode(uint32_t opcode)
{
   const struct lf_spv_opcode *row =
      &opcodes[opcode < LF_ARRAY_SIZE(opcode_rows) ? opcode_rows[opcode] : 0];
   return row->opcode == opcode ? row : NULL;
}

static uint32_t
skip_mask(struct lf_context *ctx, const uint32_t *instruction, uint32_t word, char letter,
          lf_u32_vec *out)
{
   for (uint32_t mask = instruction[word++]; mask; mask &= mask - 1) {
      const char *pattern = mask_patterns[letter - 'A'][__builtin_ctz(mask)];
      if (!pattern) {
         lf_unsupported(ctx, "%s has an operand flag that is not known: 0x%x",
                        lf_spv_opcode(lf_spv_op(instruction))->name, mask & -mask);
      }
      for (; *pattern && word < lf_spv_length(instruction); pattern++, word++) {
         if (*pattern == 'i')
            lf_push(ctx, out, word);
      }
   }
   return word;
}

void
lf_spv_find_operands(struct lf_context *ctx, const uint32_t *instruction, lf_u32_vec *out)
{
   const struct lf_spv_opcode *opcode = lf_spv_opcode(lf_spv_op(instruction));
   const char *letter = opcode->pattern + opcode->result_word;
   const char *repeated = "";

   for (uint32_t word = 1 + opcode->result_word; word < lf_spv_length(instruction); letter++) {
      if (*letter == '*')
         repeated = ++letter;
      else if (!*letter)
         letter = repeated;
      if (!*letter)
         break;

      if (*letter >= 'A' && *letter <= 'Z') {
         word = skip_mask(ctx, instruction, word, *letter, out);
         continue;
      }
      if (*letter == 'i')
         lf_push(ctx, out, word);
      while (*letter == 's' && word + 1 < lf_spv_length(instruction) && instruction[word] >> 24)
         word++;
      word++;
   }
}
