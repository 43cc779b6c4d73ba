/* SPDX-License-Identifier: MIT */

#include "rdna/decode/isa.h"

static uint32_t
list_operand(const struct lf_rdna_operand *operand, uint16_t *registers, uint32_t count)
{
   for (uint32_t i = 0; i < operand->size && operand->reg != LF_CONSTANT; i++)
      registers[count++] = operand->reg + i;
   return count;
}

uint32_t
lf_rdna_list_sources(const struct lf_rdna_instr *instr, uint16_t registers[LF_MAX_READS])
{
   uint32_t count = 0;

   for (unsigned i = 0; i < LF_NUM_SOURCES; i++) {
      if (i != LF_FROM_ADDRESS || !instr->image.num_addresses)
         count = list_operand(&instr->sources[i], registers, count);
   }
   for (uint32_t i = 0; i < instr->image.num_addresses; i++)
      registers[count++] = LF_VGPR + instr->image.addresses[i];
   return count;
}

uint32_t
lf_rdna_list_reads(const struct lf_rdna_instr *instr, uint16_t registers[LF_MAX_READS])
{
   const uint32_t count = lf_rdna_list_sources(instr, registers);
   const enum lf_rdna_kind kind = instr->op->kind;

   if (lf_is_vgpr(&instr->result) &&
       (lf_keeps_result(instr) || kind == LF_V_SWAP || kind == LF_V_WRITE_LANE))
      return list_operand(&instr->result, registers, count);
   return count;
}
