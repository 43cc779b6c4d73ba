/* SPDX-License-Identifier: MIT */

/* Usage: decode WAVE_SIZE [any] <CODE
 *
 * Decodes the instruction at the start of every 12 bytes, and prints its name, its length
 * and the registers that it names, or "-" and why it is refused. With `any` it decodes for the
 * simulator.
 */

#include <stdio.h>
#include <stdlib.h>

#include "rdna/decode/isa.h"

#define SLOT_SIZE 12

struct job {
   uint8_t bytes[SLOT_SIZE];
   uint32_t wave_size;
   bool takes_any;
};

static void
print_operand(const struct lf_rdna_operand *operand)
{
   if (operand->size && operand->reg != LF_CONSTANT)
      printf(" %u:%u", operand->reg, operand->size);
}

static void
decode(struct lf_context *ctx, void *data)
{
   const struct job *job = data;
   const struct lf_rdna_instr instr = (job->takes_any ? lf_rdna_decode_any : lf_rdna_decode)(
      ctx, &(struct lf_rdna_region){0, {job->bytes, SLOT_SIZE}}, 0, job->wave_size);

   printf("%s %u", instr.op->name, instr.length);
   print_operand(&instr.result);
   print_operand(&instr.carry);
   for (size_t i = 0; i < LF_NUM_SOURCES; i++)
      print_operand(&instr.sources[i]);
}

int
main(int argc, char **argv)
{
   struct job job = {.wave_size = argc > 1 ? strtoul(argv[1], NULL, 10) : 32, argc > 2};
   struct lf_error error;

   while (fread(job.bytes, SLOT_SIZE, 1, stdin))
      printf(lf_try(&error, decode, &job) ? "\n" : "- %s\n", error.message);
   return 0;
}
